/* Beside the surface, a cell's distance is its density's lack of the threshold, over the range of
 * the densities about it. Further off it is the distance to the nearest such cell, by the exact
 * transform of Felzenszwalb and Huttenlocher (2012). */
#include "volume/shapes/lump_words.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MEDIAN_BINS = 1 << 16 };

/* Cells this much thinner than the mean, weighted by mass, are not counted for the median. */
static const double FAINT = 0.15;
static const float UNREACHED = 1e30f;

bool nrrd_check_density(const Nrrd *nrrd, Error *error) {
    const char *content = nrrd->content ? nrrd->content : "";
    const bool is_psi = strncasecmp(content, "psi", 3) == 0 && (!content[3] || content[3] == ' ');
    return (nrrd->parts == 1 && !is_psi) ||
           FAIL_INPUT(error,
                      "holds %s, and a volume is made of density; give the file that gen wrote, or "
                      "bake's density.nrrd",
                      is_psi                                    ? "the field ψ"
                      : strncasecmp(content, "gravity", 7) == 0 ? "gravity"
                                                                : "vectors");
}

CellBlock nrrd_matter_block(const Nrrd *nrrd) {
    CellBlock block = {{nrrd->size[0], nrrd->size[1], nrrd->size[2]}, {-1, -1, -1}};
    const float *sample = nrrd->samples;
    for (int z = 0; z < nrrd->size[2]; z++) {
        for (int y = 0; y < nrrd->size[1]; y++) {
            for (int x = 0; x < nrrd->size[0]; x++, sample++) {
                const int at[3] = {x, y, z};
                for (int k = 0; k < 3 && *sample > 0; k++) {
                    block.first[k] = mini(block.first[k], at[k]);
                    block.last[k] = maxi(block.last[k], at[k]);
                }
            }
        }
    }
    return block;
}

size_t lump_word_count(CellBlock block) {
    size_t cells = 1;
    for (int k = 0; k < 3; k++) {
        cells *= (size_t)(block.last[k] - block.first[k] + 3);
    }
    return sizeof(Lump) / sizeof(float) + 2 * cells;
}

/* To about 1%: the bins are the upper halves of the floats. */
static float median_density(const float *densities, int count) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < count; i++) {
        sum += (double)densities[i];
        squares += (double)densities[i] * (double)densities[i];
    }
    const float faint = (float)(FAINT * squares / maxd(sum, 1e-300));
    int *counts = memory_new(MEDIAN_BINS, sizeof *counts);
    float *greatest = memory_new(MEDIAN_BINS, sizeof *greatest);
    int left = 0;
    for (int i = 0; i < count; i++) {
        const uint32_t bin = float_bits(densities[i]) >> 16;
        counts[bin] += densities[i] > faint;
        left += densities[i] > faint;
        greatest[bin] = maxf(greatest[bin], densities[i]);
    }
    int bin = 0;
    while (left > 0) {
        left -= 2 * counts[++bin];
    }
    const float median = greatest[bin];
    free(greatest);
    free(counts);
    return median;
}

typedef struct {
    float least, most;
} Extremes;

static Extremes range_about(const Lump *lump, int x, int y, int z) {
    const int *size = lump->size;
    Extremes range = {UNREACHED, 0};
    for (int k = maxi(z - 1, 0); k <= mini(z + 1, size[2] - 1); k++) {
        for (int j = maxi(y - 1, 0); j <= mini(y + 1, size[1] - 1); j++) {
            const float *row = lump_densities(lump) + (k * size[1] + j) * size[0];
            for (int i = maxi(x - 1, 0); i <= mini(x + 1, size[0] - 1); i++) {
                range = (Extremes){minf(range.least, row[i]), maxf(range.most, row[i])};
            }
        }
    }
    return range;
}

/* The lower envelope of the parabolas of one line. `apexes` and `starts` are scratch. */
static void line_transform(float *squares, int count, int stride, double step, int *apexes,
                           double *starts, double *heights) {
    int top = -1;
    for (int i = 0; i < count; i++) {
        heights[i] = (double)squares[i * stride] / (step * step);
        if (squares[i * stride] >= UNREACHED) {
            continue;
        }
        double start = 0;
        for (; top >= 0; top--) {
            const int other = apexes[top];
            start = ((heights[i] - heights[other]) / (i - other) + i + other) / 2;
            if (start > starts[top]) {
                break;
            }
        }
        apexes[++top] = i;
        starts[top] = top ? start : -1;
    }
    for (int i = count - 1; i >= 0 && top >= 0; i--) {
        while (starts[top] > i) {
            top--;
        }
        const double gap = i - apexes[top];
        squares[i * stride] = (float)((gap * gap + heights[apexes[top]]) * step * step);
    }
}

static void axis_transform(const Lump *lump, float *squares, int axis, double step) {
    const int count = lump->size[axis];
    const int stride = axis == 0 ? 1 : axis == 1 ? lump->size[0] : lump->size[0] * lump->size[1];
#pragma omp parallel
    {
        int *apexes = memory_new((size_t)count, sizeof *apexes);
        double *scratch = memory_new(2 * (size_t)count, sizeof *scratch);
#pragma omp for
        for (int line = 0; line < lump_cells(lump) / count; line++) {
            line_transform(squares + line / stride * stride * count + line % stride, count, stride,
                           step, apexes, scratch, scratch + count);
        }
        free(scratch);
        free(apexes);
    }
}

/* The transform counts in the least step, which keeps its squares within a float at any scale. */
static void distances_measure(const Lump *lump, float *distances_m) {
    const float *densities = lump_densities(lump);
    const int *size = lump->size;
    const float threshold = lump->threshold_kg_m3;
    const float steps_m[3] = {lump->step_m.x, lump->step_m.y, lump->step_m.z};
    const float least_m = minf(minf(steps_m[0], steps_m[1]), steps_m[2]);
#pragma omp parallel for
    for (int i = 0; i < lump_cells(lump); i++) {
        const Extremes range =
            range_about(lump, i % size[0], i / size[0] % size[1], i / size[0] / size[1]);
        distances_m[i] = range.least <= threshold && range.most > threshold ? 0 : UNREACHED;
    }
    for (int axis = 0; axis < 3; axis++) {
        axis_transform(lump, distances_m, axis, (double)(steps_m[axis] / least_m));
    }
#pragma omp parallel for
    for (int i = 0; i < lump_cells(lump); i++) {
        float steps =
            (densities[i] > threshold ? -1.0f : 1.0f) * sqrtf(minf(distances_m[i], 1e12f));
        if (steps == 0) {
            const Extremes range =
                range_about(lump, i % size[0], i / size[0] % size[1], i / size[0] / size[1]);
            steps = (threshold - densities[i]) / (range.most - range.least);
        }
        distances_m[i] = steps * least_m;
    }
}

Lump *lump_new(const Nrrd *nrrd, CellBlock block, Vec3 step_m, float factor,
               float threshold_kg_m3) {
    Lump *lump = memory_new(lump_word_count(block), sizeof(float));
    for (int k = 0; k < 3; k++) {
        lump->size[k] = block.last[k] - block.first[k] + 3;
    }
    lump->step_m = step_m;
    float *densities = (float *)(lump + 1);
    for (int z = 1; z < lump->size[2] - 1; z++) {
        for (int y = 1; y < lump->size[1] - 1; y++) {
            const int line = (block.first[2] + z - 1) * nrrd->size[1] + block.first[1] + y - 1;
            const float *from = nrrd->samples + line * nrrd->size[0] + block.first[0];
            float *to = densities + (z * lump->size[1] + y) * lump->size[0] + 1;
            for (int x = 0; x < lump->size[0] - 2; x++) {
                to[x] = from[x] > 0 ? from[x] * factor : 0;
            }
        }
    }
    lump->threshold_kg_m3 =
        isnan(threshold_kg_m3) ? median_density(densities, lump_cells(lump)) / 2 : threshold_kg_m3;
    distances_measure(lump, densities + lump_cells(lump));
    return lump;
}
