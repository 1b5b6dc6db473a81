/* Launches dust and flames. */
#include "render/raster/dust.h"

#include "render/raster/dust_kernel.h"

#include <string.h>

void dust_lay(Device *device, const Film *film, const Camera *camera, const Tableau *tableau,
              bool is_sharp) {
    if (!tableau->pellet_count) {
        return;
    }
    const int mark = device_mark(device);
    const int words = (int)(sizeof(DustSum) / sizeof(uint32_t));
    dust_scatter_args args = {.sums =
                                  device_alloc_zeros(device, words * film->width * film->height),
                              .pellets = tableau->pellets,
                              .depths = film->depths_m,
                              .viewport = viewport_of_camera(camera, 1, 1),
                              .least_pixels = tableau->least_pixels,
                              .is_sharp = is_sharp,
                              .eclipser_count = tableau->eclipser_count,
                              .light = tableau->light};
    memcpy(args.eclipsers, tableau->eclipsers, sizeof args.eclipsers);
    device_run(device, &dust_scatter, &args, tableau->pellet_count, 1);
    RUN_GRID(device, dust_blend, film->width, film->height, .film = *film, .sums = args.sums,
             .white = tableau->light.white, .is_sharp = is_sharp);
    device_release(device, mark);
}

void flames_lay(Device *device, const Film *film, const Camera *camera, const Blaze *blaze) {
    for (int first = 0; first < blaze->count; first += FLAMES_A_LAUNCH) {
        flames_burn_args args = {.film = *film,
                                 .viewport = viewport_of_camera(camera, 1, 1),
                                 .white = blaze->white,
                                 .is_sharp = blaze->is_sharp,
                                 .count = mini(blaze->count - first, FLAMES_A_LAUNCH)};
        memcpy(args.flames, blaze->flames + first, (size_t)args.count * sizeof(Flame));
        device_run(device, &flames_burn, &args, film->width, film->height);
    }
}
