/* Usage: cufft SIDE
 * Times the peer of the field's solver: Hockney's convolution on twice the side, in floats, with
 * its plans and its kernel's spectrum ready. It solves for a ball, and checks the potential at the
 * centre. scripts/bench builds it; the product does not link cuFFT. */
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cufft.h>

enum { BLOCK = 256, REPEATS = 21 };

static const float OWN_POTENTIAL = 2.380077f; /* of a unit cube, at its centre */

static __global__ void fields_fill(float *density, float *kernel, int side) {
    const int padded = 2 * side;
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    const int at[3] = {i % padded, i / padded % padded, i / padded / padded};
    float apart2 = 0;
    float out2 = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float apart = min(at[axis], padded - at[axis]);
        apart2 += apart * apart;
        out2 += (at[axis] - side / 2) * (at[axis] - side / 2);
    }
    density[i] = __saturatef(side / 3.0f - sqrtf(out2) + 0.5f);
    kernel[i] = i ? rsqrtf(apart2) : OWN_POTENTIAL;
}

/* The kernel is even, so its spectrum is real. */
static __global__ void gains_take(float *gains, const cufftComplex *spectrum, int count,
                                  float scale) {
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < count) {
        gains[i] = scale * spectrum[i].x;
    }
}

static __global__ void gains_apply(cufftComplex *spectrum, const float *gains, int count) {
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < count) {
        spectrum[i] = {gains[i] * spectrum[i].x, gains[i] * spectrum[i].y};
    }
}

int main(int argc, char **argv) {
    const int side = argc == 2 ? atoi(argv[1]) : 0;
    if (side < 32 || side > 512 || side % 4) {
        fprintf(stderr, "usage: cufft SIDE, a multiple of 4 from 32 to 512\n");
        return 2;
    }
    const int padded = 2 * side;
    const int cells = padded * padded * padded;
    const int modes = padded * padded * (side + 1);
    float *density, *potential, *gains;
    cufftComplex *spectrum;
    cufftHandle forward, back;
    cudaEvent_t began, ended;
    if (cudaMalloc(&density, sizeof(float) * cells) ||
        cudaMalloc(&potential, sizeof(float) * cells) ||
        cudaMalloc(&gains, sizeof(float) * modes) ||
        cudaMalloc(&spectrum, sizeof(cufftComplex) * modes) ||
        cufftPlan3d(&forward, padded, padded, padded, CUFFT_R2C) ||
        cufftPlan3d(&back, padded, padded, padded, CUFFT_C2R) || cudaEventCreate(&began) ||
        cudaEventCreate(&ended)) {
        fprintf(stderr, "cufft: cannot set up on the GPU\n");
        return 1;
    }
    fields_fill<<<cells / BLOCK, BLOCK>>>(density, potential, side);
    cufftExecR2C(forward, potential, spectrum);
    gains_take<<<modes / BLOCK + 1, BLOCK>>>(gains, spectrum, modes, 1.0f / cells);

    float times_ms[REPEATS];
    for (float &ms : times_ms) {
        cudaEventRecord(began);
        cufftExecR2C(forward, density, spectrum);
        gains_apply<<<modes / BLOCK + 1, BLOCK>>>(spectrum, gains, modes);
        cufftExecC2R(back, spectrum, potential);
        cudaEventRecord(ended);
        cudaEventSynchronize(ended);
        cudaEventElapsedTime(&ms, began, ended);
    }
    float central = 0;
    cudaMemcpy(&central, potential + side / 2 * (1 + padded * (1 + padded)), sizeof central,
               cudaMemcpyDeviceToHost);
    const double exact = 2 * M_PI * side * side / 9;
    if (!(fabs(central / exact - 1) < 0.01)) {
        fprintf(stderr, "cufft: the potential at the centre is %g, not %g\n", central, exact);
        return 1;
    }
    std::sort(times_ms, times_ms + REPEATS);
    printf("%.3g ms cuFFT, padded to %d\n", times_ms[REPEATS / 2], padded);
    return 0;
}
