/* Finds round numbers by multiplying and dividing, which is the same on every system. */
#include "draw/axis.h"

#include <stdio.h>

enum { LEAST_POWER = -30, MOST_POWER = 30, STEPS_ACROSS = 12 };

/* A value this near a mark, in steps, is on it. Floats hold few round numbers exactly. */
static const double NEAR = 1e-4;

/* A range is at least this share of its ends, so that floats can tell its ticks apart. */
static const double NARROWEST = 1e-4;

static double ten_to(int power) {
    double value = 1;
    for (int i = 0; i < (power < 0 ? -power : power); i++) {
        value *= 10;
    }
    return power < 0 ? 1 / value : value;
}

/* That of the greatest power of ten that is at most the value. */
static int power_under(double value) {
    int power = LEAST_POWER;
    while (power < MOST_POWER && ten_to(power + 1) <= value * (1 + NEAR)) {
        power++;
    }
    return power;
}

/* That of the least power of ten that is at least the value. */
static int power_over(double value) {
    const int under = power_under(value);
    return under + (value > ten_to(under) * (1 + NEAR));
}

/* The least of 1, 2 or 5 times a power of ten that is at least this. */
static double step_over(double least) {
    const double decade = ten_to(power_under(least));
    const double times = least / decade - NEAR;
    return decade * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}

Axis axis_around(float low, float high, bool is_logarithmic) {
    if (is_logarithmic) {
        const int first = mini(power_under(low), MOST_POWER - 1);
        return (Axis){(float)ten_to(first), (float)ten_to(maxi(power_over(high), first + 1)), true};
    }
    const double least = NARROWEST * (double)maxf(fabsf(low), fabsf(high));
    const double given = (double)high - (double)low;
    const double span = given <= 0 && least < 1 ? 1 : given < least ? least : given;
    const double step = step_over(span / STEPS_ACROSS);
    const double first = floor((double)low / step + NEAR);
    const double last = ceil(((double)low + span) / step - NEAR);
    return (Axis){(float)(first * step), (float)((last > first ? last : first + 1) * step), false};
}

static Tick tick_at(double value, bool is_brief) {
    static const char *const PREFIXES[] = {"", "k", "M", "G", "T"};
    Tick tick = {.value = (float)value};
    const int thousands = is_brief && value < 1e15 ? maxi(power_under(value), 0) / 3 : 0;
    snprintf(tick.label, sizeof tick.label, "%.8g%s", value / ten_to(3 * thousands) + 0.0,
             PREFIXES[thousands]);
    return tick;
}

static int powers_mark(Axis axis, int most, Tick *ticks) {
    const int first = power_over(axis.low);
    const int last = power_under(axis.high);
    const int stride = maxi(last - first, 0) / most + 1;
    int count = 0;
    for (int power = first; power <= last; power += stride) {
        ticks[count++] = tick_at(ten_to(power), true);
    }
    return count;
}

int axis_ticks(Axis axis, int most, Tick ticks[AXIS_MOST_TICKS]) {
    int count = axis.is_logarithmic ? powers_mark(axis, most, ticks) : 0;
    if (count >= 2) {
        return count;
    }
    const double step = step_over(((double)axis.high - (double)axis.low) / (most - 0.5));
    const double first = ceil((double)axis.low / step - NEAR);
    for (count = 0; count < most && first + count <= (double)axis.high / step + NEAR; count++) {
        ticks[count] = tick_at((first + count) * step, false);
    }
    return count;
}
