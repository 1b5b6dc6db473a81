/* Each pixel of a panel stands for a block of cells: their mean, or their largest change. */
#include "io/panels.h"

#include "base/memory.h"
#include "draw/color_scale.h"
#include "io/compare.h"
#include "io/summary.h"
#include "math/precise.h"

#include <stdlib.h>

/* scripts/golden draws the key of these. */
enum { HEX_HIGHER = 0xb2182b, HEX_LOWER = 0x2166ac, HEX_ONE_SIDED = 0xff00ff, HEX_VOID = 0x808080 };

/* Changes in under one pixel of this many get a halo, whose reach is this share of the side. */
enum { SPARSE_ONE_IN = 100, HALOS_PER_SIDE = 96 };

static const float FAINTEST_CHANGE = 0.1f;
static const float HALO_STRENGTH = 0.45f;
static const float RELIEF_DEPTH = 0.5f;

typedef struct {
    const Raster *raster;
    int width, height;
    Vec3 *means; /* of the first three channels, or thrice the first; NaN with no data */
} Miniature;

typedef struct {
    double low, high;
    float usual_slope; /* 0 for no relief */
    ColorScale scale;
} PanelTones;

static Window block_under(const Miniature *small, int x, int y) {
    const int64_t width = small->raster->width;
    const int64_t height = small->raster->height;
    const int left = (int)(x * width / small->width);
    const int top = (int)(y * height / small->height);
    return (Window){left, top, (int)((x + 1) * width / small->width) - left,
                    (int)((y + 1) * height / small->height) - top};
}

static size_t block_cell(const Raster *raster, Window block, int index) {
    return (size_t)(block.y + index / block.width) * (size_t)raster->width +
           (size_t)(block.x + index % block.width);
}

static float block_mean(const Raster *raster, Window block, size_t channel) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < block.width * block.height; i++) {
        const double value = raster_sample(raster, channel, block_cell(raster, block, i));
        sum += isfinite(value) ? value : 0;
        count += isfinite(value) ? 1 : 0;
    }
    return count ? (float)(sum / count) : NAN;
}

static Miniature miniature_of(const Raster *raster) {
    const int longer = maxi(maxi(raster->width, raster->height), PANEL_MOST_SIDE);
    Miniature small = {raster, maxi(raster->width * PANEL_MOST_SIDE / longer, 1),
                       maxi(raster->height * PANEL_MOST_SIDE / longer, 1), NULL};
    small.means = memory_new((size_t)small.width * (size_t)small.height, sizeof *small.means);
    for (int i = 0; i < small.width * small.height; i++) {
        const Window block = block_under(&small, i % small.width, i / small.width);
        const float first = block_mean(raster, block, 0);
        small.means[i] =
            raster->content == RASTER_VALUES
                ? vec3_all(first)
                : vec3(first, block_mean(raster, block, 1), block_mean(raster, block, 2));
    }
    return small;
}

/* The rise towards the south-east, which is what faces a light in the north-west. */
static float slope_at(const Miniature *small, int index) {
    const int x = index % small->width;
    const int y = index / small->width;
    const int near = maxi(y - 1, 0) * small->width + maxi(x - 1, 0);
    const int far = mini(y + 1, small->height - 1) * small->width + mini(x + 1, small->width - 1);
    const float rise = small->means[far].x - small->means[near].x;
    return isfinite(rise) ? rise : 0;
}

static PanelTones tones_of(const Miniature smalls[2], bool are_ground) {
    const RasterSummary a = raster_summarise(smalls[0].raster);
    const RasterSummary b = raster_summarise(smalls[1].raster);
    double squares = 0;
    for (int side = 0; side < 2 && are_ground; side++) {
        const int count = smalls[side].width * smalls[side].height;
        for (int i = 0; i < count; i++) {
            const double slope = (double)slope_at(&smalls[side], i);
            squares += slope * slope / (2 * count);
        }
    }
    return (PanelTones){mind(a.min, b.min), maxd(a.max, b.max), (float)sqrt(squares),
                        color_scale_named(are_ground ? SCALE_LAND : SCALE_DUSK)};
}

static Vec3 tone_at(const Miniature *small, const PanelTones *tones, int index) {
    const Vec3 mean = small->means[index];
    const RasterContent content = small->raster->content;
    if (!isfinite(mean.x) || !isfinite(mean.y) || !isfinite(mean.z)) {
        return color_of_hex(HEX_VOID);
    }
    if (content != RASTER_VALUES) {
        return content == RASTER_COLOR
                   ? color_encode(mean)
                   : vec3_scale(mean, content == RASTER_PICTURE ? 1 / 255.f : 1);
    }
    const double span = tones->high - tones->low;
    const float share = span > 0 ? (float)(((double)mean.x - tones->low) / span) : 0.5f;
    const float slope = slope_at(small, index);
    const float reach = fabsf(slope) + 1.5f * tones->usual_slope;
    const float light = tones->usual_slope > 0 ? RELIEF_DEPTH * slope / reach : 0;
    return vec3_mix(color_scale_at(&tones->scale, share), vec3_all(light > 0 ? 1 : 0),
                    fabsf(light) * (light > 0 ? 0.7f : 1.4f));
}

static void pixel_put(uint8_t *pixels, int index, Vec3 color) {
    uint8_t *pixel = pixels + 3 * (size_t)index;
    pixel[0] = (uint8_t)floorf(saturate(color.x) * UINT8_MAX + 0.5f);
    pixel[1] = (uint8_t)floorf(saturate(color.y) * UINT8_MAX + 0.5f);
    pixel[2] = (uint8_t)floorf(saturate(color.z) * UINT8_MAX + 0.5f);
}

/* The largest in any channel, with its sign; infinite where only one side has data. */
static double block_change(const Raster *a, const Raster *b, Window block) {
    const size_t channels = a->content == RASTER_PICTURE ? 3 : (size_t)a->channel_count;
    double largest = 0;
    for (int i = 0; i < block.width * block.height; i++) {
        for (size_t channel = 0; channel < channels; channel++) {
            const double before = raster_sample(a, channel, block_cell(a, block, i));
            const double after = raster_sample(b, channel, block_cell(a, block, i));
            const int known = (isfinite(before) ? 1 : 0) + (isfinite(after) ? 1 : 0);
            const double change = known == 2 ? after - before : known ? HUGE_VAL : 0;
            largest = fabs(change) > fabs(largest) ? change : largest;
        }
    }
    return largest;
}

static double change_nearby(const Miniature *small, const double *changes, int index, int reach) {
    const int x = index % small->width;
    const int y = index / small->width;
    double largest = 0;
    for (int v = maxi(y - reach, 0); v <= mini(y + reach, small->height - 1); v++) {
        for (int u = maxi(x - reach, 0); u <= mini(x + reach, small->width - 1); u++) {
            const double change = changes[v * small->width + u];
            largest = fabs(change) > fabs(largest) ? change : largest;
        }
    }
    return largest;
}

static void difference_paint(const Miniature smalls[2], const PanelTones *tones, double max_abs,
                             uint8_t *pixels) {
    const Miniature *small = &smalls[0];
    const int count = small->width * small->height;
    double *changes = memory_new((size_t)count, sizeof *changes);
    int changed = 0;
    for (int i = 0; i < count; i++) {
        changes[i] = block_change(small->raster, smalls[1].raster,
                                  block_under(small, i % small->width, i / small->width));
        changed += changes[i] != 0;
    }
    const int reach =
        changed * SPARSE_ONE_IN < count ? maxi(small->width, small->height) / HALOS_PER_SIDE : 0;
    for (int i = 0; i < count; i++) {
        const bool is_own = changes[i] != 0;
        const double change = is_own ? changes[i] : change_nearby(small, changes, i, reach);
        const bool is_measured = change != 0 && isfinite(change);
        const float strength = is_measured
                                   ? mix(FAINTEST_CHANGE, 1, (float)sqrt(fabs(change) / max_abs))
                                   : (float)(change != 0);
        const uint32_t hex = !is_measured ? HEX_ONE_SIDED : change > 0 ? HEX_HIGHER : HEX_LOWER;
        const Vec3 ghost = vec3_all(mix(0.8f, 1, saturate(tone_at(small, tones, i).y)));
        pixel_put(pixels, i,
                  vec3_mix(ghost, color_of_hex(hex), strength * (is_own ? 1 : HALO_STRENGTH)));
    }
    free(changes);
}

static uint8_t *panel_begin(Raster *panel, const Miniature *small, Error *error) {
    *panel = (Raster){.width = small->width, .height = small->height};
    return raster_add_pixels(panel, error);
}

bool raster_panels(const Raster *a, const Raster *b, bool are_ground, Raster panels[PANEL_COUNT],
                   Error *error) {
    const Miniature smalls[2] = {miniature_of(a), miniature_of(b)};
    const PanelTones tones = tones_of(smalls, are_ground);
    const Difference difference = raster_compare(a, b);
    panels[PANEL_AFTER] = panels[PANEL_DIFFERENCE] = (Raster){0};
    bool fine = true;
    for (int side = 0; side < 2 && fine; side++) {
        fine = panel_begin(&panels[side], &smalls[side], error);
        for (int i = 0; fine && i < smalls[side].width * smalls[side].height; i++) {
            pixel_put(panels[side].pixels, i, tone_at(&smalls[side], &tones, i));
        }
    }
    if (fine && difference.same_shape) {
        fine = panel_begin(&panels[PANEL_DIFFERENCE], smalls, error);
        if (fine) {
            difference_paint(smalls, &tones, difference.max_abs, panels[PANEL_DIFFERENCE].pixels);
        }
    }
    free(smalls[0].means);
    free(smalls[1].means);
    return fine;
}
