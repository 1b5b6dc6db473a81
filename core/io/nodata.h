/* Finds no-data among stored numbers: what the file declares, what the user names, and the values
 * that programs use for voids without saying so.
 *
 * Those suspects are taken for voids as they pass, while evidence is gathered on them. If one then
 * proves to be real ground, the caller acquits it and reads the samples again. */
#pragma once
#include "io/format.h"

enum { VOID_SUSPECTS = 5 };

typedef struct {
    int64_t cells;
    int64_t cliffs, slopes; /* its edges along rows: to a far value, and to a near one */
    int64_t near_cells;     /* anywhere */
} VoidEvidence;

typedef struct {
    double declared, given; /* NaN for none */
    bool is_single;         /* the numbers were float32, so those two may have other digits */
    unsigned acquitted;     /* a bit for each suspect that is left as it is */
    VoidEvidence evidence[VOID_SUSPECTS];
} NodataSieve;

#define ALL_SUSPECTS ((1U << VOID_SUSPECTS) - 1)

NodataSieve nodata_begin(const ReadOptions *options, unsigned acquitted);

/* Makes them NaN. */
void nodata_mark(NodataSieve *sieve, double *row, int count);

/* The bits of the suspects that were met, and of those among them that continue their surroundings.
 */
unsigned nodata_met(const NodataSieve *sieve);
unsigned nodata_innocent(const NodataSieve *sieve);

/* Adds the counts of `more`. */
void nodata_add(NodataSieve *sieve, const NodataSieve *more);

/* Says how many cells of the input `name` were taken for voids on suspicion, if any were. */
void nodata_tell(const NodataSieve *sieve, const char *name);
