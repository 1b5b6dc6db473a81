/* The remap layer. */
#include "grid/reduce.h"
#include "stack/layer.h"
#include "terrain/layers/remap_kernel.h"

_Static_assert((int)CURVE_MAX_POINTS == REMAP_SEGMENTS + 1, "a segment between each two points");

typedef struct {
    float exponent;
    Curve curve;
    Extremes base_m;
} Remap;

static const Param PARAMS[] = {
    PARAM(Remap, exponent, PARAM_FLOAT, "1.5", 0.05, 20, "",
          "Above 1 widens valleys and sharpens peaks; below 1 makes plateaus."),
    PARAM(Remap, curve, PARAM_CURVE, NULL, 0, 1, "",
          "Used instead of the exponent: a smooth curve from old heights to new, both as shares of "
          "the range."),
    {0},
};

static float secant(const Curve *curve, int segment) {
    segment = clampi(segment, 0, curve->count - 2);
    return (curve->y[segment + 1] - curve->y[segment]) /
           (curve->x[segment + 1] - curve->x[segment]);
}

/* The harmonic mean of the secants on both sides keeps the curve from overshooting. */
static float tangent(const Curve *curve, int point) {
    const float before = secant(curve, point - 1);
    const float after = secant(curve, point);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static void run_curve(const Pass *pass, const Curve *curve, Span span) {
    heights_curve_args args = {
        .height_m = pass->terrain->fields[FIELD_HEIGHT], .span = span, .first = curve->y[0]};
    for (int i = 0; i + 1 < curve->count; i++) {
        const float run = curve->x[i + 1] - curve->x[i];
        args.segments[i] = (Segment){.x = curve->x[i],
                                     .per_run = 1 / run,
                                     .rise = curve->y[i + 1] - curve->y[i],
                                     .leaving = run * tangent(curve, i),
                                     .arriving = run * tangent(curve, i + 1)};
    }
    device_run(pass->device, &heights_curve, &args, grid_cells(pass->terrain->grid), 1);
}

static void run(const Pass *pass) {
    Remap *remap = pass->params;
    float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    const int cells = grid_cells(pass->terrain->grid);
    if (!pass->coarser) {
        remap->base_m = field_extremes(pass->device, height_m, cells);
    }
    const Span span = span_of(remap->base_m.low, remap->base_m.high);
    if (remap->curve.count) {
        run_curve(pass, &remap->curve, span);
    } else {
        RUN_LIST(pass->device, heights_power, cells, .height_m = height_m, .span = span,
                 .exponent = remap->exponent);
    }
}

const LayerType REMAP_LAYER = {
    .name = "remap",
    .help = "Reshapes heights within their range, by a power or a curve.",
    .example = "{ 'type': 'remap', 'curve': [[0, 0], [0.5, 0.3], [1, 1]] }",
    .params = PARAMS,
    .params_bytes = sizeof(Remap),
    .uses_base = true,
    .run = run};
