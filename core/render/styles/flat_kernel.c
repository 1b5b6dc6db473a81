/* Colour = palette[nearest pigment][tone], where the light picks one of four tones and the
 * mask's rule moves it. The weights are chosen by eye. */
#include "render/styles/flat_kernel.h"

#include "device/dialect.h"
#include "draw/color.h"
#include "math/hash.h"
#include "render/marks.h"
#include "render/styles/flat_light.h"
#include "render/styles/painted_clouds.h"

enum { RIPPLE_PIXELS = 11 };

#define RIPPLE_SHARE 0.12f

RAGGED_KERNEL(flat_broaden, 2) {
    a->beams[c.i].spread *= a->factor;
}

/* Hue counts for more than lightness. */
KERNEL_INLINE int pigment_nearest(const pixel_sort_args *a, Vec3 albedo, int first, int end) {
    const Vec3 lab = oklab_of_linear(albedo);
    int nearest = first;
    float least = 1e30f;
    for (int k = first; k < end; k++) {
        const Vec3 apart = vec3_mul(vec3_sub(lab, a->matches[k]), vec3(1, 3, 3));
        const float distance = vec3_dot(apart, apart);
        nearest = distance < least ? k : nearest;
        least = minf(distance, least);
    }
    return nearest;
}

/* Ripples are level dashes at scattered places on the water, on whichever lattice is a few pixels
 * wide. */
KERNEL_INLINE bool is_ripple(const Easel *easel, const Beam *beam, float distance_m) {
    const Camera *camera = &easel->camera;
    const float pixel_m = camera->pixel * distance_m;
    const float octave = clampf(floorf(math_log2(RIPPLE_PIXELS * pixel_m)), -30, 60);
    const float per_m = math_exp2(-octave);
    const Vec3 at = vec3_scale(ray_at(beam_ray(beam), distance_m), per_m);
    const Vec3 off = vec3(at.x - floorf(at.x) - 0.5f, at.y - floorf(at.y) - 0.5f, 0);
    const uint32_t hash =
        hash2((uint32_t)floor_to_int(octave), floor_to_int(at.x), floor_to_int(at.y));
    return hash_unit(hash) < RIPPLE_SHARE && fabsf(vec3_dot(off, camera->right)) < 0.4f &&
           fabsf(vec3_dot(off, camera->up)) < 0.5f * pixel_m * per_m;
}

RAGGED_KERNEL(pixel_sort, 80) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    /* Bands of the sky meet in a row or two of checks. */
    const float check = (c.x + c.y + easel->batch.first_row) & 1 ? 0.11f : -0.11f;
    const bool is_clouded = surface->object == OBJECT_SKY && a->clouds > 0;
    const float height =
        is_clouded ? cloud_sky_height(easel->batch.beams[c.i].direction) : scenery_height(easel, c);
    int pigment = PIGMENT_SKY;
    bool is_wisp = false;
    int tone = clampi(floor_to_int((1 - sqrtf(height)) * TONES + check), 0, TONES - 1);
    if (is_clouded) {
        const CloudPaint cloud =
            cloud_paint(easel->batch.beams[c.i].direction, a->clouds,
                        vec3_dot(easel->toward_key, easel->camera.right) < 0 ? -1.0f : 1.0f);
        if (cloud.bank != NO_CLOUD) {
            pigment = PIGMENT_CLOUD;
            tone = cloud.shade + mini(cloud.bank * 2 / 3, TONES - 3);
        }
    }
    if (!easel_is_scenery(easel, surface->object)) {
        const float light = flat_light(easel, surface, flat_direct(easel, surface));
        const float remoteness = easel_remoteness(easel, surface->distance_m);
        const bool is_water = surface->object == OBJECT_WATER;
        tone = light < 0.16f   ? TONE_DEEP
               : light < 0.34f ? TONE_SHADOW
               : light < 0.72f ? TONE_MIDDLE
                               : TONE_LIT;
        pigment = is_water ? pigment_nearest(a, surface->albedo, PIGMENT_SHALLOWS, PIGMENT_SEA + 1)
                  : remoteness > 1.6f ? PIGMENT_FARTHEST
                  : remoteness > 0.6f ? PIGMENT_FAR
                                      : pigment_nearest(a, surface->albedo, 0, a->land_pigments);
        if (surface->fetch <= FETCH_BUILT && surface->albedo.z > 2 * surface->albedo.x &&
            surface->albedo.z > surface->albedo.y) {
            pigment = PIGMENT_SEA;
            tone = maxi(tone - 1, TONE_DEEP);
        }
        is_wisp = surface->fetch <= FETCH_WISP;
        /* A stream thinner than a pixel has no room for an outline, so it counts as ground. */
        if (is_water && surface->fetch < 0.5f && surface->water < 0.98f) {
            easel->film.objects[easel->batch.first_row * easel->film.width + c.i] = OBJECT_GROUND;
        }
        if (is_water) {
            const bool is_far = remoteness * (1 + check) > 1.2f;
            tone = is_far ? TONE_LIT : surface->unshaded > 0.5f ? TONE_MIDDLE : TONE_SHADOW;
            tone += !is_far && is_ripple(easel, &easel->batch.beams[c.i], surface->distance_m);
        }
    }
    film_add(&easel->film, &easel->batch, c,
             vec3((float)(pigment * TONES + tone), is_wisp ? 1.0f : 0.0f, 0));
}

/* A pixel unlike its four neighbours joins the most of those on its own object. */
KERNEL_INLINE int code_tidied(const pixel_paint_args *a, Cell c) {
    const Film *film = &a->film;
    const int own = (int)a->sorted[c.i].x;
    int codes[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        const int near = mask_index(film, c.x + (k == 0) - (k == 1), c.y + (k == 2) - (k == 3));
        codes[k] = film->objects[near] == film->objects[c.i] ? (int)a->sorted[near].x : own;
    }
    int best = own;
    int most = 0;
    UNROLL
    for (int k = 0; k < 4; k++) {
        const int votes = (codes[k] == codes[0]) + (codes[k] == codes[1]) + (codes[k] == codes[2]) +
                          (codes[k] == codes[3]) + (codes[k] == own ? 4 : 0);
        best = votes > most ? codes[k] : best;
        most = maxi(votes, most);
    }
    return best;
}

RAGGED_KERNEL(pixel_paint, 60) {
    const uint32_t object = a->film.objects[c.i];
    const bool is_scenery = (int)a->sorted[c.i].x / TONES >= PIGMENT_SKY;
    const bool is_bare = is_scenery || a->sorted[c.i].y > 0;
    const bool is_land = !is_bare && object != OBJECT_WATER;
    const int code = is_land ? code_tidied(a, c) : (int)a->sorted[c.i].x;
    const int fill = code % TONES;
    const Role role = is_bare ? ROLE_FILL : mask_role(&a->film, c.x, c.y, a->sunward);
    const int tone = role == ROLE_OUTLINE ? TONE_OUTLINE
                     : role == ROLE_RIM   ? mini(fill + 2, TONE_RIM)
                     : role == ROLE_SHADE ? fill - 1
                                          : fill;
    /* The shade of the deepest tone stops short of the outline's. */
    const Vec3 *tones = a->colors[code / TONES];
    a->film.light[c.i] = role == ROLE_SHADE && fill == TONE_DEEP
                             ? vec3_mix(tones[TONE_OUTLINE], tones[TONE_DEEP], 0.5f)
                             : tones[tone];
}
