/* Finds the discs of a lattice that reach a span of sites. Every site meets its discs in the order
 * of their cells, whatever else is in its span, so the CPU and the GPU may each search in their own
 * way. Both ways have the same functions. Only kernels include this. */
#pragma once

#if defined(__CUDACC__)
#include "planet/bands/airless/site_search.h"
#else
#include "planet/bands/airless/span_search.h"
#endif
