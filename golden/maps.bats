#!/usr/bin/env bats
# Materials, weights and named masks, from a preset to the files.
load helpers

# painted COLORS: a quick preset with those colours and one named mask.
painted() {
    cat <<JSON
{ "size": 48, "base_size": 0, "layers": [ { "type": "noise" } ],
  "masks": { "steep": { "map": "slope", "from": 12, "fade": 6 } },
  "colors": $1 }
JSON
}

TWO='[{ "name": "sand", "color": "#c9a06c" }, { "name": "cliff", "color": "#7d4532", "mask": "steep" }]'

@test "weights are the channels of one EXR, or a file each" {
    painted "$TWO" >a.json
    tellus bake a.json -o exr --maps weights
    [[ $(oiiotool --info -v exr/weights.exr) == *"channel list: cliff, sand"* ]]
    tellus bake a.json -o tif --maps weights,steep --format tif
    [[ $(cd tif && echo *.tif) == "steep.tif weights-cliff.tif weights-sand.tif" ]]
    same tif/steep.tif tif/weights-cliff.tif --max-abs 0.002
}

@test "bake writes named masks with the maps, and knows their names" {
    painted "$TWO" >a.json
    tellus bake a.json -o all --set 'masks.slope={"map": "slope", "to": 5}'
    holds all/steep.exr '.min_m == 0 and .max_m == 1'
    holds all/slope-mask.exr '.max_m == 1'
    refused 2 'did you mean "steep"?' tellus bake a.json -o more --maps stepp
}

@test "bake replaces neither an image that it reads nor one of its own outputs" {
    painted "$TWO" >a.json
    tellus gen a.json -o paint.png
    refused 2 'paint.png: would replace an input' tellus bake a.json -o . --format png --maps paint \
        --set 'masks.paint={"image": "paint.png", "invert": true}'
    refused 2 'weights-sand.tif: two outputs' tellus bake a.json -o . --format tif \
        --maps weights,weights-sand --set masks.weights-sand=steep
}

@test "a ramp's image runs from left to right, or upwards" {
    oiiotool --pattern fill:left=1,0,0:right=0,0,1 2x1 3 -d uint8 -o wide.png
    oiiotool --pattern fill:top=0,0,1:bottom=1,0,0 1x2 3 -d uint8 -o tall.png
    painted '[{ "ramp": ["#ff0000", "#0000ff"] }]' >a.json
    tellus bake a.json -o stops --maps color
    for image in wide tall; do
        tellus bake a.json -o $image --maps color --set "colors=[{\"image\": \"$image.png\"}]"
        same stops/color.exr $image/color.exr
    done
}

@test "materials and their images travel in state files, saved presets and --look" {
    mkdir art
    oiiotool --pattern fill:left=1,0.5,0:right=0,0.2,1 16x2 3 -d uint8 -o art/ramp.png
    painted '[{ "image": "ramp.png" }, { "color": "#7d4532", "mask": "steep" }]' >art/a.json
    tellus bake art/a.json -o direct --maps color --save-preset saved/a.json
    tellus gen art/a.json -o state/a.exr --with-state
    tellus gen art/a.json -o bare.exr --set 'colors={}'
    tellus bake saved/a.json -o 1 --maps color
    tellus bake state/a.exr -o 2 --maps color
    tellus gen art/a.json -o - | tellus bake - -o 3 --maps color
    tellus bake bare.exr --look art/a.json -o 4 --maps color
    for way in 1 2 3 4; do
        same direct/color.exr $way/color.exr
    done
    rm art/ramp.png
    refused 2 'colors.materials[0]: ' tellus bake art/a.json -o gone
    run -0 tellus bake state/a.exr -o grey --maps color
    [[ $output == *"is left grey"* ]]
    tellus gen bare.exr -o paint.png
    tellus gen bare.exr -o masked.exr --set 'colors=[{"color": "#000000", "mask": [{"image": "paint.png"}]}]'
    rm paint.png
    run -0 tellus bake masked.exr -o plain --maps color
    [[ $output == *"paint.png is missing"* ]]
}

@test "extends changes one key of colors that are a list, and keeps the materials" {
    painted "$TWO" >a.json
    echo '{ "extends": "a.json", "colors": { "lakes": true } }' >b.json
    tellus gen b.json -o a.exr
    holds a.exr '.recipe.colors | .lakes and (.natural | not) and [.materials[].name] == ["sand", "cliff"]'
}

@test "--set finds a material by its name" {
    painted "$TWO" >a.json
    tellus gen a.json --set colors.materials.cliff.opacity=0.5 -o a.exr
    holds a.exr '[.recipe.colors.materials[].opacity] == [1, 0.5]'
    refused 2 'did you mean "cliff"?' tellus gen a.json --set colors.materials.clif.opacity=0.5 -o b.exr
}

@test "--set says that a material is missing, or what its new colour must replace" {
    sand=(--size 8 --no-simulation --set 'colors.materials.sand.color=#b8946a' -o a.exr)
    refused 2 'there is no "sand", since the preset has no materials' tellus gen alpine "${sand[@]}"
    refused 2 '--set: colors.materials[0]: "color" cannot join the "ramp" of "sand"; set that to null' \
        tellus gen dunes "${sand[@]}"
    tellus gen dunes "${sand[@]}" --set colors.materials.sand.ramp=null --set base_size=0
}

@test "--look leaves a built-in preset's viewpoint behind, and takes that of a file" {
    painted "$TWO" >a.json
    tellus presets dunes >mine.json
    tellus gen a.json --look dunes -o a.exr
    holds a.exr '.recipe.scene | (.camera | keys) == ["fov_deg", "roll_deg"] and .sun.azimuth_deg'
    tellus gen a.json --look mine.json -o a.exr
    holds a.exr '.recipe.scene.camera | .position_m and .target_m'
}

@test "a bad material is refused where it stands" {
    bad() {
        painted "[$2]" >a.json
        refused 2 "a.json:3: colors.materials[0]: $1" tellus bake a.json -o maps
    }
    bad 'a material has exactly one of' '{ "name": "a" }'
    bad "a material's name" '{ "name": "../a", "color": "#000000" }'
    bad '"map", "from" and "to" drive a ramp' '{ "color": "#000000", "map": "slope" }'
    bad 'a ramp has 2 to' '{ "ramp": ["#000000"] }'
    bad "a ramp's stops are all" '{ "ramp": ["#000000", [1, "#ffffff"]] }'
    bad "the values of a ramp's stops must rise" '{ "ramp": [[2, "#000000"], [1, "#ffffff"]] }'
    bad 'the ramp starts and ends at 9' '{ "ramp": [[0, "#000000"], [9, "#ffffff"]], "from": 9 }'
    bad '"weights" has several channels' '{ "ramp": ["#000000", "#ffffff"], "map": "weights" }'
}

@test "bake needs under 80 bytes a cell" {
    painted "{ \"materials\": $TWO }" >a.json
    tellus bake a.json --size 256 -o maps --report report.json
    jq -e '.peak_bytes < 80 * 256 * 256' report.json
}

@test "in a PNG, flow is its logarithm, shares span 0 to 1, and curvature is level at mid grey" {
    painted '{}' >a.json
    tellus bake a.json --maps flow,occlusion,curvature -o exr
    tellus bake a.json --maps flow,occlusion,curvature -o png --format png
    holds png/flow.png "(pow(10; .max_m) / $(info exr/flow.exr .max_m) - 1 | fabs) < 0.001"
    holds png/flow.png '(.mean_m - .min_m) / (.max_m - .min_m) > 0.1'
    jq -e '.range_m == [0, 1]' png/occlusion.png.json
    jq -e '.range_m[0] < 0 and .range_m[0] == -.range_m[1]' png/curvature.png.json
    same exr/occlusion.exr png/occlusion.png --max-abs 0.00002
}
