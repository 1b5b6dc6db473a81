/* Gathers the styles that keyframes name. */
#include "render/repertoire.h"

#include "base/memory.h"
#include "render/motion/keyframes.h"

#include <stdlib.h>

int repertoire_find(const Repertoire *repertoire, StyleChoice choice) {
    int place = 0;
    while (place < repertoire->count && (repertoire->styles[place].style != choice.style ||
                                         repertoire->styles[place].map != choice.map)) {
        place++;
    }
    return place;
}

Repertoire repertoire_new(StyleChoice choice, const Scene *scene) {
    Timeline timeline = keyframes_reread(scene);
    const Track *track = choice.style ? NULL : timeline_track(&timeline, SCENE_AT(style.name));
    const int names = track ? track->count : 1;
    Repertoire repertoire = {.styles = memory_new((size_t)names, sizeof(StyleChoice))};
    for (int i = 0; i < names; i++) {
        const StyleChoice next =
            track ? style_named(track->knots[i].text) : style_chosen(choice, scene);
        if (repertoire_find(&repertoire, next) == repertoire.count) {
            repertoire.styles[repertoire.count++] = next;
        }
    }
    timeline_free(&timeline);
    return repertoire;
}

StyleChoice repertoire_opening(StyleChoice choice, const Scene *scene) {
    const Repertoire repertoire = repertoire_new(choice, scene);
    const StyleChoice opening = repertoire.styles[0];
    free(repertoire.styles);
    return opening;
}

const Style *repertoire_draped(const Scene *scene) {
    const Repertoire repertoire = repertoire_new((StyleChoice){0}, scene);
    const Style *draped = NULL;
    for (int i = 0; i < repertoire.count; i++) {
        draped = repertoire.styles[i].style->drape ? repertoire.styles[i].style : draped;
    }
    free(repertoire.styles);
    return draped;
}

bool repertoire_suits(StyleChoice choice, const Scene *scene, const Terrain *terrain,
                      Error *error) {
    const Repertoire repertoire = repertoire_new(choice, scene);
    bool fine = true;
    for (int i = 0; i < repertoire.count && fine; i++) {
        fine = style_suits(repertoire.styles[i], scene, terrain, error);
    }
    free(repertoire.styles);
    return fine;
}
