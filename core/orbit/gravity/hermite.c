/* After Nitadori and Makino (2008). A pair's pull is differentiated twice, so its values at a
 * step's two ends fix a quintic, which corrects this step and foretells the next. The sums run in
 * fixed lanes, and use no fused operations. */
#include "orbit/gravity/hermite.h"

#include "orbit/unfused.h"

enum { LANES = HERMITE_LANES };

void hermite_pack_set(HermitePack *packs, int place, int body, const HopPoint *point, double gm,
                      double radius) {
    HermitePack *pack = &packs[place / LANES];
    const int lane = place % LANES;
    double flat[9];
    slot_set(flat, 0, point->at);
    slot_set(flat, 1, point->velocity);
    slot_set(flat, 2, point->acceleration);
    for (int c = 0; c < 3; c++) {
        pack->at[c][lane] = flat[c];
        pack->velocity[c][lane] = flat[3 + c];
        pack->acceleration[c][lane] = flat[6 + c];
    }
    pack->gm[lane] = gm;
    pack->radius[lane] = radius;
    pack->body[lane] = body;
}

typedef struct {
    double pull[3][LANES], jerk[3][LANES], snap[3][LANES];
    double rate_square[LANES], overlap[LANES];
} TugSums;

INLINE Vec3d lane_from(const double lanes[3][LANES], int k, Vec3d origin) {
    return vec3d_sub(vec3d(lanes[0][k], lanes[1][k], lanes[2][k]), origin);
}

INLINE void lane_add(double lanes[3][LANES], int k, Vec3d amount) {
    lanes[0][k] += amount.x;
    lanes[1][k] += amount.y;
    lanes[2][k] += amount.z;
}

static Vec3d lanes_sum(double lanes[3][LANES]) {
    Vec3d sum = {0, 0, 0};
    for (int k = 0; k < LANES; k++) {
        sum = vec3d_add(sum, vec3d(lanes[0][k], lanes[1][k], lanes[2][k]));
    }
    return sum;
}

typedef struct {
    HopPoint point;
    double body, gm, radius, softening_square;
} Tugged;

INLINE void lane_tug(TugSums *sums, const HermitePack *pack, int k, const Tugged *own) {
    const Vec3d r = lane_from(pack->at, k, own->point.at);
    const Vec3d v = lane_from(pack->velocity, k, own->point.velocity);
    const Vec3d a = lane_from(pack->acceleration, k, own->point.acceleration);
    const double gm = pack->gm[k];
    const double felt = pack->body[k] == own->body ? 0 : gm;
    const double square = felt > 0 ? unfused_dot(r, r) : (double)INFINITY;
    const double per_square = 1 / (square + own->softening_square);
    const double per_cube = per_square * sqrt(per_square);
    const double passing = unfused_dot(v, v) * per_square;
    const double alpha = unfused_dot(r, v) * per_square;
    const double beta = passing + unfused_dot(r, a) * per_square + alpha * alpha;
    const Vec3d jerk = unfused_step(v, r, -3 * alpha);
    const Vec3d snap = unfused_step(unfused_step(a, jerk, -6 * alpha), r, -3 * beta);
    lane_add(sums->pull, k, vec3d_scale(r, felt * per_cube));
    lane_add(sums->jerk, k, vec3d_scale(jerk, felt * per_cube));
    lane_add(sums->snap, k, vec3d_scale(snap, felt * per_cube));
    const double falling = (felt + own->gm) * per_cube;
    const double rate_square = passing > falling ? passing : falling;
    const double sizes = own->radius + pack->radius[k];
    sums->rate_square[k] = maxd(rate_square, sums->rate_square[k]);
    sums->overlap[k] = maxd(sizes * sizes - square, sums->overlap[k]);
}

HermiteTug hermite_tug(const HermiteField *field, int body, const HopPoint *point, double gm,
                       double radius) {
    const Tugged own = {*point, body, gm, radius, field->softening * field->softening};
    TugSums sums = {0};
    for (const HermitePack *pack = field->packs; pack < field->packs + field->count; pack++) {
#pragma omp simd
        for (int k = 0; k < LANES; k++) {
            lane_tug(&sums, pack, k, &own);
        }
    }
    double rate_square = 0;
    bool touches = false;
    for (int k = 0; k < LANES; k++) {
        rate_square = maxd(sums.rate_square[k], rate_square);
        touches |= sums.overlap[k] > 0;
    }
    return (HermiteTug){lanes_sum(sums.pull), lanes_sum(sums.jerk), lanes_sum(sums.snap),
                        rate_square > 0 ? 1 / sqrt(rate_square) : (double)INFINITY, touches};
}

HermiteStep hermite_first(double start, double length, const HopPoint *point,
                          const HermiteTug *tug) {
    const double square = length * length;
    return (HermiteStep){start,
                         length,
                         {point->at, vec3d_scale(point->velocity, length),
                          vec3d_scale(tug->pull, square / 2),
                          vec3d_scale(vec3d_scale(tug->jerk, length), square / 6),
                          vec3d_scale(vec3d_scale(tug->snap, square), square / 24)}};
}

HopPoint hermite_point(const HermiteStep *step, double time) {
    const double per_length = 1 / step->length;
    const double share = (time - step->start) * per_length;
    Vec3d at = step->terms[HERMITE_TERMS - 1];
    Vec3d slope = {0, 0, 0};
    Vec3d bend = {0, 0, 0};
    UNROLL
    for (int p = HERMITE_TERMS - 2; p >= 0; p--) {
        bend = unfused_step(slope, bend, share);
        slope = unfused_step(at, slope, share);
        at = unfused_step(step->terms[p], at, share);
    }
    return (HopPoint){at, vec3d_scale(slope, per_length),
                      vec3d_scale(bend, 2 * per_length * per_length)};
}

void hermite_cut(HermiteStep *step, double end) {
    const double share = (end - step->start) / step->length;
    double scale = 1;
    for (int p = 1; p < HERMITE_TERMS; p++) {
        scale *= share;
        step->terms[p] = vec3d_scale(step->terms[p], scale);
    }
    step->length = end - step->start;
}

/* The quintic through a pull and its two derivatives at both ends of a span of 1: the factors of
 * its three highest powers, about the end. Each is a sum of these shares of the pull's change, and
 * of the jerk and the snap at the start and at the end. */
static const double FORETOLD[3][5] = {
    {10, -4, -6, -0.5, 1.5}, {15, -7, -8, -1, 1.5}, {6, -3, -3, -0.5, 0.5}};
/* The same for what the quintic adds to the velocity and to the place, beyond the first pull. */
static const double SPED[5] = {0.5, 0.1, -0.1, 1.0 / 120, 1.0 / 120};
static const double MOVED[5] = {1.0 / 7, 13.0 / 210, -4.0 / 105, 1.0 / 210, 1.0 / 280};

static Vec3d ends_weigh(const Vec3d ends[5], const double shares[5]) {
    Vec3d sum = {0, 0, 0};
    for (int k = 0; k < 5; k++) {
        sum = unfused_step(sum, ends[k], shares[k]);
    }
    return sum;
}

void hermite_next(HermiteStep *step, const HermiteTug *tug, double length) {
    const Vec3d *from = step->terms;
    const HermiteStep last = hermite_first(0, step->length, &(HopPoint){0}, tug);
    const Vec3d ends[5] = {vec3d_scale(vec3d_sub(last.terms[2], from[2]), 2),
                           vec3d_scale(from[3], 6), vec3d_scale(last.terms[3], 6),
                           vec3d_scale(from[4], 24), vec3d_scale(last.terms[4], 24)};
    const Vec3d moved = vec3d_add(vec3d_add(ends_weigh(ends, MOVED), from[2]), from[1]);
    const Vec3d slope = vec3d_add(unfused_step(ends_weigh(ends, SPED), from[2], 2), from[1]);
    const HopPoint end = {.at = vec3d_add(from[0], moved),
                          .velocity = vec3d_scale(slope, 1 / step->length)};
    const double growth = length / step->length;
    *step = hermite_first(step->start + step->length, length, &end, tug);
    double scale = growth * growth * growth * growth;
    for (int p = 5; p < HERMITE_TERMS; p++) {
        scale *= growth;
        step->terms[p] = vec3d_scale(ends_weigh(ends, FORETOLD[p - 5]), scale / (p * (p - 1)));
    }
}
