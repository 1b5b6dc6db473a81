/* PLACEHOLDER: straight rays, no shadows. */
#include "render/lens/lens_kernel.h"

#include "device/dialect.h"
#include "volume/skin.h"

RAGGED_KERNEL(lens_trace, 1000) {
    const Beam beam = a->batch.beams[c.i];
    Surface surface = ZEROED;
    surface.distance_m = SURFACE_NONE;
    const Vec3 from = vec3d_narrowed(
        vec3d_add(a->origin_m, basis_out_of(&a->basis, vec3_widened(beam.origin_m))));
    const Vec3 along = vec3d_narrowed(basis_out_of(&a->basis, vec3_widened(beam.direction)));
    float t = 0;
    for (int n = 0; n < 200 && t < 1e9f && beam.spread > 0 && !surface.object; n++) {
        const Vec3 at = vec3_step(from, along, t);
        const float gap = sculpture_distance_m(&a->sculpture, at) / a->sculpture.steepness;
        const float width = beam_width_m(&beam, t) + 1e-4f;
        if (gap < 0.3f * width) {
            Vec3 normal = sculpture_normal(&a->sculpture, at, width);
            surface.albedo = sculpture_skin(&a->sculpture, at, &normal, width).albedo;
            surface.normal = vec3d_narrowed(basis_into(&a->basis, vec3_widened(normal)));
            surface.facing = maxf(vec3_dot(surface.normal, a->toward_key), 0);
            surface.distance_m = t;
            surface.openness = surface.unshaded = 1;
            surface.object = OBJECT_GROUND;
        }
        t += gap;
    }
    a->batch.surfaces[c.i] = surface;
}
