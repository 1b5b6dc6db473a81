"""Builds the terrain that Tellus baked into this folder as a Blender mesh, in metres.

    blender --python import.py
    blender --background --python import.py -- --step 4 --save terrain.blend

Or open this file in Blender's Text Editor and run it. X is east and Y north, with the
origin under the middle of the map. --step keeps every Nth sample, for a lighter mesh.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray


def own_folder() -> Path:
    """In the Text Editor, __file__ is the name of the text and not its path."""
    text = bpy.data.texts.get(Path(__file__).name)
    return Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent


def read_heights(path: Path) -> NDArray[np.float32]:
    """South row first, as Blender keeps every image."""
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    width, height = image.size
    pixels = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)
    return pixels[:, :, 0].copy()


def make_material(name: str, colors: Path) -> Any:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    nodes = material.node_tree.nodes
    surface = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    surface.inputs["Roughness"].default_value = 1
    texture = nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(str(colors))
    texture.extension = "EXTEND"
    texture.location = (-400, 300)
    material.node_tree.links.new(texture.outputs["Color"], surface.inputs["Base Color"])
    return material


def make_mesh(
    name: str, heights: NDArray[np.float32], cell_m: tuple[float, float], step: int
) -> Any:
    """From its south-west sample, with UVs on the centres of the texels."""
    height, width = heights.shape
    columns, rows = np.meshgrid(
        *(np.union1d(np.arange(0, size, step), size - 1) for size in (width, height))
    )
    points = np.dstack((columns * cell_m[0], rows * cell_m[1], heights[rows, columns]))
    uvs = np.dstack(((columns + 0.5) / width, (rows + 0.5) / height)).reshape(-1, 2)
    index = np.arange(rows.size, dtype=np.int32).reshape(rows.shape)
    corners = np.dstack(
        (index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1])
    ).ravel()
    quads = corners.size // 4

    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(rows.size)
    mesh.vertices.foreach_set("co", points.astype(np.float32).ravel())
    mesh.loops.add(corners.size)
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(quads)
    mesh.polygons.foreach_set("loop_start", np.arange(quads, dtype=np.int32) * 4)
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(quads, 4, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.ones(quads, bool))
    mesh.uv_layers.new().data.foreach_set("uv", uvs[corners].astype(np.float32).ravel())
    mesh.update(calc_edges=True)
    return mesh


def add_tile(folder: Path, facts: dict[str, Any], x: int, y: int, step: int) -> None:
    file = facts["heights"].replace("{x}", str(x)).replace("{y}", str(y))
    name = Path(file).stem.replace("height", "terrain")
    cell_m = (facts["cell_x_m"], facts["cell_y_m"])
    mesh = make_mesh(name, read_heights(folder / file), cell_m, step)
    colors = Path(file.replace("height", "color")).with_suffix(".png")
    mesh.materials.append(make_material(name, folder / colors))
    tile = bpy.data.objects.new(name, mesh)
    columns, rows = facts["tiles"]
    gap = 0 if facts["tiles_share_edges"] else 1
    pitch_x = facts["span_x_m"] + gap * cell_m[0]
    pitch_y = facts["span_y_m"] + gap * cell_m[1]
    tile.location.x = (x - (columns - 1) / 2) * pitch_x - facts["span_x_m"] / 2
    tile.location.y = ((rows - 1) / 2 - y) * pitch_y - facts["span_y_m"] / 2
    bpy.context.collection.objects.link(tile)


def see_far(distance_m: float) -> None:
    """Views and cameras stop at a kilometre or less by default."""
    views = [
        space
        for screen in bpy.data.screens
        for area in screen.areas
        for space in area.spaces
        if space.type == "VIEW_3D"
    ]
    for view in [*views, *bpy.data.cameras]:
        view.clip_end = max(view.clip_end, distance_m)
        view.clip_start = max(view.clip_start, distance_m / 1e5)


def main() -> None:
    parser = argparse.ArgumentParser(prog="import.py")
    parser.add_argument(
        "--step", type=int, default=1, choices=range(1, 257), metavar="N"
    )
    parser.add_argument("--save", type=Path, metavar="FILE.blend")
    own = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    arguments = parser.parse_args(own)

    folder = own_folder()
    facts = json.loads((folder / "blender.json").read_text(encoding="utf-8"))
    columns, rows = facts["tiles"]
    for y in range(rows):
        for x in range(columns):
            add_tile(folder, facts, x, y, arguments.step)
    see_far(10 * max(columns * facts["span_x_m"], rows * facts["span_y_m"]))
    if arguments.save:
        bpy.ops.wm.save_as_mainfile(filepath=str(arguments.save.resolve()))


if __name__ == "__main__":
    main()
