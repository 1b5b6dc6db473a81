/* Chooses each trail's frame and length, and keeps its last samples in a ring. */
#include "render/orrery/spoor.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LEAST_SAMPLES = 96, MOST_SAMPLES = 2048 };

/* A trail ends before its own head comes round again. */
static const double ORBIT_SHARE = 0.92;

/* A cubic through two states follows a circle to a part in 10⁵ over this many radians. */
static const double SAMPLED_TURN = 0.25;

/* One that is lighter than its primary by this much is its satellite. */
static const double SATELLITE_RATIO = 10;

static const double MOST_NUMBER = 0x1p62;

/* Returns the interval that it wants. */
static double line_plan(SpoorLine *line, const Spoor *spoor, Actor actor, double span) {
    const Charter *charter = system_charter(spoor->system);
    const TrailKeys *keys = &spoor->outlook->trails;
    const Orbiter first = actor_state(spoor->system, actor);
    const ActorOrbit orbit = actor_orbit(charter, actor, first);
    const bool turns = spoor->outlook->rotating.is_given;
    *line = (SpoorLine){.actor = actor, .around = actor_find(charter, keys->around, &(Error){0})};
    if (!keys->around && !turns && isfinite(orbit.period) &&
        gathering_has(spoor->gathering, orbit.primary) &&
        charter->roster.bodies[orbit.primary.index].mass > SATELLITE_RATIO * first.mass) {
        line->around = orbit.primary;
    }
    line->length = !isnan(keys->length) ? keys->length
                   : turns              ? span
                                        : mind(ORBIT_SHARE * orbit.period, span);
    return mind(SAMPLED_TURN * orbit.passage, line->length / LEAST_SAMPLES);
}

Spoor spoor_new(System *system, const Outlook *outlook, const Gathering *gathering, double span) {
    Spoor spoor = {.system = system, .outlook = outlook, .gathering = gathering};
    Credits credits;
    credits_list(&credits, system_charter(system), CREDIT_TRAIL);
    if (!outlook->trails.show || credits.count == 0 || span <= 0) {
        return spoor;
    }
    spoor.count = credits.count;
    spoor.lines = memory_new((size_t)spoor.count, sizeof *spoor.lines);
    double wanted = INFINITY;
    double shortest = INFINITY;
    for (int i = 0; i < spoor.count; i++) {
        wanted = mind(wanted, line_plan(&spoor.lines[i], &spoor, credits.actors[i], span));
        spoor.longest = maxd(spoor.longest, mind(spoor.lines[i].length, span));
        shortest = mind(shortest, spoor.lines[i].length);
    }
    /* Long trails that nobody asked for give way before short ones become too coarse to draw. */
    spoor.interval = maxd(wanted, spoor.longest / MOST_SAMPLES);
    if (isnan(outlook->trails.length) && spoor.interval > shortest / LEAST_SAMPLES * 4) {
        spoor.interval = shortest / LEAST_SAMPLES * 4;
        spoor.longest = MOST_SAMPLES * spoor.interval;
        for (int i = 0; i < spoor.count; i++) {
            spoor.lines[i].length = mind(spoor.lines[i].length, spoor.longest);
        }
    }
    spoor.interval = maxd(spoor.interval, 1 / SYSTEM_LARGEST);
    spoor.capacity = (int)(spoor.longest / spoor.interval) + 3;
    spoor.samples = memory_new((size_t)spoor.capacity * (size_t)spoor.count, sizeof *spoor.samples);
    return spoor;
}

void spoor_free(Spoor *spoor) {
    free(spoor->lines);
    free(spoor->samples);
}

static Orbiter heir_state(System *system, Actor actor) {
    return actor_state(system, actor_heir(system, actor));
}

static Carousel common_frame(const Spoor *spoor) {
    const Rotating *pair = &spoor->outlook->rotating;
    if (pair->is_given) {
        const Orbiter states[] = {heir_state(spoor->system, actor_of_body(pair->first)),
                                  heir_state(spoor->system, actor_of_body(pair->second))};
        return carousel_of(&states[0], &states[1]);
    }
    const Orbiter center = gathering_center(spoor->gathering, spoor->system);
    return (Carousel){.at = center.at, .velocity = center.velocity, .axes = basis_unturned()};
}

static void heads_note(Spoor *spoor) {
    const Carousel common = common_frame(spoor);
    for (SpoorLine *line = spoor->lines; line < spoor->lines + spoor->count; line++) {
        line->frame = common;
        if (line->around.kind) {
            const Orbiter around = heir_state(spoor->system, line->around);
            line->frame.at = around.at;
            line->frame.velocity = around.velocity;
        }
        const Orbiter state = actor_state(spoor->system, line->actor);
        line->head = (SpoorSample){carousel_place(&line->frame, state.at),
                                   carousel_velocity(&line->frame, state.at, state.velocity),
                                   orbiter_is_gone(&state)};
    }
}

static SpoorSample *samples_at(const Spoor *spoor, int64_t number) {
    return spoor->samples + number % spoor->capacity * spoor->count;
}

SpoorSample spoor_sample(const Spoor *spoor, int line, int64_t number) {
    return samples_at(spoor, number)[line];
}

bool spoor_seek(Spoor *spoor, double time, Error *error) {
    if (spoor->count == 0) {
        return system_seek(spoor->system, time, error);
    }
    int64_t last = (int64_t)mind(time / spoor->interval, MOST_NUMBER);
    last -= (double)last * spoor->interval > time;
    const int64_t first = last < spoor->capacity ? 0 : last - spoor->capacity + 1;
    if (first < spoor->first || first > spoor->next) {
        spoor->next = first;
    }
    spoor->first = first;
    for (; spoor->next <= last; spoor->next++) {
        if (!system_seek(spoor->system, mind((double)spoor->next * spoor->interval, time), error)) {
            return false;
        }
        heads_note(spoor);
        for (int i = 0; i < spoor->count; i++) {
            samples_at(spoor, spoor->next)[i] = spoor->lines[i].head;
        }
    }
    spoor->next = last + 1;
    if (!system_seek(spoor->system, time, error)) {
        return false;
    }
    heads_note(spoor);
    return true;
}
