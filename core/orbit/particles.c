/* Reads the things that a preset throws. */
#include "orbit/script.h"
#include "orbit/stated.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    double time_s;
    float position_m[3], velocity_m_s[3];
    double orbit_m, longitude_deg, heading_deg, throw_m_s, speed;
    double radius_m, friction, bounce;
    float color[3];
    bool camera;
} ParticleKeys;

const Param PARTICLE_PARAMS[] = {
    PARAM(ParticleKeys, name, PARAM_TEXT, NULL, 0, 0, "",
          "In the states. Without it particle-1, particle-2 and so on."),
    PARAM(ParticleKeys, time_s, PARAM_DOUBLE, "0", 0, 1e12, "s", "When it starts."),
    PARAM(ParticleKeys, position_m, PARAM_TRIPLE, NULL, -1e12, 1e12, "m",
          "Where. With neither this nor orbit_m, the walker throws it, or else the camera."),
    PARAM(ParticleKeys, orbit_m, PARAM_DOUBLE, NULL, 1e-4, 1e12, "m",
          "Or this far from the centre of mass, over the equator."),
    PARAM(ParticleKeys, longitude_deg, PARAM_DOUBLE, "0", -360, 360, "°",
          "Of that place, from +X towards +Y."),
    PARAM(ParticleKeys, velocity_m_s, PARAM_TRIPLE, NULL, -1e9, 1e9, "m/s",
          "At first. With neither this nor throw_m_s, it starts level, at the speed of an orbit."),
    PARAM(ParticleKeys, throw_m_s, PARAM_DOUBLE, NULL, 0, 1e9, "m/s",
          "Or this fast along the thrower's gaze."),
    PARAM(ParticleKeys, speed, PARAM_DOUBLE, "1", 0, 1000, "",
          "Of a level start, in that of a circular orbit."),
    PARAM(ParticleKeys, heading_deg, PARAM_DOUBLE, NULL, -360, 360, "°",
          "Of a level start, clockwise from north or from the thrower's gaze. Without it east, or "
          "straight ahead."),
    PARAM(ParticleKeys, radius_m, PARAM_DOUBLE, NULL, 1e-5, 1e9, "m",
          "Without it, a 640th of the grid's side."),
    PARAM(ParticleKeys, friction, PARAM_DOUBLE, "0.6", 0, 100, "",
          "The tangent of the steepest slope on which it lies."),
    PARAM(ParticleKeys, bounce, PARAM_DOUBLE, "0.3", 0, 1, "",
          "The share of its speed into the ground that it gets back."),
    PARAM(ParticleKeys, color, PARAM_COLOR, "\"#d9482b\"", 0, 0, "", "In pictures."),
    PARAM(ParticleKeys, camera, PARAM_BOOL, "false", 0, 0, "",
          "Whether the camera rides it, and looks at the body."),
    {0}};

static const double RADII_A_SIDE = 640;

static Start start_of(const ParticleKeys *keys) {
    Start start = {.place = PLACE_HAND, .pace = PACE_CIRCLING, .speed = keys->speed};
    if (!isnan(keys->position_m[0])) {
        start.place = PLACE_GIVEN;
        start.place_m = vec3_widened(vec3_from(keys->position_m));
    } else if (!isnan(keys->orbit_m)) {
        const double longitude = keys->longitude_deg * PRECISE_DEGREE;
        start.place = PLACE_ORBIT;
        start.place_m =
            vec3d_scale(vec3d(precise_cos(longitude), precise_sin(longitude), 0), keys->orbit_m);
    }
    if (!isnan(keys->velocity_m_s[0])) {
        start.pace = PACE_GIVEN;
        start.velocity_m_s = vec3_widened(vec3_from(keys->velocity_m_s));
    } else if (!isnan(keys->throw_m_s)) {
        start.pace = PACE_THROWN;
        start.speed = keys->throw_m_s;
    }
    const double usual_deg = start.place == PLACE_HAND ? 0 : 90;
    start.heading = stated_or(keys->heading_deg, usual_deg) * PRECISE_DEGREE;
    return start;
}

/* NULL if there is none. */
static const char *fault_find(const Script *script, const ParticleKeys *keys, const Start *start) {
    if (!isnan(keys->position_m[0]) && !isnan(keys->orbit_m)) {
        return "give position_m or orbit_m, not both";
    }
    if (!isnan(keys->velocity_m_s[0]) && !isnan(keys->throw_m_s)) {
        return "give velocity_m_s or throw_m_s, not both";
    }
    if (start->pace == PACE_THROWN && start->place != PLACE_HAND) {
        return "throw_m_s is for what starts at the thrower; give velocity_m_s in its place";
    }
    if (keys->camera && (start->place == PLACE_HAND || keys->time_s > 0)) {
        return "what carries the camera must start at time 0, from position_m or orbit_m";
    }
    if (keys->camera && script->ridden >= 0) {
        return "the camera rides another already; set that one's \"camera\" to false";
    }
    for (const Role *role = script->roles; role < script->roles + script->mover_count; role++) {
        if (strcmp(role->name, keys->name) == 0) {
            return "another has that name";
        }
    }
    return NULL;
}

bool particles_read(Script *script, const Json *json, const Design *design, Error *error) {
    const double side_m = design->voxels.side * (double)design->voxels.cell_m;
    cJSON *node;
    cJSON_ArrayForEach (node, design->keys.particles) {
        const int index = script->mover_count - script->has_walker;
        char path[32];
        snprintf(path, sizeof path, "particles[%d]", index);
        if (cJSON_IsObject(node) && !json_member(node, "name")) {
            char name[32];
            snprintf(name, sizeof name, "particle-%d", index + 1);
            json_place_like(cJSON_AddStringToObject(node, "name", name), node, true);
        }
        ParticleKeys keys;
        if (!params_read(json, node, path, &(ParamBinding){PARTICLE_PARAMS, &keys}, 1, error)) {
            return false;
        }
        const Start start = start_of(&keys);
        const char *fault = fault_find(script, &keys, &start);
        if (fault) {
            return FAIL_AT(json, node, path, error, "%s", fault);
        }
        script->ridden = keys.camera ? script->mover_count : script->ridden;
        script->roles[script->mover_count++] =
            (Role){.name = keys.name,
                   .time_s = keys.time_s,
                   .start = start,
                   .build = {.radius_m = stated_or(keys.radius_m, side_m / RADII_A_SIDE),
                             .friction = keys.friction,
                             .bounce = keys.bounce,
                             .albedo = vec3_from(keys.color)}};
    }
    return true;
}
