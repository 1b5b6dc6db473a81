/* Reads a system's `bodies`: names and counts every entry, and then fills them in their order. */
#include "orbit/bodies/intake.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/param_type.h"
#include "base/suggest.h"
#include "orbit/bodies/namesakes.h"
#include "orbit/bodies/whereabouts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const IntakeType *const INTAKE_TYPES[] = {&BODY_INTAKE, &TABLE_INTAKE,   &BELT_INTAKE,
                                          &RING_INTAKE, &PLUMMER_INTAKE, NULL};

const Param INTAKE_PARAMS[] = {
    PARAM(IntakeKeys, type, PARAM_TEXT, NULL, 0, 0, "",
          "Without it, `table` if it has a `file`, and otherwise `body`."),
    PARAM(IntakeKeys, name, PARAM_TEXT, NULL, 0, 0, "",
          "Any text. Without it, a body is `body-N` by its place from 1, and a group has its "
          "type's name. A group's bodies are NAME-1, NAME-2 and so on."),
    PARAM(IntakeKeys, color, PARAM_COLOR, NULL, 0, 0, "",
          "Of its dot, its trail and its label. Without it, the next of a palette."),
    PARAM(IntakeKeys, label, PARAM_BOOL, NULL, 0, 0, "",
          "Whether pictures name it. Without it, they name single bodies if there are few."),
    PARAM(IntakeKeys, trail, PARAM_BOOL, NULL, 0, 0, "",
          "Whether pictures draw its path. Without it, they draw those of single bodies if there "
          "are few."),
    {0},
};

/* In sRGB. They stand out on black and on white. */
static const uint32_t PALETTE[] = {0x4c9be8, 0xf08a4b, 0x4fbf8b, 0xe8647c, 0xa482e0,
                                   0x3fbfcf, 0xd9a932, 0xd97fc4, 0x9bb84a, 0xb98a6a};
static const uint32_t STAR_COLOR = 0xfff1d6;
static const uint32_t SWARM_PALETTE[] = {0xc2ad8f, 0x8fb0cc, 0xcc9a94, 0x9cbf9f};

typedef struct {
    Intake *intakes;
    int count;
    int body_count, single_count;
    int unnamed[COUNT_OF(INTAKE_TYPES)]; /* entries so far, by type */
    size_t available_bytes;
    int singles_colored, swarms_colored;
} Muster;

const cJSON *intake_node(const Intake *intake, const char *key) {
    const cJSON *member = json_member(intake->node, key);
    return member ? member : intake->node;
}

bool intake_locate(const Intake *intake, const char *key, Error *error) {
    json_locate(intake->json, intake_node(intake, key), intake->path, error);
    return false;
}

bool intake_place(const Intake *intake, const Roster *roster, Orbiter *state, Error *error) {
    const WhereaboutsQuery query = {.json = intake->json,
                                    .node = intake->node,
                                    .path = intake->path,
                                    .roster = roster,
                                    .G = intake->G,
                                    .mass = state->mass};
    int around;
    return whereabouts_settle(&intake->whereabouts, &query, state, &around, error);
}

static bool type_find(Intake *intake, Error *error) {
    const cJSON *word = json_member(intake->node, "type");
    char usual[sizeof "table"];
    snprintf(usual, sizeof usual, "%s", json_member(intake->node, "file") ? "table" : "body");
    char *wanted = cJSON_IsString(word) ? word->valuestring : usual;
    Suggestion suggestion = {.wrong = wanted};
    for (int i = 0; INTAKE_TYPES[i]; i++) {
        if (json_respell(wanted, INTAKE_TYPES[i]->name)) {
            intake->type = INTAKE_TYPES[i];
            return true;
        }
        suggestion_offer(&suggestion, INTAKE_TYPES[i]->name);
    }
    return INTAKE_FAIL(intake, "type", error, "unknown type \"%.80s\"; %s", wanted,
                       suggestion_advice(&suggestion));
}

/* The preset then states it, so that a saved one keeps its names and its seeds. A second belt is
 * belt2, since belt-2 is a body of the first. */
static void name_give(Muster *muster, Intake *intake) {
    const int place = (int)(intake - muster->intakes);
    char name[64];
    snprintf(name, sizeof name, "body-%d", place + 1);
    if (intake->type != &BODY_INTAKE) {
        int type = 0;
        while (INTAKE_TYPES[type] != intake->type) {
            type++;
        }
        const int use = ++muster->unnamed[type];
        snprintf(name, sizeof name, use > 1 ? "%s%d" : "%s", intake->type->name, use);
    }
    cJSON *node = cJSON_CreateString(name);
    json_place_like(node, intake->node, true);
    json_put(intake->node, "name", node);
    intake->common.name = node->valuestring;
}

static bool intake_read(Muster *muster, Intake *intake, Error *error) {
    if (!type_find(intake, error)) {
        return false;
    }
    const IntakeType *type = intake->type;
    if (type->spell_out) {
        type->spell_out(intake->node);
    }
    intake->keys = memory_new(1, type->keys_size);
    const ParamBinding bindings[] = {{INTAKE_PARAMS, &intake->common},
                                     {type->params, intake->keys},
                                     {WHEREABOUTS_PARAMS, &intake->whereabouts}};
    if (!params_read(intake->json, intake->node, intake->path, bindings, 2 + type->is_placed,
                     error)) {
        return false;
    }
    if (!intake->common.name) {
        name_give(muster, intake);
    }
    if (!*intake->common.name || strlen(intake->common.name) > ROSTER_LONGEST_NAME) {
        return INTAKE_FAIL(intake, "name", error, "\"name\" must have from 1 to %d bytes",
                           ROSTER_LONGEST_NAME);
    }
    intake->cohort = (Cohort){.name = intake->common.name, .spin_axis = {0, 0, 1}};
    if (!type->count(intake, error)) {
        return false;
    }
    const long total = (long)muster->body_count + intake->cohort.count;
    if (total > SYSTEM_MOST_BODIES) {
        return INTAKE_FAIL(intake, "count", error,
                           "this makes %ld bodies, and a system may have %d", total,
                           SYSTEM_MOST_BODIES);
    }
    const size_t bytes = (size_t)total * sizeof(Orbiter);
    if (bytes > muster->available_bytes) {
        return INTAKE_FAIL(intake, "count", error,
                           "this makes %ld bodies, which need %zu MiB, and %zu MiB are available",
                           total, bytes >> 20, muster->available_bytes >> 20);
    }
    muster->body_count = (int)total;
    muster->single_count += intake->cohort.is_single ? intake->cohort.count : 0;
    return true;
}

static void looks_settle(Muster *muster, const Intake *intake, Cohort *cohort) {
    const IntakeKeys *keys = &intake->common;
    const bool stands_out = cohort->is_single && muster->single_count <= FEW_BODIES;
    cohort->label = json_member(intake->node, "label") ? keys->label : stands_out;
    cohort->trail = json_member(intake->node, "trail") ? keys->trail : stands_out;
    const uint32_t usual = cohort->star ? STAR_COLOR
                           : cohort->is_single
                               ? PALETTE[muster->singles_colored++ % COUNT_OF(PALETTE)]
                               : SWARM_PALETTE[muster->swarms_colored++ % COUNT_OF(SWARM_PALETTE)];
    for (int i = 0; i < 3; i++) {
        cohort->color[i] =
            given_or(keys->color[i], light_of_srgb((float)(usual >> (16 - 8 * i) & 255) / 255));
    }
}

/* A short table becomes a cohort for each of its rows. The first owns their names. */
static void cohorts_add(Muster *muster, Intake *intake, Roster *roster) {
    const Cohort whole = intake->cohort;
    intake->cohort = (Cohort){0};
    for (int i = 0; i < (whole.is_single ? whole.count : 1); i++) {
        Cohort *cohort = &roster->cohorts[roster->cohort_count++];
        *cohort = whole;
        cohort->first = roster->count + i;
        if (whole.is_single && whole.names) {
            cohort->name = whole.names[i];
            cohort->names = i == 0 ? whole.names : NULL;
            cohort->count = 1;
        }
        looks_settle(muster, intake, cohort);
    }
    for (int i = roster->count; i < roster->count + whole.count; i++) {
        const bool is_heavier = roster->bodies[i].mass > roster->bodies[roster->heaviest].mass;
        roster->heaviest = is_heavier ? i : roster->heaviest;
    }
    roster->count += whole.count;
}

static bool names_check(const Muster *muster, const Roster *roster, Error *error) {
    int body;
    if (roster_names_differ(roster, &body, error)) {
        return true;
    }
    const Intake *intake = muster->intakes;
    while (intake + 1 < muster->intakes + muster->count && intake[1].first <= body) {
        intake++;
    }
    return intake_locate(intake, "name", error);
}

static bool intake_fill(Intake *intake, const Roster *roster, Error *error) {
    Orbiter *bodies = roster->bodies + roster->count;
    if (!intake->type->fill(intake, roster, bodies, error)) {
        return false;
    }
    for (int i = 0; i < intake->cohort.count; i++) {
        if (!orbiter_check(&bodies[i], error)) {
            return intake_locate(intake, "position", error);
        }
    }
    return true;
}

static bool muster_fill(Muster *muster, Roster *roster, Error *error) {
    roster->bodies = calloc((size_t)muster->body_count + 1, sizeof *roster->bodies);
    if (!roster->bodies) {
        return FAIL_RUNNING(error, "out of memory for %d bodies", muster->body_count);
    }
    roster->cohorts = memory_new((size_t)muster->count + (size_t)muster->single_count + 1,
                                 sizeof *roster->cohorts);
    for (Intake *intake = muster->intakes; intake < muster->intakes + muster->count; intake++) {
        intake->first = roster->count;
        if (!intake_fill(intake, roster, error)) {
            return false;
        }
        cohorts_add(muster, intake, roster);
    }
    return names_check(muster, roster, error);
}

bool roster_read(Roster *roster, Preset *preset, cJSON *list, double G, Error *error) {
    *roster = (Roster){0};
    Muster muster = {.intakes = memory_new((size_t)cJSON_GetArraySize(list) + 1, sizeof(Intake)),
                     .available_bytes = host_available_bytes()};
    bool fine = true;
    for (cJSON *node = list ? list->child : NULL; node && fine; node = node->next) {
        Intake *intake = &muster.intakes[muster.count];
        *intake = (Intake){.preset = preset, .json = &preset->draft.json, .node = node, .G = G};
        snprintf(intake->path, sizeof intake->path, "bodies[%d]", muster.count++);
        fine = intake_read(&muster, intake, error);
    }
    fine = fine && muster_fill(&muster, roster, error);
    for (Intake *intake = muster.intakes; intake < muster.intakes + muster.count; intake++) {
        if (intake->keys && intake->type->release) {
            intake->type->release(intake->keys);
        }
        free(intake->keys);
        cohort_free(&intake->cohort);
    }
    free(muster.intakes);
    return fine;
}
