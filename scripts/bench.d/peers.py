"""Times the peers of one job, on a square .r32 height file, a ball or bodies.

Usage: peers.py ANSWER fill|accumulation|incision FILE.r32 CELL_M
       peers.py ANSWER psi|cubes SIDE
       peers.py ANSWER planets PRESET.json DURATION
       peers.py ANSWER tree STATES.csv THETA
       peers.py ANSWER theta STATES.csv
ANSWER is a file, since the peers print much. It gets a line of milliseconds and a name for each.
STATES.csv holds a cluster of unit mass, with G = 1, before and after one very short step. `theta`
answers with the opening angle at which REBOUND's forces are as wrong as that step's.
scripts/bench calls it, in an environment that has the peers.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any

import fastscapelib
import fastscapelib_fortran as fastscape
import numpy as np
import rebound
import richdem
import topotoolbox
from scipy import fft
from skimage import measure

Job = Callable[[], object]
Entries = Iterator[tuple[str, Job]]

ENERGY_ERROR = 1e-13
FORCE_SAMPLES = 2000


def named(package: str) -> str:
    return f"{package} {version(package)}"


def fill(heights: Any, cell_m: float) -> Entries:
    dem = richdem.rdarray(heights, no_data=-9999)
    yield named("richdem"), lambda: richdem.FillDepressions(dem, in_place=False)
    grid = topotoolbox.GridObject()
    grid.z, grid.cellsize = heights, cell_m
    yield named("topotoolbox"), grid.fillsinks


def raster_grid(heights: Any, cell_m: float) -> Any:
    """The caller must keep it for as long as any FlowGraph on it."""
    edges = fastscapelib.NodeStatus.FIXED_VALUE
    return fastscapelib.RasterGrid(list(heights.shape), [cell_m, cell_m], edges)


def accumulation(heights: Any, cell_m: float) -> Entries:
    """Directions and sums alone. TopoToolbox's FlowObject fills and carves first, so these are its
    inner steps without that."""
    dem = richdem.rdarray(heights, no_data=-9999)
    yield named("richdem"), lambda: richdem.FlowAccumulation(dem, method="D8")

    def sort_and_sum() -> None:
        _, sources, targets, weights = topotoolbox.flow_object._d8(heights).tsort()
        areas = np.ones_like(heights)
        topotoolbox._stream.traverse_down_f32_add_mul(areas, weights, sources, targets)

    yield named("topotoolbox"), sort_and_sum
    grid, doubles = raster_grid(heights, cell_m), heights.astype(float)
    graph = fastscapelib.FlowGraph(grid, [fastscapelib.SingleFlowRouter()])
    yield (
        named("fastscapelib"),
        lambda: (graph.update_routes(doubles), graph.accumulate(1.0)),
    )


def incision(heights: Any, cell_m: float) -> Entries:
    """Single-direction routing, uplift and incision, with no diffusion or deposition."""
    grid = raster_grid(heights, cell_m)
    operators = [fastscapelib.SingleFlowRouter(), fastscapelib.MSTSinkResolver()]
    graph = fastscapelib.FlowGraph(grid, operators)
    eroder, doubles = fastscapelib.SPLEroder(graph, 2e-5, 0.4, 1), heights.astype(float)

    def erode() -> object:
        raised = doubles + 10
        graph.update_routes(raised)
        return raised - eroder.erode(raised, graph.accumulate(1.0), 1e4)

    yield named("fastscapelib"), erode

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
    yield (
        "fastscapelib-f2py " + version("fastscapelib-fortran"),
        fastscape.fastscape_execute_step,
    )


def distances(places: Any) -> Any:
    """From the origin, for a cube of samples with those places along each axis."""
    squares = places.astype(np.float32) ** 2
    return np.sqrt(squares[:, None, None] + squares[:, None] + squares)


def ball_depths(side: int, radius: float) -> Any:
    return np.float32(radius) - distances(np.arange(side) - (side - 1) / 2)


def psi(side: int) -> Job:
    """Hockney's convolution on twice the side, in floats, with its kernel ready."""
    density = np.clip(ball_depths(side, side / 3) + 0.5, 0, 1)
    steps = np.arange(2 * side)
    apart = distances(np.minimum(steps, 2 * side - steps))
    apart[0, 0, 0] = 1 / 2.380077  # a cube's potential at its own centre
    kernel = fft.rfftn(1 / apart).real.copy()

    def solve() -> object:
        spectrum = fft.rfftn(density, apart.shape)
        spectrum *= kernel
        return fft.irfftn(spectrum, overwrite_x=True)[:side, :side, :side]

    return solve


def cubes(side: int) -> Job:
    depths = ball_depths(side, 0.49 * side)
    marching_cubes: Any = measure.marching_cubes
    return lambda: marching_cubes(depths, 0)


def planets(path: str, duration: str) -> Job:
    """IAS15 at its default tolerance."""
    with open(path, encoding="utf-8") as file:
        preset = json.load(file)
    simulation = rebound.Simulation()
    simulation.G = preset["G"]
    for body in preset["bodies"]:
        state = body["position"] + body["velocity"]
        keys = ("x", "y", "z", "vx", "vy", "vz")
        simulation.add(m=body.get("mass", 0), **dict(zip(keys, state, strict=True)))
    simulation.N_active = sum(body.m > 0 for body in simulation.particles)
    energy = simulation.energy()

    def integrate() -> None:
        simulation.integrate(float(duration))
        if abs(simulation.energy() / energy - 1) >= ENERGY_ERROR:
            sys.exit(f"REBOUND's energy error is not under {ENERGY_ERROR}")

    return integrate


class Cluster:
    """The bodies of a states file, and the pulls that their change of speed shows."""

    def __init__(self, path: str) -> None:
        rows = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, *range(2, 8)))
        before, after = np.split(rows, 2)
        self.step = float(after[0, 0])
        self.places, self.velocities = before[:, 1:4], before[:, 4:]
        self.pulls = (after[:, 4:] - self.velocities) / self.step

    def exact_pull(self, body: int) -> Any:
        offsets = np.delete(self.places, body, axis=0) - self.places[body]
        return (offsets**2).sum(axis=1) ** -1.5 @ offsets / len(self.places)

    def simulation(self, theta: float) -> Any:
        simulation = rebound.Simulation()
        simulation.integrator = "leapfrog"
        simulation.gravity = "tree"
        simulation.opening_angle2 = theta**2
        simulation.dt = self.step
        simulation.root_size = 2.5 * np.abs(self.places).max()
        mass = 1 / len(self.places)
        for (x, y, z), (vx, vy, vz) in zip(self.places, self.velocities, strict=True):
            simulation.add(m=mass, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
        return simulation

    def peer_pulls(self, theta: float) -> Any:
        simulation = self.simulation(theta)
        simulation.steps(1)
        velocities = np.zeros(self.velocities.shape)
        simulation.serialize_particle_data(vxvyvz=velocities)
        return (velocities - self.velocities) / self.step


def equal_theta(path: str) -> float:
    """By the median error of the first bodies, which goes nearly as the cube of the angle."""
    cluster = Cluster(path)
    exact = np.array([cluster.exact_pull(body) for body in range(FORCE_SAMPLES)])

    def error_of(pulls: Any) -> float:
        misses = np.linalg.norm(pulls[:FORCE_SAMPLES] - exact, axis=1)
        return float(np.median(misses / np.linalg.norm(exact, axis=1)))

    wanted = error_of(cluster.pulls)
    theta = 0.5
    for _ in range(8):
        error = error_of(cluster.peer_pulls(theta))
        if abs(error / wanted - 1) < 0.02:
            print(f"force errors: {wanted:.3%}, REBOUND's {error:.3%}", file=sys.stderr)
            return theta
        theta *= (wanted / error) ** (1 / 3)
    sys.exit(f"no opening angle gave REBOUND an error of {wanted:.3%}")


def tree(path: str, theta: str) -> Job:
    simulation = Cluster(path).simulation(float(theta))
    return lambda: simulation.steps(1)


def entries_of(name: str, arguments: list[str]) -> Entries:
    if name == "planets":
        yield named("rebound") + " IAS15", planets(*arguments)
    elif name == "tree":
        yield f"{named('rebound')} at theta {arguments[1]}", tree(*arguments)
    elif name == "psi":
        yield named("scipy") + " padded FFT", psi(int(arguments[0]))
    elif name == "cubes":
        yield named("scikit-image"), cubes(int(arguments[0]))
    else:
        path, cell_m = arguments
        samples = np.fromfile(path, "<f4")
        heights = samples.reshape(round(samples.size**0.5), -1)
        jobs = {"fill": fill, "accumulation": accumulation, "incision": incision}
        yield from jobs[name](heights, float(cell_m))


def main() -> None:
    _, answer_path, name, *arguments = sys.argv
    with open(answer_path, "w", encoding="utf-8") as answer:
        if name == "theta":
            print(f"{equal_theta(arguments[0]):.3f}", file=answer)
            return
        for peer, job in entries_of(name, arguments):
            if name != "planets":  # which is timed cold on both sides
                job()
            began = time.perf_counter()
            job()
            print(f"{1000 * (time.perf_counter() - began):.3f} {peer}", file=answer)


if __name__ == "__main__":
    main()
