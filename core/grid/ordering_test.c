/* The sort and the scan, against plain ones. */
#include "grid/ordering.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "math/hash.h"

#include <stdlib.h>

enum { MOST = 5003 };
static const int COUNTS[] = {0, 1, 2, 7, 8, 9, 16, 17, 32, 33, 100, 1024, 1025, MOST};

static int key_order(const void *a, const void *b) {
    const uint64_t *one = a;
    const uint64_t *other = b;
    int word = 0;
    while (word < 2 && one[word] == other[word]) {
        word++;
    }
    return (one[word] > other[word]) - (one[word] < other[word]);
}

static void keys_of_any_count_are_sorted_by_all_their_words(void **state) {
    (void)state;
    static WideKey keys[MOST];
    for (int n = 0; n < COUNT_OF(COUNTS); n++) {
        const size_t bytes = sizeof(WideKey) * (size_t)COUNTS[n];
        for (int i = 0; i < COUNTS[n]; i++) {
            keys[i] = (WideKey){(uint64_t)hash2(1, n, i) << 62, (uint64_t)hash2(2, n, i) << 61,
                                hash2(3, n, i) % 50};
        }
        Device *device = test_device_open(1 << 20);
        WideKey *there = test_upload(device, keys, sizeof keys);
        keys_sort(device, there, DEVICE_NEW(device, WideKey, COUNTS[n]), COUNTS[n]);
        WideKey *sorted = test_download(device, there, sizeof keys);
        test_device_close(device);
        qsort(keys, bytes / sizeof *keys, sizeof *keys, key_order);
        assert_memory_equal(sorted, keys, sizeof keys);
        free(sorted);
    }
}

static void a_scan_gives_the_sum_before_each(void **state) {
    (void)state;
    static int counts[MOST];
    for (int i = 0; i < MOST; i++) {
        counts[i] = (int)(hash1(4, i) % 9);
    }
    for (int n = 0; n < COUNT_OF(COUNTS); n++) {
        Device *device = test_device_open(1 << 20);
        int *there = test_upload(device, counts, sizeof counts);
        counts_scan(device, there, COUNTS[n]);
        int *sums = test_download(device, there, sizeof counts);
        test_device_close(device);
        for (int i = 0, sum = 0; i < MOST; sum += counts[i++]) {
            assert_int_equal(sums[i], i < COUNTS[n] ? sum : counts[i]);
        }
        free(sums);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_of_any_count_are_sorted_by_all_their_words),
        cmocka_unit_test(a_scan_gives_the_sum_before_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
