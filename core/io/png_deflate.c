/* A PNG's image data, deflated in bands that threads take apart. Each band but the last ends on a
 * byte boundary with no final block, so together they are one zlib stream (RFC 1950, 1951). The
 * bands depend on the image alone, and so does the file. */
#include "io/png_format.h"

#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 1 << 18, BANDS_AT_ONCE = 64, FILTER_UP = 2, FLUSH_BYTES = 64 };
enum { RAW_WINDOW_BITS = -15, MEMORY_LEVEL = 8 };

typedef struct {
    uint8_t *data; /* NULL if memory ran out */
    size_t size, plain_size;
    uLong adler;
} Band;

static void put_big_endian(uint8_t bytes[4], uLong number) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(number >> 8 * (3 - i));
    }
}

static void chunk_write(FileOutput *output, const char type[4], const uint8_t *data, size_t size) {
    uint8_t number[4];
    put_big_endian(number, size);
    file_output_write(output, number, sizeof number);
    file_output_write(output, type, 4);
    file_output_write(output, data, size);
    const uLong crc = crc32(0, (const Bytef *)type, 4);
    put_big_endian(number, size ? crc32_z(crc, data, size) : crc);
    file_output_write(output, number, sizeof number);
}

/* Each row as its difference from the one above, with words turned big-endian. `rows` is two rows
 * of zeros. */
static void rows_filter(const Levels *levels, int first, int count, uint8_t *rows, uint8_t *to) {
    const size_t size = levels_row_bytes(levels);
    const size_t swap = levels->bits == 16;
    uint8_t *above = rows;
    uint8_t *row = rows + size;
    if (first > 0) {
        levels->fill_row(levels, first - 1, above);
    }
    for (int y = first; y < first + count; y++) {
        levels->fill_row(levels, y, row);
        *to++ = FILTER_UP;
        for (size_t i = 0; i < size; i++) {
            to[i] = (uint8_t)(row[i ^ swap] - above[i ^ swap]);
        }
        to += size;
        uint8_t *spent = above;
        above = row;
        row = spent;
    }
}

/* A dithered picture has no repeats worth a search, and coding its bytes alone is both faster and
 * smaller. One of flat colours is mostly runs. */
static int picture_strategy(const uint8_t *plain, size_t size) {
    size_t repeats = 0;
    for (size_t i = 1; i < size; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): rows_filter fills it
        repeats += plain[i] == plain[i - 1];
    }
    return 5 * repeats > 3 * size ? Z_RLE : Z_HUFFMAN_ONLY;
}

/* On terrain the lowest effort is the fastest and, in 16 bits, also the smallest. */
static void band_deflate(Band *band, uint8_t *plain, int strategy, bool is_last) {
    z_stream stream = {.next_in = plain, .avail_in = (uInt)band->plain_size};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, RAW_WINDOW_BITS, MEMORY_LEVEL, strategy) !=
        Z_OK) {
        return;
    }
    const size_t room = deflateBound(&stream, band->plain_size) + FLUSH_BYTES;
    band->data = stream.next_out = malloc(room);
    stream.avail_out = (uInt)room;
    if (band->data) {
        deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    }
    band->size = stream.total_out;
    band->adler = adler32_z(1, plain, band->plain_size);
    deflateEnd(&stream);
}

static Band band_make(const Levels *levels, int first, int most_rows) {
    const int count = clampi(levels->raster->height - first, 1, most_rows);
    Band band = {.plain_size = (size_t)count * (levels_row_bytes(levels) + 1)};
    uint8_t *rows = calloc(2, levels_row_bytes(levels));
    uint8_t *plain = malloc(band.plain_size);
    if (rows && plain) {
        rows_filter(levels, first, count, rows, plain);
        const int strategy = levels->raster->content == RASTER_PICTURE
                                 ? picture_strategy(plain, band.plain_size)
                                 : Z_FILTERED;
        band_deflate(&band, plain, strategy, first + count == levels->raster->height);
    }
    free(rows);
    free(plain);
    return band;
}

bool png_write_levels(FileOutput *output, const Levels *levels, Error *error) {
    static const uint8_t ZLIB_HEADER[] = {0x78, 0x01};
    const int height = levels->raster->height;
    const int rows = maxi(1, BAND_BYTES / (int)levels_row_bytes(levels));
    uLong adler = 1;
    bool made = true;
    chunk_write(output, "IDAT", ZLIB_HEADER, sizeof ZLIB_HEADER);
    for (int first = 0; first < height && made; first += BANDS_AT_ONCE * rows) {
        Band bands[BANDS_AT_ONCE] = {0};
        const int count = mini((height - first + rows - 1) / rows, BANDS_AT_ONCE);
#pragma omp taskgroup
        for (int b = 0; b < count; b++) {
#pragma omp task shared(bands)
            bands[b] = band_make(levels, first + b * rows, rows);
        }
        for (const Band *band = bands; band < bands + count; band++) {
            made = made && band->data;
            if (made) {
                chunk_write(output, "IDAT", band->data, band->size);
                adler = adler32_combine(adler, band->adler, (z_off_t)band->plain_size);
            }
            free(band->data);
        }
    }
    uint8_t checksum[4];
    put_big_endian(checksum, adler);
    chunk_write(output, "IDAT", checksum, sizeof checksum);
    chunk_write(output, "IEND", NULL, 0);
    return made || FAIL_RUNNING(error, "out of memory");
}
