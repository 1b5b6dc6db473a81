/* Allocates the film and divides its exposure into passes. */
#include "render/film.h"

enum { PASS_PIXELS = 1 << 21, PASS_RAYS = 1 << 22 };

Film film_new(Device *device, int width, int height, int samples) {
    return (Film){.light = DEVICE_NEW(device, Vec3, width * height),
                  .width = width,
                  .height = height,
                  .samples = samples};
}

float film_detail(const Film *film) {
    return 0.35f + 0.65f / sqrtf((float)film->samples);
}

bool film_next_pass(const Film *film, FilmPass *pass) {
    pass->first_sample += pass->samples;
    if (pass->first_sample == film->samples) {
        pass->first_sample = 0;
        pass->first_row += pass->rows;
    }
    pass->rows = mini(PASS_PIXELS / film->width, film->height - pass->first_row);
    if (pass->rows == 0) {
        return false;
    }
    pass->samples =
        mini(PASS_RAYS / (pass->rows * film->width), film->samples - pass->first_sample);
    return true;
}

void film_develop(Device *device, const Film *film, float gain, uint8_t *picture) {
    RUN_LIST(device, film_tone, 3 * film->width * film->height, .picture = picture,
             .light = &film->light->x, .gain = gain / (float)film->samples);
}
