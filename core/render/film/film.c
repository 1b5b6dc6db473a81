/* Allocates the film and divides its exposure into batches. */
#include "render/film/film.h"

enum { BATCH_MOST_BEAMS = 1080 * 1024 };

Film film_new(Device *device, int width, int height, int samples) {
    Film film = {.width = width, .height = height, .samples = samples};
    film.light = DEVICE_NEW(device, Vec3, width * height);
    film.depths_m = DEVICE_NEW(device, float, width *height);
    film.normals = DEVICE_NEW(device, Vec3, width * height);
    film.objects = DEVICE_NEW(device, uint32_t, width * height);
    return film;
}

Batch film_batch_new(Device *device, const Film *film) {
    const int most = device_batch_items(device, BATCH_MOST_BEAMS);
    Batch batch = {.width = film->width,
                   .rows = clampi(most / film->width, 1, film->height),
                   .sample = -1,
                   .samples = film->samples};
    batch.beams = DEVICE_NEW(device, Beam, batch.width * batch.rows);
    batch.surfaces = DEVICE_NEW(device, Surface, batch.width * batch.rows);
    return batch;
}

bool film_next_batch(const Film *film, Batch *batch) {
    if (++batch->sample == film->samples) {
        batch->sample = 0;
        batch->first_row += batch->rows;
        batch->rows = mini(batch->rows, film->height - batch->first_row);
    }
    return batch->rows > 0;
}

float film_beam_pixels(int samples) {
    return 0.35f + 0.65f / sqrtf((float)samples);
}

void film_send(Device *device, const Film *film, const Camera *camera, Batch batch) {
    RUN_GRID(device, film_cast, batch.width, batch.rows, .film = *film, .batch = batch,
             .camera = *camera, .spread = film_beam_pixels(film->samples) * camera->pixel);
}

void film_note(Device *device, const Film *film, Batch batch) {
    if (batch.sample == film->samples / 2) {
        RUN_GRID(device, film_record, batch.width, batch.rows, .film = *film, .batch = batch);
    }
}
