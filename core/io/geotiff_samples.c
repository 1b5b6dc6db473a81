/* Every type of sample in a TIFF, as libtiff leaves it: whole bytes are in the host's order, and
 * other depths are packed from the highest bit. So are integers of 24 bits, as GDAL has it. */
#include "base/array.h"
#include "io/geotiff_rows.h"

#include <math.h>
#include <string.h>

enum { MOST_PACKED_BITS = 32 };

/* The first loop is the usual one, and vectorises. */
#define DEFINE_LOAD(name)                                                                          \
    static void load_##name(const SampleType *type, const void *row, size_t first, size_t stride,  \
                            double *to, size_t count) {                                            \
        (void)type;                                                                                \
        const name *from = (const name *)row + first;                                              \
        if (stride == 1) {                                                                         \
            for (size_t i = 0; i < count; i++) {                                                   \
                to[i] = (double)from[i];                                                           \
            }                                                                                      \
            return;                                                                                \
        }                                                                                          \
        for (size_t i = 0; i < count; i++) {                                                       \
            to[i] = (double)from[i * stride];                                                      \
        }                                                                                          \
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

static uint32_t bits_at(const uint8_t *row, size_t index, int bits) {
    const size_t start = index * (size_t)bits;
    const size_t end = start + (size_t)bits;
    uint64_t word = 0;
    for (size_t i = start / 8; i < (end + 7) / 8; i++) {
        word = word << 8 | row[i];
    }
    return (uint32_t)(word >> (7 - (end + 7) % 8) & ((UINT64_C(1) << bits) - 1));
}

static void load_packed(const SampleType *type, const void *row, size_t first, size_t stride,
                        double *to, size_t count) {
    const int64_t sign = type->format == SAMPLEFORMAT_INT ? INT64_C(1) << (type->bits - 1) : 0;
    for (size_t i = 0; i < count; i++) {
        to[i] = (double)((bits_at(row, first + i * stride, type->bits) ^ sign) - sign);
    }
}

/* As IEEE 754 has it: a sign, an exponent and a fraction, which has 10 bits of 16 or 16 of 24. */
static void load_short_float(const SampleType *type, const void *row, size_t first, size_t stride,
                             double *to, size_t count) {
    const int fraction_bits = type->bits == 16 ? 10 : 16;
    const size_t bytes = (size_t)type->bits / 8;
    const uint32_t one = 1U << fraction_bits;
    const int highest = (1 << (type->bits - 1 - fraction_bits)) - 1;
    const int bias = highest / 2 + fraction_bits;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const uint8_t *)row + (first + i * stride) * bytes, bytes);
        const int exponent = (int)(bits >> fraction_bits) & highest;
        const uint32_t fraction = bits & (one - 1);
        const double size =
            exponent ? ldexp(one + fraction, exponent - bias) : ldexp(fraction, 1 - bias);
        const double value = bits >> (type->bits - 1) ? -size : size;
        to[i] = exponent == highest ? (double)NAN : value;
    }
}

static const SampleType SAMPLE_TYPES[] = {
    {SAMPLEFORMAT_UINT, 8, load_uint8_t},        {SAMPLEFORMAT_UINT, 16, load_uint16_t},
    {SAMPLEFORMAT_UINT, 32, load_uint32_t},      {SAMPLEFORMAT_UINT, 64, load_uint64_t},
    {SAMPLEFORMAT_INT, 8, load_int8_t},          {SAMPLEFORMAT_INT, 16, load_int16_t},
    {SAMPLEFORMAT_INT, 32, load_int32_t},        {SAMPLEFORMAT_INT, 64, load_int64_t},
    {SAMPLEFORMAT_IEEEFP, 16, load_short_float}, {SAMPLEFORMAT_IEEEFP, 24, load_short_float},
    {SAMPLEFORMAT_IEEEFP, 32, load_float},       {SAMPLEFORMAT_IEEEFP, 64, load_double},
};

bool sample_type_find(int format, int bits, SampleType *type, Error *error) {
    if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP) {
        return FAIL_INPUT(error, "holds complex numbers, not heights; "
                                 "gdal_translate -ot Float32 keeps their real parts");
    }
    format = format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format;
    for (int i = 0; i < COUNT_OF(SAMPLE_TYPES); i++) {
        if (SAMPLE_TYPES[i].format == format && SAMPLE_TYPES[i].bits == bits) {
            *type = SAMPLE_TYPES[i];
            return true;
        }
    }
    *type = (SampleType){format, bits, load_packed};
    return ((format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_INT) && bits >= 1 &&
            bits < MOST_PACKED_BITS) ||
           FAIL_INPUT(error,
                      "has %d-bit samples of TIFF format %d, which cannot be read; "
                      "convert it with gdal_translate -ot Float32",
                      bits, format);
}
