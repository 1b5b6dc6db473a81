/* Eddies are carried with the mean wind (Taylor 1938), and slide across it so that they change on
 * the way. No part of the velocity varies along its own axis, so the air neither gathers nor thins.
 */
#include "orbit/ropes/breeze.h"

#include "math/noise.h"

enum { PERIOD = 1024 };

static const double NOISE_DEVIATION = 0.3;
/* The smaller eddies' share of the speed is near the cube root of their share of the size. */
static const double SMALL_SIZE = 0.37, LARGE_SHARE = 0.85, SMALL_SHARE = 0.53;

/* Wrapped, so that floats stay fine at any time and place. */
static float wrapped(double x) {
    return (float)clampd(x - PERIOD * floor(x * (1.0 / PERIOD)), 0, PERIOD);
}

static double eddy(uint32_t seed, double x, double y) {
    return (double)noise_periodic(seed, wrapped(x), wrapped(y), PERIOD, PERIOD);
}

static Vec3d eddies(uint32_t seed, Vec3d at, double slid) {
    return vec3d(eddy(hash1(seed, 0), at.y + 0.31 * slid + 0.3, at.z + 0.43 * slid + 0.6),
                 eddy(hash1(seed, 1), at.z - 0.47 * slid + 0.1, at.x + 0.23 * slid + 0.8),
                 eddy(hash1(seed, 2), at.x - 0.29 * slid + 0.4, at.y - 0.41 * slid + 0.7));
}

Vec3d breeze_at(const Breeze *breeze, Vec3d at, double time) {
    const double speed = vec3d_length(breeze->velocity);
    const Vec3d place = vec3d_scale(vec3d_step(at, breeze->velocity, -time), 1 / breeze->gust_size);
    const double slid = speed * time / breeze->gust_size;
    const Vec3d large = eddies(breeze->seed, place, slid);
    const Vec3d small = eddies(~breeze->seed, vec3d_scale(place, 1 / SMALL_SIZE), slid);
    const Vec3d gust = vec3d_step(vec3d_scale(large, LARGE_SHARE), small, SMALL_SHARE);
    return vec3d_step(breeze->velocity, gust, breeze->gustiness * speed / NOISE_DEVIATION);
}
