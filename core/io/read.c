/* Reads a raster: joins what the file, its sidecar and the user say, in rising order of rank. */
#include "io/codec.h"
#include "io/georeference.h"
#include "io/samples.h"
#include "io/sidecar.h"

#include <stdlib.h>
#include <string.h>

static bool decode(const Format *format, Decoding *decoding, Raster *raster, Error *error) {
    raster_free(raster);
    if (!format->decode(decoding, raster, error)) {
        error_locate(error, "%s", file_input_name(decoding->path));
        return false;
    }
    for (int c = 0; c < raster->channel_count; c++) {
        float *samples = raster->channels[c].samples;
        samples_make_canonical(samples, samples, raster_cell_count(raster));
    }
    return true;
}

/* One without a hash was typed by someone, and is believed. */
static bool is_fresh(const Description *sidecar, const Raster *raster) {
    char hash[HASH_TEXT_SIZE] = "";
    if (sidecar->storage.hash[0]) {
        raster_hash(raster, hash);
    }
    return description_fits(sidecar, raster) && strcmp(hash, sidecar->storage.hash) == 0;
}

/* The hash is of samples decoded as the sidecar says, so that comes first. The file is decoded
 * again only if the sidecar proves stale or the user overrules it. */
static bool decode_with_sidecar(const Format *format, Description *sidecar, Decoding *decoding,
                                Raster *raster, Error *error) {
    const ReadOptions user = decoding->options;
    Decoding trial = *decoding;
    trial.options.range_m = sidecar->storage.range;
    if (sidecar->raster.width) {
        trial.options.width = sidecar->raster.width;
        trial.options.height = sidecar->raster.height;
    }
    const bool fresh = decode(format, &trial, raster, error) && is_fresh(sidecar, raster);
    const bool resized =
        user.width && (user.width != raster->width || user.height != raster->height);
    if (fresh && !resized && !user.range_m.given) {
        *decoding = trial;
        description_apply(sidecar, raster);
        return true;
    }
    if (fresh && !user.range_m.given) {
        decoding->options.range_m = trial.options.range_m;
    }
    if (fresh && !user.width) {
        decoding->options.width = trial.options.width;
        decoding->options.height = trial.options.height;
    }
    if (!decode(format, decoding, raster, error)) {
        return false;
    }
    if (!fresh) {
        notice("%s.json: ignored as stale, since it describes other samples", decoding->path);
    } else if (description_fits(sidecar, raster)) {
        description_apply(sidecar, raster);
    }
    return true;
}

static void notice_guesses(const Decoding *decoding, const ReadOptions *user) {
    const char *name = file_input_name(decoding->path);
    if (decoding->lost_color) {
        notice("%s: is in colour; its red channel is read as heights", name);
    }
    if (decoding->unscaled_top) {
        notice("%s: states no range of heights, so its levels 0 to %d are read as metres; "
               "--input-range MIN:MAX gives one",
               name, decoding->unscaled_top);
    }
    if (user->range_m.given && !decoding->used_range) {
        notice("%s: holds no integer heights, so --input-range does not apply", name);
    }
}

bool raster_decode(const char *path, const Bytes *bytes, const ReadOptions *options, Raster *raster,
                   Error *error) {
    *raster = (Raster){0};
    const ReadOptions user = options ? *options : (ReadOptions){0};
    const Format *format = format_detect(path, bytes, error);
    Description sidecar = {0};
    bool has_sidecar = false;
    const bool seeks_sidecar =
        format && format->needs_sidecar && !(user.as_shares && format->is_integer);
    if (!format || (seeks_sidecar && !sidecar_read(path, &sidecar, &has_sidecar, error))) {
        return false;
    }
    Decoding decoding = {.path = path, .bytes = bytes, .options = user};
    bool decoded = has_sidecar ? decode_with_sidecar(format, &sidecar, &decoding, raster, error)
                               : decode(format, &decoding, raster, error);
    description_free(&sidecar);
    if (decoded && decoding.unscaled_top && user.usual_range_m.given) {
        decoding.options.range_m = user.usual_range_m;
        decoded = decode(format, &decoding, raster, error);
    }
    if (!decoded) {
        raster_free(raster);
        return false;
    }
    raster->read_range_m = decoding.used_range ? decoding.options.range_m : (Range){0};
    if (user.cell_m > 0) {
        raster->cell_x_m = user.cell_m;
        raster->cell_y_m = user.cell_m;
    } else {
        georeference_guess_degrees(raster, file_input_name(path));
    }
    notice_guesses(&decoding, &user);
    return true;
}

bool raster_read(const char *path, const ReadOptions *options, Raster *raster, Error *error) {
    *raster = (Raster){0};
    Bytes bytes;
    const bool done = file_read(path, RASTER_MAX_FILE_BYTES, &bytes, error) &&
                      raster_decode(path, &bytes, options, raster, error);
    free(bytes.data);
    return done;
}
