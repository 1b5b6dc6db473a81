/* Runs the kernels of development. */
#include "render/film/develop.h"

#include "render/film/develop_kernel.h"

enum { GLARE_MOST_LEVELS = 14, GLARE_LEAST_SIDE = 6 };

const char *const FILM_PLANE_NAMES[FILM_PLANES] = {"R", "G", "B", "Z", "N.X", "N.Y", "N.Z"};

Print print_new(Device *device, int width, int height) {
    return (Print){DEVICE_NEW(device, Vec3, width * height), width, height};
}

/* At half the size. */
static Print glare_of(Device *device, Print light) {
    Print levels[GLARE_MOST_LEVELS];
    int count = 0;
    do {
        levels[count] = print_new(device, (light.width + 1) / 2, (light.height + 1) / 2);
        RUN_GRID(device, glare_halve, levels[count].width, levels[count].height,
                 .to = levels[count], .from = light);
        light = levels[count++];
    } while (maxi(light.width, light.height) > GLARE_LEAST_SIDE);
    for (int l = count - 2; l >= 0; l--) {
        RUN_GRID(device, glare_spread, levels[l].width, levels[l].height, .to = levels[l],
                 .from = levels[l + 1], .own = 0.25f + 0.75f / (float)(count - l));
    }
    return levels[0];
}

Print develop_linear(Device *device, const Film *film, Tone tone) {
    const Print light = {film->light, film->width, film->height};
    const Print exposed = print_new(device, film->width, film->height);
    const int mark = device_mark(device);
    RUN_GRID(device, develop_expose, film->width, film->height, .to = exposed, .from = light,
             .glare = tone.glare > 0 ? glare_of(device, light) : light,
             .gain = tone.gain / (float)film->samples, .glare_share = tone.glare);
    device_release(device, mark);
    return exposed;
}

Print develop_print(Device *device, const Film *film, Tone tone) {
    const Print print = develop_linear(device, film, tone);
    RUN_LIST(device, develop_tone, print.width * print.height, .values = &print.pixels->x,
             .contrast = tone.contrast, .saturation = tone.saturation, .night = tone.night);
    return print;
}

Print print_enlarged(Device *device, Print print, int width, int height, bool sharp) {
    if (print.width == width && print.height == height) {
        return print;
    }
    const Print larger = print_new(device, width, height);
    RUN_GRID(device, develop_enlarge, width, height, .to = larger, .from = print, .sharp = sharp);
    return larger;
}

uint8_t *print_levels(Device *device, Print print, bool dithered) {
    const int count = 3 * print.width * print.height;
    uint8_t *levels = DEVICE_NEW(device, uint8_t, count);
    RUN_LIST(device, develop_round, count, .levels = levels, .values = &print.pixels->x,
             .dither = dithered);
    return levels;
}

static float *plane_of(Device *device, Print like, const float *values, int stride, int width,
                       int height) {
    const int pixels = like.width * like.height;
    float *plane = DEVICE_NEW(device, float, pixels);
    RUN_GRID(device, develop_plane, like.width, like.height, .plane = plane, .values = values,
             .stride = stride, .width = like.width, .height = like.height, .from_width = width,
             .from_height = height);
    return plane;
}

float *plane_enlarged(Device *device, const Film *film, const float *values, int width,
                      int height) {
    return plane_of(device, (Print){.width = width, .height = height}, values, 1, film->width,
                    film->height);
}

void print_split(Device *device, Print print, float *planes[PRINT_PLANES]) {
    for (int k = 0; k < PRINT_PLANES; k++) {
        planes[k] = plane_of(device, print, &print.pixels->x + k, 3, print.width, print.height);
    }
}

void develop_planes(Device *device, const Film *film, Print light, float *planes[FILM_PLANES]) {
    print_split(device, light, planes);
    planes[3] = plane_enlarged(device, film, film->depths_m, light.width, light.height);
    for (int k = 0; k < 3; k++) {
        planes[4 + k] =
            plane_of(device, light, &film->normals->x + k, 3, film->width, film->height);
    }
}
