/* ESRI's ASCII grid: the format's entry in the table, and its writer. */
#include "io/asc.h"

#include "base/array.h"
#include "base/decimal.h"
#include "io/prj.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 16, LINE_BYTES = 64 };

/* Resampling leaves square cells unequal in their last bits. */
static const double SQUARE_WITHIN = 1e-12;

/* GDAL takes what is near the value for no-data too, so each needs room around it. */
static const char *choose_nodata(const Raster *raster) {
    static const struct {
        float value;
        const char *text;
    } USUAL[] = {{-9999, "-9999"}, {-999999, "-999999"}};
    const float *samples = raster->channels[0].samples;
    const size_t count = raster_cell_count(raster);
    for (int n = 0; n < COUNT_OF(USUAL); n++) {
        bool taken = false;
        for (size_t i = 0; i < count; i++) {
            taken |= fabsf(samples[i] - USUAL[n].value) < 1;
        }
        if (!taken) {
            return USUAL[n].text;
        }
    }
    return "nan";
}

static bool is_north_up(const Georeference *place) {
    return place->x.per_row == 0 && place->y.per_column == 0 && place->x.per_column > 0 &&
           place->y.per_row < 0;
}

static void write_entry(FileOutput *output, const char *key, const char *value) {
    char line[LINE_BYTES];
    file_output_write(output, line, (size_t)snprintf(line, sizeof line, "%-13s%s\n", key, value));
}

static void write_number(FileOutput *output, const char *key, double value) {
    char text[DECIMAL_TEXT_SIZE];
    write_entry(output, key, decimal_print(text, value));
}

static void write_header(FileOutput *output, const Raster *raster, Georeference *own) {
    const Raster placed = {.height = raster->height,
                           .cell_x_m = raster->cell_x_m > 0 ? raster->cell_x_m : 1,
                           .cell_y_m = raster->cell_y_m > 0 ? raster->cell_y_m : 1,
                           .georeference = own,
                           .tile = raster->tile};
    Georeference place;
    georeference_to_write(&placed, &place);
    double west;
    double south;
    georeference_corner(&place, 0, raster->height, &west, &south);
    const double cell_x = place.x.per_column;
    const double cell_y = -place.y.per_row;
    write_number(output, "ncols", raster->width);
    write_number(output, "nrows", raster->height);
    write_number(output, "xllcorner", west);
    write_number(output, "yllcorner", south);
    if (fabs(cell_x - cell_y) <= SQUARE_WITHIN * cell_x) {
        write_number(output, "cellsize", cell_x);
    } else {
        write_number(output, "dx", cell_x);
        write_number(output, "dy", cell_y);
    }
}

/* Each begins with a blank, without which GDAL takes a first "nan" for a key. */
static void write_row(FileOutput *output, const float *row, int width, const char *nodata) {
    char piece[PIECE_BYTES];
    char *end = piece;
    for (int x = 0; x < width; x++) {
        if (end + DECIMAL_TEXT_SIZE + sizeof " \n" > piece + sizeof piece) {
            file_output_write(output, piece, (size_t)(end - piece));
            end = piece;
        }
        *end++ = ' ';
        end = isfinite(row[x]) ? decimal_print_float(end, row[x]) : stpcpy(end, nodata);
    }
    *end++ = '\n';
    file_output_write(output, piece, (size_t)(end - piece));
}

static bool encode(const Encoding *encoding, Error *error) {
    const Raster *raster = encoding->raster;
    Georeference *place = raster->georeference;
    if (place && !is_north_up(place)) {
        notice("%s: cannot hold a rotated grid, so GIS programs will not find its place; "
               "a GeoTIFF can",
               encoding->path);
        place = NULL;
    }
    const char *nodata = choose_nodata(raster);
    write_header(encoding->output, raster, place);
    write_entry(encoding->output, "NODATA_value", nodata);
    for (size_t start = 0; start < raster_cell_count(raster); start += (size_t)raster->width) {
        write_row(encoding->output, raster->channels[0].samples + start, raster->width, nodata);
    }
    return prj_write(encoding->batch, encoding->path, place, error);
}

const Format ASC_FORMAT = {
    .extensions = {"asc"},
    .contents = CONTENT_BIT(RASTER_VALUES),
    .needs_sidecar = true,
    .has_signature = asc_has_signature,
    .decode = asc_decode,
    .encode = encode,
};
