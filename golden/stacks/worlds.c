/* Draws whole terrains, planets and volumes, and the scene of any kind. */
#include "draw.h"

#include "base/array.h"
#include "render/orrery/outlook.h"
#include "terrain/maps/colors.h"
#include "terrain/maps/paint.h"
#include "volume/catalog.h"

enum { MOST_OBLONG = 64 };

static void size_draw(Draw *draw, cJSON *root) {
    static const int SIDES[] = {1, 2, 3, 5, 8, 9, 16, 17, 23, 31, 33, 40};
    static const int BASES[] = {0, 0, 1, 2, 7, 12, 20};
    const int width = SIDES[draw_below(draw, COUNT_OF(SIDES))];
    const int height = SIDES[draw_below(draw, COUNT_OF(SIDES))];
    json_put(root, "size",
             draw_chance(draw, 0.5) ? json_new_number(width) : json_new_pair(width, height));
    json_put(root, "base_size", json_new_number(BASES[draw_below(draw, COUNT_OF(BASES))]));
    /* Padding is no-data, which could not be told from a NaN. */
    json_put(root, "fit", cJSON_CreateString(draw_chance(draw, 0.8) ? "stretch" : "crop"));
}

static cJSON *terrain_draw(Draw *draw) {
    cJSON *root = draw_keys(draw, draw_parse("{'kind': 'terrain'}"), SETTINGS_PARAMS);
    size_draw(draw, root);
    draw_layers(draw, root, TERRAIN_KIND.catalog());
    if (draw_chance(draw, 0.4)) {
        cJSON *colors = draw_member(draw, root, "colors", COLORS_PARAMS);
        for (int left = draw_below(draw, 3); left > 0; left--) {
            const char *text =
                left > 1 ? "{'ramp': ['#203040', '#f0e0c0']}" : "{'color': '#b8946a'}";
            json_put(draw_entry(draw, colors, "materials", text, PAINT_PARAMS), "mask",
                     draw_mask(draw, TERRAIN_KIND.catalog(), 1));
        }
    }
    return root;
}

static cJSON *planet_draw(Draw *draw) {
    cJSON *root = draw_keys(draw, draw_parse("{'kind': 'planet'}"), BODY_PARAMS);
    json_put(draw_keys(draw, root, ATLAS_PARAMS), "size",
             json_new_number(2 + draw_below(draw, 16)));
    draw_layers(draw, root, PLANET_KIND.catalog());
    return root;
}

static void story_draw(Draw *draw, cJSON *root) {
    static const char *const EDITS[] = {"{'type': 'sphere'}", "{'type': 'box'}",
                                        "{'type': 'capsule'}", "{'type': 'slab'}"};
    if (draw_chance(draw, 0.4)) {
        cJSON *walker = draw_member(draw, root, "walker", WALKER_PARAMS);
        for (int left = draw_below(draw, 3); left > 0; left--) {
            draw_entry(draw, walker, "moves", "{'duration_s': 0.1}", MOVE_PARAMS);
        }
    }
    for (int left = draw_below(draw, 4) - 1; left > 0; left--) {
        draw_entry(draw, root, "particles", left > 1 ? "{'orbit_m': 1500}" : "{}", PARTICLE_PARAMS);
    }
    for (int left = draw_below(draw, 4) - 1; left > 0; left--) {
        Error unused;
        cJSON *edit =
            draw_entry(draw, root, "edits", EDITS[draw_below(draw, COUNT_OF(EDITS))], EDIT_PARAMS);
        draw_keys(draw, edit,
                  catalog_layer(&VOLUME_CATALOG, json_text(edit, "type"), &unused)->params);
    }
    if (draw_chance(draw, 0.15)) {
        draw_member(draw, root, "breeze", BREEZE_PARAMS);
    }
    if (draw_chance(draw, 0.15)) {
        draw_entry(draw, draw_member(draw, root, "attractor", LURE_PARAMS), "places",
                   "{'time_s': 0, 'position_m': [0, 0, 1100]}", LURE_PLACE_PARAMS);
    }
}

static cJSON *volume_draw(Draw *draw) {
    cJSON *root = draw_keys(draw, draw_parse("{'kind': 'volume'}"), DESIGN_PARAMS);
    json_put(root, "size", json_new_number(8 + draw_below(draw, 6)));
    /* No plan knows the tick that follows from the mass. */
    const cJSON *tick = json_member(root, "tick_s");
    const double tick_s = tick ? tick->valuedouble : 1.0 / 64;
    json_put(root, "tick_s", json_new_number(tick_s));
    json_put(root, "duration_s", json_new_number(20 * tick_s));
    draw_layers(draw, root, &VOLUME_CATALOG);
    if (draw_chance(draw, 0.3)) {
        draw_member(draw, root, "field", PSI_PARAMS);
    }
    if (draw_chance(draw, 0.1)) {
        draw_member(draw, root, "bubble", BUBBLE_PARAMS);
    }
    story_draw(draw, root);
    return root;
}

cJSON *draw_preset(Draw *draw, KindId kind) {
    static cJSON *(*const DRAWS[KIND_COUNT])(Draw *) = {[KIND_TERRAIN] = terrain_draw,
                                                        [KIND_PLANET] = planet_draw,
                                                        [KIND_VOLUME] = volume_draw,
                                                        [KIND_SYSTEM] = draw_system};
    cJSON *root = DRAWS[kind](draw);
    json_put(root, "seed", json_new_number(draw->seed));
    return root;
}

/* Rays cross a map's reflections one by one, so a sliver of a map only buys time. */
static void extent_tame(cJSON *root) {
    const cJSON *extent = json_member(root, "extent_m");
    if (cJSON_IsArray(extent)) {
        const double x_m = extent->child->valuedouble;
        const double y_m =
            clampd(extent->child->next->valuedouble, x_m / MOST_OBLONG, x_m * MOST_OBLONG);
        json_put(root, "extent_m", json_new_pair(x_m, y_m));
    }
}

/* A sequence is kept to three frames, of which the last is drawn. */
void draw_scene(Draw *draw, cJSON *root, KindId kind) {
    static const char *const STYLES[] = {"photo", "photo", "photo",  "clay",
                                         "retro", "pixel", "relief", "map:slope"};
    cJSON *scene = draw_member(draw, root, "scene", SCENE_PARAMS);
    extent_tame(root);
    json_put(scene, "length", json_new_number(3));
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        if (draw_chance(draw, 0.4)) {
            draw_member(draw, scene, section->key, section->table);
        }
    }
    const int styles = COUNT_OF(STYLES) - (kind < KIND_VOLUME ? 0 : 2);
    json_put(draw_member(draw, scene, "style", &(Param){0}), "name",
             cJSON_CreateString(STYLES[draw_below(draw, styles)]));
    if (kind == KIND_PLANET && draw_chance(draw, 0.2)) {
        draw_member(draw, scene, "orbit", SCENE_ORBIT_PARAMS);
    }
    if (kind == KIND_SYSTEM) {
        draw_member(draw, scene, "trails", TRAIL_PARAMS);
        draw_member(draw, scene, "labels", LABEL_PARAMS);
    }
}
