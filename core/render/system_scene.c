/* Space is dark in every style, and each body brings its own weather. */
#include "render/system_scene.h"

#include "render/orrery/outlook.h"
#include "render/orrery/portrait.h"
#include "render/repertoire.h"
#include "render/scene_defaults.h"

static const double USUAL_NIGHT = 0.002;

void system_scene_complete(cJSON *preset_root) {
    cJSON *scene = scene_part(preset_root, "scene");
    cJSON *style = scene_part(scene, "style");
    scene_default(style, "sky", cJSON_CreateString("#0e1230"));
    scene_default(style, "backdrop", cJSON_CreateString("#2b303b"));
    scene_default(scene_part(scene, "film"), "night", json_new_number(USUAL_NIGHT));
}

static bool guises_check(const Roster *roster, Error *error) {
    bool fine = true;
    for (int n = 0; n < roster->cohort_count && fine; n++) {
        Scene own;
        fine =
            !roster->cohorts[n].guise || portrait_scene_read(roster->cohorts[n].guise, &own, error);
    }
    return fine;
}

static bool has_planet(const Roster *roster) {
    bool has = false;
    for (const Cohort *cohort = roster->cohorts; cohort < roster->cohorts + roster->cohort_count;
         cohort++) {
        has |= cohort->guise && cohort->guise->kind == GUISE_PLANET && !cohort->star;
    }
    return has;
}

static bool styles_check(const Scene *scene, const Roster *roster, Error *error) {
    const Style *draped = repertoire_draped(scene);
    if (draped && !has_planet(roster)) {
        return FAIL_INPUT(error,
                          "the style %s colours a planet's ground, and no body here is a planet; "
                          "use photo, clay, retro or pixel",
                          draped->name);
    }
    return repertoire_suits((StyleChoice){0}, scene, NULL, error);
}

static void unused_tell(const Scene *scene) {
    if (scene->clouds.cover > 0 || scene->clouds.high_cover > 0 || scene->fog.density > 0 ||
        scene->air.kind != AIR_EARTH) {
        notice("a system's own scene has no air, clouds or fog; give them in the \"scene\" of a "
               "body's planet");
    }
    if (heavens_have_almanac(&scene->sun)) {
        notice("a system has no almanac, so the sun's date, hour and latitude are unused");
    }
}

bool system_scene_check(const Preset *preset, const Scene *scene, const Charter *charter,
                        bool is_seen, Error *error) {
    Outlook outlook;
    if (!outlook_read(&outlook, preset, scene, charter, error) ||
        !guises_check(&charter->roster, error)) {
        return false;
    }
    if (is_seen) {
        unused_tell(scene);
    }
    return !is_seen || styles_check(scene, &charter->roster, error);
}
