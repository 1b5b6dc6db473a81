/* bounce = white × (fill + light of balls + (gloss + glow) / albedo), since a style multiplies it
 * by the albedo. Gloss is the GGX lobe (Walter and others 2007) with Schlick's Fresnel term and
 * Kelemen's visibility. */
#include "render/raster/resolve_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"
#include "render/marks.h"
#include "render/raster/rod.h"

#define LEAST_ALBEDO 0.004f
#define PLAIN_REFLECTANCE 0.04f
#define BRIGHTEST_GLINT 40.0f /* times white: more would only sparkle from frame to frame */
#define METAL_DIFFUSE 0.35f
#define PELLET_FILL 0.2f /* of the usual, so that a moon keeps its phase */
#define WISP_PIXELS 3.5
#define CREASES_A_TEXTURE 9.0
#define FLOAT_SLACK 5e-7 /* of a distance */

/* A surface before it is lit. */
typedef struct {
    Vec3 albedo, glow;
    Vec3 normal;
    Vec3d plane; /* the normal of its true shape */
    float gloss, metal;
    float unseen; /* the slope of what is too fine to tilt the normal */
    float thin;   /* the share of it that stands for all of something too thin to see */
    double lift;  /* how far it was moved from its true shape */
    uint32_t object;
    bool is_wisp;
} Patina;

KERNEL_INLINE Vec3 blend_of(Vec3 weights, Vec3 first, Vec3 second, Vec3 third) {
    return vec3_step(vec3_step(vec3_scale(first, weights.x), second, weights.y), third, weights.z);
}

KERNEL_INLINE Vec3 over_albedo(Vec3 light, Vec3 albedo) {
    return vec3(light.x / maxf(albedo.x, LEAST_ALBEDO), light.y / maxf(albedo.y, LEAST_ALBEDO),
                light.z / maxf(albedo.z, LEAST_ALBEDO));
}

/* Flat facets: each point takes the tilt of the nearest of some scattered ones. */
KERNEL_INLINE Vec3 crease_tilt(double u, double v, uint32_t seed) {
    const int column = floor_to_int((float)floor(u));
    const int row = floor_to_int((float)floor(v));
    float least = 9;
    uint32_t nearest = 0;
    for (int n = 0; n < 9; n++) {
        const int across = n % 3 - 1;
        const int down = n / 3 - 1;
        const uint32_t hash = hash2(seed, column + across, row + down);
        const float apart = length2((float)across + hash_unit(hash) - (float)(u - floor(u)),
                                    (float)down + hash_unit(hash << 16) - (float)(v - floor(v)));
        nearest = apart < least ? hash : nearest;
        least = minf(apart, least);
    }
    return vec3(2 * hash_unit(hash1(nearest, 0)) - 1, 2 * hash_unit(hash1(nearest, 1)) - 1,
                2 * hash_unit(hash1(nearest, 2)) - 1);
}

/* Two sizes of crease, askew to each other. Those that near a pixel's size become roughness. Their
 * shades differ too, for what they would mirror of their neighbours. */
KERNEL_INLINE void patina_crinkle(Patina *patina, const Figurine *figurine, Footprint foot) {
    const float width =
        maxf(length2(foot.across_u, foot.across_v), length2(foot.down_u, foot.down_v));
    Vec3 tilt = vec3_all(0);
    for (int k = 0; k < 2; k++) {
        const double often = CREASES_A_TEXTURE * (k ? 2.7 : 1);
        const double askew = k ? -0.7 : 0.4;
        const float seen = smoothstep(0.9f, 0.3f, width * (float)often);
        const float slope = figurine->crinkle * (k ? 0.6f : 1);
        tilt = vec3_step(tilt,
                         crease_tilt(often * (foot.u + askew * foot.v),
                                     0.6 * often * (foot.v - askew * foot.u), (uint32_t)k),
                         seen * slope);
        patina->unseen = length2(patina->unseen, (1 - seen) * slope);
    }
    patina->albedo = vec3_scale(patina->albedo, 1 + 0.6f * tilt.x);
    patina->normal = vec3_unit(vec3_add(
        patina->normal, vec3d_narrowed(basis_out_of(&figurine->axes, vec3_widened(tilt)))));
}

KERNEL_INLINE Patina trigon_patina(const resolve_surfaces_args *a, int primitive, double x,
                                   double y) {
    const Ensemble *ensemble = &a->ensemble;
    const Sightline line = viewport_sightline(&a->viewport, x, y);
    const Trigon trigon = ensemble_trigon(ensemble, primitive);
    const Vec3d outward = vec3d_unit(corners_normal(trigon.corners));
    Patina patina = ZEROED;
    patina.plane = vec3d_scale(outward, vec3d_dot(outward, line.along) > 0 ? -1 : 1);
    patina.normal = vec3d_narrowed(patina.plane);
    const Figurine *figurine = &trigon.posed->figurine;
    const StockCoating *coating = &ensemble->stock.coatings[trigon.triangle->coating];
    const StockVertex *first = &ensemble->stock.vertices[trigon.triangle->corners[0]];
    const StockVertex *second = &ensemble->stock.vertices[trigon.triangle->corners[1]];
    const StockVertex *third = &ensemble->stock.vertices[trigon.triangle->corners[2]];
    const Vec3d loose = trigon_weights(&trigon, line);
    const Vec3d held = vec3d(saturated(loose.x), saturated(loose.y), saturated(loose.z));
    const Vec3 weights = vec3d_narrowed(vec3d_scale(held, 1 / (held.x + held.y + held.z)));
    const Vec3 own = blend_of(weights, first->normal, second->normal, third->normal);
    if (vec3_dot(own, own) > 1e-6f) {
        const Vec3d smooth = vec3d_unit(basis_out_of(&figurine->axes, vec3_widened(own)));
        patina.normal =
            vec3d_narrowed(vec3d_scale(smooth, vec3d_dot(smooth, patina.plane) < 0 ? -1 : 1));
    }
    patina.albedo = vec3_mul(vec3_mul(coating->color, figurine->tint),
                             blend_of(weights, first->color, second->color, third->color));
    patina.glow = coating->glow;
    patina.gloss = coating->gloss;
    patina.metal = figurine->metal;
    patina.object = figurine->object;
    if (coating->width || figurine->crinkle > 0) {
        const Footprint foot = trigon_footprint(&trigon, &ensemble->stock, &a->viewport, x, y);
        if (coating->width) {
            const Vec3 color = texture_filtered(&ensemble->stock, coating, foot).color;
            patina.albedo = vec3_mul(patina.albedo, color);
            patina.glow = vec3_mul(patina.glow, color);
        }
        if (figurine->crinkle > 0) {
            patina_crinkle(&patina, figurine, foot);
        }
    }
    return patina;
}

/* What is thinner than a pixel or two would show any of its normals, by chance. It shows that of
 * the middle of its lit side instead. */
KERNEL_INLINE Patina rod_patina(const resolve_surfaces_args *a, int primitive, Sightline line,
                                double depth) {
    const Ensemble *ensemble = &a->ensemble;
    const Rod rod = ensemble_rod(ensemble, &a->viewport, primitive);
    const RodHit hit = rod_hit(&rod, &a->viewport, line);
    const Vec3d at = vec3d_scale(line.along, hit.depth);
    const Vec3d axis = vec3d_unit(vec3d_sub(rod.to, rod.from));
    const Vec3d between = vec3d_step(vec3d_unit(vec3d_sub(a->lamps.light.at, hit.center)),
                                     vec3d_unit(line.along), -1.05);
    const Vec3d mean = vec3d_unit(vec3d_step(between, axis, -0.99 * vec3d_dot(between, axis)));
    const double pixels = 2 * rod.radius / viewport_pixel(&a->viewport, depth);
    const double thin = smoothstepd(2.5, 1.5, pixels);
    const Vec3d round = vec3d_unit(vec3d_sub(at, hit.center));
    Patina patina = ZEROED;
    patina.plane = vec3d_unit(vec3d_step(vec3d_scale(round, 1 - thin), mean, thin));
    patina.normal = vec3d_narrowed(patina.plane);
    patina.thin = (float)thin;
    patina.is_wisp = pixels < WISP_PIXELS;
    patina.lift = 2 * thin * hit.radius;
    if (primitive < ensemble->first_pellet) {
        const Cord *cord = &ensemble->cords[primitive - ensemble->first_cord];
        patina.albedo = cord->color;
        patina.object = cord->object;
    } else {
        const Pellet *pellet = &ensemble->pellets[primitive - ensemble->first_pellet];
        patina.albedo = pellet->color;
        patina.object = pellet->object;
    }
    return patina;
}

KERNEL_INLINE float patina_roughness(const Patina *patina) {
    const float matt = 1 - patina->gloss;
    return length2(0.03f + 0.6f * matt * matt, 0.7f * patina->unseen);
}

KERNEL_INLINE Vec3 patina_reflectance(const Patina *patina, float cosine) {
    const Vec3 square = vec3_mix(vec3_all(PLAIN_REFLECTANCE), patina->albedo, patina->metal);
    const float slant = 1 - saturate(cosine);
    const float grazing = patina->gloss * slant * slant * slant * slant * slant;
    return vec3_scale(vec3_mix(square, vec3_all(1), grazing), saturate(4 * patina->gloss));
}

/* Where 1 is white that faces the key. */
KERNEL_INLINE Vec3 patina_glint(const Patina *patina, Vec3 to_eye, Vec3 to_key) {
    const Vec3 half = vec3_unit(vec3_add(to_eye, to_key));
    const float rough = patina_roughness(patina);
    const float cosine = saturate(vec3_dot(half, patina->normal));
    const float spread = 1 + cosine * cosine * (rough * rough - 1);
    const float turn = maxf(vec3_dot(half, to_key), 0.2f);
    const float lobe = rough * rough / (4 * spread * spread * turn * turn) *
                       saturate(vec3_dot(patina->normal, to_key));
    const Vec3 glint = vec3_scale(patina_reflectance(patina, turn), lobe);
    return vec3_scale(glint, BRIGHTEST_GLINT / (BRIGHTEST_GLINT + glint.y));
}

/* What it sends to the eye of all light but the key's, over its albedo. The fill is stronger from
 * above the camera and from its left, so that a dark side keeps its form. */
KERNEL_INLINE Vec3 patina_surroundings(const resolve_surfaces_args *a, const Patina *patina,
                                       Vec3d at, Vec3 to_eye, float fill) {
    const Lamplight *lamps = &a->lamps;
    const Vec3 to_fill = vec3d_narrowed(basis_out_of(&a->viewport.axes, vec3d(-0.48, -0.64, -0.6)));
    const float facing = vec3_dot(patina->normal, to_eye);
    const Vec3 onward = vec3_step(vec3_scale(to_eye, -1), patina->normal, 2 * facing);
    const float blur = 1.5f * patina_roughness(patina);
    Vec3 diffuse = vec3_all(fill * (1 + 0.7f * vec3_dot(patina->normal, to_fill)));
    Vec3 mirrored = vec3_all(fill * (1 + vec3_dot(onward, to_fill)));
    for (int k = 0; k < lamps->eclipser_count; k++) {
        const Ballshine shine = eclipser_shine(&lamps->eclipsers[k], &lamps->light, at);
        const float size = shine.sine * shine.sine;
        const float risen = (vec3_dot(patina->normal, shine.toward) + size) / (1 + size);
        const float within = vec3_dot(onward, shine.toward) - sqrtf(1 - size);
        diffuse = vec3_step(diffuse, shine.radiance, size * saturate(risen));
        mirrored = vec3_step(mirrored, shine.radiance, size * smoothstep(-blur, blur, within));
    }
    mirrored = vec3_mul(mirrored, patina_reflectance(patina, facing));
    return vec3_step(over_albedo(mirrored, patina->albedo), diffuse,
                     mix(1, METAL_DIFFUSE, patina->metal));
}

KERNEL_INLINE Surface patina_lit(const resolve_surfaces_args *a, Patina patina, Vec3d at,
                                 bool is_pellet) {
    const Lamplight *lamps = &a->lamps;
    const double distance = vec3d_length(at);
    const Vec3d to_key = vec3d_unit(vec3d_sub(lamps->light.at, at));
    const Vec3 to_eye = vec3d_narrowed(vec3d_scale(at, -1 / distance));
    const float cosine = vec3_dot(patina.normal, vec3d_narrowed(to_key));
    const double slack = FLOAT_SLACK * distance + patina.lift;
    const Receiver front = {at, patina.plane, slack};
    /* A style that has no light but its own still shows what glows by its colour. */
    patina.albedo = vec3(clampf(maxf(patina.albedo.x, 0.8f * patina.glow.x), LEAST_ALBEDO, 1),
                         clampf(maxf(patina.albedo.y, 0.8f * patina.glow.y), LEAST_ALBEDO, 1),
                         clampf(maxf(patina.albedo.z, 0.8f * patina.glow.z), LEAST_ALBEDO, 1));
    Surface surface = ZEROED;
    surface.albedo = patina.albedo;
    surface.distance_m = (float)distance;
    surface.normal = surface.ripple = vec3_add(patina.normal, vec3_all(0));
    surface.facing =
        maxf(cosine, 0) * mix(1, 0.8f, patina.thin) * mix(1, METAL_DIFFUSE, patina.metal) + 0.0f;
    surface.openness = is_pellet ? 1 : lamplight_openness(lamps, &front);
    surface.unshaded = eclipsers_light(lamps->eclipsers, lamps->eclipser_count, &lamps->light, at) *
                       lamplight_unshaded(lamps, &front);
    surface.fetch = patina.is_wisp ? FETCH_WISP : FETCH_BUILT;
    surface.lift_m = (float)slack;
    surface.object = patina.object;
    const float fill = lamps->light.fill * (is_pellet ? PELLET_FILL : 1);
    const Vec3 own = vec3_step(patina.glow, patina_glint(&patina, to_eye, vec3d_narrowed(to_key)),
                               surface.unshaded);
    surface.bounce =
        vec3_mul(lamps->light.white,
                 vec3_step(over_albedo(own, patina.albedo),
                           patina_surroundings(a, &patina, at, to_eye, fill), surface.openness));
    return surface;
}

RAGGED_KERNEL(resolve_surfaces, 60) {
    const int row = a->batch.first_row + c.y;
    const uint64_t glimpse = slate_row(&a->slate, a->viewport.width, a->batch.sample, row)[c.x];
    if (glimpse == GLIMPSE_NONE) {
        return;
    }
    const Subpixel offset = viewport_sample(&a->viewport, a->batch.sample);
    const double x = subpixel_place(c.x, offset.x);
    const double y = subpixel_place(row, offset.y);
    const Sightline line = viewport_sightline(&a->viewport, x, y);
    const double depth = 1 / maxd((double)glimpse_nearness(glimpse), 0.5 / (double)SURFACE_NONE);
    const Vec3d at = vec3d_scale(line.along, depth);
    if (vec3d_length(at) >= (double)a->batch.surfaces[c.i].distance_m) {
        return;
    }
    const int primitive = glimpse_primitive(glimpse);
    const Patina patina = primitive < a->ensemble.first_cord
                              ? trigon_patina(a, primitive, x, y)
                              : rod_patina(a, primitive, line, depth);
    a->batch.surfaces[c.i] = patina_lit(a, patina, at, primitive >= a->ensemble.first_pellet);
}

RAGGED_KERNEL(resolve_shadows, 40) {
    Surface *surface = &a->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY || surface->unshaded <= 0) {
        return;
    }
    const Subpixel offset = viewport_sample(&a->viewport, a->batch.sample);
    const Sightline line = viewport_sightline(&a->viewport, subpixel_place(c.x, offset.x),
                                              subpixel_place(a->batch.first_row + c.y, offset.y));
    const double distance = (double)surface->distance_m;
    const Receiver receiver = {vec3d_scale(vec3d_unit(line.along), distance),
                               vec3_widened(surface->normal), FLOAT_SLACK * distance};
    surface->unshaded *= lamplight_unshaded(&a->lamps, &receiver);
}
