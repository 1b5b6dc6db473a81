/* Follows a ray of light through the field, until it meets matter or leaves for good. Valid as C
 * and as CUDA. */
#pragma once
#include "volume/ray_search.h"

/* Of a lone ray: the error in its direction, and how far it looks, in sizes of the scene. */
#define CAST_TOLERANCE 1e-6f
#define CAST_REACH 1e3f

typedef struct {
    bool hit;
    bool is_captured; /* light cannot get back: it may have hit as well */
    Vec3 at_m;        /* on the matter, or where it goes straight on from */
    Vec3 direction;   /* there */
    float length_m;   /* of its path to there */
} RayEnd;

/* To the nearest mass, from where the leg begins. Matter beyond the grid has none. */
INLINE float ray_gap_m(const Path *path, const RaySolid *solid, const PsiView *view,
                       const Optics *optics) {
    const Vec3 at_m = path->leg.from_m;
    return optics->is_curved
               ? maxf(solid_gap_m(solid, at_m), cuboid_gap_m(voxels_bounds(view->voxels), at_m))
               : 0;
}

/* Ends one leg, if there was one, and lays the next. */
INLINE void ray_turn(Path *path, Search *search, const RaySolid *solid, const PsiView *view,
                     const Optics *optics) {
    search_carry(search, path->leg.length_m);
    path_advance(path, view, optics);
    path_lay(path, view, optics, ray_gap_m(path, solid, view, optics));
}

/* Whether it would meet the box if it went straight on from the end of its leg. */
INLINE bool ray_may_meet(const Path *path, Cuboid box) {
    const Leg *leg = &path->leg;
    const RaySpan crossing =
        cuboid_crossing(box, leg_place(leg, leg->length_m), leg_tangent(leg, leg->length_m));
    return crossing.near_m <= crossing.far_m;
}

INLINE bool ray_goes_on(const Path *path, const Search *search) {
    return !search->has_met && !path->is_last && !path_is_trapped(path);
}

/* Round a point mass, light circles where ψ is 1, and what falls below that never turns back. */
OUTLINE bool ray_has_fallen(const PsiView *view, Vec3 from_m, Vec3 at_m) {
    bool has_fallen = true;
    for (int k = 0; k < 2 && has_fallen; k++) {
        const double psi =
            psi_potential(view, vec3_widened(k ? from_m : at_m)) * view->psi_per_potential;
        has_fallen = k ? psi < 1 : psi > 1;
    }
    return has_fallen;
}

/* But for having fallen. */
INLINE RayEnd ray_end(const Path *path, const Search *search) {
    const float at_m = search->has_met ? search->at_m : 0;
    const RayEnd end = {search->has_met, !search->has_met && !path->is_last,
                        leg_place(&path->leg, at_m), vec3_unit(leg_tangent(&path->leg, at_m)),
                        search->before_m + at_m};
    return end;
}

INLINE RayEnd ray_follow(Path *path, Search *search, const RaySolid *solid, const PsiView *view,
                         const Optics *optics) {
    do {
        ray_turn(path, search, solid, view, optics);
        search_leg(search, solid, path, path->leg.length_m);
    } while (ray_goes_on(path, search));
    return ray_end(path, search);
}

/* One ray, with no chart, along a unit direction. From within matter it hits at once. */
OUTLINE RayEnd ray_cast(const Sculpture *sculpture, const PsiView *view, Vec3 from_m,
                        Vec3 direction) {
    const Voxels *voxels = &view->voxels;
    const float size_m =
        cuboid_reach_m(voxels_bounds(*voxels), from_m) + (float)view->body_radius_m;
    RaySolid solid = ZEROED;
    solid.bounds = solid.forms = cuboid_around(from_m, vec3_all(CAST_REACH * size_m));
    solid.sculpture = *sculpture;
    const Optics optics =
        optics_of(view, solid.bounds, solid.bounds, 0.5f * voxels->cell_m, CAST_TOLERANCE);
    Path path = path_from(from_m, direction);
    Search search = search_new(1e-3f * voxels->cell_m, CAST_TOLERANCE);
    RayEnd end = ray_follow(&path, &search, &solid, view, &optics);
    end.is_captured |= end.hit && optics.most_psi > 1 && ray_has_fallen(view, from_m, end.at_m);
    return end;
}
