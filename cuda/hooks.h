/* The parts of the CUDA backend that have files of their own. */
#pragma once
extern "C" {
#include "device/backend.h"
}

void cuda_launch(const Kernel *kernel, const Launch *launch, Pacer *pacer);
void cuda_provoke(GpuFault fault, char *past_block);
