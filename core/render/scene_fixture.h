/* Scenes from JSON, and heightfields that the host can trace, for tests. */
#pragma once
#include "render/ground/heightfield.h"
#include "render/scene.h"
#include "terrain/maps/color_fixture.h"

/* `members` is what stands between the braces of `scene`. */
bool test_scene_read(const char *members, Scene *scene, Error *error);
Scene test_scene(const char *members);

/* Built on the device and copied to the host. */
Heightfield test_heightfield(Grid grid, Landform *landform);
void test_heightfield_free(Heightfield *field);
