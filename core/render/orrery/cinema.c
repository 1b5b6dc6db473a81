/* Puts the time, the keyframes, the camera and what is written over its pictures together. */
#include "render/orrery/cinema.h"

#include "base/memory.h"
#include "render/motion/keyframes.h"
#include "render/orrery/captions.h"
#include "render/orrery/overview.h"
#include "render/orrery/spoor.h"

#include <stdlib.h>

struct Cinema {
    Device *device;
    System *system;
    const Scene *scene;
    const Outlook *outlook;
    Timeline timeline;
    double last_time;
    Gathering gathering;
    Dolly dolly;
    Spoor spoor;
    Viewpoint viewpoint; /* of the last seek */
};

Cinema *cinema_begin(Device *device, System *system, const Scene *scene, const Outlook *outlook,
                     int width, int height) {
    const SceneMotion *motion = &scene->motion;
    Cinema *cinema = memory_new(1, sizeof *cinema);
    cinema->device = device;
    cinema->system = system;
    cinema->scene = scene;
    cinema->outlook = outlook;
    cinema->timeline = keyframes_reread(scene);
    cinema->last_time = outlook_time(outlook, motion, maxi(motion->length - 1, 0));
    system_seek(system, 0, &(Error){0});
    gathering_choose(&cinema->gathering, system);
    cinema->spoor = spoor_new(system, outlook, &cinema->gathering,
                              maxd(system_charter(system)->laws.duration, cinema->last_time));
    if (motion->length == 0) {
        spoor_recall(&cinema->spoor, cinema->last_time);
    }
    cinema->dolly = dolly_new(system, outlook, &cinema->gathering, width, height);
    const SceneCamera opening = timeline_camera(&cinema->timeline, 0, *scene);
    const OverviewRequest request = {
        .camera = &opening,
        .spoor = &cinema->spoor,
        .from_time = maxd(outlook_time(outlook, motion, 0) - cinema->spoor.longest, 0),
        .to_time = cinema->last_time,
        .goes_round = motion->path == PATH_TURNTABLE ||
                      timeline_track(&cinema->timeline, CAMERA_AT(azimuth_deg))};
    cinema->dolly.overview = overview_find(&cinema->dolly, &request);
    return cinema;
}

void cinema_end(Cinema *cinema) {
    if (cinema) {
        spoor_free(&cinema->spoor);
        dolly_free(&cinema->dolly);
        timeline_free(&cinema->timeline);
        free(cinema);
    }
}

bool cinema_seek(Cinema *cinema, int frame, bool is_annotated, Viewpoint *viewpoint, Error *error) {
    const SceneMotion *motion = &cinema->scene->motion;
    const double time = outlook_time(cinema->outlook, motion, frame);
    if (!(is_annotated ? spoor_seek(&cinema->spoor, time, error)
                       : system_seek(cinema->system, time, error))) {
        return false;
    }
    const SceneCamera camera = timeline_camera(&cinema->timeline, (float)frame, *cinema->scene);
    const double turned_deg =
        motion->path == PATH_TURNTABLE ? 360.0 * frame / maxi(motion->length, 1) : 0;
    cinema->viewpoint = dolly_place(&cinema->dolly, &camera, turned_deg);
    cinema->viewpoint.time = time;
    *viewpoint = cinema->viewpoint;
    return true;
}

void cinema_annotate(const Cinema *cinema, const Overlay *overlay) {
    device_step(cinema->device, "trails");
    spoor_draw(cinema->device, &cinema->spoor, &cinema->viewpoint, overlay);
    captions_draw(cinema->device, cinema->system, &cinema->outlook->labels, &cinema->viewpoint,
                  overlay, cinema->last_time);
}
