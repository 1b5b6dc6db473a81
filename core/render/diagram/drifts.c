/* An error that changes sign plunges at random on a logarithmic scale. So each sample is a dot, and
 * the line is the largest so far. */
#include "render/diagram/drifts.h"

#include "base/memory.h"
#include "draw/text.h"
#include "math/growth.h"
#include "render/diagram/scales.h"
#include "render/diagram/sketch.h"

enum { LINE_INK = 0x24508c, DOT_INK = 0x5b8fd0, TIME_TICKS = 9 };
enum { LEAST_DECADES = 3, MOST_DECADES = 9, LOWEST_DECADE = -17, HIGHEST_DECADE = 30 };

/* In pixels. */
static const float DOT_RADIUS = 1.6f, LINE_WIDTH = 1.7f, KEY_SIZE = 10, KEY_MARGIN = 9;

static const float TINT = 0.08f;
static const double HEADROOM = 0.2; /* in decades */

static double decades_of(double error) {
    return clampd(precise_log(clampd(error, 1e-300, 1e300)) / precise_log(10), LOWEST_DECADE,
                  HIGHEST_DECADE);
}

static Dot dot_of(const Plot *plot, double share, double error) {
    return (Dot){(float)share * plot->rect.width,
                 (1 - axis_share(plot->up.axis, (float)decades_of(error))) * plot->rect.height};
}

static void samples_draw(Sketch *sketch, const Plot *plot, const Drifts *drifts, double end) {
    double most = 0;
    Dash dash = {0};
    for (const DriftSample *sample = drifts->samples; sample < drifts->samples + drifts->count;
         sample++) {
        const bool has_begun = most > 0;
        most = maxd(most, sample->error);
        const Dot at = dot_of(plot, sample->time / end, most);
        dash = (Dash){has_begun ? dash.to : at, at};
        for (int x = (int)dash.from.x; x < (int)dash.to.x; x++) {
            const float share = saturate(((float)x - dash.from.x) / (dash.to.x - dash.from.x));
            sketch_fill(
                sketch,
                (Rect){(float)x, mix(dash.from.y, dash.to.y, share), 1, plot->rect.height + 1},
                (Ink){ink_of_hex(DOT_INK).color, TINT});
        }
        if (most > 0) {
            sketch_dash(sketch, dash, LINE_WIDTH);
        }
        if (sample->error > 0) {
            sketch_disc(sketch, dot_of(plot, sample->time / end, sample->error), DOT_RADIUS,
                        ink_of_hex(DOT_INK));
        }
    }
    sketch_ink_lines(sketch, ink_of_hex(LINE_INK).color);
}

static void title_write(char *title, size_t size, double most) {
    if (most == 0) {
        text_append(title, size, "No error in the energy of the bodies");
        return;
    }
    text_append(title, size, "Relative error in energy, ");
    /* So that 9.97 becomes 1.0 of the next power. */
    const int power = (int)floor(decades_of(most / 0.995));
    if (power <= LOWEST_DECADE || power >= HIGHEST_DECADE) {
        text_append(title, size, "%s ", power < 0 ? "below" : "above");
    } else {
        text_append(title, size, "at most %.1f × ", most / precise_exp(power * precise_log(10)));
    }
    power_append(title, size, power + (power <= LOWEST_DECADE));
}

void drifts_draw(Device *device, Print print, Rect rect, const Drifts *drifts,
                 const System *system) {
    double least = INFINITY;
    double most = 0;
    for (int i = 0; i < drifts->count; i++) {
        const double error = drifts->samples[i].error;
        least = error > 0 ? mind(least, error) : least;
        most = maxd(most, error);
    }
    const int high = maxi((int)ceil(decades_of(most) + HEADROOM), LOWEST_DECADE + LEAST_DECADES);
    const int low =
        (int)clampd(floor(decades_of(least)), high - MOST_DECADES, high - LEAST_DECADES);
    const double end = system_time(system) > 0 ? maxd(system_time(system), 1e-80) : 1;
    const EdgeSpan time = {.name = "time",
                           .high = end,
                           .unit = time_unit_for(system_charter(system)->laws.G, end),
                           .largest = end,
                           .step_span = end,
                           .most_ticks = TIME_TICKS};
    const Plot plot = {device, print, rect, edge_of_span(time), edge_of_decades(low, high)};
    Sketch sketch = sketch_new((int)rect.width, (int)rect.height);
    sketch_grid(&sketch, &plot);
    samples_draw(&sketch, &plot, drifts, end);
    sketch_paste(&sketch, device, print, rect);
    sketch_free(&sketch);
    char title[LEGEND_TEXT_SIZE] = "";
    title_write(title, sizeof title, most);
    plot_frame(&plot, title);
    const Dot corner = {rect.left + rect.width - KEY_MARGIN, rect.top + rect.height - KEY_MARGIN};
    const Lettering rim = {KEY_SIZE, {vec3_all(1), 0.9f}, .align = 1, .spread = 2};
    const char *key = most > 0 ? "the line is the largest so far" : "";
    draw_text(device, print, key, corner, rect.width, rim);
    draw_text(device, print, key, corner, rect.width,
              (Lettering){KEY_SIZE, ink_of_hex(PLOT_FAINT), .align = 1});
}
