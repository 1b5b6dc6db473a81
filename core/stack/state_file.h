/* A terrain's state in a raster: its fields as channels, and as extra planes the other levels of
 * the pyramid and the snapshots that masks need. */
#pragma once
#include "stack/pyramid.h"

/* The extra plane that holds Terrain.valid. */
#define VALID_PLANE "valid"

/* The name of a snapshot's extra planes. The caller frees it. */
char *snapshot_name(const char *id, SnapshotOf of);

typedef struct {
    bool with_levels; /* the file's own levels serve; otherwise all come from its channels */
    float terrace_m;  /* the height of the stairs to smooth out of it, or 0 */
} StateImport;

/* Fills every level with the state in the passes' first file, uploading each plane once. */
void state_import(const Pass *passes, int count, StateImport import);

/* The same for one snapshot that has a `file`. */
void snapshot_import(Device *device, const Snapshot *snapshot, float *plane, Grid grid);

/* Lists the planes on the device that a state file needs beside the fields of `result`, and
 * returns how many. `levels` are those of stack_evaluate_levels, or NULL. Free the list and each
 * name. */
int state_list_extras(const Preset *preset, const Terrain *result, const Terrain *levels,
                      Plane **extras);
