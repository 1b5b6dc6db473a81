/* Writes a raster, with the sidecar and mask that its format needs. */
#include "io/codec.h"
#include "io/sidecar.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool encode(FileBatch *batch, const char *path, const Format *format, Encoding encoding,
                   Error *error) {
    encoding.batch = batch;
    encoding.path = path;
    encoding.output = file_batch_open(batch, path, error);
    if (!encoding.output) {
        return false;
    }
    if (!format->encode(&encoding, error)) {
        file_output_discard(encoding.output);
        error_locate(error, "%s", path);
        return false;
    }
    return file_output_close(encoding.output, error);
}

static bool write_mask(FileBatch *batch, const char *path, const Levels *levels, Error *error) {
    if (file_is_stream(path)) {
        notice("%s: %" PRId64 " cells of no-data were filled", path, levels->nodata_cells);
        return true;
    }
    char name[PATH_MAX + sizeof ".mask.png"];
    snprintf(name, sizeof name, "%s.mask.png", path);
    const Levels mask = levels_of_mask(levels->raster);
    if (!encode(batch, name, &PNG_FORMAT, (Encoding){.raster = mask.raster, .levels = &mask},
                error)) {
        return false;
    }
    notice("%s: %" PRId64 " cells of no-data were filled; they are black in %s", path,
           levels->nodata_cells, name);
    return true;
}

static bool write_integers(FileBatch *batch, const char *path, const Raster *raster,
                           const WriteOptions *options, Storage *storage, Error *error) {
    Levels levels;
    if (!levels_plan(raster, options->range, &levels, error) ||
        !encode(batch, path, options->format, (Encoding){.raster = raster, .levels = &levels},
                error) ||
        !levels_hash(&levels, storage->hash, error) ||
        (levels.nodata_cells > 0 && !write_mask(batch, path, &levels, error))) {
        return false;
    }
    if (raster->content != RASTER_VALUES) {
        return true;
    }
    storage->range = levels.range;
    if (levels.clips) {
        notice("%s: values outside the range %.9g:%.9g were clipped", path, levels.range.low,
               levels.range.high);
    }
    if (!options->range.given && file_is_stream(path)) {
        notice("%s: can have no sidecar; read it with --input-range %.17g:%.17g", path,
               levels.range.low, levels.range.high);
    }
    return true;
}

bool raster_write(FileBatch *batch, const char *path, const Raster *raster,
                  const WriteOptions *options, char hash[HASH_TEXT_SIZE], Error *error) {
    const Format *format = options->format;
    Raster readable = {0};
    if (!format_check(format, raster->content, raster->channel_count, error) ||
        !raster_set_size(&readable, raster->width, raster->height, error)) {
        error_locate(error, "%s", path);
        return false;
    }
    Storage storage = {0};
    snprintf(storage.file_format, sizeof storage.file_format, "%s", format_extension(format));
    if (format->is_integer) {
        if (!write_integers(batch, path, raster, options, &storage, error)) {
            return false;
        }
    } else {
        if (!encode(batch, path, format, (Encoding){.raster = raster}, error)) {
            return false;
        }
        raster_hash(raster, storage.hash);
        if (options->range.given) {
            notice("%s: holds floats, so --range has no effect", path);
        }
    }
    memcpy(hash, storage.hash, HASH_TEXT_SIZE);
    const bool has_sidecar =
        format->needs_sidecar && raster->content != RASTER_PICTURE && !file_is_stream(path);
    return !has_sidecar || sidecar_write(batch, path, raster, &storage, error);
}
