/* Allocates the film and divides its exposure into batches. */
#include "render/film/film.h"

enum { BATCH_MOST_BEAMS = 1088 * 1920, TURNED_LEAST_ROWS = 32 };

Film film_new(Device *device, int width, int height, int samples) {
    const int pixels = width * height;
    Film film = {.width = width, .height = height, .samples = samples};
    film.light = DEVICE_NEW(device, Vec3, pixels);
    film.depths_m = DEVICE_NEW(device, float, pixels);
    film.normals = DEVICE_NEW(device, Vec3, pixels);
    film.objects = DEVICE_NEW(device, uint32_t, pixels);
    return film;
}

/* A planner's batch has no memory. */
static Batch batch_shifted(Batch batch, int beams) {
    if (batch.beams && batch.surfaces) {
        batch.beams += beams;
        batch.surfaces += beams;
    }
    return batch;
}

Batch film_batch_new(Device *device, const Film *film, bool is_turned) {
    const int most = device_batch_items(device, BATCH_MOST_BEAMS);
    Batch batch = {
        .width = film->width,
        .rows = mini(maxi(most / film->width, is_turned ? TURNED_LEAST_ROWS : 1), film->height),
        .sample = -1,
        .samples = film->samples,
        .film_rows = is_turned ? film->height : 0};
    const int beside = is_turned ? batch.width : 0;
    batch.beams = DEVICE_NEW(device, Beam, batch.width * batch.rows + 2 * beside);
    batch.surfaces = DEVICE_NEW(device, Surface, batch.width * batch.rows + 2 * beside);
    return batch_shifted(batch, beside);
}

Batch film_batch_widened(Batch batch) {
    const int above = batch.film_rows && batch.first_row > 0;
    batch.rows += above + (batch.first_row + batch.rows < batch.film_rows);
    batch.first_row -= above;
    return batch_shifted(batch, -above * batch.width);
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

Film film_turned(Device *device, Film film, const Basis *basis) {
    const Basis own = basis_unturned();
    Vec3 *normals = DEVICE_NEW(device, Vec3, film.width * film.height);
    RUN_GRID(device, film_turn, film.width, film.height, .to = normals, .from = film.normals,
             .axes = axes_seen_from(&own, basis));
    film.normals = normals;
    return film;
}
