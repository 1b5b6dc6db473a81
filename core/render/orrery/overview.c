/* A small system is played through the film, to see where its bodies go. A large one would take
 * too long, so each member is taken to go round the centre, as far out as its orbit reaches. */
#include "render/orrery/overview.h"

#include "base/list.h"

enum { REHEARSED_BODIES = 64, REHEARSED_MOMENTS = 192, SIDES = 24 };

static const double GOLDEN = 0.6180339887498949;
static const double FILLED_WIDTH = 0.86, FILLED_HEIGHT = 0.84; /* labels need the rest */
static const double MOST_STRETCH = 16, UNBOUND_STRETCH = 1.6;
static const double FRONT_DEG = -90, SIDE_DEG = 0, EDGE_ON = 0.1;

/* The camera stays so many times as far from the centre as anything that it shows. */
static const double LEAST_STANDOFF = 1.15;

/* Where a member is at one moment, in the camera's own frame of reference. */
typedef struct {
    Vec3d at;
    double radius;
    int member;
} Sighting;

static void sighting_add(List *sightings, const Perch *perch, const Orbiter *state, int member) {
    if (!orbiter_is_gone(state)) {
        LIST_ADD(sightings, Sighting) = (Sighting){
            basis_into(&perch->axes, vec3d_sub(state->at, perch->origin)), state->radius, member};
    }
}

static Perch perch_aimed(const Dolly *dolly, const SceneCamera *camera) {
    Perch perch = dolly_perch(dolly, camera);
    if (!isnan(camera->target[0])) {
        perch.origin = vec3d_add(
            perch.origin, basis_out_of(&perch.axes, vec3_widened(vec3_from(camera->target))));
    }
    return perch;
}

typedef struct {
    List *sightings;
    int members;
    int moment; /* the next */
} Rehearsal;

static void rehearsal_restart(void *subject) {
    Rehearsal *rehearsal = subject;
    rehearsal->sightings->count = 0;
    rehearsal->moment = 0;
}

static void rehearsal_visit(Folio *folio, void *subject) {
    Rehearsal *rehearsal = subject;
    folio_prefix(folio, "rehearsal.");
    folio_int(folio, "moment", &rehearsal->moment, 0, REHEARSED_MOMENTS + 1);
    folio_list(folio, "count", rehearsal->sightings, sizeof(Sighting),
               rehearsal->moment * rehearsal->members);
    for (size_t i = 0; i < rehearsal->sightings->count; i++) {
        Sighting *sighting = (Sighting *)rehearsal->sightings->items + i;
        FOLIO_DOUBLES(folio, "at", sighting->at);
        FOLIO_DOUBLES(folio, "radius", sighting->radius);
        folio_int(folio, "member", &sighting->member, 0, rehearsal->members - 1);
    }
}

/* Uneven moments cannot keep in step with an orbit. */
static bool moment_rehearse(List *sightings, const Dolly *dolly, const OverviewRequest *request,
                            int n) {
    const double share = mind((n + n * GOLDEN - floor(n * GOLDEN)) / REHEARSED_MOMENTS, 1);
    if (!system_seek(dolly->system, mixd(request->from_time, request->to_time, share),
                     &(Error){0})) {
        return false;
    }
    const Perch perch = perch_aimed(dolly, request->camera);
    for (int i = 0; i < dolly->gathering->count; i++) {
        const Orbiter state = actor_state(dolly->system, dolly->gathering->members[i].actor);
        sighting_add(sightings, &perch, &state, i);
    }
    return true;
}

/* A run that fails will say so when it is filmed. */
static void rehearse(List *sightings, const Dolly *dolly, const OverviewRequest *request) {
    Rehearsal rehearsal = {sightings, dolly->gathering->count, 0};
    Logbook *mover = system_logbook(dolly->system);
    Logbook logbook =
        logbook_beside(mover, (LogbookKeeper){rehearsal_visit, rehearsal_restart, &rehearsal},
                       "rehearsal from %.17g to %.17g", request->from_time, request->to_time);
    logbook_recall_latest(&logbook);
    if (rehearsal.moment > REHEARSED_MOMENTS) {
        return;
    }
    logbook_board(mover, &logbook);
    while (rehearsal.moment <= REHEARSED_MOMENTS &&
           moment_rehearse(sightings, dolly, request, rehearsal.moment)) {
        rehearsal.moment++;
    }
    logbook_alight(mover, &logbook);
    logbook_conclude(&logbook, system_time(dolly->system));
}

static void foresee(List *sightings, const Dolly *dolly, const Perch *perch, bool has_time) {
    const Charter *charter = system_charter(dolly->system);
    for (int i = 0; i < dolly->gathering->count; i++) {
        const Attendee *member = &dolly->gathering->members[i];
        Orbiter state = member->first;
        const ActorOrbit orbit = actor_orbit(charter, member->actor, state);
        if (has_time && member->swarm < 0 && isfinite(orbit.farthest) &&
            gathering_has(dolly->gathering, orbit.primary) &&
            charter->roster.bodies[orbit.primary.index].mass > state.mass) {
            const Vec3d primary = charter->roster.bodies[orbit.primary.index].at;
            const Vec3d out = vec3d_sub(state.at, primary);
            state.at =
                vec3d_step(primary, out, mind(orbit.farthest / vec3d_length(out), MOST_STRETCH));
        }
        sighting_add(sightings, perch, &state, i);
    }
}

/* A member that goes far from all the others is let go. */
static double sightings_bound(const List *sightings, int members) {
    double reaches[GATHERING_MOST] = {0};
    const Sighting *all = sightings->items;
    for (const Sighting *one = all; one < all + sightings->count; one++) {
        reaches[one->member] = maxd(reaches[one->member], vec3d_length(one->at) + one->radius);
    }
    return outliers_bound(reaches, members);
}

/* What came from afar may run out of the picture. */
static void recollect(List *sightings, const Dolly *dolly, const OverviewRequest *request) {
    Spoor *spoor = request->spoor;
    if (spoor->past_count == 0 || !spoor_seek(spoor, request->to_time, &(Error){0})) {
        return;
    }
    const Perch perch = perch_aimed(dolly, request->camera);
    const double afar = UNBOUND_STRETCH * sightings_bound(sightings, dolly->gathering->count);
    for (int i = 0; i < spoor->count; i++) {
        const SpoorLine *line = &spoor->lines[i];
        const int member = gathering_find(dolly->gathering, line->actor);
        const double oldest = member >= 0 ? line->length - request->to_time : 0;
        for (int n = 1; n <= spoor->past_count && n * spoor->interval < oldest; n++) {
            const SpoorSample sample = spoor_sample(spoor, i, -n);
            const Orbiter state = {
                .at = vec3d_add(line->frame.at, basis_out_of(&line->frame.axes, sample.at)),
                .radius = dolly->gathering->members[member].first.radius};
            if (sample.is_gone ||
                (!line->is_bound && vec3d_length(vec3d_sub(state.at, perch.origin)) > afar)) {
                break;
            }
            sighting_add(sightings, &perch, &state, member);
        }
    }
}

/* A system in the y-z plane would be a line from the front. */
static double azimuth_choose(const List *sightings, double bound) {
    double across = 0;
    double deep = 0;
    const Sighting *all = sightings->items;
    for (const Sighting *one = all; one < all + sightings->count; one++) {
        const bool counts = vec3d_length(one->at) <= bound;
        across = maxd(across, counts ? fabs(one->at.x) : 0);
        deep = maxd(deep, counts ? fabs(one->at.y) : 0);
    }
    return across < EDGE_ON * deep ? SIDE_DEG : FRONT_DEG;
}

/* Two opposite sides of the view, of one slope, each pushed in until it touches something. */
typedef struct {
    double slope;
    double high, low;
} Jaws;

static void jaws_widen(Jaws *jaws, double aside, double depth, double radius) {
    const double room = radius * sqrt(1 + jaws->slope * jaws->slope) - jaws->slope * depth;
    jaws->high = maxd(jaws->high, room + aside);
    jaws->low = maxd(jaws->low, room - aside);
}

static double jaws_distance(const Jaws *jaws, bool may_shift) {
    return (may_shift ? 0.5 * (jaws->high + jaws->low) : maxd(jaws->high, jaws->low)) / jaws->slope;
}

Overview overview_find(const Dolly *dolly, const OverviewRequest *request) {
    const SceneCamera *camera = request->camera;
    const Charter *charter = system_charter(dolly->system);
    const Perch perch = perch_aimed(dolly, camera);
    const bool is_needed =
        isnan(camera->distance) && isnan(camera->position[0]) && isnan(perch.distance);
    const bool has_time = request->to_time > 0;
    const bool is_rehearsed = is_needed && has_time && charter->roster.count <= REHEARSED_BODIES &&
                              !charter->armada.ship_count;
    List sightings = {0};
    if (is_rehearsed) {
        rehearse(&sightings, dolly, request);
    } else {
        foresee(&sightings, dolly, &perch, has_time);
    }
    if (is_needed) {
        recollect(&sightings, dolly, request);
    }
    const double bound = sightings_bound(&sightings, dolly->gathering->count);
    Overview overview = {.distance = 1,
                         .azimuth_deg = is_rehearsed || request->spoor->past_count
                                            ? azimuth_choose(&sightings, bound)
                                            : FRONT_DEG};
    const double azimuth_deg =
        isnan(camera->azimuth_deg) ? overview.azimuth_deg : (double)camera->azimuth_deg;
    const double elevation_deg =
        isnan(camera->elevation_deg) ? perch.elevation_deg : (double)camera->elevation_deg;
    const bool is_spun = request->goes_round || (has_time && !is_rehearsed && !perch.is_turning);
    Jaws across = {FILLED_WIDTH * dolly_half_view(dolly, camera, dolly->width), -bound, -bound};
    Jaws above = {FILLED_HEIGHT * dolly_half_view(dolly, camera, dolly->height), -bound, -bound};
    const Sighting *all = sightings.items;
    for (int side = 0; side < (is_spun ? SIDES : 1); side++) {
        const Basis view = basis_looking_from(azimuth_deg + 360.0 * side / SIDES, elevation_deg);
        for (const Sighting *one = all; one < all + sightings.count; one++) {
            const Vec3d seen = basis_into(&view, one->at);
            if (vec3d_length(one->at) <= bound) {
                jaws_widen(&across, seen.x, seen.y, one->radius);
                jaws_widen(&above, seen.z, seen.y, one->radius);
            }
        }
    }
    free(sightings.items);
    if (bound > 0) {
        const bool may_shift = !camera->follow && isnan(camera->target[0]);
        overview.distance =
            maxd(maxd(jaws_distance(&across, may_shift), jaws_distance(&above, may_shift)),
                 LEAST_STANDOFF * bound);
        overview.right = 0.5 * (across.high - across.low);
        overview.up = 0.5 * (above.high - above.low);
    }
    return overview;
}
