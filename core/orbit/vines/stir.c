/* Reads the breeze and the attractor, and says where that is and how it pulls. */
#include "orbit/vines/stir.h"

#include "base/memory.h"
#include "math/hash.h"
#include "orbit/script.h"
#include "orbit/stated.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Vec3d velocity_m_s;
    double gustiness, gust_m;
} BreezeKeys;

typedef struct {
    Vec3d position_m;
    cJSON *places;
    bool repeats;
    LureLeader follows;
    double strength, reach_m;
} LureKeys;

static const char *const LEADER_NAMES[] = {"nothing", "walker", "camera", NULL};

const Param BREEZE_PARAMS[] = {
    PARAM(BreezeKeys, velocity_m_s, PARAM_VECTOR, NULL, -1e9, 1e9, "m/s",
          "Its mean. Without it along X, and in a second 1/16 of the plants' scale_m."),
    PARAM(BreezeKeys, gustiness, PARAM_DOUBLE, NULL, 0, 10, "",
          "How far each part of its velocity strays, over its mean speed. Without it 0.6."),
    PARAM(BreezeKeys, gust_m, PARAM_DOUBLE, NULL, 1e-5, 1e9, "m",
          "From a gust to a lull. Without it 1/4 of the plants' scale_m."),
    {0}};

const Param LURE_PARAMS[] = {
    PARAM(LureKeys, position_m, PARAM_VECTOR, NULL, -1e9, 1e9, "m", "Where it stays."),
    PARAM(LureKeys, places, PARAM_LIST, NULL, 0, 0, "", "Or where it goes, in order of time."),
    PARAM(LureKeys, repeats, PARAM_BOOL, "false", 0, 0, "",
          "Whether it starts again at the last place's time."),
    PARAM(LureKeys, follows, PARAM_CHOICE, "\"nothing\"", 0, 0, "",
          "From whose eye its position or its places count.", .choices = LEADER_NAMES),
    PARAM(LureKeys, strength, PARAM_DOUBLE, "0.7", -10, 10, "",
          "Its pull from near by, over that of gravity. Below 0 it pushes."),
    PARAM(LureKeys, reach_m, PARAM_DOUBLE, NULL, 1e-5, 1e9, "m",
          "Where its pull ends. Without it 1/3 of the plants' scale_m."),
    {0}};

const Param LURE_PLACE_PARAMS[] = {
    PARAM(LurePlace, time_s, PARAM_DOUBLE, NULL, 0, 1e12, "s", "When it is there.",
          .required = true),
    PARAM(LurePlace, position_m, PARAM_VECTOR, NULL, -1e9, 1e9, "m", "Where.", .required = true),
    {0}};

static const double USUAL_GUSTINESS = 0.6;
/* In scales. */
static const double USUAL_SPEED = 1.0 / 16, USUAL_GUST = 1.0 / 4, USUAL_REACH = 1.0 / 3;
/* In reaches. Within this the pull weakens, so that a tip can come to rest on it. */
static const double LURE_CORE = 0.12;

static bool places_read(Lure *lure, const Json *json, const LureKeys *keys, Error *error) {
    int count;
    if (!entries_count(json, keys->places, "attractor.places", &count, error)) {
        return false;
    }
    lure->places = memory_new((size_t)count + 1, sizeof *lure->places);
    lure->places[0].position_m = vector_or_zero(keys->position_m);
    lure->place_count = maxi(count, 1);
    int i = 0;
    cJSON *node;
    cJSON_ArrayForEach (node, keys->places) {
        char path[40];
        snprintf(path, sizeof path, "attractor.places[%d]", i);
        LurePlace *place = &lure->places[i];
        if (!params_read(json, node, path, &(ParamBinding){LURE_PLACE_PARAMS, place}, 1, error)) {
            return false;
        }
        if (i++ > 0 && place->time_s <= place[-1].time_s) {
            return FAIL_AT(json, node, path, error,
                           "time_s is not after that of the place before; put them in order");
        }
    }
    return true;
}

/* NULL if there is none. */
static const char *fault_find(const LureKeys *keys, const Design *design) {
    const int ways = !isnan(keys->position_m.x) + (cJSON_GetArraySize(keys->places) > 0);
    if (ways == 2) {
        return "give position_m or places, not both";
    }
    if (ways == 0 && keys->follows == FOLLOWS_NOTHING) {
        return "it is nowhere; give position_m, places or follows";
    }
    if (keys->follows == FOLLOWS_WALKER && !design->keys.walker) {
        return "it follows the walker, but there is none; add one, or follow the camera";
    }
    return NULL;
}

static bool lure_read(Lure *lure, const Json *json, const Design *design, Error *error) {
    cJSON *node = design->keys.attractor;
    LureKeys keys = {0};
    if (!params_read(json, node, "attractor", &(ParamBinding){LURE_PARAMS, &keys}, 1, error)) {
        return false;
    }
    const char *fault = fault_find(&keys, design);
    if (fault) {
        return FAIL_AT(json, node, "attractor", error, "%s", fault);
    }
    *lure = (Lure){.strength = keys.strength,
                   .reach_m = keys.reach_m,
                   .follows = keys.follows,
                   .repeats = keys.repeats};
    return places_read(lure, json, &keys, error);
}

bool stir_read(Stir *stir, const Preset *preset, const Design *design, Error *error) {
    const Json *json = &preset->draft.json;
    const double open = (double)NAN;
    BreezeKeys keys = {{open, open, open}, open, open};
    *stir =
        (Stir){.is_stated = design->keys.breeze || design->keys.attractor, .lure.reach_m = open};
    if (design->keys.breeze && !params_read(json, design->keys.breeze, "breeze",
                                            &(ParamBinding){BREEZE_PARAMS, &keys}, 1, error)) {
        return false;
    }
    stir->breeze = (Breeze){.seed = hash_text(preset->settings.seed, "breeze"),
                            .velocity = keys.velocity_m_s,
                            .gustiness = stated_or(keys.gustiness, USUAL_GUSTINESS),
                            .gust_size = keys.gust_m};
    return !design->keys.attractor || lure_read(&stir->lure, json, design, error);
}

void stir_free(Stir *stir) {
    free(stir->lure.places);
}

Stir stir_settled(Stir stir, double scale_m) {
    if (isnan(stir.breeze.velocity.x)) {
        stir.breeze.velocity = vec3d(USUAL_SPEED * scale_m, 0, 0);
    }
    if (isnan(stir.breeze.gust_size)) {
        stir.breeze.gust_size = USUAL_GUST * scale_m;
    }
    if (isnan(stir.lure.reach_m)) {
        stir.lure.reach_m = USUAL_REACH * scale_m;
    }
    return stir;
}

Vec3d lure_place_m(const Lure *lure, double time_s) {
    if (lure->place_count < 2) {
        return lure->place_count ? lure->places->position_m : vec3d(0, 0, 0);
    }
    const LurePlace *last = &lure->places[lure->place_count - 1];
    time_s -= lure->repeats ? last->time_s * floor(time_s / maxd(last->time_s, 1e-9)) : 0;
    const LurePlace *next = lure->places + 1;
    while (next < last && next->time_s < time_s) {
        next++;
    }
    const double share = eased((time_s - next[-1].time_s) / (next->time_s - next[-1].time_s));
    return vec3d_step(next[-1].position_m, vec3d_sub(next->position_m, next[-1].position_m), share);
}

Vec3d lure_pull(const Lure *lure, Vec3d apart_m) {
    const Vec3d apart = vec3d_scale(apart_m, 1 / lure->reach_m);
    const double square = vec3d_dot(apart, apart);
    const double fade = maxd(1 - square, 0);
    return vec3d_scale(apart, -lure->strength * fade * fade / sqrt(square + LURE_CORE * LURE_CORE));
}
