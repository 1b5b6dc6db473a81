/* Text for pixel art: capitals of five pixels, each of which is a square of the print's own. */
#pragma once
#include "draw/text.h"

enum { PIXEL_TEXT_SIZE = 5 };

/* As text_width and draw_text, which hand sharp lettering on to these. Its size is rounded down to
 * a multiple of five, and a line is cut short with no dots. */
float pixel_text_width(const char *text, Lettering lettering);
float draw_pixel_text(Device *device, Print print, const char *text, Dot at, float room,
                      Lettering lettering);
