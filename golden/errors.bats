#!/usr/bin/env bats
# Each fault gives one clear line and the right status, and leaves nothing behind.
load helpers

@test "a misspelt key, type, map, flag or preset gets a suggestion" {
    printf '{ "layers": [\n  { "type": "noise" },\n  { "type": "stream_power",\n    "erodability": 1e-5 } ] }' >alps.json
    refused 2 'alps.json:4: layers[1]: unknown key "erodability"; did you mean "erodibility"?' tellus gen alps.json -o a.exr
    refused 2 'did you mean "droplet"?' small gen --set layers.droplet.type=droplets -o a.exr
    refused 2 'did you mean "valleys"?' small gen --set layers.valley.steps=1 -o a.exr
    refused 2 '--set: scene.sun: unknown key "azimut"' small render --set scene.sun.azimut=1 -o a.png
    refused 2 'did you mean "slope"?' small bake --maps slop -o maps
    refused 2 'did you mean "--size"?' tellus gen alpine --sise 4 -o a.exr
    refused 2 'did you mean "alpine"?' tellus gen alpin -o a.exr
    refused 2 'did you mean "render"?' tellus rendr
}

@test "a flag that sets a key of the scene is blamed by its own name" {
    refused 2 '--path: scene' tellus render earth --path morph -o 'f/%d.png'
    refused 2 '--path: scene' tellus orbit figure-eight --path flyover -o 'f/%d.png'
    refused 2 '--set: scene' small render --set scene.path=turntabel --style clay -o 'f/%d.png'
}

@test "a change to a layer that is not there suggests an id" {
    echo '{ "extends": "alpine", "layers": [{ "id": "valeys", "max_slope_deg": 36 }] }' >a.json
    refused 2 'a.json:1: layers: no layer "valeys" to change, and a new one needs a type; did you mean "valleys"?' \
        tellus gen a.json -o a.exr
}

@test "one who wants a mesh is told its formats and its flag" {
    refused 2 'a mesh takes glb, ply, obj, stl' small gen -o m.gltf
    refused 2 'give --mesh glb' small bake --format glb -o maps
}

@test "bake makes no folder with a file's name, unless a slash says so" {
    for name in slope.png m.GLB density.nrrd; do
        refused 2 "-o $name: bake writes a folder" small bake --maps slope -o $name
    done
    for name in slope.png/ slope.png v1.2; do
        small bake --no-simulation --maps slope -o $name
        rm "$name/slope.exr"
    done
}

@test "info on a built-in preset points to presets" {
    refused 2 'tellus presets earth' tellus info earth
    refused 2 'tellus presets earth' tellus info --recipe earth
}

@test "a value out of range names the range" {
    refused 2 '"inertia" is 2, but must be a number from 0 to 0.99' small gen --set layers.droplet.inertia=2 -o a.exr
    refused 2 'from 1 to 16385' tellus gen alpine --size 16386 -o a.exr
    refused 2 'from 1 to 16384' tellus render alpine --resolution 0x5 -o a.png
    refused 2 '--threads is -1' tellus gen alpine --threads -1 -o a.exr
    refused 2 'needs a newer Tellus' small gen --set format=2 -o a.exr
    jq -n '{layers: [range(257) | {type: "noise"}]}' >many.json
    refused 2 'a stack may have 256' tellus gen many.json -o a.exr
}

@test "bad usage is refused before any work" {
    refused 2 'needs -o' tellus gen alpine
    refused 2 'usage: tellus gen INPUT' tellus gen -o a.exr
    refused 2 '--size needs a value' tellus gen alpine -o a.exr --size
    refused 2 'a.jpg' tellus gen alpine -o a.jpg
    refused 2 '--with-state: png' tellus gen alpine --with-state -o a.png
    refused 2 'png' tellus render alpine -o a.r32
    refused 2 'unknown device' tellus gen alpine --device gpu -o a.exr
    refused 2 'are for height files' tellus gen alpine --cell-m 5 -o a.exr
    echo 'some notes' >notes.txt
    refused 2 'neither a JSON preset nor' tellus gen notes.txt -o a.exr
    refused 1 'Not a directory' tellus gen alpine --size 4096 --set layers.valleys.steps=9999 -o notes.txt/in/a.exr
}

@test "a missing file is named, with the line that asks for it" {
    refused 2 'none.tif: no such file' tellus erode none.tif -o a.tif
    echo '{ "layers": [ { "type": "import", "file": "gone.exr" } ] }' >a.json
    refused 2 'a.json:1: layers[0]: gone.exr' tellus gen a.json -o a.exr
    echo '{ "extends": "b.json" }' >a.json
    refused 2 'a.json:1: b.json: no such file' tellus gen a.json -o a.exr
    echo '{ "extends": "a.json" }' >b.json
    refused 2 'goes round in a circle' tellus gen a.json -o a.exr
}

@test "a cut-off file of any format is refused by name" {
    small gen -o whole.exr
    tellus presets alpine >whole.json
    for format in tif png r32; do
        tellus gen whole.exr -o "whole.$format"
    done
    cp whole.r32.json cut.r32.json
    for format in exr tif png r32 json; do
        head -c "$(($(stat -c %s "whole.$format") * 2 / 3))" "whole.$format" >"cut.$format"
        refused 2 "cut.$format" tellus erode "cut.$format" -o out/a.exr
    done
    : >empty.tif
    refused 2 'empty.tif' tellus gen empty.tif -o a.exr
}

# A limit on the size of files fails a write part of the way, as a full disk does.
on_small_disk() (
    ulimit -f "$1"
    "${@:2}"
)

@test "a full disk leaves no partial output, and harms no earlier one" {
    small gen --seed 1 -o a.exr
    cp a.exr "$BATS_TEST_TMPDIR/earlier.exr"
    for name in a.exr new/a.tif a.png a.r32; do
        refused 1 "$name" on_small_disk 8 small gen -o "$name"
    done
    cmp a.exr "$BATS_TEST_TMPDIR/earlier.exr"
    # The first maps fit, and the normals do not.
    refused 1 'normal.exr' on_small_disk 64 small bake -o maps
    refused 1 'No space left' small render --resolution 64x36 --format png -o /dev/full
    refused 1 'No space left' small gen -o b.exr --report /dev/full
}

@test "a report or a saved preset replaces no other output, and a report not the input" {
    refused 2 'another output has that name' small gen -o a.exr --report ./a.exr
    refused 2 'another output has that name' small gen -o a.r32 --save-preset a.r32.json
    tellus presets alpine >a.json
    refused 2 'would replace the input' tellus gen a.json -o a.exr --report a.json
}

@test "without a GPU, cuda fails and auto carries on" {
    export CUDA_VISIBLE_DEVICES=-1
    refused 1 'cannot use cuda:0' small gen --device cuda -o a.exr
    tellus gen alpine --size 300 --set base_size=0 --threads 1 -o a.exr --report - | jq -e '.device == "cpu"'
}

@test "a job that is told to stop leaves nothing behind" {
    mkfifo ../never
    "$TELLUS" bake alpine --size 32 --set base_size=0 --set layers.droplet.droplets=9 --maps height,slope,wear -o maps --report ../never 3>&- &
    for _ in $(seq 600); do
        [[ $(find . -type f | wc -l) == 3 ]] && break
        sleep 0.1
    done
    [[ $(find . -type f | wc -l) == 3 ]]
    kill -TERM $!
    wait $! || [[ $? == 143 ]]
    [[ -z $(find . -type f) ]]
}
