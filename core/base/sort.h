/* Sorting on the host. */
#pragma once
#include <stdlib.h>

static inline int float_order(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Least first. None may be NaN. */
static inline void floats_sort(float *values, size_t count) {
    qsort(values, count, sizeof *values, float_order);
}

static inline int double_order(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline void doubles_sort(double *values, size_t count) {
    qsort(values, count, sizeof *values, double_order);
}
