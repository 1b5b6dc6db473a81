/* Each page lists the tables of keys that the program itself reads. */
#include "help_topics.h"

#include "base/array.h"
#include "job/bench.h"
#include "orbit/bodies/intake.h"
#include "orbit/bodies/whereabouts.h"
#include "page.h"
#include "planet/masks.h"
#include "render/motion/keyframes.h"
#include "render/orrery/outlook.h"
#include "terrain/catalog.h"

#include <stdio.h>
#include <string.h>

void help_heading(const Kind *kind, const char *name, const char *help) {
    char title[128];
    const bool is_plain = kind == &TERRAIN_KIND;
    snprintf(title, sizeof title, "%s%s%s", is_plain ? "" : kind->name, is_plain ? "" : ": ", name);
    page_heading(title, help);
}

void help_layer(const Kind *kind, const LayerType *type) {
    help_heading(kind, type->name, type->help);
    page_table("Key");
    for (int f = 0; f < MAX_LAYER_FILES; f++) {
        FileKeys keys;
        file_keys_make(&keys, type, f);
        page_params(keys.table);
    }
    page_params(type->params);
    Param controls[CONTROL_COUNT + 1];
    control_keys_make(controls, type);
    page_params(controls);
    page_example(type->example);
}

static void help_keys(const char *title, const char *summary, const Param *table) {
    page_heading(title, summary);
    page_table("Key");
    page_params(table);
}

static void help_preset(void) {
    help_keys("preset", "The keys at the top of a preset.", PRESET_PARAMS);
    page_row("$schema", "Where an editor finds the schema. Tellus ignores it. (a string)");
    help_keys("terrain", "Those that a terrain adds.", SETTINGS_PARAMS);
}

static void help_maps_of(const Kind *kind, const char *summary) {
    help_heading(kind, "maps", summary);
    page_table("Map");
    for (const MapType *map = kind->catalog()->maps; map->name; map++) {
        page_row(map->name, map->help);
    }
}

static void help_types_of(const Kind *kind, const char *summary) {
    help_heading(kind, "layers", summary);
    page_table("Type");
    for (const LayerType *const *type = kind->catalog()->layers; *type; type++) {
        page_row((*type)->name, (*type)->help);
    }
}

static void help_planet(void) {
    help_keys("planets", "The keys that a preset of the kind planet adds.", BODY_PARAMS);
    page_params(ATLAS_PARAMS);
    help_types_of(&PLANET_KIND, "`tellus help TYPE` gives the keys of each. A planet with no "
                                "`layers` has all but the last two, in this order.");
    help_maps_of(&PLANET_KIND,
                 "What `tellus bake` writes. Those that need no neighbours also serve as masks.");
}

static void help_volume(void) {
    help_keys("volumes", "The keys that a preset of the kind volume adds.", DESIGN_PARAMS);
    help_keys("volume: field", "How ψ is solved.", PSI_PARAMS);
    help_keys("volume: bubble", "The much larger body that the grid lies on.", BUBBLE_PARAMS);
    help_keys("volume: edit", "One entry of edits.", EDIT_PARAMS);
    help_keys("volume: walker", "A test particle with feet.", WALKER_PARAMS);
    help_keys("volume: move", "One entry of walker.moves.", MOVE_PARAMS);
    help_keys("volume: particle", "One entry of particles.", PARTICLE_PARAMS);
    help_keys("volume: breeze", "The wind in its vines.", BREEZE_PARAMS);
    help_keys("volume: attractor", "A point that its vines lean towards.", LURE_PARAMS);
    help_keys("volume: attractor place", "One entry of attractor.places.", LURE_PLACE_PARAMS);
    help_types_of(&VOLUME_KIND,
                  "`tellus help TYPE` gives the keys of each. They also have `id` and `enabled`, "
                  "and no blend, opacity or mask.");
    help_maps_of(&VOLUME_KIND, "What `tellus bake` writes.");
}

static void help_system(void) {
    help_keys("systems",
              "The keys that a preset of the kind system adds. It has no layers or masks.",
              LAWS_PARAMS);
    page_params(CHARTER_PARAMS);
    help_keys("system: bodies", "The keys of any entry of bodies.", INTAKE_PARAMS);
    for (const IntakeType *const *type = INTAKE_TYPES; *type; type++) {
        char title[64];
        snprintf(title, sizeof title, "system: %s", (*type)->name);
        help_keys(title, (*type)->help, (*type)->params);
    }
    help_keys("system: start", "Where a body, a plummer or a ship starts.", WHEREABOUTS_PARAMS);
    help_keys("system: orbit", "The elements of an orbit.", ORBIT_PARAMS);
    help_keys("system: ships", "The keys of a ship, beside those of its start.", SHIP_PARAMS);
    help_keys("system: parts", "A part of a ship.", PART_PARAMS);
    help_keys("system: links", "A link between two parts of a ship.", LINK_PARAMS);
    help_keys("system: burns", "A timed force or torque on a ship.", BURN_PARAMS);
    help_keys("system: ropes", "A tether from a ship.", TETHER_PARAMS);
}

/* Each runs from its first type to the next one's, in the catalog's order. */
static const struct {
    const char *first, *title, *summary;
} FAMILIES[] = {{"noise", "generators", "They make ground, or bring it in."},
                {"warp", "shaping", "They change the ground that is there."},
                {"ridge", "curves", "They follow a line or a polygon."},
                {"stream_power", "simulations", "They move rock, sand, snow and ice over time."}};

static void help_layers(void) {
    page_heading(
        "layers",
        "The types of a terrain's layers. `tellus help TYPE` gives the keys of "
        "each. `tellus help planet` and `tellus help volume` list those of the other kinds.");
    for (const LayerType *const *type = region_catalog()->layers; *type; type++) {
        for (int i = 0; i < COUNT_OF(FAMILIES); i++) {
            if (strcmp(FAMILIES[i].first, (*type)->name) == 0) {
                page_heading(FAMILIES[i].title, FAMILIES[i].summary);
                page_table("Type");
            }
        }
        page_row((*type)->name, (*type)->help);
    }
    help_keys("any layer", "The keys that every layer has.", LAYER_PARAMS);
}

static void help_mask(void) {
    help_keys("mask",
              "A weight from 0 to 1 for each place: a name from the preset's `masks`, a list of "
              "masks to multiply, or an object with one source and these keys. With no range, the "
              "source is clamped to 0 and 1.",
              MASK_PARAMS);
    const MaskSource *source;
    for (int i = 0; (source = mask_source_at(&TERRAIN_CATALOG, i)); i++) {
        char title[64];
        snprintf(title, sizeof title, "mask source: %s", source->name);
        help_keys(title, source->help, source->params);
        page_example(source->example);
    }
    help_keys("planet: mask source: noise", SOLID_NOISE_SOURCE.help, SOLID_NOISE_SOURCE.params);
    page_example(SOLID_NOISE_SOURCE.example);
}

static void help_maps(void) {
    help_maps_of(&TERRAIN_KIND, "What `tellus bake` writes. `tellus help planet` and `tellus help "
                                "volume` list those of the other kinds.");
}

static void help_colors(void) {
    help_keys("colors",
              "What covers the ground, in the colour map and in pictures. A plain list of "
              "materials stands for an object with natural off.",
              COLORS_PARAMS);
    help_keys("material", "One entry of colors.materials.", PAINT_PARAMS);
    page_example(PAINT_EXAMPLE);
}

static void help_scene(void) {
    help_keys("scene", "For `tellus render`.", SCENE_PARAMS);
    for (const SceneSection *section = SCENE_SECTIONS; section->key; section++) {
        char name[32];
        snprintf(name, sizeof name, "scene.%s", section->key);
        help_keys(name, "For `tellus render`.", section->table);
    }
    help_keys("scene.orbit", "For `tellus orbit` on a planet.", SCENE_ORBIT_PARAMS);
    help_keys("scene.trails", "For a system.", TRAIL_PARAMS);
    help_keys("scene.labels", "For a system.", LABEL_PARAMS);
    help_keys("mark", "One entry of scene.warp.", WARP_PARAMS);
    help_keys("keyframe",
              "One entry of scene.keyframes. It also takes the scene's exposure and its objects, "
              "with the values that are to change.",
              KEYFRAME_PARAMS);
}

static void help_parts(void) {
    page_heading("parts",
                 "What `tellus bench` times beside presets. Drainage runs on uneroded noise.");
    page_table("Part");
    for (int i = 0; bench_part(i); i++) {
        page_row(bench_part(i)->name, bench_part(i)->help);
    }
}

const HelpTopic HELP_TOPICS[] = {
    {.name = "preset", .print = help_preset},
    {.name = "layers", .print = help_layers},
    {.name = "masks", .alias = "mask", .print = help_mask},
    {.name = "maps", .print = help_maps},
    {.name = "colors", .print = help_colors},
    {.name = "scene", .print = help_scene},
    {.name = "planet", .print = help_planet},
    {.name = "volume", .print = help_volume},
    {.name = "system", .print = help_system},
    {.name = "parts", .print = help_parts},
    {0},
};
