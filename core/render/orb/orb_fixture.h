/* Pictures of planets, for tests. */
#pragma once
#include "planet/planet_fixture.h"
#include "render/render.h"

typedef struct {
    TestPlanet *world;
    Scene scene;
    Frame frame;
    Production production;
} TestFilm;

/* From a preset as test_planet_new takes it. */
TestFilm *test_film_new(Frame frame, const char *format, ...) PRINTF_LIKE(2, 3);
void test_film_free(TestFilm *film);

/* One frame on the host. */
typedef struct {
    int count;
    Vec3 *light; /* in which a grey card is about 0.2 */
    float *depths_m;
    uint32_t *objects;
    int tiles; /* that it was seen through */
} TestView;

TestView test_production_shoot(Production *production, int frame);
TestView test_film_shoot(TestFilm *film, int frame);
void test_view_free(TestView view);

/* The mean difference of their luminances, over the mean of the first's. A pixel that an outline
 * has crossed does not count. */
double test_views_apart(TestView a, TestView b);
