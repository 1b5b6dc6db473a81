/* Chooses each trail's frame and length, and keeps its last samples in a ring. */
#include "render/orrery/spoor.h"

#include "base/memory.h"
#include "render/orrery/prologue.h"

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
    line->is_bound = isfinite(orbit.period);
    if (!keys->around && !turns && line->is_bound &&
        gathering_has(spoor->gathering, orbit.primary) &&
        charter->roster.bodies[orbit.primary.index].mass > SATELLITE_RATIO * first.mass) {
        line->around = orbit.primary;
    }
    line->length = !isnan(keys->length) ? keys->length
                   : turns              ? span
                                        : mind(ORBIT_SHARE * orbit.period, span);
    return mind(SAMPLED_TURN * orbit.passage, line->length / LEAST_SAMPLES);
}

static SpoorSample *samples_at(const Spoor *spoor, int64_t number) {
    return number < 0 ? spoor->past + (-1 - number) * spoor->count
                      : spoor->samples + number % spoor->capacity * spoor->count;
}

static void ring_empty(void *subject) {
    Spoor *spoor = subject;
    spoor->first = spoor->next = 0;
}

static void ring_visit(Folio *folio, void *subject) {
    Spoor *spoor = subject;
    folio_prefix(folio, "trail.");
    folio_count(folio, "first", &spoor->first);
    folio_count(folio, "next", &spoor->next);
    if (!folio_require(folio, spoor->first <= spoor->next &&
                                  spoor->next - spoor->first <= spoor->capacity)) {
        return;
    }
    for (int64_t number = spoor->first; number < spoor->next; number++) {
        SpoorSample *samples = samples_at(spoor, number);
        for (int i = 0; i < spoor->count; i++) {
            FOLIO_DOUBLES(folio, "at", samples[i].at);
            FOLIO_DOUBLES(folio, "velocity", samples[i].velocity);
            folio_flag(folio, "is_gone", &samples[i].is_gone);
        }
    }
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
    spoor.logbook =
        logbook_beside(system_logbook(system), (LogbookKeeper){ring_visit, ring_empty, NULL},
                       "trails of %d every %.17g", spoor.capacity, spoor.interval);
    return spoor;
}

void spoor_free(Spoor *spoor) {
    free(spoor->lines);
    free(spoor->samples);
    free(spoor->past);
}

/* In these three, a prologue that is not NULL takes the system's place. */
static Orbiter heir_state(System *system, Prologue *prologue, Actor actor) {
    return prologue ? prologue_state(prologue, actor)
                    : actor_state(system, actor_heir(system, actor));
}

static Carousel common_frame(const Spoor *spoor, Prologue *prologue) {
    const Rotating *pair = &spoor->outlook->rotating;
    if (pair->is_given) {
        const Orbiter states[] = {heir_state(spoor->system, prologue, actor_of_body(pair->first)),
                                  heir_state(spoor->system, prologue, actor_of_body(pair->second))};
        return carousel_of(&states[0], &states[1]);
    }
    const Orbiter center = prologue ? prologue_center(prologue, spoor->gathering)
                                    : gathering_center(spoor->gathering, spoor->system);
    return (Carousel){.at = center.at, .velocity = center.velocity, .axes = basis_unturned()};
}

static void heads_note(Spoor *spoor, Prologue *prologue) {
    const Carousel common = common_frame(spoor, prologue);
    for (SpoorLine *line = spoor->lines; line < spoor->lines + spoor->count; line++) {
        line->frame = common;
        if (line->around.kind) {
            const Orbiter around = heir_state(spoor->system, prologue, line->around);
            line->frame.at = around.at;
            line->frame.velocity = around.velocity;
        }
        const Orbiter state = prologue ? prologue_state(prologue, line->actor)
                                       : actor_state(spoor->system, line->actor);
        line->head = (SpoorSample){carousel_place(&line->frame, state.at),
                                   carousel_velocity(&line->frame, state.at, state.velocity),
                                   orbiter_is_gone(&state)};
    }
}

static void samples_note(Spoor *spoor, Prologue *prologue, int64_t number) {
    heads_note(spoor, prologue);
    for (int i = 0; i < spoor->count; i++) {
        samples_at(spoor, number)[i] = spoor->lines[i].head;
    }
}

void spoor_recall(Spoor *spoor, double time) {
    const Gathering *gathering = spoor->gathering;
    if (spoor->count == 0 || time >= spoor->longest || gathering->drifts ||
        gathering->center.mass <= 0) {
        return;
    }
    const Rotating *pair = &spoor->outlook->rotating;
    Actor actors[2 * CREDITS_MOST + 2];
    int count = 0;
    for (int i = 0; i < spoor->count; i++) {
        actors[count++] = spoor->lines[i].actor;
        actors[count++] = spoor->lines[i].around;
    }
    if (pair->is_given) {
        actors[count++] = actor_of_body(pair->first);
        actors[count++] = actor_of_body(pair->second);
    }
    const int most = (int)((spoor->longest - time) / spoor->interval) + 1;
    Prologue prologue;
    if (prologue_begin(&prologue, spoor->system, actors, count, most * spoor->interval)) {
        spoor->past = memory_new((size_t)most * (size_t)spoor->count, sizeof *spoor->past);
        for (int n = 1; n <= most && prologue_seek(&prologue, n * spoor->interval); n++) {
            samples_note(spoor, &prologue, -n);
            spoor->past_count = n;
        }
    }
    prologue_end(&prologue);
}

int64_t spoor_earliest(const Spoor *spoor) {
    return spoor->first > 0 ? spoor->first : -spoor->past_count;
}

SpoorSample spoor_sample(const Spoor *spoor, int line, int64_t number) {
    return samples_at(spoor, number)[line];
}

static bool ring_seek(Spoor *spoor, double time, Error *error) {
    int64_t last = (int64_t)mind(time / spoor->interval, MOST_NUMBER);
    last -= (double)last * spoor->interval > time;
    const int64_t first = last < spoor->capacity ? 0 : last - spoor->capacity + 1;
    if (first < spoor->first || first > spoor->next) {
        spoor->next = first;
    }
    spoor->first = first;
    spoor->next = spoor->next > last ? last + 1 : spoor->next;
    for (; spoor->next <= last; spoor->next++) {
        if (!system_seek(spoor->system, mind((double)spoor->next * spoor->interval, time), error)) {
            return false;
        }
        samples_note(spoor, NULL, spoor->next);
    }
    if (!system_seek(spoor->system, time, error)) {
        return false;
    }
    heads_note(spoor, NULL);
    return true;
}

bool spoor_seek(Spoor *spoor, double time, Error *error) {
    if (spoor->count == 0) {
        return system_seek(spoor->system, time, error);
    }
    spoor->logbook.keeper.subject = spoor;
    logbook_recall(&spoor->logbook, spoor->time, time);
    logbook_board(system_logbook(spoor->system), &spoor->logbook);
    const bool is_there = ring_seek(spoor, time, error);
    logbook_alight(system_logbook(spoor->system), &spoor->logbook);
    spoor->time = time;
    return is_there;
}
