/* Chooses how many tiers a view needs and where each lies, and fills them. */
#include "render/ground/tiers_build.h"

#include "render/ground/pyramid.h"
#include "render/ground/tiers_kernel.h"

enum {
    SOUNDINGS = SOUNDING_COLUMNS * SOUNDING_ROWS,
    LEAST_SIDE = 32,
    MOST_SIDE = 768, /* in patches; under that, one for every two pixels */
    RIM = 2          /* patches between a pane and its samples' border, which is snapped */
};

/* A tier comes in when the nearest cells of its parent look so many times wider than a tier's
 * share of the picture. The first waits longer, which spares most views from the air. */
static const float FIRST_ONSET = 8;
static const float ONSET = 3.5f;
static const float ONSET_SPAN = 1.4f;

static const float AHEAD = 0.65f; /* of the nearest ground, in reaches of a pane */
static const float FARTHEST_IN_MAPS = 8;
static const float EYE_ROOM_M = 1.6f;
static const float FINEST_OF_PLACE = 2e-6f; /* floats cannot hold cells much finer */

typedef struct {
    float depths_m[SOUNDINGS];
    float patch_m, fine_m; /* the ground under the viewer */
} Survey;

static Survey survey_take(Device *device, const Ground *ground, const Camera *camera,
                          bool is_plain) {
    const int mark = device_mark(device);
    float *found = DEVICE_NEW(device, float, SOUNDINGS + 2);
    const float extent_m = grid_extent_m(ground->field.grid);
    RUN_GRID(device, tiers_sound, SOUNDING_COLUMNS, SOUNDING_ROWS, .depths_m = found,
             .field = ground->field, .camera = *camera, .nearest_m = 0.5f * ground->unit_m,
             .farthest_m = FARTHEST_IN_MAPS * extent_m + vec3_length(ground->viewer_m));
    RUN_LIST(device, tiers_stand, 1, .heights_m = found + SOUNDINGS, .ground = *ground,
             .is_plain = is_plain);
    Survey survey;
    device_download(device, &survey, found, sizeof survey);
    device_release(device, mark);
    return survey;
}

/* `onset_m` is the depth within which the tier is wanted. It lies on the ground that wants it, and
 * reaches as far on as it can without leaving the nearest. */
static Pane pane_choose(const Survey *survey, const Camera *camera, Grid grid, float onset_m) {
    const float reach = 0.5f * (float)(grid.width - 1) - RIM;
    Pane pane = {.reach_x_m = reach * grid.cell_x_m, .reach_y_m = reach * grid.cell_y_m};
    float nearest_m = onset_m;
    float sum_m = 0;
    float weights = 1e-9f;
    for (int n = 0; n < SOUNDINGS; n++) {
        const float depth_m = survey->depths_m[n];
        const float want = smoothstep(onset_m, onset_m / ONSET_SPAN, depth_m);
        nearest_m = minf(nearest_m, depth_m);
        pane.strength = maxf(pane.strength, want);
        sum_m += want * depth_m;
        weights += want;
    }
    const float focus_m =
        maxf(sum_m / weights, nearest_m + AHEAD * minf(pane.reach_x_m, pane.reach_y_m));
    pane.east_m = camera->position_m.x + focus_m * camera->forward.x;
    pane.north_m = camera->position_m.y + focus_m * camera->forward.y;
    return pane;
}

static Pane pane_nested(Pane pane, const Pane *outer) {
    const float play = 0.4f;
    pane.east_m = clampf(pane.east_m, outer->east_m - play * outer->reach_x_m,
                         outer->east_m + play * outer->reach_x_m);
    pane.north_m = clampf(pane.north_m, outer->north_m - play * outer->reach_y_m,
                          outer->north_m + play * outer->reach_y_m);
    pane.strength *= outer->strength;
    return pane;
}

/* The first sample of a tier whose middle is so many cells on. It is one of its parent's. */
static int first_sample(float middle, int side) {
    return 2 * floor_to_int(0.5f * middle + 0.5f) - side / 2;
}

static void tier_fill(Device *device, Heightfield *field, tiers_fill_args *fill) {
    const Heightfield *whole = &fill->ground.field;
    const Vec3 corner_m = grid_place(whole->grid, 0, 0, 0);
    const int side = field->patches_x;
    const int half = side / 2;
    fill->heights = (float *)field->heights;
    fill->cell_x_m = field->grid.cell_x_m;
    fill->cell_y_m = field->grid.cell_y_m;
    fill->first_x = first_sample((fill->pane.east_m - corner_m.x) / fill->cell_x_m, side);
    fill->first_y = first_sample((corner_m.y - fill->pane.north_m) / fill->cell_y_m, side);
    field->east_m = fmaf((float)(fill->first_x + half), fill->cell_x_m, corner_m.x);
    field->north_m = fmaf((float)(fill->first_y + half), -fill->cell_y_m, corner_m.y);
    /* More than a cubic's overshoot and any sculpture. */
    const float margin_m = 0.3f * (whole->high_m - whole->low_m) + 40 * fill->ground.unit_m;
    field->low_m = whole->low_m - margin_m;
    field->high_m = whole->high_m + margin_m;
    field->radius_m = whole->radius_m;
    field->alone = true;
    device_run(device, &tiers_fill, fill, side + 1, side + 1);
    pyramid_fill(device, field, NULL, 0);
}

Tiers tiers_build(Device *device, const Ground *ground, const Camera *camera, bool is_plain) {
    const int longer = maxi(camera->width, camera->height);
    const int side = clampi(longer / 8 * 4, LEAST_SIDE, MOST_SIDE);
    Tiers tiers = {.fields = {ground->field}};
    Grid grid = {.width = side + 1,
                 .height = side + 1,
                 .cell_x_m = ground->field.grid.cell_x_m,
                 .cell_y_m = ground->field.grid.cell_y_m};
    for (int tier = 1; tier <= TIERS_MOST; tier++) {
        grid.cell_x_m /= 2;
        grid.cell_y_m /= 2;
        tiers.fields[tier] = pyramid_new(device, grid, DEVICE_NEW(device, float, grid_cells(grid)));
    }
    const Survey survey = survey_take(device, ground, camera, is_plain);
    if (!device_is_live(device)) {
        return tiers;
    }
    tiers.nearest_m = survey.depths_m[0];
    for (int n = 1; n < SOUNDINGS; n++) {
        tiers.nearest_m = minf(tiers.nearest_m, survey.depths_m[n]);
    }
    const Vec3 viewer_m = ground->viewer_m;
    const float above_m = maxf(viewer_m.z - survey.patch_m, 0);
    tiers_fill_args fill = {
        .ground = *ground,
        .sink_m =
            maxf(survey.fine_m - survey.patch_m - maxf(above_m - EYE_ROOM_M, 0.2f * above_m), 0),
        .headroom_m = maxf(above_m - 0.5f * EYE_ROOM_M, 0.6f * above_m),
        .is_plain = is_plain};
    const float share = camera->pixel * (float)longer / (float)side;
    for (int tier = 1; tier <= TIERS_MOST; tier++) {
        Heightfield *field = &tiers.fields[tier];
        const float onset_m =
            2 * grid_cell_m(field->grid) / (share * (tier > 1 ? ONSET : FIRST_ONSET));
        const Pane pane = pane_choose(&survey, camera, field->grid, onset_m);
        fill.pane = tier > 1 ? pane_nested(pane, &fill.pane) : pane;
        const float place_m =
            length2(fill.pane.east_m, fill.pane.north_m) + grid_extent_m(ground->field.grid) / 8;
        fill.pane.strength *=
            smoothstep(0.25f, 0.5f, grid_cell_least_m(field->grid) / (FINEST_OF_PLACE * place_m));
        if (fill.pane.strength <= 0) {
            break;
        }
        fill.parent = tiers.fields[tier - 1];
        tier_fill(device, field, &fill);
        tiers.outermost = tier > 1 ? tiers.outermost : fill.pane;
        tiers.finest = tier;
    }
    return tiers;
}
