/* Prints a double as %.15g, %.16g or %.17g does, whichever first reads back. From 1e-11 to 1e15,
 * its 53 bits times a power of five fit 128 bits, so that is decided exactly with integers. The C
 * library takes the rest, twenty times slower. */
#include "base/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_POWER = -11, MOST_POWER = 14, LEAST_PLAIN_POWER = -4 };

typedef unsigned __int128 Wide;

/* digits × 10^(power - count + 1) */
typedef struct {
    uint64_t digits;
    int count, power;
} Figures;

static uint64_t raised(uint64_t base, int exponent) {
    uint64_t result = 1;
    for (; exponent > 0; exponent /= 2, base *= base) {
        result *= exponent % 2 ? base : 1;
    }
    return result;
}

/* False if it is out of range, or lies where the doubles' spacing changes. */
static bool figures_find(double size, Figures *figures) {
    int exponent;
    const uint64_t bits = (uint64_t)ldexp(frexp(size, &exponent), DBL_MANT_DIG);
    int power = (int)floor(exponent * 0.30103);
    if (power <= LEAST_POWER || power > MOST_POWER) {
        return false;
    }
    /* In units of 2^-shift of its 17th digit: the number, and the spacing of doubles there. */
    Wide exact;
    uint64_t spacing;
    int shift;
    for (;; power--) {
        spacing = raised(5, DBL_DECIMAL_DIG - 1 - power);
        shift = DBL_MANT_DIG - exponent - (DBL_DECIMAL_DIG - 1 - power);
        exact = (Wide)bits * spacing;
        if (exact >> shift >= raised(10, DBL_DECIMAL_DIG - 1)) {
            break;
        }
    }
    const bool is_power_of_two = (bits & (bits - 1)) == 0;
    for (int count = DBL_DIG;; count++) {
        const uint64_t tens = raised(10, DBL_DECIMAL_DIG - count);
        const Wide unit = (Wide)tens << shift;
        const uint64_t below = (uint64_t)(exact >> shift) / tens;
        const Wide over = exact - below * unit;
        const bool is_up = 2 * over > unit || (2 * over == unit && below % 2);
        const Wide miss = is_up ? unit - over : over;
        if (2 * miss < spacing || count == DBL_DECIMAL_DIG) {
            const bool carries = below + is_up == raised(10, count);
            *figures = (Figures){below + is_up, count + carries, power + carries};
            return miss == 0 || !is_power_of_two;
        }
    }
}

static void figures_print(char *text, Figures figures) {
    for (; figures.digits % 10 == 0; figures.digits /= 10) {
        figures.count--;
    }
    char digits[DBL_DECIMAL_DIG];
    memset(digits, '0', sizeof digits);
    for (int i = figures.count - 1; i >= 0; i--, figures.digits /= 10) {
        digits[i] = (char)('0' + figures.digits % 10);
    }
    const bool is_plain = figures.power >= LEAST_PLAIN_POWER;
    const int point = is_plain ? figures.power + 1 : 1; /* the digits before it */
    for (int i = point > 0 ? 0 : point - 1; i < figures.count || i < point; i++) {
        if (i == point) {
            *text++ = '.';
        }
        *text++ = (char)(i < 0 ? '0' : digits[i]);
    }
    const char ending[] = {'e', '-', (char)('0' - figures.power / 10),
                           (char)('0' - figures.power % 10), '\0'};
    memcpy(text, is_plain ? "" : ending, is_plain ? 1 : sizeof ending);
}

const char *decimal_print(char text[DECIMAL_TEXT_SIZE], double value) {
    Figures figures;
    if (value == 0 && !signbit(value)) {
        return memcpy(text, "0", sizeof "0");
    }
    if (isnormal(value) && figures_find(fabs(value), &figures)) {
        text[0] = '-';
        figures_print(text + (value < 0), figures);
        return text;
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, DECIMAL_TEXT_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    return text;
}
