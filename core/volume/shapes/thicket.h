/* The many small forms of an overgrowth, sorted into bins. Valid as C and as CUDA.
 *
 * A bin lists the forms within THICKET_REACH bins of it, so a distance under that is exact. A
 * longer one is bounded from below by the squared distances at the bin's corners: d² - |p|² is
 * concave, so d² is at least their trilinear mean less Σ t(1 - t), with t the place in the bin. */
#pragma once
#include "volume/shapes/simplex.h"
#include "volume/shapes/thicket_sprig.h"

#define THICKET_REACH 0.5f
#define THICKET_NOTHING_M 1e18f

/* The words begin with this. Its places count words from there. */
typedef struct {
    Vec3 low_m;
    float bin_m, bins_per_m;
    int corners[3]; /* along each axis; a bin has the number of its lowest corner */
    int sprig_count;
    int sprigs;  /* Sprig each */
    int squares; /* for each corner: at most its squared distance, in bins */
    int firsts;  /* for each bin, and one more: where its list begins among the entries */
    int entries; /* numbers of sprigs */
} Thicket;

/* What the bins know of a point. */
typedef struct {
    int bin;
    float outside_m2; /* its squared distance from all bins */
    float least_m2;   /* at most the squared distance from the nearest point of the bins */
} ThicketPlace;

INLINE ThicketPlace thicket_place(const float *words, Vec3 at_m) {
    const Thicket *thicket = (const Thicket *)(const void *)words;
    const int row = thicket->corners[0];
    const int sheet = row * thicket->corners[1];
    const Vec3 last =
        vec3((float)(row - 1), (float)(thicket->corners[1] - 1), (float)(thicket->corners[2] - 1));
    const Vec3 free = vec3_scale(vec3_sub(at_m, thicket->low_m), thicket->bins_per_m);
    const Vec3 held =
        vec3(clampf(free.x, 0, last.x), clampf(free.y, 0, last.y), clampf(free.z, 0, last.z));
    const int x = (int)minf(held.x, last.x - 1);
    const int y = (int)minf(held.y, last.y - 1);
    const int z = (int)minf(held.z, last.z - 1);
    const Vec3 t = vec3_sub(held, vec3((float)x, (float)y, (float)z));
    const int bin = z * sheet + y * row + x;
    const float *squares = words + thicket->squares + bin;
    float along[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        const float *pair = squares + (k & 1) * row + (k >> 1) * sheet;
        along[k] = pair[0] + t.x * (pair[1] - pair[0]);
    }
    const float lower = along[0] + t.y * (along[1] - along[0]);
    const float upper = along[2] + t.y * (along[3] - along[2]);
    const float least = lower + t.z * (upper - lower) - vec3_dot(t, vec3_sub(vec3_all(1), t));
    const Vec3 outside_m = vec3_scale(vec3_sub(free, held), thicket->bin_m);
    const ThicketPlace place = {bin, vec3_dot(outside_m, outside_m),
                                least * thicket->bin_m * thicket->bin_m};
    return place;
}

typedef struct {
    float distance_m;
    int sprig; /* -1 if none is within reach */
} ThicketFind;

INLINE ThicketFind thicket_search(const float *words, int bin, Vec3 at_m) {
    const Thicket *thicket = (const Thicket *)(const void *)words;
    const Sprig *sprigs = (const Sprig *)(const void *)(words + thicket->sprigs);
    const int *firsts = (const int *)(const void *)words + thicket->firsts + bin;
    const int *entries = (const int *)(const void *)words + thicket->entries;
    ThicketFind find = {THICKET_REACH * thicket->bin_m, -1};
    for (int entry = firsts[0]; entry < firsts[1]; entry++) {
        const Sprig *sprig = &sprigs[entries[entry]];
        const Vec3 off_m = vec3_sub(at_m, sprig->center_m);
        const float within_m = find.distance_m + sprig->reach_m;
        if (vec3_dot(off_m, off_m) < within_m * within_m) {
            const float distance_m = sprig_distance_m(sprig, at_m);
            find.sprig = distance_m < find.distance_m ? entries[entry] : find.sprig;
            find.distance_m = minf(distance_m, find.distance_m);
        }
    }
    return find;
}

/* `words` are the piece's own. It is continuous, exact near the forms, and never too long. */
OUTLINE float thicket_distance_m(const float *words, Vec3 at_m) {
    const Thicket *thicket = (const Thicket *)(const void *)words;
    if (!thicket->sprig_count) {
        return THICKET_NOTHING_M;
    }
    const ThicketPlace place = thicket_place(words, at_m);
    const float reach_m = THICKET_REACH * thicket->bin_m;
    /* No form is within reach of the bins' outer faces. */
    if (place.outside_m2 > 0 || place.least_m2 >= reach_m * reach_m) {
        return sqrtf(place.outside_m2 + maxf(place.least_m2, reach_m * reach_m));
    }
    return thicket_search(words, place.bin, at_m).distance_m;
}

/* The form that a point on or near the surface belongs to, or -1. */
INLINE int thicket_sprig_at(const float *words, Vec3 at_m) {
    return ((const Thicket *)(const void *)words)->sprig_count
               ? thicket_search(words, thicket_place(words, at_m).bin, at_m).sprig
               : -1;
}

/* Without detail finer than `blur_m`. Moss is a fuzzy cushion, bark has furrows along it, and a
 * blade a pale midrib. It tilts the unit normal to suit. `number` seeds the grain. */
INLINE Skin sprig_skin(const Sprig *sprig, int number, Vec3 at_m, Vec3 *normal, float blur_m) {
    Skin skin = ZEROED;
    const Vec3 off_m = vec3_sub(at_m, sprig->center_m);
    float light = 0;
    if (sprig->kind == SPRIG_BLADE) {
        const float across =
            fabsf(vec3_dot(off_m, vec3_cross(sprig->along, sprig->face))) / sprig->half_m;
        light = blur_keeps(1 / sprig->half_m, blur_m) *
                (0.5f * saturate(1 - 9 * across) - 0.3f * across);
    } else {
        const bool is_moss = sprig->kind == SPRIG_LUMP;
        const float per_m = (is_moss ? 2.5f : 1.2f) / sprig->radius_m;
        const float seen = blur_keeps(0.5f * per_m, blur_m);
        const Vec3 drawn_m =
            vec3_step(off_m, sprig->along, is_moss ? 0 : -0.8f * vec3_dot(off_m, sprig->along));
        const Wobble grain = wobble_at(hash1(1, number), drawn_m, per_m);
        const Vec3 tilt =
            vec3_step(vec3_scale(sprig->face, is_moss ? 0.6f : 0), grain.slope, -0.35f * seen);
        light = 1.1f * seen * grain.value;
        *normal = vec3_unit(vec3_step(vec3_add(*normal, tilt), *normal, -vec3_dot(tilt, *normal)));
    }
    const Vec3 varied = vec3_scale(sprig->albedo, 1 + light);
    skin.albedo = vec3(saturate(varied.x), saturate(varied.y), saturate(varied.z));
    return skin;
}

/* That of the nearest form. */
OUTLINE Skin thicket_skin(const float *words, Vec3 at_m, Vec3 *normal, float blur_m) {
    const Sprig *sprigs =
        (const Sprig *)(const void *)(words + ((const Thicket *)(const void *)words)->sprigs);
    const int number = thicket_sprig_at(words, at_m);
    const Skin bare = {sprigs[0].albedo, 0};
    return number < 0 ? bare : sprig_skin(&sprigs[number], number, at_m, normal, blur_m);
}
