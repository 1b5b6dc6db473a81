/* A small letter is written as its capital, and an accented one as its plain one. */
#include "draw/pixel_text.h"

#include "draw/font.h"

#include <string.h>

/* Their rows, from the top. */
static const char *const PATTERNS['_' + 1] = {
    ['A'] = ".#. #.# ### #.# #.#",
    ['B'] = "##. #.# ##. #.# ##.",
    ['C'] = ".## #.. #.. #.. .##",
    ['D'] = "##. #.# #.# #.# ##.",
    ['E'] = "### #.. ##. #.. ###",
    ['F'] = "### #.. ##. #.. #..",
    ['G'] = ".### #... #.## #..# .###",
    ['H'] = "#.# #.# ### #.# #.#",
    ['I'] = "### .#. .#. .#. ###",
    ['J'] = "..# ..# ..# #.# .#.",
    ['K'] = "#.# #.# ##. #.# #.#",
    ['L'] = "#.. #.. #.. #.. ###",
    ['M'] = "#...# ##.## #.#.# #...# #...#",
    ['N'] = "#..# ##.# #.## #..# #..#",
    ['O'] = ".##. #..# #..# #..# .##.",
    ['P'] = "##. #.# ##. #.. #..",
    ['Q'] = ".##. #..# #..# #.#. .#.#",
    ['R'] = "##. #.# ##. #.# #.#",
    ['S'] = ".## #.. .#. ..# ##.",
    ['T'] = "### .#. .#. .#. .#.",
    ['U'] = "#.# #.# #.# #.# ###",
    ['V'] = "#.# #.# #.# #.# .#.",
    ['W'] = "#...# #...# #.#.# ##.## #...#",
    ['X'] = "#.# #.# .#. #.# #.#",
    ['Y'] = "#.# #.# .#. .#. .#.",
    ['Z'] = "### ..# .#. #.. ###",
    ['0'] = "### #.# #.# #.# ###",
    ['1'] = ".#. ##. .#. .#. ###",
    ['2'] = "##. ..# .#. #.. ###",
    ['3'] = "##. ..# .#. ..# ##.",
    ['4'] = "#.# #.# ### ..# ..#",
    ['5'] = "### #.. ##. ..# ##.",
    ['6'] = ".## #.. ### #.# ###",
    ['7'] = "### ..# .#. .#. .#.",
    ['8'] = "### #.# ### #.# ###",
    ['9'] = "### #.# ### ..# ##.",
    [' '] = ". . . . .",
    ['.'] = ". . . . #",
    [','] = ".. .. .. .# #.",
    [':'] = ". # . # .",
    ['-'] = ".. .. ## .. ..",
    ['+'] = "... .#. ### .#. ...",
    ['='] = "... ### ... ### ...",
    ['/'] = "..# ..# .#. #.. #..",
    ['('] = ".# #. #. #. .#",
    [')'] = "#. .# .# .# #.",
    ['_'] = "... ... ... ... ###",
    ['\''] = "# # . . .",
    ['"'] = "#.# #.# ... ... ...",
    ['!'] = "# # # . #",
    ['?'] = "##. ..# .#. ... .#.",
    ['#'] = ".#.#. ##### .#.#. ##### .#.#.",
    ['['] = "## #. #. #. ##",
    [']'] = "## .# .# .# ##",
};

static const char UNKNOWN[] = "... ### ### ### ...";

static const char *pattern_take(const char **text) {
    const int own = glyph_take(text).letter;
    const int letter = own >= 'a' && own <= 'z' ? own - 'a' + 'A' : own;
    return letter <= '_' && PATTERNS[letter] ? PATTERNS[letter] : UNKNOWN;
}

/* With the gap after it. */
static int pattern_columns(const char *pattern) {
    return (int)strcspn(pattern, " ") + 1;
}

static int dot_side(Lettering lettering) {
    return maxi(floor_to_int(lettering.size) / PIXEL_TEXT_SIZE, 1);
}

/* Of as many characters as there is room for. Returns their end. */
static const char *line_fit(const char *text, int side, float room, float *width) {
    int columns = 0;
    for (const char *next = text; *next; text = next) {
        const int more = pattern_columns(pattern_take(&next));
        if ((float)((columns + more - 1) * side) > room) {
            break;
        }
        columns += more;
    }
    *width = (float)(maxi(columns - 1, 0) * side);
    return text;
}

float pixel_text_width(const char *text, Lettering lettering) {
    float width;
    line_fit(text, dot_side(lettering), INFINITY, &width);
    return width;
}

/* A stroke one pixel wide through the centres of a row's pixels inks just those. */
static void dot_add(Device *device, Print print, Strokes *strokes, Dot corner, int side) {
    for (int row = 0; row < side; row++) {
        if (strokes->count == STROKES_MOST_DASHES) {
            draw_strokes(device, print, strokes);
        }
        const float y = corner.y + (float)row + 0.5f;
        strokes->dashes[strokes->count++] =
            (Dash){{corner.x + 0.5f, y}, {corner.x + (float)side - 0.5f, y}};
    }
}

float draw_pixel_text(Device *device, Print print, const char *text, Dot at, float room,
                      Lettering lettering) {
    const int side = dot_side(lettering);
    float width;
    const char *end = line_fit(text, side, room, &width);
    Dot corner = {floorf(at.x - lettering.align * width + 0.5f),
                  floorf(at.y + 0.5f) - (float)(PIXEL_TEXT_SIZE * side)};
    Strokes strokes = {.width = 1 + 2 * lettering.spread, .ink = lettering.ink};
    while (text < end) {
        const char *pattern = pattern_take(&text);
        const int columns = pattern_columns(pattern);
        for (int i = 0; pattern[i]; i++) {
            const int row = i / columns;
            if (pattern[i] == '#') {
                dot_add(
                    device, print, &strokes,
                    (Dot){corner.x + (float)(i % columns * side), corner.y + (float)(row * side)},
                    side);
            }
        }
        corner.x += (float)(columns * side);
    }
    draw_strokes(device, print, &strokes);
    return width;
}
