/* Reads a volume's keys, and fits the grid to its matter. */
#include "volume/design.h"

#include "base/memory.h"
#include "math/hash.h"
#include "volume/catalog.h"

#include <stdlib.h>

const Param DESIGN_PARAMS[] = {
    PARAM(DesignKeys, size, PARAM_INT, "128", VOXELS_LEAST_SIDE, VOXELS_MOST_SIDE, "cells",
          "A side of the grid."),
    PARAM(DesignKeys, extent_m, PARAM_FLOAT, NULL, 1e-3, 4e9, "m",
          "A side of the grid. Without it, the grid is fitted to the shapes."),
    PARAM(DesignKeys, center_m, PARAM_TRIPLE, NULL, -1e9, 1e9, "m",
          "The middle of the grid. Without it the origin, or that of a fitted grid's shapes."),
    PARAM(DesignKeys, G, PARAM_DOUBLE, "6.6743e-11", 1e-20, 1e10, "m³/(kg s²)",
          "The constant of gravitation."),
    PARAM(DesignKeys, c, PARAM_DOUBLE, "299792458", 1e-3, 1e12, "m/s",
          "The speed of light. A low one makes its bending visible."),
    PARAM(DesignKeys, spin_period_s, PARAM_DOUBLE, NULL, 1e-3, 1e12, "s",
          "Of its turning about Z, for the gravity and the slope that are felt on its surface."),
    PARAM(DesignKeys, field, PARAM_OBJECT, NULL, 0, 0, "", "How ψ is solved."),
    PARAM(DesignKeys, bubble, PARAM_OBJECT, NULL, 0, 0, "",
          "A much larger body, on which the grid follows the camera."),
    PARAM(DesignKeys, edits, PARAM_LIST, NULL, 0, 0, "", "Digs and builds, by time."),
    PARAM(DesignKeys, walker, PARAM_OBJECT, NULL, 0, 0, "",
          "One who walks on it, and their moves."),
    PARAM(DesignKeys, particles, PARAM_LIST, NULL, 0, 0, "", "Things that are thrown."),
    PARAM(DesignKeys, breeze, PARAM_OBJECT, NULL, 0, 0, "",
          "That sways vines, and carries their leaves."),
    PARAM(DesignKeys, attractor, PARAM_OBJECT, NULL, 0, 0, "", "A point that vines lean towards."),
    PARAM(DesignKeys, duration_s, PARAM_DOUBLE, NULL, 0, 1e12, "s",
          "How long tellus orbit runs. Without it, past the last move and edit, or one orbit."),
    PARAM(DesignKeys, tick_s, PARAM_DOUBLE, NULL, 1e-6, 1e9, "s",
          "The step of time. Without it 1/240 with a walker, or else a small share of an orbit."),
    {0}};

const Param BUBBLE_PARAMS[] = {
    PARAM(BubbleBody, radius_m, PARAM_DOUBLE, "6371000", 1, 1e9, "m",
          "Of a uniform ball whose top is the origin."),
    PARAM(BubbleBody, density_kg_m3, PARAM_FLOAT, "5513", 1e-3, 1e20, "kg/m³", "Of that ball."),
    PARAM(BubbleBody, color, PARAM_COLOR, "\"#8a8378\"", 0, 0, "", "Of its ground."),
    PARAM(BubbleBody, follows, PARAM_BOOL, "true", 0, 0, "",
          "Whether the grid follows the camera."),
    {0}};

/* A fitted grid is this much wider than its matter, which keeps the boundary's series accurate. */
static const float FITTED_ROOM = 1.5f;
/* There a float steps by a sixteenth of a cell or less. */
static const float MOST_CELLS_AWAY = 5e5f;
static const float BARE_EXTENT_M = 128;

Cuboid shape_bounds(const ShapeLayer *shape, Cuboid before) {
    if (!shape->type->piece) {
        return shape->type->bounds ? shape->type->bounds(shape, before) : before;
    }
    const Piece piece = shape->type->piece(shape->params);
    return piece_bounds_after(&piece, before);
}

/* The pool is counted in ints, of which the small shapes keep a quarter. It is filled before any
 * plan is known, and is there twice while it grows. */
static bool bulk_check(const Preset *preset, const Layer *layer, size_t words, Error *error) {
    const size_t most_bytes = ((size_t)3 << 29) * sizeof(float);
    const size_t free_bytes = host_available_bytes() / 2;
    const size_t room = free_bytes < most_bytes ? free_bytes : most_bytes;
    return words * sizeof(float) <= room ||
           FAIL_AT(&preset->draft.json, layer->node, layer->path, error,
                   "the grids, meshes and planets up to here take %zu MiB, and there is room for "
                   "%zu; use fewer or coarser ones",
                   words * sizeof(float) >> 20, room >> 20);
}

static bool shapes_load(Design *design, Preset *preset, Error *error) {
    size_t bulk_words = 0;
    design->shapes = memory_new((size_t)preset->layer_count + 1, sizeof *design->shapes);
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        if (!layer->runs) {
            continue;
        }
        const ShapeType *type = (const ShapeType *)layer->kind;
        ShapeLayer *shape = &design->shapes[design->shape_count++];
        *shape = (ShapeLayer){.type = type,
                              .layer = layer,
                              .params = layer->params,
                              .state = memory_new(1, type->state_bytes + 1),
                              .seed = hash_text(preset->settings.seed, layer->id)};
        if (type->load && !type->load(shape, preset, error)) {
            return false;
        }
        bulk_words += shape->bulk_words;
        if (shape->bulk_words && !bulk_check(preset, layer, bulk_words, error)) {
            return false;
        }
        design->bounds = shape_bounds(shape, design->bounds);
    }
    return true;
}

static Voxels grid_fit(const Design *design) {
    const DesignKeys *keys = &design->keys;
    const Cuboid bounds = design->bounds;
    const bool fits = isnan(keys->extent_m) && !cuboid_is_empty(bounds) && !design->is_bubble;
    const Vec3 center_m = !isnan(keys->center_m[0]) ? vec3_from(keys->center_m)
                          : fits                    ? vec3_mix(bounds.low, bounds.high, 0.5f)
                                                    : vec3_all(0);
    const Vec3 above = vec3_sub(bounds.high, center_m);
    const Vec3 below = vec3_sub(center_m, bounds.low);
    const float reach_m =
        maxf(maxf(maxf(above.x, below.x), maxf(above.y, below.y)), maxf(above.z, below.z));
    const float extent_m = fits ? clampf(2 * FITTED_ROOM * reach_m, 1e-3f, 4e9f)
                                : given_or(keys->extent_m, BARE_EXTENT_M);
    return (Voxels){
        .center_m = center_m, .cell_m = extent_m / (float)keys->size, .side = keys->size};
}

bool design_read(Design *design, Preset *preset, Error *error) {
    *design = (Design){.bounds = cuboid_none()};
    const Json *json = &preset->draft.json;
    cJSON *root = preset->draft.root;
    DesignKeys *keys = &design->keys;
    if (!preset_resolve_stack(preset, &VOLUME_CATALOG, (ParamBinding){DESIGN_PARAMS, keys},
                              error) ||
        !params_read_member(json, root, "", "field", (ParamBinding){PSI_PARAMS, &design->law.keys},
                            error) ||
        (keys->bubble &&
         !params_read_member(json, root, "", "bubble", (ParamBinding){BUBBLE_PARAMS, &design->body},
                             error)) ||
        !shapes_load(design, preset, error)) {
        return false;
    }
    const double radius_m = design->body.radius_m;
    design->is_bubble = keys->bubble;
    design->law.G = keys->G;
    design->law.c = keys->c;
    design->law.body_radius_m = radius_m;
    design->law.body_gm_m3_s2 = keys->G * (double)design->body.density_kg_m3 *
                                (4 * PRECISE_PI / 3) * radius_m * radius_m * radius_m;
    design->voxels = grid_fit(design);
    const float away_m = vec3_length(design->voxels.center_m);
    return away_m <= MOST_CELLS_AWAY * design->voxels.cell_m ||
           FAIL_AT(json, root, "", error,
                   "cells of %g m cannot be told apart %g m from the origin; move the shapes "
                   "nearer to it",
                   (double)design->voxels.cell_m, (double)away_m);
}

Around design_around(const Design *design) {
    const bool is_bare = design->is_bubble || cuboid_is_empty(design->bounds);
    const Cuboid box = is_bare ? voxels_bounds(design->voxels) : design->bounds;
    const Vec3d low = vec3_widened(box.low);
    const Vec3d across = vec3d_sub(vec3_widened(box.high), low);
    return (Around){vec3d_step(low, across, 0.5), 0.5 * vec3d_length(across)};
}

void design_free(Design *design) {
    for (ShapeLayer *shape = design->shapes; shape < design->shapes + design->shape_count;
         shape++) {
        if (shape->type->unload) {
            shape->type->unload(shape);
        }
        free(shape->state);
    }
    free(design->shapes);
    *design = (Design){0};
}
