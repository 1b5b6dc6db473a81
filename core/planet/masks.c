/* Walks a mask as stack/mask.c does for a terrain. */
#include "planet/masks.h"

#include "base/memory.h"
#include "math/hash.h"
#include "planet/maps.h"
#include "planet/masks_kernel.h"
#include "planet/sites_kernel.h"
#include "stack/mask_tree.h"

typedef struct MaskImage {
    const Mask *mask;
    weights_picture_args picture;
} MaskImage;

typedef struct {
    int noise;
    float feature_m;
    int octaves;
    float gain;
    uint32_t seed;
} Blotches;

static const char *const NOISES[] = {"perlin", NULL};

static const Param BLOTCH_PARAMS[] = {
    PARAM(Blotches, noise, PARAM_CHOICE, NULL, 0, 0, "", "The kind.", .choices = NOISES,
          .required = true),
    PARAM(Blotches, feature_m, PARAM_FLOAT, NULL, 0.01, 1e8, "m",
          "The size of the largest patches. Default: a quarter of the radius."),
    PARAM(Blotches, octaves, PARAM_INT, "4", 1, 24, "", "How many sizes of patch."),
    PARAM(Blotches, gain, PARAM_FLOAT, "0.5", 0, 1, "",
          "Each octave's weight over the last one's."),
    PARAM(Blotches, seed, PARAM_SEED, "0", 0, UINT32_MAX, "", "Another gives other patches."),
    {0}};

const MaskSource SOLID_NOISE_SOURCE = {
    .name = "noise",
    .help = "Fractal noise from 0 to 1, with its middle near a half, and no seam or pole.",
    .example = "{ 'noise': 'perlin', 'feature_m': 900000, 'from': 0.55, 'fade': 0.1 }",
    .params = BLOTCH_PARAMS,
    .params_bytes = sizeof(Blotches)};

static double row_mean(const Raster *picture, int y) {
    const float *row = picture->channels[0].samples + (size_t)y * (size_t)picture->width;
    double sum = 0;
    for (int x = 0; x < picture->width; x++) {
        sum += (double)row[x];
    }
    return sum / picture->width;
}

MaskImage *mask_images_new(Device *device, const Preset *preset) {
    size_t count = 0;
    for (const Mask *mask = preset->masks; mask; mask = mask->next) {
        count += mask->picture.width > 0;
    }
    MaskImage *images = memory_new(count + 1, sizeof *images);
    MaskImage *image = images;
    for (const Mask *mask = preset->masks; mask; mask = mask->next) {
        const Raster *picture = &mask->picture;
        if (picture->width > 0) {
            float *shares = DEVICE_NEW(device, float, raster_cell_count(picture));
            device_upload(device, shares, picture->channels[0].samples,
                          sizeof(float) * raster_cell_count(picture));
            *image++ = (MaskImage){mask,
                                   {.shares = shares,
                                    .width = picture->width,
                                    .height = picture->height,
                                    .north = row_mean(picture, 0),
                                    .south = row_mean(picture, picture->height - 1)}};
        }
    }
    return images;
}

static void image_read(const Planet *planet, const Mask *mask, const Sites *sites, double *values) {
    const MaskImage *image = planet->mask_images;
    while (image->mask != mask) {
        image++;
    }
    weights_picture_args args = image->picture;
    args.sites = *sites;
    args.weights = values;
    device_run(planet->device, &weights_picture, &args, sites->count, 1);
}

static void noise_read(const Planet *planet, const Mask *mask, const Sites *sites, double *values) {
    const Blotches *blotches = mask->params;
    const double radius_m = planet->body.radius_m;
    OctaveSum octaves = octaves_between(
        hash1(mask->seed, (int32_t)blotches->seed), radius_m,
        (double)given_or(blotches->feature_m, 0.25f * (float)radius_m), 0, (double)blotches->gain);
    octaves.count = mini(octaves.count, blotches->octaves);
    RUN_LIST(planet->device, weights_noise, sites->count, .weights = values, .sites = *sites,
             .octaves = octaves);
}

static void parts_read(const Planet *planet, const Mask *mask, const Sites *sites, double *values) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    const double flip = mask->source == &ANY_SOURCE;
    double *part = DEVICE_NEW(device, double, sites->count);
    RUN_LIST(device, shape_fill, sites->count, .to = values, .value = 1 - flip);
    for (int i = 0; i < mask->part_count; i++) {
        sites_weigh(planet, mask->parts[i], sites, 1, part);
        RUN_LIST(device, weights_join, sites->count, .weights = values, .part = part, .flip = flip);
    }
    device_release(device, mark);
}

static void map_read(const Planet *planet, const Mask *mask, const Sites *sites, double *values) {
    RUN_LIST(planet->device, weights_gauge, sites->count, .weights = values, .sites = *sites,
             .gauge = map_rule(mask->map_type)->gauge, .sea = planet->sea);
}

void sites_weigh(const Planet *planet, const Mask *mask, const Sites *sites, float opacity,
                 double *weights) {
    const float unbounded = 1e30f;
    const double strength = (double)mask->strength * (double)opacity;
    (mask->map_type ? map_read
     : mask->image  ? image_read
     : mask->params ? noise_read
                    : parts_read)(planet, mask, sites, weights);
    if (!isnan(mask->from) || !isnan(mask->to)) {
        RUN_LIST(planet->device, weights_narrow, sites->count, .weights = weights,
                 .from = (double)given_or(mask->from, -unbounded),
                 .to = (double)given_or(mask->to, unbounded), .fade = (double)mask->fade);
    }
    RUN_LIST(planet->device, weights_finish, sites->count, .weights = weights,
             .outside = mask->invert ? strength : 0, .rise = mask->invert ? -strength : strength);
}
