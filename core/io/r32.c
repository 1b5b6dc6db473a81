/* .r32: bare little-endian floats, north row first. */
#include "io/codec.h"
#include "io/samples.h"

#include <math.h>
#include <string.h>

static bool find_size(const Decoding *decoding, Raster *raster, Error *error) {
    const size_t size = decoding->bytes->size;
    if (size % sizeof(float) != 0) {
        return FAIL_DAMAGED(error, "its length is not a whole number of floats");
    }
    const int64_t count = (int64_t)(size / sizeof(float));
    const int64_t width = decoding->options.width;
    const int64_t height = decoding->options.height;
    if (width || height) {
        if (width * height != count) {
            return FAIL_INPUT(error, "holds %lld samples, but --input-size %lldx%lld needs %lld",
                              (long long)count, (long long)width, (long long)height,
                              (long long)width * height);
        }
        return raster_set_size(raster, width, height, error);
    }
    const int64_t side = (int64_t)sqrt((double)count);
    if (side * side != count) {
        return FAIL_INPUT(error,
                          "its %lld samples make no square and no sidecar fits them; "
                          "unless it is cut off, give --input-size WxH",
                          (long long)count);
    }
    return raster_set_size(raster, side, side, error);
}

static bool decode(Decoding *decoding, Raster *raster, Error *error) {
    float *samples =
        find_size(decoding, raster, error) ? raster_add_channel(raster, "Y", error) : NULL;
    if (samples) {
        memcpy(samples, decoding->bytes->data, decoding->bytes->size);
    }
    return samples != NULL;
}

static bool encode(const Encoding *encoding, Error *error) {
    (void)error;
    const Raster *raster = encoding->raster;
    const size_t width = (size_t)raster->width;
    float row[RASTER_MAX_SIDE];
    for (size_t start = 0; start < raster_cell_count(raster); start += width) {
        samples_make_canonical(row, raster->channels[0].samples + start, width);
        file_output_write(encoding->output, row, width * sizeof(float));
    }
    return true;
}

const Format R32_FORMAT = {
    .extensions = {"r32"},
    .contents = CONTENT_BIT(RASTER_VALUES),
    .needs_sidecar = true,
    .decode = decode,
    .encode = encode,
};
