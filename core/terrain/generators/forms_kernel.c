/* Planes, and solids over an ellipse. */
#include "terrain/generators/forms_kernel.h"

#include "device/dialect.h"

GRID_KERNEL(incline_fill) {
    const Vec3 place = grid_place(a->grid, (float)c.x, (float)c.y, 0);
    const float along = fmaf(place.x, a->by_east, place.y * a->by_north);
    const float wave = 0.5f * math_cos(2 * MATH_PI * along);
    a->height_m[c.i] = mix(a->from_m, a->to_m, 0.5f + (a->grid.edges == EDGES_WRAP ? wave : along));
}

/* With r running from 0 in the middle to 1 at the foot, a cone is 1 - r and a dome 1 - r². A ridge
 * is a cone drawn out along its crest. */
GRID_KERNEL(form_raise) {
    const Placed at = placement_find(&a->placement, c, a->east_m[c.i], a->north_m[c.i]);
    const float x = fabsf(at.x_m) / a->radius_x_m;
    const float y = fabsf(at.y_m) / a->radius_y_m;
    const float r = minf(length2(x, y), 1);
    const bool lies_east = a->radius_x_m > a->radius_y_m;
    const float past_crest = maxf((lies_east ? x : y) - a->top, 0) / (1 - a->top);
    const float ridge = 1 - minf(length2(lies_east ? y : x, past_crest), 1);
    const float plateau = smoothstep(1, a->top, r);
    float share = 1 - r;
    share = a->form == FORM_DOME ? fmaf(-r, r, 1) : share;
    share = a->form == FORM_RIDGE ? ridge : share;
    share = a->form == FORM_PLATEAU ? plateau : share;
    /* Crags are strongest halfway up, which keeps the foot and a plateau's top nearly level. */
    share = fmaf(a->crags[c.i], share * fmaf(-3.7f, share, 4), share);
    a->shares[c.i] = maxf(a->shares[c.i], share * at.weight);
}
