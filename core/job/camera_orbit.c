/* Chooses the path, fits the film to an orbit, and writes the camera's states. */
#include "job/camera_orbit.h"

#include "base/array.h"
#include "job/moments.h"
#include "job/table.h"
#include "render/motion/sequence.h"
#include "render/motion/voyage.h"

static const char *const COLUMNS[] = {"t", "name", "x", "y", "z", "vx", "vy", "vz"};
static const char *const MOVING_KEYS[] = {"position_m",    "target_m",    "heading_deg",
                                          "pitch_deg",     "orientation", "latitude_deg",
                                          "longitude_deg", "height_m"};

void camera_path_default(cJSON *preset_root, const WorldRequest *request, const char *path) {
    if (!request->volume.orbits) {
        return;
    }
    cJSON *scene = scene_part(preset_root, "scene");
    const cJSON *keyframe;
    cJSON_ArrayForEach (keyframe, json_member(scene, "keyframes")) {
        for (int i = 0; i < COUNT_OF(MOVING_KEYS); i++) {
            if (scene_gives(keyframe, "camera", MOVING_KEYS[i])) {
                return;
            }
        }
    }
    scene_default(scene, "path", cJSON_CreateString(path));
}

bool terrain_orbit_make(Job *job, const void *orbit_request, Error *error) {
    const OrbitRequest *request = orbit_request;
    if (request->path) {
        return FAIL_INPUT(error,
                          "nothing moves on a terrain, so it has no states; orbit circles it "
                          "in pictures alone, as with -o frames/%%04d.png");
    }
    return terrain_pictures_make(job, request->pictures, error);
}

static Circuit circuit_of(const World *world) {
    const Scene opening = sequence_opening(&world->scene);
    return voyage_circuit(&world->body, &opening);
}

/* One period fills the film, unless it has a pace. */
static bool scene_settle(const Job *job, const Planet *planet, Scene *scene, Error *error) {
    const World *world = job->world;
    *scene = world->scene;
    if (scene->motion.path != PATH_ORBIT) {
        return true;
    }
    const Circuit circuit = circuit_of(world);
    if (circuit.is_moved && job->batch) {
        notice("an orbit inclined by %g degrees does not reach latitude %g, and starts as near as "
               "it can",
               scene->motion.orbit.inclination_deg, scene->camera.latitude_deg);
    }
    if (!world_is_paced(world)) {
        scene->motion.pace = circuit.period_s * (double)scene->motion.fps / scene->motion.length;
    }
    device_step(job->device, "camera");
    return circuit_is_clear(&circuit, planet, error);
}

static void row_write(CsvWriter *writer, const Circuit *circuit, double time_s) {
    const Orbiter state = circuit_at(circuit, time_s);
    const double numbers[] = {state.at.x,       state.at.y,       state.at.z,
                              state.velocity.x, state.velocity.y, state.velocity.z};
    table_write_state(writer, time_s, "camera", numbers, COUNT_OF(numbers));
}

/* They run to the end of the film, which without a pace is one period on. */
static bool states_write(Job *job, const OrbitRequest *request, Error *error) {
    const SceneMotion *motion = &job->world->scene.motion;
    const Circuit circuit = circuit_of(job->world);
    const double duration_s = world_is_paced(job->world) ? motion_time_s(motion, motion->length)
                                                         : motion->start_s + circuit.period_s;
    Moments moments;
    CsvWriter writer;
    if (!moments_choose(&moments, request->every_s, duration_s, MOMENTS_USUAL, 1, error) ||
        !job_open_table(job, request->path, &writer, error)) {
        return false;
    }
    if (!job->batch) {
        return true;
    }
    table_write_columns(&writer, COLUMNS, COUNT_OF(COLUMNS));
    for (int n = 0; n < moments.count; n++) {
        row_write(&writer, &circuit, moments_time(&moments, n));
    }
    return job_close_table(job, request->path, &writer, error);
}

bool planet_orbit_make(Job *job, const void *orbit_request, Error *error) {
    const OrbitRequest *request = orbit_request;
    const World *world = job->world;
    if (request->path && world->scene.motion.path != PATH_ORBIT) {
        return FAIL_INPUT(error,
                          "the scene moves the camera on a path of its own, which has no states; "
                          "set scene.path=orbit, or ask for frames alone");
    }
    Planet planet;
    planet_begin(&planet, job->device, &world->preset, &world->body);
    Scene scene;
    const bool made =
        scene_settle(job, &planet, &scene, error) &&
        (!request->path || states_write(job, request, error)) &&
        (!request->pictures || job_film_planet(job, &planet, &scene, request->pictures, error));
    planet_end(&planet);
    return made;
}
