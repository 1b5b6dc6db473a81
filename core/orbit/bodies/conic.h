/* Orbits of two bodies: from elements to a state, and back. Ellipses, parabolas and hyperbolas are
 * all given by their periapsis, so nothing is lost as e nears 1. */
#pragma once
#include "orbit/bodies/orbiter.h"

typedef struct {
    double gm;        /* of both bodies; above 0 */
    double periapsis; /* the least distance; above 0 */
    double e;
    Basis axes; /* x points to the periapsis, and z along the angular momentum */
} Conic;

typedef struct {
    double sine, cosine;
} SineCosine;

/* Of any finite angle. Right angles are exact. */
SineCosine sine_cosine_of(double degrees);

/* Turned about their own z. */
Basis basis_spun(const Basis *axes, SineCosine by);

/* The axes that the least turn gives, which takes z to a unit vector. */
Basis basis_with_pole(Vec3d pole);

/* A conic's axes, from its angles within the x-y plane of `plane`. */
Basis conic_axes(const Basis *plane, double inclination_deg, double node_deg, double periapsis_deg);

/* Each gives a place and a velocity about the other body, and no mass or radius. A parabola's mean
 * anomaly is Barker's, D + D³/3 with D = tan(ν/2). A true anomaly must be one that it reaches. */
Orbiter conic_at_mean(const Conic *conic, double anomaly_deg);
Orbiter conic_at_true(const Conic *conic, double anomaly_deg);

/* Whether that true anomaly lies between the asymptotes, if there are any. */
bool conic_reaches(const Conic *conic, double anomaly_deg);

/* The orbit of a state about the other body, and its true anomaly. False if it has none, since it
 * moves straight towards or away from that body. */
bool conic_through(const Orbiter *state, double gm, Conic *conic, double *anomaly_deg);

/* The mean anomaly at a true one, on an ellipse. */
double conic_mean_of(const Conic *conic, double true_anomaly_deg);
