/* Crops, converts and averages rows as they are decoded, and keeps the result's place true. */
#include "io/canvas.h"

#include "io/georeference.h"
#include "io/levels.h"
#include "io/room.h"
#include "io/samples.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Canvas canvas_begin(const ReadOptions *options, unsigned acquitted_suspects) {
    return (Canvas){.coding = {.scale = 1, .nodata = (double)NAN},
                    .crop = options->crop,
                    .may_reduce = options->may_reduce,
                    .sieve = nodata_begin(options, acquitted_suspects)};
}

static void locate_window(Canvas *canvas) {
    const Window crop = canvas->crop;
    canvas->window = crop;
    canvas->window.x = canvas->mirror_x ? canvas->file_width - crop.x - crop.width : crop.x;
    canvas->window.y = canvas->mirror_y ? canvas->file_height - crop.y - crop.height : crop.y;
}

static int divide_up(int count, int divisor) {
    return (count - 1) / divisor + 1;
}

bool canvas_open(Canvas *canvas, Raster *raster, int64_t width, int64_t height, Error *error) {
    if (width < 1 || height < 1 || width > CANVAS_MAX_SIDE || height > CANVAS_MAX_SIDE) {
        return FAIL_INPUT(error, "claims the impossible size %" PRId64 "x%" PRId64, width, height);
    }
    const bool is_cropped = canvas->crop.width != 0;
    const Window crop = is_cropped ? canvas->crop : (Window){0, 0, (int)width, (int)height};
    if (crop.x < 0 || crop.y < 0 || crop.width < 1 || crop.height < 1 ||
        crop.width > width - crop.x || crop.height > height - crop.y) {
        return FAIL_INPUT(error, "--crop %d,%d,%d,%d reaches outside its %dx%d samples", crop.x,
                          crop.y, crop.width, crop.height, (int)width, (int)height);
    }
    const int factor =
        divide_up(crop.width > crop.height ? crop.width : crop.height, RASTER_MAX_SIDE);
    if (factor > 1 && !canvas->may_reduce) {
        return FAIL_INPUT(error,
                          "the %s is %dx%d, but a side may be %d at most; read a smaller window "
                          "with --crop X,Y,W,H, or reduce it with --size N",
                          is_cropped ? "window" : "size", crop.width, crop.height, RASTER_MAX_SIDE);
    }
    raster->width = canvas->file_width = (int)width;
    raster->height = canvas->file_height = (int)height;
    canvas->crop = crop;
    canvas->kept.width = divide_up(crop.width, factor);
    canvas->kept.height = divide_up(crop.height, factor);
    locate_window(canvas);
    return true;
}

void canvas_turn_north_up(Canvas *canvas, Raster *raster) {
    Georeference *place = raster->georeference;
    if (!place || place->x.per_row != 0 || place->y.per_column != 0) {
        return;
    }
    const bool mirror_x = place->x.per_column < 0;
    const bool mirror_y = place->y.per_row > 0;
    if (mirror_x || mirror_y) {
        georeference_regrid(place, (Regrid){.corner_x = mirror_x ? canvas->file_width : 0,
                                            .corner_y = mirror_y ? canvas->file_height : 0,
                                            .stretch_x = mirror_x ? -1 : 1,
                                            .stretch_y = mirror_y ? -1 : 1});
        canvas->mirror_x = mirror_x;
        canvas->mirror_y = mirror_y;
        locate_window(canvas);
    }
}

static bool reduces(const Canvas *canvas) {
    return canvas->kept.width < canvas->crop.width || canvas->kept.height < canvas->crop.height;
}

static bool allocate_rows(Canvas *canvas, Error *error) {
    if (!canvas->row) {
        canvas->row = malloc((size_t)canvas->window.width * sizeof(double));
        canvas->metres = malloc((size_t)canvas->window.width * sizeof(float));
    }
    return (canvas->row && canvas->metres) || FAIL_RUNNING(error, "out of memory");
}

bool canvas_add_channel(Canvas *canvas, const Raster *raster, const char *name, Error *error) {
    Raster *kept = &canvas->kept;
    kept->content = raster->content;
    const size_t cell_bytes = raster->content != RASTER_PICTURE ? sizeof(float)
                              : kept->pixels                    ? 0
                                                                : 3;
    if (!samples_room_check(raster_cell_count(kept) * cell_bytes,
                            "read a window with --crop X,Y,W,H", error)) {
        return false;
    }
    const bool has_room = raster->content == RASTER_PICTURE
                              ? kept->pixels || raster_add_pixels(kept, error)
                              : raster_add_channel(kept, name, error) != NULL;
    if (!has_room || !allocate_rows(canvas, error)) {
        return false;
    }
    Shrink *shrink = &canvas->shrinks[canvas->channel_count++];
    *shrink = (Shrink){.from_width = canvas->crop.width,
                       .from_height = canvas->crop.height,
                       .width = kept->width,
                       .height = kept->height};
    return !reduces(canvas) || shrink_begin(shrink, error);
}

bool canvas_add_channels(Canvas *canvas, const Raster *raster, Error *error) {
    if (raster->content == RASTER_VALUES) {
        return canvas_add_channel(canvas, raster, "Y", error);
    }
    return canvas_add_channel(canvas, raster, "R", error) &&
           canvas_add_channel(canvas, raster, "G", error) &&
           canvas_add_channel(canvas, raster, "B", error);
}

static void convert_row(const HeightCoding *coding, const double *stored, float *metres,
                        int count) {
    const HeightCoding rule = *coding;
    if (rule.range.given) {
        for (int x = 0; x < count; x++) {
            metres[x] = level_value(rule.range, stored[x], rule.top);
        }
    } else {
        for (int x = 0; x < count; x++) {
            metres[x] = (float)(stored[x] * rule.scale + rule.offset);
        }
    }
}

/* `y` counts the kept rows in the file's order. */
static void keep_row(Canvas *canvas, int channel, int y) {
    const Raster *kept = &canvas->kept;
    const size_t width = (size_t)kept->width;
    const size_t start = (size_t)(canvas->mirror_y ? kept->height - 1 - y : y) * width;
    float *metres = canvas->metres;
    for (size_t x = 0; canvas->mirror_x && x < width / 2; x++) {
        const float west = metres[width - 1 - x];
        metres[width - 1 - x] = metres[x];
        metres[x] = west;
    }
    if (kept->content != RASTER_PICTURE) {
        samples_make_canonical(kept->channels[channel].samples + start, metres, width);
        return;
    }
    uint8_t *levels = kept->pixels + 3 * start + channel;
    for (size_t x = 0; x < width; x++) {
        levels[3 * x] = (uint8_t)(metres[x] > 0 ? metres[x] + 0.5F : 0);
    }
}

void canvas_put(Canvas *canvas, int channel, int y) {
    const int width = canvas->window.width;
    if (channel == 0 && canvas->kept.content == RASTER_VALUES) {
        canvas->sieve.declared = canvas->coding.nodata;
        canvas->sieve.is_single = canvas->coding.is_single;
        nodata_mark(&canvas->sieve, canvas->row, width);
    }
    convert_row(&canvas->coding, canvas->row, canvas->metres, width);
    if (!reduces(canvas)) {
        keep_row(canvas, channel, y - canvas->window.y);
        return;
    }
    Shrink *shrink = &canvas->shrinks[channel];
    samples_make_canonical(canvas->metres, canvas->metres, (size_t)width);
    if (shrink_add(shrink, canvas->metres)) {
        keep_row(canvas, channel, shrink->rows_made - 1);
    }
}

void canvas_put_floats(Canvas *canvas, int channel, int y, const float *whole_row) {
    const Window window = canvas->window;
    if (y < window.y || y - window.y >= window.height) {
        return;
    }
    for (int x = 0; x < window.width; x++) {
        canvas->row[x] = (double)whole_row[window.x + x];
    }
    canvas->coding.is_single = true;
    canvas_put(canvas, channel, y);
}

static bool keeps_all(const Canvas *canvas) {
    return canvas->kept.width == canvas->file_width && canvas->kept.height == canvas->file_height;
}

bool canvas_take(Canvas *canvas, Raster *raster, Error *error) {
    if (!canvas_open(canvas, raster, raster->width, raster->height, error) ||
        !allocate_rows(canvas, error)) {
        return false;
    }
    const bool in_place = keeps_all(canvas) && !canvas->mirror_y;
    canvas->kept.content = raster->content;
    for (int c = 0; c < raster->channel_count; c++) {
        Channel *channel = &raster->channels[c];
        const float *samples = channel->samples;
        if (in_place) {
            canvas->kept.channels[canvas->kept.channel_count++] = *channel;
            channel->samples = NULL;
        } else if (!canvas_add_channel(canvas, raster, channel->name, error)) {
            return false;
        }
        for (int y = 0; y < raster->height; y++) {
            canvas_put_floats(canvas, c, y, samples + (size_t)y * (size_t)raster->width);
        }
    }
    return true;
}

void canvas_close(Canvas *canvas, Raster *raster) {
    Raster *kept = &canvas->kept;
    for (int c = 0; c < raster->channel_count; c++) {
        free(raster->channels[c].samples);
    }
    if (!keeps_all(canvas)) {
        /* Extra planes describe the whole map. */
        raster_free(&(Raster){.extras = raster->extras, .extra_count = raster->extra_count});
        raster->extras = NULL;
        raster->extra_count = 0;
    }
    raster->width = kept->width;
    raster->height = kept->height;
    raster->pixels = kept->pixels;
    raster->channel_count = kept->channel_count;
    memcpy(raster->channels, kept->channels, sizeof kept->channels);
    *kept = (Raster){.width = kept->width, .height = kept->height};
    for (int c = 0; c < canvas->channel_count; c++) {
        shrink_free(&canvas->shrinks[c]);
    }
    free(canvas->row);
    free(canvas->metres);
    canvas->row = NULL;
    canvas->metres = NULL;
}

void canvas_place(const Canvas *canvas, Raster *raster) {
    if (!keeps_all(canvas)) {
        raster_reframe(raster, canvas->file_width, canvas->file_height, canvas->crop);
    }
}

void raster_reframe(Raster *raster, int width, int height, Window window) {
    const Regrid regrid = {.corner_x = window.x,
                           .corner_y = window.y,
                           .stretch_x = (double)window.width / raster->width,
                           .stretch_y = (double)window.height / raster->height};
    const bool is_measured =
        raster->georeference && georeference_gives_cells(raster, width, height);
    raster->cell_x_m *= regrid.stretch_x;
    raster->cell_y_m *= regrid.stretch_y;
    if (raster->georeference) {
        georeference_regrid(raster->georeference, regrid);
    }
    if (is_measured) {
        georeference_measure_cells(raster);
    }
    const Window tile = {raster->tile.x + window.x, raster->tile.y + window.y, window.width,
                         window.height};
    const bool is_tile = raster->tile.width && regrid.stretch_x == 1 && regrid.stretch_y == 1;
    raster->tile = is_tile ? tile : (Window){0};
}
