/* Contact sheets: one picture of many versions of a terrain, which are built one at a time. */
#pragma once
#include "job/job.h"
#include "job/seeds.h"
#include "render/studio.h"

enum { SHEET_USUAL_SEEDS = 12 };

typedef struct {
    const char *path;
    const char *name;   /* of the input, for the heading */
    WriteOptions write; /* PNG, of 8 or 16 bits */
    Frame frame;        /* its size is the whole sheet's */
    const Seeds *seeds; /* with none, the usual number from the preset's own */
} SheetRequest;

/* A cell of the first is the picture that --seed gives at the cell's size. One of the second shows
 * what --until gives, with the finished terrain's camera, sun, exposure and legend. */
JobWork sheet_of_seeds, sheet_of_layers;
