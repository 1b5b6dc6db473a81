/* Chooses the finest bins that the words can hold, lists the forms in them, and finds how far each
 * corner is from all forms. */
#include "volume/shapes/thicket_pack.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEAD_WORDS = sizeof(Thicket) / sizeof(float),
    SPRIG_WORDS = sizeof(Sprig) / sizeof(float),
    ENTRIES_A_SPRIG = 32, /* in bins as wide as the whole thicket, a form is in at most 27 */
    CORNERS_A_SPRIG = 48,
    LEAST_CORNERS = 1 << 12,
    MOST_CORNERS = 1 << 21,
    MOST_CORNERS_A_SIDE = 1 << 10,
    UNREACHED = 1 << 28
};

static const float HALF_DIAGONAL = 0.8661f;
static const float EXACT_BINS = 1.5f; /* corners so near a form get their true distance */
static const float COARSER = 1.1f;
static const float SLACK = 1.001f; /* for rounding */

static int corners_most(int most_sprigs) {
    return clampi(CORNERS_A_SPRIG * most_sprigs, LEAST_CORNERS, MOST_CORNERS);
}

int thicket_words(int most_sprigs) {
    return HEAD_WORDS + (SPRIG_WORDS + ENTRIES_A_SPRIG) * most_sprigs +
           2 * corners_most(most_sprigs) + 1;
}

static Cuboid sprig_bounds(const Sprig *sprig) {
    if (sprig->kind == SPRIG_BLADE) {
        return cuboid_around(sprig->center_m, vec3_all(sprig->reach_m));
    }
    const Vec3 half_m = vec3_scale(sprig->along, sprig->half_m);
    return cuboid_grown(
        cuboid_around(sprig->center_m, vec3(fabsf(half_m.x), fabsf(half_m.y), fabsf(half_m.z))),
        sprig->reach_m - sprig->half_m);
}

/* Bins of that size round the bounds, with one to spare on each side. False if they are too many.
 */
static bool bins_lay(Thicket *thicket, Cuboid bounds, float bin_m, int most_corners) {
    const Vec3 size_m = vec3_sub(bounds.high, bounds.low);
    const float sides_m[3] = {size_m.x, size_m.y, size_m.z};
    thicket->low_m = vec3_sub(bounds.low, vec3_all(bin_m));
    thicket->bin_m = bin_m;
    thicket->bins_per_m = 1 / bin_m;
    int64_t corners = 1;
    for (int k = 0; k < 3; k++) {
        thicket->corners[k] = floor_to_int(sides_m[k] / bin_m) + 4;
        corners *= thicket->corners[k];
    }
    return corners <= most_corners;
}

static int corner_count(const Thicket *thicket) {
    return thicket->corners[0] * thicket->corners[1] * thicket->corners[2];
}

/* A visit to the points of a lattice that lie near a form: corners, or the middles of bins. */
typedef struct {
    const Thicket *thicket;
    const Sprig *sprig;
    float shift; /* in bins */
    int low[3], high[3], at[3];
    int index;
    float distance; /* in bins */
} Visit;

static Visit visit_begin(const Thicket *thicket, const Sprig *sprig, float shift, float margin) {
    const Cuboid box = sprig_bounds(sprig);
    const Vec3 low = vec3_scale(vec3_sub(box.low, thicket->low_m), thicket->bins_per_m);
    const Vec3 high = vec3_scale(vec3_sub(box.high, thicket->low_m), thicket->bins_per_m);
    const float lows[3] = {low.x, low.y, low.z};
    const float highs[3] = {high.x, high.y, high.z};
    Visit visit = {.thicket = thicket, .sprig = sprig, .shift = shift};
    for (int k = 0; k < 3; k++) {
        const int last = thicket->corners[k] - 1 - (shift > 0);
        visit.at[k] = visit.low[k] = clampi(floor_to_int(lows[k] - shift - margin) + 1, 0, last);
        visit.high[k] = clampi(floor_to_int(highs[k] - shift + margin), 0, last);
    }
    return visit;
}

static bool visit_next(Visit *visit) {
    const Thicket *thicket = visit->thicket;
    int *at = visit->at;
    if (at[2] > visit->high[2]) {
        return false;
    }
    const Vec3 place =
        vec3_add(vec3((float)at[0], (float)at[1], (float)at[2]), vec3_all(visit->shift));
    visit->index = (at[2] * thicket->corners[1] + at[1]) * thicket->corners[0] + at[0];
    visit->distance =
        thicket->bins_per_m *
        sprig_distance_m(visit->sprig, vec3_step(thicket->low_m, place, thicket->bin_m));
    at[0]++;
    for (int k = 0; k < 2 && at[k] > visit->high[k]; k++) {
        at[k + 1]++;
        at[k] = visit->low[k];
    }
    return true;
}

/* Fills the lists, unless they need more than `most` entries. */
static bool lists_fill(float *words, int most) {
    const Thicket *thicket = (const Thicket *)words;
    const Sprig *sprigs = (const Sprig *)(words + thicket->sprigs);
    int *firsts = (int *)(void *)words + thicket->firsts;
    int *entries = (int *)(void *)words + thicket->entries;
    struct {
        int bin, sprig;
    } *pairs = memory_new((size_t)most + 1, sizeof *pairs);
    int count = 0;
    for (int i = 0; i < thicket->sprig_count && count <= most; i++) {
        Visit visit = visit_begin(thicket, &sprigs[i], 0.5f, THICKET_REACH + 0.5f);
        while (count <= most && visit_next(&visit)) {
            pairs[count].bin = visit.index;
            pairs[count].sprig = i;
            count += visit.distance < THICKET_REACH + HALF_DIAGONAL;
        }
    }
    if (count <= most) {
        for (int k = 0; k < count; k++) {
            firsts[pairs[k].bin]++;
        }
        for (int bin = 0; bin < corner_count(thicket); bin++) {
            firsts[bin + 1] += firsts[bin];
        }
        for (int k = count - 1; k >= 0; k--) {
            entries[--firsts[pairs[k].bin]] = pairs[k].sprig;
        }
    }
    free(pairs);
    return count <= most;
}

/* line[i] becomes the least of line[j] + (i - j)²: the lower envelope of parabolas, as Meijster,
 * Roerdink and Hesselink (2000) find it in integers. */
static void line_spread(int *line, int stride, int count) {
    int heights[MOST_CORNERS_A_SIDE + 4];
    int apexes[MOST_CORNERS_A_SIDE + 4];
    int starts[MOST_CORNERS_A_SIDE + 4];
    int top = -1;
    for (int i = 0; i < count; i++) {
        const int height = line[i * stride];
        if (height >= UNREACHED) {
            continue;
        }
        int start = 0;
        for (; top >= 0; top--) {
            const int j = apexes[top];
            const int lead = height - heights[top] + i * i - j * j;
            if (lead >= 2 * (i - j) * starts[top]) {
                start = lead / (2 * (i - j)) + 1;
                break;
            }
        }
        if (start < count) {
            top++;
            heights[top] = height;
            apexes[top] = i;
            starts[top] = start;
        }
    }
    for (int i = count - 1; i >= 0 && top >= 0; i--) {
        line[i * stride] = heights[top] + (i - apexes[top]) * (i - apexes[top]);
        top -= i == starts[top];
    }
}

/* Every point of a form has a corner within half a diagonal, so a corner is no nearer to the forms
 * than to the nearest such corner, less that. */
static void squares_fill(float *words) {
    const Thicket *thicket = (const Thicket *)words;
    const Sprig *sprigs = (const Sprig *)(words + thicket->sprigs);
    float *near = words + thicket->squares;
    const int count = corner_count(thicket);
    for (int i = 0; i < count; i++) {
        near[i] = EXACT_BINS;
    }
    for (int i = 0; i < thicket->sprig_count; i++) {
        for (Visit visit = visit_begin(thicket, &sprigs[i], 0, EXACT_BINS); visit_next(&visit);) {
            near[visit.index] = clampf(visit.distance, 0, near[visit.index]);
        }
    }
    int *far = memory_new((size_t)count, sizeof *far);
    for (int i = 0; i < count; i++) {
        far[i] = near[i] <= HALF_DIAGONAL ? 0 : UNREACHED;
    }
    for (int k = 0, stride = 1; k < 3; stride *= thicket->corners[k++]) {
        for (int block = 0; block < count; block += stride * thicket->corners[k]) {
            for (int i = 0; i < stride; i++) {
                line_spread(far + block + i, stride, thicket->corners[k]);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        const float least = maxf(near[i], sqrtf((float)far[i]) - HALF_DIAGONAL) / SLACK;
        near[i] = least * least;
    }
    free(far);
}

void thicket_pack(float *words, int most_sprigs, const Sprig *sprigs, int count) {
    if (!count) {
        return;
    }
    Cuboid bounds = cuboid_none();
    for (int i = 0; i < count; i++) {
        bounds = cuboid_join(bounds, sprig_bounds(&sprigs[i]));
    }
    const int most_corners = corners_most(most_sprigs);
    Thicket *thicket = (Thicket *)words;
    thicket->sprig_count = count;
    thicket->sprigs = HEAD_WORDS;
    thicket->squares = thicket->sprigs + SPRIG_WORDS * count;
    thicket->firsts = thicket->squares + most_corners;
    thicket->entries = thicket->firsts + most_corners + 1;
    memcpy(words + thicket->sprigs, sprigs, (size_t)count * sizeof *sprigs);
    /* Bins much smaller than the forms would shorten the reach, and hardly the lists. */
    const Vec3 size_m = vec3_sub(bounds.high, bounds.low);
    double total_m = 0;
    for (int i = 0; i < count; i++) {
        total_m += (double)sprigs[i].reach_m;
    }
    float bin_m = maxf(maxf(maxf(size_m.x, size_m.y), size_m.z) / (MOST_CORNERS_A_SIDE - 1),
                       1.5f * (float)(total_m / count));
    while (!bins_lay(thicket, bounds, bin_m, most_corners) ||
           !lists_fill(words, ENTRIES_A_SPRIG * most_sprigs)) {
        bin_m *= COARSER;
    }
    squares_fill(words);
}
