/* The keys of a scene's `style`. */
#include "render/styles/style_keys.h"

#include "base/memory.h"
#include "render/precedence.h"

#define MAP_MOST 1e15

const Param STYLE_PARAMS[] = {
    PARAM(SceneStyle, name, PARAM_TEXT, "\"photo\"", 0, 0, "",
          "photo, clay, relief, map:NAME, retro or pixel. --style outranks it."),
    PARAM(SceneStyle, clay, PARAM_COLOR, "\"#d8c8b6\"", 0, 1, "", "The colour of clay."),
    PARAM(SceneStyle, backdrop, PARAM_COLOR, "\"#e9ebee\"", 0, 1, "",
          "What lies behind clay, relief and maps."),
    PARAM(SceneStyle, sky, PARAM_COLOR, "\"#4f8fe0\"", 0, 1, "",
          "The top of the sky, in retro and pixel."),
    PARAM(SceneStyle, haze, PARAM_FLOAT, "1", 0, 10, "",
          "How soon the distance fades, in all but photo. It never tints a map's data."),
    PARAM(SceneStyle, shading, PARAM_FLOAT, "1", 0, 2, "",
          "How strongly relief and maps are lit. At 0 a map has just its legend's colours."),
    PARAM(SceneStyle, legend, PARAM_BOOL, "true", 0, 0, "", "Whether relief and maps have one."),
    PARAM(SceneStyle, map_min, PARAM_FLOAT, NULL, -MAP_MOST, MAP_MOST, "",
          "The low end of a map's colours, in its own unit. Default: from the data."),
    PARAM(SceneStyle, map_max, PARAM_FLOAT, NULL, -MAP_MOST, MAP_MOST, "",
          "The high end. Default: from the data."),
    PARAM(SceneStyle, contour_m, PARAM_FLOAT, NULL, 0, 1e6, "m",
          "The interval of relief's contours, or 0 for none. Default: about 30 span the land."),
    PARAM(SceneStyle, levels, PARAM_INT, "16", 2, 256, "", "The levels of light in retro."),
    PARAM(
        SceneStyle, pixel_size, PARAM_INT, NULL, 1, 256, "pixels",
        "The side of a pixel in pixel. --scale outranks it. Default: about 320 span the picture."),
    PARAM(SceneStyle, clouds, PARAM_FLOAT, "0", 0, 4, "",
          "Above 0, pixel paints a sea of cloud behind all else, with a last bank so high on the "
          "horizon."),
    PARAM(SceneStyle, pigments, PARAM_LIST, NULL, 0, 0, "",
          "Up to 16 for pixel to use on land in place of its own. Each has the colours albedo, "
          "which it stands for, and outline, deep, shadow, middle, lit and rim."),
    {0}};

#define COLOR_PARAM(key, member)                                                                   \
    {                                                                                              \
        .name = (key), .offset = offsetof(Pigment, member), .type = PARAM_COLOR, .high = 1,        \
        .unit = "", .help = "", .required = true                                                   \
    }

const Param PIGMENT_PARAMS[] = {COLOR_PARAM("albedo", albedo),   COLOR_PARAM("outline", tones[0]),
                                COLOR_PARAM("deep", tones[1]),   COLOR_PARAM("shadow", tones[2]),
                                COLOR_PARAM("middle", tones[3]), COLOR_PARAM("lit", tones[4]),
                                COLOR_PARAM("rim", tones[5]),    {0}};

static bool palette_read(const Json *json, SceneStyle *style, Error *error) {
    style->pigment_count = 0;
    cJSON *node;
    cJSON_ArrayForEach (node, style->pigments) {
        char path[48] = "";
        text_append(path, sizeof path, "scene.style.pigments[%d]", style->pigment_count);
        if (style->pigment_count == MOST_PIGMENTS) {
            return FAIL_AT(json, node, path, error, "%d pigments are the most; leave some out",
                           MOST_PIGMENTS);
        }
        const ParamBinding binding = {PIGMENT_PARAMS, &style->palette[style->pigment_count++]};
        if (!params_read(json, node, path, &binding, 1, error)) {
            return false;
        }
    }
    return true;
}

bool style_settle(const Json *json, const cJSON *node, SceneStyle *style, Error *error) {
    if (style->map_min >= style->map_max) {
        return FAIL_AT(json, precedence_later(json, node, "map_min", "map_max"), "scene.style",
                       error, "map_min must be less than map_max; change one, or leave it out");
    }
    if (!style_parse(style->name, &style->choice, error)) {
        json_locate(json, json_member(node, "name"), "scene.style.name", error);
        return false;
    }
    return palette_read(json, style, error);
}
