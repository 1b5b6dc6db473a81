/* The inside of a plot, drawn on the host: lines of any length and dots by the million, which cost
 * only the pixels that they touch. Places are in pixels from its top left corner, and what falls
 * outside is left out. */
#pragma once
#include "draw/plot.h"

/* What has crossed a pixel: how much of it, how often, and when last. */
typedef struct {
    float cover, passes, time;
} SketchMark;

typedef struct {
    int width, height;
    Vec3 *pixels;       /* as a print holds them */
    SketchMark *traced; /* and not yet inked */
    SketchMark *inked;  /* the line that lies on top */
    float time;         /* of what is traced next; a later line lies over an earlier one */
} Sketch;

/* It is white. */
Sketch sketch_new(int width, int height);
void sketch_free(Sketch *sketch);

/* Traces a piece of a line, which should be a few pixels long; or a dot. */
void sketch_dash(Sketch *sketch, Dash dash, float width);
void sketch_speck(Sketch *sketch, Dot at, float radius);

/* Each inks what has been traced. Lines are lighter where they pass less often than elsewhere, and
 * specks darken as they crowd, so that neither becomes a flat blot. */
void sketch_ink_lines(Sketch *sketch, Vec3 color);
void sketch_ink_specks(Sketch *sketch, Vec3 color);

/* These are inked at once. */
void sketch_disc(Sketch *sketch, Dot at, float radius, Ink ink);
void sketch_fill(Sketch *sketch, Rect rect, Ink ink);

/* The mean darkness there, from 0 to 1. Outside the sketch it is 1. */
float sketch_darkness(const Sketch *sketch, Rect rect);

void sketch_paste(const Sketch *sketch, Device *device, Print print, Rect rect);

/* Faint lines at the ticks of the plot that it is the inside of. */
void sketch_grid(Sketch *sketch, const Plot *plot);
