/* Web Mercator stretches the ground by 1 / cos(latitude), which is cosh(y / R). */
#include "io/ground.h"

#include "io/georeference.h"
#include "math/elementary.h"

static const double WORTH_TELLING = 0.99;

static void mercator_undo(Raster *raster, const char *name) {
    double x;
    double north;
    double south;
    georeference_corner(raster->georeference, 0, 0, &x, &north);
    georeference_corner(raster->georeference, raster->width, raster->height, &x, &south);
    const double turn = fmin(fabs(north + south) / 2 / WGS84_RADIUS_M, M_PI);
    const double growth = (double)math_exp((float)turn);
    const double share = 2 / (growth + 1 / growth);
    raster->cell_x_m *= share;
    raster->cell_y_m *= share;
    if (share < WORTH_TELLING) {
        notice("%s: is in Web Mercator; on the ground its cells are %.4g x %.4g m (see --cell-m)",
               name, raster->cell_x_m, raster->cell_y_m);
    }
}

void raster_bring_to_ground(Raster *raster, const char *name, bool cells_are_given,
                            bool is_scaled) {
    /* A file with a recipe has had its cells and heights settled. */
    if (raster->recipe || !raster->georeference || !georeference_has_system(raster->georeference)) {
        return;
    }
    const CoordinateSystem system = georeference_system(raster->georeference);
    if (system.code == EPSG_WEB_MERCATOR && !cells_are_given &&
        georeference_gives_cells(raster, raster->width, raster->height)) {
        mercator_undo(raster, name);
    }
    const bool in_feet = !system.geographic && fabs(system.unit / METRES_PER_FOOT - 1) < 1e-3;
    if (in_feet && !raster->states_height_unit && !is_scaled) {
        notice(
            "%s: its cells are in feet and its heights name no unit, so they are read as metres; "
            "if they are feet, add --set layers.import.scale=0.3048",
            name);
    }
}
