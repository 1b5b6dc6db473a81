/* Marks voids, and judges suspects by their edges: a void ends in a cliff, and ground does not. */
#include "io/nodata.h"

#include "base/memory.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* The largest float is spelt with any number of digits, down to 3.4e38. */
#define NEARLY_LARGEST 3.39e38
#define HIGHEST_NEGATIVE_SUSPECT (-9999.0)
/* A neighbour within this share of a suspect's value continues it. */
#define NEAR_SHARE 0.05

static const double SUSPECTS[VOID_SUSPECTS] = {HIGHEST_NEGATIVE_SUSPECT, -32767, -32768,
                                               -(double)FLT_MAX, (double)FLT_MAX};

NodataSieve nodata_begin(const ReadOptions *options, unsigned acquitted) {
    return (NodataSieve){
        .declared = (double)NAN,
        .given = options->nodata_rule == NODATA_GIVEN ? options->nodata : (double)NAN,
        .acquitted = options->nodata_rule == NODATA_NONE ? ALL_SUSPECTS : acquitted};
}

static bool is_same(double stored, double nodata) {
    return stored == nodata || (stored < -NEARLY_LARGEST && nodata < -NEARLY_LARGEST) ||
           (stored > NEARLY_LARGEST && nodata > NEARLY_LARGEST);
}

static int suspect_of(double stored) {
    for (int s = 0; s < VOID_SUSPECTS && isfinite(stored); s++) {
        if (is_same(stored, SUSPECTS[s])) {
            return s;
        }
    }
    return -1;
}

static bool is_near(double stored, int suspect) {
    return fabs(stored - SUSPECTS[suspect]) <= NEAR_SHARE * fabs(SUSPECTS[suspect]);
}

static void weigh_edge(VoidEvidence *evidence, int suspect, double neighbour) {
    if (isfinite(neighbour) && suspect_of(neighbour) < 0) {
        evidence->slopes += is_near(neighbour, suspect);
        evidence->cliffs += !is_near(neighbour, suspect);
    }
}

static bool is_extreme(double stored) {
    return stored <= (1 - NEAR_SHARE) * HIGHEST_NEGATIVE_SUSPECT ||
           stored >= (1 - NEAR_SHARE) * (double)FLT_MAX;
}

static void mark_suspects(NodataSieve *sieve, double *row, int count) {
    for (int x = 0; x < count; x++) {
        if (!is_extreme(row[x])) {
            continue;
        }
        const int suspect = suspect_of(row[x]);
        for (int s = 0; s < VOID_SUSPECTS && suspect < 0; s++) {
            sieve->evidence[s].near_cells += is_near(row[x], s);
        }
        if (suspect >= 0 && !(sieve->acquitted >> suspect & 1)) {
            VoidEvidence *evidence = &sieve->evidence[suspect];
            evidence->cells++;
            weigh_edge(evidence, suspect, x > 0 ? row[x - 1] : (double)NAN);
            weigh_edge(evidence, suspect, x + 1 < count ? row[x + 1] : (double)NAN);
            row[x] = (double)NAN;
        }
    }
}

static void mark_value(double nodata, bool is_single, double *row, int count) {
    if (fabs(nodata) > NEARLY_LARGEST) {
        for (int x = 0; x < count; x++) {
            row[x] = is_same(row[x], nodata) ? (double)NAN : row[x];
        }
    } else if (!isnan(nodata)) {
        const double stored = is_single ? (double)(float)nodata : nodata;
        for (int x = 0; x < count; x++) {
            row[x] = row[x] == stored ? (double)NAN : row[x];
        }
    }
}

/* Most rows have none, and this vectorises. It errs only towards yes. */
static bool may_hold_voids(const NodataSieve *sieve, const double *row, int count) {
    const float declared = (float)sieve->declared;
    const float given = (float)sieve->given;
    const float low = (float)((1 - 2 * NEAR_SHARE) * HIGHEST_NEGATIVE_SUSPECT);
    const float high = (float)(1 - 2 * NEAR_SHARE) * FLT_MAX;
    int found = 0;
    for (int x = 0; x < count; x++) {
        const float stored = (float)row[x];
        found |= (stored == declared) | (stored == given) | (stored <= low) | (stored >= high);
    }
    return found;
}

void nodata_mark(NodataSieve *sieve, double *row, int count) {
    if (!may_hold_voids(sieve, row, count)) {
        return;
    }
    mark_value(sieve->declared, sieve->is_single, row, count);
    mark_value(sieve->given, sieve->is_single, row, count);
    if (sieve->acquitted != ALL_SUSPECTS) {
        mark_suspects(sieve, row, count);
    }
}

unsigned nodata_met(const NodataSieve *sieve) {
    unsigned met = 0;
    for (int s = 0; s < VOID_SUSPECTS; s++) {
        met |= (unsigned)(sieve->evidence[s].cells > 0) << s;
    }
    return met;
}

unsigned nodata_innocent(const NodataSieve *sieve) {
    unsigned innocent = 0;
    for (int s = 0; s < VOID_SUSPECTS; s++) {
        const VoidEvidence *evidence = &sieve->evidence[s];
        /* A suspect that fills whole rows shows no edges. */
        const bool continues = evidence->slopes + evidence->cliffs > 0
                                   ? evidence->slopes >= evidence->cliffs
                                   : evidence->near_cells > 0;
        innocent |= (unsigned)continues << s;
    }
    return innocent & nodata_met(sieve);
}

void nodata_add(NodataSieve *sieve, const NodataSieve *more) {
    for (int s = 0; s < VOID_SUSPECTS; s++) {
        sieve->evidence[s].cells += more->evidence[s].cells;
    }
}

void nodata_tell(const NodataSieve *sieve, const char *name) {
    char values[80] = "";
    int64_t cells = 0;
    for (int s = 0; s < VOID_SUSPECTS; s++) {
        if (sieve->evidence[s].cells > 0) {
            text_append(values, sizeof values, "%s%.5g", cells ? " or " : "", SUSPECTS[s]);
            cells += sieve->evidence[s].cells;
        }
    }
    if (cells > 0) {
        notice("%s: %" PRId64 " cells of %s are read as no-data, though it is not declared so; "
               "--input-nodata none keeps them",
               name, cells, values);
    }
}
