/* Launches each shape over the pixels that it may touch. */
#include "draw/shapes.h"

/* `args` begins with its PrintPart. */
static void run_within(Device *device, const Kernel *kernel, PrintPart *args, Dot least, Dot most) {
    args->left = maxi(floor_to_int(least.x), 0);
    args->top = maxi(floor_to_int(least.y), 0);
    const int right = mini(-floor_to_int(-most.x), args->print.width);
    const int bottom = mini(-floor_to_int(-most.y), args->print.height);
    if (right > args->left && bottom > args->top) {
        device_run(device, kernel, args, right - args->left, bottom - args->top);
    }
}

Ink ink_of_hex(uint32_t hex) {
    return (Ink){color_of_hex(hex), 1};
}

static void box_run(Device *device, shape_box_args *args) {
    const Rect rect = args->rect;
    if (rect.width > 0 && rect.height > 0) {
        run_within(device, &shape_box, &args->part, (Dot){rect.left, rect.top},
                   (Dot){rect.left + rect.width, rect.top + rect.height});
    }
}

void draw_box(Device *device, Print print, Rect rect, float radius, Ink ink) {
    shape_box_args args = {.part.print = print,
                           .rect = rect,
                           .radius = minf(radius, 0.5f * minf(rect.width, rect.height)),
                           .opacity = ink.opacity};
    for (int i = 0; i < SCALE_STOPS; i++) {
        args.scale.stops[i] = ink.color;
    }
    box_run(device, &args);
}

void draw_scale(Device *device, Print print, Rect rect, const ColorScale *scale) {
    box_run(device,
            &(shape_box_args){.part.print = print, .rect = rect, .scale = *scale, .opacity = 1});
}

void draw_strokes(Device *device, Print print, Strokes *strokes) {
    const float reach = 0.5f * maxf(strokes->width, 1);
    Dot least = {INFINITY, INFINITY};
    Dot most = {-INFINITY, -INFINITY};
    for (const Dash *dash = strokes->dashes; dash < strokes->dashes + strokes->count; dash++) {
        least.x = minf(least.x, minf(dash->from.x, dash->to.x) - reach);
        least.y = minf(least.y, minf(dash->from.y, dash->to.y) - reach);
        most.x = maxf(most.x, maxf(dash->from.x, dash->to.x) + reach);
        most.y = maxf(most.y, maxf(dash->from.y, dash->to.y) + reach);
    }
    shape_stroke_args args = {.part.print = print, .strokes = *strokes};
    run_within(device, &shape_stroke, &args.part, least, most);
    strokes->count = 0;
}

void draw_picture(Device *device, Print print, int left, int top, Print from,
                  const uint8_t *levels) {
    shape_paste_args args = {
        .part.print = print, .from = from, .left = left, .top = top, .levels = levels};
    run_within(device, &shape_paste, &args.part, (Dot){(float)left, (float)top},
               (Dot){(float)(left + from.width), (float)(top + from.height)});
}

void draw_encode(Device *device, Print light) {
    RUN_LIST(device, shape_encode, 3 * light.width * light.height, .values = &light.pixels->x);
}
