/* Draws lines, boxes and pictures on a print, with smooth edges. Places are as shapes_kernel.h has
 * them, and must be finite. What falls outside the print is left out. Nothing in this folder
 * allocates on the device, so what is drawn may depend on what was downloaded. */
#pragma once
#include "device/device.h"
#include "draw/shapes_kernel.h"

/* An opaque ink from 0xRRGGBB. */
Ink ink_of_hex(uint32_t hex);

/* `radius` rounds its corners. */
void draw_box(Device *device, Print print, Rect rect, float radius, Ink ink);

/* A box filled with a scale, from left to right. */
void draw_scale(Device *device, Print print, Rect rect, const ColorScale *scale);

/* Draws them, and leaves them empty. */
void draw_strokes(Device *device, Print print, Strokes *strokes);

/* Copies a picture. With `levels`, its 8-bit triples are copied in place of its pixels. */
void draw_picture(Device *device, Print print, int left, int top, Print from,
                  const uint8_t *levels);

/* Makes a picture of linear light, in which 1 is white, ready to be drawn on. */
void draw_encode(Device *device, Print light);
