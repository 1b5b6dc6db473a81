/* The transform layer. */
#include "grid/field.h"
#include "stack/layer.h"
#include "terrain/shaping/carry.h"
#include "terrain/shaping/carry_kernel.h"

typedef enum { MIRROR_NONE, MIRROR_EAST_WEST, MIRROR_NORTH_SOUTH } Mirror;
static const char *const MIRRORS[] = {"none", "east_west", "north_south", NULL};

typedef struct {
    Mirror mirror;
    float scale, rotate_deg;
    double shift_m[2];
    float height_scale;
} Transform;

static const Param PARAMS[] = {
    PARAM(Transform, mirror, PARAM_CHOICE, "\"none\"", 0, 0, "",
          "Which sides change places, first.", .choices = MIRRORS),
    PARAM(Transform, scale, PARAM_FLOAT, "1", 0.01, 100, "",
          "How much wider forms become, about the middle. When edges wrap: 1, 1/2, 1/3, ..."),
    PARAM(Transform, rotate_deg, PARAM_FLOAT, "0", -360, 360, "degrees",
          "Clockwise about the middle. When edges wrap, in quarter turns."),
    PARAM(Transform, shift_m, PARAM_PAIR, "[0, 0]", -1e8, 1e8, "m",
          "How far the ground then moves: [east, north]."),
    PARAM(Transform, height_scale, PARAM_FLOAT, "1", -100, 100, "",
          "Multiplies heights. Under 0, it turns the ground upside down."),
    {0},
};

/* Of a source cell's new width: the smoothing that shrunk ground needs. */
static const float ALIAS_SMOOTHING = 0.4f;

/* Exact at quarter turns, which then move samples without blurring them. */
static Vec3 turn_of(float degrees) {
    const Vec3 turn = vec3_bearing(degrees * RADIANS_PER_DEGREE, 0);
    const bool quarter = floorf(degrees / 90) * 90 == degrees;
    return quarter ? vec3(floorf(turn.x + 0.5f), floorf(turn.y + 0.5f), 0) : turn;
}

/* Only a whole number of copies, along the axes, still tiles. */
static Transform tiling_nearest(const Pass *pass) {
    const Transform *asked = pass->params;
    Transform nearest = *asked;
    nearest.scale = 1 / maxf(floorf(1 / asked->scale + 0.5f), 1);
    nearest.rotate_deg = 90 * floorf(asked->rotate_deg / 90 + 0.5f);
    if (!pass->coarser && device_is_live(pass->device) &&
        (fabsf(nearest.scale / asked->scale - 1) > 0.02f ||
         nearest.rotate_deg != asked->rotate_deg)) {
        notice("transform: the map must still tile, so it takes scale %g and rotate_deg %g",
               (double)nearest.scale, (double)nearest.rotate_deg);
    }
    return nearest;
}

/* The inverse, since each cell asks where its ground comes from. Rows run south. */
static void ground_move(const Pass *pass, const Transform *transform) {
    const Grid grid = pass->terrain->grid;
    const Vec3 turn = vec3_scale(turn_of(transform->rotate_deg), 1 / transform->scale);
    const float flip_x = transform->mirror == MIRROR_EAST_WEST ? -1 : 1;
    const float flip_y = transform->mirror == MIRROR_NORTH_SOUTH ? -1 : 1;
    /* A quarter turn of an oblong tile is stretched to fit it. */
    const float x_per_y = grid.edges == EDGES_WRAP ? (float)grid.width / (float)grid.height
                                                   : grid.cell_y_m / grid.cell_x_m;
    AffineRow rows[2] = {{.by_x = flip_x * turn.y, .by_y = flip_x * turn.x * x_per_y},
                         {.by_x = flip_y * -turn.x / x_per_y, .by_y = flip_y * turn.y}};
    const float shift_x = (float)transform->shift_m[0] / grid.cell_x_m;
    const float shift_y = (float)-transform->shift_m[1] / grid.cell_y_m;
    const int sizes[2] = {grid.width, grid.height};
    for (int r = 0; r < 2; r++) {
        rows[r].at_middle =
            0.5f * (float)(sizes[r] - 1) - fmaf(rows[r].by_x, shift_x, rows[r].by_y * shift_y);
    }
    float *x = DEVICE_NEW(pass->device, float, grid_cells(grid));
    float *y = DEVICE_NEW(pass->device, float, grid_cells(grid));
    RUN_CELLS(pass->device, transform_aim, grid, .x = x, .y = y, .grid = grid, .row_x = rows[0],
              .row_y = rows[1]);
    const float excess = maxf(1 / (transform->scale * transform->scale) - 1, 0);
    terrain_carry(pass->device, pass->terrain, x, y,
                  ALIAS_SMOOTHING * grid_cell_m(grid) * sqrtf(excess));
}

static void run(const Pass *pass) {
    Terrain *terrain = pass->terrain;
    const Transform transform =
        terrain->grid.edges == EDGES_WRAP ? tiling_nearest(pass) : *(Transform *)pass->params;
    ground_move(pass, &transform);
    const int cells = grid_cells(terrain->grid);
    field_scale(pass->device, terrain->fields[FIELD_HEIGHT], transform.height_scale, NO_LEAST,
                cells);
    field_scale(pass->device, terrain->fields[FIELD_SEDIMENT], transform.height_scale, 0, cells);
    terrain->grid.sea.level_m *= transform.height_scale;
}

const LayerType TRANSFORM_LAYER = {
    .name = "transform",
    .help = "Mirrors, scales, turns and shifts the ground, with all that lies on it.",
    .example = "{ 'type': 'transform', 'rotate_deg': 30, 'scale': 1.5, 'shift_m': [500, 0] }",
    .params = PARAMS,
    .params_bytes = sizeof(Transform),
    .run = run};
