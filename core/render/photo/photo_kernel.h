/* Lights surfaces as a photograph shows them. */
#pragma once
#include "render/air/veil_grid.h"
#include "render/clouds/mist.h"
#include "render/film/film_kernel.h"
#include "render/photo/waves.h"

/* A traced batch, with what lies behind its surfaces and before them. */
typedef struct {
    Batch batch;
    Vec3 *backdrops;
    Mist *mists; /* or NULL */
} Scenery;

/* What water adds to a surface. */
typedef struct {
    float mirrored; /* the share of the mirrored beam's luminance */
    float glint;    /* luminance for each lux of the key light */
} Sheen;

/* One item is one ray of the lattice. */
typedef struct {
    VeilGrid grid;
    Camera camera;
    Lighting lighting;
} veil_grid_fill_args;

typedef veil_grid_fill_args shell_grid_fill_args;

/* Makes the beams that water sends on. In this and the next two, one item is one beam. */
typedef struct {
    Beam *mirrored;
    Sheen *sheens;
    Batch batch;
    Wind wind;
    Light key;
} photo_mirror_args;

/* Replaces each mirrored beam's backdrop with all that it sees. */
typedef struct {
    Scenery mirrored;
    Lighting lighting;
} photo_reflect_args;

typedef struct {
    Film film;
    Scenery scenery;
    const Sheen *sheens;
    const Vec3 *reflections;
    Lighting lighting;
    VeilGrid veils;
    float veil;   /* the share of a distance over which the air is seen */
    Vec3 balance; /* multiplies the light */
    Camera camera;
} photo_gather_args;

/* In cd/m². */
typedef struct {
    Vec3 card;    /* a grey one at a point, under the mean of the clouds */
    float sunlit; /* the sky over the camera, in the sun's light alone */
} MeterReading;

/* There is one item. */
typedef struct {
    MeterReading *reading;
    Lighting lighting;
    Vec3 at_m;
    float rise; /* of the key light there */
    Light sun;
    Vec3 camera_m;
} photo_meter_args;

extern const Kernel veil_grid_fill, shell_grid_fill, photo_mirror, photo_reflect, photo_gather,
    photo_meter;
