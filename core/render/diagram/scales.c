/* Chooses units, and labels ticks. */
#include "render/diagram/scales.h"

#include "base/memory.h"
#include "math/precise.h"
#include "orbit/bodies/units.h"

enum { DECADE_TICKS = 6 };

/* Of its distance from 0. */
static const double NARROWEST = 2e-3;

/* Each is used from `least` of itself on. */
typedef struct {
    const char *name;
    double si, least;
} UnitStep;

static const UnitStep LENGTH_STEPS[] = {
    {"m", 1, 0}, {"km", 1e3, 5}, {"au", AU_M, 0.1}, {"pc", PARSEC_M, 0.1}, {0}};
static const UnitStep TIME_STEPS[] = {{"s", 1, 0},        {"min", 60, 10},      {"h", 3600, 5},
                                      {"days", DAY_S, 5}, {"years", YEAR_S, 3}, {0}};

static ShownUnit unit_among(const UnitStep *steps, double own_si, double value) {
    if (own_si == 0) {
        return (ShownUnit){"", 1};
    }
    while (steps[1].name && value * own_si >= steps[1].least * steps[1].si) {
        steps++;
    }
    return (ShownUnit){steps->name, steps->si / own_si};
}

ShownUnit length_unit_for(double G, double length) {
    return unit_among(LENGTH_STEPS, units_of(G).length, length);
}

ShownUnit time_unit_for(double G, double time) {
    return unit_among(TIME_STEPS, units_of(G).time, time);
}

PlotEdge edge_of_span(EdgeSpan span) {
    const double low = span.low;
    const double high = span.high;
    const ShownUnit unit = span.unit;
    const double middle = (low + high) / 2;
    const double from = high - low < NARROWEST * fabs(middle) ? middle : 0;
    const Magnitude magnitude = magnitude_of((from == 0 && high - low > NARROWEST * span.largest
                                                  ? span.largest
                                                  : maxd(high - from, from - low)) /
                                                 unit.size,
                                             unit.name);
    const double factor = magnitude.factor / unit.size;
    PlotEdge edge = {.axis = {(float)((low - from) * factor), (float)((high - from) * factor)}};
    text_append(edge.label, sizeof edge.label, "%s", span.name);
    if (from != 0) {
        text_append(edge.label, sizeof edge.label, " from %.12g%s%s", from / unit.size,
                    *unit.name ? " " : "", unit.name);
    }
    if (*magnitude.unit) {
        text_append(edge.label, sizeof edge.label, " (%s)", magnitude.unit);
    }
    const Axis stepped = {edge.axis.low, (float)((low - from + span.step_span) * factor), false};
    edge.tick_count = axis_ticks(stepped, span.most_ticks, edge.ticks);
    while (edge.tick_count > 0 &&
           axis_share(edge.axis, edge.ticks[edge.tick_count - 1].value) > 1.0001f) {
        edge.tick_count--;
    }
    return edge;
}

PlotEdge edge_of_decades(int low, int high) {
    PlotEdge edge = {.axis = {(float)low, (float)high}};
    const int stride = (high - low) / DECADE_TICKS + 1;
    for (int power = high; power >= low; power -= stride) {
        Tick *tick = &edge.ticks[edge.tick_count++];
        tick->value = (float)power;
        power_append(tick->label, sizeof tick->label, power);
    }
    return edge;
}
