/* Every course becomes cubic Bézier spans, and each span is cut at even steps of its parameter. */
#include "terrain/curves/trace.h"

#include "base/memory.h"
#include "math/noise.h"
#include "math/vector.h"

/* How far a leg may stray from its curve, as a share of the map. */
static const float STRAY = 1e-4f;

typedef struct {
    Vec3 controls[4];
    float to_height_m;
} Bezier;

static int span_count(const CurveOutline *outline) {
    return outline->course == COURSE_BEZIER ? outline->count / 3
                                            : outline->count - !outline->closed;
}

static const CurvePoint *point_at(const CurveSet *set, const CurveOutline *outline, int index) {
    index = outline->closed ? (index + outline->count) % outline->count
                            : clampi(index, 0, outline->count - 1);
    return &set->points[outline->first + index];
}

static Vec3 place_at(const CurveSet *set, const CurveOutline *outline, int index) {
    const CurvePoint *point = point_at(set, outline, index);
    return vec3(point->east_m, point->north_m, 0);
}

/* A smooth curve passes a point midway between the directions to its two neighbours. Handles a
 * third of the span long then make no loop, however unevenly the points are spaced. */
static Vec3 handle_from(Vec3 behind, Vec3 point, Vec3 ahead) {
    const Vec3 span = vec3_sub(ahead, point);
    const Vec3 heading = vec3_unit(vec3_add(vec3_unit(vec3_sub(point, behind)), vec3_unit(span)));
    return vec3_step(point, heading, vec3_length(span) / 3);
}

static Bezier span_at(const CurveSet *set, const CurveOutline *outline, int span) {
    const int stride = outline->course == COURSE_BEZIER ? 3 : 1;
    const int first = span * stride;
    const Vec3 from = place_at(set, outline, first);
    const Vec3 to = place_at(set, outline, first + stride);
    Bezier bezier = {{from, vec3_mix(from, to, 1.0f / 3), vec3_mix(from, to, 2.0f / 3), to},
                     point_at(set, outline, first + stride)->height_m};
    if (outline->course == COURSE_BEZIER) {
        bezier.controls[1] = place_at(set, outline, first + 1);
        bezier.controls[2] = place_at(set, outline, first + 2);
    } else if (outline->course == COURSE_SMOOTH) {
        bezier.controls[1] = handle_from(place_at(set, outline, first - 1), from, to);
        bezier.controls[2] = handle_from(place_at(set, outline, first + 2), to, from);
    }
    return bezier;
}

/* De Casteljau's construction. */
static Vec3 bezier_at(Bezier bezier, float t) {
    for (int order = 3; order > 0; order--) {
        for (int i = 0; i < order; i++) {
            bezier.controls[i] = vec3_mix(bezier.controls[i], bezier.controls[i + 1], t);
        }
    }
    return bezier.controls[0];
}

/* With n legs, a cubic strays by at most 3/4 of its largest second difference over n². */
static float legs_wanted(const Bezier *bezier, float spacing_m, float extent_m) {
    Vec3 sides[3];
    float longest_m = 0;
    for (int i = 0; i < 3; i++) {
        sides[i] = vec3_sub(bezier->controls[i + 1], bezier->controls[i]);
        longest_m = maxf(longest_m, vec3_length(sides[i]));
    }
    const float bend_m =
        maxf(vec3_length(vec3_sub(sides[1], sides[0])), vec3_length(vec3_sub(sides[2], sides[1])));
    return minf(maxf(3 * longest_m / spacing_m, sqrtf(0.75f * bend_m / (STRAY * extent_m))),
                MAX_STATIONS);
}

static void station_add(Trace *trace, Vec3 place, float height_m) {
    Station *station = &trace->stations[trace->count];
    *station = (Station){.east_m = place.x, .north_m = place.y, .height_m = height_m};
    if (trace->count++ > 0) {
        const Station *last = station - 1;
        station->along_m = last->along_m + length2(place.x - last->east_m, place.y - last->north_m);
    }
}

Tracing *tracing_new(const CurveSet *set, float spacing_m, float extent_m) {
    float wanted = 1;
    for (const CurveOutline *outline = set->outlines; outline < set->outlines + set->count;
         outline++) {
        for (int span = 0; span < span_count(outline); span++) {
            const Bezier bezier = span_at(set, outline, span);
            wanted += legs_wanted(&bezier, spacing_m, extent_m);
        }
    }
    /* Each span rounds up by one leg, each curve has a first station, and the sum has rounded. */
    const int spare = MAX_STATIONS - MAX_CURVE_POINTS - 2 * MAX_CURVES;
    const float granted = minf((float)spare / wanted, 1);

    Tracing *tracing = memory_new(1, sizeof *tracing);
    for (; tracing->count < set->count; tracing->count++) {
        const CurveOutline *outline = &set->outlines[tracing->count];
        Trace *trace = &tracing->traces[tracing->count];
        trace->stations = &tracing->stations[tracing->station_count];
        trace->closed = outline->closed;
        station_add(trace, place_at(set, outline, 0), point_at(set, outline, 0)->height_m);
        for (int span = 0; span < span_count(outline); span++) {
            const Bezier bezier = span_at(set, outline, span);
            const int legs = 1 + floor_to_int(granted * legs_wanted(&bezier, spacing_m, extent_m));
            for (int leg = 1; leg < legs; leg++) {
                station_add(trace, bezier_at(bezier, (float)leg / (float)legs), NAN);
            }
            station_add(trace, bezier.controls[3], bezier.to_height_m);
        }
        tracing->station_count += trace->count;
    }
    return tracing;
}

/* Noise of the distance along the curve moves a station east and north, which unlike a move along
 * the normal has no jump at a corner. */
static Vec3 wander_at(float bends, uint32_t seed) {
    const int octaves = 3;
    const float gain = 0.4f;
    Vec3 shift = vec3_all(0);
    float amplitude = 1;
    for (int octave = 0; octave < octaves; octave++) {
        const uint32_t own = hash1(seed, octave);
        const float at = minf(bends * (float)(1 << octave), 1e8f) + hash_unit(own);
        shift = vec3_step(shift, vec3(noise_perlin(own, at, 0.5f), noise_perlin(own, at, 7.5f), 0),
                          amplitude);
        amplitude *= gain;
    }
    return shift;
}

void trace_wander(const Trace *trace, float distance_m, float bend_m, uint32_t seed) {
    const float length_m = trace->stations[trace->count - 1].along_m;
    Trace moved = {.stations = trace->stations};
    while (moved.count < trace->count) {
        const Station station = trace->stations[moved.count];
        const float slack =
            smoothstep(0, bend_m, minf(station.along_m, length_m - station.along_m));
        station_add(&moved,
                    vec3_step(vec3(station.east_m, station.north_m, 0),
                              wander_at(station.along_m / bend_m, seed), slack * distance_m),
                    station.height_m);
    }
}

static Vec3 station_point(const Station *station) {
    return vec3(station->east_m, station->north_m, station->height_m);
}

static bool leg_fits(const Station *from, const Station *to, float stray_m) {
    const float run_m = maxf(to->along_m - from->along_m, 1e-9f);
    for (const Station *station = from + 1; station < to; station++) {
        const Vec3 on_leg = vec3_mix(station_point(from), station_point(to),
                                     (station->along_m - from->along_m) / run_m);
        if (vec3_length(vec3_sub(on_leg, station_point(station))) > stray_m) {
            return false;
        }
    }
    return true;
}

void trace_simplify(Trace *trace, float stray_m) {
    const int most_merged = 8;
    Station *stations = trace->stations;
    int kept = 1;
    for (int from = 0, to = 1; to < trace->count; to++) {
        if (to == trace->count - 1 || to - from == most_merged ||
            !leg_fits(&stations[from], &stations[to + 1], stray_m)) {
            stations[kept++] = stations[to];
            from = to;
        }
    }
    trace->count = kept;
}

static void heights_between(Station *from, Station *to) {
    const float run_m = maxf(to->along_m - from->along_m, 1e-9f);
    for (Station *station = from + 1; station < to; station++) {
        station->height_m =
            mix(from->height_m, to->height_m, (station->along_m - from->along_m) / run_m);
    }
}

bool trace_interpolate(const Trace *trace) {
    Station *start = trace->stations;
    Station *end = start + trace->count - 1;
    Station *first = NULL;
    Station *last = NULL;
    for (Station *station = start; station <= end; station++) {
        if (!isnan(station->height_m)) {
            first = first ? first : station;
            last = station;
        }
    }
    if (!first) {
        start->height_m = end->height_m = 0;
    } else if (trace->closed) {
        const float after_m = end->along_m - last->along_m;
        start->height_m = end->height_m =
            mix(last->height_m, first->height_m, after_m / maxf(after_m + first->along_m, 1e-9f));
    } else {
        start->height_m = first->height_m;
        end->height_m = last->height_m;
    }
    for (Station *from = start, *to = start + 1; to <= end; to++) {
        if (!isnan(to->height_m)) {
            heights_between(from, to);
            from = to;
        }
    }
    return first != NULL;
}
