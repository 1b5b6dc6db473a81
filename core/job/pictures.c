/* What render makes: a still, or the chosen frames of a sequence. */
#include "job/pictures.h"

#include "base/path.h"
#include "grid/field.h"
#include "io/codec.h"
#include "job/camera_orbit.h"
#include "job/frame_name.h"
#include "job/showing.h"
#include "job/volume_products.h"
#include "render/film/meter.h"
#include "stack/stack.h"

#include <stdlib.h>

/* A plan tries this many evenly spaced frames, and those at the keyframes. */
enum { PLANNED_FRAMES = 32 };

static bool range_choose(const PictureRequest *request, int length, FrameRange *range,
                         Error *error) {
    *range = request->frames.given ? request->frames : (FrameRange){.last = maxi(length - 1, 0)};
    if (length == 0 && range->last > 0) {
        return FAIL_INPUT(error, "--frames selects from a sequence; give --path or --length too");
    }
    return range->last < maxi(length, 1) ||
           FAIL_INPUT(error,
                      "--frames goes up to %d, but the frames are 0 to %d; --length sets how many",
                      range->last, length - 1);
}

static bool names_check(const Job *job, const char *pattern, FrameRange range, Error *error) {
    const int patterns = frame_name_count_patterns(pattern);
    if (patterns > 1) {
        return FAIL_INPUT(error, "%s: has %d places for the frame's number; leave one", pattern,
                          patterns);
    }
    if (patterns == 0 && range.last > range.first && !path_is_standard(pattern)) {
        return FAIL_INPUT(error,
                          "%s: %d frames need a number in their name, as in frames/%%04d.png; or "
                          "choose one with --frames, or stream them with -o -",
                          pattern, range.last - range.first + 1);
    }
    char *first = frame_name_new(pattern, range.first);
    bool fine = job_can_write(job, first, error);
    free(first);
    for (int frame = range.first;
         fine && !job->batch && frame <= (patterns ? range.last : range.first); frame++) {
        char *name = frame_name_new(pattern, frame);
        fine = job_check_picture_name(job, name, error);
        free(name);
    }
    return fine;
}

static char *frame_name(const void *pattern, int64_t number) {
    return frame_name_new(pattern, (int)number);
}

static int frames_due(const Job *job, int first, int end) {
    return (int)docket_count_due(job->docket, (ItemSpan){first, end});
}

bool frames_choose(const Job *job, const PictureRequest *request, FrameRange *range, Error *error) {
    if (!range_choose(request, job->world->scene.motion.length, range, error) ||
        !names_check(job, request->path, *range, error)) {
        return false;
    }
    const ItemSpan due = docket_list(job->docket, (ItemSpan){range->first, range->last + 1},
                                     frame_name, request->path);
    range->first = (int)due.first;
    range->last = (int)due.end - 1;
    return true;
}

static bool erosion_check(Device *device, const Terrain *uneroded, const Terrain *eroded,
                          Error *error) {
    const int mark = device_mark(device);
    const int cells = grid_cells(eroded->grid);
    float *change_m = DEVICE_NEW(device, float, cells);
    field_add(device, change_m, eroded->fields[FIELD_HEIGHT], -1, uneroded->fields[FIELD_HEIGHT],
              NO_LEAST, cells);
    const Extremes change = field_extremes(device, change_m, cells);
    const Extremes snow = field_extremes(device, eroded->fields[FIELD_SNOW], cells);
    device_release(device, mark);
    const bool is_unchanged =
        device_is_live(device) && change.low == 0 && change.high == 0 && snow.high == 0;
    return (eroded->has_history && !is_unchanged) ||
           FAIL_INPUT(error, "the morph has nothing to show, since nothing was eroded; give a "
                             "preset with a simulation, or what erode writes with --with-state");
}

static ReelShape shape_of(const PictureRequest *request, const Footage *footage, int frame_count) {
    ReelShape shape = {.pattern = request->path,
                       .write = request->write,
                       .width = request->frame.width,
                       .height = request->frame.height,
                       .content = RASTER_PICTURE,
                       .names = footage->plane_names,
                       .frame_count = frame_count};
    shape.write.is_frame = true;
    if (request->write.format == &EXR_FORMAT) {
        shape.content = RASTER_VALUES;
        shape.plane_count = footage->plane_count;
    } else if (request->write.bits == 16) {
        shape.content = RASTER_VECTORS;
        shape.plane_count = PRINT_PLANES;
    }
    return shape;
}

void exposure_print(Exposure *exposure, const ReelShape *shape, const Studio *studio, Print print) {
    if (shape->content == RASTER_VECTORS) {
        print_split(studio->device, print, exposure->planes);
    } else {
        exposure->pixels = studio_levels(studio, print);
    }
}

/* What a frame allocates can depend only on its scene, which is at its extremes at the keyframes.
 * Each frame that is tried stands for the work of those up to the next. */
static bool frames_plan(Job *job, const Footage *footage, const ReelShape *shape, FrameRange range,
                        Error *error) {
    const int stride = (range.last - range.first + PLANNED_FRAMES) / PLANNED_FRAMES;
    const int mark = device_mark(job->device);
    bool fine = true;
    job_need_host_bytes(job, reel_least_bytes(shape));
    for (int frame = range.first; frame <= range.last && fine;) {
        const int turn = footage->next_turn(footage->source, frame);
        const int next = maxi(mini(mini(frame + stride, turn), range.last), frame + 1);
        const double before_ns = device_record(job->device).used.work_ns;
        fine = footage->expose(footage->source, shape, &(Exposure){.number = frame}, error);
        device_release(job->device, mark);
        device_plan_more(job->device, (double)(frames_due(job, frame, next) - 1) *
                                          (device_record(job->device).used.work_ns - before_ns));
        frame = next;
    }
    return fine;
}

static bool frames_make(Job *job, const Footage *footage, const ReelShape *shape, FrameRange range,
                        Error *error) {
    const int mark = device_mark(job->device);
    if (shape->frame_count == 1) {
        job_enter_lot(job, range.first);
    }
    Reel *reel;
    bool fine = reel_begin(&reel, job, shape, error);
    for (int frame = range.first; frame <= range.last && fine; frame++) {
        if (!docket_is_due(job->docket, frame)) {
            continue;
        }
        Exposure exposure = {.number = frame};
        fine = footage->expose(footage->source, shape, &exposure, error) &&
               reel_add(reel, &exposure, error);
        device_release(job->device, mark);
    }
    fine = reel_end(reel, fine, error);
    job_leave_lot(job);
    return fine;
}

bool footage_run(Job *job, const Footage *footage, const PictureRequest *request, FrameRange range,
                 Error *error) {
    const ReelShape shape =
        shape_of(request, footage, frames_due(job, range.first, range.last + 1));
    return shape.frame_count == 0 ||
           (job->batch ? frames_make : frames_plan)(job, footage, &shape, range, error);
}

static bool production_expose(void *production, const ReelShape *shape, Exposure *exposure,
                              Error *error) {
    (void)error;
    const Negative negative = production_shoot(production, exposure->number);
    const Studio *studio = production_studio(production);
    exposure->ev100 = tone_ev100(negative.tone);
    if (shape->content == RASTER_VALUES) {
        studio_planes(studio, &negative, exposure->planes);
    } else {
        exposure_print(exposure, shape, studio, studio_print(studio, &negative));
    }
    return true;
}

static int production_next_turn(const void *production, int frame) {
    return sequence_next_turn(((const Production *)production)->sequence, frame);
}

/* Ends the production. */
static bool production_run(Job *job, Production *production, const PictureRequest *request,
                           FrameRange range, Error *error) {
    const Footage footage = {.source = production,
                             .plane_names = FILM_PLANE_NAMES,
                             .plane_count = FILM_PLANES,
                             .expose = production_expose,
                             .next_turn = production_next_turn};
    const bool made = footage_run(job, &footage, request, range, error);
    production_end(production);
    return made;
}

bool terrain_pictures_make(Job *job, const void *picture_request, Error *error) {
    const PictureRequest *request = picture_request;
    FrameRange range;
    if (!frames_choose(job, request, &range, error)) {
        return false;
    }
    const World *world = job->world;
    const bool morphs = world->scene.motion.path == PATH_MORPH;
    const Terrain terrain = stack_evaluate(job->device, &world->preset);
    const Terrain uneroded =
        morphs ? stack_evaluate_uneroded(job->device, &world->preset) : terrain;
    if (!repertoire_suits(request->frame.style, &world->scene, &terrain, error) ||
        (morphs && !erosion_check(job->device, &uneroded, &terrain, error))) {
        return false;
    }
    Production production;
    production_begin(&production, job->device, &terrain, morphs ? &uneroded : NULL, &world->colors,
                     &world->scene, request->frame);
    return production_run(job, &production, request, range, error);
}

bool job_film_planet(Job *job, const Planet *planet, const Scene *scene,
                     const PictureRequest *request, Error *error) {
    FrameRange range;
    if (!frames_choose(job, request, &range, error)) {
        return false;
    }
    Production production;
    production_begin_on_planet(&production, planet, scene, request->frame);
    return production_run(job, &production, request, range, error);
}

bool planet_pictures_make(Job *job, const void *picture_request, Error *error) {
    return planet_orbit_make(job, &(OrbitRequest){.pictures = picture_request}, error);
}

bool job_film_showing(Job *job, Showing *showing, const PictureRequest *request, Error *error) {
    const Scene *scene = &job->world->scene;
    FrameRange range;
    if (!frames_choose(job, request, &range, error) ||
        !showing_reaches(showing, motion_time_s(&scene->motion, scene->motion.length), error)) {
        return false;
    }
    if (showing->story.time_s > 0) {
        story_seek(&showing->story, 0);
    }
    Production production;
    production_begin_in_volume(&production, &showing->story, scene, request->frame);
    return production_run(job, &production, request, range, error);
}

bool volume_pictures_make(Job *job, const void *picture_request, Error *error) {
    Showing showing;
    showing_begin(&showing, job->device, job->world, NEEDS_FIELD);
    const bool made = job_film_showing(job, &showing, picture_request, error);
    showing_end(&showing, job);
    return made;
}
