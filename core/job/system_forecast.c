/* Plans two small systems of the same make, and follows the line through them to the true counts.
 */
#include "job/system_forecast.h"

#include "base/memory.h"
#include "orbit/system/system.h"

#include <stdlib.h>
#include <strings.h>

/* Fewer than the first are made in a moment. More than the second take the ways of any more. */
enum { LEAST_FORESEEN = 1 << 19, TYPICAL_COUNT = 1 << 14 };

/* The larger miniature's share of the bodies beyond those, and what rounding may do to the line. */
static const double MINIATURE_SHARE = 1.0 / 256, LINE_TRUST = 0.98;

typedef struct {
    double massive, massless; /* bodies of generators */
    bool have_room;           /* some that have mass also have a radius */
} BodyCensus;

static double number_or(const cJSON *object, const char *key, double otherwise) {
    const cJSON *member = json_member(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : otherwise;
}

static BodyCensus census_take(const cJSON *bodies) {
    BodyCensus census = {0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, bodies) {
        const char *type = json_text(entry, "type");
        const bool has_mass = number_or(entry, "mass", type && !strcasecmp(type, "plummer")) > 0;
        *(has_mass ? &census.massive : &census.massless) += fmax(number_or(entry, "count", 0), 0);
        census.have_room |= has_mass && number_or(entry, "radius", 0) > 0;
    }
    return census;
}

static int count_shrunk(double count, double share) {
    const double typical = fmin(count, TYPICAL_COUNT);
    return (int)fmax(typical + share * (count - typical), 1);
}

/* With the laws that decide what is allocated. All zero if they are wrong. */
static Plan miniature_plan(const cJSON *root, BodyCensus census, double share) {
    static const char *const LAWS[] = {"gravity", "merge", NULL};
    char *text =
        text_new("{\"kind\": \"system\", \"G\": 1, \"duration\": 1, \"step\": 1, \"bodies\": ["
                 "{\"type\": \"plummer\", \"count\": %d, \"radius\": %d},"
                 "{\"type\": \"belt\", \"count\": %d, \"a\": [8, 9]}]}",
                 count_shrunk(census.massive, share), census.have_room,
                 count_shrunk(census.massless, share));
    Preset preset = {0};
    Charter charter = {0};
    Error unused;
    Plan plan = {0};
    const bool is_parsed = draft_parse(&preset.draft, "", text, &unused);
    for (const char *const *law = LAWS; is_parsed && *law; law++) {
        if (json_member(root, *law)) {
            json_put(preset.draft.root, *law, cJSON_Duplicate(json_member(root, *law), true));
        }
    }
    if (is_parsed && charter_read(&charter, &preset, &unused)) {
        Device *planner = device_open_planner();
        System *system = system_begin_unseen(planner, &charter);
        system_seek(system, number_or(root, "duration", 1) > 0, &unused);
        system_totals(system);
        system_end(system);
        plan = device_record(planner).used;
        device_close(planner);
    }
    charter_free(&charter);
    preset_free(&preset);
    free(text);
    return plan;
}

bool system_forecast(const Draft *draft, const DeviceOptions *device, Error *error) {
    const BodyCensus census = census_take(json_member(draft->root, "bodies"));
    const double count = census.massive + census.massless;
    if (count < LEAST_FORESEEN || count > SYSTEM_MOST_BODIES) {
        return true;
    }
    const bool was_muted = notice_mute(true);
    const double least = (double)miniature_plan(draft->root, census, 0).peak_bytes;
    const double more = (double)miniature_plan(draft->root, census, MINIATURE_SHARE).peak_bytes;
    DeviceOptions options = *device;
    options.plan.peak_bytes =
        (size_t)(LINE_TRUST * (least + fmax(more - least, 0) / MINIATURE_SHARE));
    options.plan.work_ns = HUGE_VAL; /* so that `auto` tries a GPU */
    options.host_bytes = (size_t)count * sizeof(Orbiter);
    Error refusal;
    Device *trial = device_open(&options, &refusal);
    /* A device that fails for another reason is left for the job to deal with. */
    const bool is_refused = !trial && refusal.kind == ERROR_INPUT;
    device_close(trial);
    notice_mute(was_muted);
    return !is_refused || FAIL_AT(&draft->json, json_member(draft->root, "bodies"), "", error,
                                  "with %.0f bodies, %s", count, refusal.message);
}
