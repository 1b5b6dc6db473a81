/* Whatever a command takes as its input, and --set, through loading and the plans of the commands.
 */
#include "base/fuzz.h"
#include "job/states.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SETS = 8 };

typedef struct {
    JobWork *work;
    const void *request;
    bool *is_planned;
} Rehearsal;

/* It fails, so that the job goes no further than its plan. */
static bool rehearse(Job *job, const void *request, Error *error) {
    const Rehearsal *rehearsal = request;
    if (!rehearsal->work(job, rehearsal->request, error) || !device_finish(job->device, error)) {
        FUZZ_REQUIRE(error->kind != ERROR_NONE && *error->message);
        return false;
    }
    *rehearsal->is_planned = true;
    return false;
}

static bool plan(const World *world, JobWork *work, const void *request, Error *error) {
    bool is_planned = false;
    *error = (Error){0};
    job_run(world, &(JobOptions){.command = "fuzz", .device.threads = 1}, rehearse,
            &(Rehearsal){work, request, &is_planned}, error);
    return is_planned;
}

/* Whether any command would take it. */
static bool commands_plan(const World *world, Error *error) {
    const WriteOptions exr = {.format = format_choose("exr", "", error)};
    const HeightsRequest heights = {.path = "out/heights", .write = exr, .may_be_nrrd = true};
    const MapsRequest maps = {
        .folder = "out", .write = exr, .mesh.format = mesh_format_choose("glb", error)};
    const PictureRequest picture = {.path = "out/%04d.exr",
                                    .write = exr,
                                    .frame = {.width = 16, .height = 9, .samples = 1},
                                    .frames = {.given = true}};
    const OrbitRequest orbit = {.path = "out/states.csv"};
    bool is_taken = plan(world, orbit_make, &orbit, error);
    is_taken |= plan(world, heights_make, &heights, error);
    is_taken |= plan(world, maps_make, &maps, error);
    return plan(world, picture_make, &picture, error) || is_taken;
}

static bool world_try(const char *input, const char *const *sets, int set_count, Error *error) {
    const WorldRequest request = {
        .inputs = &input, .input_count = 1, .sets = sets, .set_count = set_count, .threads = 1};
    World world;
    const bool is_taken = world_load(&world, &request, error) && commands_plan(&world, error);
    if (is_taken) {
        free(preset_recipe(&world.preset, "saved.json"));
    }
    world_free(&world);
    return is_taken;
}

static bool input_read(const char *path, Error *error) {
    return world_try(path, NULL, 0, error);
}

/* The first line is the input, and each other the argument of a --set. */
static bool sets_read(const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, JSON_MAX_BYTES, &bytes, error)) {
        return false;
    }
    char *rest = (char *)bytes.data;
    const char *input = strsep(&rest, "\n");
    const char *sets[MOST_SETS];
    int count = 0;
    while (rest && *rest && count < MOST_SETS) {
        sets[count++] = strsep(&rest, "\n");
    }
    const bool is_taken = world_try(input, sets, count, error);
    free(bytes.data);
    return is_taken;
}

const Harness PRESET_HARNESS = {"preset", "in.json", NULL, input_read};
const Harness SET_HARNESS = {"set", "sets.txt", NULL, sets_read};
const Harness BODIES_HARNESS = {"bodies", "in.csv", NULL, input_read};
/* Height files, NRRDs and OBJs, with the recipes that they bring. */
const Harness INPUT_HARNESS = {"input", "in", NULL, input_read};
