/* A path is a row of commands, each with the place where it ends:
 *
 *   m x y        moves there
 *   l x y        a line; more places may follow
 *   h x y        a quarter of an oval that sets off horizontally; v sets off vertically
 *   q a b x y    a parabola that is drawn towards (a, b) */
#include "draw/font.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { CURVE_DASHES = 6 };

/* How far a quarter's handles reach towards its corner. An ellipse has 0.55. */
static const float OVAL_FULLNESS = 0.58f;

typedef struct {
    int width;
    const char *path;
} Letterform;

static const Letterform ASCII['~' + 1] = {
    [' '] = {4, ""},
    ['!'] = {2, "m1 28l1 9m1 1l1 0"},
    ['"'] = {6, "m0 29l0 21m6 29l6 21"},
    ['#'] = {19, "m7 28l3 0m16 28l12 0m1 19l19 19m0 9l18 9"},
    ['$'] = {16, "m15 23q13 26 8 26h1 20q1 16 8 14q16 12 16 8v8 2q2 2 0 6m8 31l8 -3"},
    ['%'] = {26, "m5 28h10 22v5 16h0 22v5 28m21 12h26 6v21 0h16 6v21 12m22 28l4 0"},
    ['&'] = {21, "m21 0l6 17q3 20 3 23v9 28h14 23q14 19 7 15q0 12 0 7v8 0q17 0 20 13"},
    ['\''] = {0, "m0 29l0 21"},
    ['('] = {6, "m6 31q0 23 0 12q0 1 6 -7"},
    [')'] = {6, "m0 31q6 23 6 12q6 1 0 -7"},
    ['*'] = {12, "m6 29l6 16m0 26l12 19m12 26l0 19"},
    ['+'] = {16, "m0 12l16 12m8 20l8 4"},
    [','] = {2, "m2 1q2 -3 0 -5"},
    ['-'] = {10, "m0 12l10 12"},
    ['.'] = {1, "m0 0l1 0 1 1 0 1 0 0"},
    ['/'] = {11, "m0 -3l11 30"},
    ['0'] = {16, "m8 28h16 14v8 0h0 14v8 28"},
    ['1'] = {11, "m0 22l8 28 8 0"},
    ['2'] = {16, "m0 23q2 28 8 28h15 21q15 16 10 11l0 0 16 0"},
    ['3'] = {16, "m1 24q3 28 8 28h15 22v6 15h16 8v8 0q2 0 0 4"},
    ['4'] = {17, "m13 0l13 28 0 7 17 7"},
    ['5'] = {16, "m14 28l3 28 1 15q4 18 8 18h16 9v8 0q2 0 0 4"},
    ['6'] = {16, "m14 26q12 28 9 28h0 13l0 9v8 0h16 9v8 17h0 9"},
    ['7'] = {16, "m0 28l16 28 5 0"},
    ['8'] = {16, "m8 15h1 22v8 28h15 22v8 15h0 7v8 0h16 7v8 15"},
    ['9'] = {16, "m2 2q4 0 7 0h16 15l16 19v8 28h0 19v8 11h16 19"},
    [':'] = {1, "m0 0l1 0 1 1 0 1 0 0m0 18l1 18 1 19 0 19 0 18"},
    [';'] = {2, "m2 1q2 -3 0 -5m1 18l2 18 2 19 1 19 1 18"},
    ['<'] = {15, "m15 21l0 12 15 3"},
    ['='] = {16, "m0 16l16 16m0 7l16 7"},
    ['>'] = {15, "m0 21l15 12 0 3"},
    ['?'] = {14, "m0 24q2 28 7 28h14 22q14 18 10 16q7 14 7 9m7 1l7 0"},
    ['@'] = {28, "m19 12v14 18h8 11v13 5h19 12m19 18l19 9v23 5h28 13v14 27h0 12v14 -4l19 -3"},
    ['A'] = {22, "m0 0l11 28 22 0m4 8l18 8"},
    ['B'] = {18, "m0 15l9 15h16 22v9 28l0 28 0 0 10 0h18 8v9 15"},
    ['C'] = {21, "m21 23q18 28 12 28h0 14v12 0q18 0 21 5"},
    ['D'] = {20, "m0 0l0 28 8 28h20 14v8 0l0 0"},
    ['E'] = {16, "m16 28l0 28 0 0 16 0m0 15l14 15"},
    ['F'] = {15, "m15 28l0 28 0 0m0 14l13 14"},
    ['G'] = {22, "m21 23q18 28 12 28h0 14v12 0h22 10l22 13 13 13"},
    ['H'] = {19, "m0 0l0 28m19 0l19 28m0 15l19 15"},
    ['I'] = {2, "m1 0l1 28"},
    ['J'] = {13, "m13 28l13 7v6 0q1 0 0 5"},
    ['K'] = {19, "m0 0l0 28m18 28l0 9m7 16l19 0"},
    ['L'] = {15, "m0 28l0 0 15 0"},
    ['M'] = {25, "m0 0l0 28 12 2 13 2 25 28 25 0"},
    ['N'] = {20, "m0 0l0 28 20 0 20 28"},
    ['O'] = {24, "m12 28h24 14v12 0h0 14v12 28"},
    ['P'] = {17, "m0 0l0 28 9 28h17 20v9 11l0 11"},
    ['Q'] = {24, "m12 28h24 14v12 0h0 14v12 28m14 7l23 -3"},
    ['R'] = {18, "m0 0l0 28 9 28h17 20v9 12l0 12m10 12l18 0"},
    ['S'] = {18, "m17 24q15 28 9 28h1 21q1 16 9 14q18 12 18 7v9 0q2 0 0 5"},
    ['T'] = {20, "m0 28l20 28m10 28l10 0"},
    ['U'] = {20, "m0 28l0 10v10 0h20 10l20 28"},
    ['V'] = {22, "m0 28l11 0 22 28"},
    ['W'] = {32, "m0 28l8 0 16 27 24 0 32 28"},
    ['X'] = {20, "m1 28l20 0m19 28l0 0"},
    ['Y'] = {20, "m0 28l10 12 20 28m10 12l10 0"},
    ['Z'] = {19, "m1 28l19 28 0 0 19 0"},
    ['['] = {6, "m6 31l0 31 0 -7 6 -7"},
    ['\\'] = {11, "m0 30l11 -3"},
    [']'] = {6, "m0 31l6 31 6 -7 0 -7"},
    ['^'] = {14, "m0 17l7 28 14 17"},
    ['_'] = {14, "m0 -5l14 -5"},
    ['`'] = {5, "m0 30l5 25"},
    ['a'] = {15, "m1 17q3 20 8 20h15 13l15 0m15 11l7 11h0 5v6 0q12 0 15 5"},
    ['b'] = {16, "m0 29l0 0m0 10v8 20h16 10v8 0h0 10"},
    ['c'] = {14, "m14 17q12 20 8 20h0 10v8 0q12 0 14 3"},
    ['d'] = {16, "m16 29l16 0m16 10v8 20h0 10v8 0h16 10"},
    ['e'] = {16, "m0 10l16 10v8 20h0 10v8 0q13 0 15 3"},
    ['f'] = {10, "m4 0l4 23v10 29m0 20l10 20"},
    ['g'] = {16, "m16 20l16 -1v8 -8q3 -8 1 -5m16 10v8 20h0 10v8 0h16 10"},
    ['h'] = {15, "m0 29l0 0m0 12v8 20h15 13l15 0"},
    ['i'] = {0, "m0 20l0 0m0 29l0 30"},
    ['j'] = {4, "m4 20l4 -4v0 -8m4 29l4 30"},
    ['k'] = {14, "m0 29l0 0m13 20l0 7m5 12l14 0"},
    ['l'] = {3, "m0 29l0 4v3 0"},
    ['m'] = {24, "m0 20l0 0m0 13v6 20h12 14l12 0m12 13v18 20h24 14l24 0"},
    ['n'] = {15, "m0 20l0 0m0 12v8 20h15 13l15 0"},
    ['o'] = {16, "m8 20h16 10v8 0h0 10v8 20"},
    ['p'] = {16, "m0 20l0 -8m0 10v8 20h16 10v8 0h0 10"},
    ['q'] = {16, "m16 20l16 -8m16 10v8 20h0 10v8 0h16 10"},
    ['r'] = {9, "m0 20l0 0m0 11v9 20"},
    ['s'] = {14, "m13 17q11 20 7 20h1 15q1 11 7 10q14 9 14 5v7 0q2 0 0 3"},
    ['t'] = {10, "m4 26l4 5v10 0m0 20l10 20"},
    ['u'] = {15, "m15 20l15 0m15 8v7 0h0 7l0 20"},
    ['v'] = {16, "m0 20l8 0 16 20"},
    ['w'] = {24, "m0 20l6 0 12 19 18 0 24 20"},
    ['x'] = {15, "m0 20l15 0m15 20l0 0"},
    ['y'] = {16, "m0 20l8 0m16 20l7 -3q5 -8 1 -8"},
    ['z'] = {14, "m1 20l14 20 0 0 14 0"},
    ['{'] = {9, "m9 31h4 26l4 17v0 12h4 7l4 -2v9 -7"},
    ['|'] = {2, "m1 31l1 -8"},
    ['}'] = {9, "m0 31h5 26l5 17v9 12h5 7l5 -2v0 -7"},
    ['~'] = {17, "m0 10q3 17 8 12q14 7 17 14"},
};

static const struct {
    const char *text;
    Letterform form;
} OTHERS[] = {
    {"°", {10, "m5 28h10 23v5 18h0 23v5 28"}},
    {"²", {10, "m0 27q1 30 5 30h10 26q10 23 6 20l0 15 10 15"}},
    {"³", {10, "m0 28q2 30 5 30h9 26v4 23h10 19v5 15q1 15 0 17"}},
    {"×", {14, "m0 19l14 5m14 19l0 5"}},
    {"µ", {15, "m15 20l15 0m15 8v7 0h0 7m0 20l0 -8"}},
    {"α", {19, "m18 20q15 0 7 0h0 10v7 20q13 20 15 6q16 0 19 0"}},
    {"β", {16, "m0 -8l0 21v7 29h14 23v6 17h16 9v8 0q2 0 0 4"}},
    {"γ", {16, "m0 20q4 20 8 0l8 -8m16 20l8 0"}},
    {"δ", {16, "m14 29l3 29q3 24 9 20h16 10v8 0h0 10v9 20"}},
    {"ε", {14, "m13 18q11 20 7 20h1 15v8 11h0 5v7 0q12 0 14 3"}},
    {"ß", {16, "m0 0l0 21v7 29h13 23v7 17h16 8v8 0l5 0"}},
    {"ø", {16, "m8 20h16 10v8 0h0 10v8 20m0 -2l16 22"}},
    {"Ø", {24, "m12 28h24 14v12 0h0 14v12 28m1 -1l23 29"}},
    {"ψ", {20, "m0 20l0 9v10 0h20 9l20 20m10 25l10 -8"}},
    {"⁰", {10, "m5 30h10 22v5 15h0 22v5 30"}},
    {"¹", {6, "m0 27l5 30 5 15"}},
    {"⁴", {11, "m8 15l8 30 0 19 11 19"}},
    {"⁵", {10, "m9 30l2 30 1 23q3 25 5 25h10 20v5 15q1 15 0 17"}},
    {"⁶", {10, "m9 29q8 30 6 30h0 22l0 20v5 15h10 20v5 24h0 20"}},
    {"⁷", {10, "m0 30l10 30 3 15"}},
    {"⁸", {10, "m5 23h1 27v5 30h9 27v5 23h0 19v5 15h10 19v5 23"}},
    {"⁹", {10, "m1 16q2 15 4 15h10 23l10 25v5 30h0 25v5 21h10 25"}},
    {"⁻", {8, "m0 22l8 22"}},
};

/* Each accented letter takes two bytes, and stands for the plain one at its place. */
static const struct {
    const char *letters, *plain, *path;
} ACCENTS[] = {
    {"ÀÈÌÒÙàèìòù", "AEIOUaeiou", "m-3 6l2 3"},
    {"ÁĆÉÍŃÓŚÚÝŹáćéíńóśúýź", "ACEINOSUYZaceinosuyz", "m-2 3l3 6"},
    {"ÂÊÎÔÛâêîôû", "AEIOUaeiou", "m-4 3l0 6 4 3"},
    {"ČĚŇŘŠŽčěňřšž", "CENRSZcenrsz", "m-4 6l0 3 4 6"},
    {"ÃÑÕãñõ", "ANOano", "m-5 4l-2 6 2 4 5 6"},
    {"ÄËÏÖÜäëïöüÿ", "AEIOUaeiouy", "m-4 5l-4 6m4 5l4 6"},
    {"ĀĒĪŌŪāēīōū", "AEIOUaeiou", "m-5 5l5 5"},
    {"ÅŮåů", "AUau", "m0 2l-2 4 0 6 2 4 0 2"},
    {"Ç", "C", "m1 -28l3 -33 -2 -35"},
    {"ç", "c", "m1 -22l3 -27 -2 -29"},
};

static const Letterform DOTLESS_I = {0, "m0 20l0 0"};
static const Letterform UNKNOWN = {14, "m0 0l0 26 14 26 14 0 0 0"};

/* A small letter's accent stands a little clear of it. */
enum { SMALL_TOP = FONT_X_HEIGHT + 2 };

static Glyph glyph_of(Letterform form) {
    return (Glyph){.width = form.width, .path = form.path};
}

static bool accented_find(const char *text, Glyph *glyph) {
    for (int i = 0; i < COUNT_OF(ACCENTS); i++) {
        for (size_t k = 0; ACCENTS[i].plain[k]; k++) {
            const unsigned char plain = (unsigned char)ACCENTS[i].plain[k];
            if (strncmp(text, ACCENTS[i].letters + 2 * k, 2) == 0) {
                *glyph = glyph_of(plain == 'i' ? DOTLESS_I : ASCII[plain]);
                glyph->letter = plain;
                glyph->accent = ACCENTS[i].path;
                glyph->top = plain >= 'a' ? SMALL_TOP : FONT_CAP_HEIGHT;
                return true;
            }
        }
    }
    return false;
}

Glyph glyph_take(const char **text) {
    const unsigned char first = (unsigned char)**text;
    for (int i = 0; i < COUNT_OF(OTHERS); i++) {
        const size_t length = strlen(OTHERS[i].text);
        if (strncmp(*text, OTHERS[i].text, length) == 0) {
            *text += length;
            return glyph_of(OTHERS[i].form);
        }
    }
    Glyph accented;
    if (first >= 0xc0 && accented_find(*text, &accented)) {
        *text += 2;
        return accented;
    }
    ++*text;
    while (first >= 0xc0 && ((unsigned char)**text & 0xc0) == 0x80) {
        ++*text;
    }
    if (first < ' ' || first > '~') {
        return glyph_of(UNKNOWN);
    }
    return (Glyph){.width = ASCII[first].width, .path = ASCII[first].path, .letter = first};
}

static Dot dot_take(const char **path) {
    char *rest;
    const float x = (float)strtol(*path, &rest, 10);
    const float y = (float)strtol(rest, &rest, 10);
    *path = rest;
    return (Dot){x, y};
}

static Dot dot_mix(Dot from, Dot to, float t) {
    return (Dot){mix(from.x, to.x, t), mix(from.y, to.y, t)};
}

/* A cubic whose handles reach so far towards one corner, by de Casteljau's rule. */
static void curve_trace(Dash *dashes, Dot from, Dot corner, Dot to, float fullness) {
    const Dot first = dot_mix(from, corner, fullness);
    const Dot second = dot_mix(to, corner, fullness);
    for (int i = 0; i < CURVE_DASHES; i++) {
        const float t = (float)(i + 1) / CURVE_DASHES;
        const Dot middle = dot_mix(first, second, t);
        dashes[i].from = i ? dashes[i - 1].to : from;
        dashes[i].to = dot_mix(dot_mix(dot_mix(from, first, t), middle, t),
                               dot_mix(middle, dot_mix(second, to, t), t), t);
    }
}

static int path_trace(const char *path, Dash *dashes) {
    int count = 0;
    Dot at = {0, 0};
    while (*path) {
        const int command = *path == ' ' ? 'l' : *path;
        path++;
        const Dot first = dot_take(&path);
        const Dot to = command == 'q' ? dot_take(&path) : first;
        if (command == 'l') {
            dashes[count++] = (Dash){at, to};
        } else if (command != 'm') {
            const Dot corner = command == 'h' ? (Dot){to.x, at.y} : (Dot){at.x, to.y};
            curve_trace(dashes + count, at, command == 'q' ? first : corner, to,
                        command == 'q' ? 2.0f / 3 : OVAL_FULLNESS);
            count += CURVE_DASHES;
        }
        at = to;
    }
    return count;
}

int glyph_trace(Glyph glyph, Dash dashes[GLYPH_MOST_DASHES]) {
    const int plain = path_trace(glyph.path, dashes);
    const int count = plain + (glyph.accent ? path_trace(glyph.accent, dashes + plain) : 0);
    const Dot by = {0.5f * (float)glyph.width, (float)glyph.top};
    for (Dash *dash = dashes + plain; dash < dashes + count; dash++) {
        *dash = (Dash){{dash->from.x + by.x, dash->from.y + by.y},
                       {dash->to.x + by.x, dash->to.y + by.y}};
    }
    return count;
}
