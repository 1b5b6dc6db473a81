/* A volume under a plain lamp, for tests that send their own beams at it. */
#pragma once
#include "render/lens/lens.h"
#include "volume/volume_fixture.h"

/* World space is the volume's own, until a test moves the lens. */
typedef struct {
    TestVolume world;
    Script script;
    Story story;
    Lens lens;
    Lighting lighting; /* white that faces the lamp has a luminance of 1, and the sky has none */
    Camera camera;     /* only its place and its pixel count */
    int samples;
    bool is_plain;
} TestLens;

/* From a preset as test_volume_open takes it. Only the second has a field. */
TestLens *test_lens_new(const char *text);
TestLens *test_lens_solved(const char *text);
void test_lens_free(TestLens *test);

void test_lens_add_beads(TestLens *test, const Bead *beads, int count);

/* As narrow as the camera's pixel. */
Beam test_beam(const TestLens *test, Vec3 from_m, Vec3 direction);

/* One shot of those beams, which it changes as the tracer does. The caller frees the surfaces. */
Surface *test_lens_trace(TestLens *test, Beam *beams, int count);

/* The same for one, from a point straight at another. */
Surface test_lens_look(TestLens *test, Vec3 from_m, Vec3 at_m);
