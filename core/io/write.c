/* Writes a raster, with the sidecar and mask that its format needs. */
#include "base/memory.h"
#include "io/codec.h"
#include "io/sidecar.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* One file on its way. */
typedef struct {
    FileBatch *batch;
    const char *path;
    const Raster *raster;
    const WriteOptions *options;
    bool stands_alone; /* it is a stream, and can have no file beside it */
    Storage storage;
} Writing;

static bool encode(const Format *format, Encoding encoding, Error *error) {
    encoding.output = file_batch_open(encoding.batch, encoding.path, error);
    if (!encoding.output) {
        return false;
    }
    if (!format->encode(&encoding, error)) {
        file_output_discard(encoding.output);
        error_locate(error, "%s", encoding.path);
        return false;
    }
    return file_output_close(encoding.output, error);
}

static bool is_picture(const Writing *writing) {
    return writing->raster->content == RASTER_PICTURE || writing->options->is_frame;
}

static bool samples_write(const Writing *writing, const Levels *levels, Error *error) {
    const Format *format = writing->options->format;
    const bool embeds = writing->stands_alone && !is_picture(writing);
    return encode(format,
                  (Encoding){.raster = writing->raster,
                             .levels = levels,
                             .options = writing->options,
                             .storage = embeds ? &writing->storage : NULL,
                             .batch = writing->batch,
                             .path = writing->path},
                  error);
}

static bool mask_write(Writing *writing, const Levels *mask, Error *error) {
    const int64_t filled = levels_count_voids(mask);
    if (writing->stands_alone) {
        if (filled > 0) {
            notice("%s: %" PRId64 " cells of no-data were filled", writing->path, filled);
        }
        return true;
    }
    char *name = text_new("%s" MASK_ENDING, writing->path);
    if (filled == 0) {
        if (access(name, F_OK) == 0) {
            notice("%s: is left from an earlier file, and no longer applies", name);
        }
        free(name);
        return true;
    }
    const Encoding encoding = {
        .raster = mask->raster, .levels = mask, .batch = writing->batch, .path = name};
    writing->storage.has_mask = encode(&PNG_FORMAT, encoding, error);
    if (writing->storage.has_mask && !writing->options->hushes_mask) {
        notice("%s: %" PRId64 " cells of no-data were filled; they are black in %s", writing->path,
               filled, name);
    }
    free(name);
    return writing->storage.has_mask;
}

static void range_notice(const Writing *writing, const Levels *levels) {
    const WriteOptions *options = writing->options;
    const bool is_fixed = !format_takes_range(options->format);
    if (is_fixed && options->range.given) {
        notice("%s: %s has a range of its own, so --range has no effect", writing->path,
               levels->packing->name);
    }
    if (levels->clips) {
        notice("%s: values outside the range %.9g:%.9g were clipped", writing->path,
               levels->range.low, levels->range.high);
    }
    if (!options->range.given && writing->stands_alone && !options->format->embeds_storage &&
        !is_fixed) {
        notice("%s: can have no sidecar; read it with --input-range %.17g:%.17g", writing->path,
               levels->range.low, levels->range.high);
    }
}

static bool integers_write(Writing *writing, char hash[HASH_TEXT_SIZE], Error *error) {
    const Raster *raster = writing->raster;
    Storage *storage = &writing->storage;
    Levels levels;
    const Levels mask = levels_of_mask(raster, writing->options->valid);
    if (!levels_plan(raster, writing->options, &levels, error) ||
        !levels_hash(&levels, NULL, storage->hash, error)) {
        return false;
    }
    storage->range = raster->content == RASTER_VALUES ? levels.range : (Range){0};
    storage->south_first = levels.south_first;
    memcpy(hash, storage->hash, HASH_TEXT_SIZE);
    if (!samples_write(writing, &levels, error) || !mask_write(writing, &mask, error)) {
        return false;
    }
    if (raster->content == RASTER_VALUES) {
        range_notice(writing, &levels);
    }
    return !storage->has_mask || levels_hash(&levels, &mask, hash, error);
}

static bool floats_write(Writing *writing, char hash[HASH_TEXT_SIZE], Error *error) {
    const WriteOptions *options = writing->options;
    raster_hash(writing->raster, writing->storage.hash);
    memcpy(hash, writing->storage.hash, HASH_TEXT_SIZE);
    if (options->range.given) {
        notice("%s: holds floats, so --range has no effect", writing->path);
    }
    const Levels mask = levels_of_mask(writing->raster, options->valid);
    const bool written = samples_write(writing, NULL, error) &&
                         (!options->valid || mask_write(writing, &mask, error));
    writing->storage.has_mask = false; /* floats that were filled on purpose stay filled */
    return written;
}

bool raster_write(FileBatch *batch, const char *path, const Raster *raster,
                  const WriteOptions *options, char hash[HASH_TEXT_SIZE], Error *error) {
    const Format *format = options->format;
    Raster readable = {0};
    if (!format_check(format, raster->content, raster->channel_count, error) ||
        !write_options_check(options, error) ||
        !raster_set_size(&readable, raster->width, raster->height, error)) {
        error_locate(error, "%s", path);
        return false;
    }
    Writing writing = {.batch = batch,
                       .path = path,
                       .raster = raster,
                       .options = options,
                       .stands_alone = file_is_stream(path)};
    snprintf(writing.storage.file_format, sizeof writing.storage.file_format, "%s",
             format_name(format));
    const bool has_sidecar =
        format->needs_sidecar && !is_picture(&writing) && !writing.stands_alone;
    return (format->is_integer ? integers_write : floats_write)(&writing, hash, error) &&
           (!has_sidecar || sidecar_write(batch, path, raster, &writing.storage, error));
}
