/* How every simulation books what it does to a cell. Valid as C and as CUDA. */
#pragma once
#include "math/scalar.h"

typedef struct {
    float *sediment_m, *wear_m, *deposit_m;
} Ledger;

#define LEDGER_OF(terrain)                                                                         \
    ((Ledger){.sediment_m = (terrain)->fields[FIELD_SEDIMENT],                                     \
              .wear_m = (terrain)->fields[FIELD_WEAR],                                             \
              .deposit_m = (terrain)->fields[FIELD_DEPOSIT]})

INLINE void ledger_record(Ledger ledger, int cell, float change_m) {
    ledger.wear_m[cell] += maxf(-change_m, 0);
    ledger.deposit_m[cell] += maxf(change_m, 0);
}

/* The same, with the cover: what is laid down is loose, and what is loose is taken first. */
INLINE void ledger_book(Ledger ledger, int cell, float change_m) {
    ledger.sediment_m[cell] = maxf(ledger.sediment_m[cell] + change_m, 0);
    ledger_record(ledger, cell, change_m);
}
