/* Chooses which bodies shine, and how large their dots are. The weights are chosen by eye. */
#include "render/orrery/billing.h"

#include "base/memory.h"
#include "render/orrery/actor.h"

#include <stdlib.h>

/* An unmarked body is the star if it outweighs all others so many times, and nothing keeps within
 * so many of its radii. */
static const double STAR_OUTWEIGHS = 100;
static const double STAR_ALONE_RADII = 10;

/* With no star, bodies glow unless one outweighs the others so many times. */
static const double PEER_OUTWEIGHS = 4;

static const float LEAST_DOT_SIZE = 0.7f;

/* A comet may start close by, and is no moon. */
static bool keeps_near(const Charter *charter, int body, int center, double room) {
    const Orbiter *own = &charter->roster.bodies[body];
    if (vec3d_chord2(own->at, charter->roster.bodies[center].at) >= room * room) {
        return false;
    }
    const double farthest = actor_orbit(charter, actor_of_body(body), *own).farthest;
    return !isfinite(farthest) || farthest < room;
}

static bool stands_alone(System *system, int body) {
    const Charter *charter = system_charter(system);
    const Roster *roster = &charter->roster;
    const Orbiter *own = &roster->bodies[body];
    const double room = STAR_ALONE_RADII * own->radius;
    bool is_alone = true;
    for (int n = 0; n < roster->cohort_count; n++) {
        const Cohort *cohort = &roster->cohorts[n];
        is_alone &= cohort->first == body || !cohort->count ||
                    !keeps_near(charter, cohort->first, body, room);
    }
    for (int n = 0; n < charter->armada.ship_count; n++) {
        is_alone &= vec3d_chord2(system_fleet(system).ships[n].at, own->at) >= room * room;
    }
    return is_alone;
}

static double mass_of(const Roster *roster, const Player *player) {
    return roster->bodies[player->cohort->first].mass;
}

static void stars_choose(Billing *billing, System *system, const Scene *scene) {
    const Charter *charter = system_charter(system);
    const Roster *roster = &charter->roster;
    Player *const end = billing->players + billing->count;
    Player *heaviest = billing->players;
    double total = 0;
    bool wants_sun = charter->armada.ship_count > 0;
    for (int n = 0; n < roster->count; n++) {
        total += roster->bodies[n].mass;
    }
    for (Player *player = billing->players; player < end; player++) {
        player->is_star = player->cohort->star;
        billing->has_star |= player->is_star;
        wants_sun |= player->cohort->guise != NULL;
        heaviest = mass_of(roster, player) > mass_of(roster, heaviest) ? player : heaviest;
    }
    const bool names_sun = !isnan(scene->sun.azimuth_deg) || !isnan(scene->sun.elevation_deg);
    const double most = billing->count ? mass_of(roster, heaviest) : 0;
    if (!billing->has_star && !names_sun && most > STAR_OUTWEIGHS * (total - most) &&
        !heaviest->cohort->guise) {
        billing->has_star = heaviest->is_star = stands_alone(system, heaviest->cohort->first);
    }
    wants_sun |= names_sun || most > PEER_OUTWEIGHS * (total - most);
    billing->has_sun = !billing->has_star && wants_sun;
    for (Player *player = billing->players; player < end; player++) {
        player->glows = player->is_star || (!billing->has_star && !wants_sun);
    }
}

Billing billing_new(System *system, const Scene *scene) {
    const Roster *roster = &system_charter(system)->roster;
    const size_t most = (size_t)roster->cohort_count + 1;
    Billing billing = {.players = memory_new(most, sizeof(Player)),
                       .layers = memory_new(most, sizeof(Player *)),
                       .are_taken = memory_new(most, sizeof(bool))};
    for (int n = 0; n < roster->cohort_count; n++) {
        if (roster->cohorts[n].is_single) {
            billing.players[billing.count++].cohort = &roster->cohorts[n];
        }
    }
    stars_choose(&billing, system, scene);
    double most_mass = 0;
    for (int n = 0; n < billing.count; n++) {
        const Player *player = &billing.players[n];
        most_mass = maxd(most_mass, player->is_star ? 0 : mass_of(roster, player));
    }
    for (Player *player = billing.players; player < billing.players + billing.count; player++) {
        const Orbiter *body = &roster->bodies[player->cohort->first];
        const float share = most_mass > 0 ? (float)clampd(body->mass / most_mass, 1e-9, 1) : 1;
        player->size = maxf(math_pow(share, 0.07f), LEAST_DOT_SIZE);
    }
    return billing;
}

void billing_free(Billing *billing) {
    free(billing->players);
    free((void *)billing->layers);
    free(billing->are_taken);
}
