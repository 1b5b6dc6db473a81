/* The keys of a preset's `colors`. */
#include "terrain/maps/colors.h"

#include "stack/preset.h"

const Param COLORS_PARAMS[] = {
    PARAM(Colors, natural, PARAM_BOOL, "true", 0, 0, "",
          "Cover the ground with forest, grass, scree, rock and snow. Off, it is bare rock."),
    PARAM(Colors, materials, PARAM_LIST, NULL, 0, 0, "",
          "Up to 16 materials, each painted over those before it."),
    PARAM(Colors, tree_line_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "Where forest ends. Default: about a third of the way up, and above low hills."),
    PARAM(Colors, snow_line_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "Where lasting snow begins. Default: over halfway up, on high mountains only."),
    PARAM(Colors, cliff_deg, PARAM_FLOAT, "45", 5, 85, "degrees",
          "The slope at which bare rock shows."),
    PARAM(Colors, woods, PARAM_FLOAT, "0.7", 0, 1, "",
          "How much of the ground below the tree line is forest."),
    PARAM(Colors, tree_height_m, PARAM_FLOAT, "21", 1, 100, "m", "The height of a tall tree."),
    PARAM(Colors, streams, PARAM_FLOAT, "1", 0, 10, "",
          "Scales the width of streams. With no natural cover the default is 0."),
    PARAM(
        Colors, lakes, PARAM_BOOL, "true", 0, 0, "",
        "Fill the hollows of simulated terrain with water; with no natural cover, only if asked."),
    PARAM(Colors, clarity_m, PARAM_FLOAT, "30", 0.01, 1e4, "m",
          "The depth at which the sea has mostly lost the colour of its shallows."),
    PARAM(Colors, rock, PARAM_COLOR, "\"#5d5e59\"", 0, 1, "", "Cliffs and crags."),
    PARAM(Colors, scree, PARAM_COLOR, "\"#82827b\"", 0, 1, "", "Loose stone and stream beds."),
    PARAM(Colors, meadow, PARAM_COLOR, "\"#4b5932\"", 0, 1, "", "Low or moist grass."),
    PARAM(Colors, heath, PARAM_COLOR, "\"#635f43\"", 0, 1, "", "High or dry grass."),
    PARAM(Colors, forest, PARAM_COLOR, "\"#2f3c24\"", 0, 1, "", "Trees."),
    PARAM(Colors, snow, PARAM_COLOR, "\"#e6e9ed\"", 0, 1, "", "Snow."),
    PARAM(Colors, water, PARAM_COLOR, "\"#384b44\"", 0, 1, "", "Lakes and streams."),
    PARAM(Colors, shallows, PARAM_COLOR, "\"#3d7d78\"", 0, 1, "", "Shallow sea."),
    PARAM(Colors, sea, PARAM_COLOR, "\"#122c42\"", 0, 1, "", "Deep sea."),
    {0}};

Colors colors_usual(void) {
    Colors colors = {0};
    Error never;
    cJSON *empty = cJSON_CreateObject();
    params_read(&(Json){0}, empty, "", &(ParamBinding){COLORS_PARAMS, &colors}, 1, &never);
    cJSON_Delete(empty);
    return colors;
}

/* Bare ground is most often a desert, so it gets no water that it does not ask for. */
static void dry_unless_asked(cJSON *node) {
    if (!json_member(node, "streams")) {
        json_put(node, "streams", json_new_number(0));
    }
    if (!json_member(node, "lakes")) {
        cJSON_AddFalseToObject(node, "lakes");
    }
}

bool colors_read(Preset *preset, Colors *colors, Error *error) {
    const Json *json = &preset->draft.json;
    cJSON *root = preset->draft.root;
    *colors = (Colors){0};
    if (cJSON_IsFalse(json_member(json_member(root, "colors"), "natural"))) {
        dry_unless_asked(json_member(root, "colors"));
    }
    if (!params_read_member(json, root, "", "colors", (ParamBinding){COLORS_PARAMS, colors},
                            error)) {
        return false;
    }
    cJSON *node;
    cJSON_ArrayForEach (node, colors->materials) {
        if (colors->paint_count == MAX_COATS) {
            return FAIL_AT(json, node, "colors", error, "there may be %d materials", MAX_COATS);
        }
        const int index = colors->paint_count++;
        if (!paint_read(preset, node, index, &colors->paints[index], error)) {
            return false;
        }
    }
    return true;
}

void colors_free(Colors *colors) {
    for (int k = 0; k < colors->paint_count; k++) {
        paint_free(&colors->paints[k]);
    }
    colors->paint_count = 0;
}
