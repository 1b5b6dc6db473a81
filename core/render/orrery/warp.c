/* A cubic through the marks. Its slope at each is the harmonic mean of the paces on either side
 * (Fritsch and Butland 1984), which keeps it rising however much they differ. */
#include "render/orrery/warp.h"

#include "base/memory.h"
#include "orbit/bodies/orbiter.h"

const Param WARP_PARAMS[] = {PARAM(WarpMark, at, PARAM_DOUBLE, NULL, 0, 1, "",
                                   "When in the film, from 0 at the first frame to 1 at the last."),
                             PARAM(WarpMark, frame, PARAM_DOUBLE, NULL, 0, SEQUENCE_MAX_LENGTH - 1,
                                   "", "The same, as a frame."),
                             PARAM(WarpMark, time, PARAM_DOUBLE, NULL, 0, SYSTEM_LARGEST, "",
                                   "The system's time then.", .required = true),
                             {0}};

static double last_frame(const SceneMotion *motion) {
    return maxi((motion->length ? motion->length : SEQUENCE_DEFAULT_LENGTH) - 1, 1);
}

static double mark_frame(const WarpMark *mark, const SceneMotion *motion) {
    return isnan(mark->at) ? mark->frame : mark->at * last_frame(motion);
}

static bool mark_read(TimeWarp *warp, const Json *json, cJSON *node, const SceneMotion *motion,
                      Error *error) {
    char path[32] = "";
    text_append(path, sizeof path, "scene.warp[%d]", warp->count);
    if (warp->count == WARP_MOST_MARKS) {
        return FAIL_AT(json, node, path, error, "%d marks are the most; leave some out",
                       WARP_MOST_MARKS);
    }
    WarpMark *mark = &warp->marks[warp->count++];
    if (!params_read(json, node, path, &(ParamBinding){WARP_PARAMS, mark}, 1, error)) {
        return false;
    }
    if (!isnan(mark->at) == !isnan(mark->frame)) {
        return FAIL_AT(json, node, path, error, "give one of \"at\" and \"frame\"");
    }
    const bool is_first = mark == warp->marks;
    if (!is_first && mark_frame(mark, motion) <= mark_frame(mark - 1, motion)) {
        return FAIL_AT(json, node, path, error,
                       "it is at frame %g, and the one before it at %g; list marks in order",
                       mark_frame(mark, motion), mark_frame(mark - 1, motion));
    }
    const double before = !is_first                      ? mark[-1].time
                          : mark_frame(mark, motion) > 0 ? motion->start_s
                                                         : 0;
    return mark->time >= before ||
           FAIL_AT(json, node, path, error,
                   "time would run back from %g to %g; give a later one, or the same to stop it",
                   before, mark->time);
}

bool warp_read(TimeWarp *warp, const Json *json, cJSON *list, const SceneMotion *motion,
               double duration, Error *error) {
    *warp = (TimeWarp){.duration = duration};
    cJSON *node;
    cJSON_ArrayForEach (node, list) {
        if (!mark_read(warp, json, node, motion, error)) {
            return false;
        }
    }
    return true;
}

static double pace_after(const WarpMark *mark) {
    return (mark[1].time - mark->time) / (mark[1].frame - mark->frame);
}

static double pace_at(const WarpMark *marks, int count, int n) {
    const double before = pace_after(marks + maxi(n - 1, 0));
    const double after = pace_after(marks + mini(n, count - 2));
    return before > 0 && after > 0 ? 2 / (1 / before + 1 / after) : 0;
}

double warp_time(const TimeWarp *warp, const SceneMotion *motion, double frame) {
    if (warp->count == 0) {
        return motion_time_s(motion, frame);
    }
    WarpMark marks[WARP_MOST_MARKS + 2] = {{.time = motion->start_s}};
    int count = mark_frame(warp->marks, motion) > 0;
    for (const WarpMark *mark = warp->marks; mark < warp->marks + warp->count; mark++) {
        marks[count++] = (WarpMark){.frame = mark_frame(mark, motion), .time = mark->time};
    }
    const WarpMark last = marks[count - 1];
    if (last.frame < last_frame(motion)) {
        marks[count++] =
            (WarpMark){.frame = last_frame(motion), .time = maxd(warp->duration, last.time)};
    }
    int n = 0;
    while (n < count - 1 && marks[n + 1].frame <= frame) {
        n++;
    }
    if (n == count - 1) {
        return marks[n].time;
    }
    const double span = marks[n + 1].frame - marks[n].frame;
    const double t = saturated((frame - marks[n].frame) / span);
    const double lean = (1 - t) * pace_at(marks, count, n) - t * pace_at(marks, count, n + 1);
    const double time =
        mixd(marks[n].time, marks[n + 1].time, eased(t)) + span * t * (1 - t) * lean;
    return clampd(time, marks[n].time, marks[n + 1].time);
}
