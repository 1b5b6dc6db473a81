/* The weather systems of a whole planet, and the flat map on which its smaller clouds are laid.
 * Both are fixed to the planet, but for the wind. Valid as C and as CUDA. */
#pragma once
#include "math/axes.h"
#include "planet/cube.h"
#include "render/globe.h"

/* Faces share the samples on their edges. */
enum { SYSTEMS_CELLS = 576, SYSTEMS_SIDE = SYSTEMS_CELLS + 1 };
enum { SYSTEMS_SAMPLES = CUBE_FACES * SYSTEMS_SIDE * SYSTEMS_SIDE };

#define SYSTEMS_RANGE 2.0f /* a byte spans this either way */

/* The map is stereographic on each side of one great circle, and folds there. A shear hides the
 * fold. Both are in radii. */
#define SYSTEMS_MAP_SCALE 1.5f
#define SYSTEMS_MAP_SHEAR 0.35f

/* All zero on a terrain. */
typedef struct {
    const uint8_t *samples; /* what they add to the weather */
    Axes axes;              /* the planet's, in world space */
    Axes map;               /* the same for the map, whose z is square to its fold */
    float radius_m;
} Systems;

INLINE float systems_at(const Systems *systems, Vec3 at_m) {
    const Vec3d direction =
        vec3_widened(axes_into(&systems->axes, vec3(at_m.x, at_m.y, at_m.z + systems->radius_m)));
    const int face = cube_face_of(direction);
    const Vec3 parts = vec3d_narrowed(cube_into(face, direction));
    const float half = 0.5f * SYSTEMS_CELLS;
    const float pace = half / maxf(parts.z, 1e-3f);
    const float x = clampf(fmaf(parts.x, pace, half), 0, SYSTEMS_CELLS - 0.001f);
    const float y = clampf(fmaf(parts.y, pace, half), 0, SYSTEMS_CELLS - 0.001f);
    const uint8_t *near =
        systems->samples + ((face * SYSTEMS_SIDE + (int)y) * SYSTEMS_SIDE + (int)x);
    const uint8_t *far = near + SYSTEMS_SIDE;
    const float across = x - (float)(int)x;
    const float level =
        mix(mix(near[0], near[1], across), mix(far[0], far[1], across), y - (float)(int)y);
    return fmaf(level, SYSTEMS_RANGE / 128, -SYSTEMS_RANGE);
}

/* Where a point lies on the map, in metres from the world's origin. Working from the difference of
 * the two directions keeps a float's precision for the clouds near by. */
INLINE Vec3 systems_map_m(const Systems *systems, Vec3 at_m) {
    const Vec3 up = globe_up(systems->radius_m, at_m);
    const Vec3 origin = vec3(systems->map.x.z, systems->map.y.z, systems->map.z.z);
    const float sunk = fmaf(up.x, up.x, up.y * up.y) / (1 + fabsf(up.z));
    const Vec3 apart = axes_into(&systems->map, vec3(up.x, up.y, up.z > 0 ? -sunk : up.z - 1));
    const float z = origin.z + apart.z;
    const float further = z * origin.z <= 0 ? fabsf(z) - fabsf(origin.z)
                          : z > 0           ? apart.z
                                            : -apart.z;
    const float drawn_in = further / (1 + fabsf(origin.z));
    const float scale = SYSTEMS_MAP_SCALE / (1 + fabsf(z));
    return vec3_scale(
        vec3(fmaf(fmaf(-origin.x, drawn_in, apart.x), scale, SYSTEMS_MAP_SHEAR * apart.z),
             fmaf(-origin.y, drawn_in, apart.y) * scale, 0),
        systems->radius_m);
}
