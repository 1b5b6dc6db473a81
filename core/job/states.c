/* Plays a volume's story, and writes where its movers are. man/walking.md describes the file. */
#include "job/states.h"

#include "base/array.h"
#include "base/memory.h"
#include "job/moments.h"
#include "job/showing.h"
#include "job/table.h"
#include "job/table_log.h"
#include "job/volume_products.h"

#include <stdlib.h>

static const char *const COLUMNS[] = {"t", "name", "x", "y", "z", "vx", "vy", "vz", "grounded"};

static void row_write(CsvWriter *writer, double time_s, const char *name, Vec3d at, Vec3d velocity,
                      bool is_grounded) {
    const double numbers[] = {at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, is_grounded};
    table_write_state(writer, time_s, name, numbers, COUNT_OF(numbers));
}

/* Vines have rows only in a preset that is about them. */
static int tips_count(const Story *story) {
    return story->vinery && story->script->stir.is_stated ? vinery_count(story->vinery) : 0;
}

static void tips_write(CsvWriter *writer, const Story *story) {
    if (tips_count(story)) {
        vinery_seek(story->vinery, story->time_s);
    }
    for (int i = 0; i < tips_count(story); i++) {
        const VineTip tip = vinery_tip(story->vinery, i);
        if (!tip.is_gone) {
            char *name = text_new("%s/vine-%d", tip.layer, tip.number);
            row_write(writer, story->time_s, name, tip.at_m, tip.velocity_m_s, tip.touches);
            free(name);
        }
    }
}

static bool moment_write(CsvWriter *writer, const Story *story, Posture *poses, Error *error) {
    const Script *script = story->script;
    device_download(story->volume->device, poses, story->troupe.poses,
                    (size_t)script->mover_count * sizeof *poses);
    for (int i = 0; i < script->mover_count; i++) {
        const Vec3d at = poses[i].position_m;
        const Vec3d velocity = poses[i].velocity_m_s;
        if (!poses[i].is_out) {
            continue;
        }
        if (!isfinite(vec3d_dot(at, velocity))) {
            return FAIL_RUNNING(error, "%s has no finite state at %g s; set a shorter tick_s",
                                script->roles[i].name, story->time_s);
        }
        row_write(writer, story->time_s, script->roles[i].name, at, velocity, poses[i].is_grounded);
    }
    tips_write(writer, story);
    return true;
}

static bool rows_write(CsvWriter *writer, Story *story, const Moments *moments, Error *error) {
    TableLog log;
    table_log_begin(&log, &story->logbook, writer, moments);
    if (log.moment == 0) {
        table_write_columns(writer, COLUMNS, COUNT_OF(COLUMNS));
    }
    Posture *poses = memory_new((size_t)story->script->mover_count + 1, sizeof *poses);
    bool fine = true;
    for (; fine && log.moment < moments->count && device_is_live(story->volume->device);
         log.moment++) {
        story_seek(story, moments_time(moments, log.moment));
        fine = moment_write(writer, story, poses, error);
    }
    table_log_end(&log);
    free(poses);
    return fine;
}

static bool file_write(Job *job, Story *story, const OrbitRequest *request, double duration_s,
                       Error *error) {
    Moments moments;
    if (!moments_choose(&moments, request->every_s, duration_s, MOMENTS_USUAL,
                        maxi(story->script->mover_count + tips_count(story), 1), error)) {
        return false;
    }
    if (!job->batch) {
        story_seek(story, duration_s);
        return true;
    }
    if (duration_s == 0 && isnan(job->world->design.keys.duration_s)) {
        notice(
            "there is no mass to orbit, so only time 0 is written; duration_s sets a longer time");
    }
    CsvWriter writer;
    if (!job_open_table(job, request->path, &writer, error)) {
        return false;
    }
    if (!rows_write(&writer, story, &moments, error)) {
        file_output_discard(writer.output);
        return false;
    }
    return job_close_table(job, request->path, &writer, error);
}

static bool states_write(Job *job, Showing *showing, const OrbitRequest *request, Error *error) {
    const double duration_s = story_duration_s(&showing->story);
    return showing_reaches(showing, duration_s, error) &&
           file_write(job, &showing->story, request, duration_s, error);
}

/* Unless the scene says otherwise, a walk or vines are filmed as they go, and an orbit fills the
 * film. */
static void film_fit(World *world, double duration_s) {
    SceneMotion *motion = &world->scene.motion;
    const Script *script = &world->script;
    const bool is_real_time =
        script->has_walker || (script->stir.is_stated && !script->mover_count);
    const double fps = (double)motion->fps;
    const double left_s = duration_s - motion->start_s;
    if (motion->length == 0) {
        const double frames = is_real_time && motion->pace > 0 ? ceil(left_s * fps / motion->pace)
                                                               : SEQUENCE_DEFAULT_LENGTH;
        motion->length = (int)clampd(frames, 1, SEQUENCE_MAX_LENGTH);
    }
    if (!is_real_time && !world_is_paced(world) && left_s > 0) {
        motion->pace = left_s * fps / motion->length;
    }
}

/* How long a walk takes is in its script, but an orbit must be weighed first. End the showing even
 * if this fails. */
static bool film_begin(Showing *showing, Device *device, World *world, Error *error) {
    if (world->script.has_walker) {
        film_fit(world, world->script.duration_s);
        showing_begin(showing, device, world, NEEDS_FIELD);
        return true;
    }
    showing_begin(showing, device, world, NEEDS_FIELD);
    const double duration_s = story_duration_s(&showing->story);
    if (!showing_reaches(showing, duration_s, error)) {
        return false;
    }
    film_fit(world, duration_s);
    showing_retell(showing, world);
    return true;
}

/* The states are those of the film, whose camera may throw and aim. */
bool volume_orbit_make(Job *job, const void *orbit_request, Error *error) {
    const OrbitRequest *request = orbit_request;
    const World *world = job->world;
    World filmed = *world;
    job->world = &filmed;
    Showing showing;
    bool made = true;
    if (request->pictures) {
        made = film_begin(&showing, job->device, &filmed, error);
    } else {
        showing_begin(&showing, job->device, &filmed, NEEDS_FIELD);
    }
    made = made && (!request->path || states_write(job, &showing, request, error)) &&
           (!request->pictures || job_film_showing(job, &showing, request->pictures, error));
    showing_end(&showing, job);
    job->world = world;
    return made;
}
