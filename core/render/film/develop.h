/* From a film's light to what a file holds. Each result is newly allocated. */
#pragma once
#include "draw/print.h"
#include "render/film/film.h"

typedef struct {
    float gain; /* for the mean of a pixel's samples, so that 0.18 becomes a middle grey */
    float glare;
    float contrast, saturation;
    float night; /* from 0 to 1: how much colour gives way to the blue of night */
} Tone;

Print print_new(Device *device, int width, int height);

/* The exposed light with its glare, still linear, at the film's size. */
Print develop_linear(Device *device, const Film *film, Tone tone);

/* The same through AgX. */
Print develop_print(Device *device, const Film *film, Tone tone);

/* The picture itself if it has that size. A sharp one repeats its pixels. */
Print print_enlarged(Device *device, Print print, int width, int height, bool sharp);

/* 8-bit triples. */
uint8_t *print_levels(Device *device, Print print, bool dithered);

/* Repeats one value for each pixel of a film, to that size. */
float *plane_enlarged(Device *device, const Film *film, const float *values, int width, int height);

enum { PRINT_PLANES = 3 };
void print_split(Device *device, Print print, float *planes[PRINT_PLANES]);

/* R, G and B as exposed linear light; Z, the distance in metres; and the normal east, north and up.
 */
enum { FILM_PLANES = 7 };
extern const char *const FILM_PLANE_NAMES[FILM_PLANES];

/* `light` is of the size wanted. */
void develop_planes(Device *device, const Film *film, Print light, float *planes[FILM_PLANES]);
