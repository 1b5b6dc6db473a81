/* The paths of a system's bodies and ships in its x-y plane, noted as it runs. */
#pragma once
#include "render/diagram/locus.h"
#include "render/orrery/actor.h"
#include "render/orrery/rotating.h"

enum { TRACING_MOST = 48 };

typedef struct {
    Actor actor;
    bool has_path, has_label;
    bool is_gone; /* it merged into another, where its locus ends */
    Locus locus;
} Traced;

typedef struct {
    Rotating rotating;
    Vec3d drift;  /* the velocity of its frame, if that does not turn */
    Actor center; /* that places are measured from, or none */
    Traced members[TRACING_MOST];
    int count;
    PlaneBox box;      /* of all their samples */
    double first_size; /* of all that its picture holds at time 0 */
    bool holds_all;    /* of the system, but for its stars */
} Tracing;

/* Both begin with the system at time 0. The first takes all that have a trail or a label. The
 * second takes a group of those that would be one spot in a picture of all; or none. */
void tracing_begin(Tracing *tracing, System *system, Rotating rotating);
void tracing_begin_close(Tracing *tracing, System *system, const Tracing *whole);
void tracing_free(Tracing *tracing);

/* Samples them at the system's time. Returns by how much the time between samples could grow, or if
 * that is below 1, should shrink. */
double tracing_sample(Tracing *tracing, System *system);

/* What its samples have changed since it began. */
void tracing_visit(Folio *folio, Tracing *tracing);

void tracing_finish(Tracing *tracing);

/* Its frame at the system's time. */
Carousel tracing_frame(const Tracing *tracing, System *system);

/* With no z, and within the lengths that a picture can state. */
Vec3d tracing_place(const Carousel *frame, Vec3d at);
