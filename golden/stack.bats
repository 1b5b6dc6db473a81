#!/usr/bin/env bats
# Masks, groups, --until and freeze, as presets and files use them.
load helpers

# frozen FILE: the preset `layered` with a freeze after its valleys.
frozen() {
    layered | jq --arg file "$1" '.layers |= .[:3] + [{type: "freeze", file: $file}] + .[3:]'
}

@test "a faulty mask is refused at its line, with advice" {
    layered >a.json
    wrong() {
        refused 2 "$1" tellus gen a.json --set "$2" -o a.exr
    }
    wrong 'unknown mask "paches"; did you mean "patches"?' layers.rain.mask=paches
    wrong 'write { "map"' layers.rain.mask=slope
    wrong 'masks.cut: no layer has the id "valley"; did you mean "valleys"?' masks.cut.layer=valley
    wrong 'a.json:10: layers[3].layers[1].mask: names the layer "weather"' masks.cut.layer=weather
    wrong 'circle: a, named by b, named by a' 'masks={"a": ["b"], "b": {"any": ["a"]}}'
    wrong 'did you mean "noise"?' 'masks.cut={"nosie": "perlin"}'
    wrong 'has both "map" and "layer"' masks.cut.map=slope
    wrong 'needs one of: map, image' 'masks.cut={"from": 3}'
    wrong '"fade" needs' masks.cut.to=null
    wrong 'swap them and set "invert"' 'masks.cut={"map": "aspect", "from": 315, "to": 45}'
    wrong 'several channels' 'masks.cut={"map": "normal"}'
    wrong 'gone.png: cannot read' 'masks.cut={"image": "gone.png"}'
    wrong 'letters, digits' 'masks={"a/b": []}'
    wrong 'unknown key "rain_mask"' layers.base.rain_mask=patches
    jq '.masks += ([range(40) | {key: "m\(.)", value: ["m\(. + 1)", "m\(. + 1)"]}] | from_entries) + {m40: []}' a.json >b.json
    refused 2 'may have 256 terms' tellus gen b.json -o a.exr
}

# weights FILE: what a mask makes of it, as heights from 0 to 1.
weights() {
    jq -n --arg file "$1" '{size: 8, base_size: 0, layers: [{type: "constant", height_m: 1, mask: {image: $file}}]}' |
        tellus gen - -o weights.exr
}

@test "a picture runs from black to white, and heights over their own range" {
    oiiotool --pattern constant:color=0.2 5x3 1 -d uint8 -o grey.png
    oiiotool --pattern constant:color=0.2 5x3 1 -d uint16 -o deep.png
    oiiotool --pattern constant:color=0.2 5x3 1 -d uint8 -o grey.tif
    oiiotool --pattern constant:color=0.2 5x3 1 -d float -o grey.exr
    for file in grey.png deep.png grey.tif grey.exr; do
        weights "$file"
        holds weights.exr '.min_m > 0.1999 and .max_m < 0.2001'
    done
    for file in uint8.png uint16.png uint8.tif; do
        oiiotool --pattern constant:color=0,1,0,1 5x3 4 -d "${file%.*}" -o "$file"
        weights "$file"
        holds weights.exr '.min_m > 0.715 and .max_m < 0.716'
    done
    layered | tellus gen - --size 8 -o hills.tif
    weights hills.tif
    holds weights.exr '.min_m == 0 and .max_m == 1'
}

@test "a TIFF whose samples are not brightness is no mask" {
    oiiotool --pattern constant:color=0.2,0.2,0.2,1 5x3 4 -d uint8 -o four.tif
    gdal_translate -q -b 1 -co PHOTOMETRIC=MINISWHITE four.tif inverted.tif
    gdal_translate -q -b 1 -co PHOTOMETRIC=PALETTE four.tif indexed.tif
    gdal_translate -q -co PHOTOMETRIC=CMYK four.tif inks.tif
    for file in inverted.tif indexed.tif inks.tif; do
        refused 2 'save it as plain grey or RGB' weights "$file"
    done
}

@test "a recipe names a mask's picture by path and hash, and a height file outlives it" {
    layered | tellus gen - -o art/paint.png
    layered | jq '.masks.patches = {image: "paint.png"}' >art/a.json
    tellus gen art/a.json -o out/a.exr --save-preset out/a.json
    jq -e '.masks.patches | .image == "../art/paint.png" and (.hash | length) == 16' out/a.json
    tellus gen out/a.json -o b.exr
    same out/a.exr b.exr
    rm art/paint.png
    tellus gen out/a.exr -o b.exr 2>&1 | grep 'paint.png is missing'
    same out/a.exr b.exr
}

@test "--set and extends reach into groups" {
    layered >a.json
    tellus gen a.json --set layers.rain.droplets=700 --set layers.weather.layers.scree.steps=2 -o a.exr
    holds a.exr '.recipe.layers[3].layers | .[0].droplets == 700 and .[1].steps == 2'
    tellus gen a.json --set layers.rain=null -o a.exr
    holds a.exr '[.recipe.layers[3].layers[].id] == ["scree"]'
    echo '{ "extends": "a.json", "layers": [ { "id": "scree", "steps": 3, "mask": null },
        { "type": "warp", "before": "rain" }, { "id": "weather", "layers": [ { "type": "remap" } ] } ] }' >b.json
    tellus gen b.json -o a.exr
    holds a.exr '.recipe.layers[3].layers | [.[].id] == ["warp", "rain", "scree", "remap"]
        and .[2].steps == 3 and .[2].mask == null'
    refused 2 'two layers have the id "base"' tellus gen a.json --set layers.rain.id=base -o b.exr
}

@test "--until and --no-simulation leave layers out, and so does the recipe" {
    layered >a.json
    tellus gen a.json --until rain -o a.exr --save-preset until.json
    tellus gen a.json --set layers.scree.enabled=false --set layers.rivers.enabled=false -o b.exr
    same a.exr b.exr
    tellus gen until.json -o b.exr
    same a.exr b.exr
    tellus gen a.json --until weather -o b.exr
    different a.exr b.exr
    tellus bake a.json --no-simulation --maps height -o before
    tellus gen a.json --until sea -o a.exr
    same a.exr before/height.exr
    refused 2 '--until: no layer has the id "rian"; did you mean "rain"?' tellus render a.json --until rian -o a.png
}

@test "--until can write the files that later layers read" {
    layered | jq '.layers += [{type: "sculpt", file: "edited.exr", original: "exported.exr", mask: {image: "paint.png"}}]' >a.json
    for file in exported.exr edited.exr paint.png; do
        tellus gen a.json --until rivers -o "$file"
    done
    tellus gen a.json -o a.exr
    same a.exr exported.exr --max-abs 0.001
}

@test "an edited copy of a PNG spans the range of its original" {
    layered | tellus gen - -o whole.exr
    tellus gen whole.exr --range 0:3000 -o exported.png
    tellus gen whole.exr --range 0:3000 --set layers.import.offset_m=25 -o edited.png
    rm edited.png.json
    echo '{ "size": 70, "base_size": 0, "layers": [ { "type": "sculpt", "file": "edited.png", "original": "exported.png" } ] }' |
        tellus gen - -o a.exr
    holds a.exr '.min_m > 24.9 and .max_m < 25.1'
}

@test "a freeze gives the bytes of the layers that it stands in for" {
    layered >whole.json
    frozen valleys.exr >a.json
    for size in 20 32 70x45 128; do
        tellus gen a.json --size "$size" --until valleys --with-state -o valleys.exr
        tellus gen a.json --size "$size" --with-state -o a.exr --report report.json
        jq -e 'any(.steps[]; .name == "valleys") | not' report.json
        tellus gen whole.json --size "$size" --with-state -o whole.exr
        same a.exr whole.exr
        holds a.exr '.sea_m == 500'
    done
    # The file holds the coarser levels too.
    tellus gen a.json --size 64 -o a.exr
    tellus gen whole.json --size 64 -o whole.exr
    same a.exr whole.exr
    # Other sizes have its base, and differ only in their gullies, which 250 m cells make deep.
    tellus gen a.json --size 32 -o a.exr
    tellus gen whole.json --size 32 -o whole.exr
    same a.exr whole.exr
    for size in 90 200; do
        tellus gen a.json --size "$size" -o a.exr
        tellus gen whole.json --size "$size" -o whole.exr
        tellus gen whole.json --size "$size" --until sea -o uneroded.exr
        same a.exr whole.exr --rms "$(tellus diff --json uneroded.exr whole.exr | jq '.rms / 2')"
    done
}

@test "a freeze keeps voids and scale, and needs no earlier file" {
    layered | tellus gen - -o - --format r32 >voids.r32
    printf '\x00\x00\xc0\x7f' | dd of=voids.r32 bs=4 seek=1000 conv=notrunc status=none
    echo '{ "base_size": 32, "layers": [ { "type": "import", "file": "voids.r32", "cell_m": 33.3 },
        { "type": "thermal", "angle_deg": 9 }, { "type": "freeze", "file": "f.exr" }, { "type": "stream_power" } ] }' >a.json
    tellus gen a.json --set layers.freeze.enabled=false -o whole.exr
    tellus gen a.json --until thermal --with-state -o f.exr
    rm voids.r32
    tellus gen a.json --set base_size=null -o a.exr
    same a.exr whole.exr
    holds a.exr '.nodata_cells == 1 and (.cell_x_m - 33.3 | fabs) < 1e-5'
}

@test "a freeze takes a file without levels, and refuses a damaged one or a place in a group" {
    layered | tellus gen - --until weather --set layers.scree.mask=null -o whole.exr
    layered | tellus gen - --until valleys --with-state -o valleys.exr
    oiiotool valleys.exr --compression zip -o packed.exr
    frozen packed.exr | tellus gen - --until weather --set layers.scree.mask=null -o a.exr 2>log
    grep 'holds no coarser levels' log
    grep 'write the file again' log
    same a.exr whole.exr --rms 10
    frozen valleys.exr >a.json
    refused 2 'cannot be in a group' tellus gen a.json --set 'layers.rain={"type": "freeze", "file": "valleys.exr"}' -o b.exr
    printf 'mistake!' | dd of=valleys.exr bs=1 seek=$(($(stat -c %s valleys.exr) - 99)) conv=notrunc status=none
    refused 2 'valleys.exr: is cut off or damaged' tellus gen a.json -o b.exr
}

@test "the sea survives pipes and every format" {
    layered | tellus gen - -o - | tellus erode - --layers thermal -o - | tellus gen - -o a.tif
    tellus gen a.tif -o a.png
    tellus gen a.png --set layers.import.scale=2 --set layers.import.offset_m=30 -o a.r32
    tellus info a.png | grep '^sea  *500 m'
    holds a.r32 '.sea_m == 1030'
    layered | tellus gen - --until base -o a.exr
    holds a.exr '.sea_m == null'
}

@test "named masks, and the layers that they name, pass through a pipe" {
    paint='{"id": "paint", "type": "constant", "height_m": 9000, "mask": "cut"}'
    layered | jq ".layers += [$paint]" | tellus gen - -o whole.exr
    layered | tellus gen - -o - | tellus gen - -o - |
        tellus erode - --layers constant --set "layers.constant=$paint" -o a.exr
    same a.exr whole.exr
    holds a.exr '.max_m == 9000 and .min_m < 1000'
}

@test "bare heights give no mask of the layers that made them" {
    layered | tellus gen - -o bare.exr
    refused 2 'cannot bake cut: bare heights have no history' tellus bake bare.exr --maps cut -o maps
    tellus bake bare.exr -o maps
    [[ -e maps/patches.exr && ! -e maps/cut.exr ]]
    layered | tellus gen - -o - | tellus bake - --maps cut -o maps
    holds maps/cut.exr '.max_m == 1'
}

@test "erode --preset brings groups, named masks and masks of earlier layers" {
    layered | jq 'del(.layers[1]) | .size = 32' >a.json
    tellus gen a.json -o whole.exr
    jq 'del(.masks) | .layers |= .[:1]' a.json | tellus gen - -o bare.exr
    tellus erode bare.exr --preset a.json --seed 4 -o a.exr 2>&1 | grep 'layer base is left out'
    same a.exr whole.exr
    # On the preset itself every id is taken, and each mask must follow its own layer.
    tellus erode a.json --preset a.json -o b.exr --save-preset twice.json
    jq -e '.masks["cut-2"].layer == "stream_power" and .masks.cut.layer == "valleys"
        and [.. | .mask? | strings] == ["patches", "cut", "patches", "cut-2"]' twice.json
    tellus gen twice.json -o c.exr
    same b.exr c.exr
}
