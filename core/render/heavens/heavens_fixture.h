/* Pictures of the heavens alone, with no air before them, for tests. */
#pragma once
#include "io/stars.h"
#include "render/heavens/heavens.h"

typedef struct {
    float azimuth_deg, elevation_deg, fov_deg;
    int side;   /* of the square film */
    int shrink; /* the frame is this many times larger; 0 is 1 */
    float height_m, time_s;
    float spread; /* in pixels; 0 is 1 */
    bool mirrored;
} TestAim;

typedef struct {
    Vec3 *pixels; /* cd/m²; the caller frees them */
    Camera camera;
    Luminaries luminaries;
} TestSky;

/* The members of `scene`, with ' for ". It is settled, and a sun with no place is at the nadir. */
Scene test_sky_scene(const char *format, ...) PRINTF_LIKE(1, 2);

TestSky test_sky(const Scene *scene, TestAim aim);

/* With heavens that may have been prepared for other shots. */
TestSky test_sky_again(Device *device, Heavens *heavens, const Scene *scene, TestAim aim);

/* The sum over a narrow view. It frees the pixels. */
Vec3 test_sky_lux(TestSky sky);

Vec3 test_sky_direction(const TestSky *sky, int pixel);
