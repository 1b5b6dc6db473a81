/* Dresses trees, a diorama's sides and floor, and the ground that is too far off for texture. */
#include "device/dialect.h"
#include "render/ground/diorama.h"
#include "render/ground/dress.h"

enum { STAND_IN_TREES = 8 };

KERNEL_INLINE void tree_dress(const Tracer *a, const Beam *beam, Vec3 at_m, bool is_near,
                              Surface *surface) {
    const Palette *palette = &a->ground.palette;
    const uint32_t looks = hash_mix(surface->object);
    const Vec3 in_stands = vec3_scale(at_m, 1 / (STAND_IN_TREES * palette->tree_height_m));
    const float stand =
        noise_perlin(3, clampf(in_stands.x, -1e6f, 1e6f), clampf(in_stands.y, -1e6f, 1e6f));
    const bool is_trunk = surface->openness == TREE_TRUNK;
    surface->albedo =
        material_tint(palette->forest, 0.6f * tree_trait(looks, 0) - 0.1f - 0.6f * stand,
                      0.3f * (tree_trait(looks, 1) - 0.4f) - 0.2f * stand);
    if (is_trunk) {
        const float furrow = noise_perlin(looks, 6 * (surface->normal.x + 2 * surface->normal.y),
                                          clampf(300 * in_stands.z, -1e6f, 1e6f));
        surface->albedo =
            vec3_scale(vec3(1.9f, 1.45f, 1.1f), (1 + furrow) * luminance_of(surface->albedo));
    }
    if (!is_trunk && is_near) {
        /* New growth is paler than the inside of a crown. */
        surface->albedo = material_tint(surface->albedo, 0.9f * surface->openness - 0.35f,
                                        0.1f * surface->openness);
    }
    surface->openness = is_trunk ? 0.55f : mix(0.4f, 1.1f, surface->openness);
    surface->unshaded = surface->lift_m = 0.1f * palette->tree_height_m;
    const Spot spot = heightfield_spot(&a->ground.field, at_m.x, at_m.y);
    dress_finish(a, beam, surface, ground_ambience(&a->ground, spot), !is_trunk);
}

/* A side sees the floor in the lower half of its view, and the floor sees the block. */
KERNEL_INLINE void diorama_dress(const Tracer *a, const Beam *beam, Vec3 at_m, Surface *surface) {
    const Ground *ground = &a->ground;
    const Heightfield *field = &ground->field;
    const float width_m = beam_width_m(beam, surface->distance_m);
    const bool is_side = surface->object == OBJECT_SIDE;
    const float tall_m = mix(field->low_m, field->high_m, 0.3f) - diorama_floor_m(field);
    const float openness = is_side ? 0.5f : diorama_floor_openness(field->grid, at_m, tall_m);
    const Ambience ambience = {
        vec3_scale(*ground->ambient.floor, (1 - openness) * (is_side ? 1 : 0.5f)), openness,
        vec3_all(0)};
    surface->albedo =
        is_side ? diorama_side(ground, at_m, width_m) : vec3_all(DIORAMA_FLOOR_ALBEDO);
    surface->normal = is_side ? diorama_outward(field->grid, at_m) : vec3(0, 0, 1);
    surface->openness = 1;
    surface->unshaded = surface->lift_m = 0.1f * width_m + 1e-5f * grid_extent_m(field->grid);
    dress_finish(a, beam, surface, ambience, false);
}

RAGGED_KERNEL(trace_dress, 400) {
    const Beam *beam = &a->batch.beams[c.i];
    const bool is_sky = a->batch.surfaces[c.i].object == OBJECT_SKY;
    const bool is_textured = !is_sky && dress_nearness(a, beam, &a->batch.surfaces[c.i]) > 0;
    a->is_textured[c.i] = is_textured;
    if (is_sky || is_textured) {
        return;
    }
    Surface surface = a->batch.surfaces[c.i];
    if (surface.object == OBJECT_GROUND || surface.object == OBJECT_WATER) {
        land_dress(a, c, beam, &surface, false);
    } else {
        const Vec3 at_m =
            march_map_ray(&a->ground.field, beam_ray(beam), surface.distance_m).origin_m;
        surface.facing = 1;
        surface.water = surface.fetch = 0;
        if (surface.object >= OBJECT_TREE) {
            tree_dress(a, beam, at_m, surface.distance_m < tracer_trees(a, c, beam).near_m,
                       &surface);
        } else {
            diorama_dress(a, beam, at_m, &surface);
        }
    }
    a->batch.surfaces[c.i] = surface;
}
