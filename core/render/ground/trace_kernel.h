/* Traces a terrain, in the order of these kernels. One item of each is one beam. Finding and
 * shadowing have a leaner form, for a shot with no tiers and no boughs. */
#pragma once
#include "render/ground/legs.h"
#include "render/ground/trees.h"
#include "render/light.h"
#include "render/surface.h"

/* The cut side of a diorama. A tree is its hash, with the top bit set. */
enum { OBJECT_SIDE = OBJECT_FIRST_FREE };
#define OBJECT_TREE 0x80000000u

typedef struct {
    Ground ground;
    Tiers tiers;
    Batch batch;
    Light key;
    float time_s;
    float boughs; /* scales the distance up to which trees have them */
    int is_plain;
    uint8_t *is_textured; /* by beam: trace_dress has left its surface to trace_dress_close */
} Tracer;

/* Sets the distance and the object, and for a tree its normal and openness. */
typedef Tracer trace_find_args;
typedef Tracer trace_find_close_args;

/* These two share out the surfaces, and set all else. For `unshaded` they leave the width of its
 * ray. */
typedef Tracer trace_dress_args;
typedef Tracer trace_dress_close_args;

typedef Tracer trace_shadow_args;
typedef Tracer trace_shadow_close_args;

extern const Kernel trace_find, trace_find_close, trace_dress, trace_dress_close;
extern const Kernel trace_shadow, trace_shadow_close;

INLINE TreeRange tracer_trees(const Tracer *tracer, Cell c, const Beam *beam) {
    const float chance = batch_chance(&tracer->batch, c.x, c.y);
    TreeRange range = {0, 0};
    if (!tracer->is_plain) {
        range = trees_range(&tracer->ground, beam->width_m, beam->spread, chance);
    }
    range.near_m *= tracer->batch.mirrored ? 0 : tracer->boughs;
    return range;
}
