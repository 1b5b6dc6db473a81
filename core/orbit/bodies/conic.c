/* Kepler's equation is solved in the form |1 - e| x + e tail(x) = M, where the tail is x - sin x or
 * sinh x - x. Both terms are positive, so nothing cancels; and the left side is convex, so Newton's
 * method falls steadily to the root from any bound above it. */
#include "orbit/bodies/conic.h"

#include "math/growth.h"

enum { MOST_NEWTON_STEPS = 64 };

/* The sign of x² in the series of the sine that belongs to each. */
typedef enum { CLOSED = -1, OPEN = 1 } Closure;

/* From -180 to 180, exactly. */
static double degrees_reduced(double degrees) {
    const double within = fmod(degrees, 360);
    return within > 180 ? within - 360 : within < -180 ? within + 360 : within;
}

SineCosine sine_cosine_of(double degrees) {
    const double within = degrees_reduced(degrees);
    const double quarters = floor(within / 90 + 0.5);
    const double sine = precise_sin((within - 90 * quarters) * PRECISE_DEGREE);
    const double cosine = sqrt(fmad(-sine, sine, 1));
    const SineCosine turned[] = {
        {sine, cosine}, {cosine, -sine}, {-sine, -cosine}, {-cosine, sine}};
    return turned[((int)quarters + 4) % 4];
}

Basis basis_spun(const Basis *axes, SineCosine by) {
    return (Basis){basis_out_of(axes, vec3d(by.cosine, by.sine, 0)),
                   basis_out_of(axes, vec3d(-by.sine, by.cosine, 0)), axes->z};
}

Basis basis_with_pole(Vec3d pole) {
    const double level = sqrt(pole.x * pole.x + pole.y * pole.y);
    const Vec3d hinge = level > 1e-100 ? vec3d(-pole.y / level, pole.x / level, 0) : vec3d(1, 0, 0);
    const Basis hinged = {hinge, vec3d_cross(pole, hinge), pole};
    return basis_spun(&hinged, (SineCosine){-hinge.y, hinge.x});
}

Basis conic_axes(const Basis *plane, double inclination_deg, double node_deg,
                 double periapsis_deg) {
    const Basis noded = basis_spun(plane, sine_cosine_of(node_deg));
    const SineCosine tilt = sine_cosine_of(inclination_deg);
    const Basis tilted = {noded.x, basis_out_of(&noded, vec3d(0, tilt.cosine, tilt.sine)),
                          basis_out_of(&noded, vec3d(0, -tilt.sine, tilt.cosine))};
    return basis_spun(&tilted, sine_cosine_of(periapsis_deg));
}

/* For x of 0 or more. */
static double tail_of(double x, Closure closure) {
    if (x > 1.5) {
        return closure == CLOSED ? x - precise_sin(x) : (precise_exp(x) - precise_exp(-x)) / 2 - x;
    }
    double sum = 1;
    for (int k = 21; k > 3; k -= 2) {
        sum = fmad((double)closure * x * x / (k * (k - 1)), sum, 1);
    }
    return x * x * x * sum / 6;
}

/* sin x or sinh x */
static double sine_of(double x, Closure closure) {
    return closure == CLOSED ? precise_sin(x) : x + tail_of(x, OPEN);
}

/* 1 - cos x or cosh x - 1 */
static double versine_of(double x, Closure closure) {
    const double half = sine_of(x / 2, closure);
    return 2 * half * half;
}

/* For a mean anomaly of 0 or more, and no more than π if the orbit is closed. */
static double kepler_solve(double e, double mean, Closure closure) {
    const double gap = fabs(1 - e);
    double x = mean / gap;
    x = e > 0.5 ? mind(x, precise_cbrt(12 * mean / e)) : x;
    x = mind(x,
             closure == CLOSED ? mind(PRECISE_PI, mean + e) : precise_log(2 + 2 * (mean + x) / e));
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        const double miss = fmad(e, tail_of(x, closure), fmad(gap, x, -mean));
        const double next = x - miss / fmad(e, versine_of(x, closure), gap);
        if (step > 0 && fabs(next - x) <= 1e-9 * x) {
            return next;
        }
        x = next;
    }
    return x;
}

static Orbiter state_in_plane(const Conic *conic, double x, double y, double vx, double vy) {
    return (Orbiter){.at = basis_out_of(&conic->axes, vec3d(x, y, 0)),
                     .velocity = basis_out_of(&conic->axes, vec3d(vx, vy, 0))};
}

/* D + D³/3 = M has the root w - 1/w; the form below is that, without its cancellation. */
static Orbiter parabola_at(const Conic *conic, double mean) {
    const double m = 1.5 * fabs(mean);
    const double w = precise_cbrt(m + sqrt(m * m + 1));
    const double d = 3 * mean / (w * w + 1 + 1 / (w * w));
    const double q = conic->periapsis;
    const double speed = sqrt(2 * conic->gm / q) / (1 + d * d);
    return state_in_plane(conic, q * (1 - d * d), 2 * q * d, -speed * d, speed);
}

Orbiter conic_at_mean(const Conic *conic, double anomaly_deg) {
    const double e = conic->e;
    const double mean = (e < 1 ? degrees_reduced(anomaly_deg) : anomaly_deg) * PRECISE_DEGREE;
    if (e == 1) {
        return parabola_at(conic, mean);
    }
    const Closure closure = e < 1 ? CLOSED : OPEN;
    const double x = kepler_solve(e, fabs(mean), closure);
    const double sine = mean < 0 ? -sine_of(x, closure) : sine_of(x, closure);
    const double versine = versine_of(x, closure);
    const double q = conic->periapsis;
    const double a = q / fabs(1 - e);
    const double root_p = sqrt(q * (1 + e));
    const double pace = sqrt(conic->gm) / fmad(a * e, versine, q);
    return state_in_plane(conic, fmad(-a, versine, q), sqrt(a) * root_p * sine,
                          -pace * sqrt(a) * sine, pace * root_p * fmad(closure, versine, 1));
}

/* 1 + e cos ν, which near the far end of a long orbit is better taken from the half angle. */
static double nearness_of(double e, double anomaly_deg) {
    const double half = sine_cosine_of(anomaly_deg / 2).cosine;
    return e < 2 ? fmad(2 * e * half, half, 1 - e) : fmad(e, sine_cosine_of(anomaly_deg).cosine, 1);
}

bool conic_reaches(const Conic *conic, double anomaly_deg) {
    return nearness_of(conic->e, anomaly_deg) > 0;
}

Orbiter conic_at_true(const Conic *conic, double anomaly_deg) {
    const SineCosine at = sine_cosine_of(anomaly_deg);
    const double half = sine_cosine_of(anomaly_deg / 2).cosine;
    const double p = conic->periapsis * (1 + conic->e);
    const double r = p / nearness_of(conic->e, anomaly_deg);
    const double speed = sqrt(conic->gm / p);
    return state_in_plane(conic, r * at.cosine, r * at.sine, -speed * at.sine,
                          speed * fmad(2 * half, half, conic->e - 1));
}

bool conic_through(const Orbiter *state, double gm, Conic *conic, double *anomaly_deg) {
    const double r = vec3d_length(state->at);
    const Vec3d out = vec3d_unit(state->at);
    const Vec3d turning = vec3d_cross(out, state->velocity);
    const double across = vec3d_length(turning);
    if (r == 0 || across == 0) {
        return false;
    }
    const double p_over_r = r * across * across / gm;
    const double e_cosine = p_over_r - 1;
    const double e_sine = r * across * vec3d_dot(out, state->velocity) / gm;
    const double e = sqrt(e_cosine * e_cosine + e_sine * e_sine);
    *anomaly_deg = e > 0 ? precise_atan2(e_sine, e_cosine) / PRECISE_DEGREE : 0;
    const Vec3d pole = vec3d_unit(turning);
    const Basis here = {out, vec3d_cross(pole, out), pole};
    *conic =
        (Conic){gm, r * p_over_r / (1 + e), e, basis_spun(&here, sine_cosine_of(-*anomaly_deg))};
    return true;
}

double conic_mean_of(const Conic *conic, double true_anomaly_deg) {
    const double e = conic->e;
    const SineCosine half = sine_cosine_of(degrees_reduced(true_anomaly_deg) / 2);
    const double x = 2 * precise_atan2(sqrt(1 - e) * fabs(half.sine), sqrt(1 + e) * half.cosine);
    const double mean = fmad(e, tail_of(x, CLOSED), (1 - e) * x) / PRECISE_DEGREE;
    return half.sine < 0 ? -mean : mean;
}
