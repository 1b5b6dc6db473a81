/* Rays against the quadtree, checked by walking along them over a copy on the host. */
#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/orb/orb_fixture.h"
#include "render/orb/seek.h"

#include <stdlib.h>

/* Hills at every size, with slopes of about 20 degrees. */
#define ROUGH                                                                                      \
    "'kind': 'planet', 'radius_m': 900000, 'layers': [{ 'type': 'noise', 'feature_m': 30000, "     \
    "'height_m': 3000, 'gain': 0.49, 'finest_m': 0.02 }]"

static const Frame FRAME = {.width = 48, .height = 27, .samples = 1};

/* A corner of the cube, an edge on the date line and a pole; then from the air and from space. */
static const char *const CAMERAS[] = {
    "'latitude_deg': 35.26438, 'longitude_deg': 45, 'height_m': 2, 'heading_deg': 10",
    "'latitude_deg': 44.9999, 'longitude_deg': 180, 'height_m': 3, 'fov_deg': 12",
    "'latitude_deg': -90, 'height_m': 2, 'pitch_deg': -90",
    "'latitude_deg': 34, 'longitude_deg': -134, 'height_m': 9000, 'heading_deg': -30",
    "'latitude_deg': 35, 'longitude_deg': 44"};

typedef struct {
    TestFilm *film;
    TestView view;
    Shot shot;
    Quadtree tree; /* its heights, on the host */
} Seen;

static Seen seen_from(const char *camera) {
    Seen seen = {.film = test_film_new(FRAME,
                                       "{" ROUGH ", 'scene': { 'camera': { %s }, 'film': { "
                                       "'ev100': 12 }, 'sun': { 'elevation_deg': 12 } } }",
                                       camera)};
    seen.view = test_film_shoot(seen.film, 0);
    seen.shot = sequence_shot(seen.film->production.sequence, 0);
    const Orb *orb = &seen.film->production.orb;
    Device *device = orb->planet->device;
    const size_t count = (size_t)orb->list.count;
    seen.tree = (Quadtree){
        .radius_m = orb->tree.radius_m,
        .nodes = orb->list.nodes,
        .slots.anchors_m = test_download(device, orb->tree.slots.anchors_m,
                                         sizeof(double) * (size_t)orb->list.capacity),
        .sheets_m =
            test_download(device, orb->tree.sheets_m, sizeof(float) * count * SHEET_SAMPLES),
        .peaks_m = test_download(device, orb->tree.peaks_m, sizeof(float) * count * NODE_PEAKS),
        .tops_m = test_download(device, orb->tree.tops_m, sizeof(double) * count)};
    return seen;
}

static void seen_free(Seen seen) {
    free(seen.tree.slots.anchors_m);
    free(seen.tree.sheets_m);
    free(seen.tree.peaks_m);
    free(seen.tree.tops_m);
    test_view_free(seen.view);
    test_film_free(seen.film);
}

/* On the deepest node there. */
static Footing footing_under(const Quadtree *tree, Vec3d point) {
    const Vec3d parts = cube_into(cube_face_of(point), point);
    double x = 0.5 * TILE_CELLS * (parts.x / parts.z + 1);
    double y = 0.5 * TILE_CELLS * (parts.y / parts.z + 1);
    for (int node = cube_face_of(point);;) {
        const int right = 2 * x >= TILE_CELLS;
        const int lower = 2 * y >= TILE_CELLS;
        const int child = tree->nodes[node].children[2 * lower + right];
        if (child == NO_NODE) {
            return (Footing){node, (float)x, (float)y};
        }
        node = child;
        x = 2 * x - right * TILE_CELLS;
        y = 2 * y - lower * TILE_CELLS;
    }
}

static double cell_under_m(const Quadtree *tree, Footing at) {
    return 2 * tree->radius_m / level_cells(tree->nodes[at.node].tile.level);
}

/* How far over the ground a point is, in the cells there. */
static double clearance_of(const Quadtree *tree, Vec3d point_m) {
    const Footing at = footing_under(tree, point_m);
    return (vec3d_length(point_m) - tree->radius_m - footing_height_m(tree, at)) /
           cell_under_m(tree, at);
}

/* At distances that grow by ratios, and then crowd towards the end in the same way. */
static double least_clearance(const Quadtree *tree, Vec3d from_m, Vec3d direction, double end_m) {
    double least = 1e30;
    for (int n = 0; n < 150; n++) {
        const double share = pow(0.9, n);
        least = fmin(least, clearance_of(tree, vec3d_step(from_m, direction, share * end_m)));
        least = fmin(least, clearance_of(tree, vec3d_step(from_m, direction, (1 - share) * end_m)));
    }
    return least;
}

static Seeker seeker_of_pixel(const Seen *seen, int pixel) {
    const Stance *stance = &seen->shot.stance;
    const int row = pixel / FRAME.width;
    const Ray ray =
        camera_ray(&seen->shot.camera, (float)(pixel % FRAME.width) + 0.5f, (float)row + 0.5f);
    return (Seeker){.origin_m = vec3d_scale(stance->basis.z, seen->tree.radius_m + stance->eye_m),
                    .direction =
                        vec3d_unit(basis_out_of(&stance->basis, vec3_widened(ray.direction)))};
}

static void rays_check(const Seen *seen) {
    int met = 0;
    for (int i = 0; i < seen->view.count; i += 2) {
        Seeker seeker = seeker_of_pixel(seen, i);
        seeker_run(&seeker, &seen->tree);
        assert_int_equal(seeker.is_stopped, seen->view.objects[i] == OBJECT_GROUND);
        const double end_m = seeker.is_stopped ? seeker.distance_m : vec3d_length(seeker.origin_m);
        assert_between(least_clearance(&seen->tree, seeker.origin_m, seeker.direction, end_m),
                       -0.01, 1e30);
        if (seeker.is_stopped) {
            assert_between((double)seen->view.depths_m[i] / end_m, 1 - 1e-6, 1 + 1e-6);
            assert_between(
                clearance_of(&seen->tree, vec3d_step(seeker.origin_m, seeker.direction, end_m)),
                -0.01, 0.01);
            met++;
        }
    }
    assert_between(met, 0.1 * seen->view.count, seen->view.count);
}

/* Just inside the left and the top side of each node, and just outside. Returns how many such
 * places lie between two levels. */
static int seams_check(const Seen *seen) {
    const Quadtree *tree = &seen->tree;
    int between_levels = 0;
    for (const Node *node = tree->nodes; node < tree->nodes + seen->view.tiles; node++) {
        const Tile tile = node->tile;
        const double cell = 2 / level_cells(tile.level);
        for (int k = 0; k < 2 * 9; k++) {
            const double along = 3.3 + 7 * (k % 9);
            Footing sides[2];
            for (int side = 0; side < 2; side++) {
                const double across = side ? 1e-5 : -1e-5;
                const double u = (TILE_CELLS * (double)tile.x + (k < 9 ? across : along)) * cell;
                const double v = (TILE_CELLS * (double)tile.y + (k < 9 ? along : across)) * cell;
                sides[side] = footing_under(tree, cube_direction(tile.face, u - 1, v - 1));
            }
            const double cells_m[2] = {cell_under_m(tree, sides[0]), cell_under_m(tree, sides[1])};
            between_levels += cells_m[0] != cells_m[1];
            assert_between(
                fabs(footing_height_m(tree, sides[0]) - footing_height_m(tree, sides[1])), 0,
                1e-4 * (cells_m[0] + cell * tree->radius_m));
        }
    }
    return between_levels;
}

/* Whatever a walk finds well in the way hides all the light, and with nothing near, none is hidden.
 */
static void shadows_check(const Seen *seen, int *dark, int *lit) {
    const Vec3d toward =
        vec3d_unit(basis_out_of(&seen->shot.stance.basis, vec3_widened(vec3_bearing(1, 0.2f))));
    const double reach_m = 0.3 * seen->tree.radius_m;
    for (int i = 0; i < seen->view.count; i += 5) {
        Seeker sight = seeker_of_pixel(seen, i);
        seeker_run(&sight, &seen->tree);
        if (!sight.is_stopped) {
            continue;
        }
        const Vec3d at_m = vec3d_step(sight.origin_m, sight.direction, sight.distance_m);
        const Vec3d up = vec3d_unit(at_m);
        Seeker shadow = {.origin_m = vec3d_step(at_m, up, cell_under_m(&seen->tree, sight.footing)),
                         .direction = toward,
                         .fan = 0.01f};
        seeker_run(&shadow, &seen->tree);
        /* The ray that it has tilted to is clear, unless it was stopped. */
        const Vec3d tilted = vec3d_unit(vec3d_step(toward, up, 1.1 * (double)shadow.tilt));
        const double least = least_clearance(&seen->tree, shadow.origin_m, tilted, reach_m);
        assert_true(shadow.is_stopped || least > -0.05);
        assert_true(shadow.is_stopped == (shadow.tilt >= shadow.fan));
        *dark += shadow.is_stopped;
        *lit += shadow.tilt == 0;
    }
}

static void no_ray_slips_between_levels(void **state) {
    (void)state;
    int between_levels = 0;
    int dark = 0;
    int lit = 0;
    for (int i = 0; i < COUNT_OF(CAMERAS); i++) {
        const Seen seen = seen_from(CAMERAS[i]);
        rays_check(&seen);
        between_levels += seams_check(&seen);
        shadows_check(&seen, &dark, &lit);
        seen_free(seen);
    }
    assert_between(between_levels, 1000, 1e9);
    assert_between(dark, 50, 1e6);
    assert_between(lit, 50, 1e6);
}

static void cells_are_about_a_pixel_wide(void **state) {
    (void)state;
    const Seen seen = seen_from(CAMERAS[1]);
    for (int i = 0; i < seen.view.count; i++) {
        Seeker seeker = seeker_of_pixel(&seen, i);
        seeker_run(&seeker, &seen.tree);
        const Vec3d at_m = vec3d_step(seeker.origin_m, seeker.direction, seeker.distance_m);
        const double cell_m =
            cell_under_m(&seen.tree, seeker.footing) * cube_shrinking(vec3d_unit(at_m));
        if (seeker.is_stopped) {
            assert_between(cell_m / (seeker.distance_m * (double)seen.shot.camera.pixel), 0.3, 1.7);
        }
    }
    seen_free(seen);
}

static void tiles_that_would_not_fit_are_made_coarser(void **state) {
    (void)state;
    const Stance stance = {.basis = basis_at(10, 20), .eye_m = 2};
    const Camera camera = camera_new(vec3(0, 0, 2), 0, -0.1f, 0.8f, 1920, 1080);
    const Focus focus = {&stance, &camera, 1e6, -5000, 5000, 1.6f};
    NodeList list = {.capacity = 100000};
    list.nodes = calloc((size_t)list.capacity, sizeof(Node));
    focus_choose(&focus, &list);
    const int levels = list.level_count;
    assert_between(list.count, 3000, focus_capacity(1920 / 1.6f, 2e-6f));
    list.capacity = 2000;
    focus_choose(&focus, &list);
    assert_between(list.count, 1900, 2000);
    assert_between(list.level_count, levels - 2, levels);
    free(list.nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_ray_slips_between_levels),
                                       cmocka_unit_test(cells_are_about_a_pixel_wide),
                                       cmocka_unit_test(tiles_that_would_not_fit_are_made_coarser)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
