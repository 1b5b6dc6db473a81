/* Draws from the back: the grid, swarms, bodies at their size, paths, marks and names. */
#include "render/diagram/paths.h"

#include "base/memory.h"
#include "base/sort.h"
#include "draw/color.h"
#include "render/diagram/names.h"
#include "render/diagram/scales.h"
#include "render/orrery/credits.h"

#include <stdlib.h>

enum { BATCH_BODIES = 4096, MOST_PIECES = 4096, TICK_PITCH = 45 };

/* A swarm's extent leaves this share out on each side, and then gains this share of itself. */
static const double OUTSKIRTS = 0.02, OUTSKIRTS_ROOM = 0.1;

/* In pixels. */
static const double PADDING = 30, PIECE = 3, FARTHEST = 1e5;
static const float LINE_WIDTH = 1.7f, END_RADIUS = 4.2f, START_RADIUS = 5.5f, RING_WIDTH = 1.5f;
static const float LONE_RADIUS = 2.5f, LEAST_RADIUS = 0.6f;

/* Specks shrink as this power of their number. */
static const float FEW_SPECKS = 25, SPECK_SHRINKING = 0.16f;

/* In Oklab. A tint that suits a black sky would turn to mud if it were only darkened. */
static const float LIGHTNESS = 0.62f, STAR_LIGHTNESS = 0.76f, CHROMA = 0.14f;
static const float CHROMA_GAIN = 1.7f, STAR_CHROMA_GAIN = 4;

static const float BODY_TINT = 0.18f;

typedef struct {
    Sketch sketch;
    System *system;
    const Tracing *tracing;
    Carousel frame;
    Vec3d middle;
    double pixel; /* its side, as a length */
} Drafting;

Vec3 paths_color(const Charter *charter, Actor actor) {
    const bool is_star =
        actor.kind == ACTOR_BODY && roster_cohort(&charter->roster, actor.index)->star;
    const Vec3 lab = oklab_of_linear(color_decode(credit_color(charter, actor, false)));
    const float gain = minf(is_star ? STAR_CHROMA_GAIN : CHROMA_GAIN,
                            maxf(CHROMA / maxf(length2(lab.y, lab.z), 1e-3f), 1));
    return color_encode(
        linear_of_oklab(vec3(is_star ? STAR_LIGHTNESS : LIGHTNESS, gain * lab.y, gain * lab.z)));
}

static bool is_traced(const Tracing *tracing, int body) {
    for (int i = 0; i < tracing->count; i++) {
        if (actors_are_one(tracing->members[i].actor, actor_of_body(body))) {
            return true;
        }
    }
    return false;
}

/* A generator's first bodies are a fair sample, but a table's may not be; so all are read. */
static void cohort_bound(PlaneBox *box, const Cohort *cohort, const Carousel *frame,
                         System *system) {
    Orbiter *bodies = memory_new(BATCH_BODIES, sizeof *bodies);
    double *xs = memory_new(2 * (size_t)BATCH_BODIES, sizeof *xs);
    double *ys = xs + BATCH_BODIES;
    const int stride = (cohort->count - 1) / BATCH_BODIES + 1;
    size_t count = 0;
    for (int i = 0; i < cohort->count; i++) {
        if (i % BATCH_BODIES == 0) {
            system_read(system, cohort->first + i, mini(BATCH_BODIES, cohort->count - i), bodies);
        }
        if (i % stride == 0 && !orbiter_is_gone(&bodies[i % BATCH_BODIES])) {
            const Vec3d at = tracing_place(frame, bodies[i % BATCH_BODIES].at);
            xs[count] = at.x;
            ys[count++] = at.y;
        }
    }
    doubles_sort(xs, count);
    doubles_sort(ys, count);
    if (count > 0) {
        const size_t spared = (size_t)(OUTSKIRTS * (double)count);
        const Vec3d low = {xs[spared], ys[spared], 0};
        const Vec3d span = vec3d_sub(vec3d(xs[count - 1 - spared], ys[count - 1 - spared], 0), low);
        plane_box_add(box, vec3d_step(low, span, -OUTSKIRTS_ROOM));
        plane_box_add(box, vec3d_step(low, span, 1 + OUTSKIRTS_ROOM));
    }
    free(bodies);
    free(xs);
}

PlaneBox paths_bounds(const Tracing *tracing, System *system) {
    const Roster *roster = &system_charter(system)->roster;
    const Carousel frame = tracing_frame(tracing, system);
    PlaneBox box = tracing->box;
    for (const Traced *member = tracing->members; member < tracing->members + tracing->count;
         member++) {
        const double radius = maxd(actor_state(system, member->actor).radius, 0);
        plane_box_add(&box, vec3d_step(member->locus.last.at, vec3d(1, 1, 0), radius));
        plane_box_add(&box, vec3d_step(member->locus.last.at, vec3d(1, 1, 0), -radius));
    }
    for (int i = 0; i < roster->cohort_count && tracing->holds_all; i++) {
        if (tracing->center.kind == ACTOR_NONE || !roster->cohorts[i].star) {
            cohort_bound(&box, &roster->cohorts[i], &frame, system);
        }
    }
    if (plane_box_size(&box) == 0) {
        const Vec3d at = box.low.x <= box.high.x ? box.low : vec3d(0, 0, 0);
        box = (PlaneBox){vec3d_sub(at, vec3d(1, 1, 0)), vec3d_add(at, vec3d(1, 1, 0))};
    }
    return box;
}

static Dot dot_of(const Drafting *drafting, Vec3d at) {
    const Vec3d from = vec3d_sub(at, drafting->middle);
    return (Dot){(float)(0.5 * drafting->sketch.width +
                         clampd(from.x / drafting->pixel, -FARTHEST, FARTHEST)),
                 (float)(0.5 * drafting->sketch.height -
                         clampd(from.y / drafting->pixel, -FARTHEST, FARTHEST))};
}

static void swarm_draw(Drafting *drafting, const Cohort *cohort, Orbiter *bodies) {
    const float all = (float)system_charter(drafting->system)->roster.count;
    const float radius =
        maxf(LONE_RADIUS * math_pow(all / FEW_SPECKS, -SPECK_SHRINKING), LEAST_RADIUS);
    for (int first = 0; first < cohort->count; first += BATCH_BODIES) {
        const int count = mini(BATCH_BODIES, cohort->count - first);
        system_read(drafting->system, cohort->first + first, count, bodies);
        for (int i = 0; i < count; i++) {
            if (!orbiter_is_gone(&bodies[i])) {
                sketch_speck(&drafting->sketch,
                             dot_of(drafting, tracing_place(&drafting->frame, bodies[i].at)),
                             radius);
            }
        }
    }
}

static void others_draw(Drafting *drafting) {
    const Charter *charter = system_charter(drafting->system);
    Orbiter *bodies = memory_new(BATCH_BODIES, sizeof *bodies);
    for (int i = 0; i < charter->roster.cohort_count; i++) {
        const Cohort *cohort = &charter->roster.cohorts[i];
        const Vec3 color = paths_color(charter, actor_of_body(cohort->first));
        if (!cohort->is_single) {
            swarm_draw(drafting, cohort, bodies);
            sketch_ink_specks(&drafting->sketch, color);
            continue;
        }
        system_read(drafting->system, cohort->first, 1, bodies);
        const Dot at = dot_of(drafting, tracing_place(&drafting->frame, bodies->at));
        const float radius = (float)mind(bodies->radius / drafting->pixel, FARTHEST);
        if (radius > END_RADIUS) {
            sketch_disc(&drafting->sketch, at, radius, (Ink){color, 1});
            sketch_disc(&drafting->sketch, at, radius - 1, (Ink){vec3_all(1), 1 - BODY_TINT});
        } else if (!orbiter_is_gone(bodies) && !is_traced(drafting->tracing, cohort->first)) {
            sketch_disc(&drafting->sketch, at, LONE_RADIUS, (Ink){color, 1});
        }
    }
    free(bodies);
}

static void locus_trace(Drafting *drafting, const Locus *locus) {
    const LocusPoint *points = locus->points.items;
    for (size_t i = 0; i < locus->points.count; i++) {
        const LocusPoint *to = &points[i];
        const LocusPoint *from = i > 0 && to[-1].number + 1 == to->number ? to - 1 : to;
        const double speed = maxd(vec3d_length(from->velocity), vec3d_length(to->velocity));
        const double way =
            maxd(speed * (to->time - from->time), sqrt(vec3d_chord2(from->at, to->at)));
        const int pieces = (int)mind(way / drafting->pixel / PIECE, MOST_PIECES) + 1;
        Dash dash = {.to = dot_of(drafting, from->at)};
        drafting->sketch.time = (float)(to->time / maxd(system_time(drafting->system), 1e-300));
        for (int k = 1; k <= pieces; k++) {
            dash = (Dash){dash.to, dot_of(drafting, locus_between(from, to, (double)k / pieces))};
            sketch_dash(&drafting->sketch, dash, LINE_WIDTH);
        }
    }
}

static void cross_draw(Sketch *sketch, Dot at, Vec3 color) {
    sketch->time = 1;
    for (int side = -1; side <= 1; side += 2) {
        const float rise = (float)side * END_RADIUS;
        sketch_dash(sketch,
                    (Dash){{at.x - END_RADIUS, at.y - rise}, {at.x + END_RADIUS, at.y + rise}},
                    LINE_WIDTH);
    }
    sketch_ink_lines(sketch, color);
}

static void members_draw(Drafting *drafting, PlotName *names) {
    const Tracing *tracing = drafting->tracing;
    const Charter *charter = system_charter(drafting->system);
    Sketch *sketch = &drafting->sketch;
    const Ink paper = {vec3_all(1), 1};
    for (int i = 0; i < tracing->count; i++) {
        const Traced *member = &tracing->members[i];
        names[i] = (PlotName){.actor = member->actor,
                              .at = dot_of(drafting, member->locus.last.at),
                              .color = paths_color(charter, member->actor),
                              .is_shown = member->has_label && member->locus.sample_count > 0};
        if (member->has_path) {
            locus_trace(drafting, &member->locus);
            sketch_ink_lines(sketch, names[i].color);
        }
    }
    for (int i = 0; i < tracing->count; i++) {
        const Traced *member = &tracing->members[i];
        const Dot start = dot_of(drafting, member->locus.first.at);
        if (member->has_path && member->locus.sample_count > 0) {
            sketch_disc(sketch, start, START_RADIUS + RING_WIDTH, (Ink){names[i].color, 1});
            sketch_disc(sketch, start, START_RADIUS, paper);
        }
    }
    /* The earlier ones are the more important, and lie on top. */
    for (int i = tracing->count - 1; i >= 0; i--) {
        const Traced *member = &tracing->members[i];
        if (!member->is_gone) {
            sketch_disc(sketch, names[i].at, END_RADIUS + 1, paper);
            sketch_disc(sketch, names[i].at, END_RADIUS, (Ink){names[i].color, 1});
        } else if (member->locus.sample_count > 0) {
            cross_draw(sketch, names[i].at, names[i].color);
        }
    }
}

void paths_draw(Device *device, Print print, Rect rect, const Tracing *tracing, System *system,
                PlaneBox box, const char *title) {
    const Vec3d size = vec3d_sub(box.high, box.low);
    Drafting drafting = {.sketch = sketch_new((int)rect.width, (int)rect.height),
                         .system = system,
                         .tracing = tracing,
                         .frame = tracing_frame(tracing, system),
                         .middle = vec3d_step(box.low, size, 0.5)};
    drafting.pixel = maxd(maxd(size.x / ((double)rect.width - 2 * PADDING),
                               size.y / ((double)rect.height - 2 * PADDING)),
                          maxd(0x1p-44 * vec3d_length(drafting.middle), 1e-80));
    const Vec3d half =
        vec3d_scale(vec3d((double)rect.width, (double)rect.height, 0), drafting.pixel / 2);
    const Vec3d low = vec3d_sub(drafting.middle, half);
    const Vec3d high = vec3d_add(drafting.middle, half);
    const EdgeSpan across = {.name = "x",
                             .low = low.x,
                             .high = high.x,
                             .unit = length_unit_for(system_charter(system)->laws.G, 2 * half.x),
                             .largest = maxd(maxd(-low.x, high.x), maxd(-low.y, high.y)),
                             .step_span = 2 * maxd(half.x, half.y),
                             .most_ticks = mini((int)rect.width / TICK_PITCH, AXIS_MOST_TICKS)};
    EdgeSpan up = across;
    up.name = "y";
    up.low = low.y;
    up.high = high.y;
    const Plot plot = {device, print, rect, edge_of_span(across), edge_of_span(up)};
    PlotName names[TRACING_MOST] = {0};
    sketch_grid(&drafting.sketch, &plot);
    others_draw(&drafting);
    members_draw(&drafting, names);
    sketch_paste(&drafting.sketch, device, print, rect);
    plot_names_draw(&plot, &drafting.sketch, system_charter(system), names, tracing->count);
    plot_frame(&plot, title);
    sketch_free(&drafting.sketch);
}
