/* Left to itself, the orbit crosses the way to the sun at right angles, which keeps it as far from
 * midnight as its start allows. It is also highest by day, and so hurries through the night. */
#include "render/motion/circuit.h"

#include "base/memory.h"
#include "base/si.h"

#include <stdlib.h>

enum { COARSE_SOUNDINGS = 1 << 10, FINE_SOUNDINGS = 1 << 15 };

static const double USUAL_PERIAPSIS_RADII = 0.1, LEAST_USUAL_RELIEFS = 3;
static const double USUAL_ECCENTRICITY = 0.3;

/* Ground between two soundings may stand higher by this share of their distance. */
static const double UNSOUNDED_RISE = 0.25;

static double or_else(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

static void heights_choose(Conic *conic, const Body *body, const Scene *scene) {
    const SceneOrbit *keys = &scene->motion.orbit;
    const double usual_m =
        maxd(USUAL_PERIAPSIS_RADII * body->radius_m, LEAST_USUAL_RELIEFS * (double)body->relief_m);
    const double given_m = or_else(keys->periapsis_m, (double)scene->camera.height_m);
    const double low_m =
        body->radius_m + or_else(given_m, mind(usual_m, or_else(keys->apoapsis_m, usual_m)));
    const double high_m = maxd(body->radius_m + or_else(keys->apoapsis_m, 0), low_m);
    conic->periapsis = low_m;
    conic->e = isnan(given_m) && isnan(keys->apoapsis_m) ? USUAL_ECCENTRICITY
                                                         : (high_m - low_m) / (high_m + low_m);
}

/* The way it sets off, as parts east and north. */
static Vec3d heading_choose(const SceneOrbit *keys, double latitude_deg, Vec3d sun) {
    if (isnan(keys->inclination_deg)) {
        const Vec3d across = vec3d_unit(vec3d(sun.y, -sun.x, 0));
        return vec3d_length(across) < 0.5 ? vec3d(1, 0, 0)
                                          : vec3d_scale(across, across.x < 0 ? -1 : 1);
    }
    const double out = maxd(sine_cosine_of(latitude_deg).cosine, 1e-30);
    const double east = clampd(sine_cosine_of(keys->inclination_deg).cosine / out, -1, 1);
    return vec3d(east, (keys->southward ? -1 : 1) * sqrt(1 - east * east), 0);
}

Circuit circuit_plan(const Body *body, const Scene *scene, Vec3d sun) {
    const SceneOrbit *keys = &scene->motion.orbit;
    Circuit circuit = {.conic.gm = SI_G * body->mass_kg};
    Conic *conic = &circuit.conic;
    heights_choose(conic, body, scene);
    const double asked_deg = or_else(scene->camera.latitude_deg, 0);
    const double most_deg = 90 - fabs(90 - or_else(keys->inclination_deg, 90));
    const double latitude_deg = clampd(asked_deg, -most_deg, most_deg);
    circuit.is_moved = latitude_deg != asked_deg;
    const Basis start = basis_at(latitude_deg, or_else(scene->camera.longitude_deg, 0));
    const Vec3d ahead =
        basis_out_of(&start, heading_choose(keys, latitude_deg, basis_into(&start, sun)));
    const double anomaly_deg =
        or_else(keys->anomaly_deg,
                precise_atan2(vec3d_dot(ahead, sun), -vec3d_dot(start.z, sun)) / PRECISE_DEGREE);
    const Basis plane = {start.z, ahead, vec3d_cross(start.z, ahead)};
    conic->axes = basis_spun(&plane, sine_cosine_of(-anomaly_deg));
    circuit.first_deg = conic_mean_of(conic, anomaly_deg);
    const double axis_m = conic->periapsis / (1 - conic->e);
    circuit.period_s = 2 * PRECISE_PI * axis_m * sqrt(axis_m / conic->gm);
    return circuit;
}

Orbiter circuit_at(const Circuit *circuit, double time_s) {
    const double turns = time_s / circuit->period_s;
    return conic_at_mean(&circuit->conic, circuit->first_deg + 360 * (turns - floor(turns)));
}

/* By how much the half of it about the periapsis clears the ground, or with a `side` of -1 the
 * other half. A patch one sample high is a great circle. */
static double half_clearance_m(const Conic *conic, const Planet *planet, double side, int count) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    const double radius_m = planet->body.radius_m;
    const double cell_m = 4 * radius_m / count;
    const Basis middle = {vec3d_scale(conic->axes.y, side), conic->axes.z,
                          vec3d_scale(conic->axes.x, side)};
    float *on_device = DEVICE_NEW(device, float, 2 * count);
    planet_sample(
        planet, layout_of_patch(middle, cell_m, count, 1),
        &(Harvest){.shape = {[SHAPE_HEIGHT] = on_device, [SHAPE_WATER] = on_device + count}});
    float *heights_m = memory_new(2 * (size_t)count, sizeof *heights_m);
    device_download(device, heights_m, on_device, 2 * (size_t)count * sizeof *heights_m);
    device_release(device, mark);
    double least_m = INFINITY;
    for (int i = 0; i < count; i++) {
        const double half_tangent = (2.0 * i + 1) / count - 1;
        const double cosine =
            side * (1 - half_tangent * half_tangent) / (1 + half_tangent * half_tangent);
        const double out_m = conic->periapsis * (1 + conic->e) / (1 + conic->e * cosine);
        least_m =
            mind(least_m, out_m - radius_m - (double)maxf(heights_m[i], heights_m[count + i]));
    }
    free(heights_m);
    return least_m - UNSOUNDED_RISE * cell_m;
}

static double clearance_m(const Circuit *circuit, const Planet *planet, int count) {
    const double near_m = half_clearance_m(&circuit->conic, planet, 1, count);
    return mind(near_m, half_clearance_m(&circuit->conic, planet, -1, count));
}

/* A plan cannot know whether the closer look will be needed, and so takes it. */
bool circuit_is_clear(const Circuit *circuit, const Planet *planet, Error *error) {
    const bool is_live = device_is_live(planet->device);
    if (clearance_m(circuit, planet, COARSE_SOUNDINGS) > (double)planet->body.relief_m && is_live) {
        return true;
    }
    const double least_m = clearance_m(circuit, planet, FINE_SOUNDINGS);
    const double lowest_m = circuit->conic.periapsis - planet->body.radius_m;
    return least_m > 0 || !is_live ||
           FAIL_INPUT(error,
                      "the orbit would meet the ground, since it comes down to %.9g m; raise it by "
                      "at least %.0f m",
                      lowest_m, ceil(-least_m) + 1);
}
