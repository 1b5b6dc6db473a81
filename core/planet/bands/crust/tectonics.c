/* Plates are the Voronoi cells of random points, and each turns about a pole of its own. */
#include "planet/bands/crust/tectonics.h"

#include "planet/planet.h"

extern const Band PLATES_BAND;

enum { CIRCLE_STEPS = 360, SPACING_TRIES = 3, UNWARP_STEPS = 10 };

static const float LEAST_MOBILITY = 0.35f;
static const double CONTINENTAL_SHARE = 0.42;

double luck_between(uint32_t *luck, double low, double high) {
    *luck += HASH_STEP_X;
    return mixd(low, high, (double)hash_unit(hash_mix(*luck)));
}

Vec3d luck_direction(uint32_t *luck) {
    const double z = luck_between(luck, -1, 1);
    const double angle = luck_between(luck, 0, 2 * PRECISE_PI);
    const double out = sqrt(1 - z * z);
    return vec3d(out * precise_cos(angle), out * precise_sin(angle), z);
}

int tectonics_usual_count(const Body *body) {
    const float freedom = (body->mobility - LEAST_MOBILITY) / (1 - LEAST_MOBILITY);
    return freedom < 0 ? 1 : (int)mix(8, 20, freedom);
}

/* The loneliest of a few tries, so that plates differ in size and yet none is a sliver. */
static Vec3d middle_draw(const Plate *plates, int count, uint32_t *luck) {
    Vec3d best = {0, 0, 1};
    double widest = -1;
    for (int n = 0; n < SPACING_TRIES; n++) {
        const Vec3d middle = luck_direction(luck);
        double room = 4;
        for (int i = 0; i < count; i++) {
            room = mind(room, vec3d_chord2(middle, plates[i].middle));
        }
        if (room > widest) {
            widest = room;
            best = middle;
        }
    }
    return best;
}

static bool lies_between(const Tectonics *tectonics, int over, int under, Vec3d point) {
    const double own = vec3d_dot(point, tectonics->plates[over].middle);
    for (int i = 0; i < tectonics->count; i++) {
        if (i != over && i != under && vec3d_dot(point, tectonics->plates[i].middle) > own) {
            return false;
        }
    }
    return true;
}

/* Walks round the circle that is as far from one plate's middle as from the other's. False if the
 * plates do not touch. */
static bool margin_find(const Tectonics *tectonics, int over, int under, Margin *margin) {
    const Plate *upper = &tectonics->plates[over];
    const Plate *lower = &tectonics->plates[under];
    const Vec3d across = vec3d_unit(vec3d_sub(upper->middle, lower->middle));
    const double step = 2 * PRECISE_PI / CIRCLE_STEPS;
    const double sine = precise_sin(step);
    const double cosine = precise_cos(step);
    Vec3d point = vec3d_unit(vec3d_add(upper->middle, lower->middle));
    Vec3d sum = {0, 0, 0};
    int steps = 0;
    for (int n = 0; n < CIRCLE_STEPS; n++) {
        if (lies_between(tectonics, over, under, point)) {
            sum = steps < CIRCLE_STEPS / 2 ? vec3d_add(sum, point) : sum;
            steps++;
        }
        point = vec3d_step(vec3d_scale(point, cosine), vec3d_cross(across, point), sine);
    }
    const Vec3d middle = vec3d_unit(sum);
    const double angle = 0.5 * step * mini(steps, CIRCLE_STEPS / 2);
    const Vec3d closing = vec3d_cross(across, vec3d_sub(lower->spin, upper->spin));
    const double half = 2 * precise_sin(0.5 * angle) / precise_cos(0.5 * angle);
    const double length = angle + MARGIN_OVERRUN;
    *margin =
        (Margin){.axes = {vec3d_cross(across, middle), across, middle},
                 .closing = closing,
                 .half = half,
                 .bow = mind(0.3 * half, 0.1) * smoothstepd(0, 0.4, vec3d_dot(closing, middle)),
                 .reach = mind(sqrt(length * length + MARGIN_WIDTH * MARGIN_WIDTH), 1.7),
                 .continents = (over < tectonics->continents) + (under < tectonics->continents)};
    return steps > 2;
}

void tectonics_draw(Tectonics *tectonics, Device *device, uint32_t seed, int count) {
    uint32_t luck = hash_mix(seed);
    tectonics->count = count;
    tectonics->continents = (int)(CONTINENTAL_SHARE * count + 0.5);
    for (int i = 0; i < count; i++) {
        tectonics->plates[i].middle = middle_draw(tectonics->plates, i, &luck);
        const Vec3d pole = luck_direction(&luck);
        tectonics->plates[i].spin = vec3d_scale(pole, luck_between(&luck, 0.5, 1.1));
    }
    int found = 0;
    for (int over = 0; over < count; over++) {
        for (int under = over + 1; under < count && found < MOST_MARGINS; under++) {
            if (margin_find(tectonics, over, under, &tectonics->margins[found])) {
                tectonics->margins[found++].seed = hash2(seed, over, under);
            }
        }
    }
    Margin *list = DEVICE_NEW(device, Margin, MOST_MARGINS);
    device_upload(device, list, tectonics->margins, sizeof tectonics->margins);
    tectonics->there = (Margins){list, found, hash1(seed, -1)};
}

void tectonics_find(Tectonics *tectonics, const Stage *stage) {
    const Stage *plates = planet_stage(stage->planet, &PLATES_BAND);
    if (plates) {
        *tectonics = *(const Tectonics *)plates->state;
    } else {
        tectonics_draw(tectonics, stage->device, stage->seed, tectonics_usual_count(stage->body));
    }
}

/* Steps part of the way towards the goal each time, since whole steps would circle round it. */
Vec3d tectonics_unwarp(const Tectonics *tectonics, Vec3d point) {
    Vec3d direction = point;
    for (int n = 0; n < UNWARP_STEPS; n++) {
        Vec3d warped = direction;
        for (int octave = 0; octave < WARP_OCTAVES; octave++) {
            const Solid solid = warp_solid(tectonics->there.warp_seed, octave);
            warped = warp_push(&solid, direction, warped);
        }
        direction = vec3d_unit(vec3d_step(direction, vec3d_sub(point, vec3d_unit(warped)), 0.6));
    }
    return direction;
}
