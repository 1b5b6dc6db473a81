/* A merge is shared out by its output: each item finds by bisection how many of the keys before its
 * own came from either run (the merge path of Green, McColl and Bader, 2012). */
#include "grid/ordering_kernel.h"

#include "device/dialect.h"

SCATTER_KERNEL(runs_sort, 100) {
    const int first = i * SORT_RUN;
    for (int next = first; next < mini(first + SORT_RUN, a->count); next++) {
        const WideKey key = a->from[next];
        int place = next;
        for (; place > first && wide_key_less(key, a->to[place - 1]); place--) {
            a->to[place] = a->to[place - 1];
        }
        a->to[place] = key;
    }
}

SCATTER_KERNEL(runs_merge, 80) {
    const int first = i * SORT_RUN;
    const int begin = first & -(2 * a->run);
    const int middle = mini(begin + a->run, a->count);
    const int end = mini(middle + a->run, a->count);
    int left = maxi(begin, first - (end - middle));
    for (int most = mini(first, middle); left < most;) {
        const int probe = (left + most) / 2;
        const bool is_later = wide_key_less(a->from[middle + first - probe - 1], a->from[probe]);
        most = is_later ? probe : most;
        left = is_later ? left : probe + 1;
    }
    int right = middle + first - left;
    for (int place = first; place < mini(first + SORT_RUN, end); place++) {
        const bool takes_right =
            left == middle || (right < end && wide_key_less(a->from[right], a->from[left]));
        a->to[place] = a->from[takes_right ? right : left];
        right += takes_right;
        left += !takes_right;
    }
}

SCATTER_KERNEL(runs_sum, 20) {
    int sum = 0;
    for (int k = i * SCAN_RUN; k < mini((i + 1) * SCAN_RUN, a->count); k++) {
        sum += a->counts[k];
    }
    a->sums[i] = sum;
}

SCATTER_KERNEL(runs_scan, 30) {
    int sum = a->before ? a->before[i] : 0;
    for (int k = i * SCAN_RUN; k < mini((i + 1) * SCAN_RUN, a->count); k++) {
        const int own = a->counts[k];
        a->counts[k] = sum;
        sum += own;
    }
}
