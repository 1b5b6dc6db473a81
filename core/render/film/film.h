/* The film: it gathers linear light in batches. */
#pragma once
#include "device/device.h"
#include "render/film/film_kernel.h"

/* Allocates it, unset. */
Film film_new(Device *device, int width, int height, int samples);

/* Allocates room for as many whole rows as suit the device. The batch stands before its first.
 * One for beams that will be turned has room for the row on each side. */
Batch film_batch_new(Device *device, const Film *film, bool is_turned);

/* With those rows, as far as it has them. */
Batch film_batch_widened(Batch batch);

/* Steps through every sample of every pixel: all samples of some rows, and then the next rows. */
bool film_next_batch(const Film *film, Batch *batch);

/* The width of a beam. More samples can average finer detail. */
float film_beam_pixels(int samples);

/* Fills the batch's beams. The camera is in world space. */
void film_send(Device *device, const Film *film, const Camera *camera, Batch batch);

/* Keeps depth, normal and object, if the traced batch is the one to give them. */
void film_note(Device *device, const Film *film, Batch batch);

/* Allocates its normals anew, in the axes in which world space has that basis. */
Film film_turned(Device *device, Film film, const Basis *basis);
