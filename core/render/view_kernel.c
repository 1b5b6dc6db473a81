/* radiance = albedo × (sun × cosine × shadow + sky × openness + bounce), seen through the air.
 * Water adds the sky that it mirrors, by Schlick's form of Fresnel's law, and the sea glitters. */
#include "render/view_kernel.h"

#include "device/dialect.h"
#include "render/trees.h"

typedef view_expose_args Args;

/* A point to be lit. */
typedef struct {
    Vec3 at_m;
    Spot spot;
    Vec3 albedo, normal;
    float openness;
    float facing; /* the cosine to the sun, or what stands for it */
    float lift_m; /* where its shadow ray starts */
    float blur_m; /* and how wide */
    float water, sea;
    Vec3 ripple;
    bool in_woods; /* trees may shade it */
} Surface;

enum { FIRST_LEVEL = 7, STAND_IN_TREES = 8 };

#define WAVE_TILT 0.09f
#define GLITTER 8.0f
#define GLITTER_FOCUS 40.0f

/* The distance to the ground or to the sea. */
KERNEL_FUNCTION float trace(const Args *a, Ray ray, float near_m, int level) {
    const float above_m = ray.origin_m.z - a->ground.palette.sea_m;
    const bool lands = above_m < -ray.direction.z * a->far_m;
    const float far_m = lands ? maxf(above_m, 0) / maxf(-ray.direction.z, 1e-12f) : a->far_m;
    const float land_m = march_hit(&a->ground.field, ray, near_m, far_m, level);
    return lands ? minf(land_m, far_m) : land_m;
}

KERNEL_FUNCTION TreeHit trace_trees(const Args *a, Ray ray, float near_m, float far_m) {
    ray.origin_m = ray_at(ray, near_m);
    TreeHit hit = trees_hit(&a->ground, ray, far_m - near_m);
    hit.distance_m += near_m;
    return hit;
}

KERNEL_INLINE bool near_woods(const Args *a, Vec3 at_m) {
    const Spot spot = heightfield_spot(&a->ground.field, at_m.x, at_m.y);
    return ground_level(&a->ground, spot, COVER_FOREST) > 0.15f;
}

KERNEL_INLINE Surface ground_surface(const Args *a, Ray ray, float distance_m, bool with_trees) {
    const Ground *ground = &a->ground;
    Surface surface;
    surface.at_m = ray_at(ray, distance_m);
    surface.spot = heightfield_spot(&ground->field, surface.at_m.x, surface.at_m.y);
    surface.at_m.z = ground_bed_m(ground, surface.at_m, surface.spot);
    const bool afloat = surface.at_m.z < ground->palette.sea_m;
    const Lie lie = heightfield_lie(&ground->field, surface.spot);
    const Vec3 smooth =
        afloat ? vec3(0, 0, 1) : vec3_unit(vec3(-lie.rise_east, -lie.rise_north, 1));
    const float slant = maxf(fabsf(vec3_dot(smooth, ray.direction)), 0.1f);
    const float footprint_m = distance_m * a->detail * smooth.z / sqrtf(slant);
    const Material material = ground_material(ground, surface.at_m, surface.spot, lie, footprint_m);
    surface.at_m.z = maxf(surface.at_m.z, ground->palette.sea_m);
    surface.normal = material.normal;
    surface.facing = maxf(vec3_dot(material.normal, a->sky.sun.toward), 0);
    surface.openness = material.openness;
    surface.water = material.water;
    surface.sea = material.sea;
    surface.ripple = material.ripple;
    surface.blur_m = march_blur_m(&ground->field, lie);
    surface.lift_m = surface.blur_m + maxf(material.relief_m, 0);
    surface.in_woods = with_trees && near_woods(a, surface.at_m);
    if (with_trees) {
        surface.albedo = vec3_mix(material.albedo, ground->palette.forest, 0.8f * material.woods);
        surface.openness *= 1 - 0.55f * material.woods;
    } else {
        surface.albedo = material_wooded(&ground->palette, &material);
        surface.facing *= 1 - 0.3f * material.woods;
        surface.openness *= 1 - 0.25f * material.woods;
    }
    return surface;
}

KERNEL_INLINE Surface tree_surface(const Args *a, Ray ray, const TreeHit *tree) {
    const Palette *palette = &a->ground.palette;
    const uint32_t looks = hash_mix(tree->hash);
    Surface surface;
    surface.at_m = ray_at(ray, tree->distance_m);
    surface.spot = heightfield_spot(&a->ground.field, surface.at_m.x, surface.at_m.y);
    const Vec3 in_stands = vec3_scale(surface.at_m, 1 / (STAND_IN_TREES * palette->tree_height_m));
    const float stand =
        noise_perlin(3, clampf(in_stands.x, -1e6f, 1e6f), clampf(in_stands.y, -1e6f, 1e6f));
    surface.albedo =
        material_tint(palette->forest, 0.6f * tree_trait(looks, 0) - 0.1f - 0.6f * stand,
                      0.3f * (tree_trait(looks, 1) - 0.4f) - 0.2f * stand);
    surface.normal = tree->normal;
    /* Light passes some way round and through a crown. */
    surface.facing = saturate(0.25f + 0.65f * vec3_dot(tree->normal, a->sky.sun.toward));
    surface.openness = mix(0.4f, 1.1f, tree->rise);
    surface.blur_m = 0.1f * palette->tree_height_m;
    surface.lift_m = surface.blur_m;
    surface.water = 0;
    surface.sea = 0;
    surface.ripple = vec3(0, 0, 1);
    surface.in_woods = true;
    return surface;
}

KERNEL_INLINE float sunlight_on(const Args *a, const Surface *surface) {
    const Sun *sun = &a->sky.sun;
    const Vec3 from_m = vec3(surface->at_m.x, surface->at_m.y, surface->at_m.z + surface->lift_m);
    float light =
        march_sunlight(&a->ground.field, from_m, sun->toward, sun->radius, surface->blur_m);
    if (light > 0 && surface->in_woods) {
        const float tall_m = a->ground.palette.tree_height_m;
        const Ray ray = {surface->at_m, sun->toward};
        light *=
            trace_trees(a, ray, 0.02f * tall_m, 2 * tall_m).distance_m < MARCH_MISS ? 0.15f : 1;
    }
    return light;
}

KERNEL_INLINE Vec3 surface_radiance(const Args *a, Ray ray, const Surface *surface) {
    const Sky *sky = &a->sky;
    const Ambience ambience = ground_ambience(&a->ground, surface->spot);
    const float sunny = surface->facing > 0 ? sunlight_on(a, surface) : 0;
    const float sunlit = surface->facing * sunny;
    /* The sky is brighter above and on the sun's side, which gives form to what lies in shadow. */
    const float skyward =
        0.55f + 0.55f * surface->normal.z + 0.3f * vec3_dot(surface->normal, sky->sun.toward);
    const Vec3 ambient = vec3_step(ambience.bounce, sky->ambient, ambience.openness * skyward);
    const Vec3 light = vec3_step(vec3_scale(ambient, surface->openness), sky->sun.light, sunlit);
    const Vec3 radiance = vec3_mul(surface->albedo, light);
    if (surface->water <= 0) {
        return radiance;
    }
    const float cosine = vec3_dot(ray.direction, surface->ripple);
    const Vec3 bounced = vec3_step(ray.direction, surface->ripple, -2 * cosine);
    /* Waves too small to see turn their near sides to the eye, and so mirror higher sky. */
    const float rise = fabsf(bounced.z) + WAVE_TILT * surface->sea;
    const Ray mirrored = {vec3(surface->at_m.x, surface->at_m.y, surface->at_m.z + surface->lift_m),
                          vec3_unit(vec3(bounced.x, bounced.y, rise))};
    const float grazing = 1 - mirrored.direction.z;
    const float fresnel = 0.02f + 0.98f * grazing * grazing * grazing * grazing * grazing;
    const float off_sun = 1 - vec3_dot(mirrored.direction, sky->sun.toward);
    const float glitter = GLITTER * surface->sea * sunny * math_exp(-GLITTER_FOCUS * off_sun);
    const Vec3 seen = vec3_step(sky_light(sky, mirrored), sky->sun.light, glitter);
    return vec3_mix(radiance, seen, 0.6f * fresnel * surface->water);
}

/* Trees stand where a ray first comes within their height of the ground, or else just before it
 * lands. What it passes between the two is left out. */
KERNEL_INLINE TreeHit first_tree(const Args *a, Ray ray, float canopy_m, float ground_m,
                                 float end_m) {
    const float reach_m = trees_reach_m(&a->ground);
    const float searched_m = minf(ground_m, canopy_m + reach_m);
    TreeHit tree = tree_miss();
    if (canopy_m < end_m &&
        (near_woods(a, ray_at(ray, canopy_m)) || near_woods(a, ray_at(ray, searched_m)))) {
        tree = trace_trees(a, ray, canopy_m, ground_m);
    }
    if (tree.distance_m >= MARCH_MISS && searched_m < ground_m && ground_m < end_m &&
        near_woods(a, ray_at(ray, ground_m))) {
        tree = trace_trees(a, ray, ground_m - reach_m, ground_m);
    }
    return tree;
}

/* `chance`, from 0 to 1, spreads the change from single trees to plain forest over the samples. */
KERNEL_INLINE Vec3 ray_radiance(const Args *a, Ray ray, float chance) {
    const float tall_m = a->ground.palette.tree_height_m;
    const float trees_end_m = mix(0.2f, 0.5f, chance) * tall_m / a->detail;
    /* A ray lowered by a tree's height meets the ground where the true one enters the woods. */
    Ray lowered = ray;
    lowered.origin_m.z -= tall_m;
    const float canopy_m = trace(a, lowered, 0, FIRST_LEVEL);
    float distance_m = canopy_m < MARCH_MISS ? trace(a, ray, canopy_m, 0) : MARCH_MISS;
    const TreeHit tree = first_tree(a, ray, canopy_m, distance_m, trees_end_m);
    const bool on_tree = tree.distance_m < distance_m;
    distance_m = minf(distance_m, tree.distance_m);
    if (distance_m >= MARCH_MISS) {
        return vec3_add(sky_light(&a->sky, ray), sun_disc(&a->sky.sun, ray.direction));
    }
    const Surface surface = on_tree ? tree_surface(a, ray, &tree)
                                    : ground_surface(a, ray, distance_m, distance_m < trees_end_m);
    const Veil veil = sky_veil(&a->sky, ray, distance_m);
    const Vec3 seen = vec3_add(vec3_mul(surface_radiance(a, ray, &surface), veil.clear), veil.glow);
    const float faded = smoothstep(0.2f * a->far_m, a->far_m, distance_m);
    return faded > 0 ? vec3_mix(seen, sky_light(&a->sky, ray), faded) : seen;
}

RAGGED_KERNEL(view_expose, 2000) {
    const int y = a->pass.first_row + c.y;
    const int pixel = y * a->film.width + c.x;
    const float offset = hash_unit(hash2(0, c.x, y));
    Vec3 sum = a->pass.first_sample > 0 ? a->film.light[pixel] : vec3_all(0);
    for (int n = a->pass.first_sample; n < a->pass.first_sample + a->pass.samples; n++) {
        const FilmPoint point = film_sample(&a->film, n);
        const Ray ray = camera_ray(&a->camera, (float)c.x + point.x, (float)y + point.y);
        sum = vec3_add(sum, ray_radiance(a, ray, ((float)n + offset) / (float)a->film.samples));
    }
    a->film.light[pixel] = sum;
}
