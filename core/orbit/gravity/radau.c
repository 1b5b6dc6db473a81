/* Everhart's method (1985): the acceleration over a step is the polynomial through its values at
 * the Gauss-Radau nodes, and sweeps over the nodes settle it. Sums are compensated, as in Rein and
 * Spiegel (2015). Here the polynomial stays in Newton's form during the sweeps, and they end as
 * soon as the next is bound to change nothing. */
#include "orbit/gravity/radau.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { N = RADAU_NODES, MOST_SWEEPS = 12 };

/* After the one at 0: the roots of P7(2s - 1) + P8(2s - 1). */
static const double NODES[N] = {0.0562625605369221464657, 0.180240691736892364988,
                                0.352624717113169637374,  0.547153626330555383001,
                                0.734210177215410531523,  0.885320946839095768090,
                                0.977520613561287501891};

/* Of the mean acceleration, as a share of it. */
static const double SETTLED = 1e-17;

/* A polynomial foretells nothing so far beyond its own step. */
static const double MOST_GROWTH = 4;

/* Basis k is s (s - node 0) ... (s - node k-1), and g[k] its factor. */
struct Radau {
    int size;
    double powers[N][N];      /* [k][p]: of s to the p + 1 in basis k */
    double lifts[N][N];       /* [n][k]: basis k, integrated twice up to node n */
    double inverses[N][N];    /* [n][k]: 1 / (node n - the node before node k) */
    double means[N], ends[N]; /* basis k over the whole step, integrated once and twice */
    double *g[N], *x, *a, *mean;
};

static double basis_lifted(const double powers[N], double s) {
    double sum = 0;
    for (int p = N - 1; p >= 0; p--) {
        sum = (sum + powers[p] / ((p + 2) * (p + 3))) * s;
    }
    return sum * s * s;
}

Radau *radau_new(int size) {
    Radau *radau = memory_new(1, sizeof *radau);
    radau->size = size;
    radau->powers[0][0] = 1;
    for (int k = 0; k < N; k++) {
        for (int p = 0; p <= k && k > 0; p++) {
            const double *before = radau->powers[k - 1];
            radau->powers[k][p] = (p > 0 ? before[p - 1] : 0) - NODES[k - 1] * before[p];
        }
        for (int n = 0; n < N; n++) {
            radau->lifts[n][k] = basis_lifted(radau->powers[k], NODES[n]);
            radau->inverses[n][k] = k <= n ? 1 / (NODES[n] - (k > 0 ? NODES[k - 1] : 0)) : 0;
            radau->means[k] += radau->powers[k][n] / (n + 2);
        }
        radau->ends[k] = basis_lifted(radau->powers[k], 1);
    }
    radau->x = memory_new((size_t)size * (N + 3) + 1, sizeof(double));
    radau->a = radau->x + size;
    radau->mean = radau->a + size;
    for (int k = 0; k < N; k++) {
        radau->g[k] = radau->mean + (size_t)size * (size_t)(k + 1);
    }
    return radau;
}

void radau_free(Radau *radau) {
    if (radau) {
        free(radau->x);
    }
    free(radau);
}

/* Carries the last step's polynomial on: about its end, to the new length, and to Newton's form. */
static void bend_foretell(const Radau *radau, const Bend *bend, double growth) {
#pragma omp simd
    for (int i = 0; i < radau->size; i++) {
        double b[N];
        UNROLL
        for (int p = 0; p < N; p++) {
            b[p] = bend->b[p][i];
        }
        UNROLL
        for (int pass = 0; pass < N; pass++) {
            UNROLL
            for (int p = N - 2; p >= maxi(pass - 1, 0); p--) {
                b[p] += b[p + 1];
            }
        }
        double scale = 1;
        UNROLL
        for (int p = 0; p < N; p++) {
            scale *= growth;
            b[p] *= scale;
        }
        UNROLL
        for (int k = N - 1; k >= 0; k--) {
            radau->g[k][i] = b[k];
            UNROLL
            for (int p = 0; p < k; p++) {
                b[p] -= b[k] * radau->powers[k][p];
            }
        }
    }
}

INLINE double factors_sum(const Radau *radau, const double weights[N], int i) {
    double sum = 0;
    UNROLL
    for (int k = N - 1; k >= 0; k--) {
        sum += weights[k] * radau->g[k][i];
    }
    return sum;
}

static void node_visit(const Radau *radau, const Forces *forces, const Instant *from, double time,
                       double length, int n) {
    const double part = NODES[n] * length;
#pragma omp simd
    for (int i = 0; i < radau->size; i++) {
        const double bent = factors_sum(radau, radau->lifts[n], i) * length * length;
        radau->x[i] =
            from->x[i] + ((bent + from->x_low[i]) + part * (from->v[i] + 0.5 * part * from->a[i]));
    }
    forces_pull(forces, time + part, radau->x, radau->a);
    for (int k = 0; k <= n; k++) {
        const double *left = k > 0 ? radau->g[k - 1] : from->a;
        double *result = k < n ? radau->a : radau->g[n];
        const double inverse = radau->inverses[n][k];
#pragma omp simd
        for (int i = 0; i < radau->size; i++) {
            result[i] = (radau->a[i] - left[i]) * inverse;
        }
    }
}

/* Takes the mean acceleration anew. Returns the most that a body's changed, as a share of its own
 * acceleration or of how that varies. */
static double mean_update(const Radau *radau, int bodies, const Instant *from) {
#pragma omp simd
    for (int i = 0; i < radau->size; i++) {
        const double mean = factors_sum(radau, radau->means, i);
        radau->x[i] = fabs(mean - radau->mean[i]);
        radau->a[i] = fabs(from->a[i]) + fabs(mean);
        radau->mean[i] = mean;
    }
    double most = 0;
    for (int i = 0; i < 3 * bodies; i += 3) {
        const double change = radau->x[i] + radau->x[i + 1] + radau->x[i + 2];
        const double size = radau->a[i] + radau->a[i + 1] + radau->a[i + 2];
        most = change > most * size && size > 0 ? change / size : most;
    }
    return most;
}

static void sweeps_settle(const Radau *radau, const Forces *forces, const Instant *from,
                          double time, double length) {
    mean_update(radau, 0, from);
    double before = 0;
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        for (int n = 0; n < N; n++) {
            node_visit(radau, forces, from, time, length, n);
        }
        const double change = mean_update(radau, forces->count, from);
        /* Each sweep gains about as much as the last, until only round-off is left. */
        if (change * change <= SETTLED * before || (sweep > 1 && change >= 0.5 * before)) {
            break;
        }
        before = change;
    }
}

void radau_step(Radau *radau, const Forces *forces, const Instant *from, double time, double length,
                double length_before, const Bend *bend, const Instant *to) {
    if (length < MOST_GROWTH * length_before) {
        bend_foretell(radau, bend, length / length_before);
    } else {
        memset(radau->g[0], 0, (size_t)radau->size * N * sizeof(double));
    }
    sweeps_settle(radau, forces, from, time, length);
#pragma omp simd
    for (int i = 0; i < radau->size; i++) {
        double x = from->x[i];
        double v = from->v[i];
        double x_low = from->x_low[i];
        double v_low = from->v_low[i];
        const double bent = factors_sum(radau, radau->ends, i) + 0.5 * from->a[i];
        sum_add(&x, &x_low, (bent * length + v_low) * length);
        sum_add(&x, &x_low, v * length);
        sum_add(&v, &v_low, radau->mean[i] * length);
        sum_add(&v, &v_low, from->a[i] * length);
        to->x[i] = x;
        to->v[i] = v;
        to->x_low[i] = x_low;
        to->v_low[i] = v_low;
        UNROLL
        for (int p = 0; p < N; p++) {
            double sum = 0;
            UNROLL
            for (int k = N - 1; k >= p; k--) {
                sum += radau->powers[k][p] * radau->g[k][i];
            }
            bend->b[p][i] = sum;
        }
    }
    forces_pull(forces, time + length, to->x, to->a);
}
