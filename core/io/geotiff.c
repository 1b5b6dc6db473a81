/* GeoTIFF: the format's entry in the table, and its writer of float strips. */
#include "io/geotiff.h"

#include "io/description.h"
#include "io/samples.h"

#include <stdlib.h>
#include <string.h>

/* The spare bytes hold the directory, the georeference and the offsets of the most strips. */
enum { STRIP_BYTES = 1 << 18, SPARE_BYTES = 1 << 18, SIGNATURE_BYTES = 4 };

static const char *const COMPRESSIONS[] = {"none", "deflate", "zip", "lzw", "zstd", NULL};
static const int COMPRESSION_CODES[] = {COMPRESSION_NONE, COMPRESSION_ADOBE_DEFLATE,
                                        COMPRESSION_ADOBE_DEFLATE, COMPRESSION_LZW,
                                        COMPRESSION_ZSTD};

static bool has_signature(const Bytes *bytes) {
    /* Classic and BigTIFF, in each byte order. */
    static const char *const SIGNATURES[] = {"II*\0", "MM\0*", "II+\0", "MM\0+", NULL};
    for (const char *const *signature = SIGNATURES; *signature; signature++) {
        if (bytes->size >= SIGNATURE_BYTES &&
            memcmp(bytes->data, *signature, SIGNATURE_BYTES) == 0) {
            return true;
        }
    }
    return false;
}

static size_t row_bytes_of(const Raster *raster) {
    return (size_t)raster->width * (size_t)raster->channel_count * sizeof(float);
}

static bool write_header(TIFF *tiff, const Raster *raster, int compression,
                         const char *description) {
    const int photometric =
        raster->content == RASTER_VALUES ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, raster->width) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, raster->height) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, raster->channel_count) &&
           TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_COMPRESSION, compression) &&
           (compression == COMPRESSION_NONE ||
            TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT)) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP,
                        (uint32_t)(STRIP_BYTES / row_bytes_of(raster))) &&
           TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, description) &&
           geotiff_write_tags(tiff, raster);
}

static bool write_rows(TIFF *tiff, const Raster *raster) {
    const size_t width = (size_t)raster->width;
    const size_t bands = (size_t)raster->channel_count;
    float *row = malloc(row_bytes_of(raster));
    bool written = row != NULL;
    for (uint32_t y = 0; written && y < (uint32_t)raster->height; y++) {
        for (size_t band = 0; band < bands && bands > 1; band++) {
            for (size_t x = 0; x < width; x++) {
                row[x * bands + band] = raster->channels[band].samples[y * width + x];
            }
        }
        samples_make_canonical(row, bands > 1 ? row : raster->channels[0].samples + y * width,
                               width * bands);
        written = TIFFWriteScanline(tiff, row, y, 0) == 1;
    }
    free(row);
    return written;
}

static bool encode(const Encoding *encoding, Error *error) {
    const Raster *raster = encoding->raster;
    char *description = description_print(raster, NULL, error);
    if (!description) {
        return false;
    }
    MemoryTiff file;
    const size_t size = row_bytes_of(raster) * (size_t)raster->height + strlen(description);
    const int compression = COMPRESSION_CODES[compression_chosen(encoding->options)];
    /* LZW can take twelve bits for a byte. What is not used is never touched. */
    const bool opened = file_output_seek(encoding->output, 0)
                            ? memory_tiff_pass(&file, encoding->output)
                            : memory_tiff_create(&file, 2 * size + SPARE_BYTES);
    const bool encoded = opened && write_header(file.tiff, raster, compression, description) &&
                         write_rows(file.tiff, raster) && TIFFFlush(file.tiff);
    if (encoded && !file.through) {
        file_output_write(encoding->output, file.bytes.data, file.bytes.size);
    } else if (!encoded) {
        error_set(error, ERROR_RUNNING, "cannot encode: %s",
                  file.message[0] ? file.message : "out of memory");
    }
    memory_tiff_close(&file);
    free(description);
    return encoded;
}

const Format TIFF_FORMAT = {
    .extensions = {"tif", "tiff", "geotiff"},
    .contents =
        CONTENT_BIT(RASTER_VALUES) | CONTENT_BIT(RASTER_VECTORS) | CONTENT_BIT(RASTER_COLOR),
    .compressions = COMPRESSIONS,
    .has_signature = has_signature,
    .decode = geotiff_decode,
    .encode = encode,
};
