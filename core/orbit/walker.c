/* Reads a preset's walker and its moves. */
#include "base/memory.h"
#include "orbit/contact.h"
#include "orbit/script.h"

#include <stdio.h>

typedef struct {
    double latitude_deg, longitude_deg;
    float position_m[3];
    double heading_deg, pitch_deg;
    double eye_m, radius_m, friction;
    float color[3];
    bool camera;
    cJSON *moves;
} WalkerKeys;

typedef struct {
    double duration_s, walk_m_s, side_m_s, jump_m_s, turn_deg, pitch_deg;
    float fly_m_s[3];
} MoveKeys;

const Param WALKER_PARAMS[] = {
    PARAM(WalkerKeys, latitude_deg, PARAM_DOUBLE, "0", -90, 90, "°",
          "It starts on the outermost ground in this direction from the middle of the matter. In a "
          "bubble it starts on the ground at the origin."),
    PARAM(WalkerKeys, longitude_deg, PARAM_DOUBLE, "0", -360, 360, "°", "From +X towards +Y."),
    PARAM(WalkerKeys, position_m, PARAM_TRIPLE, NULL, -1e9, 1e9, "m",
          "Or it starts here, and falls."),
    PARAM(WalkerKeys, heading_deg, PARAM_DOUBLE, "0", -360, 360, "°",
          "At first, clockwise from north, which is towards +Z, or in a bubble +Y."),
    PARAM(WalkerKeys, pitch_deg, PARAM_DOUBLE, "0", -90, 90, "°", "Of its gaze at first, upwards."),
    PARAM(WalkerKeys, eye_m, PARAM_DOUBLE, "1.7", 1e-4, 1e7, "m", "The height of its eye."),
    PARAM(WalkerKeys, radius_m, PARAM_DOUBLE, "0.3", 1e-5, 1e7, "m",
          "Of the ball that meets the ground."),
    PARAM(WalkerKeys, friction, PARAM_DOUBLE, "1.2", 0, 100, "",
          "The tangent of the steepest slope on which it stands."),
    PARAM(WalkerKeys, color, PARAM_COLOR, "\"#e8e4da\"", 0, 0, "",
          "Of that ball, where a picture shows it."),
    PARAM(WalkerKeys, camera, PARAM_BOOL, "true", 0, 0, "",
          "Whether the camera rides it, unless the scene places one."),
    PARAM(WalkerKeys, moves, PARAM_LIST, "[]", 0, 0, "",
          "What it does, one after another. Then it stands."),
    {0}};

const Param MOVE_PARAMS[] = {
    PARAM(MoveKeys, duration_s, PARAM_DOUBLE, "1", 1e-6, 1e9, "s", "How long it lasts."),
    PARAM(MoveKeys, walk_m_s, PARAM_DOUBLE, "0", -1e6, 1e6, "m/s",
          "The speed ahead that its feet work towards."),
    PARAM(MoveKeys, side_m_s, PARAM_DOUBLE, "0", -1e6, 1e6, "m/s", "The same to its right."),
    PARAM(MoveKeys, jump_m_s, PARAM_DOUBLE, "0", 0, 1e6, "m/s",
          "It jumps once, against gravity, as soon as it is on the ground."),
    PARAM(MoveKeys, turn_deg, PARAM_DOUBLE, "0", -1e5, 1e5, "°",
          "How far it turns to the right in all."),
    PARAM(MoveKeys, pitch_deg, PARAM_DOUBLE, NULL, -90, 90, "°",
          "Of its gaze by the end. Without it, as before."),
    PARAM(MoveKeys, fly_m_s, PARAM_TRIPLE, NULL, -1e9, 1e9, "m/s",
          "It flies free of gravity, and reaches these speeds ahead, to the right and up by the "
          "end."),
    {0}};

static Start start_of(const WalkerKeys *keys, const Design *design) {
    Start start = {.place = PLACE_GROUND,
                   .heading = keys->heading_deg * PRECISE_DEGREE,
                   .pitch = keys->pitch_deg * PRECISE_DEGREE};
    if (!isnan(keys->position_m[0])) {
        start.place = PLACE_GIVEN;
        start.place_m = vec3_widened(vec3_from(keys->position_m));
        return start;
    }
    const double latitude = keys->latitude_deg * PRECISE_DEGREE;
    const double longitude = keys->longitude_deg * PRECISE_DEGREE;
    const double level = fabs(keys->latitude_deg) < 90 ? precise_cos(latitude) : 0;
    const Vec3d outward = design->is_bubble
                              ? vec3d(0, 0, 1)
                              : vec3d(level * precise_cos(longitude),
                                      level * precise_sin(longitude), precise_sin(latitude));
    const Around around = design_around(design);
    const double height_m = around.radius_m + 2 * keys->radius_m;
    start.place_m =
        vec3d_step(design->is_bubble ? vec3d(0, 0, 0) : around.center_m, outward, height_m);
    start.downward = vec3d_scale(outward, -1);
    start.drop_m = 2 * height_m + design->body.radius_m;
    return start;
}

static Move move_of(const MoveKeys *keys, const Move *before) {
    const bool flies = !isnan(keys->fly_m_s[0]);
    return (Move){.start_s = before->start_s + before->duration_s,
                  .duration_s = keys->duration_s,
                  .walk_m_s = keys->walk_m_s,
                  .side_m_s = keys->side_m_s,
                  .jump_m_s = keys->jump_m_s,
                  .turn = keys->turn_deg * PRECISE_DEGREE,
                  .first_pitch = before->last_pitch,
                  .last_pitch = isnan(keys->pitch_deg) ? before->last_pitch
                                                       : keys->pitch_deg * PRECISE_DEGREE,
                  .flies = flies,
                  .flight_m_s = flies ? vec3_widened(vec3_from(keys->fly_m_s)) : vec3d(0, 0, 0)};
}

static bool moves_read(Script *script, const Json *json, const WalkerKeys *walker, Error *error) {
    int count;
    if (!entries_count(json, walker->moves, "walker.moves", &count, error)) {
        return false;
    }
    script->moves = memory_new((size_t)count + 1, sizeof *script->moves);
    Move before = {.last_pitch = walker->pitch_deg * PRECISE_DEGREE};
    cJSON *node;
    cJSON_ArrayForEach (node, walker->moves) {
        char path[48];
        snprintf(path, sizeof path, "walker.moves[%d]", script->move_count);
        MoveKeys keys;
        if (!params_read(json, node, path, &(ParamBinding){MOVE_PARAMS, &keys}, 1, error)) {
            return false;
        }
        if (!isnan(keys.fly_m_s[0]) &&
            (keys.walk_m_s != 0 || keys.side_m_s != 0 || keys.jump_m_s != 0)) {
            return FAIL_AT(json, node, path, error,
                           "it cannot walk or jump while it flies; make two moves");
        }
        before = move_of(&keys, &before);
        script->moves[script->move_count++] = before;
    }
    /* One more, past the count, in which it stands for ever. */
    script->moves[count] =
        move_of(&(MoveKeys){.duration_s = 1, .pitch_deg = (double)NAN, .fly_m_s = {NAN}}, &before);
    return true;
}

bool walker_read(Script *script, const Json *json, const Design *design, Error *error) {
    WalkerKeys keys;
    if (!params_read(json, design->keys.walker, "walker", &(ParamBinding){WALKER_PARAMS, &keys}, 1,
                     error)) {
        return false;
    }
    const Around around = design_around(design);
    const Vec3d furthest_m = vec3d(vec3d_length(around.center_m) + around.radius_m, 0, 0);
    if (!design->is_bubble && ball_at(NULL, keys.radius_m, furthest_m).radius_m > keys.radius_m) {
        notice("this body is too large for a walker of that size, which will stand clear of its "
               "ground; make the body a \"bubble\"");
    }
    script->has_walker = true;
    script->ridden = keys.camera ? 0 : -1;
    script->roles[script->mover_count++] = (Role){.name = "walker",
                                                  .start = start_of(&keys, design),
                                                  .build = {.radius_m = keys.radius_m,
                                                            .eye_m = keys.eye_m,
                                                            .friction = keys.friction,
                                                            .albedo = vec3_from(keys.color)}};
    return moves_read(script, json, &keys, error);
}
