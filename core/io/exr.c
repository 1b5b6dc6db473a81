/* OpenEXR: the format's entry in the table, and its writer of uncompressed float scanlines.
 *
 * tinyexr holds several copies of an image while it saves one. So it lays out the header, for an
 * image of one row, and the rows follow from here as they are: a number, a length and samples. */
#include "io/exr.h"

#include "base/array.h"
#include "io/appendix.h"
#include "io/description.h"
#include "io/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

typedef struct {
    int32_t y, size;
} RowPrefix;

static bool has_signature(const Bytes *bytes) {
    static const unsigned char MAGIC[] = {0x76, 0x2f, 0x31, 0x01};
    return bytes->size >= sizeof MAGIC && memcmp(bytes->data, MAGIC, sizeof MAGIC) == 0;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Channel *)a)->name, ((const Channel *)b)->name);
}

static bool save_first_row(const Raster *raster, const Channel *sorted, Bytes *file, Error *error) {
    char *description = description_print(raster, NULL, error);
    if (!description) {
        return false;
    }
    EXRAttribute attribute = {.name = EXR_DESCRIPTION,
                              .type = "string",
                              .value = (unsigned char *)description,
                              .size = (int)strlen(description)};
    EXRChannelInfo channels[RASTER_MAX_CHANNELS] = {0};
    int types[RASTER_MAX_CHANNELS] = {0};
    unsigned char *rows[RASTER_MAX_CHANNELS] = {0};
    for (int c = 0; c < raster->channel_count; c++) {
        memcpy(channels[c].name, sorted[c].name, sizeof sorted[c].name);
        types[c] = TINYEXR_PIXELTYPE_FLOAT;
        rows[c] = (unsigned char *)sorted[c].samples;
    }
    const EXRHeader header = {.num_custom_attributes = 1,
                              .custom_attributes = &attribute,
                              .channels = channels,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .num_channels = raster->channel_count,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_NONE};
    const EXRImage image = {
        .images = rows, .width = raster->width, .height = 1, .num_channels = raster->channel_count};
    const char *message = NULL;
    file->size = SaveEXRImageToMemory(&image, &header, &file->data, &message);
    if (file->size == 0) {
        error_set(error, ERROR_RUNNING, "cannot encode: %s", message ? message : "out of memory");
    }
    FreeEXRErrorMessage(message);
    free(description);
    return file->size > 0;
}

static void set_height(const Bytes *file, int height) {
    static const char *const WINDOWS[] = {"dataWindow", "displayWindow"};
    const int32_t last_row = height - 1;
    for (int i = 0; i < COUNT_OF(WINDOWS); i++) {
        memcpy(file->data + exr_find_attribute(file, WINDOWS[i]) + offsetof(EXRBox2i, max_y),
               &last_row, sizeof last_row);
    }
}

static bool encode(const Encoding *encoding, Error *error) {
    const Raster *raster = encoding->raster;
    /* Readers take the channels of a row to be in alphabetical order, whatever the header says. */
    Channel sorted[RASTER_MAX_CHANNELS];
    memcpy(sorted, raster->channels, sizeof sorted);
    qsort(sorted, (size_t)raster->channel_count, sizeof(Channel), compare_names);

    Bytes one_row = {0};
    if (!save_first_row(raster, sorted, &one_row, error)) {
        return false;
    }
    const size_t width = (size_t)raster->width;
    const size_t row_bytes = width * (size_t)raster->channel_count * sizeof(float);
    const size_t chunk_bytes = sizeof(RowPrefix) + row_bytes;
    const size_t header_bytes = one_row.size - sizeof(uint64_t) - chunk_bytes;
    set_height(&one_row, raster->height);
    file_output_write(encoding->output, one_row.data, header_bytes);
    free(one_row.data);

    const size_t first_chunk = header_bytes + (size_t)raster->height * sizeof(uint64_t);
    for (size_t y = 0; y < (size_t)raster->height; y++) {
        const uint64_t offset = first_chunk + y * chunk_bytes;
        file_output_write(encoding->output, &offset, sizeof offset);
    }
    float row[RASTER_MAX_SIDE];
    for (int y = 0; y < raster->height; y++) {
        const RowPrefix prefix = {.y = y, .size = (int32_t)row_bytes};
        file_output_write(encoding->output, &prefix, sizeof prefix);
        for (int c = 0; c < raster->channel_count; c++) {
            samples_make_canonical(row, sorted[c].samples + (size_t)y * width, width);
            file_output_write(encoding->output, row, width * sizeof(float));
        }
    }
    appendix_write(encoding->output, raster);
    return true;
}

const Format EXR_FORMAT = {
    .extensions = {"exr"},
    .contents =
        CONTENT_BIT(RASTER_VALUES) | CONTENT_BIT(RASTER_VECTORS) | CONTENT_BIT(RASTER_COLOR),
    .holds_many_values = true,
    .has_signature = has_signature,
    .decode = exr_decode,
    .encode = encode,
};
