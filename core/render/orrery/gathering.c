/* Takes every single body and ship and a sample of each swarm, and leaves out the outliers. */
#include "render/orrery/gathering.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHIPS = 64, MOST_WHOLE = 256, WHOLE_COHORT = 64, SWARM_SAMPLES = 448 };

/* Outliers are no more than one in so many, and so many times as far out as the next. */
enum { OUTLIERS_ONE_IN = 10 };
static const double OUTLIER_RATIO = 16;

/* A swarm's thin fringe begins at so many times the radius that holds this share of it. */
static const double SWARM_CORE = 0.8, SWARM_FRINGE = 1.35;

/* Sorts them. */
static double quantile(double *values, int count, double share) {
    doubles_sort(values, (size_t)count);
    return values[(int)(share * (count - 1))];
}

double outliers_bound(const double *lengths, int count) {
    double *sorted = memory_new((size_t)count + 1, sizeof *sorted);
    memcpy(sorted, lengths, (size_t)count * sizeof *sorted);
    double bound = count ? quantile(sorted, count, 1) : 0;
    for (int out = 1; out <= maxi(count / OUTLIERS_ONE_IN, 1) && out <= count - 2; out++) {
        const double next = sorted[count - 1 - out];
        bound = next > 0 && sorted[count - out] > OUTLIER_RATIO * next ? next : bound;
    }
    free(sorted);
    return bound;
}

static void member_add(Gathering *gathering, System *system, Actor actor, int swarm) {
    if (gathering->count < GATHERING_MOST) {
        const Roster *roster = &system_charter(system)->roster;
        const Orbiter first = swarm < 0 ? actor_state(system, actor) : roster->bodies[actor.index];
        gathering->members[gathering->count++] = (Attendee){actor, first, swarm};
    }
}

static void members_list(Gathering *gathering, System *system) {
    const Charter *charter = system_charter(system);
    const Roster *roster = &charter->roster;
    int swarms = 0;
    for (const Cohort *cohort = roster->cohorts; cohort < roster->cohorts + roster->cohort_count;
         cohort++) {
        const int count = cohort->count <= WHOLE_COHORT ? cohort->count : 0;
        for (int i = 0; i < count && gathering->count < MOST_WHOLE; i++) {
            member_add(gathering, system, actor_of_body(cohort->first + i), -1);
        }
        swarms += cohort->count > WHOLE_COHORT;
    }
    for (int i = 0; i < mini(charter->armada.ship_count, MOST_SHIPS); i++) {
        member_add(gathering, system, (Actor){ACTOR_SHIP, i}, -1);
    }
    for (int c = 0; c < roster->cohort_count; c++) {
        const Cohort *cohort = &roster->cohorts[c];
        const int samples = cohort->count > WHOLE_COHORT
                                ? clampi(SWARM_SAMPLES / maxi(swarms, 1), 1, cohort->count)
                                : 0;
        for (int64_t n = 0; n < samples; n++) {
            member_add(gathering, system,
                       actor_of_body(cohort->first + (int)(n * cohort->count / samples)), c);
        }
    }
}

static Vec3d members_median(const Gathering *gathering) {
    double parts[3][GATHERING_MOST];
    for (int i = 0; i < gathering->count; i++) {
        parts[0][i] = gathering->members[i].first.at.x;
        parts[1][i] = gathering->members[i].first.at.y;
        parts[2][i] = gathering->members[i].first.at.z;
    }
    return vec3d(quantile(parts[0], gathering->count, 0.5),
                 quantile(parts[1], gathering->count, 0.5),
                 quantile(parts[2], gathering->count, 0.5));
}

/* The swarm's samples stand side by side. */
static double swarm_bound(const Gathering *gathering, const double *distances, int first) {
    double own[GATHERING_MOST];
    int count = 0;
    for (int i = first;
         i < gathering->count && gathering->members[i].swarm == gathering->members[first].swarm;
         i++) {
        own[count++] = distances[i];
    }
    return count ? SWARM_FRINGE * quantile(own, count, SWARM_CORE) : 0;
}

/* Returns how far from the middle the farthest that is left lies. */
static double outliers_drop(Gathering *gathering, Vec3d middle) {
    double distances[GATHERING_MOST] = {0};
    for (int i = 0; i < gathering->count; i++) {
        const Orbiter *first = &gathering->members[i].first;
        distances[i] = vec3d_length(vec3d_sub(first->at, middle)) + maxd(first->radius, 0);
    }
    const double bound = outliers_bound(distances, gathering->count);
    double own_bound = bound;
    int swarm = -1;
    int kept = 0;
    for (int i = 0; i < gathering->count; i++) {
        if (gathering->members[i].swarm != swarm) {
            swarm = gathering->members[i].swarm;
            own_bound = mind(bound, swarm_bound(gathering, distances, i));
        }
        if (distances[i] <= own_bound) {
            gathering->members[kept++] = gathering->members[i];
        }
    }
    gathering->count = kept;
    return bound;
}

void center_add(Orbiter *center, const Orbiter *body, double weight) {
    if (weight > 0) {
        center->mass += weight;
        const double share = weight / center->mass;
        center->at = vec3d_step(center->at, vec3d_sub(body->at, center->at), share);
        center->velocity =
            vec3d_step(center->velocity, vec3d_sub(body->velocity, center->velocity), share);
    }
}

void gathering_choose(Gathering *gathering, System *system) {
    *gathering = (Gathering){0};
    members_list(gathering, system);
    if (gathering->count == 0) {
        return;
    }
    const Vec3d middle = members_median(gathering);
    const double bound = outliers_drop(gathering, middle);
    const Roster *roster = &system_charter(system)->roster;
    for (const Orbiter *body = roster->bodies; body < roster->bodies + roster->count; body++) {
        const bool is_within = vec3d_length(vec3d_sub(body->at, middle)) <= bound;
        center_add(&gathering->center, body, is_within ? body->mass : 0);
    }
    double whole_mass = 0;
    for (int i = 0; i < gathering->count; i++) {
        whole_mass += gathering->members[i].swarm < 0 ? gathering->members[i].first.mass : 0;
    }
    gathering->drifts = gathering->center.mass > 2 * whole_mass;
}

int gathering_find(const Gathering *gathering, Actor actor) {
    for (int i = 0; i < gathering->count; i++) {
        if (actors_are_one(gathering->members[i].actor, actor)) {
            return i;
        }
    }
    return -1;
}

bool gathering_has(const Gathering *gathering, Actor actor) {
    return gathering_find(gathering, actor) >= 0;
}

Orbiter gathering_center(const Gathering *gathering, System *system) {
    Orbiter center = gathering->center;
    if (gathering->drifts) {
        center.at = vec3d_step(center.at, center.velocity, system_time(system));
        return center;
    }
    const bool has_mass = center.mass > 0;
    center = (Orbiter){0};
    for (const Attendee *member = gathering->members;
         member < gathering->members + gathering->count; member++) {
        if (!has_mass || (member->swarm < 0 && member->first.mass > 0)) {
            const Orbiter state = actor_state(system, member->actor);
            center_add(&center, &state, has_mass ? state.mass : !orbiter_is_gone(&state));
        }
    }
    return center;
}
