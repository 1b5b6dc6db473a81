/* Gives a surface of ground or water its colour, normal and ambient light. Close ones are dressed
 * by a kernel of their own, so that a view from the air pays nothing for texture.
 * Valid as C and as CUDA. */
#pragma once
#include "render/ground/texture.h"
#include "render/ground/trace_kernel.h"
#include "render/ground/wetting.h"

/* Texture comes in as a beam narrows from the first of these to the second, in units. */
#define CLOSE_FROM 1.4f
#define CLOSE_BY 0.6f

#define CLEFT_LEAST_OPEN 0.4f
#define CLEFT_WALLS_LIT 0.5f /* the share of them, where the ground around is in the sun */

/* From 0, where a surface has no texture, to 1. */
INLINE float dress_nearness(const Tracer *a, const Beam *beam, const Surface *surface) {
    const bool is_land = surface->object == OBJECT_GROUND || surface->object == OBJECT_WATER;
    return is_land && !a->is_plain && !a->batch.mirrored
               ? smoothstep(CLOSE_FROM, CLOSE_BY,
                            beam_width_m(beam, surface->distance_m) / a->ground.unit_m)
               : 0;
}

/* Light that a cleft keeps out comes back from its walls, so white ground loses none. */
INLINE float openness_with_echoes(float openness, Vec3 albedo) {
    return openness / (1 - luminance_of(albedo) * (1 - openness));
}

/* Turns a surface from map space to the world's, and gives it its share of the light around. */
INLINE void dress_finish(const Tracer *a, const Beam *beam, Surface *surface, Ambience ambience,
                         bool is_crown) {
    const Vec3 up = globe_up(a->ground.field.radius_m, ray_at(beam_ray(beam), surface->distance_m));
    surface->normal = globe_tip(up, surface->normal);
    surface->ripple = up;
    /* Light passes some way round and through a crown. */
    const float cosine = vec3_dot(surface->normal, a->key.toward);
    surface->facing =
        is_crown ? saturate(0.25f + 0.65f * cosine) : surface->facing * maxf(cosine, 0);
    surface->albedo =
        vec3(saturate(surface->albedo.x), saturate(surface->albedo.y), saturate(surface->albedo.z));
    const float openness = openness_with_echoes(surface->openness, surface->albedo);
    surface->bounce = vec3_step(vec3_scale(ambience.bounce, openness),
                                vec3_mul(surface->albedo, ambience.sunlight),
                                CLEFT_WALLS_LIT * saturate(1 - surface->openness));
    surface->openness = openness * ambience.openness;
}

/* Where a beam lands, in map space. */
typedef struct {
    Ray sight;
    Spot spot;
    Lie lie;
    float width_m;
    float footprint_m; /* on the surface */
    float tiered;      /* how far the tiers have taken over from the patches */
    bool afloat;
} GroundHit;

INLINE GroundHit ground_hit_of(const Tracer *a, const Beam *beam, const Surface *surface) {
    const Heightfield *field = &a->ground.field;
    GroundHit hit;
    hit.sight = march_map_ray(field, beam_ray(beam), surface->distance_m);
    const Vec3 at_m = hit.sight.origin_m;
    hit.spot = heightfield_spot(field, at_m.x, at_m.y);
    hit.lie = heightfield_lie(field, hit.spot);
    hit.afloat = surface->object == OBJECT_WATER;
    hit.width_m = beam_width_m(beam, surface->distance_m);
    const Vec3 smooth =
        hit.afloat ? vec3(0, 0, 1) : vec3_unit(vec3(-hit.lie.rise_east, -hit.lie.rise_north, 1));
    hit.footprint_m = hit.width_m / sqrtf(maxf(fabsf(vec3_dot(smooth, hit.sight.direction)), 0.1f));
    hit.tiered = a->tiers.finest ? pane_weight(&a->tiers.outermost, at_m.x, at_m.y) : 0;
    return hit;
}

/* The width of the shadow ray, and its lift, that keep patches from showing in the shadows. Grain
 * that no tier has given a shape lifts it further, which frays their edges. */
INLINE void shadow_aim(const Tracer *a, const GroundHit *hit, float relief_m, Surface *surface) {
    const Vec3 at_m = hit->sight.origin_m;
    const Heightfield *field = tiers_field(&a->tiers, at_m.x, at_m.y);
    float blur_m = march_blur_m(field, hit->lie);
    if (field != a->tiers.fields) {
        blur_m =
            march_blur_m(field, heightfield_lie(field, heightfield_spot(field, at_m.x, at_m.y))) +
            0.3f * hit->width_m;
    }
    surface->unshaded = blur_m + 1e-6f * (surface->distance_m + fabsf(at_m.z));
    surface->lift_m = surface->unshaded + (1 - hit->tiered) * maxf(relief_m, 0);
}

INLINE GroundPoint ground_hit_point(const Tracer *a, const GroundHit *hit) {
    const Ground *ground = &a->ground;
    Vec3 at_m = hit->sight.origin_m;
    if (hit->afloat || hit->tiered <= 0) {
        at_m.z =
            mix(heightfield_height(&ground->field, hit->spot), hit->lie.height_m, hit->tiered) -
            ground_shelf_m(ground, at_m);
    }
    const float upright = hit->afloat ? 1
                                      : math_rsqrt(1 + hit->lie.rise_east * hit->lie.rise_east +
                                                   hit->lie.rise_north * hit->lie.rise_north);
    GroundPoint point =
        ground_point(ground, at_m, hit->spot, hit->lie,
                     maxf(upright * hit->footprint_m, a->is_plain ? ground->palette.cell_m : 0));
    point.in_picture = !a->is_plain;
    point.levels[COVER_STREAM] = point.levels[COVER_LAKE] = 0;
    return point;
}

/* Samples the sculpture and the texture, and lets them break the materials' boundaries. The grain's
 * own crags give way to them. */
INLINE void closeup_take(Closeup *close, const Tracer *a, const Beam *beam, const GroundHit *hit,
                         float distance_m, GroundPoint smooth, float dry) {
    const Ground *ground = &a->ground;
    const Vec3 origin_m = vec3(beam->origin_m.x, beam->origin_m.y, smooth.at_m.z);
    const Vec3 offset_m = vec3(distance_m * beam->direction.x, distance_m * beam->direction.y, 0);
    close->pin = pin_new(origin_m, offset_m, ground->unit_m);
    close->blur = hit->footprint_m / ground->unit_m;
    close->width = hit->width_m / ground->unit_m;
    Pin pin = close->pin;
    pin.within.z += (hit->lie.height_m - smooth.at_m.z) / ground->unit_m;
    smooth.at_m.z = hit->lie.height_m;
    sculpt_at(&close->sculpt, ground, &smooth, pin, makeup_at(&ground->palette, &smooth, dry),
              hit->footprint_m);
    closeup_sample(close);
}

INLINE void pattern_refine(Pattern *p, const Closeup *close, float nearness) {
    const Vec3 normal = close->sculpt.normal;
    const float steeper = length2(normal.x, normal.y) / maxf(normal.z, 0.3f) - minf(p->slope, 3);
    /* The grain's steps stand for shadows, and go as the tiers come to cast real ones. */
    const float real = nearness * saturate(1 - close->blur / CLOSE_FROM * 1.5f);
    p->steeper = mix(p->steeper,
                     0.15f * clampf(p->steeper, -2, 1) + 0.2f * clampf(steeper, -1.5f, 0.7f), real);
    p->crags.proud = mix(p->crags.proud, 0.6f * (p->crags.proud + close->sculpt.proud), nearness);
    /* The grain is laid out in plan, so on a cliff it is all streaks. */
    const float sheer = nearness * 0.8f * smoothstep(0.8f, 2, p->slope);
    p->fine = mix(p->fine, close->blotch, sheer) + nearness * 0.3f * close->speckle;
}

INLINE void shares_fray(Shares *s, const Closeup *close, float nearness) {
    const float noise = 0.7f * close->speckle + 0.4f * close->grit;
    s->turf = share_frayed(s->turf, noise, nearness);
    s->rock = share_frayed(s->rock, -noise, nearness);
    s->snow =
        share_frayed(s->snow, 0.5f * noise, nearness) * (1 - nearness * close->sculpt.stone.share);
    s->gravel = share_frayed(s->gravel, noise, nearness);
}

INLINE void woods_lay(const Palette *palette, const Material *material, bool with_trees,
                      float nearness, Surface *surface) {
    const float woods = material->woods;
    surface->albedo = vec3_mix(surface->albedo, palette->forest,
                               (with_trees ? 0.8f - 0.3f * nearness : 1) * woods);
    surface->openness *= 1 - (with_trees ? 0.55f : 0.25f) * woods;
    surface->facing = with_trees ? 1 : 1 - 0.3f * woods;
}

INLINE Wetting wetting_find(const Tracer *a, const GroundHit *hit) {
    const Ground *ground = &a->ground;
    Wetting wet = ZEROED;
    wet.basin = lake_at(&ground->waters, ground->field.grid, hit->spot);
    wet.course = stream_at(&ground->waters, ground->field.grid, hit->spot);
    return wet;
}

/* Moves the sea out of the shares. A beam that met the tiers knows whether it met the sea. */
INLINE void wetting_take(Wetting *wet, Shares *s, const Tracer *a, const GroundHit *hit,
                         const GroundPoint *point, const Pattern *p) {
    const Palette *palette = &a->ground.palette;
    wetting_share(wet, palette, p->slope, 0.6f * p->fine + 0.5f * p->mottle, point->footprint_m);
    wet->sea = s->known * mix(s->sea, hit->afloat ? 1.0f : 0.0f, hit->tiered);
    wet->lake *= s->known;
    wet->stream *= s->known * (1 - s->snow);
    if (a->ground.field.grid.sea.present) {
        const float swash_m =
            a->ground.unit_m * (0.25f + 1.5f * minf(p->slope, 1)) * (1 + p->mottle * 0.5f);
        wet->damp = maxf(wet->damp, saturate(3 - 3 * (point->at_m.z - palette->sea_m) / swash_m));
    }
    s->sea = 0;
    s->gravel = wet->shingle;
    s->rock *= 1 - wet->shingle;
    s->snow *= 1 - wet->lake;
    s->woods *= 1 - wet->shingle;
}

/* `is_close` is a constant. */
INLINE void land_dress(const Tracer *a, Cell c, const Beam *beam, Surface *surface, bool is_close) {
    const Palette *palette = &a->ground.palette;
    const float nearness = is_close ? dress_nearness(a, beam, surface) : 0;
    const GroundHit hit = ground_hit_of(a, beam, surface);
    const GroundPoint point = ground_hit_point(a, &hit);
    const float depth_m = maxf(palette->sea_m - point.at_m.z, 0);
    if (hit.afloat && depth_m > sea_opaque_m(palette) && point.levels[COVER_KNOWN] >= 1) {
        surface->albedo = sea_color(palette, depth_m, palette->shallows);
        surface->normal = vec3(0, 0, 1);
        surface->facing = surface->openness = surface->water = surface->fetch = 1;
        shadow_aim(a, &hit, 0, surface);
        dress_finish(a, beam, surface, ground_ambience(&a->ground, hit.spot), false);
        return;
    }
    Wetting wet = wetting_find(a, &hit);
    wet.sea_depth_m = depth_m;
    Pattern p = material_pattern(palette, &point);
    Closeup close;
    if (is_close) {
        closeup_take(&close, a, beam, &hit, surface->distance_m, point,
                     waters_dry(wet.basin, wet.course, palette->cell_m));
        pattern_refine(&p, &close, nearness);
        wet.sea_depth_m = maxf(depth_m - hit.tiered * nearness * close.sculpt.height_m, 0);
    }
    Shares s = material_shares(palette, &point, &p);
    wetting_take(&wet, &s, a, &hit, &point, &p);
    if (is_close) {
        shares_fray(&s, &close, nearness);
    }
    const DryLand land =
        land_painted(land_natural(palette, &p, &s, point.levels[COVER_LUSH]), palette, &point, &p);
    const Material material = material_over(palette, &point, &p, &s, land);
    const Vec3 smooth = vec3_unit(vec3(-point.rise_east, -point.rise_north, 1));
    surface->albedo = material.albedo;
    surface->normal = a->is_plain ? smooth : material.normal;
    surface->openness = material.openness;
    if (is_close) {
        const float known = nearness * s.known;
        const Finish finish = texture_at(&close, palette, &s, land, smooth,
                                         point.at_m.z / a->ground.unit_m, beam->direction);
        const float craggy =
            0.4f * (1 - s.snow) * smoothstep(0.2f, 0.3f, land.rough) * saturate(8 * close.blur);
        const Vec3 normal = normal_bumped(
            vec3_unit(vec3_step(close.sculpt.normal, vec3_sub(material.normal, smooth), craggy)),
            finish.slope);
        surface->albedo = vec3_mix(surface->albedo, finish.albedo, known);
        surface->normal = vec3_mix(surface->normal, normal, known);
        /* A cleft of the sculpture may lie in one of the grain, and is not that much deeper. */
        const float cleft =
            maxf(material.openness * sculpt_openness(&close.sculpt, smooth), CLEFT_LEAST_OPEN);
        surface->openness =
            mix(material.openness,
                cleft * finish.openness * (1 - 0.4f * close.sculpt.stone.shelter), known);
    }
    woods_lay(palette, &material, surface->distance_m < tracer_trees(a, c, beam).end_m, nearness,
              surface);
    if (a->is_plain) {
        surface->facing = surface->openness = 1;
    }
    wetting_lay(surface, &wet, palette, &p, point.footprint_m, a->time_s);
    shadow_aim(a, &hit, a->is_plain ? 0 : (1 - surface->water) * material.relief_m, surface);
    dress_finish(a, beam, surface, ground_ambience(&a->ground, hit.spot), false);
}
