/* The part that times a frame of a volume. */
#include "job/bench_parts.h"
#include "job/showing.h"
#include "render/render.h"

static const Frame BENT_FRAME = {.width = 1280, .height = 720, .samples = 1};

/* The meter's shot has charted the solid, which then lasts until an edit. The sun moves after that
 * shot, so that no light is left over from it. */
double bent_run(const Trial *trial) {
    Showing showing;
    showing_begin(&showing, trial->device, trial->world, NEEDS_FIELD);
    Production production;
    production_begin_in_volume(&production, &showing.story, &trial->world->scene, BENT_FRAME);
    Shot shot = sequence_shot(production.sequence, 0);
    shot.scene.sun.azimuth_deg += 0.1f;
    Studio *studio = production_studio(&production);
    trial_start_clock(trial);
    trial_shoot(studio, &production.subject, &shot, production.biases[0]);
    production_end(&production);
    showing_end(&showing, NULL);
    return BENT_FRAME.width * BENT_FRAME.height;
}
