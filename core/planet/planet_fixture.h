/* Planets for tests, on a twin-checked device. */
#pragma once
#include "planet/planet.h"

typedef struct {
    Preset preset;
    Planet planet;
} TestPlanet;

/* From a preset with ' for ", which may extend a built-in one. It stays where it is made. */
TestPlanet *test_planet_new(const char *format, ...) PRINTF_LIKE(1, 2);
void test_planet_free(TestPlanet *test);

/* The caller frees each. */
double *test_planet_heights(const TestPlanet *test, Layout layout);
float *test_planet_shape(const TestPlanet *test, Layout layout, Shape shape);
float *test_planet_cover(const TestPlanet *test, Layout layout, SiteCover cover);

/* Over the samples, whatever their areas. */
double test_planet_cover_mean(const TestPlanet *test, Layout layout, SiteCover cover);
