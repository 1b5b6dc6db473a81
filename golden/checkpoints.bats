#!/usr/bin/env bats
# Checkpoints of terrains and planets, and the one build that runs share through the cache.
# shellcheck disable=SC2154,SC2030,SC2031
load helpers

teardown() {
    [[ -z ${pid:-} ]] || kill -KILL "$pid" 2>/dev/null || true
}

# A preset that is quick, unless it writes a checkpoint at every step.
slow_if_kept() {
    echo '{ "size": 24, "base_size": 16, "layers": [ { "id": "base", "type": "noise" },
        { "id": "rain", "type": "droplet", "droplets": 100 },
        { "id": "scree", "type": "thermal", "angle_deg": 1, "repose_deg": 0, "rate": 0.0001, "steps": 20000 } ] }'
}

# until_true COMMAND...
until_true() {
    for _ in $(seq 3000); do
        "$@" && return
        sleep 0.01
    done
    return 1
}

has_file() {
    [[ $(find . -path "$1" 2>/dev/null) ]]
}

# begin POSITION COMMAND...: runs it until it has a checkpoint whose position fits the pattern.
begin() {
    "$TELLUS" "${@:2}" --threads 1 --checkpoint-every 0 3>&- &
    pid=$!
    until_true has_file "*-$1.tellus-checkpoint"
}

# interrupt SIGNAL POSITION COMMAND...
interrupt() {
    begin "${@:2}"
    kill "-$1" "$pid"
    killed "$pid"
}

IN_SCREE='201??????[1-9]??'

launches() {
    jq --arg name "$2" '[.kernels[] | select(.name == $name).launches] | add // 0' "$1"
}

@test "a killed run goes on from within its layer, and then leaves only its output" {
    slow_if_kept >a.json
    tellus gen a.json --with-state -o whole.exr --threads 1
    for signal in KILL TERM; do
        interrupt "$signal" "$IN_SCREE" gen a.json --with-state -o "$signal/a.exr"
        [[ ! -e $signal/a.exr ]]
        (($(find "$signal" -name '*.tellus-checkpoint' | wc -l) <= 3))
        run -0 --separate-stderr tellus gen a.json --with-state -o "$signal/a.exr" --resume \
            --device portable --threads 1 --report report.json
        [[ $stderr == *'going on from a checkpoint in layer scree, on level 1 of 2'* ]]
        same whole.exr "$signal/a.exr"
        (($(launches report.json droplets_move) == 0 && $(launches report.json talus_sweep) < 20000))
        [[ $(find "$signal" -mindepth 1 -not -path '*/.tellus-receipts*') == "$signal/a.exr" ]]
    done
}

@test "checkpoints serve only --resume of the same work, and another output leaves them alone" {
    slow_if_kept >a.json
    interrupt KILL "$IN_SCREE" gen a.json -o out/a.exr
    tellus gen a.json --until rain -o out/b.exr
    has_file './out/.tellus-*/*'
    mv out killed
    for change in --threads=1 '--resume --seed=2' '--resume --until=rain' '--resume --no-simulation' \
        '--resume --size=25' '--resume --no-checkpoints' '--resume --twin=portable --until=rain'; do
        rm -rf out
        cp -a killed out
        # shellcheck disable=SC2086
        run -0 --separate-stderr tellus gen a.json -o out/a.exr --threads 1 $change
        [[ -z $stderr ]]
        [[ $change == *--no-checkpoints || $change == *--twin* ]] || run ! has_file './out/.tellus-*.checkpoints'
    done
}

@test "a checkpoint outranks an earlier state of the cache, and what follows it is cached" {
    slow_if_kept >a.json
    tellus gen a.json -o whole.exr --threads 1
    interrupt KILL "$IN_SCREE" gen a.json -o a.exr --cache c
    tellus gen a.json -o a.exr --cache c --resume --threads 1 --report report.json
    same whole.exr a.exr
    (($(launches report.json talus_sweep) < 20000))
    tellus gen a.json -o b.exr --cache c --report report.json
    same whole.exr b.exr
    (($(launches report.json talus_sweep) == 0))
    run ! has_file '*.tellus-claim'
}

@test "shared checkpoints stay, serve any run, and are passed over if damaged" {
    layered >a.json
    tellus gen a.json -o whole.exr
    tellus gen a.json -o a.exr --checkpoints kept --checkpoint-every 0
    [[ $(find kept -type f | wc -l) == 2 ]]
    mkdir elsewhere
    run -0 --separate-stderr env -C elsewhere "$TELLUS" gen ../a.json -o b.exr --checkpoints ../kept
    [[ $stderr == *'after layer rivers' ]]
    same whole.exr elsewhere/b.exr
    truncate -s -100 kept/*
    run -0 --separate-stderr tellus gen a.json -o c.exr --checkpoints kept
    [[ ${#stderr_lines[@]} == 2 && $stderr == *'is damaged, and is passed over' ]]
    same whole.exr c.exr
}

@test "a morph's ground without simulations takes nothing from a checkpoint" {
    layered >a.json
    film=(render a.json --path morph --length 2 --resolution 32x18 --samples 1 --style clay)
    tellus "${film[@]}" -o whole/%d.png
    tellus "${film[@]}" -o first/%d.png --checkpoints kept --checkpoint-every 0
    run -0 --separate-stderr tellus "${film[@]}" -o second/%d.png --checkpoints kept
    [[ $stderr == *'going on'* ]]
    diff -r whole second
}

@test "a folder that cannot be written, or a full one, costs one notice" {
    layered >a.json
    tellus gen a.json -o whole.r32
    run -0 --separate-stderr tellus gen a.json -o a.r32 --checkpoints a.json/kept --checkpoint-every 0
    [[ ${#stderr_lines[@]} == 1 && $stderr == *'going on without a checkpoint'*'Not a directory' ]]
    cmp whole.r32 a.r32
    (
        ulimit -f 30
        tellus gen a.json -o b.r32 --checkpoint-every 0 2>log
    )
    [[ $(wc -l <log) == 1 && $(<log) == *'going on without a checkpoint'* ]]
    cmp whole.r32 b.r32
    run ! has_file './.tellus-*.[tc]*'
}

@test "a planet's erosion goes on from a checkpoint, also under a region" {
    planet=(gen "$ROOT/golden/checkpoints/planet.json" --size 16 --set layers.stream_power.steps=1000 --threads 1)
    for part in --projection=cube --region=10,20,500000; do
        rm -rf out
        tellus "${planet[@]}" "$part" -o whole.exr --report whole.json
        interrupt KILL '*' "${planet[@]}" "$part" -o out/a.exr
        run -0 --separate-stderr tellus "${planet[@]}" "$part" -o out/a.exr --resume --report report.json
        [[ $stderr == *'going on from a checkpoint in layer stream_power'* ]]
        same whole.exr out/a.exr
        (($(launches report.json incision_apply) < $(launches whole.json incision_apply)))
    done
}

# If this fails, a change has lost users their checkpoints. Mend it with a migration; the files stay.
@test "the checkpoints of every release still serve" {
    cp -r "$ROOT/golden/checkpoints" .
    for folder in checkpoints/*/{droplet,pipe,stream_power,thermal,snow,wind,glacier,planet}; do
        layer=${folder##*/}
        case $layer in
        planet) command=(gen checkpoints/planet.json --size 8) ;;
        *) command=(gen checkpoints/terrain.json --with-state --set "layers.it.type=$layer") ;;
        esac
        tellus "${command[@]}" -o fresh.exr
        run -0 --separate-stderr tellus "${command[@]}" -o resumed.exr --checkpoints "$folder"
        [[ $stderr == *'going on from a checkpoint in layer'*'at step '[1-9]* ]]
        [[ $stderr == *'is from release'* ]] || same fresh.exr resumed.exr
    done
}

# follow NAME: a run in the background that shares the cache.
follow() {
    "$TELLUS" gen a.json --cache c --threads 1 -o "$1.exr" --report "$1.json" 3>&- &
    followers+=($!)
}

# builders [KERNEL]: waits for the followers, and counts those that launched it.
builders() {
    for follower in "${followers[@]}"; do
        wait "$follower"
    done
    built=$(jq -s --arg name "${1:-talus_sweep}" '[.[] | select(any(.kernels[]; .name == $name))] | length' [0-9].json)
}

@test "of shards that start together with one cache, one builds the terrain" {
    slow_if_kept >a.json
    film=(render a.json --path turntable --length 4 --resolution 32x18 --samples 1 --style clay --threads 1)
    followers=()
    for shard in 0 1 2 3; do
        "$TELLUS" "${film[@]}" --cache c --shard "$shard/4" -o shards/%d.png --report "$shard.json" 3>&- &
        followers+=($!)
    done
    builders
    [[ $built == 1 ]]
    tellus "${film[@]}" -o whole/%d.png
    diff -r -x .tellus-receipts whole shards
    [[ -z $(find c -type f -not -name '*.tellus-cache') ]]
}

@test "of shards of a planet that start together with one cache, one erodes it" {
    tiles=(gen "$ROOT/golden/checkpoints/planet.json" --level 0 --set layers.stream_power.steps=1000 --threads 1)
    followers=()
    for shard in 0 1 2; do
        "$TELLUS" "${tiles[@]}" --cache c --shard "$shard/3" -o 'shards/{face}.exr' --report "$shard.json" 3>&- &
        followers+=($!)
    done
    builders incision_apply
    [[ $built == 1 ]]
    tellus "${tiles[@]}" -o 'whole/{face}.exr'
    diff -r -x .tellus-receipts whole shards
    [[ $(find c -type f) == c/????????????????.tellus-cache ]]
}

@test "a planet's cached erosion serves whatever follows it, and no other erosion" {
    planet=(gen earth --size 16 --set layers.stream_power.cells=64)
    erodes() {
        tellus "${planet[@]}" "$@" -o cold.exr
        tellus "${planet[@]}" "$@" -o warm.exr --cache c --report report.json
        cmp cold.exr warm.exr || return 2
        (($(launches report.json incision_apply) > 0))
    }
    erodes
    for change in --size=32 --projection=cube --set=layers.dunes.enabled=false --device=portable; do
        run -1 erodes "$change"
    done
    for change in --seed=9 --set=radius_m=5e6 --set=layers.volcanism.enabled=false \
        --set=layers.stream_power.steps=3; do
        erodes "$change"
    done
    truncate -s -100 c/*
    run -0 erodes
    [[ $output == *'is damaged, and is made anew' ]]
    run -1 erodes
}

@test "the planets of a system share their erosion through the cache" {
    picture=(render earth-moon --resolution 32x18 --samples 1 --cache c)
    tellus "${picture[@]}" -o cold.png --report cold.json
    tellus "${picture[@]}" -o warm.png --report warm.json
    cmp cold.png warm.png
    (($(launches cold.json incision_apply) > 0 && $(launches warm.json incision_apply) == 0))
}

@test "two planets whose files differ only beside their samples do not share an erosion" {
    tellus gen earth --size 16 --no-simulation -o a/globe.r32 --threads 1
    echo '{ "kind": "planet", "pressure_pa": 100000, "layers": [
        { "type": "import", "file": "globe.r32" }, { "type": "stream_power", "cells": 16 } ] }' >a/globe.json
    cp -r a b
    sed -i 's/"sea_m":\t0/"sea_m":\t-900/' b/globe.r32.json
    echo '{ "kind": "system", "duration": 1, "bodies": [ { "name": "S", "mass": 2e30, "radius": 7e8, "star": true },
        { "name": "A", "planet": "a/globe.json", "orbit": { "a": 1.5e11 } },
        { "name": "B", "planet": "b/globe.json", "around": "A", "orbit": { "a": 3e7 } } ],
        "scene": { "camera": { "follow": "B", "position": [-2e7, 0, 0] } } }' >pair.json
    picture=(render pair.json --resolution 64x36 --samples 1)
    tellus "${picture[@]}" -o cold.exr
    tellus "${picture[@]}" -o cached.exr --cache c
    cmp cold.exr cached.exr
    [[ $(find c -type f | wc -l) == 2 ]]
    run -0 tellus "${picture[@]}" -o kept.exr --checkpoints kept --checkpoint-every 0
    [[ $output != *'going on'* ]]
    cmp cold.exr kept.exr
}

@test "when the builder dies, one of those that wait takes over" {
    slow_if_kept >a.json
    begin "$IN_SCREE" gen a.json --cache c -o a.exr
    kill -STOP "$pid"
    followers=()
    follow 1
    follow 2
    follow 3
    sleep 1
    run ! has_file './[0-9].exr'
    # These have nothing to compute, and so do not wait.
    run -1 timeout 60 "$TELLUS" gen a.json --cache c -o a.exr --verify
    timeout 60 "$TELLUS" gen a.json --cache c -o a.exr --shard 1/3
    kill -KILL "$pid"
    builders
    [[ $built == 1 ]]
    same 1.exr 2.exr
    [[ -z $(find c -type f -not -name '*.tellus-cache') ]]
}

@test "nobody waits for the builder's outputs, or for a terrain that the cache cannot hold" {
    slow_if_kept >a.json
    mkfifo unread.r32
    "$TELLUS" gen a.json --cache c --threads 1 -o unread.r32 3>&- &
    pid=$!
    until_true has_file './c/*'
    timeout 60 "$TELLUS" gen a.json --cache c -o a.exr --report report.json
    (($(launches report.json talus_sweep) == 0))
    kill -KILL "$pid"

    large=(gen a.json --size 256 --cache small --cache-mb 1)
    begin "$IN_SCREE" "${large[@]}" -o b.exr
    kill -STOP "$pid"
    timeout 60 "$TELLUS" "${large[@]}" --threads 1 -o c.exr
}

# outdates CHANGE COMMAND...: after the change, nothing that the command has kept serves it.
outdates() {
    local kept=(--threads 1 --checkpoints kept --checkpoint-every 0 --resume)
    rm -rf out before fresh
    mkdir out fresh
    TELLUS_CACHE=../c env -C out "$TELLUS" "${@:2}" "${kept[@]}"
    cp -r out before
    sed -i "$1" ./*.nrrd ./*.r32.json ./*.obj
    env -C fresh "$TELLUS" "${@:2}" --threads 1
    run -1 diff -r -x kept -x '.tellus-*' before fresh
    TELLUS_CACHE=../c env -C out "$TELLUS" "${@:2}" "${kept[@]}"
    diff -r -x kept -x '.tellus-*' out fresh
}

@test "what a file says beside its samples outdates checkpoints, the cache and outputs" {
    cp "$ROOT"/golden/stacks/{lump.nrrd,wedge.obj} .
    tellus gen earth --size 16 --no-simulation -o globe.r32 --threads 1
    echo '{ "kind": "volume", "size": 8, "extent_m": 4000, "duration_s": 100, "tick_s": 1,
        "layers": [ { "type": "grid", "file": "lump.nrrd" } ],
        "particles": [ { "position_m": [1500, 0, 0] } ] }' >lump.json
    outdates 's/^spacings: 500/spacings: 400/' orbit ../lump.json --states a.csv --every 50

    echo '{ "kind": "planet", "pressure_pa": 100000, "layers": [
        { "type": "import", "file": "globe.r32" }, { "type": "stream_power", "cells": 16 } ] }' >globe.json
    outdates 's/"sea_m":\t0/"sea_m":\t-900/' gen ../globe.json --size 16 -o a.r32
    outdates 's/\[-180, /[-90, /' gen ../globe.json --size 16 --region 10,20,3000000 -o a.r32

    echo '{ "kind": "system", "duration": 1, "ships": [
        { "name": "s", "parts": [ { "mass": 1, "model": "wedge.obj" } ] } ] }' >ship.json
    printf 'newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n' >paints.mtl
    sed -i '1i mtllib paints.mtl\nusemtl red' wedge.obj
    outdates 's/usemtl red/usemtl blue/' render ../ship.json --resolution 32x18 --samples 1 -o a.png
}
