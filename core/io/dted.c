/* DTED, levels 0 to 2. Three headers of text come first, and then a record for each meridian from
 * the west, with its samples from the south as big-endian sign and magnitude. */
#include "io/codec.h"
#include "io/georeference.h"

#include <math.h>
#include <string.h>

enum { LABEL_BYTES = 80, DSI_BYTES = 648, ACC_BYTES = 2700 };
/* Where fields begin in the user header label, and in the data set identification. */
enum { WEST_AT = 4, SOUTH_AT = 12, X_STEP_AT = 20, Y_STEP_AT = 24, COLUMNS_AT = 47, ROWS_AT = 51 };
enum { FIELD_DIGITS = 4, DATUM_AT = 144 };
/* A record has a sentinel, its own number, its column and its first row before the samples. */
enum { SENTINEL = 0xaa, PREFIX_BYTES = 8, SAMPLE_BYTES = 2, CHECKSUM_BYTES = 4 };
enum { SIGN_BIT = 0x8000, VOID_LEVEL = -32767, DEEPEST_LEVEL = -16000 };
enum { EPSG_WGS72 = 4322, SECONDS_PER_DEGREE = 3600, STEPS_PER_DEGREE = 36000 };

static bool holds_at(const Bytes *bytes, size_t at, const char *text) {
    return at + strlen(text) <= bytes->size && memcmp(bytes->data + at, text, strlen(text)) == 0;
}

/* A copy of a tape keeps the labels of its volume and file. */
static size_t header_start(const Bytes *bytes) {
    const size_t at = holds_at(bytes, 0, "VOL") ? LABEL_BYTES : 0;
    return at + (holds_at(bytes, at, "HDR") ? LABEL_BYTES : 0);
}

static bool has_signature(const Bytes *bytes) {
    return holds_at(bytes, header_start(bytes), "UHL");
}

/* Negative unless they are all digits. */
static int whole_at(const unsigned char *text, int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
        if (text[i] < '0' || text[i] > '9') {
            return -1;
        }
        value = 10 * value + (text[i] - '0');
    }
    return value;
}

/* DDDMMSSH, where H is one of `sides`: the positive, then the negative. NaN if it is not. */
static double degrees_at(const unsigned char *text, const char sides[2]) {
    const int digits = whole_at(text, 7);
    const int seconds =
        digits / 10000 * SECONDS_PER_DEGREE + digits / 100 % 100 * 60 + digits % 100;
    const char side = (char)text[7];
    const int sign = (side == sides[0]) - (side == sides[1]);
    return digits >= 0 && sign ? (double)(sign * seconds) / SECONDS_PER_DEGREE : (double)NAN;
}

/* Towards the poles the meridians are further apart, which the header's two steps say. */
static bool read_header(const Bytes *bytes, size_t start, Raster *raster, Error *error) {
    const unsigned char *label = bytes->data + start;
    const int columns = whole_at(label + COLUMNS_AT, FIELD_DIGITS);
    const int rows = whole_at(label + ROWS_AT, FIELD_DIGITS);
    const int x_step = whole_at(label + X_STEP_AT, FIELD_DIGITS);
    const int y_step = whole_at(label + Y_STEP_AT, FIELD_DIGITS);
    const double west = degrees_at(label + WEST_AT, "EW");
    const double south = degrees_at(label + SOUTH_AT, "NS");
    if (columns < 1 || rows < 1 || x_step < 1 || y_step < 1 || !(fabs(west) <= 180) ||
        !(fabs(south) <= 90)) {
        return FAIL_DAMAGED(error, "its header gives no size or place");
    }
    Georeference place = {.x = {.origin = west, .per_column = (double)x_step / STEPS_PER_DEGREE},
                          .y = {.origin = south + (double)((rows - 1) * y_step) / STEPS_PER_DEGREE,
                                .per_row = -(double)y_step / STEPS_PER_DEGREE}};
    CoordinateSystem system = WGS84_SYSTEM;
    if (holds_at(bytes, start + LABEL_BYTES + DATUM_AT, "WGS72")) {
        system.code = EPSG_WGS72;
    }
    georeference_set_system(&place, system, true);
    return raster_set_size(raster, columns, rows, error) &&
           georeference_attach(raster, &place, error);
}

/* Some writers use two's complement, which would otherwise read as deeper than any sea. */
static float height_at(const unsigned char *pair) {
    const int bits = pair[0] << 8 | pair[1];
    const int level = bits & SIGN_BIT ? SIGN_BIT - bits : bits;
    if (level == VOID_LEVEL) {
        return NAN;
    }
    return (float)(level < DEEPEST_LEVEL ? (int16_t)bits : level);
}

static bool record_is_sound(const unsigned char *record, size_t size) {
    uint32_t sum = 0;
    uint32_t stated = 0;
    for (size_t i = 0; i < size - CHECKSUM_BYTES; i++) {
        sum += record[i];
    }
    for (size_t i = size - CHECKSUM_BYTES; i < size; i++) {
        stated = stated << 8 | record[i];
    }
    return record[0] == SENTINEL && sum == stated;
}

static bool decode(Decoding *decoding, Raster *raster, Error *error) {
    const Bytes *bytes = decoding->bytes;
    const size_t start = header_start(bytes);
    const size_t first_record = start + LABEL_BYTES + DSI_BYTES + ACC_BYTES;
    if (bytes->size < first_record) {
        return FAIL_DAMAGED(error, "its header is incomplete");
    }
    if (!read_header(bytes, start, raster, error)) {
        return false;
    }
    const size_t width = (size_t)raster->width;
    const size_t height = (size_t)raster->height;
    const size_t record_bytes = PREFIX_BYTES + height * SAMPLE_BYTES + CHECKSUM_BYTES;
    if (bytes->size - first_record < width * record_bytes) {
        return FAIL_DAMAGED(error, "it is too short for its size");
    }
    float *samples = raster_add_channel(raster, "Y", error);
    for (size_t x = 0; samples && x < width; x++) {
        const unsigned char *record = bytes->data + first_record + x * record_bytes;
        if (!record_is_sound(record, record_bytes)) {
            return FAIL_INPUT(error, "is cut off or damaged (column %zu fails its checksum)", x);
        }
        for (size_t y = 0; y < height; y++) {
            samples[(height - 1 - y) * width + x] =
                height_at(record + PREFIX_BYTES + y * SAMPLE_BYTES);
        }
    }
    raster->read_bits = 8 * SAMPLE_BYTES;
    return samples != NULL;
}

const Format DTED_FORMAT = {
    .extensions = {"dt1", "dt0", "dt2"},
    .has_signature = has_signature,
    .decode = decode,
};
