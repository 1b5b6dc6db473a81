/* Takes a world's shots through the studio. */
#include "render/render.h"

#include "base/memory.h"

#include <stdlib.h>

static void studios_open(Production *production, Device *device, const Terrain *terrain,
                         const Scene *scene, Frame frame) {
    const Shot opening = sequence_shot(production->sequence, 0);
    production->repertoire = repertoire_new(frame.style, scene);
    const int count = production->repertoire.count;
    production->studios = memory_new((size_t)count, sizeof(Studio));
    production->biases = memory_new((size_t)count, sizeof(float));
    for (int i = 0; i < count; i++) {
        Studio *studio = &production->studios[i];
        frame.style = production->repertoire.styles[i];
        *studio = studio_new(device, &opening.scene, frame);
        if (terrain) {
            studio_drape(studio, terrain, production->colors);
        } else if (production->orb.planet) {
            studio_drape_planet(studio, production->orb.planet, &opening);
        }
        production->biases[i] = sequence_meter(production->sequence, studio, &production->subject);
    }
}

void production_begin(Production *production, Device *device, const Terrain *terrain,
                      const Terrain *uneroded, const Colors *colors, const Scene *scene,
                      Frame frame) {
    *production = (Production){
        .colors = colors, .landmass = landmass_new(device, terrain, colors), .morphs = uneroded};
    production->subject = landmass_subject(&production->landmass);
    if (uneroded) {
        production->morph = morph_new(device, uneroded, terrain, &production->landmass, colors);
    }
    production->sequence =
        sequence_new(device, &production->landmass, production->morph.highest_m, scene, frame);
    studios_open(production, device, terrain, scene, frame);
}

void production_begin_on_planet(Production *production, const Planet *planet, const Scene *scene,
                                Frame frame) {
    *production = (Production){.orb = orb_new(planet, scene, frame)};
    production->subject = orb_subject(&production->orb);
    production->sequence = sequence_new_on_planet(planet, scene, frame);
    studios_open(production, planet->device, NULL, scene, frame);
}

void production_begin_in_volume(Production *production, Story *story, const Scene *scene,
                                Frame frame) {
    *production = (Production){.lens = lens_new(story)};
    Subject *subject = &production->subject;
    *subject = lens_subject(&production->lens);
    production->sequence =
        sequence_new_in_volume(story, &production->lens, scene, frame, &subject->bounds);
    subject->diorama_bounds = subject->bounds;
    studios_open(production, story->volume->device, NULL, scene, frame);
}

void production_end(Production *production) {
    orb_free(&production->orb);
    sequence_free(production->sequence);
    free(production->repertoire.styles);
    free(production->studios);
    free(production->biases);
}

Studio *production_studio(const Production *production) {
    return &production->studios[production->current];
}

/* The subject keeps the bounds of the eroded terrain, so the air and the clouds stay put. */
Negative production_shoot(Production *production, int frame) {
    const Shot shot = sequence_shot(production->sequence, frame);
    production->current = repertoire_find(&production->repertoire, shot.scene.style.choice);
    Studio *studio = production_studio(production);
    if (production->morphs) {
        Terrain terrain;
        morph_at(studio->device, &production->morph, sequence_share(production->sequence, frame),
                 &terrain, &production->landmass);
        studio_drape(studio, &terrain, production->colors);
    }
    return studio_shoot(studio, &production->subject, &shot,
                        production->biases[production->current]);
}

Shot render_shot(Device *device, const Landmass *landmass, const Scene *scene, Frame frame) {
    Sequence *sequence = sequence_new(device, landmass, NULL, scene, frame);
    const Shot shot = sequence_shot(sequence, 0);
    sequence_free(sequence);
    return shot;
}

const uint8_t *render_terrain(Device *device, const Terrain *terrain, const Colors *colors,
                              const Scene *scene, Frame frame) {
    Production production;
    production_begin(&production, device, terrain, NULL, colors, scene, frame);
    const Negative negative = production_shoot(&production, 0);
    const Studio *studio = production_studio(&production);
    const uint8_t *levels = studio_levels(studio, studio_print(studio, &negative));
    production_end(&production);
    return levels;
}
