/* PLACEHOLDER */
#include "render/lens/lens.h"

#include "render/lens/lens_kernel.h"

Lens lens_new(const Story *story) {
    return (Lens){.story = story, .basis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static ShadeMap shade(Device *device, void *body, float radius_m, Light key) {
    (void)device, (void)body, (void)radius_m, (void)key;
    return (ShadeMap){0};
}

static void prepare(Device *device, void *body, const Setting *setting) {
    (void)device, (void)body, (void)setting;
}

static void trace(Device *device, void *body, const Setting *setting, Batch batch) {
    const Lens *lens = body;
    RUN_GRID(device, lens_trace, batch.width, batch.rows, .batch = batch,
             .origin_m = lens->origin_m, .basis = lens->basis,
             .toward_key = setting->lighting->key.toward,
             .sculpture = sculptor_on_device(&lens->story->volume->sculptor));
}

Subject lens_subject(Lens *lens) {
    return (Subject){.body = lens, .shade = shade, .prepare = prepare, .trace = trace};
}
