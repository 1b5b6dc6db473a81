/* The bodies of a roster by place and by name. */
#include "orbit/bodies/roster.h"

#include "base/suggest.h"
#include "orbit/bodies/conic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SUGGESTED = 4096 };

void roster_free(Roster *roster) {
    for (int i = 0; i < roster->cohort_count; i++) {
        cohort_free(&roster->cohorts[i]);
    }
    free(roster->bodies);
    free(roster->cohorts);
    *roster = (Roster){0};
}

void cohort_free(Cohort *cohort) {
    guise_free(cohort->guise);
    free(cohort->names);
    *cohort = (Cohort){0};
}

const Cohort *roster_cohort(const Roster *roster, int body) {
    int low = 0;
    for (int high = roster->cohort_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(roster->cohorts[middle].first <= body ? &low : &high) = middle;
    }
    return &roster->cohorts[low];
}

/* The name that was given to one of its bodies, counted from 0; or NULL. */
static const char *cohort_own_name(const Cohort *cohort, int member) {
    return cohort->is_single ? cohort->name : cohort->names ? cohort->names[member] : NULL;
}

const char *roster_name(const Roster *roster, int body, char room[ROSTER_NAME_SIZE]) {
    const Cohort *cohort = roster_cohort(roster, body);
    const char *own = cohort_own_name(cohort, body - cohort->first);
    if (own) {
        return own;
    }
    snprintf(room, ROSTER_NAME_SIZE, "%s-%d", cohort->name, body - cohort->first + 1);
    return room;
}

int cohort_numbered(const Cohort *cohort, const char *name) {
    if (cohort->is_single) {
        return -1;
    }
    const size_t stem = strlen(cohort->name);
    if (strncmp(name, cohort->name, stem) != 0 || name[stem] != '-') {
        return -1;
    }
    const char *digits = name + stem + 1;
    const bool is_plain = *digits != '0' && !digits[strspn(digits, "0123456789")];
    const long number = is_plain ? strtol(digits, NULL, 10) : 0;
    return number >= 1 && number <= cohort->count && !cohort_own_name(cohort, (int)number - 1)
               ? (int)number - 1
               : -1;
}

static int cohort_find(const Cohort *cohort, const char *name) {
    for (int i = 0; (cohort->is_single || cohort->names) && i < cohort->count; i++) {
        const char *own = cohort_own_name(cohort, i);
        if (own && strcmp(own, name) == 0) {
            return i;
        }
    }
    return cohort_numbered(cohort, name);
}

static void unknown_explain(const Roster *roster, const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    char room[ROSTER_NAME_SIZE];
    for (int i = 0; i < roster->cohort_count; i++) {
        const Cohort *cohort = &roster->cohorts[i];
        if (strcmp(cohort->name, name) == 0) {
            error_set(error, ERROR_INPUT, "\"%.80s\" is a group; name one body, such as \"%.100s\"",
                      name, roster_name(roster, cohort->first, room));
            return;
        }
        for (int k = 0; k < mini(cohort->count, MOST_SUGGESTED); k++) {
            if (cohort_own_name(cohort, k)) {
                suggestion_offer(&suggestion, cohort_own_name(cohort, k));
            }
        }
    }
    const char *advice = *suggestion.all ? suggestion_advice(&suggestion) : "none has its own name";
    error_set(error, ERROR_INPUT, "there is no body \"%.80s\"; %s", name, advice);
}

int roster_find(const Roster *roster, const char *name, Error *error) {
    for (int i = 0; i < roster->cohort_count; i++) {
        const int member = cohort_find(&roster->cohorts[i], name);
        if (member >= 0) {
            return roster->cohorts[i].first + member;
        }
    }
    unknown_explain(roster, name, error);
    return -1;
}

Orbiter roster_barycenter(const Roster *roster) {
    Orbiter sum = {0};
    for (int i = 0; i < roster->count; i++) {
        sum.mass += roster->bodies[i].mass;
    }
    for (int i = 0; i < roster->count && sum.mass > 0; i++) {
        const Orbiter *body = &roster->bodies[i];
        sum.at = vec3d_step(sum.at, body->at, body->mass / sum.mass);
        sum.velocity = vec3d_step(sum.velocity, body->velocity, body->mass / sum.mass);
    }
    return sum;
}

Basis cohort_axes(const Cohort *cohort, double time) {
    const Basis still = basis_with_pole(cohort->spin_axis);
    return basis_spun(
        &still, sine_cosine_of(fmad(cohort->spin_rate, time, cohort->spin_phase) / PRECISE_DEGREE));
}
