/* The table of styles, and their names. */
#include "render/styles/style.h"

#include "base/array.h"
#include "base/suggest.h"
#include "planet/catalog.h"
#include "terrain/catalog.h"
#include "volume/catalog.h"

#include <string.h>
#include <strings.h>

static const Style *const STYLES[] = {&PHOTO_STYLE, &CLAY_STYLE,  &RELIEF_STYLE,
                                      &MAP_STYLE,   &RETRO_STYLE, &PIXEL_STYLE};

const Style *style_at(int index) {
    return index < COUNT_OF(STYLES) ? STYLES[index] : NULL;
}

/* `rest` follows the style's own name. */
static bool map_parse(const char *rest, StyleChoice *choice, Error *error) {
    if (!*rest || !rest[1]) {
        return FAIL_INPUT(
            error, "the style map needs a map's name, as in map:slope; see tellus help maps");
    }
    const MapType *of_volumes = catalog_map(&VOLUME_CATALOG, rest + 1, error);
    const MapType *of_planets = catalog_map(&PLANET_CATALOG, rest + 1, error);
    const MapType *map = catalog_map(&TERRAIN_CATALOG, rest + 1, error);
    map = map ? map : of_planets;
    choice->map = map ? map->name : NULL;
    return map ||
           (of_volumes &&
            FAIL_INPUT(error, "map:%s is a volume's, which no style draws; tellus bake writes it",
                       of_volumes->name));
}

static bool name_refuse(const char *name, Error *error) {
    if (catalog_map(&TERRAIN_CATALOG, name, error)) {
        return FAIL_INPUT(error, "unknown style \"%s\"; did you mean \"map:%s\"?", name, name);
    }
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < COUNT_OF(STYLES); i++) {
        suggestion_offer(&suggestion, STYLES[i]->takes_map ? "map:NAME" : STYLES[i]->name);
    }
    return FAIL_INPUT(error, "unknown style \"%.40s\"; %s", name, suggestion_advice(&suggestion));
}

bool style_parse(const char *name, StyleChoice *choice, Error *error) {
    for (int i = 0; i < COUNT_OF(STYLES); i++) {
        const Style *style = STYLES[i];
        const size_t length = style->takes_map ? strcspn(name, ":") : strlen(name);
        if (length == strlen(style->name) && strncasecmp(name, style->name, length) == 0) {
            *choice = (StyleChoice){.style = style};
            return !style->takes_map || map_parse(name + length, choice, error);
        }
    }
    return name_refuse(name, error);
}

StyleChoice style_named(const char *name) {
    StyleChoice choice = {0};
    Error never;
    style_parse(name, &choice, &never);
    return choice;
}

StyleChoice style_chosen(StyleChoice choice, const Scene *scene) {
    choice = choice.style ? choice : scene->style.choice;
    return choice.style ? choice : (StyleChoice){.style = &PHOTO_STYLE};
}

void style_stage(StyleChoice choice, Scene *scene) {
    scene->style.choice = style_chosen(choice, scene);
}

bool style_suits(StyleChoice choice, const Scene *scene, const Terrain *terrain, Error *error) {
    choice = style_chosen(choice, scene);
    if (!choice.style->takes_map) {
        return true;
    }
    const MapType *map =
        catalog_map(terrain ? &TERRAIN_CATALOG : &PLANET_CATALOG, choice.map, error);
    if (!map) {
        return FAIL_INPUT(error, "cannot show map:%s: only %s has that map", choice.map,
                          terrain ? "a planet" : "a terrain");
    }
    if (map->needs_history && terrain && !terrain->has_history) {
        return FAIL_INPUT(error,
                          "cannot show map:%s: bare heights have no history; erode first, with "
                          "--with-state or through a pipe",
                          map->name);
    }
    if (map->spread == SPREAD_LOGARITHM && (scene->style.map_min < 1 || scene->style.map_max < 1)) {
        return FAIL_INPUT(error,
                          "scene.style: map:%s has a logarithmic scale, so map_min and map_max "
                          "must be at least 1",
                          map->name);
    }
    return true;
}
