/* A volume's distance is a function that the host has. A planet's ground is fetched in small
 * squares of the tiles' own samples, from coarse to fine, until one shows that the ground is far.
 */
#include "orbit/collide/landfall.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    SQUARE_CELLS = 16,
    SQUARE_SIDE = SQUARE_CELLS + 1,
    SQUARE_SAMPLES = SQUARE_SIDE * SQUARE_SIDE
};
enum { SHELVES = 256, SHELF_SQUARES = 4, LEVELS_APART = 2 };

/* From so many of a level's cells above its ground, the forms that it lacks and the slopes all
 * round leave at least this share of that height free. */
static const double CLEAR_CELLS = 8;
static const double CLEAR_SHARE = 0.4;

/* Differences of a float's distance need a step of some hundred of its own. */
static const double LEAST_STEP_SHARE = 2e-5;

typedef struct {
    Tile address;   /* but counted in squares */
    uint64_t asked; /* when it last was; 0 if it is empty */
    double heights_m[SQUARE_SAMPLES];
} GroundSquare;

struct Landfall {
    Device *device;
    const Embodiment *embodiment;
    double grain_m;
    Sculpture solid;
    int coarsest, finest; /* levels */
    uint64_t askings;
    GroundSquare *squares;
};

static double level_cell_m(const Guise *guise, int level) {
    return 2 * guise->radius_m / level_cells(level);
}

static void square_fetch(const Landfall *landfall, GroundSquare *square) {
    Device *device = landfall->device;
    const int mark = device_mark(device);
    const Tile at = square->address;
    const Panel panel = {(double)SQUARE_CELLS * at.x, (double)SQUARE_CELLS * at.y,
                         level_cells(at.level), at.face};
    Panel *there = DEVICE_NEW(device, Panel, 1);
    device_upload(device, there, &panel, sizeof panel);
    Harvest harvest = {.exact_m = DEVICE_NEW(device, double, SQUARE_SAMPLES)};
    harvest.shape[SHAPE_WATER] = DEVICE_NEW(device, float, SQUARE_SAMPLES);
    planet_sample(
        &landfall->embodiment->planet,
        (Layout){
            .kind = LAYOUT_PANELS, .width = SQUARE_SIDE, .height = SQUARE_SIDE, .panels = there},
        &harvest);
    float water_m[SQUARE_SAMPLES];
    device_download(device, square->heights_m, harvest.exact_m, sizeof square->heights_m);
    device_download(device, water_m, harvest.shape[SHAPE_WATER], sizeof water_m);
    device_release(device, mark);
    for (int i = 0; i < SQUARE_SAMPLES; i++) {
        square->heights_m[i] = maxd(square->heights_m[i], (double)water_m[i]);
    }
}

Landfall *landfall_begin(Device *device, const Embodiment *embodiment, double grain_m) {
    const Guise *guise = embodiment->guise;
    Landfall *landfall = memory_new(1, sizeof *landfall);
    *landfall = (Landfall){.device = device, .embodiment = embodiment, .grain_m = grain_m};
    if (guise->kind == GUISE_VOLUME) {
        landfall->solid = sculptor_on_host(&embodiment->volume.sculptor);
        return landfall;
    }
    int level = 0;
    while (level < TILE_DEEPEST_LEVEL && level_cell_m(guise, level) > grain_m) {
        level++;
    }
    landfall->finest = level;
    while (level >= LEVELS_APART && CLEAR_CELLS * level_cell_m(guise, level - LEVELS_APART) <
                                        guise->reach_m - guise->radius_m) {
        level -= LEVELS_APART;
    }
    landfall->coarsest = level;
    landfall->squares = memory_new((size_t)SHELVES * SHELF_SQUARES, sizeof(GroundSquare));
    return landfall;
}

void landfall_end(Landfall *landfall) {
    if (landfall) {
        free(landfall->squares);
        free(landfall);
    }
}

/* Neighbours lie on different shelves. A shelf gives up the square that has waited longest. */
static const GroundSquare *square_find(Landfall *landfall, Tile at) {
    const int place = (at.x % 16 + 16 * (at.y % 16) + 37 * at.level + 101 * at.face) % SHELVES;
    GroundSquare *shelf = landfall->squares + (ptrdiff_t)place * SHELF_SQUARES;
    GroundSquare *oldest = shelf;
    for (GroundSquare *square = shelf; square < shelf + SHELF_SQUARES; square++) {
        const Tile own = square->address;
        if (square->asked && own.x == at.x && own.y == at.y && own.level == at.level &&
            own.face == at.face) {
            square->asked = ++landfall->askings;
            return square;
        }
        oldest = square->asked < oldest->asked ? square : oldest;
    }
    oldest->address = at;
    oldest->asked = ++landfall->askings;
    square_fetch(landfall, oldest);
    return oldest;
}

static double ground_m(Landfall *landfall, Vec3d up, int level) {
    const int face = cube_face_of(up);
    const Vec3d parts = cube_into(face, up);
    const double cells = level_cells(level);
    const double x = 0.5 * cells * (parts.x / parts.z + 1);
    const double y = 0.5 * cells * (parts.y / parts.z + 1);
    const int column = (int)clampd(x, 0, cells - 1);
    const int row = (int)clampd(y, 0, cells - 1);
    const GroundSquare *square =
        square_find(landfall, (Tile){face, level, column / SQUARE_CELLS, row / SQUARE_CELLS});
    const double *top =
        &square->heights_m[row % SQUARE_CELLS * SQUARE_SIDE + column % SQUARE_CELLS];
    const double *bottom = top + SQUARE_SIDE;
    const double upper = mixd(top[0], top[1], x - column);
    const double lower = mixd(bottom[0], bottom[1], x - column);
    return mixd(upper, lower, y - row);
}

static double ground_slope(Landfall *landfall, Vec3d up, Vec3d along, double step_m) {
    const double turn = step_m / landfall->embodiment->guise->radius_m;
    return (ground_m(landfall, vec3d_step(up, along, turn), landfall->finest) -
            ground_m(landfall, vec3d_step(up, along, -turn), landfall->finest)) /
           (2 * step_m);
}

/* The slope is that of more ground the higher one is, so that neither it nor the gap jumps. */
static LandfallGap planet_gap(Landfall *landfall, Vec3d up, double out_m) {
    const Guise *guise = landfall->embodiment->guise;
    const double true_m = LANDFALL_TRUE_GRAINS * landfall->grain_m / CLEAR_SHARE;
    for (int level = landfall->coarsest; level < landfall->finest; level += LEVELS_APART) {
        const double over_m = out_m - guise->radius_m - ground_m(landfall, up, level);
        if (over_m > maxd(CLEAR_CELLS * level_cell_m(guise, level), true_m)) {
            return (LandfallGap){CLEAR_SHARE * over_m, up};
        }
    }
    const double over_m = out_m - guise->radius_m - ground_m(landfall, up, landfall->finest);
    const double step_m =
        0.5 * level_cell_m(guise, landfall->finest) + 0.5 * mind(fabs(over_m), true_m);
    const Vec3d east =
        vec3d_unit(vec3d_cross(fabs(up.z) < 0.9 ? vec3d(0, 0, 1) : vec3d(1, 0, 0), up));
    const Basis place = {east, vec3d_cross(up, east), up};
    const double slopes[] = {ground_slope(landfall, up, place.x, step_m),
                             ground_slope(landfall, up, place.y, step_m)};
    const Vec3d normal = vec3d_unit(vec3d(-slopes[0], -slopes[1], 1));
    return (LandfallGap){over_m * normal.z, basis_out_of(&place, normal)};
}

static double solid_m(const Landfall *landfall, Vec3d at_m) {
    return (double)sculpture_blurred_m(&landfall->solid, vec3d_narrowed(at_m),
                                       (float)(0.5 * landfall->grain_m));
}

static double solid_slope(const Landfall *landfall, Vec3d at_m, Vec3d axis, double step_m) {
    return (solid_m(landfall, vec3d_step(at_m, axis, step_m)) -
            solid_m(landfall, vec3d_step(at_m, axis, -step_m))) /
           (2 * step_m);
}

/* Its distance is true only where it has a slope of 1, so near the surface that is measured. */
static LandfallGap volume_gap(const Landfall *landfall, Vec3d up, Vec3d at_m) {
    const double distance_m = solid_m(landfall, at_m);
    const double safe_m = distance_m / (double)landfall->solid.steepness;
    if (safe_m > LANDFALL_TRUE_GRAINS * landfall->grain_m) {
        return (LandfallGap){safe_m, up};
    }
    const double step_m = maxd(0.25 * landfall->grain_m, LEAST_STEP_SHARE * vec3d_length(at_m));
    const Vec3d slope = {solid_slope(landfall, at_m, vec3d(1, 0, 0), step_m),
                         solid_slope(landfall, at_m, vec3d(0, 1, 0), step_m),
                         solid_slope(landfall, at_m, vec3d(0, 0, 1), step_m)};
    const double steepness = vec3d_length(slope);
    return (LandfallGap){distance_m / maxd(steepness, 1), steepness > 0 ? vec3d_unit(slope) : up};
}

LandfallGap landfall_gap(Landfall *landfall, Vec3d at_m) {
    const Guise *guise = landfall->embodiment->guise;
    const double out_m = vec3d_length(at_m);
    const Vec3d up = out_m > 1e-100 ? vec3d_unit(at_m) : vec3d(0, 0, 1);
    if (guise->kind == GUISE_PLANET && !device_is_live(landfall->device)) {
        square_fetch(landfall, landfall->squares);
        return (LandfallGap){out_m - guise->radius_m, up};
    }
    const double beyond_m = out_m - guise->reach_m;
    if (!(beyond_m <= LANDFALL_TRUE_GRAINS * landfall->grain_m)) {
        return (LandfallGap){beyond_m, up};
    }
    return guise->kind == GUISE_PLANET ? planet_gap(landfall, up, out_m)
                                       : volume_gap(landfall, up, vec3d_add(at_m, guise->center_m));
}
