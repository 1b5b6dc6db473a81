/* Tries routes at random over a coarse chart, and then varies the best few. A route flies as low as
 * it can with the way ahead open, and scores for peaks above it and depths below, for a long view,
 * for side light, and for showing the map's own land. Lengths are in sizes of the scene, and the
 * weights are chosen by eye. */
#include "render/motion/flight.h"

#include "base/memory.h"
#include "math/hash.h"
#include "render/motion/clearance.h"

#include <stdlib.h>

enum { CHART_SIDE = 160, FAN_RAYS = 5, FAN_STEPS = 10 };
enum { TRIAL_STATIONS = 9, STARTS = 6, TRIALS = 300, VARIATIONS = 80 };
enum { CLIMB_STATIONS = 10, TILT_STATIONS = 14 };

static const float CHART_SPAN = 2.4f;
static const float ROUTE_LENGTH = 0.55f;
static const float ROUTE_SPREAD = 0.5f; /* of its middle, from the chart's */
static const float CLEARANCE = 0.032f;
static const float SIGHT = 0.8f;

/* Ground straight ahead stays under eye level this far, and then may rise at this slope. */
static const float OPEN_AHEAD = 0.12f;
static const float WALL_SLOPE = 0.24f;
static const float VISTA_DIP = 0.03f;

static const float MOST_TURN = 0.6f; /* in radians, over half the route */
static const float MOST_WEAVE = 0.22f;
static const float LOOK_AHEAD = 0.12f; /* in halves of the route */
static const float BANK = 0.2f;        /* for a turn of one radian over half the route */

/* In half heights of the picture: where the skyline goes, and the least that the view tilts down.
 */
static const float SKYLINE = 0.55f;
static const float LEAST_TILT = 0.12f;

typedef struct {
    Sounding *soundings;
    Vec3 middle_m;
    float size_m, cell_m, low_m, relief_m, sea_m;
    float half_width, half_height; /* the angles of view */
    Vec3 toward_sun;
} Chart;

/* Each is from -1 to 1. The place and heading are those at the middle of the route. */
enum { EAST, NORTH, HEADING, TURN, BEND, WEAVE, TRAITS };

typedef struct {
    float traits[TRAITS];
    float score;
} Route;

/* What lies in view from one place. */
typedef struct {
    float tops_m[FAN_RAYS][FAN_STEPS];
    float least_m; /* the lowest that the camera may be */
    float low_m, high_m;
    float real, land; /* shares of the view */
} Prospect;

static Chart chart_new(Device *device, const Ground *ground, const Framing *framing) {
    const Camera *camera = &framing->camera;
    const Vec3 corner_m = grid_place(ground->field.grid, 0, 0, 0);
    const float size_m = framing->size_m;
    const float spare_east_m = maxf(-corner_m.x - 0.5f * size_m, 0);
    const float spare_north_m = maxf(corner_m.y - 0.5f * size_m, 0);
    const Chart chart = {.soundings = memory_new(CHART_SIDE * CHART_SIDE, sizeof(Sounding)),
                         .middle_m = {clampf(framing->subject_m.x, -spare_east_m, spare_east_m),
                                      clampf(framing->subject_m.y, -spare_north_m, spare_north_m)},
                         .size_m = size_m,
                         .cell_m = CHART_SPAN * size_m / CHART_SIDE,
                         .low_m = framing->low_m,
                         .relief_m = framing->high_m - framing->low_m,
                         .sea_m = ground->palette.sea_m,
                         .half_width = math_atan(0.5f * camera->pixel * (float)camera->width),
                         .half_height = math_atan(0.5f * camera->pixel * (float)camera->height),
                         .toward_sun = framing->toward_sun};
    for (int y = 0; y < CHART_SIDE; y++) {
        for (int x = 0; x < CHART_SIDE; x++) {
            chart.soundings[y * CHART_SIDE + x] = (Sounding){
                .east_m = chart.middle_m.x + ((float)x + 0.5f * (1 - CHART_SIDE)) * chart.cell_m,
                .north_m = chart.middle_m.y + ((float)y + 0.5f * (1 - CHART_SIDE)) * chart.cell_m};
        }
    }
    soundings_take(device, ground, chart.soundings, CHART_SIDE * CHART_SIDE, 0.5f * chart.cell_m);
    return chart;
}

static const Sounding *chart_at(const Chart *chart, Vec3 at_m) {
    const int x = floor_to_int((at_m.x - chart->middle_m.x) / chart->cell_m + 0.5f * CHART_SIDE);
    const int y = floor_to_int((at_m.y - chart->middle_m.y) / chart->cell_m + 0.5f * CHART_SIDE);
    return &chart->soundings[clampi(y, 0, CHART_SIDE - 1) * CHART_SIDE +
                             clampi(x, 0, CHART_SIDE - 1)];
}

static float fan_distance_m(const Chart *chart, int step) {
    const float share = (float)(step + 2) / (FAN_STEPS + 1);
    return SIGHT * chart->size_m * share * share;
}

static Prospect prospect_from(const Chart *chart, Vec3 at_m, float heading) {
    const float clearance_m = CLEARANCE * chart->size_m;
    Prospect seen = {.least_m = chart_at(chart, at_m)->top_m + clearance_m,
                     .low_m = INFINITY,
                     .high_m = -INFINITY};
    for (int r = 0; r < FAN_RAYS; r++) {
        const int aside = r - FAN_RAYS / 2;
        const Vec3 along = vec3_bearing(heading + 0.4f * (float)aside * chart->half_width, 0);
        for (int s = 0; s < FAN_STEPS; s++) {
            const float distance_m = fan_distance_m(chart, s);
            const Sounding *there = chart_at(chart, vec3_step(at_m, along, distance_m));
            const float beyond_m = distance_m - OPEN_AHEAD * chart->size_m;
            /* The valley's sides may stand higher than its end. */
            const float allowed_m =
                WALL_SLOPE * (beyond_m + (abs(aside) > 1 ? 0.5f * distance_m : 0));
            seen.least_m = maxf(seen.least_m, there->top_m - allowed_m);
            seen.tops_m[r][s] = there->top_m;
            seen.low_m = minf(seen.low_m, there->top_m);
            seen.high_m = maxf(seen.high_m, there->top_m);
            seen.real += there->real / (FAN_RAYS * FAN_STEPS);
            seen.land += there->top_m > chart->sea_m ? 1.0f / (FAN_RAYS * FAN_STEPS) : 0;
        }
    }
    return seen;
}

/* The skyline from a height, in slopes. */
typedef struct {
    float overall; /* between the highest ray's and the mean of all */
    float flank;   /* the higher of the outermost rays' */
    float vista;   /* how far the inner rays see just under eye level, from 0 to 1 */
} SkySlopes;

static SkySlopes sky_slopes_of(const Chart *chart, const Prospect *seen, float height_m) {
    SkySlopes skyline = {0};
    float highest = 0;
    for (int r = 0; r < FAN_RAYS; r++) {
        float slope = -1;
        int open = 0;
        for (int s = 0; s < FAN_STEPS; s++) {
            slope = maxf(slope, (seen->tops_m[r][s] - height_m) / fan_distance_m(chart, s));
            open += slope <= -VISTA_DIP;
        }
        slope = maxf(slope, 0);
        const bool is_outer = r == 0 || r == FAN_RAYS - 1;
        skyline.overall += 0.5f * slope / FAN_RAYS;
        skyline.flank = is_outer ? maxf(skyline.flank, slope) : skyline.flank;
        skyline.vista += is_outer ? 0 : (float)open / (FAN_STEPS * (FAN_RAYS - 2));
        highest = maxf(highest, slope);
    }
    skyline.overall += 0.5f * highest;
    return skyline;
}

/* `along` is -1 at the start and 1 at the end. */
static float route_heading(const Route *route, float along) {
    const float *traits = route->traits;
    return MATH_PI * traits[HEADING] +
           MOST_TURN * along * (traits[TURN] + 0.5f * traits[BEND] * along) +
           MOST_WEAVE * traits[WEAVE] * math_sin(MATH_PI * along);
}

static float station_along(float station, int count) {
    return 2 * station / (float)(count - 1) - 1;
}

/* The count is odd. */
static void route_lay(const Chart *chart, const Route *route, Vec3 *places_m, int count) {
    const float step_m = ROUTE_LENGTH * chart->size_m / (float)(count - 1);
    const int middle = count / 2;
    places_m[middle] =
        vec3_step(chart->middle_m, vec3(route->traits[EAST], route->traits[NORTH], 0),
                  ROUTE_SPREAD * chart->size_m);
    for (int n = 1; n <= middle; n++) {
        const float along = station_along((float)(middle + n) - 0.5f, count);
        places_m[middle + n] = vec3_step(places_m[middle + n - 1],
                                         vec3_bearing(route_heading(route, along), 0), step_m);
        places_m[middle - n] = vec3_step(places_m[middle - n + 1],
                                         vec3_bearing(route_heading(route, -along), 0), -step_m);
    }
}

static float route_score(const Chart *chart, const Route *route) {
    Vec3 places_m[TRIAL_STATIONS];
    Prospect seen[TRIAL_STATIONS];
    float headings[TRIAL_STATIONS];
    route_lay(chart, route, places_m, TRIAL_STATIONS);
    for (int n = 0; n < TRIAL_STATIONS; n++) {
        headings[n] = route_heading(route, station_along((float)n, TRIAL_STATIONS) + LOOK_AHEAD);
        seen[n] = prospect_from(chart, places_m[n], headings[n]);
    }
    float sum = 0;
    for (int n = 0; n < TRIAL_STATIONS; n++) {
        const int before = maxi(n - 1, 0);
        const int after = mini(n + 1, TRIAL_STATIONS - 1);
        const float height_m =
            maxf(seen[n].least_m, maxf(seen[before].least_m, seen[after].least_m));
        const SkySlopes skyline = sky_slopes_of(chart, &seen[n], height_m);
        const float towering = minf(skyline.flank, 0.15f);
        /* Every route nears what lies ahead of it, so its end counts most. */
        const float blocked = maxf(1 - skyline.vista / 0.75f, 0) * (1 + (float)n / TRIAL_STATIONS);
        const float depth = (seen[n].high_m - seen[n].low_m) / chart->relief_m;
        const float altitude = (height_m - chart->low_m) / chart->relief_m;
        const float climb = fabsf(seen[after].least_m - seen[before].least_m) / chart->size_m;
        const float sunward = vec3_dot(chart->toward_sun, vec3_bearing(headings[n], 0));
        const float turning = minf(fabsf(headings[after] - headings[before]), 0.2f);
        sum += 5 * towering - 5 * blocked * blocked + 2 * depth - 0.8f * altitude - 6 * climb +
               1.5f * turning + 1.5f * seen[n].real + 0.5f * chart_at(chart, places_m[n])->real +
               2 * minf(seen[n].land, 0.55f) - sunward * sunward - 0.3f * sunward;
    }
    return sum;
}

/* Moves each trait by up to `boldness`, and keeps the better route. */
static void route_vary(const Chart *chart, Route *route, float boldness, uint32_t *draws) {
    Route other = *route;
    for (int t = 0; t < TRAITS; t++) {
        const float chance = 2 * hash_unit(hash1(0, (int32_t)(*draws)++)) - 1;
        const float scale = t <= HEADING ? 0.25f : 1;
        other.traits[t] = boldness >= 1 ? chance : other.traits[t] + scale * boldness * chance;
        other.traits[t] = t == HEADING ? other.traits[t] : clampf(other.traits[t], -1, 1);
    }
    other.score = route_score(chart, &other);
    *route = other.score > route->score ? other : *route;
}

static Route route_search(const Chart *chart) {
    Route best = {.score = -INFINITY};
    uint32_t draws = 0;
    for (int start = 0; start < STARTS; start++) {
        Route route = {.score = -INFINITY};
        for (int n = 0; n < TRIALS; n++) {
            route_vary(chart, &route, 1, &draws);
        }
        for (int n = 0; n < VARIATIONS; n++) {
            route_vary(chart, &route, 0.6f * (float)(VARIATIONS - n) / VARIATIONS, &draws);
        }
        best = route.score > best.score ? route : best;
    }
    return best;
}

Flight flight_plan(Device *device, const Ground *ground, const Framing *framing) {
    Chart chart = chart_new(device, ground, framing);
    const Route route = device_is_live(device) ? route_search(&chart) : (Route){0};
    Flight flight;
    Vec3 places_m[FLIGHT_STATIONS];
    Prospect seen[FLIGHT_STATIONS];
    float least_m[FLIGHT_STATIONS];
    float pitches[FLIGHT_STATIONS];
    route_lay(&chart, &route, places_m, FLIGHT_STATIONS);
    for (int n = 0; n < FLIGHT_STATIONS; n++) {
        const float along = station_along((float)n, FLIGHT_STATIONS);
        flight.east_m[n] = places_m[n].x;
        flight.north_m[n] = places_m[n].y;
        flight.heading[n] = route_heading(&route, along + LOOK_AHEAD);
        flight.roll[n] = BANK * (flight.heading[n] - route_heading(&route, along)) / LOOK_AHEAD;
        seen[n] = prospect_from(&chart, places_m[n], flight.heading[n]);
        least_m[n] = seen[n].least_m;
    }
    for (int n = 0; n < FLIGHT_STATIONS; n++) {
        flight.up_m[n] = envelope_at(least_m, FLIGHT_STATIONS, n, CLIMB_STATIONS);
        pitches[n] = minf(math_atan(sky_slopes_of(&chart, &seen[n], flight.up_m[n]).overall) -
                              SKYLINE * chart.half_height,
                          -LEAST_TILT * chart.half_height);
    }
    for (int n = 0; n < FLIGHT_STATIONS; n++) {
        flight.pitch[n] = envelope_at(pitches, FLIGHT_STATIONS, n, TILT_STATIONS);
    }
    free(chart.soundings);
    return flight;
}

/* A cubic B-spline, which is smooth in its acceleration too. It leaves out the end stations. */
static float stations_blend(const float values[FLIGHT_STATIONS], float share) {
    const float place = saturate(share) * (FLIGHT_STATIONS - 3);
    const int first = mini(floor_to_int(place), FLIGHT_STATIONS - 4);
    const float t = place - (float)first;
    const float rest = 1 - t;
    const float *near = values + first;
    return near[1] +
           (rest * rest * rest * (near[0] - near[1]) +
            (1 + 3 * t * (1 + t * rest)) * (near[2] - near[1]) + t * t * t * (near[3] - near[1])) /
               6;
}

Pose flight_pose(const Flight *flight, float share) {
    const Quat level = orientation_of(stations_blend(flight->heading, share),
                                      stations_blend(flight->pitch, share));
    return (Pose){vec3(stations_blend(flight->east_m, share),
                       stations_blend(flight->north_m, share), stations_blend(flight->up_m, share)),
                  orientation_rolled(level, stations_blend(flight->roll, share))};
}
