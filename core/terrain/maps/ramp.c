/* Reads a ramp's stops, and integrates the colours between them into a table. */
#include "terrain/maps/ramp.h"

#include "base/memory.h"
#include "base/param_type.h"
#include "io/read.h"
#include "stack/preset.h"
#include "terrain/maps/material.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STOPS = 1024, SAMPLES_A_BIN = 16 };

static const double FARTHEST_STOP = 1e15;

typedef struct {
    double place; /* they never fall, and run from 0 to 1 once all are read */
    Vec3 color;
} Stop;

/* With room for one more, to close a ramp that repeats. */
typedef struct {
    Stop *list;
    int count;
} Stops;

static Stops stops_new(int count) {
    return (Stops){memory_new((size_t)count + 1, sizeof(Stop)), count};
}

static void stops_space(Stops *stops, bool closed) {
    if (closed || stops->count == 1) {
        stops->list[stops->count++] = stops->list[0];
    }
    for (int i = 0; i < stops->count; i++) {
        stops->list[i].place = (double)i / (stops->count - 1);
    }
}

static bool is_placed(const cJSON *stop) {
    return cJSON_IsArray(stop) && cJSON_GetArraySize(stop) == 2;
}

static bool stop_read(cJSON *node, bool placed, Stop *stop) {
    if (placed && !(is_placed(node) && cJSON_IsNumber(node->child))) {
        return false;
    }
    float color[3] = {0};
    const bool read =
        param_convert(&(Param){.type = PARAM_COLOR}, placed ? node->child->next : node, color);
    *stop = (Stop){placed ? node->child->valuedouble : 0, vec3_from(color)};
    return read && fabs(stop->place) <= FARTHEST_STOP;
}

/* Stops that run from exactly 0 to 1 are shares of the map's range. Others are its values. */
static void stops_rescale(Stops *stops, Paint *paint) {
    const double low = stops->list[0].place;
    const double high = stops->list[stops->count - 1].place;
    if (low != 0 || high != 1) {
        paint->from = isnan(paint->from) ? (float)low : paint->from;
        paint->to = isnan(paint->to) ? (float)high : paint->to;
    }
    for (int i = 0; i < stops->count; i++) {
        stops->list[i].place = (stops->list[i].place - low) / (high - low);
    }
}

static bool stops_read(const Json *json, const char *path, Paint *paint, Stops *stops,
                       Error *error) {
    const int count = cJSON_GetArraySize(paint->ramp);
    if (count < 2 || count > MAX_STOPS) {
        return FAIL_AT(json, paint->ramp, path, error, "a ramp has 2 to %d stops", MAX_STOPS);
    }
    *stops = stops_new(count);
    const bool placed = is_placed(paint->ramp->child);
    Stop *stop = stops->list;
    for (cJSON *node = paint->ramp->child; node; node = node->next, stop++) {
        if (!stop_read(node, placed, stop)) {
            return FAIL_AT(json, node, path, error,
                           "a ramp's stops are all colours, as in \"#b5651d\", or all have a "
                           "value, as in [800, \"#b5651d\"]");
        }
        if (stop > stops->list && stop->place < stop[-1].place) {
            return FAIL_AT(json, node, path, error, "the values of a ramp's stops must rise");
        }
    }
    if (!placed) {
        stops_space(stops, paint->repeat);
    } else if (stops->list[0].place < stop[-1].place) {
        stops_rescale(stops, paint);
    } else {
        return FAIL_AT(json, paint->ramp, path, error, "the ramp's stops all have one value");
    }
    return paint->from != paint->to ||
           FAIL_AT(json, paint->ramp, path, error,
                   "the ramp starts and ends at %g; give both \"from\" and \"to\"",
                   (double)paint->to);
}

static float image_light(const Raster *image, size_t channel, size_t cell) {
    const float sample = (float)raster_sample(image, image->channel_count == 1 ? 0 : channel, cell);
    return isnan(sample) ? 0 : light_of_srgb(image->pixels ? sample / UINT8_MAX : sample);
}

/* Along the middle of its longer side: rightwards, or upwards as strata lie. */
static Stops stops_sample(const Raster *image, bool closed) {
    const bool upright = image->height > image->width;
    Stops stops = stops_new(upright ? image->height : image->width);
    for (int i = 0; i < stops.count; i++) {
        const int x = upright ? image->width / 2 : i;
        const int y = upright ? image->height - 1 - i : image->height / 2;
        const size_t cell = (size_t)y * (size_t)image->width + (size_t)x;
        stops.list[i].color = vec3(image_light(image, 0, cell), image_light(image, 1, cell),
                                   image_light(image, 2, cell));
    }
    stops_space(&stops, closed);
    return stops;
}

/* Gives 8-bit colour, or grey from 0 to 1. */
static bool png_fetch(const char *file, Raster *image, Error *error) {
    Bytes bytes = {0};
    if (!file_read(file, RASTER_MAX_FILE_BYTES, &bytes, error)) {
        return false;
    }
    const bool is_png = PNG_FORMAT.has_signature(&bytes);
    free(bytes.data);
    Decoding done;
    return (is_png || FAIL_INPUT(error, "%s: a ramp's image must be a PNG", file)) &&
           raster_read_untold(file, &(ReadOptions){.range_m = UNIT_RANGE}, image, &done, error) &&
           (!done.lost_color ||
            FAIL_INPUT(error, "%s: save a ramp's image with 8 bits a channel", file));
}

static bool image_read(Preset *preset, cJSON *node, const char *path, const Paint *paint,
                       Stops *stops, Error *error) {
    const cJSON *name = json_member(node, "image");
    const char *file = preset_file_path(preset, name);
    Raster image = {0};
    const Draft *draft = &preset->draft;
    bool read = png_fetch(file, &image, error);
    if (read) {
        preset_file_hash(node, "hash", file, &image);
        *stops = stops_sample(&image, paint->repeat);
    } else if (draft->input_path &&
               strcmp(json_source(&draft->json, name), draft->input_path) == 0) {
        /* Heights that were moved away from their ramp's image are still worth reading. */
        notice("%s; material %s is left grey", error->message, paint->name);
        *stops = stops_new(1);
        stops->list[0].color = vec3_all(NO_DATA_ALBEDO);
        stops_space(stops, false);
        read = true;
    } else {
        json_locate(&draft->json, name, path, error);
    }
    raster_free(&image);
    return read;
}

static void stops_integrate(const Stops *stops, Paint *paint) {
    const int samples = RAMP_BINS * SAMPLES_A_BIN;
    const float blending = maxf(1 - paint->sharpness, 1e-6f);
    const Stop *stop = stops->list;
    double sum[3] = {0};
    paint->sums = memory_new(RAMP_BINS + 1, sizeof(Vec3));
    for (int n = 0; n < samples; n++) {
        const double place = (n + 0.5) / samples;
        while (stop[1].place < place) {
            stop++;
        }
        const float between = (float)((place - stop->place) / (stop[1].place - stop->place));
        const Vec3 color =
            vec3_mix(stop->color, stop[1].color, saturate(0.5f + (between - 0.5f) / blending));
        sum[0] += (double)color.x / samples;
        sum[1] += (double)color.y / samples;
        sum[2] += (double)color.z / samples;
        paint->sums[n / SAMPLES_A_BIN + 1] = vec3((float)sum[0], (float)sum[1], (float)sum[2]);
    }
    paint->first = stops->list[0].color;
    paint->last = stops->list[stops->count - 1].color;
}

bool ramp_read(Preset *preset, cJSON *node, const char *path, Paint *paint, Error *error) {
    Stops stops = {0};
    const bool read = paint->image ? image_read(preset, node, path, paint, &stops, error)
                                   : stops_read(&preset->draft.json, path, paint, &stops, error);
    if (read) {
        stops_integrate(&stops, paint);
    }
    free(stops.list);
    return read;
}
