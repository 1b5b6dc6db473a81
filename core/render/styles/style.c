/* The table of styles. */
#include "render/styles/style.h"

#include "base/array.h"
#include "base/suggest.h"

#include <strings.h>

static const Style STYLES[] = {{"photo"}};

bool style_parse(const char *name, StyleChoice *choice, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < COUNT_OF(STYLES); i++) {
        if (strcasecmp(name, STYLES[i].name) == 0) {
            *choice = (StyleChoice){.style = &STYLES[i]};
            return true;
        }
        suggestion_offer(&suggestion, STYLES[i].name);
    }
    return FAIL_INPUT(error, "unknown style \"%.40s\"; %s", name, suggestion_advice(&suggestion));
}

void style_stage(StyleChoice choice, Scene *scene) {
    if (choice.style) {
        scene->style.choice = choice;
    }
}

bool style_suits(StyleChoice choice, const Scene *scene, const Terrain *terrain, Error *error) {
    (void)choice, (void)scene, (void)terrain, (void)error;
    return true;
}
