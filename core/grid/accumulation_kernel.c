/* A(i) = area(i) + the sum of A over the cells that drain to i, in integers. */
#include "grid/drainage_kernel.h"

#if defined(__CUDACC__)
#include "grid/accumulation_tiles.h"
#else
#include "grid/accumulation_walks.h"
#endif

TEAM_KERNEL(area_accumulate, 8, 20) {
    area_sum(a, team);
}
