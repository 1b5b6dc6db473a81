/* Sets plots on a white page, under a title. Places are in pixels. */
#include "volume/survey/figures.h"

#include "base/memory.h"
#include "draw/plot.h"
#include "draw/text.h"
#include "grid/reduce.h"

#include <stdio.h>
#include <stdlib.h>

enum { MARGIN = 36, LABELS_WIDTH = 72, HEAD_HEIGHT = 144, KEY_DROP = 72, FOOT_HEIGHT = 164 };
enum { CUT_PIXELS = 480, CUT_PITCH = CUT_PIXELS + LABELS_WIDTH + 24, ARROWS_ACROSS = 12 };
enum { MAP_HEIGHT = 360, MAP_PITCH = 2 * MAP_HEIGHT + LABELS_WIDTH + 36, MAP_KEY_WIDTH = 440 };

static const float ARROW_PIXELS = 19;

/* Where ψ falls by more than this across the cuts, the scales are logarithmic. */
static const float WIDEST_LINEAR = 15;

static Print page_new(Device *device, int width, int height, const char *title, const char *note,
                      const char *caption) {
    const Print page = {DEVICE_NEW(device, Vec3, width * height), width, height};
    const float room = (float)(width - 2 * MARGIN);
    char *text = text_new("%s %s", note, caption);
    device_fill(device, page.pixels, float_bits(1), 3 * width * height);
    draw_text(device, page, title, (Dot){MARGIN, MARGIN + 18}, room,
              (Lettering){19, ink_of_hex(PLOT_INK), .is_bold = true});
    draw_text(device, page, text, (Dot){MARGIN, MARGIN + 46}, room,
              (Lettering){.size = PLOT_LETTER_SIZE, .ink = ink_of_hex(PLOT_FAINT)});
    free(text);
    return page;
}

static double part_of(Vec3d v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/* The axes of each cut: to the right, upwards, and that which is fixed. */
static const int CUT_AXES[CUT_COUNT][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}};
static const char *const AXIS_NAMES[] = {"x", "y", "z"};

static const float *cut_plane(const Cuts *cuts, CutPlane plane, int cut) {
    return cuts->planes[plane] + (ptrdiff_t)cut * cuts->side * cuts->side;
}

/* Each is as long as the share of gravity that lies in the plane. */
static void arrows_draw(const Plot *plot, const Cuts *cuts, int cut) {
    const int side = cuts->side;
    const size_t count = (size_t)side * (size_t)side;
    float *strength = memory_new(3 * count, sizeof *strength);
    float *rightward = strength + count;
    float *upward = rightward + count;
    for (int part = 0; part < 3; part++) {
        device_download(plot->device, strength + (size_t)part * count,
                        cut_plane(cuts, (CutPlane)(CUT_STRENGTH + part), cut),
                        count * sizeof(float));
    }
    for (int k = 0; k < ARROWS_ACROSS * ARROWS_ACROSS; k++) {
        const int x = (2 * (k % ARROWS_ACROSS) + 1) * side / (2 * ARROWS_ACROSS);
        const int y = (2 * (k / ARROWS_ACROSS) + 1) * side / (2 * ARROWS_ACROSS);
        const int i = y * side + x;
        if (strength[i] > 0) {
            plot_arrow(plot,
                       (Dot){((float)x + 0.5f) / (float)side, 1 - ((float)y + 0.5f) / (float)side},
                       (Dot){rightward[i] / strength[i] * ARROW_PIXELS,
                             upward[i] / strength[i] * ARROW_PIXELS});
        }
    }
    free(strength);
}

static Plot cut_draw(const Volume *volume, const Cuts *cuts, int cut, CutPlane shown,
                     const Shading *shading, Print page) {
    const Cuboid bounds = voxels_bounds(volume->voxels);
    const double cell_m = (double)volume->voxels.cell_m;
    PlotEdge edges[2];
    float center[2];
    for (int k = 0; k < 2; k++) {
        const int axis = CUT_AXES[cut][k];
        const double low_m = part_of(vec3_widened(bounds.low), axis);
        edges[k] = plot_edge_of(AXIS_NAMES[axis], low_m, low_m + cell_m * volume->voxels.side, "m");
        center[k] =
            (float)((part_of(cuts->through_m, axis) - low_m) / cell_m / volume->voxels.side);
    }
    const Plot plot = {volume->device, page,
                       (Rect){(float)(MARGIN + LABELS_WIDTH + cut * CUT_PITCH), HEAD_HEIGHT,
                              CUT_PIXELS, CUT_PIXELS},
                       edges[0], edges[1]};
    plot_field(&plot, shading,
               (PlotField){.grid = {.width = cuts->side, .height = cuts->side},
                           .values = cut_plane(cuts, shown, cut),
                           .outline = cut_plane(cuts, CUT_DISTANCE, cut)});
    if (shown == CUT_STRENGTH) {
        arrows_draw(&plot, cuts, cut);
    }
    plot_cross(&plot, (Dot){center[0], center[1]});
    const int fixed = CUT_AXES[cut][2];
    const double at_m = part_of(cuts->through_m, fixed);
    char title[LEGEND_TEXT_SIZE];
    snprintf(title, sizeof title, "%s = %.4g m", AXIS_NAMES[fixed],
             fabs(at_m) < 1e-3 * cell_m ? 0 : at_m);
    plot_frame(&plot, title);
    return plot;
}

typedef struct {
    CutPlane shown;
    double factor;
    ScaleName scale;
    const char *title, *name, *unit, *caption;
} CutFigure;

static Print cuts_draw(const Volume *volume, const Cuts *cuts, const char *note, CutFigure figure) {
    Device *device = volume->device;
    const int count = CUT_COUNT * cuts->side * cuts->side;
    const Extremes potential = field_extremes(device, cuts->planes[CUT_POTENTIAL], count);
    const Extremes values = field_extremes(device, cuts->planes[figure.shown], count);
    const bool is_steep = potential.low > 0 && potential.high > WIDEST_LINEAR * potential.low;
    /* Gravity vanishes somewhere within, so its floor is what it falls to far away. */
    const double fall = is_steep ? (double)potential.low / (double)potential.high : 0;
    const double low = maxd((double)values.low, 2 * fall * fall * (double)values.high);
    const Magnitude magnitude = magnitude_of(
        figure.factor * (double)maxf(fabsf(values.low), fabsf(values.high)), figure.unit);
    const Shading shading =
        shading_around(is_steep ? low : (double)values.low, (double)values.high,
                       figure.factor * magnitude.factor, is_steep, figure.scale);
    char *title = text_new("%s%s", figure.title,
                           volume->design->is_bubble ? ", less that of the bubble's body" : "");
    const Print page =
        page_new(device, 2 * MARGIN + CUT_COUNT * CUT_PITCH - 8,
                 HEAD_HEIGHT + CUT_PIXELS + FOOT_HEIGHT, title, note, figure.caption);
    free(title);
    for (int cut = 0; cut < CUT_COUNT; cut++) {
        const Plot plot = cut_draw(volume, cuts, cut, figure.shown, &shading, page);
        if (cut == 1) {
            plot_key(&plot, &shading, figure.name, magnitude.unit,
                     (Dot){plot.rect.left - LABELS_WIDTH, HEAD_HEIGHT + CUT_PIXELS + KEY_DROP},
                     CUT_PIXELS + 2 * LABELS_WIDTH);
        }
    }
    return page;
}

Print figure_of_psi(const Volume *volume, const Cuts *cuts, const char *note) {
    return cuts_draw(
        volume, cuts, note,
        (CutFigure){CUT_POTENTIAL, psi_view(volume->psi).psi_per_potential, SCALE_DUSK,
                    "The field ψ in three planes through the centre of mass", "ψ", "",
                    "The heavy line is the surface, and the cross the centre of mass."});
}

Print figure_of_gravity(const Volume *volume, const Cuts *cuts, const char *note) {
    return cuts_draw(volume, cuts, note,
                     (CutFigure){CUT_STRENGTH, 1, SCALE_EMBER,
                                 "Gravity in three planes through the centre of mass",
                                 "Strength of gravity", "m/s²",
                                 "The heavy line is the surface. Arrows show the direction in each "
                                 "plane. Spin is left out."});
}

static PlotEdge degrees_edge(const char *label, int reach, int step) {
    PlotEdge edge = {.axis = {(float)-reach, (float)reach}};
    snprintf(edge.label, sizeof edge.label, "%s", label);
    for (int degrees = -reach; degrees <= reach; degrees += step) {
        Tick *tick = &edge.ticks[edge.tick_count++];
        tick->value = (float)degrees;
        snprintf(tick->label, sizeof tick->label, "%d°", degrees);
    }
    return edge;
}

static const struct {
    const char *title, *unit;
    ScaleName scale;
    bool has_contours;
} RELIEF_LOOKS[RELIEF_PLANES] = {
    [RELIEF_RADIUS] = {"Radius", "m", SCALE_LAND, true},
    [RELIEF_POTENTIAL] = {"Potential", "J/kg", SCALE_DUSK, true},
    [RELIEF_GRAVITY] = {"Surface gravity", "m/s²", SCALE_EMBER, false},
    [RELIEF_SLOPE] = {"Effective slope", "degrees", SCALE_WATER, false}};

/* No scale is narrower than this share of its values, or than so many degrees, which would paint
 * the errors of the grid as if they were features. */
static const double NARROWEST_SHARE = 0.02;
static const double NARROWEST_DEG = 10;

/* A few boulders would otherwise take the whole scale from the ground. */
static const double WIDEST_DEG = 50;

static void relief_draw(const Plot *plot, const Relief *relief, ReliefPlane plane) {
    const Extremes values =
        field_extremes(plot->device, relief->planes[plane], grid_cells(relief->grid));
    const double largest = (double)maxf(fabsf(values.low), fabsf(values.high));
    const double spare =
        maxd(NARROWEST_SHARE * largest - (double)(values.high - values.low), 0) / 2;
    const bool is_slope = plane == RELIEF_SLOPE;
    const double low = is_slope ? 0 : (double)values.low - spare;
    const double high =
        is_slope ? clampd(largest, NARROWEST_DEG, WIDEST_DEG) : (double)values.high + spare;
    const Magnitude magnitude = magnitude_of(is_slope ? high : largest, RELIEF_LOOKS[plane].unit);
    Shading shading = shading_around(low, high, magnitude.factor, false, RELIEF_LOOKS[plane].scale);
    shading.level_count *= RELIEF_LOOKS[plane].has_contours && spare == 0;
    plot_field(plot, &shading,
               (PlotField){.grid = relief->grid,
                           .values = relief->planes[plane],
                           .valid = relief->void_count ? relief->valid : NULL});
    plot_frame(plot, "");
    plot_key(plot, &shading, RELIEF_LOOKS[plane].title,
             is_slope && largest > high ? "degrees; the last is all steeper" : magnitude.unit,
             (Dot){plot->rect.left + (plot->rect.width - MAP_KEY_WIDTH) / 2,
                   plot->rect.top + MAP_HEIGHT + KEY_DROP},
             MAP_KEY_WIDTH);
}

Print figure_of_relief(Device *device, const Relief *relief, const char *note) {
    const int row_pitch = MAP_HEIGHT + FOOT_HEIGHT + 36;
    const Print page = page_new(
        device, 2 * MARGIN + 2 * MAP_PITCH - 8, HEAD_HEIGHT + row_pitch + MAP_HEIGHT + FOOT_HEIGHT,
        "The outermost surface, from the centre of mass", note,
        relief->void_count ? "Longitude 0 is along x. Hatching marks where there is no surface."
                           : "Longitude 0 is along x.");
    for (int plane = 0; plane < RELIEF_PLANES; plane++) {
        const int left = MARGIN + LABELS_WIDTH + plane % 2 * MAP_PITCH;
        const int top = HEAD_HEIGHT + plane / 2 * row_pitch;
        const Plot plot = {
            device, page, (Rect){(float)left, (float)top, 2 * MAP_HEIGHT, MAP_HEIGHT},
            degrees_edge("east longitude", 180, 60), degrees_edge("latitude", 90, 30)};
        relief_draw(&plot, relief, (ReliefPlane)plane);
    }
    return page;
}
