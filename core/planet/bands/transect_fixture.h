/* Hunts for cliffs along lines over a test's planet. */
#pragma once
#include "planet/planet_fixture.h"

/* Samples a line that runs along `line.x` through `line.z`, and closes in on its sharpest kink
 * until the samples are a centimetre apart. Gives the steepest slope there: a step of 1 m shows as
 * 100. */
double transect_steepest(const TestPlanet *test, Basis line, double length_m, double blur_m);

/* The most of that over so many lines, at random places within `within` radii of `middle`. */
double transects_steepest(const TestPlanet *test, Vec3d middle, double within, int count,
                          double length_m, double blur_m);
