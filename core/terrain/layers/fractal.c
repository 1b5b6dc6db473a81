/* Lays out the octaves and launches them: Perlin and ridged ones in groups, others one by one. */
#include "terrain/layers/fractal.h"

#include "grid/field.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "terrain/layers/fractal_kernel.h"
#include "terrain/layers/turbulence_kernel.h"

const char *const NOISE_KINDS[] = {"perlin", "ridged", "simplex", "billow",
                                   "worley", "swiss",  "jordan",  NULL};

/* An octave fades in between these lattice sizes, in cells; finer ones would alias. */
static const float UNSEEN_CELLS = 1;
static const float SEEN_CELLS = 2;
/* Its hills rise much further above the mean than its plains lie below. */
static const float JORDAN_DROP = 0.6f;
static const float WOBBLE_SIZE = 0.3f; /* of the feature */
static const float WOBBLE_SLOPE = 0.22f;

static const Kernel *const KERNELS[][2] = {
    [NOISE_PERLIN] = {&perlin_add, &perlin_tile}, [NOISE_RIDGED] = {&ridged_add, &ridged_tile}};

static const struct {
    const Kernel *kernel;
    LatticeShape lattice;
    bool follows_slope;
} TURBULENCES[] = {[NOISE_SIMPLEX] = {&simplex_add, LATTICE_TRIANGULAR, false},
                   [NOISE_BILLOW] = {&billow_add, LATTICE_SQUARE, false},
                   [NOISE_WORLEY] = {&worley_add, LATTICE_SQUARE, false},
                   [NOISE_SWISS] = {&swiss_add, LATTICE_SQUARE, true},
                   [NOISE_JORDAN] = {&jordan_add, LATTICE_SQUARE, true}};

float fractal_seen(Grid grid, float lattice_m) {
    return smoothstep(UNSEEN_CELLS, SEEN_CELLS, lattice_m / grid_cell_most_m(grid));
}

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

static void groups_fill(Device *device, float *field, Grid grid, const Fractal *fractal,
                        uint32_t seed, float middle, float amplitude) {
    const int cells = grid_cells(grid);
    const bool ridged = fractal->noise == NOISE_RIDGED;
    Octaves group = {.field = field,
                     .weights = ridged ? DEVICE_NEW(device, float, cells) : NULL,
                     .begins = true,
                     .start = middle};
    const float cell_m = grid_cell_most_m(grid);
    float lattice_m = fractal->feature_m;
    for (int o = 0; o < fractal->octaves && lattice_m > UNSEEN_CELLS * cell_m;) {
        for (int slot = 0; slot < OCTAVES_A_LAUNCH; slot++, o++) {
            const float seen = fractal_seen(grid, lattice_m);
            group.octaves[slot] = octave_of(grid, maxf(lattice_m, cell_m), hash1(seed, o));
            group.octaves[slot].amplitude = o < fractal->octaves ? amplitude * seen : 0;
            lattice_m /= fractal->lacunarity;
            amplitude *= fractal->gain;
        }
        device_run(device, KERNELS[fractal->noise][grid.edges == EDGES_WRAP], &group, grid.width,
                   grid.height);
        group.begins = false;
    }
    if (group.begins) {
        field_fill(device, field, middle, cells);
    }
}

static void turbulence_add(Device *device, float *field, Grid grid, const Fractal *fractal,
                           uint32_t seed, float amplitude) {
    const int cells = grid_cells(grid);
    /* No form on a wrapping map is larger than the map. */
    const float largest_m = grid.edges == EDGES_WRAP ? grid_extent_m(grid) : fractal->feature_m;
    Turbulence octave = {.sum = field_new_filled(device, 0, cells),
                         .grid = grid,
                         .feature_m = minf(fractal->feature_m, largest_m)};
    if (TURBULENCES[fractal->noise].follows_slope) {
        octave.slope_east = DEVICE_NEW(device, float, cells);
        octave.slope_north = DEVICE_NEW(device, float, cells);
        octave.weights = field_new_filled(device, 1, cells);
        /* Starting from a slope of noise keeps the first crests from being clean curves. */
        const Fractal wobble = {.feature_m = WOBBLE_SIZE * octave.feature_m,
                                .octaves = mini(fractal->octaves, OCTAVES_A_LAUNCH),
                                .gain = 0.5f,
                                .lacunarity = 2};
        groups_fill(device, octave.slope_east, grid, &wobble, hash1(seed, -1), 0, WOBBLE_SLOPE);
        groups_fill(device, octave.slope_north, grid, &wobble, hash1(seed, -2), 0, WOBBLE_SLOPE);
    }
    float spacing_m = fractal->feature_m;
    float share = 1;
    for (int o = 0; o < fractal->octaves && fractal_seen(grid, spacing_m) > 0; o++) {
        octave.spacing_m = minf(spacing_m, largest_m);
        octave.lattice =
            lattice_over(grid, TURBULENCES[fractal->noise].lattice, spacing_m, hash1(seed, o));
        octave.amplitude = share * fractal_seen(grid, spacing_m);
        device_run(device, TURBULENCES[fractal->noise].kernel, &octave, grid.width, grid.height);
        spacing_m /= fractal->lacunarity;
        share *= fractal->gain;
    }
    field_add(device, field, field, amplitude, octave.sum, NO_LEAST, cells);
}

void fractal_fill(Device *device, float *field, Grid grid, const Fractal *fractal, uint32_t seed,
                  float middle, float amplitude) {
    const int mark = device_mark(device);
    float variance = 0;
    for (int o = 0; o < fractal->octaves; o++) {
        variance = fmaf(variance, fractal->gain * fractal->gain, 1);
    }
    amplitude *= math_rsqrt(variance);
    middle -= fractal->noise == NOISE_JORDAN ? JORDAN_DROP * amplitude : 0;
    if (TURBULENCES[fractal->noise].kernel) {
        field_fill(device, field, middle, grid_cells(grid));
        turbulence_add(device, field, grid, fractal, seed, amplitude);
    } else {
        groups_fill(device, field, grid, fractal, seed, middle, amplitude);
    }
    device_release(device, mark);
}

float *fractal_new(Device *device, Grid grid, const Fractal *fractal, uint32_t seed, float middle,
                   float amplitude) {
    float *field = DEVICE_NEW(device, float, grid_cells(grid));
    fractal_fill(device, field, grid, fractal, seed, middle, amplitude);
    return field;
}
