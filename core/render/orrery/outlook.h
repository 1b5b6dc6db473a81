/* What a scene says of a system's camera, time, trails and labels, read and checked. */
#pragma once
#include "render/orrery/actor.h"
#include "render/orrery/rotating.h"
#include "render/orrery/warp.h"

typedef struct {
    bool show;
    double length;
    const char *around;
    float width, opacity;
} TrailKeys;

typedef struct {
    bool show;
    float size;
    bool clock;
    const char *time_unit;
    double time_per_unit;
} LabelKeys;

typedef struct {
    TimeWarp warp;
    Rotating rotating;
    TrailKeys trails;
    LabelKeys labels;
} Outlook;

extern const Param TRAIL_PARAMS[], LABEL_PARAMS[];

/* After scene_read and charter_read. It points into the preset, and owns nothing. */
bool outlook_read(Outlook *outlook, const Preset *preset, const Scene *scene,
                  const Charter *charter, Error *error);

/* The system's time at a frame. With a warp, the motion's pace is not used. */
double outlook_time(const Outlook *outlook, const SceneMotion *motion, double frame);
