/* Curves as chains of short straight legs between stations. */
#pragma once
#include "terrain/curves/curve_set.h"

enum { MAX_STATIONS = 8192 };

typedef struct {
    float east_m, north_m;
    float along_m;  /* from the first of its curve */
    float height_m; /* NaN, except at a point that gives one, until the caller fills them */
} Station;

/* One curve. A closed one ends with its first station again. */
typedef struct {
    Station *stations;
    int count; /* 2 or more */
    bool closed;
} Trace;

typedef struct {
    Trace traces[MAX_CURVES];
    int count, station_count;
    Station stations[MAX_STATIONS]; /* of all the traces, in order */
} Tracing;

/* Legs are at most `spacing_m` long and follow the bends closely on a map of that extent, as far
 * as MAX_STATIONS allows. The caller frees the result. */
Tracing *tracing_new(const CurveSet *set, float spacing_m, float extent_m);

/* Moves the stations sideways by noise, mostly less than `distance_m`, in bends about `bend_m` long
 * and smaller ones. The ends stay. */
void trace_wander(const Trace *trace, float distance_m, float bend_m, uint32_t seed);

/* Drops the stations that lie within `stray_m` of a longer leg, in height too, which saves most of
 * the work on an even stretch. The trace has all its heights. */
void trace_simplify(Trace *trace, float stray_m);

/* Fills the heights between those given, by distance, and repeats the outermost to the ends of an
 * open curve. If none is given they are all 0, and it returns false. */
bool trace_interpolate(const Trace *trace);
