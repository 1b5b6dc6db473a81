/* What passes between the renderer and a tracer: beams go in, and surfaces come out. All is in
 * world space. Valid as C and as CUDA. */
#pragma once
#include "render/camera.h"

#define SURFACE_NONE 1e30f

/* A ray, and the cone around it over which detail is to be filtered. */
typedef struct __attribute__((aligned(16))) {
    Vec3 origin_m;
    float width_m; /* at its origin */
    Vec3 direction;
    float spread; /* the width that it gains in a metre; 0 in a beam that is not to be traced */
} Beam;

/* A floor is what a model stands on. */
enum { OBJECT_SKY, OBJECT_GROUND, OBJECT_WATER, OBJECT_FLOOR, OBJECT_FIRST_FREE };

typedef struct __attribute__((aligned(16))) {
    Vec3 albedo;
    float distance_m; /* SURFACE_NONE if the beam met nothing; only `object` is then set too */
    Vec3 normal;
    float facing;   /* the cosine to the key light, or what stands for it */
    Vec3 bounce;    /* the light from other surfaces, as the luminance of white; cd/m² */
    float openness; /* the share of the sky's light that arrives */
    Vec3 ripple;    /* the normal of the water, before any waves */
    float water;    /* the share that is open water */
    float fetch;    /* how open that is to the wind: 1 at sea, and less on a lake */
    float unshaded; /* the share of the key light's disc that no surface hides */
    float lift_m;   /* how far above it a ray must start to leave it cleanly */
    uint32_t object;
} Surface;

/* One sample of each pixel in some rows of the film, in reading order. */
typedef struct {
    Beam *beams;
    Surface *surfaces;
    int width, first_row, rows;
    int sample, samples;
    int mirrored; /* these beams left water, and may be traced with less care */
    /* If the tracer turns beams, the film's height: the rows of the film just above and below the
     * batch then lie beside it in memory, and are traced too. Otherwise 0. */
    int film_rows;
} Batch;

INLINE Ray beam_ray(const Beam *beam) {
    const Ray ray = {beam->origin_m, beam->direction};
    return ray;
}

INLINE float beam_width_m(const Beam *beam, float distance_m) {
    return beam->width_m + beam->spread * distance_m;
}

/* From 0 to 1, for whatever is chosen at random. A pixel's samples share that range out evenly, and
 * neighbours differ as much as they can: Roberts's R2 lattice. It is the same in every frame. */
INLINE float batch_chance(const Batch *batch, int x, int row) {
    const uint32_t turns =
        (uint32_t)x * 0xc13fa9a9u + (uint32_t)(batch->first_row + row) * 0x91e10da5u;
    return ((float)batch->sample + (float)(int32_t)(turns >> 8) * 0x1p-24f) / (float)batch->samples;
}
