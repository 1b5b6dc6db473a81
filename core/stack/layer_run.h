/* One layer on the levels of the pyramid: its controls, its run, and its blend. */
#pragma once
#include "stack/pyramid.h"

/* A keeper, which may be NULL, can make a simulation start on a later level. */
void layer_run(Device *device, const Layer *layer, uint32_t seed, Terrain *levels, int count,
               Keeper *keeper);

/* Whether the state before it is needed afterwards. */
bool layer_blends(const Layer *layer);

/* The FIELD_BITs of all that it may change, with the layers in it if it is a group. */
unsigned layer_changes(const Layer *layer);

/* Joins `after` to `kept`, which is from terrain_keep, by the layer's blend, opacity and mask. */
void layer_join(Device *device, const Layer *layer, const Terrain *kept, Terrain *after);

/* Tells of masks that cannot select anything on this terrain. */
void layer_check_masks(const Layer *layer, const Terrain *before);
