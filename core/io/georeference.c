/* Moves a georeference to another grid, and reads units from its keys (OGC GeoTIFF 1.1). */
#include "io/georeference.h"

#include "base/array.h"
#include "io/geokeys.h"
#include "math/elementary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of a grid that may be in degrees: its largest cell, and the slope beyond which metres are absurd.
 * In degrees that is a fall of 0.2 m in a kilometre. */
static const double MOST_CELL_DEG = 0.25;
static const double ABSURD_SLOPE = 20;
/* A laboratory's model begins near the origin and is narrow. On Earth that is the Gulf of Guinea.
 */
static const double MODEL_OFFSET = 1;
static const double MODEL_BREADTH = 4;

/* Vertical systems whose code alone says feet: NAVD88 twice, and NGVD29. */
static const struct {
    uint16_t code, metric_code;
    double unit_m;
} SYSTEMS_IN_FEET[] = {
    {6360, 5703, METRES_PER_SURVEY_FOOT},
    {8228, 5703, METRES_PER_FOOT},
    {5702, 7968, METRES_PER_SURVEY_FOOT},
};

static void change_key_code(Georeference *place, int id, uint16_t code) {
    const int word = geokey_find(place, id, IN_DIRECTORY);
    if (word) {
        place->key_words[word] = code;
    }
}

static double key_number(const Georeference *place, int id, double otherwise) {
    const int word = geokey_find(place, id, TAG_KEY_NUMBERS);
    const bool found = word && place->key_words[word] < place->number_count;
    return found ? place->numbers[place->key_words[word]] : otherwise;
}

static double key_unit(const Georeference *place, int id, double otherwise) {
    const double size = geokey_unit_size(geokey_code(place, id));
    return size > 0 ? size : otherwise;
}

/* How far position (0, 0) lies inside the outer corner, in cells. */
static double origin_inset(const Georeference *place) {
    return geokey_code(place, KEY_RASTER_TYPE) == PIXEL_IS_POINT ? 0.5 : 0;
}

static double axis_at(MapAxis axis, double column, double row) {
    return axis.origin + column * axis.per_column + row * axis.per_row;
}

Georeference *georeference_copy(const Georeference *place, Error *error) {
    Georeference *copy = malloc(sizeof *copy);
    if (!copy) {
        error_set(error, ERROR_RUNNING, "out of memory");
        return NULL;
    }
    *copy = *place;
    return copy;
}

void georeference_regrid(Georeference *place, Regrid regrid) {
    const double inset = origin_inset(place);
    const double column = regrid.corner_x + inset * (regrid.stretch_x - 1);
    const double row = regrid.corner_y + inset * (regrid.stretch_y - 1);
    MapAxis *axes[] = {&place->x, &place->y};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        *axes[i] = (MapAxis){.origin = axis_at(*axes[i], column, row),
                             .per_column = axes[i]->per_column * regrid.stretch_x,
                             .per_row = axes[i]->per_row * regrid.stretch_y};
    }
}

void georeference_corner(const Georeference *place, int column, int row, double *x, double *y) {
    const double inset = origin_inset(place);
    *x = axis_at(place->x, column - inset, row - inset);
    *y = axis_at(place->y, column - inset, row - inset);
}

void georeference_to_write(const Raster *raster, Georeference *place) {
    if (raster->georeference) {
        *place = *raster->georeference;
        return;
    }
    const Window tile = raster->tile;
    *place =
        (Georeference){.x = {.origin = tile.x * raster->cell_x_m, .per_column = raster->cell_x_m},
                       .y = {.origin = (tile.width ? -tile.y : raster->height) * raster->cell_y_m,
                             .per_row = -raster->cell_y_m}};
}

bool georeference_is_usable(const Georeference *place) {
    const double area =
        place->x.per_column * place->y.per_row - place->x.per_row * place->y.per_column;
    return isfinite(place->x.origin) && isfinite(place->y.origin) && isnormal(area);
}

static bool is_geographic(const Georeference *place) {
    const int model = geokey_code(place, KEY_MODEL_TYPE);
    if (model && model != USER_DEFINED) {
        return model == MODEL_GEOGRAPHIC;
    }
    size_t length = 0;
    const char *wkt = geokey_wkt(place, &length);
    if (wkt) {
        return strncmp(wkt, "GEOG", strlen("GEOG")) == 0;
    }
    return !model && geokey_code(place, KEY_GEOGRAPHIC_SYSTEM) &&
           !geokey_code(place, KEY_PROJECTED_SYSTEM);
}

/* A file may leave its unit to the system's EPSG code. The name beside it then tells, as in
 * "NAD83 / California zone 3 (ftUS) + NAVD88 height", where the second part is vertical. */
static double linear_unit_m(const Georeference *place) {
    const size_t name_length = strcspn(place->text, "+|");
    double named = 1;
    if (memmem(place->text, name_length, "(ftUS)", strlen("(ftUS)"))) {
        named = METRES_PER_SURVEY_FOOT;
    } else if (memmem(place->text, name_length, "(ft)", strlen("(ft)"))) {
        named = METRES_PER_FOOT;
    }
    return key_unit(place, KEY_LINEAR_UNIT, key_number(place, KEY_LINEAR_UNIT_SIZE, named));
}

static double flattening_of(const Georeference *place, double radius_m) {
    const double polar_m = key_number(place, KEY_SEMI_MINOR_AXIS, 0);
    const double inverse = key_number(place, KEY_INVERSE_FLATTENING, WGS84_INVERSE_FLATTENING);
    if (polar_m > 0) {
        return 1 - polar_m / radius_m;
    }
    return inverse > 0 ? 1 / inverse : 0;
}

/* With w² = 1 - e² sin² φ, a radian spans a cos φ / w eastward and a (1 - e²) / w³ northward. */
static void angular_units_m(const Raster *raster, double *east_m, double *north_m) {
    const Georeference *place = raster->georeference;
    const double radians = key_unit(place, KEY_ANGULAR_UNIT, DEGREE);
    const double inset = origin_inset(place);
    const double latitude =
        radians * axis_at(place->y, raster->width / 2.0 - inset, raster->height / 2.0 - inset);
    const double cosine = fabs(latitude) < M_PI / 2 ? math_cos_double(latitude) : 0;
    const double radius_m = key_number(place, KEY_SEMI_MAJOR_AXIS, WGS84_RADIUS_M);
    const double flattening = flattening_of(place, radius_m);
    const double eccentricity_squared = flattening * (2 - flattening);
    const double w = sqrt(1 - eccentricity_squared * (1 - cosine * cosine));
    *east_m = radians * radius_m * cosine / w;
    *north_m = radians * radius_m * (1 - eccentricity_squared) / (w * w * w);
}

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

void georeference_measure_cells(Raster *raster) {
    const Georeference *place = raster->georeference;
    double east_m = linear_unit_m(place);
    double north_m = east_m;
    if (is_geographic(place)) {
        angular_units_m(raster, &east_m, &north_m);
    }
    const double x_m = length_of(place->x.per_column * east_m, place->y.per_column * north_m);
    const double y_m = length_of(place->x.per_row * east_m, place->y.per_row * north_m);
    const bool known = isnormal(x_m) && isnormal(y_m);
    raster->cell_x_m = known ? x_m : 0;
    raster->cell_y_m = known ? y_m : 0;
}

/* Cells this close to what the georeference gives came from it, and not from --cell-m. */
#define MEASURED_TOLERANCE 1e-9

bool georeference_gives_cells(const Raster *raster, int width, int height) {
    Raster whole = {.width = width, .height = height, .georeference = raster->georeference};
    georeference_measure_cells(&whole);
    return fabs(whole.cell_x_m - raster->cell_x_m) <= MEASURED_TOLERANCE * raster->cell_x_m &&
           fabs(whole.cell_y_m - raster->cell_y_m) <= MEASURED_TOLERANCE * raster->cell_y_m;
}

bool georeference_attach(Raster *raster, const Georeference *place, Error *error) {
    free(raster->georeference);
    raster->georeference = georeference_copy(place, error);
    if (raster->georeference) {
        georeference_measure_cells(raster);
    }
    return raster->georeference != NULL;
}

CoordinateSystem georeference_system(const Georeference *place) {
    CoordinateSystem system = {.geographic = is_geographic(place)};
    system.unit =
        system.geographic ? key_unit(place, KEY_ANGULAR_UNIT, DEGREE) : linear_unit_m(place);
    const int code =
        geokey_code(place, system.geographic ? KEY_GEOGRAPHIC_SYSTEM : KEY_PROJECTED_SYSTEM);
    system.code = code == USER_DEFINED ? 0 : code;
    system.wkt = geokey_wkt(place, &system.wkt_length);
    return system;
}

double georeference_take_height_unit(Georeference *place) {
    double unit_m = 1;
    uint16_t metric_system = USER_DEFINED;
    for (int i = 0; i < COUNT_OF(SYSTEMS_IN_FEET); i++) {
        if (SYSTEMS_IN_FEET[i].code == geokey_code(place, KEY_VERTICAL_SYSTEM)) {
            unit_m = SYSTEMS_IN_FEET[i].unit_m;
            metric_system = SYSTEMS_IN_FEET[i].metric_code;
        }
    }
    unit_m = key_unit(place, KEY_VERTICAL_UNIT, unit_m);
    if (unit_m != 1) {
        change_key_code(place, KEY_VERTICAL_SYSTEM, metric_system);
        change_key_code(place, KEY_VERTICAL_UNIT, UNIT_METRE);
    }
    return unit_m;
}

static bool could_be_degrees(const Raster *raster) {
    const Georeference *place = raster->georeference;
    double west, north, east, south;
    georeference_corner(place, 0, 0, &west, &north);
    georeference_corner(place, raster->width, raster->height, &east, &south);
    const double cell = fmax(raster->cell_x_m, raster->cell_y_m);
    const bool is_model = fmin(fabs(west), fabs(east)) <= MODEL_OFFSET &&
                          fmin(fabs(south), fabs(north)) <= MODEL_OFFSET &&
                          fmin(fabs(east - west), fabs(north - south)) < MODEL_BREADTH;
    return cell > 0 && cell <= MOST_CELL_DEG && !is_model &&
           fmax(fabs(west), fabs(east)) <= 360 + cell &&
           fmax(fabs(south), fabs(north)) <= 90 + cell;
}

/* Most steps between neighbours must be, so that neither a sea nor a few spikes decide. */
static bool is_absurdly_steep(const Raster *raster) {
    const float *heights = raster->channels[0].samples;
    const float absurd_m = (float)(ABSURD_SLOPE * fmax(raster->cell_x_m, raster->cell_y_m));
    const size_t strides[] = {1, (size_t)raster->width};
    size_t steps = 0;
    size_t cliffs = 0;
    for (int s = 0; s < COUNT_OF(strides); s++) {
        for (size_t i = strides[s]; i < raster_cell_count(raster); i++) {
            const float step_m = fabsf(heights[i] - heights[i - strides[s]]);
            steps += step_m > 0;
            cliffs += step_m > absurd_m;
        }
    }
    return 2 * cliffs > steps;
}

void georeference_guess_degrees(Raster *raster, const char *name, double given_cell_m) {
    Georeference *place = raster->georeference;
    /* A file with a recipe has had its cells settled. */
    if (!place || georeference_has_system(place) || given_cell_m > 0 || raster->recipe ||
        raster->content != RASTER_VALUES || !could_be_degrees(raster) ||
        !is_absurdly_steep(raster)) {
        return;
    }
    const double cell = raster->cell_y_m;
    georeference_set_system(place, WGS84_SYSTEM, origin_inset(place) > 0);
    georeference_measure_cells(raster);
    notice("%s: names no unit, and its cells of %g look like degrees; taking WGS84, with cells of "
           "%.4g x %.4g m (see --cell-m)",
           name, cell, raster->cell_x_m, raster->cell_y_m);
}
