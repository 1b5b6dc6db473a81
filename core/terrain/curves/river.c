/* The river layer. */
#include "terrain/curves/corridor.h"
#include "terrain/curves/curve_field.h"

typedef struct {
    Corridor corridor;
    float width_m, depth_m, source_share, least_grade, bank_deg, irregularity, meander_m;
} River;

static const Param PARAMS[] = {
    CURVE_SET_PARAMS,
    PARAM(River, width_m, PARAM_FLOAT, "70", 0.01, 1e6, "m",
          "From bank to bank at the last point."),
    PARAM(River, depth_m, PARAM_FLOAT, "8", 0, 1e5, "m", "From the banks to the bed there."),
    PARAM(River, source_share, PARAM_FLOAT, "0.25", 0.01, 1, "",
          "The share of that width and depth that it has at the first point."),
    PARAM(River, least_grade, PARAM_FLOAT, "0.002", 0, 1, "",
          "The bed falls at least this much for each metre."),
    PARAM(River, bank_deg, PARAM_FLOAT, "28", 1, 89, "degrees",
          "The slope of the valley that it cuts through higher ground."),
    PARAM(River, irregularity, PARAM_FLOAT, "0.7", 0, 1, "",
          "How much noise varies the banks and that valley's sides."),
    PARAM(River, meander_m, PARAM_FLOAT, "0", 0, 1e6, "m",
          "About the farthest that it winds away from the curve."),
    {0},
};

/* The share of the width that is level bed. */
static const float BED_SHARE = 0.5f;
/* Where the ground beside it is lower, a levee falls to it at this slope. */
static const float LEVEE_SLOPE = 0.8f;

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    if (!curve_set_read(json, node, path, params, error)) {
        return false;
    }
    const CurveSet *set = params;
    for (int c = 0; c < set->count; c++) {
        const CurveOutline *outline = &set->outlines[c];
        if (outline->closed) {
            return FAIL_AT(json, set->curve, path, error,
                           "a river only runs downhill, so it cannot be closed");
        }
        float last_m = NO_CURVE_M;
        for (int p = 0; p < outline->count; p++) {
            const float height_m = set->points[outline->first + p].height_m;
            if (height_m > last_m) {
                return FAIL_AT(json, set->curve, path, error,
                               "point %d of curve %d is higher than one before it, but a river "
                               "runs downhill from its first point",
                               p, c);
            }
            last_m = isnan(height_m) ? last_m : height_m;
        }
    }
    return true;
}

/* Upstream, the bed eases towards each drop over about its own width, and stays high enough to
 * reach the heights given. Downstream, it then keeps the lowest that it has been. */
static void grade(const void *params, const Trace *trace, float *bed_m) {
    const River *river = params;
    const Station *stations = trace->stations;
    const int last = trace->count - 1;
    float needed_m = -NO_CURVE_M;
    for (int i = last; i >= 0; i--) {
        const float run_m = stations[mini(i + 1, last)].along_m - stations[i].along_m;
        const float progress = stations[i].along_m / maxf(stations[last].along_m, 1e-9f);
        const float size = mix(river->source_share, 1, progress);
        bed_m[i] -= size * river->depth_m;
        if (i < last) {
            const float eased = run_m / fmaf(size, river->width_m, run_m);
            bed_m[i] = minf(bed_m[i], mix(bed_m[i + 1], bed_m[i], eased));
        }
        const bool given = !isnan(stations[i].height_m);
        needed_m = given ? stations[i].height_m : fmaf(river->least_grade, run_m, needed_m);
        bed_m[i] = given ? needed_m : maxf(bed_m[i], needed_m);
    }
    for (int i = 1; i <= last; i++) {
        const float run_m = stations[i].along_m - stations[i - 1].along_m;
        bed_m[i] = minf(bed_m[i], fmaf(-river->least_grade, run_m, bed_m[i - 1]));
    }
}

static void run(const Pass *pass) {
    const River *river = pass->params;
    const float share = river->source_share;
    const float edge_m = 0.5f * river->width_m;
    const Section section = {.floor_m = {share * BED_SHARE * edge_m, BED_SHARE * edge_m},
                             .edge_m = {share * edge_m, edge_m},
                             .depth_m = {share * river->depth_m, river->depth_m},
                             .cut_slope = slope_of_degrees(river->bank_deg),
                             .fill_slope = LEVEE_SLOPE,
                             .irregularity = river->irregularity};
    corridor_build(pass, &(Design){.grade = grade,
                                   .section = section,
                                   .meander_m = river->meander_m,
                                   .sunken = true});
}

const LayerType RIVER_LAYER = {
    .name = "river",
    .help = "Cuts a river along a curve, whose bed only runs downhill from the first point.",
    .example = "{ 'type': 'river', 'curve': [[300, 500], [1200, -300], [1500, -1800], "
               "[3000, -2500], [4000, -2200]] }",
    .params = PARAMS,
    .params_bytes = sizeof(River),
    .uses_base = true,
    .check = check,
    .run = run};
