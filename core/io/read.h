/* Reading a file as one of several: what was guessed is gathered, to be told once for all. */
#pragma once
#include "io/codec.h"

/* As raster_read, but leaves the guesses untold in `done`, whose `bytes` are gone. */
bool raster_read_untold(const char *path, const ReadOptions *options, Raster *raster,
                        Decoding *done, Error *error);

/* The same, but only the first cell is read, and cells, place and tile stay the whole file's. */
bool raster_survey(const char *path, const ReadOptions *options, Raster *raster, Decoding *done,
                   Error *error);

void guesses_add(Decoding *all, const Decoding *one);
void guesses_tell(const Decoding *done, const char *name, const ReadOptions *user);
