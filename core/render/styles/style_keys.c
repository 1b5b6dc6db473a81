/* The keys of a scene's `style`. */
#include "render/styles/style_keys.h"

const Param STYLE_PARAMS[] = {
    PARAM(SceneStyle, name, PARAM_TEXT, "\"photo\"", 0, 0, "",
          "photo, clay, relief, map:NAME, retro or pixel. --style outranks it."),
    {0}};

bool style_settle(const Json *json, const cJSON *node, SceneStyle *style, Error *error) {
    Error why;
    return style_parse(style->name, &style->choice, &why) ||
           FAIL_AT(json, node, "scene.style", error, "%s", why.message);
}
