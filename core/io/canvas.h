/* Where a decoder puts its rows. The canvas keeps only the --crop window, marks voids, turns stored
 * numbers into metres, and averages a window that is past the limit, so a file of any size is read
 * without being held whole. A decoder does this, with `decoding->canvas`:
 *
 *   1. canvas_open, which allocates nothing, and then its own checks that the file is long enough;
 *   2. canvas_turn_north_up, if it has set a georeference that may run otherwise;
 *   3. canvas_add_channel for each channel, having set the raster's content;
 *   4. canvas_put or canvas_put_floats for each row of `window`, in the file's order.
 *
 * Meanwhile the raster has no samples, and its size, cells and place are those of the whole file.
 * The rest is read.c's. A decoder that never opens the canvas fills the raster itself. */
#pragma once
#include "io/nodata.h"
#include "io/shrink.h"

enum { CANVAS_MAX_SIDE = 1 << 30 };

/* How stored numbers become metres. */
typedef struct {
    double scale, offset; /* stored × scale + offset */
    Range range;          /* or, if this is given, level_value(range, stored, top) */
    double top;
    double nodata;  /* as declared; NaN for none */
    bool is_single; /* they are float32 */
} HeightCoding;

typedef struct {
    /* For the decoder. */
    HeightCoding coding; /* starts as no change and no no-data */
    Window window;       /* the columns and rows that are wanted, as the file counts them */
    double *row;         /* room for window.width numbers, once there is a channel */

    int file_width, file_height; /* 0 until it is opened */
    Window crop;                 /* the same window, north up */
    bool may_reduce, mirror_x, mirror_y;
    NodataSieve sieve;
    Raster kept;
    float *metres;
    Shrink shrinks[RASTER_MAX_CHANNELS];
    int channel_count;
} Canvas;

/* Sets the size that the file claims, or refuses it or the crop. */
bool canvas_open(Canvas *canvas, Raster *raster, int64_t width, int64_t height, Error *error);

/* If the raster's georeference runs south to north or east to west, reverses it and the samples. */
void canvas_turn_north_up(Canvas *canvas, Raster *raster);

/* A picture takes three, of levels from 0 to 255. */
bool canvas_add_channel(Canvas *canvas, const Raster *raster, const char *name, Error *error);

/* "Y" for values, and otherwise "R", "G" and "B". */
bool canvas_add_channels(Canvas *canvas, const Raster *raster, Error *error);

/* Takes the file's row `y` from canvas->row, which it spoils. NaN is no-data. */
void canvas_put(Canvas *canvas, int channel, int y);

/* The same from a whole row of the file. One outside the window is passed over. */
void canvas_put_floats(Canvas *canvas, int channel, int y, const float *whole_row);

/* For those who lend a canvas. */

Canvas canvas_begin(const ReadOptions *options, unsigned acquitted_suspects);

/* Passes a raster that was filled without the canvas through it. */
bool canvas_take(Canvas *canvas, Raster *raster, Error *error);

/* Moves the kept samples and their size to `raster`. Due after a failure too. */
void canvas_close(Canvas *canvas, Raster *raster);

/* After closing: turns the cells, place and tile of the whole file into those of what was kept. */
void canvas_place(const Canvas *canvas, Raster *raster);

/* Makes the cells, place and tile of `raster`, which are those of a grid of `width` × `height`,
 * those of its own samples spread over `window` of that grid. The window may reach past it. */
void raster_reframe(Raster *raster, int width, int height, Window window);
