/* A card that says what a picture's colours mean. */
#pragma once
#include "draw/axis.h"
#include "draw/shapes.h"

enum { LEGEND_MOST_SWATCHES = 48, LEGEND_TEXT_SIZE = 64 };
enum { LEGEND_INK = 0x23272e, LEGEND_FAINT = 0x666c75 };

typedef struct {
    char label[LEGEND_TEXT_SIZE];
    Vec3 color; /* encoded */
} Swatch;

/* It has a scale, swatches, both or neither. */
typedef struct {
    char title[LEGEND_TEXT_SIZE], unit[LEGEND_TEXT_SIZE];
    bool has_scale;
    ColorScale scale;
    Axis axis;
    Tick ticks[AXIS_MOST_TICKS]; /* with none, the axis gives round ones */
    int tick_count;
    Swatch swatches[LEGEND_MOST_SWATCHES];
    int swatch_count;
} Legend;

/* One more than it has room for is left out. */
void legend_add_swatch(Legend *legend, const char *label, Vec3 color);

/* Draws it in the lower left corner, at a size that suits the print, or not at all on one too small
 * to read it on. Returns where its scale lies, which is empty if there is none. */
Rect draw_legend(Device *device, Print print, const Legend *legend);

/* Draws its title and its scale with no card, so wide from this top left corner, with digits of
 * that size. Returns where the scale lies. */
Rect draw_legend_bare(Device *device, Print print, const Legend *legend, Dot corner, float width,
                      float size);
