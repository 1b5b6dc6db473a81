/* How a system's star lights a point in it. Places are offsets from the camera, along the system's
 * axes and in its units. Valid as C and as CUDA.
 *
 * Light does not weaken with distance, so that one exposure suits every body. 1 is all of it. */
#pragma once
#include "math/precise.h"

enum { STARLIGHT_MOST_OCCULTERS = 16 };

/* In radians. A point of mass still casts a penumbra this wide. */
#define STARLIGHT_LEAST_RADIUS 1e-5f

/* A level ray from the ground passes through this many times the air overhead. */
#define AIR_HORIZON_MASS 35.0f
#define AIR_TOP_IN_HEIGHTS 12

/* Air bends light into an umbra, as far as this angle. It is drawn far brighter than it is. */
#define AIR_BENDS 0.035f
#define UMBRA_LIGHT 0.22f

/* A ball that casts a shadow. */
typedef struct {
    Vec3d at;
    double radius;
    double air_height; /* over which its air thins to 37%; 0 if it has none */
    Vec3 air_depth;    /* optical, straight up */
    Vec3 albedo;
    int32_t body;
} Occulter;

typedef struct {
    Vec3d at;
    double radius;
    int occulter_count;
    Occulter occulters[STARLIGHT_MOST_OCCULTERS];
} Starlight;

INLINE void starlight_drop(Starlight *light, int body) {
    int kept = 0;
    for (int n = 0; n < light->occulter_count; n++) {
        light->occulters[kept] = light->occulters[n];
        kept += light->occulters[n].body != body;
    }
    light->occulter_count = kept;
}

/* The star as a point sees it. */
typedef struct {
    Vec3d toward;
    double distance;
    float radius; /* in radians */
} Sunbeam;

/* The angular radius of a ball, which is a right angle from within it. */
INLINE float ball_angle(double radius, double distance) {
    const double sine = radius < distance ? radius / distance : 1;
    return math_atan2((float)sine, (float)sqrt(1 - sine * sine));
}

/* What a chord cuts from a disc of radius 1, given half the angle that it spans. */
INLINE float segment_area(float angle) {
    const float square = angle * angle;
    return angle < 0.2f ? angle * square * (2.0f / 3 - square * (2.0f / 15))
                        : angle - 0.5f * math_sin(2 * angle);
}

/* The share of a disc that another leaves in sight, with their middles so far apart. */
INLINE float disc_spared(float radius, float other, float apart) {
    if (apart >= radius + other) {
        return 1;
    }
    const float ratio = other / radius;
    if (apart <= fabsf(radius - other)) {
        return maxf(1 - ratio * ratio, 0);
    }
    const float to_chord = ((apart - other) * (apart + other) + radius * radius) / (2 * apart);
    const float half_chord = sqrtf(maxf((radius - to_chord) * (radius + to_chord), 0));
    const float hidden = segment_area(math_atan2(half_chord, to_chord)) +
                         segment_area(math_atan2(half_chord, apart - to_chord)) * ratio * ratio;
    return saturate(1 - hidden / MATH_PI);
}

INLINE Sunbeam starlight_beam(const Starlight *light, Vec3d at) {
    const Vec3d away = vec3d_sub(light->at, at);
    const double distance = vec3d_length(away);
    const Sunbeam beam = {vec3d_unit(away), distance,
                          maxf(ball_angle(light->radius, distance), STARLIGHT_LEAST_RADIUS)};
    return beam;
}

/* How a beam from a point passes a ball's middle. */
typedef struct {
    double along, aside, distance;
} Flyby;

INLINE Flyby occulter_flyby(const Occulter *ball, const Sunbeam *beam, Vec3d at) {
    const Vec3d away = vec3d_sub(ball->at, at);
    const Flyby flyby = {vec3d_dot(away, beam->toward),
                         vec3d_length(vec3d_cross(away, beam->toward)),
                         maxd(vec3d_length(away), 1e-150)};
    return flyby;
}

INLINE bool occulter_is_missed(const Occulter *ball, const Sunbeam *beam, Flyby flyby) {
    return flyby.along >= beam->distance || (flyby.along > 0 ? flyby.aside : flyby.distance) >=
                                                ball->radius +
                                                    AIR_TOP_IN_HEIGHTS * ball->air_height +
                                                    2 * (double)beam->radius * flyby.distance;
}

/* What its air lets through, with Chapman's function taken as 1 / (sine + 1 / mass). Air that is
 * thin beside the star's disc dims little of it. */
INLINE Vec3 occulter_air_clear(const Occulter *ball, const Sunbeam *beam, Flyby flyby) {
    const bool is_ahead = flyby.along > 0;
    const double blurred = ball->air_height + 0.25 * (double)beam->radius * maxd(flyby.along, 0);
    const double heights = ((is_ahead ? flyby.aside : flyby.distance) - ball->radius) / blurred;
    const float rest = 1 / (1 + AIR_HORIZON_MASS * (float)(fabs(flyby.along) / flyby.distance));
    const float mass = AIR_HORIZON_MASS * (is_ahead ? 2 - rest : rest) *
                       (float)(ball->air_height / blurred) *
                       math_exp(-(float)clampd(heights, 0, 40));
    return vec3_exp(vec3_scale(ball->air_depth, -mass));
}

INLINE Vec3 occulter_passes(const Occulter *ball, const Sunbeam *beam, Flyby flyby) {
    const float radius = ball_angle(ball->radius, flyby.distance);
    const float apart =
        math_atan2((float)(flyby.aside / flyby.distance), (float)(flyby.along / flyby.distance));
    const float spared = disc_spared(beam->radius, radius, apart);
    if (ball->air_height <= 0) {
        return vec3_all(spared);
    }
    const float bent = UMBRA_LIGHT * smoothstep(AIR_BENDS, -0.3f * AIR_BENDS, radius - apart) *
                       smoothstep(4 * AIR_BENDS, AIR_BENDS, radius);
    return vec3_mix(vec3_scale(vec3(1, 0.27f, 0.07f), bent), occulter_air_clear(ball, beam, flyby),
                    spared);
}

/* What reaches a point past all the bodies but `own`. */
INLINE Vec3 starlight_passed(const Starlight *light, Vec3d at, int own) {
    const Sunbeam beam = starlight_beam(light, at);
    Vec3 passed = vec3_all(1);
    for (int n = 0; n < light->occulter_count; n++) {
        const Occulter *ball = &light->occulters[n];
        const Flyby flyby = occulter_flyby(ball, &beam, at);
        if (ball->body != own && !occulter_is_missed(ball, &beam, flyby)) {
            passed = vec3_mul(passed, occulter_passes(ball, &beam, flyby));
        }
    }
    return passed;
}

/* The same for their air alone. */
INLINE Vec3 starlight_tint(const Starlight *light, Vec3d at) {
    const Sunbeam beam = starlight_beam(light, at);
    Vec3 tint = vec3_all(1);
    for (int n = 0; n < light->occulter_count; n++) {
        const Occulter *ball = &light->occulters[n];
        const Flyby flyby = occulter_flyby(ball, &beam, at);
        if (ball->air_height > 0 && !occulter_is_missed(ball, &beam, flyby)) {
            tint = vec3_mul(tint, occulter_air_clear(ball, &beam, flyby));
        }
    }
    return tint;
}

/* The light that the other bodies give back to a point, as if it came from all round. From afar
 * each has the phases of a matt ball, and from near by the light of the ground below. */
INLINE Vec3 starlight_returned(const Starlight *light, Vec3d at, int own) {
    const Sunbeam beam = starlight_beam(light, at);
    Vec3 sum = vec3_all(0);
    for (int n = 0; n < light->occulter_count; n++) {
        const Occulter *ball = &light->occulters[n];
        const Flyby flyby = occulter_flyby(ball, &beam, at);
        const float cosine = math_cos(ball_angle(ball->radius, flyby.distance));
        const float lit = saturate((cosine - (float)(flyby.along / flyby.distance)) / (1 + cosine));
        const float luminance = ball->body == own ? 0 : lit * mix(1, lit * (2.0f / 3), cosine);
        sum = vec3_step(sum, ball->albedo, luminance * saturate(0.5f - 0.5f * cosine));
    }
    return sum;
}
