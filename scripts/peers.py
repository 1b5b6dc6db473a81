"""Times one peer, on a square .r32 height file or on a ball, and prints its milliseconds.

Usage: peers.py fill|accumulation|incision FILE.r32 CELL_M
       peers.py psi|cubes SIDE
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
from scipy import fft
from skimage import measure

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


def distances(places: Any) -> Any:
    """From the origin, for a cube of samples with those places along each axis."""
    squares = places.astype(np.float32) ** 2
    return np.sqrt(squares[:, None, None] + squares[:, None] + squares)


def ball_depths(side: int, radius: float) -> Any:
    return np.float32(radius) - distances(np.arange(side) - (side - 1) / 2)


def psi(side: int) -> Job:
    """Hockney's convolution on twice the side, in floats, with its kernel ready and warmed up."""
    density = np.clip(ball_depths(side, side / 3) + 0.5, 0, 1)
    steps = np.arange(2 * side)
    apart = distances(np.minimum(steps, 2 * side - steps))
    apart[0, 0, 0] = 1 / 2.380077  # a cube's potential at its own centre
    kernel = fft.rfftn(1 / apart).real.copy()

    def solve() -> object:
        spectrum = fft.rfftn(density, apart.shape)
        spectrum *= kernel
        return fft.irfftn(spectrum, overwrite_x=True)[:side, :side, :side]

    solve()
    return solve


def cubes(side: int) -> Job:
    depths = ball_depths(side, 0.49 * side)
    marching_cubes: Any = measure.marching_cubes
    marching_cubes(ball_depths(8, 3), 0)  # the first call loads its tables
    return lambda: marching_cubes(depths, 0)


def job_of(name: str, arguments: list[str]) -> Job:
    if name in ("psi", "cubes"):
        return {"psi": psi, "cubes": cubes}[name](int(arguments[0]))
    path, cell_m = arguments
    samples = np.fromfile(path, "<f4")
    heights = samples.reshape(round(samples.size**0.5), -1)
    return {"fill": fill, "accumulation": accumulation, "incision": incision}[name](
        heights, float(cell_m)
    )


def main() -> None:
    job = job_of(sys.argv[1], sys.argv[2:])
    with contextlib.redirect_stdout(io.StringIO()):
        began = time.perf_counter()
        job()
        ended = time.perf_counter()
    print(f"{1000 * (ended - began):.3f}")


if __name__ == "__main__":
    main()
