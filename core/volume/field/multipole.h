/* The moments of a mass to the fourth degree, and the series that they give for its potential.
 * Valid as C and as CUDA.
 *
 * 1/|x - s| = Σ |s|ⁿ Pₙ(cos θ) / |x|ⁿ⁺¹. With y = x/|x|², each |s|ⁿ |y|ⁿ Pₙ is a polynomial in y,
 * so the potential is one polynomial in y, divided by |x|. */
#pragma once
#include "math/vector.h"

enum { TOP_DEGREE = 4, TERM_COUNT = 35 };

/* A number for each xᵃ yᵇ zᶜ. */
typedef struct {
    float of[TERM_COUNT];
} Terms;

INLINE int term_at(int a, int b, int c) {
    const int n = TOP_DEGREE - c;
    return TERM_COUNT - (n + 1) * (n + 2) * (n + 3) / 6 + b * (2 * n + 3 - b) / 2 + a;
}

/* From the highest powers down. Constant bounds let all of it unroll. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): they declare those names
#define EACH_POWER(n) UNROLL for (int n = TOP_DEGREE; n >= 0; n--)
#define EACH_TERM(a, b, c, degree)                                                                 \
    EACH_POWER (c) EACH_POWER (b) EACH_POWER (a) if (a + b + c <= (degree))
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/* The moments of the same mass, moved by that much: Pascal's triangle along each axis. */
INLINE void moments_move(Terms *moments, Vec3 by) {
    float *m = moments->of;
    UNROLL
    for (int round = 0; round < TOP_DEGREE; round++) {
        EACH_TERM (a, b, c, TOP_DEGREE) {
            if (a > round) {
                m[term_at(a, b, c)] += by.x * m[term_at(a - 1, b, c)];
            }
        }
        EACH_TERM (a, b, c, TOP_DEGREE) {
            if (b > round) {
                m[term_at(a, b, c)] += by.y * m[term_at(a, b - 1, c)];
            }
        }
        EACH_TERM (a, b, c, TOP_DEGREE) {
            if (c > round) {
                m[term_at(a, b, c)] += by.z * m[term_at(a, b, c - 1)];
            }
        }
    }
}

INLINE float factorial(int n) {
    return n < 2 ? 1.0f : n == 2 ? 2.0f : n == 3 ? 6.0f : 24.0f;
}

INLINE float multinomial(int a, int b, int c) {
    return factorial(a + b + c) / (factorial(a) * factorial(b) * factorial(c));
}

/* The moment of xᵃ yᵇ zᶜ |s|². */
INLINE float moments_trace(const Terms *moments, int a, int b, int c) {
    const float *m = moments->of;
    return m[term_at(a + 2, b, c)] + m[term_at(a, b + 2, c)] + m[term_at(a, b, c + 2)];
}

INLINE Terms moments_series(const Terms *moments) {
    /* The coefficients of Legendre's polynomials: the first, the second, and P₄'s third. */
    const float first[] = {1, 1, 1.5f, 2.5f, 4.375f};
    const float second[] = {-0.5f, -1.5f, -3.75f};
    const float third =
        0.375f * (moments_trace(moments, 2, 0, 0) + moments_trace(moments, 0, 2, 0) +
                  moments_trace(moments, 0, 0, 2));
    Terms series;
    EACH_TERM (a, b, c, TOP_DEGREE) {
        series.of[term_at(a, b, c)] =
            first[a + b + c] * multinomial(a, b, c) * moments->of[term_at(a, b, c)];
    }
    EACH_TERM (a, b, c, TOP_DEGREE - 2) {
        const float part =
            second[a + b + c] * multinomial(a, b, c) * moments_trace(moments, a, b, c) +
            (a == 2 || b == 2 || c == 2 ? third : 0);
        series.of[term_at(a + 2, b, c)] += part;
        series.of[term_at(a, b + 2, c)] += part;
        series.of[term_at(a, b, c + 2)] += part;
    }
    return series;
}

/* The polynomial up to `degree`, by Horner's rule, and its gradient, which costs nothing unless it
 * is used. */
INLINE float series_polynomial(const Terms *series, int degree, Vec3 y, Vec3 *gradient) {
    float whole = 0;
    Vec3 slope = vec3_all(0);
    EACH_POWER (c) {
        float sheet = 0;
        float sheet_x = 0;
        float sheet_y = 0;
        EACH_POWER (b) {
            float line = 0;
            float line_x = 0;
            EACH_POWER (a) {
                if (a + b + c <= degree) {
                    const float coefficient = series->of[term_at(a, b, c)];
                    line_x = fmaf(line_x, y.x, line);
                    line = a + b + c == degree ? coefficient : fmaf(line, y.x, coefficient);
                }
            }
            if (b + c <= degree) {
                sheet_x = fmaf(sheet_x, y.y, line_x);
                sheet_y = fmaf(sheet_y, y.y, sheet);
                sheet = b + c == degree ? line : fmaf(sheet, y.y, line);
            }
        }
        if (c <= degree) {
            slope = vec3(fmaf(slope.x, y.z, sheet_x), fmaf(slope.y, y.z, sheet_y),
                         fmaf(slope.z, y.z, whole));
            whole = c == degree ? sheet : fmaf(whole, y.z, sheet);
        }
    }
    *gradient = slope;
    return whole;
}

/* The potential at `x` from the centre of the moments, where `inverse` is 1/|x|. */
INLINE float series_potential(const Terms *series, int degree, Vec3 x, float inverse,
                              Vec3 *gradient) {
    const Vec3 out = vec3_scale(x, inverse);
    Vec3 along;
    const float value = series_polynomial(series, degree, vec3_scale(out, inverse), &along);
    along = vec3_scale(along, inverse);
    *gradient =
        vec3_scale(vec3_step(along, out, -value - 2 * vec3_dot(along, out)), inverse * inverse);
    return value * inverse;
}
