/* One checkpoint as a file, for checkpoint.c alone. man/checkpoints.md has the layout. */
#pragma once
#include "base/sealed.h"
#include "io/checkpoint.h"

/* What every checkpoint says of itself. */
typedef struct {
    const char *recipe, *series;
    int64_t position;
    bool is_foreign; /* the work went on from a checkpoint of another release */
} CheckpointLabel;

/* As sealed_open, with the head and the label written. */

SealedFile *checkpoint_file_open(const char *path, const CheckpointLabel *label, Error *error);

/* Begins a block, whose bytes must then all be given to sealed_write. */
void checkpoint_file_block(SealedFile *file, const char *name, size_t bytes);
bool checkpoint_file_close(SealedFile *file, bool keeps, Error *error);

/* NULL if it is gone, or with a notice if it is unsound or has another label. A mapping takes no
 * memory of the run's own, but faults if another host removes the file. So one that is not the
 * run's own is copied, if that can be spared. */
Checkpoint *checkpoint_file_read(const char *path, const CheckpointLabel *label, bool is_own);

/* Whether it is of another release, or follows from one that was. */
bool checkpoint_is_foreign(const Checkpoint *checkpoint);
