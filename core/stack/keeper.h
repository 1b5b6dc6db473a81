/* How a simulation's loop keeps checkpoints. The stack saves its own state with them, and to go on
 * from one it calls the layer on that level again, with the terrain and the controls as they then
 * were. So a loop need name only what it changes besides those, and what was worked out from the
 * terrain before the loop changed that. Every function takes a NULL keeper. */
#pragma once
#include "device/device.h"

typedef struct Keeper Keeper;

typedef enum { KEPT_FLOATS, KEPT_WORDS, KEPT_HOST_FLOATS } KeptKind;

typedef struct {
    const char *name; /* is part of the format */
    const void *data; /* NULL for none; going on from a checkpoint writes to it */
    int count;
    KeptKind kind;
} KeptArray;

enum { MOST_KEPT_ARRAYS = 8, MOST_KEPT_NOTES = 4 };

typedef struct {
    int steps;
    bool is_paired; /* it alternates between buffers, and the arrays are those of even steps */
    KeptArray arrays[MOST_KEPT_ARRAYS];
} KeptLoop;

/* The condition of a loop that counts `step` from 0. It writes a checkpoint if one is due, or fills
 * the arrays from one and moves `step` on. A layer has at most one such loop on each level. */
bool keeper_loop(Keeper *keeper, const KeptLoop *loop, int *step);

/* Whether the layer is on its way back into its loop. It must then leave the terrain as it is. */
bool keeper_returns(const Keeper *keeper);

/* For a number that the base finds and finer levels need. Call it on each level, before the loop.
 */
void keeper_note(Keeper *keeper, const char *name, float *number);
