/* Reads a list of seeds. */
#include "job/seeds.h"

#include <stdlib.h>
#include <string.h>

enum { SEED_MOST_DIGITS = 10 };

static bool seed_take(const char **text, uint32_t *seed) {
    const size_t length = strspn(*text, "0123456789");
    if (length == 0 || length > SEED_MOST_DIGITS) {
        return false;
    }
    const long long value = strtoll(*text, NULL, 10);
    *text += length;
    *seed = (uint32_t)value;
    return value <= UINT32_MAX;
}

static bool run_take(const char **text, SeedRun *run) {
    if (!seed_take(text, &run->first)) {
        return false;
    }
    run->last = run->first;
    if (**text != '-') {
        return true;
    }
    ++*text;
    return seed_take(text, &run->last) && run->last >= run->first;
}

static bool run_add(Seeds *seeds, SeedRun run, Error *error) {
    if (seeds->run_count == SEEDS_MAX_RUNS ||
        run.last - run.first >= (uint32_t)(SEEDS_MAX - seeds->count)) {
        return FAIL_INPUT(error, "--seeds may name %d seeds, with fewer than %d commas", SEEDS_MAX,
                          SEEDS_MAX_RUNS);
    }
    for (const SeedRun *old = seeds->runs; old < seeds->runs + seeds->run_count; old++) {
        if (run.first <= old->last && old->first <= run.last) {
            return FAIL_INPUT(error, "--seeds names %u twice; name each seed once",
                              run.first > old->first ? run.first : old->first);
        }
    }
    seeds->runs[seeds->run_count++] = run;
    seeds->count += (int)(run.last - run.first) + 1;
    return true;
}

bool seeds_parse(const char *text, Seeds *seeds, Error *error) {
    seeds->run_count = 0;
    seeds->count = 0;
    const char *rest = text;
    do {
        SeedRun run;
        if (!run_take(&rest, &run) || (*rest && *rest != ',')) {
            return FAIL_INPUT(error,
                              "--seeds is %.40s, but must be seeds from 0 to %u or rising ranges "
                              "of them, as in 1-100 or 1,5,9-12",
                              text, UINT32_MAX);
        }
        if (!run_add(seeds, run, error)) {
            return false;
        }
    } while (*rest++);
    return true;
}

uint32_t seeds_at(const Seeds *seeds, int index) {
    const SeedRun *run = seeds->runs;
    uint32_t place = (uint32_t)index;
    for (; place > run->last - run->first; run++) {
        place -= run->last - run->first + 1;
    }
    return run->first + place;
}
