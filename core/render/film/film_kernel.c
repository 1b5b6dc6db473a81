/* Sends a beam through each pixel, and notes what it met. */
#include "render/film/film_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(film_cast, 5) {
    const Ray ray = film_ray(&a->film, &a->batch, &a->camera, c);
    const Beam beam = {ray.origin_m, 0, ray.direction, a->spread};
    a->batch.beams[c.i] = beam;
}

RAGGED_KERNEL(film_record, 3) {
    const Surface *surface = &a->batch.surfaces[c.i];
    const int pixel = a->batch.first_row * a->film.width + c.i;
    a->film.depths_m[pixel] = surface->distance_m;
    a->film.normals[pixel] = surface->object == OBJECT_SKY ? vec3_all(0) : surface->normal;
    a->film.objects[pixel] = surface->object;
}

RAGGED_KERNEL(film_turn, 3) {
    a->to[c.i] = axes_out_of(&a->axes, a->from[c.i]);
}
