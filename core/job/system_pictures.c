/* Takes a system's frames from its orrery to the reel. */
#include "job/system_pictures.h"

#include "job/pictures.h"
#include "render/film/meter.h"
#include "render/orrery/orrery.h"

static bool expose(void *orrery, const ReelShape *shape, Exposure *exposure, Error *error) {
    Negative negative;
    if (!orrery_shoot(orrery, exposure->number, &negative, error)) {
        return false;
    }
    exposure->ev100 = tone_ev100(negative.tone);
    if (shape->content == RASTER_VALUES) {
        orrery_planes(orrery, &negative, exposure->planes);
    } else {
        exposure_print(exposure, shape, orrery_studio(orrery), orrery_print(orrery, &negative));
    }
    return true;
}

static int next_turn(const void *orrery, int frame) {
    return orrery_next_turn(orrery, frame);
}

static bool frames_film(Job *job, System *system, const PictureRequest *request, Error *error) {
    const World *world = job->world;
    FrameRange range;
    Outlook outlook;
    if (!frames_choose(job, request, &range, error) ||
        !outlook_read(&outlook, &world->preset, &world->scene, &world->charter, error)) {
        return false;
    }
    Orrery *orrery = orrery_begin(job->device, system, &world->scene, &outlook, request->frame);
    const Footage footage = {.source = orrery,
                             .plane_names = ORRERY_PLANE_NAMES,
                             .plane_count = ORRERY_PLANES,
                             .expose = expose,
                             .next_turn = next_turn};
    const bool made = footage_run(job, &footage, request, range, error);
    orrery_end(orrery);
    return made;
}

/* Unless the scene has a pace, the frame after the last would show the end of the run. */
static void film_fit(World *world) {
    SceneMotion *motion = &world->scene.motion;
    const double left = world->charter.laws.duration - motion->start_s;
    if (motion->length == 0 && world->asked.orbits) {
        motion->length = SEQUENCE_DEFAULT_LENGTH;
    }
    if (motion->length > 0 && !world_is_paced(world)) {
        motion->pace = maxd(left, 0) * (double)motion->fps / motion->length;
    }
}

bool job_film_system(Job *job, System *system, const PictureRequest *request, Error *error) {
    const World *world = job->world;
    World filmed = *world;
    film_fit(&filmed);
    job->world = &filmed;
    const bool made = frames_film(job, system, request, error);
    job->world = world;
    return made;
}

bool system_pictures_make(Job *job, const void *picture_request, Error *error) {
    System *system = system_begin(job->device, &job->world->charter);
    system_keep(system, job->world->preset.checkpoints);
    const bool made = job_film_system(job, system, picture_request, error);
    system_end(system);
    return made;
}
