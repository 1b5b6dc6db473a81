#!/usr/bin/env bats
# Each command, as a script would use it.
# shellcheck disable=SC2154
load helpers

@test "gen writes an EXR that another program reads, and reports its hash" {
    small gen -o deep/down/a.exr --report report.json
    oiiotool --info -v deep/down/a.exr | grep -E '96 x +96, 1 channel, float'
    holds deep/down/a.exr '.width == 96 and .cell_x_m == 16000 / 96 and .max_m > .mean_m and .mean_m > .min_m
        and .nodata_cells == 0 and .recipe.layers[0].id == "base"'
    jq -e --arg hash "$(info deep/down/a.exr .hash)" '.format == 1 and .command == "gen" and .device == "cpu"
        and .threads >= 1 and .total_ms >= .compute_ms + .write_ms and .write_ms > 0 and .peak_bytes > 96 * 96 * 24
        and (.version | length) > 0 and any(.steps[]; .name == "valleys" and .ms > 0 and .cached == false)
        and any(.kernels[]; .name == "pits_route" and .launches > 60)
        and .outputs == [{path: "deep/down/a.exr", hash: $hash}]' report.json
}

@test "every format holds the heights and their scale" {
    small gen -o a.exr
    for format in tif r32; do
        tellus gen a.exr -o "a.$format"
        same a.exr "a.$format"
    done
    tellus gen a.exr -o a.png --range 0:6553.5
    same a.exr a.png --max-abs 0.051
    different a.exr a.png
    for file in a.tif a.r32 a.png; do
        holds "$file" '.cell_x_m == 16000 / 96'
    done
}

@test "bake writes every map, with wear and deposit that are not empty" {
    small bake -o maps
    [[ $(cd maps && echo *) == "aspect.exr color.exr curvature.exr deposit.exr floors.exr flow.exr flow_d8.exr height.exr lakes.exr normal.exr occlusion.exr relief.exr sediment.exr slope.exr snow.exr vegetation.exr water.exr wear.exr weights.exr" ]]
    for map in wear deposit water; do
        holds "maps/$map.exr" '.min_m >= 0 and .mean_m > 0.01'
    done
    small bake -o two --maps slope,color --format png
    [[ $(cd two && echo *.png) == "color.png slope.png" ]]
}

@test "the slope map agrees with gdaldem" {
    small gen -o a.tif
    tellus bake a.tif -o . --maps slope --format tif
    gdaldem slope -q a.tif theirs.tif
    gdal_translate -q -srcwin 1 1 94 94 slope.tif ours-inside.tif
    gdal_translate -q -srcwin 1 1 94 94 theirs.tif theirs-inside.tif
    same ours-inside.tif theirs-inside.tif --max-abs 0.001
}

@test "bare heights have no maps of history" {
    small gen -o a.exr
    run -0 tellus bake a.exr -o maps
    [[ $output == *"leaving out wear, deposit"* && -f maps/flow.exr && ! -e maps/wear.exr ]]
    refused 2 "cannot bake wear" tellus bake a.exr -o more --maps slope,wear
}

@test "a pipe or a state file loses nothing" {
    look=(--set colors.snow_line_m=1500 --set scene.sun.elevation_deg=40)
    small bake -o direct "${look[@]}"
    small gen -o - "${look[@]}" | tellus bake - -o piped
    same direct piped
    small gen -o state.exr --with-state "${look[@]}"
    small render --resolution 64x36 -o direct.png "${look[@]}"
    tellus render state.exr --resolution 64x36 -o - >piped.png
    cmp direct.png piped.png
    tellus render state.exr --resolution 64x36 --look alpine -o plain.png
    different direct.png plain.png
}

@test "erode keeps a GeoTIFF's place and its voids" {
    small gen -o a.r32
    printf '\x00\x00\xc0\x7f' | dd of=a.r32 bs=4 seek=4000 conv=notrunc status=none
    rm a.r32.json
    tellus gen a.r32 --cell-m 30 -o bare.tif
    gdal_translate -q -a_srs EPSG:32632 -a_ullr 400000 5200000 402880 5196160 bare.tif dem.tif
    tellus erode dem.tif --set layers.droplet.droplets=4000 -o eroded.tif
    [[ $(place_of eroded.tif) == "$(place_of dem.tif)" ]]
    run -1 tellus diff dem.tif eroded.tif --json
    jq -e '.nodata_mismatches == 0 and .rms > 1' <<<"$output"
    holds eroded.tif '.nodata_cells == 1 and .cell_x_m == 30 and .cell_y_m == 40'
}

@test "voids move with warped ground, and are patched by what replaces it" {
    oiiotool --pattern constant:color=5 40x40 1 --fill:color=nan 10x10+15+15 -d float -o holed.exr
    tellus erode holed.exr --cell-m 200 --layers warp --set layers.warp.distance_m=2000 -o warped.exr
    run -1 tellus diff holed.exr warped.exr --json
    jq -e '.nodata_mismatches > 10' <<<"$output"
    tellus erode holed.exr --cell-m 200 --layers noise --set layers.noise.blend=replace -o patched.exr
    holds patched.exr '.nodata_cells == 0'
}

@test "an island in a level sea erodes" {
    echo '{ "size": 96, "base_size": 0, "layers": [ { "type": "noise" },
        { "type": "normalize", "min_m": -900, "max_m": 400 }, { "type": "noise", "height_m": 0, "blend": "max" } ] }' |
        tellus erode - --set layers.droplet.droplets=2000 -o island.exr
    holds island.exr '.nodata_cells == 0 and .max_m > 300 and .min_m > -1'
}

@test "a small file erodes alike whether or not its size is named" {
    small gen -o a.exr
    tellus erode a.exr --layers stream_power -o b.exr
    tellus erode a.exr --layers stream_power --size 96 -o c.exr
    same b.exr c.exr
}

@test "erosion of no strength returns a file exactly, through every level" {
    small gen -o a.exr
    tellus erode a.exr --set base_size=20 --set layers.stream_power.duration_yr=0 \
        --set layers.droplet.droplets=0 --set layers.thermal.rate=0 -o b.exr
    same a.exr b.exr
}

@test "erode with no options drains noise of any scale, even a picture that states none" {
    echo '{ "size": 200, "layers": [ { "type": "noise" } ] }' >noise.json
    tellus gen noise.json -o large.exr
    tellus gen noise.json --set extent_m=400 --set layers.noise.feature_m=200 --set layers.noise.height_m=60 -o small.exr
    oiiotool large.exr --divc 1600 --eraseattrib '.*' -d uint16 -o bare.png
    for file in large.exr small.exr bare.png; do
        tellus bake "$file" --maps lakes -o before
        tellus erode "$file" -o eroded.exr
        tellus bake eroded.exr --maps lakes -o after
        holds after/lakes.exr ".mean_m < 0.05 * $(info before/lakes.exr .mean_m)"
        holds eroded.exr ".max_m - .min_m > 0.7 * $(info "$file" '.max_m - .min_m')"
    done
}

@test "erode runs the layers named, or another preset's simulations" {
    small gen -o a.exr
    tellus erode a.exr --layers thermal,thermal -o b.exr
    holds b.exr '[.recipe.layers[].id] == ["import", "thermal", "thermal-2"]'
    tellus erode a.exr --preset alpine --set layers.droplet.droplets=100 -o c.exr
    holds c.exr '[.recipe.layers[].id] == ["import", "valleys", "gullies", "droplet", "thermal", "rivers"]'
}

@test "diff tells same, different and trouble apart, for files and folders" {
    small bake -o a --maps height,slope
    cp -r a b
    same a b
    small gen --seed 99 -o b/height.exr
    run -1 tellus diff a b --json -o seen
    jq -e '.same == false and [.files[].same] == [false, true]' <<<"$output"
    holds seen/height.exr.png '.width == 96'
    same a b --rms 5000
    different a b --rms 5000 --max-abs 1
    rm b/height.exr
    different a b
    different b a
    refused 2 "missing.exr" tellus diff a/slope.exr missing.exr
}

@test "bench gives a row for each name, size and device" {
    tellus bench noise droplets routing fill accumulation incision --size 32,40 --device cpu,portable \
        --repeats 1 --json | jq -e '(.rows | length) == 24 and all(.rows[]; .per_second > 0)'
    tellus bench noise --size 32 --kernels | grep perlin_add
}

@test "help covers every command, layer and map, and the manual's reference is current" {
    tellus help --markdown | diff - "$ROOT/man/reference.md"
    tellus help layers | grep stream_power
    tellus help droplet | grep inertia
    tellus help slope | grep degrees
    tellus render --help | grep -e --resolution
    tellus --version | grep -E '^tellus [0-9]+\.[0-9]+\.[0-9]+$'
}

@test "help tells a preset from a mask, and what keys need or default to" {
    tellus help --markdown >all.md
    [[ $(grep -c "^| .preset. | A planet's preset.*a string or an object" all.md) == 2 ]]
    grep '^| .on. | A body on whose surface.*site_deg' all.md
    grep '^| .night. |.*0.002 for a system' all.md
    grep '^| .veil. |.*0.12 on the ground to 0.3 outside' all.md
}

@test "progress shows on a terminal only" {
    slow="'$TELLUS' gen alpine --size 400 --set base_size=0 --threads 1 --device cpu -o a.exr"
    script -qec "$slow" /dev/null | grep -aE '#.*% +[0-9]+:[0-9]{2} left'
    run -0 small gen -o a.exr
    [[ -z $output ]]
}
