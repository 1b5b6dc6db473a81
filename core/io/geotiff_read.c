/* Reads the first image of a TIFF, in strips or tiles of any ordinary sample type, as metres. */
#include "io/geotiff.h"

#include "base/array.h"
#include "io/description.h"
#include "io/georeference.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The largest image, in one strip of three floats a cell. */
#define MAX_BLOCK_BYTES ((tmsize_t)RASTER_MAX_SIDE * RASTER_MAX_SIDE * 12)

#define DEFINE_LOAD(type)                                                                          \
    static double load_##type(const void *block, size_t i) {                                       \
        return (double)((const type *)block)[i];                                                   \
    }
DEFINE_LOAD(uint8_t)
DEFINE_LOAD(uint16_t)
DEFINE_LOAD(uint32_t)
DEFINE_LOAD(uint64_t)
DEFINE_LOAD(int8_t)
DEFINE_LOAD(int16_t)
DEFINE_LOAD(int32_t)
DEFINE_LOAD(int64_t)
DEFINE_LOAD(float)
DEFINE_LOAD(double)

/* IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
static double load_half(const void *block, size_t i) {
    const int bits = ((const uint16_t *)block)[i];
    const int exponent = bits >> 10 & 0x1f;
    const int fraction = bits & 0x3ff;
    const double size = exponent ? ldexp(0x400 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 0x1f) {
        return (double)NAN;
    }
    return bits >> 15 ? -size : size;
}

typedef struct {
    int format, bits;
    double (*load)(const void *block, size_t i);
} SampleType;

static const SampleType SAMPLE_TYPES[] = {
    {SAMPLEFORMAT_UINT, 8, load_uint8_t},   {SAMPLEFORMAT_UINT, 16, load_uint16_t},
    {SAMPLEFORMAT_UINT, 32, load_uint32_t}, {SAMPLEFORMAT_UINT, 64, load_uint64_t},
    {SAMPLEFORMAT_INT, 8, load_int8_t},     {SAMPLEFORMAT_INT, 16, load_int16_t},
    {SAMPLEFORMAT_INT, 32, load_int32_t},   {SAMPLEFORMAT_INT, 64, load_int64_t},
    {SAMPLEFORMAT_IEEEFP, 16, load_half},   {SAMPLEFORMAT_IEEEFP, 32, load_float},
    {SAMPLEFORMAT_IEEEFP, 64, load_double},
};

/* A block is a tile, or a strip as wide as the image. */
typedef struct {
    const SampleType *type;
    uint16_t bands;
    bool tiled, planar;
    uint32_t block_width, block_height;
    tmsize_t block_bytes;
    HeightCoding coding;
} Layout;

static bool fail_damaged(const MemoryTiff *file, Error *error) {
    if (file->overran) {
        return FAIL_DAMAGED(error, "it ends early");
    }
    return FAIL_DAMAGED(error, file->message[0] ? file->message : "its samples are incomplete");
}

static bool read_sample_type(TIFF *tiff, Layout *layout, Error *error) {
    uint16_t format = 0;
    uint16_t bits = 0;
    uint16_t compression = 0;
    uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    if (!TIFFIsCODECConfigured(compression)) {
        return FAIL_INPUT(error,
                          "uses TIFF compression %d, which this libtiff lacks; "
                          "convert it with gdal_translate -co COMPRESS=DEFLATE",
                          compression);
    }
    if (photometric == PHOTOMETRIC_YCBCR) {
        return FAIL_INPUT(error, "is a YCbCr photograph, not a grid of heights");
    }
    format = format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format;
    for (int i = 0; i < COUNT_OF(SAMPLE_TYPES); i++) {
        if (SAMPLE_TYPES[i].format == format && SAMPLE_TYPES[i].bits == bits) {
            layout->type = &SAMPLE_TYPES[i];
            return true;
        }
    }
    return FAIL_INPUT(error,
                      "has %d-bit samples of TIFF format %d, which cannot be read; "
                      "convert it with gdal_translate -ot Float32",
                      bits, format);
}

static bool read_layout(const MemoryTiff *file, Raster *raster, Layout *layout, Error *error) {
    TIFF *tiff = file->tiff;
    uint32_t width = 0;
    uint32_t height = 0;
    uint16_t planes = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!raster_set_size(raster, width, height, error) || !read_sample_type(tiff, layout, error)) {
        return false;
    }
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout->bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    layout->planar = planes == PLANARCONFIG_SEPARATE;
    layout->tiled = TIFFIsTiled(tiff);
    layout->block_width = width;
    if (layout->tiled) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout->block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &layout->block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &layout->block_height);
    }
    layout->block_bytes = layout->tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    if (!layout->block_width || !layout->block_height || layout->block_bytes <= 0 ||
        layout->block_bytes > MAX_BLOCK_BYTES) {
        return FAIL_DAMAGED(error, "its strips or tiles have an impossible size");
    }
    const uint32_t blocks = layout->tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    for (uint32_t block = 0; block < blocks; block++) {
        const uint64_t offset = TIFFGetStrileOffset(tiff, block);
        if (offset > file->bytes.size ||
            TIFFGetStrileByteCount(tiff, block) > file->bytes.size - offset) {
            return FAIL_DAMAGED(error, "it ends early");
        }
    }
    return true;
}

/* The text of a no-data value has fewer digits than a double, and often than a float. */
static bool is_nodata(const Layout *layout, double stored) {
    const double nodata = layout->coding.nodata;
    const double nearly_largest = 0.99999 * (double)FLT_MAX;
    if (layout->type->load != load_float) {
        return stored == nodata;
    }
    return (float)stored == (float)nodata ||
           (fabs(nodata) > nearly_largest && fabs(stored) > nearly_largest && stored * nodata > 0);
}

static bool read_block(const MemoryTiff *file, const Layout *layout, uint32_t left, uint32_t top,
                       void *block, Raster *raster) {
    TIFF *tiff = file->tiff;
    const uint16_t band = (uint16_t)(raster->channel_count - 1);
    const uint16_t plane = layout->planar ? band : 0;
    const uint32_t index = layout->tiled ? TIFFComputeTile(tiff, left, top, 0, plane)
                                         : TIFFComputeStrip(tiff, top, plane);
    const size_t right = (size_t)raster->width - left;
    const size_t below = (size_t)raster->height - top;
    const size_t columns = layout->block_width < right ? layout->block_width : right;
    const size_t rows = layout->block_height < below ? layout->block_height : below;
    const size_t stride = layout->planar ? 1 : layout->bands;
    /* A sparse file leaves out the blocks that hold nothing. */
    const bool is_absent = TIFFGetStrileByteCount(tiff, index) == 0;
    if (!is_absent) {
        const tmsize_t size = (layout->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
            tiff, index, block, layout->block_bytes);
        if (size < (tmsize_t)(rows * layout->block_width * stride) * (layout->type->bits / 8)) {
            return false;
        }
    }
    for (size_t y = 0; y < rows; y++) {
        float *row = raster->channels[band].samples + (top + y) * (size_t)raster->width + left;
        for (size_t x = 0; x < columns; x++) {
            const size_t i = (y * layout->block_width + x) * stride + band - plane;
            const double stored = is_absent ? (double)NAN : layout->type->load(block, i);
            row[x] = is_nodata(layout, stored)
                         ? NAN
                         : (float)(stored * layout->coding.scale + layout->coding.offset);
        }
    }
    return true;
}

static bool read_next_band(const MemoryTiff *file, const Layout *layout, const char *name,
                           Raster *raster, Error *error) {
    void *block = malloc((size_t)layout->block_bytes);
    bool done =
        (block || FAIL_RUNNING(error, "out of memory")) && raster_add_channel(raster, name, error);
    for (size_t top = 0; done && top < (size_t)raster->height; top += layout->block_height) {
        for (size_t left = 0; done && left < (size_t)raster->width; left += layout->block_width) {
            done = read_block(file, layout, (uint32_t)left, (uint32_t)top, block, raster) ||
                   fail_damaged(file, error);
        }
    }
    free(block);
    return done;
}

/* In any other kind of TIFF, a larger sample is not a brighter one. */
static bool brightness_check(TIFF *tiff, Error *error) {
    uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    return photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_RGB ||
           FAIL_INPUT(error,
                      "holds indexed colours, inks or inverted grey; save it as plain grey or RGB");
}

/* Integers span --input-range from the lowest to the highest of their type. */
static void apply_range(Decoding *decoding, Layout *layout) {
    const bool is_picture =
        decoding->options.as_shares && (layout->type->bits == CHAR_BIT || layout->bands >= 3);
    const Range range = is_picture ? UNIT_RANGE : decoding->options.range_m;
    decoding->used_range = range.given && layout->type->format != SAMPLEFORMAT_IEEEFP;
    if (decoding->used_range) {
        const double levels = ldexp(1, layout->type->bits);
        const double lowest = layout->type->format == SAMPLEFORMAT_INT ? -levels / 2 : 0;
        layout->coding.scale = (range.high - range.low) / (levels - 1);
        layout->coding.offset = range.low - lowest * layout->coding.scale;
    }
}

static void turn_north_up(Raster *raster) {
    Georeference *place = raster->georeference;
    const bool mirror_x = place->x.per_column < 0;
    const bool mirror_y = place->y.per_row > 0;
    if (place->x.per_row != 0 || place->y.per_column != 0 || !(mirror_x || mirror_y)) {
        return;
    }
    const size_t width = (size_t)raster->width;
    const size_t height = (size_t)raster->height;
    for (int c = 0; c < raster->channel_count; c++) {
        float *samples = raster->channels[c].samples;
        for (size_t y = 0; y < height; y++) {
            for (size_t x = 0; x < width; x++) {
                const size_t here = y * width + x;
                const size_t there =
                    (mirror_y ? height - 1 - y : y) * width + (mirror_x ? width - 1 - x : x);
                if (here < there) {
                    const float sample = samples[here];
                    samples[here] = samples[there];
                    samples[there] = sample;
                }
            }
        }
    }
    georeference_regrid(place, (Regrid){.corner_x = mirror_x ? raster->width : 0,
                                        .corner_y = mirror_y ? raster->height : 0,
                                        .stretch_x = mirror_x ? -1 : 1,
                                        .stretch_y = mirror_y ? -1 : 1});
}

static bool read_bands(const MemoryTiff *file, const Layout *layout, RasterContent content,
                       Raster *raster, Error *error) {
    if (layout->bands < 3 || (content != RASTER_VECTORS && content != RASTER_COLOR)) {
        return read_next_band(file, layout, "Y", raster, error);
    }
    raster->content = content;
    return read_next_band(file, layout, "R", raster, error) &&
           read_next_band(file, layout, "G", raster, error) &&
           read_next_band(file, layout, "B", raster, error);
}

static bool read_image(const MemoryTiff *file, Decoding *decoding, Raster *raster, Error *error) {
    Layout layout = {0};
    if (!read_layout(file, raster, &layout, error) ||
        (decoding->options.as_shares && !brightness_check(file->tiff, error)) ||
        !geotiff_read_tags(file->tiff, raster, &layout.coding, error)) {
        return false;
    }
    apply_range(decoding, &layout);
    /* Any program may write this tag, and GDAL copies it into files that it has moved or warped. */
    const char *text = NULL;
    Description description = {0};
    Error ignored;
    const bool is_described = TIFFGetField(file->tiff, TIFFTAG_IMAGEDESCRIPTION, &text) &&
                              description_parse(text, strlen(text), &description, &ignored) &&
                              description_fits(&description, raster) &&
                              geotiff_tags_agree(raster->georeference, &description.raster);
    const RasterContent content =
        decoding->options.as_shares ? RASTER_VECTORS : description.raster.content;
    const bool done = read_bands(file, &layout, content, raster, error);
    if (done && is_described) {
        description_apply(&description, raster);
    } else if (done && raster->georeference) {
        turn_north_up(raster);
        georeference_measure_cells(raster);
    }
    description_free(&description);
    return done;
}

bool geotiff_decode(Decoding *decoding, Raster *raster, Error *error) {
    MemoryTiff file;
    const bool opened = memory_tiff_read(&file, decoding->bytes) && !file.overran;
    const bool decoded =
        opened ? read_image(&file, decoding, raster, error) : fail_damaged(&file, error);
    memory_tiff_close(&file);
    return decoded;
}
