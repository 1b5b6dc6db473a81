/* Evaluates the stack, and writes heights or a picture. The maps are in bake.c. */
#include "job/products.h"

#include "stack/stack.h"

bool heights_make(Job *job, const void *heights_request, Error *error) {
    const HeightsRequest *request = heights_request;
    const Terrain terrain = stack_evaluate(job->device, &job->world->preset);
    const Sheet sheet = {.path = request->path,
                         .write = request->write,
                         .plane_count =
                             request->with_state && terrain.has_history ? FIELD_COUNT : 1,
                         .names = FIELD_CHANNELS,
                         .planes = terrain.fields};
    return job_write_planes(job, &terrain, &sheet, error);
}

bool picture_make(Job *job, const void *picture_request, Error *error) {
    const PictureRequest *request = picture_request;
    const World *world = job->world;
    const Terrain terrain = stack_evaluate(job->device, &world->preset);
    const uint8_t *pixels =
        render_terrain(job->device, &terrain, &world->colors, &world->scene, request->frame);
    return job_write_picture(job, request->path, pixels, request->frame.width,
                             request->frame.height, error);
}
