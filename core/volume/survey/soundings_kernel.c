/* All go through psi_read, so files and probes agree with each other. */
#include "volume/survey/soundings_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(sound_cells, 150) {
    const Voxels voxels = a->view.voxels;
    const int side = voxels.side;
    const int slice = c.y / side;
    const double middle = 0.5 * (side - 1);
    const Vec3d at_m =
        vec3d_step(vec3_widened(voxels.center_m),
                   vec3d(c.x - middle, c.y % side - middle, a->first_slice + slice - middle),
                   (double)voxels.cell_m);
    const PsiReading reading = psi_read(&a->view, at_m);
    if (a->wants_gravity) {
        const Vec3d gravity = reading.gradient;
        const int area = side * side;
        const int first = c.i + 2 * slice * area;
        a->values[first] = (float)gravity.x;
        a->values[first + area] = (float)gravity.y;
        a->values[first + 2 * area] = (float)gravity.z;
    } else {
        a->values[c.i] = (float)(a->view.psi_per_potential * reading.potential);
    }
}

SCATTER_KERNEL(sound_points, 300) {
    const PsiReading reading = psi_read(&a->view, a->at_m[i]);
    a->soundings[i].psi = a->view.psi_per_potential * reading.potential;
    a->soundings[i].gravity_m_s2 = reading.gradient;
}

RAGGED_KERNEL(sound_cuts, 600) {
    const Voxels voxels = a->view.voxels;
    const int cut = c.y / a->side;
    const double sample_m = (double)voxels.cell_m * voxels.side / a->side;
    const double right_m = (c.x - 0.5 * (a->side - 1)) * sample_m;
    const double up_m = (0.5 * (a->side - 1) - c.y % a->side) * sample_m;
    const Vec3d middle_m = vec3_widened(voxels.center_m);
    const Vec3d at_m = vec3d(cut == 2 ? a->through_m.x : middle_m.x + right_m,
                             cut == 1 ? a->through_m.y : middle_m.y + (cut == 0 ? up_m : right_m),
                             cut == 0 ? a->through_m.z : middle_m.z + up_m);
    const PsiReading reading = psi_read(&a->view, at_m);
    const Vec3d gravity = reading.gradient;
    a->planes[CUT_POTENTIAL][c.i] = (float)reading.potential;
    a->planes[CUT_STRENGTH][c.i] = (float)vec3d_length(gravity);
    a->planes[CUT_RIGHTWARD][c.i] = (float)(cut == 2 ? gravity.y : gravity.x);
    a->planes[CUT_UPWARD][c.i] = (float)(cut == 0 ? gravity.y : gravity.z);
    a->planes[CUT_DISTANCE][c.i] =
        sculpture_blurred_m(&a->sculpture, vec3d_narrowed(at_m), (float)sample_m);
}
