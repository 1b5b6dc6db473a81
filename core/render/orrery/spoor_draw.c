/* Between two samples a trail is the cubic that has their places and velocities. That is halved, as
 * the camera sees it, until each piece is out of sight or short and straight. */
#include "render/orrery/spoor.h"

#include "base/memory.h"
#include "render/orrery/spoor_kernel.h"

#include <stdlib.h>

enum { BATCH_STITCHES = 1 << 14, MOST_HALVINGS = 60, HANDLES = 4 };

/* In pixels. */
static const double USUAL_WIDTH = 3, LEAST_WIDTH = 1.35, MARGIN = 4;
static const float LONGEST_STITCH = 12, MOST_BOW = 0.06f;

static const double NEAR_IN_RANGES = 1e-4;
static const double FARTHEST_DEPTH = 1e29;
static const float TAIL_WIDTH = 0.55f;

/* A handle longer than this share of its chord belongs to a turn that the samples have missed. */
static const double LONGEST_HANDLE = 0.6;

typedef struct {
    Device *device;
    const Overlay *overlay;
    Perspective perspective;
    stitch_claim_args args;
    Stitch *on_device, *stitches;
    int count;
    double width;
    float opacity;
    uint32_t color;
} Needle;

/* A Bézier curve in the viewpoint's axes. Life runs from 1 at a trail's head to 0 at its tail. */
typedef struct {
    Vec3d points[HANDLES];
    double lives[2];
} Bow;

static void needle_flush(Needle *needle) {
    if (needle->count) {
        device_upload(needle->device, needle->on_device, needle->stitches,
                      (size_t)needle->count * sizeof(Stitch));
        device_run(needle->device, &stitch_claim, &needle->args, needle->count, 1);
    }
    needle->count = 0;
}

static void stitch_add(Needle *needle, const Bow *bow, Dash dash) {
    const float life = (float)saturated(0.5 * (bow->lives[0] + bow->lives[1]));
    Stitch *stitch = &needle->stitches[needle->count++];
    *stitch = (Stitch){.dash = dash,
                       .width = (float)needle->width * mix(TAIL_WIDTH, 1, life),
                       .color = needle->color};
    for (int end = 0; end < 2; end++) {
        const double depth =
            vec3d_length(bow->points[end ? HANDLES - 1 : 0]) * needle->overlay->unit_m;
        const float own = (float)saturated(bow->lives[end]);
        stitch->depths[end] = (float)mind(depth, FARTHEST_DEPTH);
        stitch->opacities[end] = needle->opacity * own * (0.6f + 0.4f * own);
    }
    if (needle->count == BATCH_STITCHES) {
        needle_flush(needle);
    }
}

/* A bit for each side of the view that the point lies beyond. The first is the near plane. */
static int sides_passed(const Needle *needle, Vec3d seen) {
    const Perspective *perspective = &needle->perspective;
    const double margin = MARGIN + needle->width;
    const double across = seen.y * (0.5 * perspective->width + margin) / perspective->focal;
    const double above = seen.y * (0.5 * perspective->height + margin) / perspective->focal;
    return (seen.y <= NEAR_IN_RANGES * perspective->viewpoint->range) | (seen.x > across) << 1 |
           (seen.x < -across) << 2 | (seen.z > above) << 3 | (seen.z < -above) << 4;
}

static bool is_stitch(const Needle *needle, const Bow *bow, Dash *dash) {
    Dot dots[HANDLES];
    for (int k = 0; k < HANDLES; k++) {
        dots[k] = perspective_dot(&needle->perspective, bow->points[k]);
    }
    *dash = (Dash){dots[0], dots[HANDLES - 1]};
    const Dot run = {dash->to.x - dash->from.x, dash->to.y - dash->from.y};
    const float length = length2(run.x, run.y);
    bool is = length <= LONGEST_STITCH;
    for (int k = 1; k < HANDLES - 1; k++) {
        const Dot out = {dots[k].x - dash->from.x, dots[k].y - dash->from.y};
        is &= fabsf(out.x * run.y - out.y * run.x) <= MOST_BOW * length &&
              length2(out.x, out.y) <= length + MOST_BOW;
    }
    return is;
}

static Vec3d halfway(Vec3d a, Vec3d b) {
    return vec3d_scale(vec3d_add(a, b), 0.5);
}

static void bow_sew(Needle *needle, const Bow *bow, int halvings) {
    int all = -1;
    int any = 0;
    for (int k = 0; k < HANDLES; k++) {
        const int sides = sides_passed(needle, bow->points[k]);
        all &= sides;
        any |= sides;
    }
    Dash dash;
    if (all || halvings == 0 || maxd(bow->lives[0], bow->lives[1]) <= 0) {
        return;
    }
    if (!(any & 1) && is_stitch(needle, bow, &dash)) {
        stitch_add(needle, bow, dash);
        return;
    }
    const Vec3d *p = bow->points;
    const Vec3d inner = halfway(p[1], p[2]);
    const Vec3d early[] = {halfway(p[0], p[1]), halfway(halfway(p[0], p[1]), inner)};
    const Vec3d late[] = {halfway(inner, halfway(p[2], p[3])), halfway(p[2], p[3])};
    const Vec3d middle = halfway(early[1], late[0]);
    const double life = 0.5 * (bow->lives[0] + bow->lives[1]);
    bow_sew(needle, &(Bow){{p[0], early[0], early[1], middle}, {bow->lives[0], life}},
            halvings - 1);
    bow_sew(needle, &(Bow){{middle, late[0], late[1], p[3]}, {life, bow->lives[1]}}, halvings - 1);
}

static Vec3d handle_of(Vec3d velocity, double time, double chord) {
    const Vec3d handle = vec3d_scale(velocity, time / 3);
    const double length = vec3d_length(handle);
    return length > LONGEST_HANDLE * chord ? vec3d_scale(handle, LONGEST_HANDLE * chord / length)
                                           : handle;
}

static uint32_t hex_of(Vec3 color) {
    return (uint32_t)(floor_to_int(255 * color.x + 0.5f) << 16 |
                      floor_to_int(255 * color.y + 0.5f) << 8 | floor_to_int(255 * color.z + 0.5f));
}

static void line_sew(Needle *needle, const Spoor *spoor, int index) {
    const SpoorLine *line = &spoor->lines[index];
    const Viewpoint *viewpoint = needle->perspective.viewpoint;
    const Vec3d origin = vec3d_sub(line->frame.at, viewpoint->at);
    needle->color =
        hex_of(credit_color(system_charter(spoor->system), line->actor, needle->overlay->is_pale));
    SpoorSample later = line->head;
    double later_age = 0;
    for (int64_t n = spoor->next - 1; n >= spoor_earliest(spoor) && later_age < line->length; n--) {
        const SpoorSample sample = spoor_sample(spoor, index, n);
        const double age = viewpoint->time - (double)n * spoor->interval;
        const double chord = vec3d_length(vec3d_sub(later.at, sample.at));
        if (!later.is_gone && !sample.is_gone && chord > 0) {
            Bow bow = {{sample.at,
                        vec3d_add(sample.at, handle_of(sample.velocity, age - later_age, chord)),
                        vec3d_sub(later.at, handle_of(later.velocity, age - later_age, chord)),
                        later.at},
                       {1 - age / line->length, 1 - later_age / line->length}};
            for (int k = 0; k < HANDLES; k++) {
                bow.points[k] =
                    basis_into(&viewpoint->axes,
                               vec3d_add(origin, basis_out_of(&line->frame.axes, bow.points[k])));
            }
            bow_sew(needle, &bow, MOST_HALVINGS);
        }
        later = sample;
        later_age = age;
    }
}

void spoor_draw(Device *device, const Spoor *spoor, const Viewpoint *viewpoint,
                const Overlay *overlay) {
    if (spoor->count == 0) {
        return;
    }
    const int mark = device_mark(device);
    const Print print = overlay->print;
    const int pixels = print.width * print.height;
    const TrailKeys *keys = &spoor->outlook->trails;
    Needle needle = {.device = device,
                     .overlay = overlay,
                     .perspective = perspective_of(viewpoint, print),
                     .on_device = DEVICE_NEW(device, Stitch, BATCH_STITCHES),
                     .stitches = memory_new(BATCH_STITCHES, sizeof(Stitch)),
                     .opacity = keys->opacity};
    needle.width = (double)keys->width * maxd(USUAL_WIDTH * needle.perspective.scale, LEAST_WIDTH);
    needle.args = (stitch_claim_args){.claims = DEVICE_NEW(device, uint64_t, pixels),
                                      .stitches = needle.on_device,
                                      .depths = overlay->depths,
                                      .width = print.width,
                                      .height = print.height,
                                      .depth_width = overlay->depth_width,
                                      .depth_height = overlay->depth_height,
                                      .is_sharp = overlay->is_sharp};
    device_fill(device, needle.args.claims, STITCH_NO_CLAIM, 2 * pixels);
    for (int i = 0; i < spoor->count && device_is_live(device); i++) {
        line_sew(&needle, spoor, i);
    }
    needle_flush(&needle);
    RUN_LIST(device, stitch_lay, pixels, .pixels = print.pixels, .claims = needle.args.claims);
    free(needle.stitches);
    device_release(device, mark);
}
