/* The film: it gathers linear light in passes, and is developed into an 8-bit picture. */
#pragma once
#include "device/device.h"
#include "render/film_kernel.h"

/* Allocates the light, unset. */
Film film_new(Device *device, int width, int height, int samples);

/* The share of a pixel to filter textures over. More samples can average finer detail. */
float film_detail(const Film *film);

/* Steps through passes that cover every sample of every pixel, each short enough for one launch.
 * Start from a zeroed pass. */
bool film_next_pass(const Film *film, FilmPass *pass);

/* Writes sRGB triples. `gain` scales the light, so that 0.18 becomes a middle grey. */
void film_develop(Device *device, const Film *film, float gain, uint8_t *picture);
