/* The sculpt layer. A stroke is launched over the cells that it can reach, not over the map. */
#include "grid/field.h"
#include "stack/layer.h"
#include "terrain/generators/patch.h"
#include "terrain/generators/stroke.h"
#include "terrain/shaping/gaussian.h"

typedef struct {
    cJSON *strokes;
} Sculpt;

static const Param PARAMS[] = {
    PARAM(
        Sculpt, strokes, PARAM_LIST, "[]", 0, 0, "",
        "In order. Each has a brush (raise, lower, flatten or smooth), points ([[east, north], "
        "...]), radius_m (300), strength (1), falloff (the share of the radius that fades: 1) and "
        "height_m (how far to raise or lower: 100; or the level to flatten to: that of the first "
        "point)."),
    {0},
};

enum { FILE_EDITED, FILE_ORIGINAL };

static const float USUAL_LIFT_M = 100;
static const float SMOOTHING = 0.25f; /* the deviation of the blur, as a share of the radius */
/* A dab finds the nearest copy of a cell to its middle, so on a wrapping map it must be short. */
static const float DABS_ACROSS_MAP = 8;
enum { MOST_DABS_A_LEG = 64 };

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    const Sculpt *sculpt = params;
    if (!json_text(node, "file") != !json_text(node, "original")) {
        return FAIL_AT(json, node, path, error,
                       "file and original go together: the edited heights, and those that they "
                       "were made from");
    }
    return strokes_check(json, sculpt->strokes, path, error);
}

/* Finds the cells of one axis between two positions, in cells. Returns how many there are. */
static int cells_between(float from, float to, int size, Edges edges, int *first) {
    if (edges != EDGES_WRAP) {
        *first = clampi(floor_to_int(from), 0, size);
        return clampi(floor_to_int(to) + 1, *first, size) - *first;
    }
    *first = (floor_to_int(from) % size + size) % size;
    return mini(floor_to_int(to - from) + 3, size);
}

/* The cells within `reach_m` of a rectangle. */
static Window window_round(Grid grid, Offset low, Offset high, float reach_m) {
    const Vec3 corner = grid_place(grid, 0, 0, 0);
    Window window = {0};
    window.width = cells_between((low.east - reach_m - corner.x) / grid.cell_x_m,
                                 (high.east + reach_m - corner.x) / grid.cell_x_m, grid.width,
                                 grid.edges, &window.x);
    window.height = cells_between((corner.y - high.north - reach_m) / grid.cell_y_m,
                                  (corner.y - low.north + reach_m) / grid.cell_y_m, grid.height,
                                  grid.edges, &window.y);
    return window;
}

/* A rectangle round a stroke's points so far. */
typedef struct {
    Offset low, high;
} StrokeBounds;

static StrokeBounds bounds_with(StrokeBounds bounds, Offset point) {
    return (StrokeBounds){
        {minf(bounds.low.east, point.east), minf(bounds.low.north, point.north)},
        {maxf(bounds.high.east, point.east), maxf(bounds.high.north, point.north)}};
}

static float reach_of(Grid grid, const Stroke *stroke) {
    return stroke->radius_m + grid_cell_m(grid);
}

static void leg_trace(const Pass *pass, float *weights, const Stroke *stroke, Offset from,
                      Offset to) {
    const Grid grid = pass->terrain->grid;
    const float maps = maxf(fabsf(to.east - from.east) / grid_side_x_m(grid),
                            fabsf(to.north - from.north) / grid_side_y_m(grid));
    const int dabs = clampi(floor_to_int(DABS_ACROSS_MAP * maps) + 1, 1, MOST_DABS_A_LEG);
    const Offset half = {0.5f * (to.east - from.east) / (float)dabs,
                         0.5f * (to.north - from.north) / (float)dabs};
    for (int i = 0; i < dabs; i++) {
        const float t = ((float)i + 0.5f) / (float)dabs;
        const Offset middle = {mix(from.east, to.east, t), mix(from.north, to.north, t)};
        const Window window = window_round(
            grid, (Offset){middle.east - fabsf(half.east), middle.north - fabsf(half.north)},
            (Offset){middle.east + fabsf(half.east), middle.north + fabsf(half.north)},
            reach_of(grid, stroke));
        if (window.width > 0 && window.height > 0) {
            RUN_GRID(pass->device, stroke_dab, window.width, window.height, .weights = weights,
                     .grid = grid, .window = window, .middle = middle, .half = half,
                     .radius_m = stroke->radius_m, .falloff = stroke->falloff);
        }
    }
}

/* Allocates what the brush draws the ground towards, if that depends on the ground. */
static const float *target_new(const Pass *pass, const Stroke *stroke) {
    const Grid grid = pass->terrain->grid;
    const float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    float *target_m = NULL;
    if (stroke->brush == BRUSH_SMOOTH) {
        target_m = DEVICE_NEW(pass->device, float, grid_cells(grid));
        gaussian_smooth(pass->device, target_m, height_m, grid, SMOOTHING * stroke->radius_m);
    } else if (stroke->brush == BRUSH_FLATTEN && isnan(stroke->height_m)) {
        target_m = DEVICE_NEW(pass->device, float, 1);
        RUN_LIST(pass->device, stroke_probe, 1, .level_m = target_m, .height_m = height_m,
                 .grid = grid, .place = stroke_point(stroke->points->child));
    }
    return target_m;
}

/* `weights` is all 0 before and after. */
static void stroke_replay(const Pass *pass, float *weights, const Stroke *stroke) {
    const Grid grid = pass->terrain->grid;
    const int mark = device_mark(pass->device);
    const cJSON *first = stroke->points->child;
    Offset from = stroke_point(first);
    StrokeBounds bounds = {from, from};
    for (const cJSON *point = first->next ? first->next : first; point; point = point->next) {
        leg_trace(pass, weights, stroke, from, stroke_point(point));
        from = stroke_point(point);
        bounds = bounds_with(bounds, from);
    }
    const Window window = window_round(grid, bounds.low, bounds.high, reach_of(grid, stroke));
    const float *target_m = target_new(pass, stroke);
    if (window.width > 0 && window.height > 0) {
        RUN_GRID(pass->device, stroke_apply, window.width, window.height,
                 .ground = GROUND_OF(pass->terrain), .weights = weights, .target_m = target_m,
                 .grid = grid, .window = window, .brush = stroke->brush,
                 .strength = stroke->strength,
                 .height_m = isnan(stroke->height_m) ? USUAL_LIFT_M : stroke->height_m);
    }
    device_release(pass->device, mark);
}

static void edit_replay(const Pass *pass) {
    Device *device = pass->device;
    const int mark = device_mark(device);
    const Grid grid = pass->terrain->grid;
    const Patch edited = patch_new(pass, FILE_EDITED, grid);
    const Patch original = patch_new(pass, FILE_ORIGINAL, grid);
    RUN_LIST(device, edit_apply, grid_cells(grid), .ground = GROUND_OF(pass->terrain),
             .edited_m = edited.height_m, .edited_valid = edited.valid,
             .original_m = original.height_m, .original_valid = original.valid);
    device_release(device, mark);
}

static void run(const Pass *pass) {
    const Sculpt *sculpt = pass->params;
    if (pass->files[FILE_EDITED]) {
        edit_replay(pass);
    }
    const int cells = grid_cells(pass->terrain->grid);
    float *weights = field_new_filled(pass->device, 0, cells);
    for (cJSON *node = sculpt->strokes->child; node; node = node->next) {
        const Stroke stroke = stroke_of(node);
        stroke_replay(pass, weights, &stroke);
    }
}

const LayerType SCULPT_LAYER = {
    .name = "sculpt",
    .help = "Replays edits on whatever lies below: brush strokes, or the difference of two files.",
    .example = "{ 'type': 'sculpt', 'strokes': [ { 'brush': 'raise', 'points': [[-2000, 0], "
               "[1500, 900]], 'radius_m': 800, 'height_m': 400 }, { 'brush': 'flatten', 'points': "
               "[[0, -2000]], 'radius_m': 700, 'falloff': 0.5 } ] }",
    .params = PARAMS,
    .params_bytes = sizeof(Sculpt),
    .keeps = ALL_FIELDS & ~(FIELD_BIT(FIELD_HEIGHT) | FIELD_BIT(FIELD_SEDIMENT)),
    .files = {{"file", "Heights that were edited elsewhere, stretched over the terrain.",
               .optional = true},
              {"original", "The same before the edit. The difference is added before the strokes.",
               .optional = true}},
    .check = check,
    .run = run};
