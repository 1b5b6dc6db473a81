#!/usr/bin/env bats
# Presets: finding, changing, extending and saving them.
load helpers

hills() {
    echo '{ "size": 40, "base_size": 20, "layers": [ { "id": "base", "type": "noise" }, { "type": "thermal" } ] }'
}

@test "a printed preset is the built-in one, and a file beats its name" {
    tellus presets | grep '^alpine '
    tellus presets alpine | diff - "$ROOT/presets/alpine.json"
    hills >alpine
    tellus gen alpine -o a.exr
    holds a.exr '.width == 40'
}

@test "--set reaches any value, and the flags set size and seed" {
    hills | tellus gen - -o a.exr --size 30x20 --seed 4294967295 --set extent_m=600 \
        --set layers.base.noise=ridged --set layers.1.steps=3 --set 'layers.thermal.mask={"map":"slope"}' \
        --set scene.sun.azimuth_deg=90
    holds a.exr '.width == 30 and .height == 20 and .cell_x_m == 20 and .cell_y_m == 20'
    holds a.exr '.recipe | .seed == 4294967295 and .layers[0].noise == "ridged" and .layers[1].steps == 3
        and .layers[1].mask.map == "slope" and .scene.sun.azimuth_deg == 90'
}

@test "one size keeps a preset's shape, with square cells" {
    hills | tellus gen - --set 'extent_m=[1000, 4000]' -o a.exr
    holds a.exr '.width == 10 and .height == 40 and .cell_x_m == .cell_y_m'
    hills | tellus gen - --set 'size=[40, 10]' --size 80 -o a.exr
    holds a.exr '.width == 80 and .height == 20 and .cell_x_m == .cell_y_m'
}

@test "extends merges objects by key and layers by id" {
    mkdir presets
    hills >presets/hills.json
    cat >presets/more.json <<'JSON'
{ "extends": "hills.json", "seed": 5,
  "layers": [ { "id": "base", "height_m": 90 }, { "type": "warp", "before": "thermal" },
              { "id": "first", "type": "noise", "before": "base" }, { "type": "remap" } ] }
JSON
    tellus gen presets/more.json -o a.exr
    holds a.exr '.recipe | .seed == 5 and .size == 40 and .layers[1].height_m == 90
        and [.layers[].id] == ["first", "base", "warp", "thermal", "remap"]'
    echo '{ "extends": "presets/hills.json", "layers": [ { "id": "thermal", "before": "base" } ] }' >taken.json
    refused 2 'has a "thermal" already' tellus gen taken.json -o b.exr
}

@test "a saved preset, or a file's recipe, rebuilds it from another folder" {
    hills | tellus gen - -o 'in put/höhe "1".tif'
    tellus erode 'in put/höhe "1".tif' --set layers.droplet.droplets=500 -o out/a.exr --save-preset saved/a.json
    info out/a.exr .recipe >out/recipe.json
    cd saved
    tellus gen a.json -o b.exr
    tellus gen ../out/recipe.json -o c.exr
    same ../out/a.exr b.exr
    same ../out/a.exr c.exr
    hills | tellus gen - --seed 2 -o '../in put/höhe "1".tif'
    tellus gen a.json -o b.exr 2>&1 | grep 'has changed'
}

@test "a preset saved on Windows, with comments, is the same preset" {
    hills | tellus gen - -o a.exr
    { echo '// gentle hills' && hills; } | sed 's/$/\r/' | iconv -t UTF-16 >windows.json
    tellus gen windows.json -o b.exr
    same a.exr b.exr
}

@test "a type in capitals is the same layer, with the same randomness" {
    echo '{ "size": 9, "layers": [ { "type": "noise" } ] }' | tellus gen - -o a.exr
    echo '{ "size": 9, "layers": [ { "type": "Noise" } ] }' | tellus gen - -o b.exr
    same a.exr b.exr
}

@test "keys and choices in any case give the same file, through extends and --set" {
    cat >plain.json <<'JSON'
{ "size": 12, "edges": "closed", "masks": { "Steep": { "map": "slope", "from": 5, "fade": 9 } },
  "layers": [ { "id": "Base", "type": "noise", "noise": "ridged", "height_m": 90 },
              { "type": "thermal", "mask": [ "Steep", { "noise": "perlin" } ] } ],
  "colors": { "materials": [ { "name": "Rock", "map": "slope", "ramp": [ "#000000", "#ffffff" ] } ] } }
JSON
    sed -E 's/"[a-z][a-z_]*"/\U&/g' plain.json >höhe.json
    echo '{ "extends": "plain.json", "layers": [ { "id": "Base", "height_m": 700 } ] }' |
        tellus gen - --set masks.Steep.from=8 --set 'layers.Base.mask={"map":"height","to":9}' -o a.exr
    echo '{ "Extends": "höhe.json", "Layers": [ { "Id": "Base", "Height_M": 700 } ] }' |
        tellus gen - --set Masks.Steep.From=8 --set 'LAYERS.Base.Mask={"Map":"Height","To":9}' -o b.exr
    cmp a.exr b.exr
    refused 2 'did you mean "Base"' tellus gen höhe.json --set layers.base.height_m=1 -o c.exr
    printf '{ "seed": 1, "layers": [],\n"Seed": 2 }' >twice.json
    refused 2 'twice.json:2: key "Seed" is given twice' tellus gen twice.json -o c.exr
}
