/* The moon as beams see it: a sphere, lit by the sun and by the Earth. Valid as C and as CUDA.
 *
 *   luminance = albedo × (sunlight × 2 m0 / (m0 + m) + earthshine)
 *
 * m0 and m are the cosines to the sun and to the eye. That is the law of Lommel and Seeliger, by
 * which a full moon is flat. The sunlight holds a function of the phase. */
#pragma once
#include "render/heavens/moon_face.h"
#include "render/heavens/spot.h"

typedef struct {
    Axes view;                 /* x to the right, y up, and z towards the eye */
    Axes body;                 /* in the view's axes */
    float radius;              /* as a chord; 0 if there is no moon */
    Vec3 to_sun;               /* in the view's axes */
    Vec3 sunlight, earthshine; /* cd/m² */
    Vec3 lux;                  /* of all that is drawn */
    MoonMarks marks;
} Moon;

/* At the point whose normal, in the view's axes, is given, for a beam of that width in radii. */
INLINE Vec3 moon_luminance(const Moon *moon, Vec3 normal, float width) {
    const Vec3 at = axes_into(&moon->body, normal);
    const Vec3 to_sun = axes_into(&moon->body, moon->to_sun);
    const float scale = 1 / maxf(1 + at.z, 0.1f);
    const float level = vec3_dot(normal, moon->to_sun);
    /* The sun's parts along the chart's two axes. */
    const float sun_u = to_sun.x - at.x * scale * (level + to_sun.z);
    const float sun_v = to_sun.y - at.y * scale * (level + to_sun.z);
    const float run = maxf(length2(sun_u, sun_v), 1e-3f);
    const MoonSite site = {
        2 * scale * at.x, 2 * scale * at.y, 2 * scale * width / sqrtf(maxf(normal.z, 0.05f)),
        sun_u / run,      sun_v / run,      level / run};
    const MoonGround ground = moon_ground(&moon->marks, &site, at);

    /* Near full, each thing hides its own shadow; and at the limb, what faces away is hidden. */
    const float relief = smoothstep(1, 0.75f, moon->to_sun.z) * saturate(0.3f + 3 * normal.z);
    const float tilted = level - relief * (ground.slope_u * sun_u + ground.slope_v * sun_v);
    const float dusk = relief * 0.025f + 1e-4f;
    const float risen = smoothstep(-dusk, dusk, level + relief * 7 * ground.height);
    const float m0 = maxf(tilted, 0);
    const float lit = 2 * m0 / maxf(m0 + normal.z, 1e-6f) * risen * mix(1, ground.unshaded, relief);
    return vec3_mul(ground.albedo, vec3_step(moon->earthshine, moon->sunlight, lit));
}

/* The mean over a beam that passes at `offset` from its centre. A small moon is sampled several
 * times, or its crescent would break up. */
INLINE Vec3 moon_disc(const Moon *moon, Vec3 offset, float beam_width) {
    const int side = clampi(floor_to_int(40 * beam_width / moon->radius), 1, 9);
    const float width = maxf(beam_width / (moon->radius * (float)side), 1e-5f);
    const float x = vec3_dot(offset, moon->view.x);
    const float y = vec3_dot(offset, moon->view.y);
    const float scale = vec3_length(offset) / (maxf(length2(x, y), 1e-12f) * moon->radius);
    Vec3 sum = vec3_all(0);
    for (int n = 0; n < side * side; n++) {
        const int row = n / side;
        const float u = x * scale + width * ((float)(n % side) - 0.5f * (float)(side - 1));
        const float v = y * scale + width * ((float)row - 0.5f * (float)(side - 1));
        const float r = maxf(length2(u, v), 1e-6f);
        const float cover = disc_cover(1, r, width);
        if (cover > 0) {
            const float within = minf(r, 1 - 0.5f * cover * width);
            const Vec3 normal =
                vec3(u * within / r, v * within / r, sqrtf(maxf(1 - within * within, 0)));
            sum = vec3_step(sum, moon_luminance(moon, normal, width), cover);
        }
    }
    return vec3_scale(sum, 1 / (float)(side * side));
}
