/* Where a grid lies, in GeoTIFF's terms. The keys that name the coordinate system are carried
 * from file to file as they came; only its code and its units are understood. */
#pragma once
#include "io/raster.h"

enum { GEO_MAX_KEY_WORDS = 512, GEO_MAX_NUMBERS = 128, GEO_MAX_TEXT = 8192 };

/* The directory is a header and then keys, each of four words. The tag says where a value is. */
enum { WORD_ID, WORD_TAG, WORD_COUNT, WORD_VALUE, WORDS_PER_KEY };
enum { IN_DIRECTORY = 0, TAG_KEY_NUMBERS = 34736, TAG_KEY_TEXT = 34737 };

/* One map coordinate of a position in the grid: origin + column × per_column + row × per_row. */
typedef struct {
    double origin, per_column, per_row;
} MapAxis;

/* Holds no pointers, so it is copied by assignment and released by free. */
struct Georeference {
    /* Position (0, 0) is the first cell's outer corner, or its centre if the keys say PixelIsPoint.
     * Keeping the file's own convention keeps its numbers to the last bit. */
    MapAxis x, y;
    int key_word_count, number_count;
    uint16_t key_words[GEO_MAX_KEY_WORDS]; /* GeoKeyDirectoryTag */
    double numbers[GEO_MAX_NUMBERS];       /* GeoDoubleParamsTag */
    char text[GEO_MAX_TEXT];               /* GeoAsciiParamsTag */
};

/* A new grid measured in cells of the old: its first outer corner, and the size of its cells,
 * which is negative along an axis that it reverses. */
typedef struct {
    double corner_x, corner_y;
    double stretch_x, stretch_y;
} Regrid;

Georeference *georeference_copy(const Georeference *place, Error *error);
void georeference_regrid(Georeference *place, Regrid regrid);

/* The raster's own. A grid that lies nowhere still records its cells, from an origin at its
 * south-west corner; tiles count from the north-west corner of their whole, which each knows. */
void georeference_to_write(const Raster *raster, Georeference *place);

/* Whether the axes are finite and span an area. */
bool georeference_is_usable(const Georeference *place);

/* Sets the raster's cell size from its georeference. Angles become metres on the ground at the
 * centre's latitude; a projection's units become metres on the map. */
void georeference_measure_cells(Raster *raster);

/* Whether the raster's cells are those that measuring would give a grid of that size. */
bool georeference_gives_cells(const Raster *raster, int width, int height);

/* Returns the metres in the unit of height that the keys name, and makes them name metres. */
double georeference_take_height_unit(Georeference *place);

/* The outer corner of the cell at that column and row, in the map's units. */
void georeference_corner(const Georeference *place, int column, int row, double *x, double *y);

/* A coordinate system, as formats other than GeoTIFF name one. Zero is "not known". */
typedef struct {
    int code; /* EPSG's */
    bool geographic;
    double unit; /* in metres, or in radians if it is geographic */
    double radius_m, inverse_flattening;
    const char *wkt; /* its well-known text, which need not end in a NUL */
    size_t wkt_length;
} CoordinateSystem;

enum { EPSG_WGS84 = 4326, EPSG_WEB_MERCATOR = 3857 };

#define WGS84_RADIUS_M 6378137.0 /* also that of Web Mercator's sphere */
#define WGS84_INVERSE_FLATTENING 298.257223563
#define WGS84_SYSTEM ((CoordinateSystem){.code = EPSG_WGS84, .geographic = true})

/* Replaces the keys. Position (0, 0) is then the first cell's centre if `is_point`. */
void georeference_set_system(Georeference *place, CoordinateSystem system, bool is_point);

/* Whether the keys say anything of a system or its unit. */
bool georeference_has_system(const Georeference *place);

/* All but the ellipsoid. The text points into `place`. */
CoordinateSystem georeference_system(const Georeference *place);

/* Gives the raster a copy of `place`, and measures its cells. */
bool georeference_attach(Raster *raster, const Georeference *place, Error *error);

/* If the raster's place names no system, and its heights make sense only with cells in degrees,
 * makes that system WGS84 and measures the cells again, with a notice about the file `name`.
 * A `given_cell_m` above 0 (--cell-m) leaves nothing to guess. */
void georeference_guess_degrees(Raster *raster, const char *name, double given_cell_m);

#define METRES_PER_FOOT 0.3048
#define METRES_PER_SURVEY_FOOT (1200.0 / 3937.0)
