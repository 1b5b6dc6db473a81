/* Each body is taken on a Kepler orbit about whichever of the heaviest raises the greatest tide on
 * it. A cluster has no such bodies, so it is judged as a whole, from a sample. */
#include "orbit/system/timescales.h"

enum { MOST_RULERS = 16, CLUSTER_SAMPLE = 256, PARALLEL_BODIES = 4096 };

/* Of the whole mass, a body of a cluster has less than the first, and a lone ruler more than the
 * second. */
static const double CLUSTER_SHARE = 0.01;
static const double RULER_SHARE = 0.9;

/* An orbit that falls straight in counts as turning this near. */
static const double LEAST_PERIAPSIS_SHARE = 0.003;

/* Of distance over semi-major axis. Under this an orbit is a parabola that rounding has closed. */
static const double LEAST_BINDING = 1e-9;

/* The core of a cluster is about this much quicker than the whole. */
static const double CORE_HASTE = 4;

typedef struct {
    int bodies[MOST_RULERS + 1], count; /* heaviest first */
    int source_count;
    double mass; /* of all bodies */
} Rulers;

static Rulers rulers_find(const Roster *roster) {
    Rulers rulers = {0};
    for (int i = 0; i < roster->count; i++) {
        const double mass = roster->bodies[i].mass;
        if (mass > 0) {
            int place = rulers.count;
            for (; place > 0 && roster->bodies[rulers.bodies[place - 1]].mass < mass; place--) {
                rulers.bodies[place] = rulers.bodies[place - 1];
            }
            rulers.bodies[place] = i;
            rulers.count = mini(rulers.count + 1, MOST_RULERS);
            rulers.source_count++;
            rulers.mass += mass;
        }
    }
    if (rulers.source_count > MOST_RULERS &&
        roster->bodies[rulers.bodies[0]].mass < CLUSTER_SHARE * rulers.mass) {
        rulers.count = 0;
    }
    return rulers;
}

static double distance_between(const Orbiter *one, const Orbiter *other, double softening) {
    return sqrt(vec3d_chord2(one->at, other->at) + softening * softening);
}

/* Only one that is at least as heavy; or NULL. */
static const Orbiter *ruler_of(const Roster *roster, const Rulers *rulers, const Orbiter *body) {
    const Orbiter *best = NULL;
    double greatest = 0;
    for (int k = 0; k < rulers->count; k++) {
        const Orbiter *ruler = &roster->bodies[rulers->bodies[k]];
        const double distance = distance_between(body, ruler, 0);
        if (distance > 0 && ruler->mass >= body->mass &&
            ruler->mass > greatest * distance * distance * distance) {
            best = ruler;
            greatest = ruler->mass / (distance * distance * distance);
        }
    }
    return best;
}

static Timescales orbit_scales(const Orbiter *body, const Orbiter *ruler, const Laws *laws) {
    const double gm = laws->G * (body->mass + ruler->mass);
    const double distance = distance_between(body, ruler, laws->softening);
    const Vec3d velocity = vec3d_sub(body->velocity, ruler->velocity);
    const double binding = 2 / distance - vec3d_dot(velocity, velocity) / gm; /* 1 / a */
    const double swept = vec3d_length(vec3d_cross(vec3d_sub(body->at, ruler->at), velocity));
    const double latus = swept / gm * swept;
    const double nearest =
        clampd(latus / (1 + sqrt(maxd(1 - latus * binding, 0))),
               maxd(LEAST_PERIAPSIS_SHARE * distance,
                    maxd(laws->softening, laws->merge ? body->radius + ruler->radius : 0)),
               distance);
    const double quickest = nearest / sqrt(gm * maxd(2 / nearest - binding, 1 / nearest));
    const bool is_bound = binding * distance > LEAST_BINDING;
    const double radian = is_bound ? 1 / (binding * sqrt(gm * binding)) : (double)INFINITY;
    return (Timescales){.quickest = quickest,
                        .tightest = radian,
                        .longest = is_bound ? 2 * PRECISE_PI * radian : 0};
}

/* √(R³ / GM), where R is the harmonic mean of the distances between its bodies. */
static double cluster_time(const Roster *roster, const Rulers *rulers, const Laws *laws) {
    const Orbiter *sample[CLUSTER_SAMPLE];
    const int stride = (rulers->source_count + CLUSTER_SAMPLE - 1) / CLUSTER_SAMPLE;
    int count = 0;
    for (int i = 0, seen = 0; i < roster->count; i++) {
        if (roster->bodies[i].mass > 0 && seen++ % stride == 0) {
            sample[count++] = &roster->bodies[i];
        }
    }
    double sum = 0;
    int pairs = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            const double distance = distance_between(sample[i], sample[j], laws->softening);
            sum += distance > 0 ? 1 / distance : 0;
            pairs += distance > 0;
        }
    }
    const double radius = pairs > 0 ? pairs / sum : (double)INFINITY;
    return radius * sqrt(radius / (laws->G * rulers->mass));
}

Timescales timescales_of(const Roster *roster, const Laws *laws) {
    const Rulers rulers = rulers_find(roster);
    double quickest = (double)INFINITY;
    double tightest = (double)INFINITY;
    double longest = 0;
    if (rulers.count == 0 && rulers.source_count > 0) {
        tightest = cluster_time(roster, &rulers, laws);
        quickest = tightest / CORE_HASTE;
        longest = isfinite(tightest) ? 2 * PRECISE_PI * tightest : 0;
    }
    /* The least and the greatest do not depend on the order. */
#pragma omp parallel for reduction(min                                                             \
                                   : quickest, tightest)                                           \
    reduction(max                                                                                  \
              : longest) if (roster->count > PARALLEL_BODIES)
    for (int i = 0; i < roster->count; i++) {
        const Orbiter *ruler = ruler_of(roster, &rulers, &roster->bodies[i]);
        if (ruler) {
            const Timescales own = orbit_scales(&roster->bodies[i], ruler, laws);
            quickest = mind(own.quickest, quickest);
            tightest = mind(own.tightest, tightest);
            longest = maxd(own.longest, longest);
        }
    }
    const Orbiter *heaviest = rulers.count > 0 ? &roster->bodies[rulers.bodies[0]] : NULL;
    if (longest == 0 && heaviest) {
        longest =
            2 * PRECISE_PI * heaviest->radius * sqrt(heaviest->radius / (laws->G * heaviest->mass));
    }
    return (Timescales){quickest, tightest, longest,
                        heaviest && heaviest->mass > RULER_SHARE * rulers.mass};
}

double timescales_longest_of(const Orbiter *visitors, int count, const Roster *roster,
                             const Laws *laws) {
    const Rulers rulers = rulers_find(roster);
    double longest = 0;
    for (const Orbiter *visitor = visitors; visitor < visitors + count; visitor++) {
        const Orbiter *ruler = ruler_of(roster, &rulers, visitor);
        longest = ruler ? maxd(orbit_scales(visitor, ruler, laws).longest, longest) : longest;
    }
    return longest;
}
