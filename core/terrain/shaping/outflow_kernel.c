/* With r the receiver and f the fall, raising solves z(i) = max(z(i), z(r) + f), and cutting solves
 * z(r) = min(z(r), z(i) - f). Both go by pointer doubling: in round k a cell deals with the one 2^k
 * steps downstream. Each round reads only what the last one left, so threads cannot race. */
#include "terrain/shaping/outflow_kernel.h"

#include "device/team.h"

enum { PAST_OUTLET = -1 };

TEAM_KERNEL(routes_grade, 40, 16) {
    /* The rank of each cell's next height. */
    uint64_t *next = TEAM_ARRAY(team, uint64_t);
    int32_t *ahead = TEAM_ARRAY(team, int32_t);
    int32_t *further = TEAM_ARRAY(team, int32_t);
    EACH_ITEM (i, team->count) {
        ahead[i] = a->receivers[i] == i ? PAST_OUTLET : a->receivers[i];
        next[i] = float_rank(a->height_m[i]);
    }
    team_meet();
    float fall_m = a->fall_m;
    bool changed;
    do {
        changed = false;
        EACH_ITEM (i, team->count) {
            const int32_t there = ahead[i];
            further[i] = there == PAST_OUTLET ? PAST_OUTLET : ahead[there];
            if (there == PAST_OUTLET) {
                continue;
            }
            const float here_m = a->height_m[i];
            const float there_m = a->height_m[there];
            if (a->cuts && here_m - fall_m < there_m) {
                atomic_min_64(&next[there], float_rank(here_m - fall_m));
                changed = true;
            } else if (!a->cuts && there_m + fall_m > here_m) {
                next[i] = float_rank(there_m + fall_m);
                changed = true;
            }
        }
        changed = team_any(team, changed);
        EACH_ITEM (i, team->count) {
            a->height_m[i] = float_from_rank((uint32_t)shared_load(next[i]));
        }
        team_meet();
        int32_t *used = ahead;
        ahead = further;
        further = used;
        fall_m *= 2;
    } while (changed);
}
