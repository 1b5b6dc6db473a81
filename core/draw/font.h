/* A plain sans-serif font of strokes: printable ASCII, the usual Latin letters with accents, α β γ
 * δ ε ° × µ ψ, and raised digits and minus. Its units run right from a glyph's left edge and up
 * from the baseline, along the middle of the strokes. */
#pragma once
#include "draw/shapes_kernel.h"

enum { FONT_LOWEST = -8, FONT_X_HEIGHT = 20, FONT_CAP_HEIGHT = 28, FONT_HIGHEST = 31 };
/* An accent may stand 3 higher, and 4 beyond the side of an i. */
enum { GLYPH_MOST_DASHES = 80 };

typedef struct {
    int width;
    const char *path;
    const char *accent; /* a path from the middle of its top, or NULL */
    int top;
    int letter; /* the plain character that it is or stands for, or 0 */
} Glyph;

/* The glyph of the UTF-8 character at `*text`, which is moved past it. Any other character, or
 * stray byte, is an empty box. */
Glyph glyph_take(const char **text);

/* Returns how many dashes it has. */
int glyph_trace(Glyph glyph, Dash dashes[GLYPH_MOST_DASHES]);
