/* Keeps the density and the field in step with the solid. */
#include "volume/volume.h"

#include "grid/field.h"
#include "io/folio.h"
#include "volume/rim_kernel.h"
#include "volume/sampling.h"
#include "volume/shapes/lump_cells.h"

void volume_begin(Volume *volume, Device *device, const Design *design, int most_edits) {
    *volume = (Volume){.device = device, .design = design, .voxels = design->voxels, .version = 1};
    sculptor_begin(&volume->sculptor, device, design, most_edits);
    volume->first_edit = volume->sculptor.count;
    volume->first_bounds = volume->sculptor.bounds;
}

/* The body's cells are sampled as the whole solid's are, so untouched ones cancel exactly. */
static void cells_renew(const Volume *volume, Cuboid within) {
    Device *device = volume->device;
    if (!volume->density_kg_m3) {
        return;
    }
    device_step(device, "density");
    sculptor_sample(&volume->sculptor, volume->voxels, within, volume->density_kg_m3);
    if (volume->design->is_bubble) {
        Sculpture sculpture = sculptor_on_device(&volume->sculptor);
        sculpture.count = 1;
        sculpture_sample(device, &sculpture, volume->voxels, voxels_bounds(volume->voxels),
                         volume->source);
        field_add(device, volume->source, volume->density_kg_m3, -1, volume->source, NO_LEAST,
                  voxels_count(volume->voxels));
    }
}

/* Its bounds only hint at it, so the rim's cells are asked. */
static bool is_cut_off(const Volume *volume) {
    Device *device = volume->device;
    const Cuboid grid = voxels_bounds(volume->voxels);
    const Sculpture solid = sculptor_on_host(&volume->sculptor);
    const int mark = device_mark(device);
    uint32_t *count = device_alloc_zeros(device, 1);
    RUN_GRID(device, rim_count, volume->voxels.side, volume->voxels.side, .count = count,
             .density_kg_m3 = volume->density_kg_m3, .voxels = volume->voxels);
    uint32_t cells;
    device_download(device, &cells, count, sizeof cells);
    device_release(device, mark);
    for (const Piece *piece = solid.pieces; piece < solid.pieces + solid.count; piece++) {
        cells += piece->op == OP_BUILD && !cuboid_is_empty(piece->bounds) &&
                 !cuboids_meet(piece->bounds, grid);
    }
    return cells > 0 && !cuboid_holds(grid, volume->sculptor.bounds) && device_is_live(device);
}

void volume_weigh(Volume *volume) {
    const int cells = voxels_count(volume->voxels);
    volume->density_kg_m3 = DEVICE_NEW(volume->device, float, cells);
    volume->source = volume->design->is_bubble ? DEVICE_NEW(volume->device, float, cells)
                                               : volume->density_kg_m3;
    cells_renew(volume, voxels_bounds(volume->voxels));
    if (!volume->design->is_bubble && is_cut_off(volume)) {
        notice("matter reaches past the grid, which is %g m wide, and only what is in it has mass; "
               "set a larger extent_m, or none",
               volume->voxels.side * (double)volume->voxels.cell_m);
    }
}

void volume_solve(Volume *volume) {
    device_step(volume->device, "psi");
    volume->psi =
        volume->psi ? volume->psi : psi_new(volume->device, &volume->design->law, volume->voxels);
    psi_solve(volume->psi, volume->voxels, volume->source);
}

void volume_end(Volume *volume) {
    psi_free(volume->psi);
    sculptor_end(&volume->sculptor);
}

static void volume_follow(Volume *volume, Cuboid changed) {
    volume->version++;
    cells_renew(volume, changed);
    if (volume->psi) {
        device_step(volume->device, "psi");
        psi_change(volume->psi, volume->voxels);
    }
}

void volume_edit(Volume *volume, Piece piece) {
    sculptor_add(&volume->sculptor, piece);
    volume_follow(volume,
                  cuboid_grown(piece.bounds, 2 * piece.smooth_m + 2 * volume->voxels.cell_m));
}

void volume_move(Volume *volume, Vec3 center_m) {
    volume->voxels.center_m = center_m;
    volume_follow(volume, voxels_bounds(volume->voxels));
}

static void edits_drop(Volume *volume) {
    volume->version++;
    volume->sculptor.count = volume->first_edit;
    volume->sculptor.bounds = volume->first_bounds;
}

void volume_restart(Volume *volume) {
    edits_drop(volume);
    volume->voxels = volume->design->voxels;
    cells_renew(volume, voxels_bounds(volume->voxels));
    if (volume->psi) {
        volume_solve(volume);
    }
}

void volume_visit(Folio *folio, Volume *volume) {
    const int count = voxels_count(volume->voxels);
    Vec3 *center_m = &volume->voxels.center_m;
    if (folio_loads(folio)) {
        edits_drop(volume);
    }
    folio_prefix(folio, "volume.");
    folio_bytes(folio, "center_m", center_m, sizeof *center_m);
    folio_require(folio, isfinite(center_m->x + center_m->y + center_m->z));
    folio_device_floats(folio, "density_kg_m3", volume->density_kg_m3, count);
    if (volume->design->is_bubble) {
        folio_device_floats(folio, "source", volume->source, count);
    }
    psi_visit(folio, volume->psi, volume->voxels);
}

Vec3d volume_center_m(const Volume *volume) {
    const Design *design = volume->design;
    return design->is_bubble ? vec3d(0, 0, -design->body.radius_m) : psi_view(volume->psi).center_m;
}
