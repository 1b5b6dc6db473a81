/* Searches boxes round runs of the sources in Morton order, whichever way gravity is summed. */
#include "orbit/gravity/mergers.h"

#include "base/memory.h"
#include "grid/ordering.h"
#include "orbit/gravity/octree.h"
#include "orbit/gravity/tiers.h"

#include <stdlib.h>

Mergers mergers_find(const Gravitation *gravitation, Orbiter *bodies, const Pull *pulls) {
    Device *device = gravitation->device;
    const int count = gravitation->count;
    const int sources = gravitation->source_count;
    Fate *fates = DEVICE_NEW(device, Fate, count);
    int *ranks = DEVICE_NEW(device, int, count + 1);
    Mergers mergers = {gravitation, {bodies, pulls, gravitation->laws.step}, fates, ranks, 0};

    const int mark = device_mark(device);
    const WideKey *keys = octree_keys(gravitation, bodies, sources);
    const WakeTiers wakes = {DEVICE_NEW(device, Wake, tiers_room(sources)), keys, sources};
    for (int tier = 1; tier_count(sources, tier) > 0; tier++) {
        RUN_LIST(device, wakes_join, tier_count(sources, tier), .prospect = mergers.prospect,
                 .wakes = wakes, .tier = tier);
    }
    device_fill(device, ranks + count, 0, 1);
    RUN_LIST(device, fates_find, count, .fates = fates, .counts = ranks,
             .prospect = mergers.prospect, .wakes = wakes, .order = gravitation->order);
    device_release(device, mark);
    counts_scan(device, ranks, count + 1);
    device_download(device, &mergers.count, ranks + count, sizeof mergers.count);
    return mergers;
}

/* Allocates a key for each that will merge: see fates_list_args. */
static const WideKey *mergers_list(const Mergers *mergers, double share) {
    Device *device = mergers->gravitation->device;
    const int bodies = mergers->gravitation->count;
    WideKey *keys = DEVICE_NEW(device, WideKey, bodies);
    WideKey *spare = DEVICE_NEW(device, WideKey, bodies);
    RUN_LIST(device, fates_list, mergers->count ? bodies : 0, .keys = keys, .fates = mergers->fates,
             .ranks = mergers->ranks, .share = share);
    keys_sort(device, keys, spare, mergers->count);
    return keys;
}

void mergers_report(const Mergers *mergers, const Roster *roster, double time, Impacts *impacts) {
    Device *device = mergers->gravitation->device;
    const int mark = device_mark(device);
    const int count =
        impacts_would_keep(impacts, time) ? mini(mergers->count, IMPACTS_MOST_KEPT) : 0;
    const WideKey *keys = mergers_list(mergers, FATES_BY_TIME);
    Meeting *meetings = DEVICE_NEW(device, Meeting, mini(roster->count, IMPACTS_MOST_KEPT));
    RUN_LIST(device, fates_tell, count, .meetings = meetings, .prospect = mergers->prospect,
             .fates = mergers->fates, .keys = keys);
    Meeting *told = memory_new((size_t)count + 1, sizeof *told);
    device_download(device, told, meetings, sizeof *told * (size_t)count);
    device_release(device, mark);
    for (int i = 0; i < count; i++) {
        char one[ROSTER_NAME_SIZE];
        char other[ROSTER_NAME_SIZE];
        impacts_add(impacts, (Impact){.time = time + told[i].after,
                                      .kind = IMPACT_MERGE,
                                      .one = roster_name(roster, told[i].body, one),
                                      .other = roster_name(roster, told[i].taker, other),
                                      .at = told[i].at,
                                      .speed = told[i].speed});
    }
    impacts->count += mergers->count - count;
    free(told);
}

void mergers_apply(const Mergers *mergers, double share) {
    Device *device = mergers->gravitation->device;
    const int mark = device_mark(device);
    const WideKey *keys = mergers_list(mergers, share);
    RUN_LIST(device, fates_fulfil, mergers->count, .bodies = mergers->prospect.bodies, .keys = keys,
             .count = mergers->count);
    device_release(device, mark);
}
