/* A merge sort from short runs up, and a scan of the sums of short runs. */
#include "grid/ordering.h"

void keys_sort(Device *device, WideKey *keys, WideKey *spare, int count) {
    const int items = (count + SORT_RUN - 1) / SORT_RUN;
    bool is_odd = false;
    for (int run = SORT_RUN; run < count; run *= 2) {
        is_odd = !is_odd;
    }
    WideKey *sorted = is_odd ? spare : keys;
    RUN_LIST(device, runs_sort, items, .to = sorted, .from = keys, .count = count);
    for (int run = SORT_RUN; run < count; run *= 2) {
        WideKey *merged = sorted == keys ? spare : keys;
        RUN_LIST(device, runs_merge, items, .to = merged, .from = sorted, .count = count,
                 .run = run);
        sorted = merged;
    }
}

void counts_scan(Device *device, int *counts, int count) {
    const int mark = device_mark(device);
    const int runs = (count + SCAN_RUN - 1) / SCAN_RUN;
    int *sums = NULL;
    if (runs > 1) {
        sums = DEVICE_NEW(device, int, runs);
        RUN_LIST(device, runs_sum, runs, .sums = sums, .counts = counts, .count = count);
        counts_scan(device, sums, runs);
    }
    RUN_LIST(device, runs_scan, runs, .counts = counts, .before = sums, .count = count);
    device_release(device, mark);
}
