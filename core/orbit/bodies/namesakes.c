/* Sorts the names that were given. Those that are made from a group's name and a number differ from
 * each other if the groups' names do, so they are never written out. */
#include "orbit/bodies/namesakes.h"

#include "base/list.h"

#include <string.h>

typedef struct {
    const char *name;
    int body;
    bool is_row; /* of a long table, which may itself have that name */
    bool is_group;
} Claim;

static int claims_compare(const void *left, const void *right) {
    const Claim *a = left;
    const Claim *b = right;
    const int order = strcmp(a->name, b->name);
    return order                        ? order
           : a->is_group != b->is_group ? a->is_group - b->is_group
                                        : a->body - b->body;
}

static List claims_sorted(const Roster *roster) {
    List claims = {0};
    for (int i = 0; i < roster->cohort_count; i++) {
        const Cohort *cohort = &roster->cohorts[i];
        LIST_ADD(&claims, Claim) =
            (Claim){.name = cohort->name, .body = cohort->first, .is_group = !cohort->is_single};
        for (int k = 0; !cohort->is_single && cohort->names && k < cohort->count; k++) {
            if (cohort->names[k]) {
                LIST_ADD(&claims, Claim) =
                    (Claim){.name = cohort->names[k], .body = cohort->first + k, .is_row = true};
            }
        }
    }
    if (claims.count > 0) {
        qsort(claims.items, claims.count, sizeof(Claim), claims_compare);
    }
    return claims;
}

/* The body whose made name is that of the claim, or -1. Such names follow their group's in order,
 * but not always at once. */
static int made_namesake(const Roster *roster, const Claim *claims, size_t count, size_t group) {
    const Cohort *cohort = roster_cohort(roster, claims[group].body);
    const size_t stem = strlen(cohort->name);
    for (size_t i = group + 1; i < count && strncmp(claims[i].name, cohort->name, stem) == 0; i++) {
        if (!claims[i].is_group && cohort_numbered(cohort, claims[i].name) >= 0) {
            return (int)i;
        }
    }
    return -1;
}

bool roster_names_differ(const Roster *roster, int *body, Error *error) {
    const List list = claims_sorted(roster);
    const Claim *claims = list.items;
    bool differ = true;
    for (size_t i = 0; i < list.count && differ; i++) {
        const int made = claims[i].is_group ? made_namesake(roster, claims, list.count, i) : -1;
        if (made >= 0) {
            *body = claims[made].body;
            differ = FAIL_INPUT(error,
                                "a body of the group \"%.80s\" is named \"%.100s\" too; "
                                "rename one",
                                claims[i].name, claims[made].name);
        } else if (i > 0 && strcmp(claims[i - 1].name, claims[i].name) == 0 &&
                   !(claims[i - 1].is_row && claims[i].is_group)) {
            *body = maxi(claims[i - 1].body, claims[i].body);
            differ = FAIL_INPUT(error, "two are named \"%.80s\"; rename one", claims[i].name);
        }
    }
    free(list.items);
    return differ;
}
