/* Between two times, a body follows the quintic that has its place, velocity and acceleration at
 * both. */
#include "orbit/ships/firmament.h"

#include "base/memory.h"
#include "orbit/gravity/haste.h"
#include "orbit/ships/emplacement.h"

#include <string.h>

/* Only the pairs that hold one of the first so many bodies are looked at. */
enum { MOST_PACESETTERS = 64 };

void firmament_begin(Firmament *firmament, Device *device, const Surroundings *surroundings,
                     double grain) {
    const size_t count = (size_t)surroundings->count;
    *firmament = (Firmament){.surroundings = surroundings,
                             .count = surroundings->count,
                             .first = memory_new(count + 1, sizeof(Attractor)),
                             .last = memory_new(count + 1, sizeof(Attractor)),
                             .landfalls = (Landfall **)memory_new(count + 1, sizeof(Landfall *))};
    for (size_t i = 0; i < count && surroundings->embodiments; i++) {
        if (surroundings->embodiments[i]) {
            firmament->landfalls[i] = landfall_begin(device, surroundings->embodiments[i], grain);
        }
    }
}

void firmament_plan(const Firmament *firmament) {
    for (int i = 0; i < firmament->count; i++) {
        if (firmament->landfalls[i]) {
            landfall_gap(firmament->landfalls[i], vec3d(0, 0, 0));
        }
    }
}

bool firmament_rewind(Firmament *firmament, Error *error) {
    firmament->end = 0;
    const bool is_known = firmament_extend(firmament, 0, error);
    memcpy(firmament->first, firmament->last, (size_t)firmament->count * sizeof(Attractor));
    return is_known;
}

void firmament_end(Firmament *firmament) {
    for (int i = 0; i < firmament->count; i++) {
        landfall_end(firmament->landfalls[i]);
    }
    free((void *)firmament->landfalls);
    free(firmament->last);
    free(firmament->first);
}

double firmament_time(const Firmament *firmament) {
    const double softening = firmament->surroundings->softening;
    double rate2 = 0;
    for (int i = 0; i < firmament->count && i < MOST_PACESETTERS; i++) {
        for (int j = i + 1; j < firmament->count; j++) {
            const Attractor *a = &firmament->last[i];
            const Attractor *b = &firmament->last[j];
            const double square = vec3d_chord2(a->at, b->at) + softening * softening;
            if (a->radius >= 0 && b->radius >= 0 && a->gm + b->gm > 0 && square > 0) {
                const double speed2 = vec3d_chord2(a->velocity, b->velocity);
                rate2 = maxd(rate2, haste_of_points(square, speed2, a->gm + b->gm));
            }
        }
    }
    return rate2 > 0 ? 1 / sqrt(rate2) : HUGE_VAL;
}

bool firmament_extend(Firmament *firmament, double end, Error *error) {
    const Surroundings *surroundings = firmament->surroundings;
    memcpy(firmament->first, firmament->last, (size_t)firmament->count * sizeof(Attractor));
    firmament->start = firmament->end;
    firmament->end = end;
    return !firmament->count ||
           surroundings->at(surroundings->context, end, firmament->last, error);
}

static Vec3d weighted(const Vec3d terms[3], double a, double b, double c) {
    return vec3d_add(vec3d_add(vec3d_scale(terms[0], a), vec3d_scale(terms[1], b)),
                     vec3d_scale(terms[2], c));
}

static Looming looming_between(const Attractor *first, const Attractor *last, double span,
                               double t) {
    Looming looming = {.body = *first};
    looming.body.velocity = vec3d_step(first->velocity, first->acceleration, t);
    looming.moved = vec3d_scale(vec3d_add(first->velocity, looming.body.velocity), 0.5 * t);
    /* A merge is a jump, which is left to the end. */
    if (span > 0 && first->gm == last->gm) {
        const Vec3d velocity = vec3d_step(first->velocity, first->acceleration, span);
        const Vec3d moved = vec3d_scale(vec3d_add(first->velocity, velocity), 0.5 * span);
        const Vec3d misses[3] = {
            vec3d_sub(vec3d_sub(last->at, first->at), moved),
            vec3d_scale(vec3d_sub(last->velocity, velocity), span),
            vec3d_scale(vec3d_sub(last->acceleration, first->acceleration), span * span)};
        const double s = t / span;
        const Vec3d place =
            weighted(misses, 10 - s * (15 - 6 * s), -4 + s * (7 - 3 * s), 0.5 - s * (1 - 0.5 * s));
        const Vec3d slope = weighted(misses, 30 - s * (60 - 30 * s), -12 + s * (28 - 15 * s),
                                     1.5 - s * (4 - 2.5 * s));
        looming.moved = vec3d_step(looming.moved, place, s * s * s);
        looming.body.velocity = vec3d_step(looming.body.velocity, slope, s * s / span);
    }
    return looming;
}

void firmament_at(const Firmament *firmament, double elapsed, bool with_ground, Looming *loomings) {
    for (int i = 0; i < firmament->count; i++) {
        const Attractor *first = &firmament->first[i];
        loomings[i] =
            looming_between(first, &firmament->last[i], firmament->end - firmament->start, elapsed);
        if (with_ground || first->field) {
            loomings[i].body.axes =
                attitude_turned(&first->axes, vec3d_scale(first->spin, elapsed));
        }
    }
}

int firmament_find(const Firmament *firmament, int body) {
    for (int i = 0; i < firmament->count; i++) {
        if (firmament->first[i].body == body) {
            return i;
        }
    }
    return -1;
}

Vec3d looming_offset(const Looming *looming, Vec3d at) {
    return vec3d_sub(vec3d_sub(at, looming->body.at), looming->moved);
}

Vec3d looming_velocity(const Looming *looming, Vec3d offset) {
    return vec3d_add(looming->body.velocity, vec3d_cross(looming->body.spin, offset));
}

double firmament_reach(const Firmament *firmament, const Looming *loomings, int which) {
    const double radius = loomings[which].body.radius;
    return firmament->landfalls[which] && radius >= 0
               ? firmament->surroundings->embodiments[which]->guise->reach_m
               : radius;
}

LandfallGap firmament_gap(const Firmament *firmament, const Looming *loomings, int which,
                          Vec3d offset) {
    const Attractor *body = &loomings[which].body;
    if (!firmament->landfalls[which]) {
        return (LandfallGap){vec3d_length(offset) - body->radius, vec3d_unit(offset)};
    }
    LandfallGap gap = landfall_gap(firmament->landfalls[which], basis_into(&body->axes, offset));
    gap.normal = basis_out_of(&body->axes, gap.normal);
    return gap;
}

void attractor_visit(Folio *folio, Attractor *attractor) {
    FOLIO_DOUBLES(folio, "at", attractor->at);
    FOLIO_DOUBLES(folio, "velocity", attractor->velocity);
    FOLIO_DOUBLES(folio, "acceleration", attractor->acceleration);
    FOLIO_DOUBLES(folio, "gm", attractor->gm);
    FOLIO_DOUBLES(folio, "radius", attractor->radius);
    FOLIO_DOUBLES(folio, "axes", attractor->axes);
    FOLIO_DOUBLES(folio, "spin", attractor->spin);
}

void firmament_visit(Folio *folio, Firmament *firmament) {
    folio_prefix(folio, "fleet.firmament.");
    FOLIO_DOUBLES(folio, "start", firmament->start);
    FOLIO_DOUBLES(folio, "end", firmament->end);
    for (int i = 0; i < firmament->count; i++) {
        attractor_visit(folio, &firmament->first[i]);
        attractor_visit(folio, &firmament->last[i]);
    }
}
