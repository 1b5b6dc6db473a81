/* Where a rigid thing is and how it is turned, in double. A Basis also serves as a matrix of three
 * columns. */
#pragma once
#include "math/precise.h"

typedef struct {
    Vec3d at;
    Basis axes;
} Emplacement;

/* Axes that are given in the parts of `outer`, in the frame that `outer` is given in. */
Basis attitude_within(const Basis *outer, const Basis *inner);

/* The other way: `axes` in the parts of `outer`. */
Basis attitude_seen_from(const Basis *outer, const Basis *axes);

Emplacement emplacement_within(const Emplacement *outer, const Emplacement *inner);
Emplacement emplacement_seen_from(const Emplacement *outer, const Emplacement *emplacement);
Vec3d emplacement_point(const Emplacement *emplacement, Vec3d own);

/* After a turn, which is its axis times its angle. */
Basis attitude_turned(const Basis *axes, Vec3d turn);

/* About x, then y, then z. */
Basis attitude_of_angles(Vec3d angles_deg);

/* With that z, and x as near to `hint` as it can be. */
Basis attitude_along(Vec3d z, Vec3d hint);

/* Of something at that offset and velocity from a body: radial, along its track, and normal. */
Basis attitude_of_orbit(Vec3d offset, Vec3d velocity);

/* East, north and up at a latitude and a longitude. */
Basis attitude_of_site(const double site_deg[2]);

/* The inertia tensor of a point mass, of principal moments about `axes`, and of two together. */
Basis inertia_of_point(double mass, Vec3d at);
Basis inertia_of_moments(Vec3d moments, const Basis *axes);
Basis inertia_add(Basis a, Basis b);

/* Gives the principal moments, and their right-handed axes. */
Vec3d inertia_resolve(Basis tensor, Basis *axes);

/* Angular momentum from angular velocity, and back. */
Vec3d inertia_times(Vec3d moments, const Basis *axes, Vec3d spin);
Vec3d inertia_divide(Vec3d moments, const Basis *axes, Vec3d momentum);

/* Its axes after it has turned freely for a time. */
Basis inertia_tumble(Vec3d moments, const Basis *axes, Vec3d momentum, double time);

/* The rate of that part of the motion which inertia_tumble does not follow exactly. */
double inertia_wobble(Vec3d moments, Vec3d momentum);
