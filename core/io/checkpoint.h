/* Checkpoints: the state of a long computation at a point on its way, kept in a file so that a
 * later run can go on from there and still give the same bytes. man/checkpoints.md has the format.
 *
 * Nothing here fails. What cannot be written earns one notice, and what cannot be trusted is passed
 * over with one. Every function takes a NULL store, which keeps nothing and has nothing, and the
 * NULL writer that comes of it. One thread at a time may use a store. */
#pragma once
#include "device/device.h"

typedef struct CheckpointStore CheckpointStore;

typedef struct {
    const char *folder;
    const char *recipe; /* the resolved preset; a checkpoint serves only the same one */
    const char *owner;  /* what tells this run's files from those of another in the folder */
    double every_s;     /* the least time from the start, or from one checkpoint, to the next */
    bool is_thrifty;    /* and longer, if writing would otherwise take over a few percent */
    bool reads;         /* those of earlier runs; a store always reads what it wrote itself */
    /* Any run of the recipe may read them, so they stay, and are spread over the whole way.
     * Otherwise the latest two lie in a hidden folder of the owner's, until it is closed as done.
     */
    bool is_shared;
} CheckpointOptions;

/* Copies what the options point to, and touches no file. */
CheckpointStore *checkpoints_open(const CheckpointOptions *options);
void checkpoints_close(CheckpointStore *store, bool is_done);

/* That series goes when the store is closed as done, even if it is shared. */
void checkpoints_drop_when_done(CheckpointStore *store, const char *series);

/* Whether it has given out one that stems from another release. What follows from that may differ
 * from a fresh start, and is not for the cache. */
bool checkpoints_are_foreign(const CheckpointStore *store);

/* Cheap enough for every step of a loop. False while the device is planning or has failed. */
bool checkpoint_is_due(CheckpointStore *store, const Device *device);

/* For a large one that is due: false, and put off, if the work since the last has not yet earned
 * the time that so many bytes will take. */
bool checkpoint_is_worth(CheckpointStore *store, size_t bytes);

/* A `series` names one computation of the recipe, with all that it depends on and the recipe does
 * not state. A `position` grows along it from 0. A checkpoint is a set of named arrays of numbers,
 * never structs. Ending it keeps it only if the device has not failed. */
typedef struct CheckpointWriter CheckpointWriter;

CheckpointWriter *checkpoint_begin(CheckpointStore *store, Device *device, const char *series,
                                   int64_t position);
void checkpoint_put(CheckpointWriter *writer, const char *name, const void *host, size_t bytes);
void checkpoint_put_device(CheckpointWriter *writer, const char *name, const void *memory,
                           size_t bytes);
void checkpoint_end(CheckpointWriter *writer);

/* The same for a series that no run wants to enter earlier, so that even a shared store keeps only
 * the latest. */
void checkpoint_end_latest(CheckpointWriter *writer);

/* The sound one that is furthest along and not past `most_position`, or NULL. */
typedef struct Checkpoint Checkpoint;

Checkpoint *checkpoint_load(CheckpointStore *store, const char *series, int64_t most_position);
Checkpoint *checkpoint_load_within(CheckpointStore *store, const char *series,
                                   int64_t least_position, int64_t most_position);
int64_t checkpoint_position(const Checkpoint *checkpoint);

/* Lent until the checkpoint is freed, and aligned for any type. NULL if there is no such block. */
const void *checkpoint_block(const Checkpoint *checkpoint, const char *name, size_t *bytes);

/* The same, but NULL too unless it has just that size. */
const void *checkpoint_sized(const Checkpoint *checkpoint, const char *name, size_t bytes);

/* And unless it is so many floats that a simulation can go on with, as the first tells. */
bool kept_floats_are_sound(const float *numbers, size_t count);
const float *checkpoint_floats(const Checkpoint *checkpoint, const char *name, size_t count);

/* Tells the user that what it holds does not fit the computation. It must still be freed. */
void checkpoint_refuse(const Checkpoint *checkpoint);
void checkpoint_free(Checkpoint *checkpoint);
