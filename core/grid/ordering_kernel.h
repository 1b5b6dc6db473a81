/* The passes of a sort and of a scan. */
#pragma once
#include "device/kernel.h"
#include "math/scalar.h"

/* A number of 192 bits. What is to be sorted with it goes in its lowest. */
typedef struct {
    uint64_t high, middle, low;
} WideKey;

INLINE bool wide_key_less(WideKey a, WideKey b) {
    return a.high != b.high ? a.high < b.high
                            : (a.middle != b.middle ? a.middle < b.middle : a.low < b.low);
}

/* How many an item writes. */
enum { SORT_RUN = 2, SCAN_RUN = 32 };

/* `to` may be `from`. */
typedef struct {
    WideKey *to;
    const WideKey *from;
    int count;
} runs_sort_args;

/* Joins sorted runs of that length, two by two. */
typedef struct {
    WideKey *to;
    const WideKey *from;
    int count, run;
} runs_merge_args;

typedef struct {
    int *sums;
    const int *counts;
    int count;
} runs_sum_args;

typedef struct {
    int *counts;
    const int *before; /* the sum of all earlier runs, or NULL if there is only one */
    int count;
} runs_scan_args;

extern const Kernel runs_sort, runs_merge, runs_sum, runs_scan;
