/* Usage: draw-stacks FIRST COUNT [KIND], in this folder.
 *
 * Prints a job for each seed, as a line that scripts/stacks runs: a name, tellus's arguments and a
 * preset, with tabs between. A seed's job is drawn again while its plan is over a budget, and as a
 * rule while it is refused. */
#include "draw.h"

#include "base/array.h"
#include "io/codec.h"
#include "job/states.h"
#include "math/hash.h"
#include "orbit/system/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_ATTEMPTS = 40, SEEDS_A_REFUSAL = 16, MOST_PLANNING_S = 20, FLIGHT_HALVINGS = 30 };
static const double BUDGET_NS = 20e6, PICTURE_BUDGET_NS = 300e6;

/* As exit statuses, apart from those of a sanitizer. */
typedef enum { VERDICT_FITS = 0, VERDICT_REFUSED = 10, VERDICT_COSTLY } Verdict;

typedef enum { ERRAND_BUILD, ERRAND_ORBIT, ERRAND_RENDER } Errand;

typedef struct {
    int share;             /* of its kind's seeds, in SHARES */
    const char *arguments; /* with @ for the folder to write in */
    Errand errand;
} Task;

enum { SHARES = 24, MOST_TASKS = 5 };

#define RENDER "render --resolution 11x7 --samples 1 --frames 2 -o @/%d.exr"

/* A volume's pictures and surface maps take a second at any size, and so are rare. */
static const Task TASKS[KIND_COUNT][MOST_TASKS] = {
    [KIND_TERRAIN] = {{15, "bake -o @", ERRAND_BUILD},
                      {2, "gen -o @/mesh.obj", ERRAND_BUILD},
                      {7, RENDER, ERRAND_RENDER}},
    [KIND_PLANET] = {{12, "bake -o @", ERRAND_BUILD},
                     {5, "gen --tile 2/23/5000001/3000002 -o @/tile.exr", ERRAND_BUILD},
                     {2, "gen -o @/mesh.obj", ERRAND_BUILD},
                     {5, RENDER, ERRAND_RENDER}},
    [KIND_VOLUME] = {{10, "bake --maps density,psi,gravity -o @", ERRAND_BUILD},
                     {9, "orbit --states @/states.csv", ERRAND_ORBIT},
                     {3, "gen -o @/mesh.obj", ERRAND_BUILD},
                     {1, "bake -o @", ERRAND_BUILD},
                     {1, RENDER, ERRAND_RENDER}},
    [KIND_SYSTEM] = {{19, "orbit --states @/states.csv", ERRAND_ORBIT},
                     {5, RENDER, ERRAND_RENDER}}};

/* The stride has no factor in common with SHARES, and mixes the tasks among a few seeds. */
static const Task *task_of(uint32_t seed, KindId kind) {
    const uint32_t stride = 7;
    const Task *task = TASKS[kind];
    for (int place = (int)(seed % SHARES * stride % SHARES); place >= task->share; task++) {
        place -= task->share;
    }
    return task;
}

static bool errand_plan(Job *job, Errand errand, Error *error) {
    if (errand == ERRAND_RENDER) {
        const PictureRequest request = {.path = "-",
                                        .write.format = &PNG_FORMAT,
                                        .frame = {.width = 11, .height = 7, .samples = 1},
                                        .frames = {.given = true, .first = 2, .last = 2}};
        return picture_make(job, &request, error);
    }
    if (errand == ERRAND_ORBIT) {
        return orbit_make(job, &(OrbitRequest){.path = "-"}, error);
    }
    job->world->kind->exercise(job->device, job->world);
    return true;
}

/* Ships take the steps that their state asks for, which no plan knows. So they are flown to times
 * that double: a costly flight shows as one of those, whereas one that hangs never arrives. */
static bool flight_is_costly(const Job *job) {
    const Charter *charter = &job->world->charter;
    const DeviceOptions options = {
        .choice.kind = DEVICE_CPU, .threads = 1, .plan = device_record(job->device).used};
    Error error;
    Device *device = charter_has_fleet(charter) ? device_open(&options, &error) : NULL;
    System *system = device ? system_begin_unseen(device, charter) : NULL;
    const clock_t began = clock();
    for (int halvings = FLIGHT_HALVINGS; system && halvings >= 0; halvings--) {
        const bool arrived = system_seek(system, ldexp(charter->laws.duration, -halvings), &error);
        if (clock() - began > CLOCKS_PER_SEC / 2) {
            return true;
        }
        system = arrived ? system : NULL;
    }
    return false;
}

/* Ends the process, with the verdict. */
static bool plan_judge(Job *job, const void *request, Error *error) {
    const Errand errand = *(const Errand *)request;
    if (!errand_plan(job, errand, error)) {
        _exit(VERDICT_REFUSED);
    }
    const double budget_ns = errand == ERRAND_RENDER ? PICTURE_BUDGET_NS : BUDGET_NS;
    const bool is_costly =
        device_record(job->device).used.work_ns > budget_ns || flight_is_costly(job);
    _exit(is_costly ? VERDICT_COSTLY : VERDICT_FITS);
}

static void job_judge(const char *text, KindId kind, Errand errand) {
    const WorldRequest request = {.threads = 1,
                                  .is_unseen = errand != ERRAND_RENDER,
                                  .volume.orbits = errand == ERRAND_ORBIT};
    World world = {.kind = KINDS[kind], .is_planet = kind == KIND_PLANET};
    Error error;
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_PLANNING_S, MOST_PLANNING_S});
    if (draft_parse(&world.preset.draft, "-", text, &error) &&
        world_resolve(&world, &request, &error)) {
        job_run(&world, &(JobOptions){.command = ""}, plan_judge, &errand, &error);
    }
    _exit(VERDICT_REFUSED);
}

/* In a process of its own: a job that crashes or hangs here is just the one to pass on. */
static int job_verdict(const char *text, KindId kind, Errand errand) {
    const pid_t child = fork();
    if (child == 0) {
        job_judge(text, kind, errand);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : VERDICT_FITS;
}

/* The caller frees it. */
static char *line_print(const cJSON *root) {
    char *text = json_print(root);
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (*at != ' ' && *at != '\n') {
            *end++ = *at;
        }
    }
    *end = '\0';
    return text;
}

static void job_print(uint32_t seed, KindId kind) {
    static const double WILDNESS[] = {0.08, 0.15, 0.3, 0.6};
    const uint32_t own_seed = hash1(seed, (int32_t)kind);
    const Task *task = task_of(seed, kind);
    const Errand errand = task->errand;
    const bool may_be_refused = own_seed % SEEDS_A_REFUSAL == 0;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        Draw draw = {.seed = hash1(own_seed, attempt)};
        draw.wildness = WILDNESS[draw_below(&draw, COUNT_OF(WILDNESS))];
        cJSON *root = draw_preset(&draw, kind);
        if (errand == ERRAND_RENDER) {
            draw_scene(&draw, root, kind);
        }
        char *text = line_print(root);
        cJSON_Delete(root);
        const int verdict = job_verdict(text, kind, errand);
        const bool is_kept = verdict == VERDICT_REFUSED
                                 ? may_be_refused || attempt + 1 == MOST_ATTEMPTS
                                 : verdict != VERDICT_COSTLY;
        if (is_kept) {
            printf("%s-%u\t%s\t%s\n", KINDS[kind]->name, seed, task->arguments, text);
            fflush(stdout);
        }
        free(text);
        if (is_kept) {
            return;
        }
    }
}

int main(int count, char **arguments) {
    if (count < 3 || count > 4) {
        fputs("usage: draw-stacks FIRST COUNT [KIND]\n", stderr);
        return ERROR_INPUT;
    }
    const uint32_t first = (uint32_t)strtoul(arguments[1], NULL, 10);
    const uint32_t seeds = (uint32_t)strtoul(arguments[2], NULL, 10);
    for (uint32_t seed = first; seed - first < seeds; seed++) {
        for (KindId kind = 0; kind < KIND_COUNT; kind++) {
            if (count == 3 || strcmp(arguments[3], KINDS[kind]->name) == 0) {
                job_print(seed, kind);
            }
        }
    }
    return 0;
}
