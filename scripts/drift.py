#!/usr/bin/env python3
"""Measures how far larger builds of presets stray from the 512² one, and what detail they gain.

drift   RMS difference after reduction to 512², as a share of the relief
rivers  the share of the small build's main rivers, which drain 1% of the map, that lie within
        1% of its width of a river of half that size or more in the large build
detail  RMS(z - z reduced 4 times and enlarged bicubically), over that of the enlarged small build

It needs NumPy, and exits with 1 if a drift reaches 1%. TELLUS names the program.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]

BASE = 512
MAIN_RIVER = 0.01
NEAR_CELLS = 5
TELLUS = os.environ.get("TELLUS", str(Path(__file__).parent.parent / "build/tellus"))


def build(preset: str, size: int, seed: list[str]) -> tuple[Field, Field]:
    """The heights, and the share of the map that drains through each cell."""
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--size {size} --maps height,flow_d8 --format r32 --quiet".split()
        command = [TELLUS, "bake", preset, "-o", folder, *flags, *seed]
        subprocess.run(command, check=True)
        height, flow = (
            np.fromfile(f"{folder}/{name}.r32", "<f4").reshape(size, size).astype(float)
            for name in ("height", "flow_d8")
        )
        scale = json.loads(Path(f"{folder}/height.r32.json").read_text())
    return height, flow / (scale["cell_x_m"] * scale["cell_y_m"] * size * size)


def reduced(field: Field, size: int) -> Field:
    edges = np.linspace(0, len(field), size + 1)[:, None]
    weights = np.diff(np.clip(edges - np.arange(len(field)), 0, 1), axis=0)
    weights *= size / len(field)
    return weights @ field @ weights.T


def enlarged(field: Field, size: int) -> Field:
    places = (np.arange(size)[:, None] + 0.5) * len(field) / size - 0.5
    apart = abs(places - np.arange(len(field)))
    near = (1.5 * apart - 2.5) * apart**2 + 1
    far = ((2.5 - 0.5 * apart) * apart - 4) * apart + 2
    weights = np.where(apart < 1, near, np.where(apart < 2, far, 0))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights @ field @ weights.T


def rms(field: Field) -> float:
    return float(np.sqrt(np.mean(field**2)))


def fine_forms(field: Field) -> float:
    return rms(field - enlarged(reduced(field, len(field) // 4), len(field)))


def rivers_kept(small: Field, large: Field) -> float:
    rivers = reduced((large >= MAIN_RIVER / 2).astype(float), BASE) > 0
    rivers = np.pad(rivers, NEAR_CELLS)
    window = (2 * NEAR_CELLS + 1,) * 2
    near = np.lib.stride_tricks.sliding_window_view(rivers, window).sum(axis=(2, 3)) > 0
    main = small >= MAIN_RIVER
    return float(near[main].mean()) if main.any() else float("nan")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("presets", nargs="+")
    parser.add_argument("--sizes", default="1009,2048,4033")
    parser.add_argument("--seed")
    options = parser.parse_args()
    seed = ["--seed", options.seed] if options.seed else []
    worst = 0.0
    for preset in options.presets:
        small, small_flow = build(preset, BASE, seed)
        for size in map(int, options.sizes.split(",")):
            large, large_flow = build(preset, size, seed)
            drift = rms(reduced(large, BASE) - small) / float(np.ptp(small))
            print(
                f"{preset:16} {size:5}  drift {drift:.2%}",
                f"rivers {rivers_kept(small_flow, large_flow):4.0%}",
                f"detail {fine_forms(large) / fine_forms(enlarged(small, size)):.2f}",
                sep="  ",
                flush=True,
            )
            worst = max(worst, drift)
    sys.exit(worst >= 0.01)


if __name__ == "__main__":
    main()
