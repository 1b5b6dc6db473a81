/* OpenEXR: the format's entry in the table, and its writer of float scanlines.
 *
 * tinyexr holds several copies of an image while it saves one, and uses one thread. So it lays out
 * the header, for an image of one row, and compresses bands of rows as images of their own, whose
 * chunks are then renumbered. Uncompressed rows follow as they are: a number, a length and samples.
 */
#include "io/exr.h"

#include "base/array.h"
#include "base/memory.h"
#include "io/appendix.h"
#include "io/description.h"
#include "io/samples.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

enum { BAND_ROWS = 32 };

/* In the order of their codes. On terrain none saves enough to be the default. */
static const char *const COMPRESSIONS[] = {"none", "rle", "zips", "zip", "piz", NULL};
static const int CHUNK_ROWS[] = {1, 1, 1, 16, 32};

typedef struct {
    int32_t y, size;
} ChunkPrefix;

/* Readers take the channels of a row to be in alphabetical order, whatever the header says. */
typedef struct {
    int width, height, compression;
    int channel_count;
    Channel sorted[RASTER_MAX_CHANNELS];
} ScanlineLayout;

static bool has_signature(const Bytes *bytes) {
    static const unsigned char MAGIC[] = {0x76, 0x2f, 0x31, 0x01};
    return bytes->size >= sizeof MAGIC && memcmp(bytes->data, MAGIC, sizeof MAGIC) == 0;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Channel *)a)->name, ((const Channel *)b)->name);
}

static ScanlineLayout layout_of(const Raster *raster, const WriteOptions *options) {
    ScanlineLayout layout = {.width = raster->width,
                             .height = raster->height,
                             .compression = compression_chosen(options),
                             .channel_count = raster->channel_count};
    memcpy(layout.sorted, raster->channels, sizeof layout.sorted);
    if (options->as_rgb && raster->channel_count == 1) {
        for (layout.channel_count = 0; layout.channel_count < 3; layout.channel_count++) {
            layout.sorted[layout.channel_count] =
                (Channel){{"RGB"[layout.channel_count]}, raster->channels[0].samples};
        }
    }
    qsort(layout.sorted, (size_t)layout.channel_count, sizeof(Channel), compare_names);
    return layout;
}

/* Empty if memory ran out. `description` may be NULL. */
static Bytes rows_save(const ScanlineLayout *layout, int first, int count, char *description) {
    const size_t cells = (size_t)count * (size_t)layout->width;
    float *samples = malloc(cells * (size_t)layout->channel_count * sizeof(float));
    EXRAttribute attribute = {.name = EXR_DESCRIPTION,
                              .type = "string",
                              .value = (unsigned char *)description,
                              .size = description ? (int)strlen(description) : 0};
    EXRChannelInfo channels[RASTER_MAX_CHANNELS] = {0};
    int types[RASTER_MAX_CHANNELS] = {0};
    unsigned char *planes[RASTER_MAX_CHANNELS] = {0};
    for (size_t c = 0; samples && c < (size_t)layout->channel_count; c++) {
        memcpy(channels[c].name, layout->sorted[c].name, sizeof layout->sorted[c].name);
        types[c] = TINYEXR_PIXELTYPE_FLOAT;
        planes[c] = (unsigned char *)(samples + c * cells);
        samples_make_canonical(samples + c * cells,
                               layout->sorted[c].samples + (size_t)first * (size_t)layout->width,
                               cells);
    }
    const EXRHeader header = {.num_custom_attributes = description != NULL,
                              .custom_attributes = &attribute,
                              .channels = channels,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .num_channels = layout->channel_count,
                              .compression_type = layout->compression};
    const EXRImage image = {.images = planes,
                            .width = layout->width,
                            .height = count,
                            .num_channels = layout->channel_count};
    Bytes file = {0};
    file.size = samples ? SaveEXRImageToMemory(&image, &header, &file.data, NULL) : 0;
    free(samples);
    return file;
}

/* Where the table of offsets starts: after the attributes, each a name, a type, a size and that
 * many bytes, and a NUL. */
static size_t header_bytes_of(const Bytes *file) {
    size_t at = EXR_PREAMBLE_BYTES;
    while (file->data[at]) {
        at += strlen((const char *)file->data + at) + 1;
        at += strlen((const char *)file->data + at) + 1;
        uint32_t size;
        memcpy(&size, file->data + at, sizeof size);
        at += sizeof size + size;
    }
    return at + 1;
}

static int chunks_in(const ScanlineLayout *layout, int rows) {
    return (rows + CHUNK_ROWS[layout->compression] - 1) / CHUNK_ROWS[layout->compression];
}

/* Returns where the first chunk will start, or 0. */
static uint64_t header_write(const Encoding *encoding, const ScanlineLayout *layout, Error *error) {
    static const char *const WINDOWS[] = {"dataWindow", "displayWindow"};
    char *description = description_print(encoding->raster, NULL, error);
    const Bytes file = description ? rows_save(layout, 0, 1, description) : (Bytes){0};
    free(description);
    if (file.size == 0) {
        return 0;
    }
    const int32_t last_row = layout->height - 1;
    for (int i = 0; i < COUNT_OF(WINDOWS); i++) {
        memcpy(file.data + exr_find_attribute(&file, WINDOWS[i]) + offsetof(EXRBox2i, max_y),
               &last_row, sizeof last_row);
    }
    const size_t size = header_bytes_of(&file);
    file_output_write(encoding->output, file.data, size);
    free(file.data);
    return size + (size_t)chunks_in(layout, layout->height) * sizeof(uint64_t);
}

static bool plain_rows_write(FileOutput *output, const ScanlineLayout *layout, uint64_t offset) {
    const size_t width = (size_t)layout->width;
    const size_t row_bytes = width * (size_t)layout->channel_count * sizeof(float);
    for (int y = 0; y < layout->height; y++, offset += sizeof(ChunkPrefix) + row_bytes) {
        file_output_write(output, &offset, sizeof offset);
    }
    float row[RASTER_MAX_SIDE];
    for (int y = 0; y < layout->height; y++) {
        const ChunkPrefix prefix = {.y = y, .size = (int32_t)row_bytes};
        file_output_write(output, &prefix, sizeof prefix);
        for (int c = 0; c < layout->channel_count; c++) {
            samples_make_canonical(row, layout->sorted[c].samples + (size_t)y * width, width);
            file_output_write(output, row, width * sizeof(float));
        }
    }
    return true;
}

/* Moves the band's chunks down to its rows, writes their offsets, and returns where they start. */
static size_t band_place(FileOutput *output, const ScanlineLayout *layout, const Bytes *band,
                         int first, uint64_t *offset) {
    const int chunks = chunks_in(layout, mini(BAND_ROWS, layout->height - first));
    const size_t start = header_bytes_of(band) + (size_t)chunks * sizeof *offset;
    for (size_t at = start; at < band->size;) {
        ChunkPrefix prefix;
        memcpy(&prefix, band->data + at, sizeof prefix);
        prefix.y += first;
        memcpy(band->data + at, &prefix, sizeof prefix);
        file_output_write(output, offset, sizeof *offset);
        *offset += sizeof prefix + (size_t)prefix.size;
        at += sizeof prefix + (size_t)prefix.size;
    }
    return start;
}

static bool compressed_rows_write(FileOutput *output, const ScanlineLayout *layout,
                                  uint64_t offset) {
    const int count = (layout->height + BAND_ROWS - 1) / BAND_ROWS;
    Bytes *bands = memory_new((size_t)count, sizeof *bands);
    size_t *starts = memory_new((size_t)count, sizeof *starts);
#pragma omp taskgroup
    for (int b = 0; b < count; b++) {
#pragma omp task
        bands[b] =
            rows_save(layout, b * BAND_ROWS, mini(BAND_ROWS, layout->height - b * BAND_ROWS), NULL);
    }
    bool saved = true;
    for (int b = 0; b < count && saved; b++) {
        saved = bands[b].size > 0;
        starts[b] = saved ? band_place(output, layout, &bands[b], b * BAND_ROWS, &offset) : 0;
    }
    for (int b = 0; b < count; b++) {
        if (saved) {
            file_output_write(output, bands[b].data + starts[b], bands[b].size - starts[b]);
        }
        free(bands[b].data);
    }
    free(bands);
    free(starts);
    return saved;
}

static bool encode(const Encoding *encoding, Error *error) {
    const ScanlineLayout layout = layout_of(encoding->raster, encoding->options);
    const uint64_t offset = header_write(encoding, &layout, error);
    if (!offset || !(layout.compression ? compressed_rows_write
                                        : plain_rows_write)(encoding->output, &layout, offset)) {
        return FAIL_RUNNING(error, "cannot encode: out of memory");
    }
    appendix_write(encoding->output, encoding->raster);
    return true;
}

const Format EXR_FORMAT = {
    .extensions = {"exr"},
    .contents =
        CONTENT_BIT(RASTER_VALUES) | CONTENT_BIT(RASTER_VECTORS) | CONTENT_BIT(RASTER_COLOR),
    .holds_many_values = true,
    .compressions = COMPRESSIONS,
    .has_signature = has_signature,
    .decode = exr_decode,
    .encode = encode,
};
