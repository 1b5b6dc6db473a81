/* The light that reaches any point of a scene. Illuminance is in lux and luminance in cd/m², each
 * in the three primaries of sRGB. Valid as C and as CUDA. */
#pragma once
#include "render/air/air.h"
#include "render/air/shell.h"
#include "render/clouds/cloud_shade.h"
#include "render/light.h"
#include "render/shade_map.h"

typedef struct {
    float radius_m; /* of the planet, at height 0 */
    Air air;
    Shell shell;
    int is_adrift, is_floating; /* as in a subject's bounds */
    /* The key light casts the shadows: the sun, or late in twilight the moon. The other lights only
     * the air, and may have no lux. */
    Light key, other;
    Vec3 glow; /* of the night sky, from all round */
    ShadeMap shade;
    CloudShade clouds;
} Lighting;

/* A point, with what every question about its light needs. */
typedef struct {
    Vec3 at_m, up;
    float height_m; /* in the air's model */
} Place;

INLINE Place lighting_place(const Lighting *lighting, Vec3 at_m) {
    const Place place = {at_m, globe_up(lighting->radius_m, at_m),
                         globe_height(lighting->radius_m, at_m) * maxf(lighting->shell.stretch, 1)};
    return place;
}

/* The key light's lux after the air and the planet's shadow, but before any other shadow. */
INLINE Vec3 lighting_key_clear(const Lighting *lighting, Place place) {
    const Light *key = &lighting->key;
    if (lighting->is_adrift && lighting->air.model.depth_m <= 0) {
        return key->lux;
    }
    const float rise = shell_rise(&lighting->shell, vec3_dot(place.up, key->toward));
    return vec3_mul(key->lux, air_sunlight(&lighting->air, place.height_m, rise, key->radius));
}

/* The same under the clouds and the fog. */
INLINE Vec3 lighting_key(const Lighting *lighting, Place place) {
    return vec3_scale(lighting_key_clear(lighting, place),
                      cloud_shade_light(&lighting->clouds, place.at_m, place.height_m));
}

INLINE Vec3 lighting_sky_from(const Lighting *lighting, const Light *light, Place place,
                              Vec3 normal) {
    const float rise = vec3_dot(place.up, light->toward);
    const Vec3 sunward = vec3_unit(vec3_step(light->toward, place.up, -rise));
    return vec3_mul(light->lux,
                    air_skylight(&lighting->air, place.height_m, shell_rise(&lighting->shell, rise),
                                 vec3_dot(normal, place.up), vec3_dot(normal, sunward)));
}

/* The mean luminance of as much of a clear sky as a surface with this normal faces. */
INLINE Vec3 lighting_sky_clear(const Lighting *lighting, Place place, Vec3 normal) {
    const Vec3 sky =
        vec3_add(lighting->glow, lighting_sky_from(lighting, &lighting->key, place, normal));
    return lighting->other.lux.y > 0
               ? vec3_add(sky, lighting_sky_from(lighting, &lighting->other, place, normal))
               : sky;
}

/* The same with the clouds. */
INLINE Vec3 lighting_sky(const Lighting *lighting, Place place, Vec3 normal) {
    return cloud_shade_sky(&lighting->clouds, lighting_sky_clear(lighting, place, normal),
                           place.at_m, place.height_m);
}
