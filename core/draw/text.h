/* Writes one line of UTF-8 on a print. */
#pragma once
#include "draw/shapes.h"

/* How far ink may reach above and below the baseline, in sizes. */
#define TEXT_ASCENT 1.2f
#define TEXT_DESCENT 0.35f

typedef struct {
    float size; /* the height of a capital, in pixels; whole numbers are sharpest */
    Ink ink;
    bool is_bold;
    float align;  /* the share of the line that lies left of its place: 0, 1/2 or 1 */
    float spread; /* the pixels that each stroke gains on either side, for a rim under other text */
    bool glides;  /* its baseline may lie between pixels, as that of text which moves must */
    bool is_sharp; /* it is made of whole pixels, for pixel art */
} Lettering;

/* In pixels. */
float text_width(const char *text, Lettering lettering);

/* `at` is on the baseline. A line wider than `room` is cut short with dots, or left out if not even
 * those fit. Returns the width that it took. */
float draw_text(Device *device, Print print, const char *text, Dot at, float room,
                Lettering lettering);
