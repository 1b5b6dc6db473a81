/* Reads the field at cells, on planes and at points. */
#pragma once
#include "device/kernel.h"
#include "volume/field/psi_view.h"
#include "volume/sculpture.h"

/* One item is one cell of so many slices of the grid, which lie one below another. */
typedef struct {
    float *values; /* ψ; or in each slice the x, the y and the z of gravity in turn */
    int first_slice;
    int wants_gravity;
    PsiView view;
} sound_cells_args;

typedef struct {
    double psi;
    Vec3d gravity_m_s2;
} Sounding;

typedef struct {
    Sounding *soundings;
    const Vec3d *at_m;
    PsiView view;
} sound_points_args;

typedef enum {
    CUT_POTENTIAL, /* U, as psi_view.h has it */
    CUT_STRENGTH,  /* of gravity, and next its parts to the right and upwards */
    CUT_RIGHTWARD,
    CUT_UPWARD,
    CUT_DISTANCE, /* to the surface */
    CUT_PLANES
} CutPlane;

enum { CUT_COUNT = 3 };

/* The squares of x and y, of x and z, and of y and z, one below another, each as wide as the grid
 * and with its top row first. One item is one sample. */
typedef struct {
    float *planes[CUT_PLANES];
    int side;
    Vec3d through_m;
    PsiView view;
    Sculpture sculpture;
} sound_cuts_args;

extern const Kernel sound_cells, sound_points, sound_cuts;
