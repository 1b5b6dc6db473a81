/* Points are joined by Hermite's cubics, whose error is far below that of the test for a parabola.
 */
#include "render/diagram/locus.h"

enum { MOST_POINTS = 1 << 15, STRETCH_POINTS = 128, MOST_HALVINGS = 40 };

/* In tolerances. On a circle, that is about five samples to a turn. */
static const double WORST_JOINED = 1000;

PlaneBox plane_box_empty(void) {
    return (PlaneBox){{INFINITY, INFINITY, 0}, {-(double)INFINITY, -(double)INFINITY, 0}};
}

void plane_box_add(PlaneBox *box, Vec3d at) {
    box->low = vec3d(mind(box->low.x, at.x), mind(box->low.y, at.y), 0);
    box->high = vec3d(maxd(box->high.x, at.x), maxd(box->high.y, at.y), 0);
}

double plane_box_size(const PlaneBox *box) {
    return maxd(maxd(box->high.x - box->low.x, box->high.y - box->low.y), 0);
}

/* What the trapezoid rule misses of the way between them. */
static double misfit_of(const LocusPoint *from, const LocusPoint *to) {
    return vec3d_length(vec3d_step(vec3d_sub(to->at, from->at),
                                   vec3d_add(from->velocity, to->velocity),
                                   (from->time - to->time) / 2));
}

static bool is_kept(const Locus *locus, const LocusPoint *point) {
    return point->number / STRETCH_POINTS % ((int64_t)1 << locus->halvings) == 0;
}

static void locus_halve(Locus *locus) {
    LocusPoint *points = locus->points.items;
    const size_t count = locus->points.count;
    locus->halvings++;
    locus->points.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_kept(locus, &points[i])) {
            points[locus->points.count++] = points[i];
        }
    }
}

static void point_keep(Locus *locus, LocusPoint point, bool is_joined) {
    point.number = locus->sample_count == 0 ? 0 : locus->anchor.number + (is_joined ? 1 : 2);
    locus->anchor = point;
    if (locus->points.count == MOST_POINTS) {
        locus_halve(locus);
    }
    if (is_kept(locus, &point)) {
        LIST_ADD(&locus->points, LocusPoint) = point;
    }
}

void locus_finish(Locus *locus) {
    if (locus->last.time > locus->anchor.time) {
        point_keep(locus, locus->last, true);
    }
}

double locus_add(Locus *locus, LocusPoint sample, double tolerance) {
    const bool is_first = locus->sample_count == 0;
    const double misfit = is_first ? 0 : misfit_of(&locus->last, &sample);
    if (!is_first && misfit_of(&locus->anchor, &sample) > tolerance) {
        locus_finish(locus);
    }
    if (is_first || misfit > WORST_JOINED * tolerance) {
        locus_finish(locus);
        point_keep(locus, sample, false);
    }
    locus->first = is_first ? sample : locus->first;
    locus->last = sample;
    locus->sample_count++;
    return misfit;
}

Vec3d locus_between(const LocusPoint *from, const LocusPoint *to, double share) {
    const double rest = 1 - share;
    const double span = (to->time - from->time) * share * rest;
    const Vec3d eased_way = vec3d_step(from->at, vec3d_sub(to->at, from->at), eased(share));
    return vec3d_step(vec3d_step(eased_way, from->velocity, span * rest), to->velocity,
                      -span * share);
}

static void point_visit(Folio *folio, LocusPoint *point) {
    FOLIO_DOUBLES(folio, "point.time", point->time);
    FOLIO_DOUBLES(folio, "point.at", point->at);
    FOLIO_DOUBLES(folio, "point.velocity", point->velocity);
    folio_count(folio, "point.number", &point->number);
    folio_require(folio, isfinite(point->time + vec3d_dot(point->at, point->velocity)));
}

void locus_visit(Folio *folio, Locus *locus) {
    folio_int(folio, "halvings", &locus->halvings, 0, MOST_HALVINGS);
    folio_count(folio, "sample_count", &locus->sample_count);
    folio_list(folio, "point.count", &locus->points, sizeof(LocusPoint), MOST_POINTS);
    point_visit(folio, &locus->first);
    point_visit(folio, &locus->last);
    point_visit(folio, &locus->anchor);
    for (size_t i = 0; i < locus->points.count; i++) {
        point_visit(folio, (LocusPoint *)locus->points.items + i);
    }
}
