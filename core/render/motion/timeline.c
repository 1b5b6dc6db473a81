/* Says how each type of value moves between its knots. */
#include "render/motion/timeline.h"

#include "base/memory.h"
#include "render/heavens/star_shelf.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A number that is always above 0, and may vary by this factor, changes by ratios. */
static const double GEOMETRIC_RANGE = 1000;

Timeline timeline_new(int length, int most_knots) {
    size_t values = 1; /* the exposure */
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        for (const Param *param = section->table; param->name; param++) {
            values++;
        }
    }
    return (Timeline){
        .length = length, .most_knots = most_knots, .lanes = memory_new(values, sizeof(Lane))};
}

void timeline_free(Timeline *timeline) {
    for (int i = 0; i < timeline->lane_count; i++) {
        free(timeline->lanes[i].track.knots);
    }
    free(timeline->lanes);
    *timeline = (Timeline){0};
}

static Lane *lane_find(const Timeline *timeline, size_t offset) {
    for (int i = 0; i < timeline->lane_count; i++) {
        if (timeline->lanes[i].offset == offset) {
            return &timeline->lanes[i];
        }
    }
    return NULL;
}

void timeline_add(Timeline *timeline, const Param *param, size_t offset, Knot knot) {
    Lane *lane = lane_find(timeline, offset);
    if (!lane) {
        lane = &timeline->lanes[timeline->lane_count++];
        *lane =
            (Lane){param, offset, {.knots = memory_new((size_t)timeline->most_knots, sizeof knot)}};
    }
    lane->track.knots[lane->track.count++] = knot;
}

const Track *timeline_track(const Timeline *timeline, size_t offset) {
    const Lane *lane = lane_find(timeline, offset);
    return lane ? &lane->track : NULL;
}

static void lane_apply(const Lane *lane, float frame, Scene *scene) {
    void *value = (char *)scene + lane->offset;
    const Param *param = lane->param;
    const Track *track = &lane->track;
    const bool geometric = param->low > 0 && param->high >= GEOMETRIC_RANGE * param->low &&
                           strcmp(param->unit, "degrees") != 0;
    if (lane->offset == CAMERA_AT(position_m) || lane->offset == CAMERA_AT(target_m)) {
        const Vec3 place = track_place(track, frame);
        memcpy(value, &place, sizeof place);
    } else if (lane->offset == SCENE_AT(sun.date)) {
        scene->sun.day = floor_to_int(track_number(track, frame, 0, false) + 0.5f);
    } else if (param->type == PARAM_FLOAT || param->type == PARAM_TRIPLE ||
               param->type == PARAM_COLOR) {
        for (int i = 0; i < (param->type == PARAM_FLOAT ? 1 : 3); i++) {
            ((float *)value)[i] = track_number(track, frame, i, geometric);
        }
    } else if (param->type == PARAM_DOUBLE) {
        *(double *)value = track_precise(track, frame);
    } else if (param->type == PARAM_PAIR) {
        for (int i = 0; i < 2; i++) {
            ((double *)value)[i] = (double)track_number(track, frame, i, false);
        }
    } else if (param->type == PARAM_INT) {
        *(int *)value = floor_to_int(track_number(track, frame, 0, geometric) + 0.5f);
    } else if (param->type == PARAM_BOOL) {
        *(bool *)value = track_knot(track, frame)->whole;
    } else if (param->type == PARAM_SEED || param->type == PARAM_CHOICE) {
        *(uint32_t *)value = (uint32_t)track_knot(track, frame)->whole;
    } else if (param->type == PARAM_TEXT) {
        *(const char **)value = track_knot(track, frame)->text;
    }
}

void timeline_apply(const Timeline *timeline, float frame, Scene *scene) {
    for (int i = 0; i < timeline->lane_count; i++) {
        lane_apply(&timeline->lanes[i], frame, scene);
    }
    if (lane_find(timeline, SCENE_AT(style.name))) {
        scene->style.choice = style_named(scene->style.name);
    }
    if (lane_find(timeline, SCENE_AT(stars.catalog))) {
        scene->stars.loaded = star_shelf_find(scene->stars.shelf, scene->stars.catalog);
    }
}

SceneCamera timeline_camera(const Timeline *timeline, float frame, Scene scene) {
    timeline_apply(timeline, frame, &scene);
    return scene.camera;
}

int timeline_next_turn(const Timeline *timeline, int frame) {
    int next = INT_MAX;
    for (int i = 0; i < timeline->lane_count; i++) {
        const Track *track = &timeline->lanes[i].track;
        const Knot *knot = track_knot(track, (float)frame);
        knot += knot->frame <= (float)frame;
        if (knot < track->knots + track->count) {
            next = mini(next, maxi(floor_to_int(knot->frame), frame + 1));
        }
    }
    return next;
}
