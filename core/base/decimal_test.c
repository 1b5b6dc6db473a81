/* Decimals agree with the C library's, bit for bit. */
#include "base/decimal.h"

#include "base/array.h"
#include "base/test.h"
#include "math/scalar.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_BITS = 0x7f7fffff };

static void assert_reads_as_libc(const char *text) {
    char *expected_end = NULL;
    const double expected = strtod(text, &expected_end);
    double value = 0;
    float single = 0;
    assert_ptr_equal(decimal_read(text, text + strlen(text), &value), expected_end);
    assert_ptr_equal(decimal_read_float(text, text + strlen(text), &single), expected_end);
    if (expected_end != text && (value != expected || single != (float)expected)) {
        fail_msg("%s reads as %.17g and %.9g", text, value, (double)single);
    }
}

static void odd_forms_are_read_as_libc_reads_them(void **state) {
    (void)state;
    static const char *const TEXTS[] = {"",
                                        "-",
                                        ".",
                                        "+.5",
                                        "5.",
                                        "1e",
                                        "1e+",
                                        "1E+2x",
                                        "1.2.3",
                                        "e5",
                                        "--1",
                                        "1e999",
                                        "-1e-999",
                                        "1e99999999999999999999",
                                        "0e999",
                                        "9007199254740993",
                                        "18446744073709551616",
                                        "-3.4028234663852886e+38",
                                        "4.9e-324",
                                        "0.000000000000000000000000000000000000001"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        assert_reads_as_libc(TEXTS[i]);
    }
    char long_tie[2000];
    snprintf(long_tie, sizeof long_tie, "9007199254740993.%01500d", 1);
    assert_reads_as_libc(long_tie);
}

static void a_comma_is_a_point_and_the_end_is_kept(void **state) {
    (void)state;
    static const char TEXT[] = "-12,759";
    double value = 0;
    assert_ptr_equal(decimal_read(TEXT, TEXT + 6, &value), TEXT + 6);
    assert_true(value == -12.75);
}

static void the_midpoints_of_floats_round_as_in_libc(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits < LARGEST_BITS; bits += 400009) {
        const double middle =
            ((double)float_from_bits(bits) + (double)float_from_bits(bits + 1)) / 2;
        for (int digits = 8; digits <= 24; digits += 4) {
            char text[64];
            snprintf(text, sizeof text, "%.*g", digits, middle);
            assert_reads_as_libc(text);
        }
    }
}

static const char *printed(float value) {
    static char text[DECIMAL_TEXT_SIZE + 1];
    *decimal_print_float(text, value) = '\0';
    return text;
}

static void printed_floats_are_short_and_exact(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits < LARGEST_BITS; bits += 20011) {
        const float value = float_from_bits(bits | bits << 31);
        const char *text = printed(value);
        assert_true(strtof(text, NULL) == value && (float)strtod(text, NULL) == value);
        assert_contains(text, ".");
    }
    assert_string_equal(printed(451.09F), "451.09");
    assert_string_equal(printed(-1200), "-1200.0");
    assert_string_equal(printed(0.001F), "0.001");
    assert_string_equal(printed(-0.0F), "0.0");
}

static void assert_printed_as_in_libc(double value) {
    char ours[DECIMAL_TEXT_SIZE];
    char theirs[512];
    int digits = 15;
    do {
        snprintf(theirs, sizeof theirs, "%.*g", digits++, value);
    } while (strtod(theirs, NULL) != value);
    assert_string_equal(decimal_print(ours, value), theirs);
}

static void doubles_are_printed_as_libc_prints_them(void **state) {
    (void)state;
    uint64_t bits = 1;
    for (int i = 0; i < 60000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        assert_printed_as_in_libc(ldexp((double)(int64_t)bits, i % 110 - 110));
        assert_printed_as_in_libc((double)(bits >> 50) / pow(10, i % 16));
        assert_printed_as_in_libc(ldexp((double)(bits >> (11 + i % 53)), -(i % 61)));
    }
    for (int power = -60; power < 60; power++) {
        const double edges[] = {ldexp(1, power), pow(10, power % 20)};
        for (int k = 0; k < 2; k++) {
            assert_printed_as_in_libc(edges[k]);
            assert_printed_as_in_libc(nextafter(edges[k], 0));
            assert_printed_as_in_libc(-nextafter(edges[k], 1e300));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_forms_are_read_as_libc_reads_them),
        cmocka_unit_test(a_comma_is_a_point_and_the_end_is_kept),
        cmocka_unit_test(the_midpoints_of_floats_round_as_in_libc),
        cmocka_unit_test(doubles_are_printed_as_libc_prints_them),
        cmocka_unit_test(printed_floats_are_short_and_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
