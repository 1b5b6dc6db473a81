/* Launches the soundings. */
#include "volume/survey/soundings.h"

enum { POINTS_AT_ONCE = 1 << 16 };

void cells_sound(const Volume *volume, bool wants_gravity, int first, int count, float *values) {
    const int side = volume->voxels.side;
    RUN_GRID(volume->device, sound_cells, side, side * count, .values = values,
             .first_slice = first, .wants_gravity = wants_gravity, .view = psi_view(volume->psi));
}

void points_sound(const Volume *volume, const Vec3d *at_m, int count, Sounding *soundings) {
    Device *device = volume->device;
    const int mark = device_mark(device);
    const int room = mini(count, POINTS_AT_ONCE);
    Vec3d *places = DEVICE_NEW(device, Vec3d, room);
    Sounding *results = DEVICE_NEW(device, Sounding, room);
    for (int first = 0; first < count; first += room) {
        const int some = mini(count - first, room);
        device_upload(device, places, at_m + first, sizeof *at_m * (size_t)some);
        RUN_LIST(device, sound_points, some, .soundings = results, .at_m = places,
                 .view = psi_view(volume->psi));
        device_download(device, soundings + first, results, sizeof *results * (size_t)some);
    }
    device_release(device, mark);
}

Cuts cuts_sound(const Volume *volume, Vec3d through_m, int side) {
    Cuts cuts = {.side = side, .through_m = through_m};
    sound_cuts_args args = {.side = side,
                            .through_m = through_m,
                            .view = psi_view(volume->psi),
                            .sculpture = sculptor_on_device(&volume->sculptor)};
    args.view.body_radius_m = 0;
    for (CutPlane plane = 0; plane < CUT_PLANES; plane++) {
        args.planes[plane] = cuts.planes[plane] =
            DEVICE_NEW(volume->device, float, CUT_COUNT *side *side);
    }
    device_run(volume->device, &sound_cuts, &args, side, CUT_COUNT * side);
    return cuts;
}
