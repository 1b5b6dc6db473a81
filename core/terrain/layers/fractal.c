/* Lays out the octaves and launches them a group at a time. */
#include "terrain/layers/fractal.h"

#include "grid/field.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "terrain/layers/fractal_kernel.h"

/* An octave fades in between these lattice sizes, in cells; finer ones would alias. */
static const float UNSEEN_CELLS = 1;
static const float SEEN_CELLS = 2;

static const Kernel *const KERNELS[][2] = {
    [NOISE_PERLIN] = {&perlin_add, &perlin_tile}, [NOISE_RIDGED] = {&ridged_add, &ridged_tile}};

static Octave octave_of(Grid grid, float lattice_m, uint32_t seed) {
    Octave octave = {
        .seed = seed, .x_at_0 = hash_unit(hash1(seed, 1)), .y_at_0 = hash_unit(hash1(seed, 2))};
    const float step_x = grid.cell_x_m / lattice_m;
    const float step_y = grid.cell_y_m / lattice_m;
    if (grid.edges == EDGES_WRAP) {
        octave.period_x = maxi(1, floor_to_int(fmaf(step_x, (float)grid.width, 0.5f)));
        octave.period_y = maxi(1, floor_to_int(fmaf(step_y, (float)grid.height, 0.5f)));
        octave.x_by_x = (float)octave.period_x / (float)grid.width;
        octave.y_by_y = (float)octave.period_y / (float)grid.height;
        return octave;
    }
    /* Turning each octave hides the lattice. */
    const float angle = 2 * MATH_PI * hash_unit(hash1(seed, 3));
    octave.x_by_x = step_x * math_cos(angle);
    octave.x_by_y = step_y * -math_sin(angle);
    octave.y_by_x = step_x * math_sin(angle);
    octave.y_by_y = step_y * math_cos(angle);
    return octave;
}

void fractal_fill(Device *device, float *field, Grid grid, const Fractal *fractal, uint32_t seed,
                  float middle, float amplitude) {
    const int mark = device_mark(device);
    const int cells = grid_cells(grid);
    const bool ridged = fractal->noise == NOISE_RIDGED;
    Octaves group = {.field = field, .weights = ridged ? DEVICE_NEW(device, float, cells) : NULL};
    field_fill(device, field, middle, cells);
    if (ridged) {
        field_fill(device, group.weights, 1, cells);
    }
    float variance = 0;
    for (int o = 0; o < fractal->octaves; o++) {
        variance = fmaf(variance, fractal->gain * fractal->gain, 1);
    }
    amplitude *= math_rsqrt(variance);

    const float cell_m = maxf(grid.cell_x_m, grid.cell_y_m);
    float lattice_m = fractal->feature_m;
    for (int o = 0; o < fractal->octaves && lattice_m > UNSEEN_CELLS * cell_m;) {
        for (int slot = 0; slot < OCTAVES_A_LAUNCH; slot++, o++) {
            const float seen = smoothstep(UNSEEN_CELLS, SEEN_CELLS, lattice_m / cell_m);
            group.octaves[slot] = octave_of(grid, maxf(lattice_m, cell_m), hash1(seed, o));
            group.octaves[slot].amplitude = o < fractal->octaves ? amplitude * seen : 0;
            lattice_m /= fractal->lacunarity;
            amplitude *= fractal->gain;
        }
        device_run(device, KERNELS[fractal->noise][grid.edges == EDGES_WRAP], &group, grid.width,
                   grid.height);
    }
    device_release(device, mark);
}
