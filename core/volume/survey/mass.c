/* From the sums of a grid's moments to its inertia and principal axes. */
#include "volume/survey/mass.h"

#include "base/memory.h"
#include "volume/sampling.h"
#include "volume/survey/mass_kernel.h"

#include <stdlib.h>
#include <string.h>

enum { JACOBI_SWEEPS = 12 };

/* A product of inertia under this share of the moments is rounding, and turns no axis. */
static const double NEGLIGIBLE = 1e-12;

/* In cells, from the grid's middle. */
typedef struct {
    double whole, first[3], second[3][3];
} Moments;

static Moments moments_sum(Device *device, int side, const float *density) {
    const int mark = device_mark(device);
    LineSums *lines = DEVICE_NEW(device, LineSums, side * side);
    PlaneSums *on_device = DEVICE_NEW(device, PlaneSums, side);
    PlaneSums *planes = memory_new((size_t)side, sizeof *planes);
    RUN_GRID(device, mass_lines, side, side, .lines = lines, .density = density, .side = side);
    RUN_LIST(device, mass_planes, side, .planes = on_device, .lines = lines, .side = side);
    device_download(device, planes, on_device, sizeof *planes * (size_t)side);
    device_release(device, mark);
    Moments sums = {0};
    for (int column = 0; column < side; column++) {
        const PlaneSums plane = planes[column];
        const double x = column - 0.5 * (side - 1);
        const double first[3] = {plane.along.whole * x, plane.along.y, plane.z};
        const double second[3][3] = {{first[0] * x, first[1] * x, first[2] * x},
                                     {first[1] * x, plane.along.yy, plane.yz},
                                     {first[2] * x, plane.yz, plane.zz}};
        sums.whole += plane.along.whole;
        for (int i = 0; i < 3; i++) {
            sums.first[i] += first[i];
            for (int j = 0; j < 3; j++) {
                sums.second[i][j] += second[i][j];
            }
        }
    }
    free(planes);
    return sums;
}

/* Jacobi's rotation of the axes p and q, which clears their product. */
static void axes_turn(double tensor[3][3], Vec3d axes[3], int p, int q) {
    const double product = tensor[p][q];
    if (fabs(product) <= NEGLIGIBLE * (tensor[p][p] + tensor[q][q])) {
        return;
    }
    const double ratio = (tensor[q][q] - tensor[p][p]) / (2 * product);
    const double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;
    const int r = 3 - p - q;
    const double with_p = tensor[r][p];
    const double with_q = tensor[r][q];
    tensor[p][p] -= tangent * product;
    tensor[q][q] += tangent * product;
    tensor[p][q] = tensor[q][p] = 0;
    tensor[r][p] = tensor[p][r] = cosine * with_p - sine * with_q;
    tensor[r][q] = tensor[q][r] = sine * with_p + cosine * with_q;
    const Vec3d was = axes[p];
    axes[p] = vec3d_step(vec3d_scale(was, cosine), axes[q], -sine);
    axes[q] = vec3d_step(vec3d_scale(was, sine), axes[q], cosine);
}

/* Of its two senses, that whose largest part is positive. */
static Vec3d axis_oriented(Vec3d axis) {
    const double wider = fabs(axis.x) >= fabs(axis.y) ? axis.x : axis.y;
    return vec3d_scale(axis, (fabs(wider) >= fabs(axis.z) ? wider : axis.z) < 0 ? -1 : 1);
}

static void axes_find(Mass *mass) {
    double tensor[3][3];
    memcpy(tensor, mass->inertia_kg_m2, sizeof tensor);
    Vec3d axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
        axes_turn(tensor, axes, turn % 3, (turn + 1) % 3);
    }
    for (int i = 0; i < 3; i++) {
        int rank = 0;
        for (int j = 0; j < 3; j++) {
            rank += j < i ? tensor[j][j] <= tensor[i][i] : tensor[j][j] < tensor[i][i];
        }
        mass->moments_kg_m2[rank] = tensor[i][i];
        mass->axes[rank] = axis_oriented(axes[i]);
    }
    mass->axes[1] = vec3d_cross(mass->axes[2], mass->axes[0]);
}

static double cell_m3(Voxels voxels) {
    const double cell_m = (double)voxels.cell_m;
    return cell_m * cell_m * cell_m;
}

Mass mass_measure(Device *device, Voxels voxels, const float *density_kg_m3) {
    const Moments sums = moments_sum(device, voxels.side, density_kg_m3);
    const double cell_m = (double)voxels.cell_m;
    const double per_whole = sums.whole > 0 ? 1 / sums.whole : 0;
    const Vec3d first = vec3d(sums.first[0], sums.first[1], sums.first[2]);
    Mass mass = {.mass_kg = sums.whole * cell_m3(voxels),
                 .center_m = vec3d_step(vec3_widened(voxels.center_m), first, cell_m * per_whole)};
    /* ∫xy dm about the centre. A cell's own ∫x² is a twelfth of its mass. */
    double spread[3][3];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            spread[i][j] = (sums.second[i][j] - sums.first[i] * sums.first[j] * per_whole +
                            (i == j ? sums.whole / 12 : 0)) *
                           (cell_m3(voxels) * cell_m * cell_m);
        }
    }
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const int last = (i + 2) % 3;
        mass.inertia_kg_m2[i][i] = spread[next][next] + spread[last][last];
        mass.inertia_kg_m2[i][next] = mass.inertia_kg_m2[next][i] = -spread[i][next];
    }
    axes_find(&mass);
    return mass;
}

/* It is the mass of the same solid at a density of 1. */
double matter_volume_m3(const Volume *volume) {
    Device *device = volume->device;
    const Voxels voxels = volume->voxels;
    const int mark = device_mark(device);
    Sculpture even = sculptor_on_device(&volume->sculptor);
    Piece *pieces = DEVICE_NEW(device, Piece, volume->sculptor.capacity + 1);
    float *shares = DEVICE_NEW(device, float, voxels_count(voxels));
    RUN_LIST(device, pieces_even, even.count, .to = pieces, .from = even.pieces);
    even.pieces = pieces;
    sculpture_sample(device, &even, voxels, voxels_bounds(voxels), shares);
    const double cells = moments_sum(device, voxels.side, shares).whole;
    device_release(device, mark);
    return cells * cell_m3(voxels);
}
