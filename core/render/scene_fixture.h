/* Scenes from JSON, and heightfields that the host can trace, for tests. */
#pragma once
#include "render/camera.h"
#include "render/ground/heightfield.h"
#include "render/scene.h"
#include "terrain/maps/color_fixture.h"

/* `members` is what stands between the braces of `scene`. */
bool test_scene_read(const char *members, Scene *scene, Error *error);
Scene test_scene(const char *members);

/* Built on the device and copied to the host. */
Heightfield test_heightfield(Grid grid, Landform *landform);
Heightfield test_heightfield_copy(Device *device, Heightfield field);
void test_heightfield_free(Heightfield *field);

typedef float TestSurface(const void *body, float east_m, float north_m);

/* Steps along a ray over a round planet, in doubles. Fails the test unless it stays above the
 * surface up to `hit_m`, or `far_m` if that is less, and is on the surface at a hit. True if there
 * is a hit past the ray's origin. */
bool test_hit_is_first(TestSurface *surface, const void *body, float radius_m, Ray ray, float hit_m,
                       float far_m, float within_m);
