/* Carries beams into a planet's or a volume's own world space, and what they meet back out. One
 * item is one beam of its own batch. */
#pragma once
#include "render/orrery/scaffold.h"
#include "render/photo/photo_kernel.h"

typedef struct {
    Scaffold scaffold;
    Vignette vignette; /* within the scaffold's batch */
    Batch own;         /* of the vignette's size */
    Basis basis;       /* its own world space, in the system's axes */
    /* Its beams start from here, and skip the void so that floats can place what they meet. */
    Vec3d eye_m;
    double skip_m;
    double end_m; /* from the camera, beyond which it has nothing */
    int body;
} Posing;

typedef struct {
    Posing posing;
} portrait_cast_args;

/* Keeps the nearer surface. For a photograph, that starts with all of the star's light, and so
 * ends with what the props leave of it. */
typedef struct {
    Posing posing;
    bool is_photo, is_planet;
    Starlight light;
} portrait_merge_args;

/* Sends a beam from each prop to a point of the star. Its own batch is the scaffold's
 * size. The second kernel shades those whose beams were stopped. */
typedef struct {
    Posing posing;
    Light key;
} portrait_sunward_args;

typedef portrait_sunward_args portrait_darken_args;

/* Ends its own beams on whatever else is nearer, and takes over the shadows of the props. */
typedef portrait_cast_args portrait_clip_args;

/* Lays it over the washes, with its air and its clouds. */
typedef struct {
    Posing posing;
    photo_gather_args photo;
    Vec3 gain;
    Starlight light;
} portrait_lay_args;

extern const Kernel portrait_cast, portrait_merge, portrait_sunward, portrait_darken, portrait_clip,
    portrait_lay;
