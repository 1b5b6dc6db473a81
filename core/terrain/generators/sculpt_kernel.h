/* The kernels of sculpt. A launch covers its window, which on a wrapping map may run on over the
 * east or south edge. */
#pragma once
#include "grid/window.h"
#include "terrain/layers/lattice.h"
#include "terrain/shaping/ground.h"

typedef enum { BRUSH_RAISE, BRUSH_LOWER, BRUSH_FLATTEN, BRUSH_SMOOTH } Brush;

/* Raises the weights to those of a brush drawn from middle - half to middle + half. */
typedef struct {
    float *weights;
    Grid grid;
    Window window;
    Offset middle, half;
    float radius_m, falloff;
} stroke_dab_args;

/* Finds the height at one place. */
typedef struct {
    float *level_m;
    const float *height_m;
    Grid grid;
    Offset place;
} stroke_probe_args;

/* Moves the ground, and sets the weights back to 0. */
typedef struct {
    Ground ground;
    float *weights;
    const float *target_m; /* a field to smooth to; or one level, or NULL, to flatten to */
    Grid grid;
    Window window;
    Brush brush;
    float strength, height_m;
} stroke_apply_args;

typedef struct {
    Ground ground;
    const float *edited_m, *edited_valid, *original_m, *original_valid;
} edit_apply_args;

extern const Kernel stroke_dab, stroke_probe, stroke_apply, edit_apply;
