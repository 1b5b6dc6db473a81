/* Surveys a terrain, and scores views of it from a few rays each. */
#pragma once
#include "render/camera.h"
#include "render/ground/ground.h"

enum { SURVEY_SIDE = 48, SURVEY_SPOTS = SURVEY_SIDE * SURVEY_SIDE };
enum { PROBE_COLUMNS = 24, PROBE_ROWS = 16, PROBE_RAYS = PROBE_COLUMNS * PROBE_ROWS };

typedef struct {
    Vec3 at_m;
    float known; /* 0 at no-data */
    float slope; /* somewhere near by */
} Landmark;

typedef struct {
    Vec3 position_m, subject_m;
    Vec3 toward_sun;
    float heading, pitch;
    float clearance_m; /* the least height above the ground */
    float room_m;      /* how far around the camera that holds */
    float score;
} View;

typedef struct {
    float distance_m; /* MARCH_MISS for the sky */
    float height_m;
    float real; /* 1 on the map's own data; 0 on no-data and beyond the border */
    float sunlight;
} Probe;

/* The highest point found in each square of a lattice over the map. */
typedef struct {
    Landmark *landmarks;
    Ground ground;
} framing_survey_args;

/* Lifts each view clear of the ground and, with `aim`, tilts it to put the skyline near the top. */
typedef struct {
    View *views;
    Heightfield field;
    float half_height; /* the tangent of half the angle of view, upwards */
    float sea_m;
    bool aim, is_diorama;
} framing_settle_args;

/* One row of the launch is one view. */
typedef struct {
    Probe *probes;
    const View *views;
    Ground ground;
    float fov;
    int width, height;
} framing_probe_args;

typedef struct {
    View *views;
    const Probe *probes;
    float low_m, relief_m, size_m;
} framing_score_args;

extern const Kernel framing_survey, framing_settle, framing_probe, framing_score;
