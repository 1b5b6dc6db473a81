/* Lays shapes on a print. Places are in pixels from its top left corner, so the first pixel's
 * centre is at (0.5, 0.5). */
#pragma once
#include "device/kernel.h"
#include "draw/color_scale.h"
#include "draw/print.h"

typedef struct {
    float x, y;
} Dot;

typedef struct {
    float left, top, width, height;
} Rect;

typedef struct {
    Vec3 color; /* in sRGB as it is encoded */
    float opacity;
} Ink;

typedef struct {
    Dot from, to;
} Dash;

enum { STROKES_MOST_DASHES = 192 };

/* Dashes of one width, with round ends. Where they meet, the ink is laid only once. */
typedef struct {
    Dash dashes[STROKES_MOST_DASHES];
    int count;
    float width;
    Ink ink;
} Strokes;

/* In each kernel one item is one pixel, counted from this corner. */
typedef struct {
    Print print;
    int left, top;
} PrintPart;

typedef struct {
    PrintPart part;
    Strokes strokes;
} shape_stroke_args;

typedef struct {
    PrintPart part;
    Rect rect;
    float radius;     /* of its corners */
    ColorScale scale; /* from left to right */
    float opacity;
} shape_box_args;

typedef struct {
    PrintPart part;
    Print from;
    int left, top;         /* where `from` begins */
    const uint8_t *levels; /* if not NULL, 8-bit triples that stand for its pixels */
} shape_paste_args;

/* In place; one item is one channel of one pixel. */
typedef struct {
    float *values;
} shape_encode_args;

extern const Kernel shape_stroke, shape_box, shape_paste, shape_encode;
