"""Times one peer on a square .r32 height file, and prints its milliseconds.

Usage: peers.py fill|accumulation|incision FILE.r32 CELL_M
scripts/bench calls it, in an environment that has the peers.
"""

import contextlib
import io
import sys
import time
from collections.abc import Callable
from typing import Any

import fastscapelib_fortran as fastscape
import numpy as np
import richdem

Job = Callable[[], object]


def fill(heights: Any, _cell_m: float) -> Job:
    dem = richdem.rdarray(heights, no_data=-9999)
    return lambda: richdem.FillDepressions(dem, in_place=True)


def accumulation(heights: Any, _cell_m: float) -> Job:
    dem = richdem.rdarray(heights, no_data=-9999)
    return lambda: richdem.FlowAccumulation(dem, method="D8")


def incision(heights: Any, cell_m: float) -> Job:
    """Single-direction routing, uplift and incision, with no diffusion or deposition."""
    side = len(heights)
    everywhere = np.ones(side * side)
    fastscape.fastscape_init()
    fastscape.fastscape_set_nx_ny(side, side)
    fastscape.fastscape_setup()
    fastscape.fastscape_set_xl_yl(side * cell_m, side * cell_m)
    fastscape.fastscape_set_dt(1e4)
    fastscape.fastscape_init_h(heights.ravel().astype(float))
    fastscape.fastscape_set_erosional_parameters(
        2e-5 * everywhere, -1, 0.4, 1, -everywhere, -1, 0, 0, -2
    )
    fastscape.fastscape_set_u(1e-3 * everywhere)
    fastscape.fastscape_set_bc(1111)
    step: Job = fastscape.fastscape_execute_step
    return step


def main() -> None:
    name, path, cell_m = sys.argv[1:]
    samples = np.fromfile(path, "<f4")
    heights = samples.reshape(round(samples.size**0.5), -1)
    job = {"fill": fill, "accumulation": accumulation, "incision": incision}[name](
        heights, float(cell_m)
    )
    with contextlib.redirect_stdout(io.StringIO()):
        began = time.perf_counter()
        job()
        ended = time.perf_counter()
    print(f"{1000 * (ended - began):.3f}")


if __name__ == "__main__":
    main()
