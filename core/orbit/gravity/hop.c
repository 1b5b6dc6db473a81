/* Within a fixed step, a body follows the quintic through its states at both ends. */
#include "orbit/gravity/hop.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { INSTANT_ARRAYS = 5 };

static Instant instant_at(double *memory, size_t size) {
    return (Instant){memory, memory + size, memory + 2 * size, memory + 3 * size,
                     memory + 4 * size};
}

Hop hop_new(int size, IntegratorKind integrator) {
    const size_t words = (size_t)size;
    const bool is_radau = integrator == INTEGRATOR_RADAU;
    Hop hop = {.size = size,
               .radau = is_radau ? radau_new(size) : NULL,
               .scheme = is_radau ? NULL : scheme_of(integrator),
               .memory =
                   memory_new(words * (2 * INSTANT_ARRAYS + RADAU_NODES) + 1, sizeof(double))};
    hop.from = instant_at(hop.memory, words);
    hop.to = instant_at(hop.memory + words * INSTANT_ARRAYS, words);
    for (size_t p = 0; p < RADAU_NODES; p++) {
        hop.bend.b[p] = hop.memory + words * ((size_t)2 * INSTANT_ARRAYS + p);
    }
    return hop;
}

void hop_free(Hop *hop) {
    radau_free(hop->radau);
    free(hop->memory);
}

static void all_add(double *high, double *low, const double *rate, double time, int size) {
#pragma omp simd
    for (int i = 0; i < size; i++) {
        sum_add(&high[i], &low[i], rate[i] * time);
    }
}

static void scheme_step(const Hop *hop, const Forces *forces) {
    const Instant *to = &hop->to;
    memcpy(to->x, hop->from.x, (size_t)hop->size * INSTANT_ARRAYS * sizeof(double));
    double done = 0;
    double before = 0;
    for (int stage = 0; stage < hop->scheme->stages; stage++) {
        const double length = hop->scheme->shares[stage] * hop->length;
        all_add(to->v, to->v_low, to->a, 0.5 * (before + length), hop->size);
        all_add(to->x, to->x_low, to->v, length, hop->size);
        done += length;
        forces_pull(forces, hop->start + done, to->x, to->a);
        before = length;
    }
    all_add(to->v, to->v_low, to->a, 0.5 * before, hop->size);
}

void hop_take(Hop *hop, const Forces *forces, double end) {
    const Instant spare = hop->from;
    const double length_before = hop->is_smooth ? hop->length : 0;
    hop->from = hop->to;
    hop->to = spare;
    hop->start = hop->end;
    hop->end = end;
    hop->length = end - hop->start;
    hop->has_bend = hop->is_smooth = hop->radau;
    if (hop->radau) {
        radau_step(hop->radau, forces, &hop->from, hop->start, hop->length, length_before,
                   &hop->bend, &hop->to);
    } else {
        scheme_step(hop, forces);
    }
}

static void bend_fit(Hop *hop) {
    const Instant *from = &hop->from;
    const Instant *to = &hop->to;
    for (int i = 0; i < hop->size && !hop->has_bend; i++) {
        const double moved = (to->x[i] - from->x[i]) + (to->x_low[i] - from->x_low[i]);
        const double sped = (to->v[i] - from->v[i]) + (to->v_low[i] - from->v_low[i]);
        const double last = to->a[i] - from->a[i];
        const double mean = sped / hop->length - from->a[i];
        const double lift = (moved / hop->length - from->v[i]) / hop->length - 0.5 * from->a[i];
        hop->bend.b[0][i] = 3 * last - 24 * mean + 60 * lift;
        hop->bend.b[1][i] = -12 * last + 84 * mean - 180 * lift;
        hop->bend.b[2][i] = 10 * last - 60 * mean + 120 * lift;
    }
    hop->has_bend = true;
}

HopPoint hop_point(Hop *hop, int slot, double time) {
    if (time >= hop->end) {
        return (HopPoint){slot_vector(hop->to.x, slot), slot_vector(hop->to.v, slot),
                          slot_vector(hop->to.a, slot)};
    }
    bend_fit(hop);
    const double part = time - hop->start;
    const double share = part / hop->length;
    double x[3];
    double v[3];
    double a[3];
    for (int k = 0; k < 3; k++) {
        const int i = 3 * slot + k;
        double bent = 0;
        double once = 0;
        double twice = 0;
        for (int p = RADAU_NODES - 1; p >= 0; p--) {
            const double b = hop->bend.b[p][i];
            bent = (bent + b) * share;
            once = (once + b * (1.0 / (p + 2))) * share;
            twice = (twice + b * (1.0 / ((p + 2) * (p + 3)))) * share;
        }
        const Instant *from = &hop->from;
        a[k] = from->a[i] + bent;
        v[k] = from->v[i] + (from->v_low[i] + part * (from->a[i] + once));
        x[k] =
            from->x[i] + (from->x_low[i] + part * (from->v[i] + part * (0.5 * from->a[i] + twice)));
    }
    return (HopPoint){slot_vector(x, 0), slot_vector(v, 0), slot_vector(a, 0)};
}

void hop_cut(Hop *hop, double end) {
    for (int slot = 0; slot < hop->size / 3 && end < hop->end; slot++) {
        const HopPoint point = hop_point(hop, slot, end);
        slot_set(hop->to.x, slot, point.at);
        slot_set(hop->to.v, slot, point.velocity);
        slot_set(hop->to.a, slot, point.acceleration);
    }
    memset(hop->to.x_low, 0, (size_t)hop->size * sizeof(double));
    memset(hop->to.v_low, 0, (size_t)hop->size * sizeof(double));
    hop->end = end;
    hop->is_smooth = false;
}

Arc hop_arc(Hop *hop, int slot) {
    bend_fit(hop);
    const double square = hop->length * hop->length;
    Arc arc = {{slot_vector(hop->from.x, slot),
                vec3d_scale(slot_vector(hop->from.v, slot), hop->length),
                vec3d_scale(slot_vector(hop->from.a, slot), 0.5 * square)}};
    for (int p = 0; p < RADAU_NODES; p++) {
        arc.terms[p + 3] =
            vec3d_scale(slot_vector(hop->bend.b[p], slot), square / ((p + 2) * (p + 3)));
    }
    return arc;
}

/* Radau's own arrays are only room to work in. */
void hop_visit(Folio *folio, Hop *hop) {
    FOLIO_DOUBLES(folio, "hop.start", hop->start);
    FOLIO_DOUBLES(folio, "hop.length", hop->length);
    FOLIO_DOUBLES(folio, "hop.end", hop->end);
    folio_require(folio, hop->start >= 0 && hop->end >= hop->start && isfinite(hop->end));
    folio_flag(folio, "hop.has_bend", &hop->has_bend);
    folio_flag(folio, "hop.is_smooth", &hop->is_smooth);
    const Instant *ends[] = {&hop->from, &hop->to};
    for (int k = 0; k < 2; k++) {
        FOLIO_ARRAY(folio, "hop.x", ends[k]->x, hop->size);
        FOLIO_ARRAY(folio, "hop.v", ends[k]->v, hop->size);
        FOLIO_ARRAY(folio, "hop.a", ends[k]->a, hop->size);
        FOLIO_ARRAY(folio, "hop.x_low", ends[k]->x_low, hop->size);
        FOLIO_ARRAY(folio, "hop.v_low", ends[k]->v_low, hop->size);
    }
    for (int p = 0; p < RADAU_NODES && hop->has_bend; p++) {
        FOLIO_ARRAY(folio, "hop.bend", hop->bend.b[p], hop->size);
    }
}
