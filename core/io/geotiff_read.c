/* Reads the first image of a TIFF: chooses its bands, and says what they mean and where they lie.
 */
#include "io/description.h"
#include "io/georeference.h"
#include "io/geotiff_rows.h"
#include "io/packed_read.h"
#include "io/world_file.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RED, GREEN, BLUE, COLORS, ALPHA = COLORS, MASK, SOURCES };

/* A source is a band that is read. Unless the image is planar, its bands share the first reader. */
typedef struct {
    TiffRows readers[SOURCES];
    int bands[SOURCES]; /* -1 for one that is not read; a single band of values is RED */
    const Packing *packing;
    int channel_count;
    double *spare; /* two rows of the window */
} Image;

static TiffRows *reader_of(Image *image, int source) {
    return &image->readers[source == MASK || image->readers->planar ? source : 0];
}

static int find_alpha(const TiffRows *rows) {
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    TIFFGetField(rows->file.tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    for (int i = 0; i < count && count < rows->bands; i++) {
        if (kinds[i] == EXTRASAMPLE_ASSOCALPHA || kinds[i] == EXTRASAMPLE_UNASSALPHA) {
            return rows->bands - count + i;
        }
    }
    return -1;
}

static bool is_rgb(const TiffRows *rows) {
    return rows->photometric == PHOTOMETRIC_RGB && rows->bands >= COLORS;
}

static bool find_band(const TiffRows *rows, const char *name, int *band, Error *error) {
    static const char LETTERS[] = "RGB";
    char names[256] = "";
    char *end = NULL;
    const long number = strtol(name, &end, 10);
    const int letter = name[0] && !name[1] ? toupper((unsigned char)name[0]) : '?';
    *band = !*end && number >= 1 && number <= rows->bands
                ? (int)number - 1
                : geotiff_find_band(rows->file.tiff, rows->bands, name, names, sizeof names);
    if (*band < 0 && is_rgb(rows) && strchr(LETTERS, letter)) {
        *band = (int)(strchr(LETTERS, letter) - LETTERS);
    } else if (*band < 0 && letter == 'A') {
        *band = find_alpha(rows);
    } else if (*band < 0 && letter == 'Y' && rows->bands == 1) {
        *band = 0;
    }
    return *band >= 0 || FAIL_INPUT(error, "has no band \"%s\"; --channel takes 1 to %d%s", name,
                                    rows->bands, names);
}

/* In any other kind of TIFF, a larger sample is not a brighter one. */
static bool check_brightness(const TiffRows *rows, Error *error) {
    return rows->photometric == PHOTOMETRIC_MINISBLACK || rows->photometric == PHOTOMETRIC_RGB ||
           FAIL_INPUT(error,
                      "holds indexed colours, inks or inverted grey; save it as plain grey or RGB");
}

static bool check_packable(const TiffRows *rows, const Packing *packing, Error *error) {
    return (rows->bands >= COLORS && rows->type.bits == CHAR_BIT &&
            rows->type.format == SAMPLEFORMAT_UINT) ||
           FAIL_INPUT(error, "is not 8-bit RGB, so it cannot be read as %s", packing->name);
}

static bool choose_bands(Image *image, const ReadOptions *options, RasterContent stated,
                         Raster *raster, Error *error) {
    const TiffRows *rows = image->readers;
    const RasterContent content = options->as_shares ? RASTER_VECTORS : stated;
    image->packing = options->channel ? NULL : packing_named(options->format);
    if ((options->as_shares && !check_brightness(rows, error)) ||
        (image->packing && !check_packable(rows, image->packing, error)) ||
        (options->channel && !find_band(rows, options->channel, &image->bands[RED], error))) {
        return false;
    }
    const bool has_colors = !options->channel && rows->bands >= COLORS;
    const bool keeps_colors =
        has_colors && !image->packing && (content == RASTER_VECTORS || content == RASTER_COLOR);
    const bool reads_colors = keeps_colors || image->packing || (has_colors && is_rgb(rows));
    const int alpha = options->as_shares ? -1 : find_alpha(rows);
    image->bands[GREEN] = reads_colors ? GREEN : -1;
    image->bands[BLUE] = reads_colors ? BLUE : -1;
    image->bands[ALPHA] = alpha == image->bands[RED] ? -1 : alpha;
    image->channel_count = keeps_colors ? COLORS : 1;
    raster->content = keeps_colors ? content : RASTER_VALUES;
    return true;
}

/* Integers span --input-range from the lowest to the highest of their type. */
static void apply_range(const TiffRows *rows, Decoding *decoding, Raster *raster) {
    const bool is_picture =
        decoding->options.as_shares && (rows->type.bits == CHAR_BIT || rows->bands >= COLORS);
    const Range range = is_picture ? UNIT_RANGE : decoding->options.range_m;
    const bool is_integer = rows->type.format != SAMPLEFORMAT_IEEEFP;
    HeightCoding *coding = &decoding->canvas.coding;
    coding->is_single = !is_integer && rows->type.bits == CHAR_BIT * sizeof(float);
    raster->read_bits = is_integer ? rows->type.bits : 0;
    decoding->used_range = range.given && is_integer;
    if (decoding->used_range) {
        const double levels = ldexp(1, rows->type.bits);
        const double lowest = rows->type.format == SAMPLEFORMAT_INT ? -levels / 2 : 0;
        coding->scale = (range.high - range.low) / (levels - 1);
        coding->offset = range.low - lowest * coding->scale;
    }
}

static bool open_sources(Image *image, const Decoding *decoding, Error *error) {
    const TiffRows *first = image->readers;
    const double absent = geotiff_declares_nodata(first->file.tiff) ? (double)NAN : 0;
    for (int source = RED; source < MASK; source++) {
        if (source > RED && first->planar && image->bands[source] >= 0 &&
            !tiff_rows_open(&image->readers[source], decoding->bytes, 0, error)) {
            return false;
        }
        image->readers[source].absent = absent;
    }
    int directory = 0;
    TiffRows *mask = &image->readers[MASK];
    if (!tiff_find_mask(decoding->bytes, &directory, error) ||
        (directory && !(tiff_rows_open(mask, decoding->bytes, directory, error) &&
                        tiff_rows_check(mask, error)))) {
        return false;
    }
    image->bands[MASK] = mask->width == first->width && mask->height == first->height ? 0 : -1;
    image->spare = malloc(2 * sizeof(double) * (size_t)decoding->canvas.window.width);
    return image->spare || FAIL_RUNNING(error, "out of memory");
}

static bool load(Image *image, int source, Window window, int y, double *to, Error *error) {
    return tiff_rows_load(reader_of(image, source), window, image->bands[source], y, to, error);
}

/* Heights in the red band, or packed into all three. */
static bool join_colors(Image *image, Decoding *decoding, int y, Error *error) {
    const Window window = decoding->canvas.window;
    double *red = decoding->canvas.row;
    double *green = image->spare;
    double *blue = green + window.width;
    if (!load(image, GREEN, window, y, green, error) ||
        !load(image, BLUE, window, y, blue, error)) {
        return false;
    }
    for (int x = 0; x < window.width; x++) {
        if (!image->packing) {
            decoding->lost_color |= fabs(red[x] - green[x]) > 0 || fabs(red[x] - blue[x]) > 0;
        } else if (isnan(red[x] + green[x] + blue[x])) {
            red[x] = (double)NAN;
        } else {
            const uint8_t rgb[] = {(uint8_t)red[x], (uint8_t)green[x], (uint8_t)blue[x]};
            red[x] = packed_sample(image->packing, rgb);
        }
    }
    return true;
}

static bool load_channel(Image *image, Decoding *decoding, int channel, int y, Error *error) {
    const Window window = decoding->canvas.window;
    double *row = decoding->canvas.row;
    const bool joins =
        image->channel_count == 1 && image->bands[GREEN] >= 0 && !decoding->lost_color;
    if (!load(image, channel, window, y, row, error) ||
        (joins && !join_colors(image, decoding, y, error))) {
        return false;
    }
    for (int source = ALPHA; source <= MASK; source++) {
        if (image->bands[source] < 0) {
            continue;
        }
        if (!load(image, source, window, y, image->spare, error)) {
            return false;
        }
        for (int x = 0; x < window.width; x++) {
            row[x] = image->spare[x] > 0 ? row[x] : (double)NAN;
        }
    }
    return true;
}

static bool read_rows(Image *image, Decoding *decoding, const Raster *raster, Error *error) {
    static const char *const COLOR_NAMES[] = {"R", "G", "B"};
    Canvas *canvas = &decoding->canvas;
    const Window window = canvas->window;
    /* A size that no ratio can disprove fails here, before the raster is allocated. */
    bool fine = load(image, RED, window, window.y, image->spare, error);
    for (int c = 0; fine && c < image->channel_count; c++) {
        const char *name = image->channel_count == 1 ? "Y" : COLOR_NAMES[c];
        fine = canvas_add_channel(canvas, raster, name, error);
    }
    for (int y = window.y; fine && y < window.y + window.height; y++) {
        for (int c = 0; fine && c < image->channel_count; c++) {
            fine = load_channel(image, decoding, c, y, error);
            if (fine) {
                canvas_put(canvas, c, y);
            }
        }
    }
    return fine;
}

static bool read_place(const TiffRows *rows, Description *description, Decoding *decoding,
                       Raster *raster, Error *error) {
    /* GDAL copies the description into files that it has moved or warped. */
    if (description->raster.width && description_fits(description, raster) &&
        geotiff_tags_agree(raster->georeference, &description->raster)) {
        decoding->is_own = rows->type.format == SAMPLEFORMAT_IEEEFP;
        description_apply(description, raster);
    } else if (raster->georeference) {
        canvas_turn_north_up(&decoding->canvas, raster);
        georeference_measure_cells(raster);
    }
    return raster->georeference || place_from_path(decoding, "tfw", raster, error);
}

static bool read_image(Image *image, Description *description, Decoding *decoding, Raster *raster,
                       Error *error) {
    TiffRows *rows = image->readers;
    Canvas *canvas = &decoding->canvas;
    if (!tiff_rows_open(rows, decoding->bytes, 0, error) ||
        !canvas_open(canvas, raster, rows->width, rows->height, error) ||
        !tiff_rows_check(rows, error)) {
        return false;
    }
    /* Any program may write this tag. */
    const char *text = NULL;
    Error ignored;
    if (TIFFGetField(rows->file.tiff, TIFFTAG_IMAGEDESCRIPTION, &text)) {
        description_parse(text, strlen(text), description, &ignored);
    }
    if (!choose_bands(image, &decoding->options, description->raster.content, raster, error) ||
        !geotiff_read_tags(rows->file.tiff, image->bands[RED], raster, &canvas->coding, error)) {
        return false;
    }
    if (image->packing) {
        decoding_expect_packed(decoding, image->packing, raster);
    } else {
        apply_range(rows, decoding, raster);
    }
    return read_place(rows, description, decoding, raster, error) &&
           open_sources(image, decoding, error) && read_rows(image, decoding, raster, error);
}

bool geotiff_decode(Decoding *decoding, Raster *raster, Error *error) {
    Image image = {0};
    Description description = {0};
    const bool decoded = read_image(&image, &description, decoding, raster, error);
    description_free(&description);
    for (int source = 0; source < SOURCES; source++) {
        tiff_rows_close(&image.readers[source]);
    }
    free(image.spare);
    return decoded;
}
