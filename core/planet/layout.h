/* Where on a planet the samples of a picture lie. Valid as C and as CUDA. */
#pragma once
#include "planet/cube.h"

/* A square of samples on one face. */
typedef struct {
    double x, y;  /* of its first, in cells from the face's top left corner */
    double cells; /* along the face's side */
    int64_t face;
} Panel;

typedef enum {
    LAYOUT_PANELS,   /* squares as wide as it is, one under another */
    LAYOUT_EQUIRECT, /* cell centres, from the north and from longitude -180 */
    LAYOUT_PATCH,    /* a stereographic map, with north up and `basis` at its middle */
} LayoutKind;

typedef struct {
    LayoutKind kind;
    int width, height;
    const Panel *panels; /* on the device */
    Basis basis;
    double cell_m; /* in the middle of a patch */
    double blur_m; /* or 0 for the samples' own spacing */
} Layout;

INLINE Panel panel_of_tile(Tile tile, int border) {
    const Panel panel = {(double)TILE_CELLS * tile.x - border, (double)TILE_CELLS * tile.y - border,
                         level_cells(tile.level), tile.face};
    return panel;
}

/* u or v. */
INLINE double panel_coordinate(const Panel *panel, double first, double sample) {
    return (2 * (first + sample) - panel->cells) / panel->cells;
}

INLINE Layout layout_of_patch(Basis middle, double cell_m, int width, int height) {
    const Layout layout = {LAYOUT_PATCH, width, height, 0, middle, cell_m, 0};
    return layout;
}

typedef struct {
    Vec3d direction;
    double blur_m;
} Bearing;

INLINE Bearing layout_bearing(const Layout *layout, double radius_m, int x, int y) {
    Bearing bearing;
    if (layout->kind == LAYOUT_PANELS) {
        const Panel *panel = &layout->panels[y / layout->width];
        bearing.direction = cube_direction((int)panel->face, panel_coordinate(panel, panel->x, x),
                                           panel_coordinate(panel, panel->y, y % layout->width));
        bearing.blur_m = 2 * radius_m / panel->cells * cube_shrinking(bearing.direction);
    } else if (layout->kind == LAYOUT_EQUIRECT) {
        bearing.direction =
            basis_at(90 - 180 * (y + 0.5) / layout->height, 360 * (x + 0.5) / layout->width - 180)
                .z;
        bearing.blur_m = PRECISE_PI * radius_m * maxd(1.0 / layout->height, 2.0 / layout->width);
    } else {
        const double pace = 0.5 * layout->cell_m / radius_m;
        const double east = (x - 0.5 * (layout->width - 1)) * pace;
        const double north = (0.5 * (layout->height - 1) - y) * pace;
        const Vec3d parts = {2 * east, 2 * north, 1 - east * east - north * north};
        bearing.direction = vec3d_unit(basis_out_of(&layout->basis, parts));
        bearing.blur_m = layout->cell_m;
    }
    bearing.blur_m = layout->blur_m > 0 ? layout->blur_m : bearing.blur_m;
    return bearing;
}
