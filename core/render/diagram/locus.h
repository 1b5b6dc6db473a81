/* One path in a plane, in bounded memory however long it grows. */
#pragma once
#include "base/list.h"
#include "io/folio.h"
#include "math/precise.h"

/* A box in x and y. It is empty while its low corner lies past its high one. */
typedef struct {
    Vec3d low, high;
} PlaneBox;

PlaneBox plane_box_empty(void);
void plane_box_add(PlaneBox *box, Vec3d at);

/* Its longer side, or 0. */
double plane_box_size(const PlaneBox *box);

typedef struct {
    double time;
    Vec3d at, velocity; /* with no z */
    int64_t number;     /* among all that were needed; two in a row are joined by a cubic */
} LocusPoint;

/* It begins as zeros. Once it is full it keeps only every second stretch of points, then every
 * fourth, and so on; that many orbits fill a picture as all of them would. */
typedef struct {
    List points;
    int halvings;
    int64_t sample_count;
    LocusPoint first, last;
    LocusPoint anchor; /* the latest that was needed */
} Locus;

/* Takes the next sample, and keeps the one before if a cubic would otherwise stray. Returns how far
 * the two samples are from lying on one parabola, which grows as the cube of the time between them.
 * If that is far more than `tolerance` they are not joined. */
double locus_add(Locus *locus, LocusPoint sample, double tolerance);

/* Keeps the last sample. */
void locus_finish(Locus *locus);

/* At a share of the way from one point to the next. */
Vec3d locus_between(const LocusPoint *from, const LocusPoint *to, double share);

void locus_visit(Folio *folio, Locus *locus);
