/* Keyframes outrank flags, which outrank a preset, which outranks those that it extends. */
#include "render/precedence.h"

#include "base/array.h"
#include "math/scalar.h"

#include <string.h>

typedef struct {
    const char *section;
    const char *keys[5]; /* NULL ends them */
} Way;

static const Way ANGLES = {"sun", {"azimuth_deg", "elevation_deg"}};
static const Way ALMANAC = {"sun", {"latitude_deg", "date", "hour", "day_s"}};
static const Way BEARING = {"camera", {"heading_deg", "pitch_deg"}};
static const Way TARGET = {"camera", {"target_m"}};
static const Way VIEWPOINT = {"camera", {"position_m", "target_m"}};
static const Way FOLLOWING = {"camera", {"follow"}};
static const Way STANDING_OFF = {"camera", {"distance", "azimuth_deg", "elevation_deg"}};
static const Way POSITION = {"camera", {"position"}};
/* These were meant for whatever the camera followed when they were given. */
static const Way FOLLOWERS[] = {{"camera", {"position"}}, {"camera", {"target"}},
                                {"camera", {"distance"}}, {"camera", {"look_at"}},
                                {"camera", {"around"}},   {"camera", {"axes"}}};
static const Way WEATHER = {"clouds", {"cover", "high_cover"}};
static const Way DIORAMA = {"ground", {"diorama"}};

enum { RANK_OF_SET = JSON_MAX_SOURCES + 2, RANK_OF_KEYFRAME };

/* A preset is read before those that it extends, and so outranks what is read after it. */
static int source_rank(const Json *json, const cJSON *node) {
    const char *source = json_source(json, node);
    int place = 0;
    while (place < json->source_count && json->sources[place] != source) {
        place++;
    }
    return strncmp(source, "--", 2) == 0 ? RANK_OF_SET : RANK_OF_SET - 1 - place;
}

/* 0 if none of its keys is there, or only one that is false. */
static int way_rank(const Json *json, const cJSON *scene, const Way *way) {
    int rank = 0;
    for (const char *const *key = way->keys; *key; key++) {
        const cJSON *member = json_member(json_member(scene, way->section), *key);
        rank = member && !cJSON_IsFalse(member) ? maxi(rank, source_rank(json, member)) : rank;
        const cJSON *keyframe;
        cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
            rank = json_member(json_member(keyframe, way->section), *key) ? RANK_OF_KEYFRAME : rank;
        }
    }
    return rank;
}

const cJSON *precedence_later(const Json *json, const cJSON *section, const char *key,
                              const char *other_key) {
    const cJSON *member = json_member(section, key);
    const cJSON *other = json_member(section, other_key);
    return source_rank(json, member) > source_rank(json, other) ? member : other;
}

static void way_drop(const cJSON *scene, const Way *way) {
    cJSON *section = json_member(scene, way->section);
    for (const char *const *key = way->keys; *key; key++) {
        cJSON_Delete(cJSON_DetachItemViaPointer(section, json_member(section, *key)));
    }
}

/* Keyframes with both ways keep both, and there an angle outranks the almanac. */
static void sun_choose(const Json *json, const cJSON *scene) {
    const int angles = way_rank(json, scene, &ANGLES);
    const int almanac = way_rank(json, scene, &ALMANAC);
    if (angles == 0 || almanac == 0) {
        return;
    }
    if (angles == almanac && angles != RANK_OF_KEYFRAME) {
        notice("scene.sun: latitude, date and hour place it, so azimuth and elevation are unused");
    }
    way_drop(scene, angles > almanac ? &ALMANAC : &ANGLES);
}

/* Keyframes start from the still's values, which therefore stay. */
static void way_yield(const Json *json, const cJSON *scene, const Way *later, const Way *earlier) {
    const int rank = way_rank(json, scene, later);
    if (rank != RANK_OF_KEYFRAME && rank > way_rank(json, scene, earlier)) {
        way_drop(scene, earlier);
    }
}

void scene_choose_ways(const Json *json, const cJSON *scene) {
    sun_choose(json, scene);
    way_yield(json, scene, &BEARING, &TARGET);
    if (way_rank(json, scene, &STANDING_OFF) > way_rank(json, scene, &POSITION)) {
        way_drop(scene, &POSITION);
    }
    for (int i = 0; i < COUNT_OF(FOLLOWERS); i++) {
        way_yield(json, scene, &FOLLOWING, &FOLLOWERS[i]);
    }
    way_yield(json, scene, &DIORAMA, &VIEWPOINT);
    way_yield(json, scene, &DIORAMA, &WEATHER);
}

void scene_keep_one_style(const cJSON *scene) {
    static const Way NAME = {"style", {"name"}};
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
        way_drop(keyframe, &NAME);
    }
}
