/* SRTM's .hgt: one degree square of big-endian 16-bit metres, north row first, with samples on its
 * edges. The length gives the size, and the name gives the south-west sample. */
#include "base/array.h"
#include "base/path.h"
#include "io/codec.h"
#include "io/georeference.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { VOID_LEVEL = -32768, SAMPLE_BYTES = 2, LATITUDE_DIGITS = 2, LONGITUDE_DIGITS = 3 };

/* Along a meridian, on average. */
static const double METRES_PER_DEGREE = 111133;

static const struct { int width, height; } SIZES[] = {{1201, 1201}, {1801, 3601}, {3601, 3601}};

static bool find_size(size_t length, Raster *raster, Error *error) {
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        if (length == (size_t)SIZES[i].width * (size_t)SIZES[i].height * SAMPLE_BYTES) {
            return raster_set_size(raster, SIZES[i].width, SIZES[i].height, error);
        }
    }
    return FAIL_INPUT(error,
                      "is cut off or damaged (%zu bytes are not 1201x1201, 1801x3601 or 3601x3601 "
                      "samples)",
                      length);
}

/* "N44" or "w072". `sides` are the letters of the positive side and of the negative one. */
static bool parse_angle(const char *text, const char sides[2], int digits, int *degrees) {
    const int side = toupper((unsigned char)text[0]);
    if ((side != sides[0] && side != sides[1]) || (int)strspn(text + 1, "0123456789") != digits) {
        return false;
    }
    *degrees = 0;
    for (int i = 1; i <= digits; i++) {
        *degrees = 10 * *degrees + (text[i] - '0');
    }
    *degrees *= side == sides[0] ? 1 : -1;
    return true;
}

static bool find_corner(const char *path, int *south, int *west) {
    for (const char *at = path_name(path); *at; at++) {
        if (parse_angle(at, "NS", LATITUDE_DIGITS, south) &&
            parse_angle(at + 1 + LATITUDE_DIGITS, "EW", LONGITUDE_DIGITS, west)) {
            return *south >= -90 && *south < 90 && *west >= -180 && *west <= 180;
        }
    }
    return false;
}

static bool place_by_name(const char *path, Raster *raster, Error *error) {
    int south = 0;
    int west = 0;
    if (!find_corner(path, &south, &west)) {
        raster->cell_x_m = raster->cell_y_m = METRES_PER_DEGREE / (raster->height - 1);
        notice("%s: has no place, and its cells are taken as %.1f m square, since its name is not "
               "like N44W072.hgt",
               file_input_name(path), raster->cell_y_m);
        return true;
    }
    Georeference place = {.x = {.origin = west, .per_column = 1.0 / (raster->width - 1)},
                          .y = {.origin = south + 1, .per_row = -1.0 / (raster->height - 1)}};
    georeference_set_system(&place, WGS84_SYSTEM, true);
    return georeference_attach(raster, &place, error);
}

static bool decode(Decoding *decoding, Raster *raster, Error *error) {
    const Bytes *bytes = decoding->bytes;
    float *samples =
        find_size(bytes->size, raster, error) ? raster_add_channel(raster, "Y", error) : NULL;
    if (!samples) {
        return false;
    }
    for (size_t i = 0; i < bytes->size / SAMPLE_BYTES; i++) {
        const unsigned char *pair = bytes->data + SAMPLE_BYTES * i;
        const int16_t level = (int16_t)(pair[0] << 8 | pair[1]);
        samples[i] = level == VOID_LEVEL ? NAN : (float)level;
    }
    raster->read_bits = 8 * SAMPLE_BYTES;
    return place_by_name(decoding->path, raster, error);
}

const Format HGT_FORMAT = {.extensions = {"hgt"}, .decode = decode};
