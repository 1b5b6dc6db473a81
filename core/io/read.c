/* Reads a raster: joins what the file, its sidecar and the user say, in rising order of rank. */
#include "io/read.h"

#include "base/memory.h"
#include "io/georeference.h"
#include "io/png_format.h"
#include "io/sidecar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool decode_once(const Format *format, unsigned acquitted, Decoding *decoding,
                        Raster *raster, Error *error) {
    Canvas *canvas = &decoding->canvas;
    raster_free(raster);
    *canvas = canvas_begin(&decoding->options, decoding->is_own ? ALL_SUSPECTS : acquitted);
    canvas->mirror_y = decoding->south_first;
    bool decoded = format->decode(decoding, raster, error);
    if (decoded && !canvas->file_width) {
        canvas->sieve.acquitted |= decoding->is_own ? ALL_SUSPECTS : 0;
        decoded = canvas_take(canvas, raster, error);
    }
    canvas_close(canvas, raster);
    if (!decoded) {
        error_locate(error, "%s", file_input_name(decoding->path));
    }
    return decoded;
}

/* The raster has the samples that are wanted, but still the place of the whole file. */
static bool decode(const Format *format, Decoding *decoding, Raster *raster, Error *error) {
    if (!decode_once(format, 0, decoding, raster, error)) {
        return false;
    }
    const NodataSieve *sieve = &decoding->canvas.sieve;
    const unsigned innocent = decoding->is_own ? nodata_met(sieve) : nodata_innocent(sieve);
    const bool was_muted = notice_mute(true);
    const bool decoded = !innocent || decode_once(format, innocent, decoding, raster, error);
    notice_mute(was_muted);
    return decoded;
}

static bool fits_file(const Description *sidecar, const Canvas *canvas) {
    return description_fits(sidecar,
                            &(Raster){.width = canvas->file_width, .height = canvas->file_height});
}

/* Fills in what `decoding` leaves open. */
static void follow_sidecar(const Description *sidecar, Decoding *decoding) {
    ReadOptions *options = &decoding->options;
    if (!options->range_m.given) {
        options->range_m = sidecar->storage.range;
    }
    if (!options->width) {
        options->width = sidecar->raster.width;
        options->height = sidecar->raster.height;
    }
    if (!options->format && packing_named(sidecar->storage.file_format)) {
        options->format = sidecar->storage.file_format;
    }
    decoding->south_first = sidecar->storage.south_first;
    decoding->is_own = sidecar->storage.hash[0] != '\0';
}

/* The hash is of the whole file, decoded as the sidecar alone says. One without a hash was typed by
 * someone, and is believed if the size is right. */
static bool is_fresh(const Format *format, const Description *sidecar, Decoding *trial,
                     Raster *raster) {
    const char *stated = sidecar->storage.hash;
    trial->options = (ReadOptions){.as_heights = trial->options.as_heights};
    if (!*stated) {
        trial->options.crop = (Window){0, 0, 1, 1};
    }
    follow_sidecar(sidecar, trial);
    Error ignored;
    const bool was_muted = notice_mute(true);
    const bool fits = decode(format, trial, raster, &ignored) && fits_file(sidecar, &trial->canvas);
    notice_mute(was_muted);
    char hash[HASH_TEXT_SIZE] = "";
    if (fits && *stated) {
        raster_hash(raster, hash);
    }
    return fits && strcmp(hash, stated) == 0;
}

static bool changes_samples(const ReadOptions *user, const Raster *raster) {
    return user->format || user->channel || user->crop.width || user->range_m.given ||
           user->nodata_rule == NODATA_GIVEN ||
           (user->width && (user->width != raster->width || user->height != raster->height));
}

static void apply_mask(const Decoding *decoding, Raster *raster) {
    const Canvas *canvas = &decoding->canvas;
    const ReadOptions options = {.crop = canvas->crop, .may_reduce = true, .as_shares = true};
    char *name = text_new("%s" MASK_ENDING, decoding->path);
    Raster mask;
    Decoding done;
    Error ignored;
    const bool fits = raster_read_untold(name, &options, &mask, &done, &ignored) &&
                      mask.content == RASTER_VALUES &&
                      done.canvas.file_width == canvas->file_width &&
                      done.canvas.file_height == canvas->file_height;
    if (!fits) {
        notice("%s: is %s, so the cells that were filled in %s are read as data", name,
               file_exists(name) ? "no grey picture of the right size" : "missing", decoding->path);
    }
    for (int c = 0; fits && c < raster->channel_count; c++) {
        float *samples = raster->channels[c].samples;
        for (size_t i = 0; i < raster_cell_count(raster); i++) {
            samples[i] = mask.channels[0].samples[i] > 0 ? samples[i] : NAN;
        }
    }
    raster_free(&mask);
    free(name);
}

static void apply_sidecar(Description *sidecar, const Decoding *decoding, Raster *raster) {
    Raster *described = &sidecar->raster;
    if (raster->georeference && !described->georeference) {
        described->georeference = raster->georeference;
        raster->georeference = NULL;
        if (decoding->is_own || described->cell_x_m == 0) {
            described->cell_x_m = raster->cell_x_m;
            described->cell_y_m = raster->cell_y_m;
        }
    }
    description_apply(sidecar, raster);
    if (sidecar->storage.has_mask) {
        apply_mask(decoding, raster);
    }
}

static bool decode_with_sidecar(const Format *format, Description *sidecar, Decoding *decoding,
                                Raster *raster, Error *error) {
    Decoding trial = *decoding;
    const bool fresh = is_fresh(format, sidecar, &trial, raster);
    if (fresh && sidecar->storage.hash[0] && !changes_samples(&decoding->options, raster)) {
        *decoding = trial;
    } else {
        if (fresh) {
            follow_sidecar(sidecar, decoding);
        }
        if (!decode(format, decoding, raster, error)) {
            return false;
        }
    }
    if (!fresh) {
        char *name = text_new("%s" SIDECAR_ENDING, decoding->path);
        const bool is_beside = !file_is_stream(decoding->path) && file_exists(name);
        notice("%s%s: ignored as stale, since it describes other samples",
               is_beside ? name : file_input_name(decoding->path),
               is_beside ? "" : ": the sidecar within it");
        free(name);
    } else if (fits_file(sidecar, &decoding->canvas)) {
        apply_sidecar(sidecar, decoding, raster);
    }
    return true;
}

/* A PNG that went to a stream holds its own, which one beside it outranks. */
static bool find_sidecar(const Format *format, const Decoding *decoding, Description *sidecar,
                         bool *found, Error *error) {
    const bool is_png = format == &PNG_FORMAT;
    if (!format->needs_sidecar || (is_png && decoding->options.as_shares)) {
        return true;
    }
    if (!sidecar_read(decoding->path, sidecar, found, error)) {
        return false;
    }
    const Bytes held = is_png && !*found ? png_find_sidecar(decoding->bytes) : (Bytes){0};
    Error ignored;
    *found |= held.size && description_parse((const char *)held.data, held.size, sidecar, &ignored);
    return true;
}

static bool decode_untold(Decoding *decoding, Raster *raster, Error *error) {
    const ReadOptions user = decoding->options;
    const Format *format = format_detect(user.format, decoding->path, decoding->bytes, error);
    Description sidecar = {0};
    bool has_sidecar = false;
    if (!format || !find_sidecar(format, decoding, &sidecar, &has_sidecar, error)) {
        return false;
    }
    bool decoded = has_sidecar ? decode_with_sidecar(format, &sidecar, decoding, raster, error)
                               : decode(format, decoding, raster, error);
    if (decoded && decoding->unscaled_top && user.usual_range_m.given) {
        decoding->options.range_m = user.usual_range_m;
        decoded = decode(format, decoding, raster, error);
    }
    description_free(&sidecar);
    decoding->options.format = user.format;
    if (!decoded) {
        raster_free(raster);
        return false;
    }
    raster->read_range_m = decoding->used_range ? decoding->options.range_m : (Range){0};
    if (user.cell_m > 0) {
        raster->cell_x_m = user.cell_m;
        raster->cell_y_m = user.cell_m;
    }
    return true;
}

static bool read_unplaced(const char *path, const ReadOptions *options, Raster *raster,
                          Decoding *done, Error *error) {
    Bytes bytes;
    *raster = (Raster){0};
    *done = (Decoding){.path = path, .bytes = &bytes, .options = *options};
    const bool read =
        file_map(path, RASTER_MAX_FILE_BYTES, &bytes, error) && decode_untold(done, raster, error);
    done->bytes = NULL;
    bytes_free(&bytes);
    return read;
}

bool raster_read_untold(const char *path, const ReadOptions *options, Raster *raster,
                        Decoding *done, Error *error) {
    const bool read = read_unplaced(path, options, raster, done, error);
    if (read) {
        canvas_place(&done->canvas, raster);
    }
    return read;
}

bool raster_survey(const char *path, const ReadOptions *options, Raster *raster, Decoding *done,
                   Error *error) {
    ReadOptions first_cell = *options;
    first_cell.crop = (Window){0, 0, 1, 1};
    return read_unplaced(path, &first_cell, raster, done, error);
}

void decoding_expect_levels(Decoding *decoding, int bits, Raster *raster) {
    const Range range = decoding->options.as_shares ? UNIT_RANGE : decoding->options.range_m;
    const int top = (1 << bits) - 1;
    decoding->canvas.coding.range = range;
    decoding->canvas.coding.top = top;
    decoding->used_range = range.given;
    decoding->unscaled_top = range.given ? 0 : top;
    raster->read_bits = bits;
}

bool raster_decode(const char *path, const Bytes *bytes, const ReadOptions *options, Raster *raster,
                   Error *error) {
    const ReadOptions user = options ? *options : (ReadOptions){0};
    Decoding decoding = {.path = path, .bytes = bytes, .options = user};
    *raster = (Raster){0};
    if (!decode_untold(&decoding, raster, error)) {
        return false;
    }
    canvas_place(&decoding.canvas, raster);
    georeference_guess_degrees(raster, file_input_name(path), user.cell_m);
    guesses_tell(&decoding, file_input_name(path), &user);
    return true;
}

bool raster_read(const char *path, const ReadOptions *options, Raster *raster, Error *error) {
    *raster = (Raster){0};
    Bytes bytes;
    const bool done = file_map(path, RASTER_MAX_FILE_BYTES, &bytes, error) &&
                      raster_decode(path, &bytes, options, raster, error);
    bytes_free(&bytes);
    return done;
}
