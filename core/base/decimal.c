/* A whole number of up to 53 bits, times or over a power of ten of up to 10²², is one exact
 * operation in double (Clinger 1990). The C library takes the rare rest. */
#include "base/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_POWER = 22, MAX_EXPONENT = 99999 };
/* No digit past these can change a double, except by being other than zero. */
enum { MAX_DIGITS = 768 };
/* Outside these powers of ten a float is printed with an exponent. */
enum { LEAST_PLAIN_POWER = -6, MOST_PLAIN_POWER = 9 };

static const double POWERS[MAX_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                             1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
static const uint64_t MOST_EXACT = (uint64_t)1 << DBL_MANT_DIG;
static const uint64_t FULL_MANTISSA = UINT64_MAX / 10;

/* About mantissa × 10^power: the digits that do not fit are dropped. */
typedef struct {
    bool negative;
    const char *digits, *digits_end; /* with the mark among them */
    uint64_t mantissa;
    int64_t power, dropped;
} Decimal;

static bool is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *scan_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at + (at < end && (*at == '-' || *at == '+'));
}

static const char *scan_digits(const char *at, const char *end, Decimal *decimal) {
    uint64_t mantissa = decimal->mantissa;
    for (; is_digit(at, end) && mantissa < FULL_MANTISSA; at++) {
        mantissa = 10 * mantissa + (uint64_t)(*at - '0');
    }
    for (; is_digit(at, end); at++) {
        decimal->dropped++;
    }
    decimal->mantissa = mantissa;
    return at;
}

static const char *scan_exponent(const char *text, const char *end, int64_t *power) {
    bool negative = false;
    const bool marked = text < end && (*text == 'e' || *text == 'E');
    const char *at = marked ? scan_sign(text + 1, end, &negative) : end;
    if (!is_digit(at, end)) {
        return text;
    }
    int exponent = 0;
    for (; is_digit(at, end); at++) {
        exponent = exponent < MAX_EXPONENT ? 10 * exponent + (*at - '0') : exponent;
    }
    *power += negative ? -exponent : exponent;
    return at;
}

static const char *scan(const char *text, const char *end, Decimal *decimal) {
    *decimal = (Decimal){0};
    decimal->digits = scan_sign(text, end, &decimal->negative);
    const char *mark = scan_digits(decimal->digits, end, decimal);
    const bool has_mark = mark < end && (*mark == '.' || *mark == ',');
    const char *after = has_mark ? scan_digits(mark + 1, end, decimal) : mark;
    decimal->digits_end = after;
    decimal->power = decimal->dropped - (after - mark - has_mark);
    return after - decimal->digits > has_mark ? scan_exponent(after, end, &decimal->power) : text;
}

static double scaled(double value, int64_t power) {
    return power < 0 ? value / POWERS[-power] : value * POWERS[power];
}

/* Without a mark, which is all that strtod takes from the locale. */
static double convert_slowly(const Decimal *decimal) {
    char text[MAX_DIGITS + DECIMAL_TEXT_SIZE] = "0";
    int count = 1;
    long long power = decimal->power - decimal->dropped;
    for (const char *at = decimal->digits; at < decimal->digits_end; at++) {
        if (!is_digit(at, decimal->digits_end) || (count == 1 && *at == '0')) {
            continue;
        }
        if (count <= MAX_DIGITS + 1) {
            text[count++] = *at;
        } else {
            text[count - 1] = (char)(*at == '0' ? text[count - 1] : '1');
            power++;
        }
    }
    snprintf(text + count, sizeof text - (size_t)count, "e%lld", power);
    return strtod(text, NULL);
}

const char *decimal_read(const char *text, const char *end, double *value) {
    Decimal decimal;
    const char *after = scan(text, end, &decimal);
    const bool exact = decimal.mantissa <= MOST_EXACT && llabs(decimal.power) <= MAX_POWER;
    const double size =
        exact ? scaled((double)decimal.mantissa, decimal.power) : convert_slowly(&decimal);
    *value = decimal.negative ? -size : size;
    return after;
}

/* A long mantissa is good to a few last bits of a double, which nearly always settles the float. */
const char *decimal_read_float(const char *text, const char *end, float *value) {
    Decimal decimal;
    const char *after = scan(text, end, &decimal);
    const bool in_reach = llabs(decimal.power) <= MAX_POWER;
    double size = in_reach ? scaled((double)decimal.mantissa, decimal.power) : 0;
    const double doubt = 4 * DBL_EPSILON * size;
    if (!in_reach || (float)(size - doubt) != (float)(size + doubt)) {
        size = convert_slowly(&decimal);
    }
    *value = (float)(decimal.negative ? -size : size);
    return after;
}

static char *print_plain(char *text, uint64_t whole, int decimals) {
    for (; decimals > 1 && whole % 10 == 0; decimals--) {
        whole /= 10;
    }
    char reversed[DECIMAL_TEXT_SIZE];
    int count = 0;
    for (; whole > 0 || count <= decimals; whole /= 10) {
        reversed[count++] = (char)('0' + whole % 10);
    }
    while (count > 0) {
        *text++ = reversed[--count];
        if (count == decimals) {
            *text++ = '.';
        }
    }
    return text;
}

static char *print_with_exponent(char *text, double size) {
    char local[DECIMAL_TEXT_SIZE];
    snprintf(local, sizeof local, "%.*e", FLT_DECIMAL_DIG - 1, size);
    const char *fraction = local + 1 + strcspn(local + 1, "0123456789");
    *text++ = local[0];
    *text++ = '.';
    return mempcpy(text, fraction, strlen(fraction));
}

char *decimal_print_float(char *text, float value) {
    if (value < 0) {
        *text++ = '-';
    }
    const double size = fabs((double)value);
    if (size == 0) {
        return print_plain(text, 0, 1);
    }
    if (size < scaled(1, LEAST_PLAIN_POWER) || size >= POWERS[MOST_PLAIN_POWER]) {
        return print_with_exponent(text, size);
    }
    int power = size < 1 ? LEAST_PLAIN_POWER : 0;
    while (size >= scaled(1, power + 1)) {
        power++;
    }
    /* FLT_DIG digits find any shorter form too, and FLT_DECIMAL_DIG always suffice. */
    for (int decimals = power < FLT_DIG - 1 ? FLT_DIG - 1 - power : 1;; decimals++) {
        const int64_t whole = (int64_t)(size * POWERS[decimals] + 0.5);
        if ((float)((double)whole / POWERS[decimals]) == (float)size) {
            return print_plain(text, (uint64_t)whole, decimals);
        }
    }
}
