/* The stack's side of checkpoints. For the files of this folder alone. Every function takes a NULL
 * keeper. */
#pragma once
#include "stack/evaluation.h"
#include "stack/keeper.h"

/* NULL if the preset has no store, or the device is not live. */
Keeper *keeper_open(const Device *device, const Preset *preset);
void keeper_close(Keeper *keeper);

/* Takes the latest checkpoint that lies past so many steps, and before any that it took already.
 * It must then be rehearsed, by an evaluation on a planning device, which touches no memory. */
bool keeper_fetch(Keeper *keeper, int spared_steps);

/* After the rehearsal: whether it had all that was asked of it. If not, it is given up. */
bool keeper_accept(Keeper *keeper);

/* Begins an evaluation on level ground. If it has a checkpoint, it restores that and returns true,
 * with the step that comes next or is under way in `first`. */
bool keeper_begin(Keeper *keeper, Evaluation *evaluation, int *first);

/* The level on which that step is under way, until the layer is back there; otherwise -1. */
int keeper_level(const Keeper *keeper);

/* A simulation is about to run on this level. `before` is from terrain_keep, or all zero. Both
 * must last until the level ends. */
void keeper_enter_level(Keeper *keeper, int level, const Terrain *before, float *const *controls);

/* After each step. */
void keeper_pass_step(Keeper *keeper);
