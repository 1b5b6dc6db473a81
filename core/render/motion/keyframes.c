/* Reads keyframes through the scene's own tables, so any key that those gain can be keyframed. */
#include "render/motion/keyframes.h"

#include "base/array.h"
#include "base/memory.h"
#include "render/heavens/almanac.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEYFRAMES = 100000, TABLE_MOST_ROWS = 64, PLACE_SIZE = 96 };

/* Keyframes closer than this, in frames, are at the same time. */
static const float LEAST_FRAMES_APART = 1e-3f;

typedef struct {
    float frame, time_s, at;
    Ease ease;
} Keyframe;

static const char *const EASES[] = {"smooth", "rest", "linear", "hold", NULL};

const Param KEYFRAME_PARAMS[] = {
    PARAM(Keyframe, frame, PARAM_FLOAT, NULL, 0, SEQUENCE_MAX_LENGTH - 1, "",
          "When it holds, counted from 0. With no time at all, keyframes are spread evenly."),
    PARAM(Keyframe, time_s, PARAM_FLOAT, NULL, 0, 1e9, "s", "The same in seconds."),
    PARAM(Keyframe, at, PARAM_FLOAT, NULL, 0, 1, "",
          "The same, from 0 at the first frame to 1 at the last."),
    PARAM(Keyframe, ease, PARAM_CHOICE, NULL, 0, 0, "",
          "Its values pass through it, stop at it, go on at a steady pace, or stay until the next. "
          "Default: smooth.",
          .choices = EASES),
    {0}};

typedef struct {
    const Json *json;
    const SceneMotion *motion;
    Timeline *timeline;
    int count; /* of keyframes */
    Error *error;
} Reading;

/* False for a type that cannot change in time. */
static bool knot_fill(Knot *knot, ParamType type, const void *value) {
    switch (type) {
    case PARAM_FLOAT:
        knot->numbers[0] = *(const float *)value;
        return true;
    case PARAM_DOUBLE:
        knot->precise = *(const double *)value;
        return true;
    case PARAM_INT:
        knot->numbers[0] = (float)*(const int *)value;
        return true;
    case PARAM_PAIR:
        knot->numbers[0] = (float)((const double *)value)[0];
        knot->numbers[1] = (float)((const double *)value)[1];
        return true;
    case PARAM_TRIPLE:
    case PARAM_COLOR:
        memcpy(knot->numbers, value, sizeof knot->numbers);
        return true;
    case PARAM_BOOL:
        knot->whole = *(const bool *)value;
        return true;
    case PARAM_TEXT:
        knot->text = *(const char *const *)value;
        return true;
    case PARAM_SEED:
    case PARAM_CHOICE:
        knot->whole = *(const uint32_t *)value;
        return true;
    default:
        return false;
    }
}

static bool is_set_by_path(PathKind path, size_t offset) {
    return path != PATH_NONE && path != PATH_MORPH &&
           (offset == CAMERA_AT(position_m) || offset == CAMERA_AT(target_m) ||
            offset == CAMERA_AT(heading_deg) || offset == CAMERA_AT(pitch_deg) ||
            offset == CAMERA_AT(orientation) || offset == CAMERA_AT(latitude_deg) ||
            offset == CAMERA_AT(longitude_deg) || offset == CAMERA_AT(height_m));
}

static bool value_read(const Reading *reading, const cJSON *node, const char *place,
                       const Param *param, size_t offset, const Scene *values, Knot knot) {
    if (is_set_by_path(reading->motion->path, offset)) {
        return FAIL_AT(reading->json, node, place, reading->error,
                       "the %s moves the camera, so \"%s\" cannot; leave out one or the other",
                       scene_param("path")->choices[reading->motion->path], param->name);
    }
    if (offset == CAMERA_AT(orientation)) {
        if (!scene_orientation(node, &knot.orientation)) {
            return FAIL_AT(reading->json, node, place, reading->error, ORIENTATION_ADVICE);
        }
    } else if (offset == SCENE_AT(sun.date)) {
        int day;
        if (!almanac_day(values->sun.date, &day, reading->error)) {
            json_locate(reading->json, node, place, reading->error);
            return false;
        }
        knot.numbers[0] = (float)day;
    } else if (offset == SCENE_AT(style.name) &&
               !style_parse(values->style.name, &(StyleChoice){0}, reading->error)) {
        json_locate(reading->json, node, place, reading->error);
        return false;
    } else if (!knot_fill(&knot, param->type, (const char *)values + offset)) {
        return FAIL_AT(reading->json, node, place, reading->error,
                       "\"%s\" cannot change in time; give it once, outside the keyframes",
                       param->name);
    }
    timeline_add(reading->timeline, param, offset, knot);
    return true;
}

/* A keyframe states only what it changes, so its tables have no defaults. */
static bool section_read(const Reading *reading, cJSON *node, const char *keyframe_place,
                         const SceneSection *section, Knot knot) {
    Param table[TABLE_MOST_ROWS] = {0};
    for (int i = 0; i < TABLE_MOST_ROWS - 1 && section->table[i].name; i++) {
        table[i] = section->table[i];
        table[i].fallback = NULL;
        table[i].required = false;
    }
    char *place = text_new("%s.%s", keyframe_place, section->key);
    Scene values = {0};
    const ParamBinding binding = {table, (char *)&values + section->offset};
    bool fine = params_read(reading->json, node, place, &binding, 1, reading->error);
    for (const Param *param = section->table; param->name && fine; param++) {
        const cJSON *given = json_member(node, param->name);
        fine = !given || value_read(reading, given, place, param, section->offset + param->offset,
                                    &values, knot);
    }
    free(place);
    return fine;
}

/* Checks its keys, and reads its time and ease, and an exposure. */
static bool head_read(const Reading *reading, cJSON *node, const char *place, Keyframe *keyframe,
                      Scene *values) {
    Param parts[TABLE_MOST_ROWS] = {0};
    for (int i = 0; SCENE_SECTIONS[i].key; i++) {
        parts[i] = (Param){.name = SCENE_SECTIONS[i].key, .type = PARAM_OBJECT};
    }
    Param exposure[2] = {*scene_param("exposure")};
    exposure->fallback = NULL;
    exposure->offset = SCENE_AT(exposure);
    cJSON *part;
    const ParamBinding bindings[] = {
        {KEYFRAME_PARAMS, keyframe}, {exposure, values}, {parts, &part}};
    *keyframe = (Keyframe){0};
    return params_read(reading->json, node, place, bindings, COUNT_OF(bindings), reading->error) &&
           (!isnan(keyframe->frame) + !isnan(keyframe->time_s) + !isnan(keyframe->at) <= 1 ||
            FAIL_AT(reading->json, node, place, reading->error,
                    "give only one of \"frame\", \"time_s\" and \"at\""));
}

/* NaN if that depends on the length. */
static float frame_stated(const Reading *reading, Keyframe keyframe) {
    return given_or(keyframe.frame, keyframe.time_s * reading->motion->fps);
}

static void place_print(char place[PLACE_SIZE], int index) {
    snprintf(place, PLACE_SIZE, "scene.keyframes[%d]", index);
}

static bool length_choose(const Reading *reading) {
    cJSON *last = reading->motion->keyframes->child->prev;
    char place[PLACE_SIZE];
    place_print(place, reading->count - 1);
    Keyframe keyframe;
    if (!head_read(reading, last, place, &keyframe, &(Scene){0})) {
        return false;
    }
    const float frame = frame_stated(reading, keyframe);
    if (frame > SEQUENCE_MAX_LENGTH - 1) {
        return FAIL_AT(reading->json, last, place, reading->error,
                       "it is at frame %.0f, but a sequence may have %d frames", (double)frame,
                       SEQUENCE_MAX_LENGTH);
    }
    reading->timeline->length =
        frame > 0 ? (int)ceilf(frame - LEAST_FRAMES_APART) + 1 : SEQUENCE_DEFAULT_LENGTH;
    return true;
}

/* `knot` is that of the keyframe before, and becomes this one's. */
static bool keyframe_read(const Reading *reading, cJSON *node, int index, Knot *knot) {
    char place[PLACE_SIZE];
    place_print(place, index);
    Keyframe keyframe;
    Scene values = {0};
    if (!head_read(reading, node, place, &keyframe, &values)) {
        return false;
    }
    const float last = (float)maxi(reading->timeline->length - 1, 1);
    const float even = (float)index / (float)maxi(reading->count - 1, 1);
    float frame = frame_stated(reading, keyframe);
    frame = given_or(frame, last * given_or(keyframe.at, even));
    if (index > 0 && frame - knot->frame < LEAST_FRAMES_APART) {
        return FAIL_AT(reading->json, node, place, reading->error,
                       "it is at frame %g, and the one before it at %g; list keyframes in order, "
                       "each at a time of its own",
                       (double)frame, (double)knot->frame);
    }
    *knot = (Knot){.frame = frame, .ease = keyframe.ease};
    bool fine = isnan(values.exposure) || value_read(reading, node, place, scene_param("exposure"),
                                                     SCENE_AT(exposure), &values, *knot);
    for (const SceneSection *section = SCENE_SECTIONS; section->key && fine; section++) {
        cJSON *part = json_member(node, section->key);
        fine = !part || section_read(reading, part, place, section, *knot);
    }
    return fine;
}

bool keyframes_read(const Json *json, const SceneMotion *motion, Timeline *timeline, Error *error) {
    const Reading reading = {json, motion, timeline, cJSON_GetArraySize(motion->keyframes), error};
    *timeline = timeline_new(motion->length, reading.count);
    if (reading.count > MOST_KEYFRAMES) {
        return FAIL_AT(json, motion->keyframes, "scene", error,
                       "there are %d keyframes, but there may be %d", reading.count,
                       MOST_KEYFRAMES);
    }
    if (reading.count > 0 && !timeline->length && !length_choose(&reading)) {
        return false;
    }
    Knot knot = {0};
    int index = 0;
    cJSON *node;
    cJSON_ArrayForEach (node, motion->keyframes) {
        if (!keyframe_read(&reading, node, index++, &knot)) {
            return false;
        }
    }
    return true;
}

Timeline keyframes_reread(const Scene *scene) {
    Timeline timeline;
    Error never;
    keyframes_read(&(Json){0}, &scene->motion, &timeline, &never);
    return timeline;
}
