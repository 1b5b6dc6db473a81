/* Takes a terrain's shots through the studio. */
#include "render/render.h"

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
    const Shot opening = sequence_shot(production->sequence, 0);
    production->studio = studio_new(device, &opening.scene, frame);
    studio_drape(&production->studio, terrain, colors);
    production->bias =
        sequence_meter(production->sequence, &production->studio, &production->subject);
}

void production_end(Production *production) {
    sequence_free(production->sequence);
}

/* The subject keeps the bounds of the eroded terrain, so the air and the clouds stay put. */
Negative production_shoot(Production *production, int frame) {
    Studio *studio = &production->studio;
    if (production->morphs) {
        Terrain terrain;
        morph_at(studio->device, &production->morph, sequence_share(production->sequence, frame),
                 &terrain, &production->landmass);
        studio_drape(studio, &terrain, production->colors);
    }
    const Shot shot = sequence_shot(production->sequence, frame);
    return studio_shoot(studio, &production->subject, &shot, production->bias);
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
    const uint8_t *levels =
        studio_levels(&production.studio, studio_print(&production.studio, &negative));
    production_end(&production);
    return levels;
}
