/* Draws sources, and brings their fields to the host. */
#include "volume/field/psi_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>

enum { RAYS_A_SIDE = 12 };

TestField test_field_open(PsiLaw law, int side, float cell_m) {
    law.G = law.G > 0 ? law.G : 1;
    law.c = law.c > 0 ? law.c : 1;
    TestField test = {.law = law, .voxels = {.cell_m = cell_m, .side = side}};
    const size_t room = (size_t)side + (size_t)side / 4 + 24;
    test.device = test_device_open(44 * room * room * room + (16 << 20));
    test.density = memory_new((size_t)voxels_count(test.voxels), sizeof(float));
    test.source = DEVICE_NEW(test.device, float, voxels_count(test.voxels));
    test.psi = psi_new(test.device, &law, test.voxels);
    return test;
}

void test_field_close(TestField *test) {
    psi_free(test->psi);
    free(test->density);
    free(test->nodes);
    free(test->shells);
    test_device_close(test->device);
}

static Vec3d cell_place(const TestField *test, int i) {
    const int side = test->voxels.side;
    const NodeAt cell = {i % side, i / side % side, i / (side * side)};
    const double middle = 0.5 * (side - 1);
    return vec3d(cell.x - middle, cell.y - middle, cell.z - middle);
}

/* How much of the cell at `place` lies within `reach` of 0. */
static double overlap(double place, double reach) {
    return maxd(mind(place + 0.5, reach) - maxd(place - 0.5, -reach), 0);
}

/* By the lengths of chords, along the axis nearest to the surface's normal. */
static double ball_share(Vec3d at, double radius) {
    const double a[] = {fabs(at.x), fabs(at.y), fabs(at.z)};
    const int axis = a[0] >= a[1] && a[0] >= a[2] ? 0 : a[1] >= a[2] ? 1 : 2;
    double sum = 0;
    for (int j = 0; j < RAYS_A_SIDE; j++) {
        for (int k = 0; k < RAYS_A_SIDE; k++) {
            const double u = a[(axis + 1) % 3] + (j + 0.5) / RAYS_A_SIDE - 0.5;
            const double v = a[(axis + 2) % 3] + (k + 0.5) / RAYS_A_SIDE - 0.5;
            sum += overlap(a[axis], sqrt(maxd(radius * radius - u * u - v * v, 0)));
        }
    }
    return sum / (RAYS_A_SIDE * RAYS_A_SIDE);
}

void test_field_ball(TestField *test, Vec3d center, double radius, double density) {
    for (int i = 0; i < voxels_count(test->voxels); i++) {
        const Vec3d at = vec3d_sub(cell_place(test, i), center);
        const double depth = radius - vec3d_length(at);
        test->density[i] +=
            (float)(density * (fabs(depth) < 1 ? ball_share(at, radius) : depth > 0));
    }
}

void test_field_box(TestField *test, Vec3d center, Vec3d size, double density) {
    for (int i = 0; i < voxels_count(test->voxels); i++) {
        const Vec3d at = vec3d_sub(cell_place(test, i), center);
        test->density[i] += (float)(density * overlap(at.x, size.x / 2) *
                                    overlap(at.y, size.y / 2) * overlap(at.z, size.z / 2));
    }
}

static void density_send(const TestField *test) {
    device_upload(test->device, test->source, test->density,
                  sizeof(float) * (size_t)voxels_count(test->voxels));
}

void test_field_solve(TestField *test) {
    density_send(test);
    psi_solve(test->psi, test->voxels, test->source);
    test_field_look(test);
}

void test_field_change(TestField *test) {
    density_send(test);
    psi_change(test->psi, test->voxels);
    test_field_look(test);
}

void test_field_look(TestField *test) {
    PsiView view = psi_view(test->psi);
    free(test->nodes);
    free(test->shells);
    view.nodes = test->nodes = test_download(
        test->device, view.nodes, sizeof(float) * (size_t)lattice_count(view.nests[0].lattice));
    view.shells = test->shells =
        test_download(test->device, view.shells, sizeof(float) * SHELLS * SHELL_NODES);
    test->view = view;
}

PsiReading test_field_sum(const TestField *test, Vec3d at_m) {
    const double cell_m = (double)test->voxels.cell_m;
    const Vec3d at = vec3d_scale(vec3d_sub(at_m, vec3_widened(test->voxels.center_m)), 1 / cell_m);
    PsiReading sum = {0};
    for (int i = 0; i < voxels_count(test->voxels); i++) {
        if (test->density[i] != 0) {
            const Vec3d toward = vec3d_sub(cell_place(test, i), at);
            const double r2 = toward.x * toward.x + toward.y * toward.y + toward.z * toward.z;
            const double part = test->law.G * cell_m * (double)test->density[i] / sqrt(r2);
            sum.potential += part * cell_m;
            sum.gradient = vec3d_add(sum.gradient, vec3d_scale(toward, part / r2));
        }
    }
    return sum;
}

int test_field_residuals(const TestField *test, int index, double *residuals) {
    cJSON *history = psi_history(test->psi);
    const cJSON *solve = cJSON_GetArrayItem(cJSON_GetObjectItem(history, "solves"), index);
    assert_non_null(solve);
    int count = 0;
    const cJSON *residual;
    cJSON_ArrayForEach (residual, cJSON_GetObjectItem(solve, "residuals")) {
        residuals[count++] = residual->valuedouble;
    }
    cJSON_Delete(history);
    return count;
}

Vec3d test_direction(int index, int count) {
    const double z = 1 - (2 * index + 1.0) / count;
    const double turn = index * PRECISE_PI * (3 - sqrt(5));
    return vec3d(sqrt(1 - z * z) * precise_cos(turn), sqrt(1 - z * z) * precise_sin(turn), z);
}

double test_gap(Vec3d a, Vec3d b) {
    return sqrt(vec3d_chord2(a, b));
}

PsiReading test_ball_field(Vec3d center, double radius, double density, Vec3d at) {
    const Vec3d toward = vec3d_sub(center, at);
    const double r = vec3d_length(toward);
    const double pull = 4 * PRECISE_PI / 3 * density;
    const double share = r < radius ? 1 : radius * radius * radius / (r * r * r);
    return (PsiReading){r < radius ? pull * (3 * radius * radius - r * r) / 2
                                   : pull * share * r * r,
                        vec3d_scale(toward, pull * share)};
}
