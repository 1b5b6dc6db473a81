/* The steps of a system's picture that are no body's own. Unless it says otherwise, one item is one
 * beam of the batch. */
#pragma once
#include "render/film/film_kernel.h"
#include "render/orrery/scaffold.h"

/* Leaves every beam meeting nothing. */
typedef struct {
    Batch batch;
} scaffold_clear_args;

/* Starts each wash with the sky, or for a photograph with the light of a prop. */
typedef struct {
    Scaffold scaffold;
    const Vec3 *backdrops; /* or NULL */
    bool is_photo;
    Vec3 white; /* the luminance of white that faces the star */
    Starlight light;
} scaffold_wash_args;

/* A body that is drawn as a disc: a star, or one too small to see. Angles are in radians. */
typedef struct {
    Vec3 toward;
    float distance_m;
    float radius;
    Vec3 color;    /* the luminance of its middle, in full light */
    Vec3 to_light; /* zero if it glows */
    Vec3 halo;     /* the luminance just outside it */
    float reach;   /* of that */
    float opacity;
    uint32_t object;
} Roundel;

/* One item is one beam of the vignette. */
typedef struct {
    Scaffold scaffold;
    Vignette vignette;
    Roundel roundel;
    float pixel;
    bool is_photo, is_sharp;
} roundel_lay_args;

/* The styles take one lamp to stand over level ground. So each surface is turned until the star is
 * where that lamp is; or for a map, until it is seen from above. */
typedef struct {
    Scaffold scaffold;
    Axes lamp; /* z is towards it */
    Vec3 up;   /* the camera's */
    Vec3d star;
    bool is_draped;
} scaffold_restyle_args;

/* Adds the washes to the film, or if there are `sums` to those, one for each pixel. */
typedef struct {
    Scaffold scaffold;
    Film film;
    Wash *sums;
} scaffold_gather_args;

/* In these two, one item is one pixel. This lays those sums over the style's finished film. */
typedef struct {
    Film film;
    const Wash *sums;
} scaffold_overlay_args;

/* Puts a film's depths into the system's units, and its objects into a plane that counts from 1. */
typedef struct {
    Film film;
    float *depths, *objects;
    double unit_m;
} scaffold_survey_args;

extern const Kernel scaffold_clear, scaffold_wash, roundel_lay, scaffold_restyle, scaffold_gather,
    scaffold_overlay, scaffold_survey;
