/* Strips and tiles, interleaved or planar, through libtiff's codecs. */
#include "io/geotiff_rows.h"

#include "base/array.h"
#include "io/room.h"

#include <stdlib.h>

/* A larger strip is decoded by rows. */
enum { MOST_STRIP_BYTES = 1 << 24 };

/* A mask comes before or after the overviews, of which no file has so many. */
enum { MOST_DIRECTORIES = 64 };

/* The largest image, in one block of three floats a cell. */
#define MOST_BLOCK_BYTES ((uint64_t)RASTER_MAX_SIDE * RASTER_MAX_SIDE * 12)

/* The most bytes that one may stand for. The other codecs pack a level block into a few bytes. */
static const struct {
    int compression, ratio;
} RATIOS[] = {
    {COMPRESSION_NONE, 1},
    {COMPRESSION_PACKBITS, 64},
    {COMPRESSION_DEFLATE, MAX_DEFLATE_RATIO},
    {COMPRESSION_ADOBE_DEFLATE, MAX_DEFLATE_RATIO},
    {COMPRESSION_LZW, 4096},
    {COMPRESSION_LZMA, 8192},
    {COMPRESSION_ZSTD, 32768},
};

static bool fail_damaged(const MemoryTiff *file, Error *error) {
    if (file->overran) {
        return FAIL_DAMAGED(error, "it ends early");
    }
    return FAIL_DAMAGED(error, file->message[0] ? file->message : "its samples are incomplete");
}

static bool read_coding(TiffRows *rows, Error *error) {
    TIFF *tiff = rows->file.tiff;
    uint16_t format = 0;
    uint16_t bits = 0;
    rows->photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &rows->compression);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &rows->photometric);
    if (!TIFFIsCODECConfigured(rows->compression)) {
        return FAIL_INPUT(error,
                          "uses TIFF compression %d, which this libtiff lacks; "
                          "convert it with gdal_translate -co COMPRESS=DEFLATE",
                          rows->compression);
    }
    if (rows->photometric == PHOTOMETRIC_YCBCR) {
        if (rows->compression != COMPRESSION_JPEG || rows->planar) {
            return FAIL_INPUT(error, "holds YCbCr outside interleaved JPEG; save it as RGB");
        }
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        rows->photometric = PHOTOMETRIC_RGB;
    }
    return sample_type_find(format, bits, &rows->type, error);
}

static size_t samples_per_cell(const TiffRows *rows) {
    return rows->planar ? 1 : rows->bands;
}

static bool read_blocks(TiffRows *rows, Error *error) {
    TIFF *tiff = rows->file.tiff;
    rows->tiled = TIFFIsTiled(tiff);
    rows->block_width = rows->width;
    if (rows->tiled) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &rows->block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &rows->block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &rows->block_height);
        rows->block_height = rows->block_height < rows->height ? rows->block_height : rows->height;
    }
    rows->row_bytes =
        (rows->block_width * samples_per_cell(rows) * (size_t)rows->type.bits + 7) / 8;
    const uint64_t their_row_bytes =
        rows->tiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    if (!rows->row_bytes || !rows->block_height || rows->row_bytes != their_row_bytes ||
        rows->row_bytes > MOST_BLOCK_BYTES / (rows->tiled ? rows->block_height : 1)) {
        return FAIL_DAMAGED(error, "its strips or tiles have an impossible size");
    }
    rows->by_rows = !rows->tiled && rows->row_bytes * rows->block_height > MOST_STRIP_BYTES;
    return true;
}

bool tiff_rows_open(TiffRows *rows, const Bytes *bytes, int directory, Error *error) {
    *rows = (TiffRows){.first_row = -1};
    if (!memory_tiff_read(&rows->file, bytes) ||
        (directory > 0 && !TIFFSetDirectory(rows->file.tiff, (tdir_t)directory)) ||
        rows->file.overran) {
        return fail_damaged(&rows->file, error);
    }
    TIFF *tiff = rows->file.tiff;
    uint16_t planes = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &rows->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows->height);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &rows->bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    rows->planar = planes == PLANARCONFIG_SEPARATE && rows->bands > 1;
    return read_coding(rows, error) && read_blocks(rows, error);
}

void tiff_rows_close(TiffRows *rows) {
    memory_tiff_close(&rows->file);
    free(rows->blocks);
    *rows = (TiffRows){0};
}

/* The last strip stops at the image's edge, but a tile does not. */
static size_t rows_in_block(const TiffRows *rows, uint32_t top) {
    const uint32_t below = rows->height - top;
    return rows->tiled || rows->block_height < below ? rows->block_height : below;
}

static uint64_t most_bytes_from(const TiffRows *rows, uint64_t stored) {
    for (int i = 0; stored > 0 && i < COUNT_OF(RATIOS); i++) {
        if (RATIOS[i].compression == rows->compression) {
            return stored * (uint64_t)RATIOS[i].ratio;
        }
    }
    return MOST_BLOCK_BYTES;
}

bool tiff_rows_check(const TiffRows *rows, Error *error) {
    TIFF *tiff = rows->file.tiff;
    const size_t length = rows->file.bytes.size;
    const uint32_t blocks = rows->tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    const uint32_t strips = (rows->height - 1) / rows->block_height + 1;
    if (rows->file.lacks_blocks || blocks == 0 || blocks > length) {
        return FAIL_DAMAGED(error, "it lists too few strips or tiles for its size");
    }
    for (uint32_t block = 0; block < blocks; block++) {
        const uint64_t offset = TIFFGetStrileOffset(tiff, block);
        const uint64_t stored = TIFFGetStrileByteCount(tiff, block);
        if (offset > length || stored > length - offset) {
            return FAIL_DAMAGED(error, "it ends early");
        }
        if (rows_in_block(rows, block % strips * rows->block_height) >
            most_bytes_from(rows, stored) / rows->row_bytes) {
            return FAIL_DAMAGED(error, "it is too short for its size");
        }
    }
    return true;
}

static uint32_t block_at(const TiffRows *rows, uint32_t x, uint32_t y, uint16_t plane) {
    TIFF *tiff = rows->file.tiff;
    return rows->tiled ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
}

static bool is_absent(const TiffRows *rows, uint32_t block) {
    return TIFFGetStrileByteCount(rows->file.tiff, block) == 0;
}

/* Most codecs cannot skip rows, so those above the window are decoded too. */
static bool decode_row(TiffRows *rows, uint32_t y, uint16_t plane) {
    const uint32_t top = y - y % rows->block_height;
    bool decoded = true;
    for (int64_t row = rows->first_row < top ? top : rows->first_row + 1; decoded && row <= y;
         row++) {
        decoded = TIFFReadScanline(rows->file.tiff, rows->blocks, (uint32_t)row, plane) == 1;
    }
    return decoded;
}

static bool decode_block(const TiffRows *rows, uint32_t block, uint32_t top, uint8_t *to) {
    const tmsize_t size = (tmsize_t)(rows_in_block(rows, top) * rows->row_bytes);
    return (rows->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(rows->file.tiff, block, to,
                                                                      size) == size;
}

bool tiff_rows_load(TiffRows *rows, Window window, int band, int y, double *to, Error *error) {
    const size_t width = rows->block_width;
    const size_t start = (size_t)window.x;
    const size_t end = start + (size_t)window.width;
    const uint32_t held_rows = rows->by_rows ? 1 : rows->block_height;
    const uint32_t top = (uint32_t)y - (uint32_t)y % held_rows;
    const size_t block_bytes = held_rows * rows->row_bytes;
    const uint16_t plane = rows->planar ? (uint16_t)band : 0;
    if (!rows->blocks) {
        const size_t count = (end - 1) / width - start / width + 1;
        if (!samples_room_check(count * block_bytes, "save it with smaller tiles", error)) {
            return false;
        }
        rows->blocks = calloc(count, block_bytes);
        if (!rows->blocks) {
            return FAIL_RUNNING(error, "out of memory for a row of its strips or tiles");
        }
    }
    uint8_t *held = rows->blocks;
    for (size_t x = start; x < end; held += block_bytes) {
        const size_t inset = x % width;
        const size_t count = width - inset < end - x ? width - inset : end - x;
        const uint32_t block = block_at(rows, (uint32_t)x, top, plane);
        if (is_absent(rows, block)) {
            for (size_t i = 0; i < count; i++) {
                to[x - start + i] = rows->absent;
            }
        } else if (rows->first_row == top ||
                   (rows->by_rows ? decode_row(rows, top, plane)
                                  : decode_block(rows, block, top, held))) {
            const size_t stride = samples_per_cell(rows);
            rows->type.load(&rows->type, held + ((size_t)y - top) * rows->row_bytes,
                            inset * stride + (size_t)(band - plane), stride, to + (x - start),
                            count);
        } else {
            return fail_damaged(&rows->file, error);
        }
        x += count;
    }
    rows->first_row = top;
    return true;
}

bool tiff_find_mask(const Bytes *bytes, int *directory, Error *error) {
    MemoryTiff file;
    const bool opened = memory_tiff_read(&file, bytes);
    *directory = 0;
    for (int i = 1; opened && !*directory && i < MOST_DIRECTORIES && TIFFReadDirectory(file.tiff);
         i++) {
        uint32_t kind = 0;
        TIFFGetField(file.tiff, TIFFTAG_SUBFILETYPE, &kind);
        *directory = kind == FILETYPE_MASK ? i : 0;
    }
    const bool whole = (opened && !file.overran) || fail_damaged(&file, error);
    memory_tiff_close(&file);
    return whole;
}
