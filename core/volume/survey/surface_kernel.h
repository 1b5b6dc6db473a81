/* Finds the surface, by rays and on the edges between cells, and what is felt there. */
#pragma once
#include "device/kernel.h"
#include "volume/field/psi_view.h"
#include "volume/sculpture.h"

/* A solid in its field, turning about the line along Z through `center_m`. */
typedef struct {
    Vec3d center_m;
    double spin2_s2; /* the square of its radians a second */
    PsiView view;
    Sculpture sculpture;
} Spinner;

/* What is felt includes the spin. */
typedef struct {
    Vec3 at_m, normal;
    float area_m2;
    Vec3 gravity_m_s2;
    float strength_m_s2, potential_j_kg, slope_deg;
} SurfacePoint;

typedef enum {
    RELIEF_RADIUS,
    RELIEF_POTENTIAL,
    RELIEF_GRAVITY,
    RELIEF_SLOPE,
    RELIEF_PLANES
} ReliefPlane;

/* One item is one sample of a map twice as wide as high, from the north-west. */
typedef struct {
    float *planes[RELIEF_PLANES];
    float *valid;
    int height;
    Cuboid within;
    Spinner spinner;
} relief_trace_args;

/* A bit for each cell whose centre is in the solid, with each row along x in whole words. */
typedef struct {
    uint32_t *bits;
    int side, words_a_row;
} Insides;

/* One item is one cell. The bits begin as zeros. */
typedef struct {
    Insides insides;
    const float *density_kg_m3;
    Spinner spinner;
} insides_mark_args;

/* One item is one row: how many edges from its cells to the next along x, y or z are crossed. */
typedef struct {
    int *counts;
    Insides insides;
} crossings_count_args;

/* One item is one crossing, from the one numbered `first`. */
typedef struct {
    SurfacePoint *points;
    const int64_t *before; /* by row, the crossings of all earlier rows */
    int64_t first;
    Insides insides;
    Spinner spinner;
} crossings_feel_args;

extern const Kernel relief_trace, insides_mark, crossings_count, crossings_feel;
