#!/usr/bin/env bats
# The layer cache, on disk and under --watch.
# shellcheck disable=SC2030,SC2031
load helpers

# cached FLAG...: builds a.json, holds it to a cold run, and prints the layers that were spared.
cached() {
    tellus gen a.json --with-state -o warm.exr --report report.json "$@" &&
        tellus gen a.json --with-state -o cold.exr "$@" --no-cache &&
        cmp warm.exr cold.exr &&
        jq -r '[.steps[] | select(.cached).name] | join(" ")' report.json
}

entries() {
    find "$1" -name '*.tellus-cache' | wc -l
}

@test "a rerun resumes from the first changed layer, with the bytes of a cold run" {
    layered >a.json
    run -0 cached --cache c
    [[ $output == '' ]]
    [[ $(cached --cache c) == 'base sea valleys weather rain scree rivers' ]]
    [[ $(cached --cache c --set layers.rivers.steps=5) == 'base sea valleys'*' rain scree' ]]
    [[ $(cached --cache c --set layers.weather.opacity=0.5) == 'base sea valleys rain scree' ]]
    [[ $(cached --cache c --set layers.scree.rate=0.5) == 'base sea valleys rain' ]]
    [[ $(cached --cache c --set masks.cut.to=-9) == 'base sea valleys rain' ]]
    [[ $(cached --cache c --until valleys) == 'base sea valleys' ]]
    holds warm.exr '.sea_m == 500'
    for change in --seed=5 --size=71 --set=extent_m=7000 --set=edges=wrap --set=base_size=30; do
        run -0 cached --cache c "$change"
        [[ $output == '' ]]
    done
}

@test "the order of keys, stated defaults and the look are no change" {
    layered >a.json
    tellus gen a.json --cache c -o a.exr --save-preset full.json
    jq -S '.scene.sun.azimuth_deg = 10' full.json >a.json
    [[ $(cached --cache c) == *rivers ]]
}

@test "an empty list of masks is not the same as no mask" {
    layered >a.json
    cached --cache c
    [[ $(cached --cache c --set 'layers.rivers.hardness_mask=[]') == *scree ]]
}

@test "a file counts by its content, and not by its name or time" {
    layered | tellus gen - -o ground.exr
    layered | tellus gen - --seed 1 -o paint.png
    echo '{ "layers": [ { "type": "import", "file": "ground.exr" }, { "type": "stream_power" },
        { "type": "thermal", "angle_deg": 5, "steps": 300, "mask": { "image": "paint.png" } } ] }' >a.json
    cached --cache c
    cp ground.exr moved.exr
    [[ $(cached --cache c --set layers.import.file=moved.exr) == 'import stream_power thermal' ]]
    layered | tellus gen - --seed 2 -o paint.png
    [[ $(cached --cache c) == 'import stream_power' ]]
    layered | tellus gen - --seed 3 -o ground.exr
    touch -r moved.exr ground.exr
    run -0 cached --cache c
    [[ $output == '' ]]
}

@test "TELLUS_CACHE names the folder, and --no-cache, twin checks and benchmarks pass it by" {
    layered >a.json
    export TELLUS_CACHE=c
    tellus gen a.json -o a.exr --no-cache
    tellus gen a.json -o a.exr --twin portable
    tellus bench a.json --size 40 --repeats 1
    [[ ! -e c ]]
    cached
    [[ $(cached) == *rivers ]]
    tellus gen a.json -o a.exr --twin portable --report - | jq -e 'any(.steps[]; .cached) | not'
}

@test "standard output is no folder" {
    refused 2 '--cache needs a folder' tellus gen dunes --size 16 --cache - -o a.exr
    TELLUS_CACHE=- refused 2 'TELLUS_CACHE needs a folder' tellus gen dunes --size 16 -o a.exr
    refused 2 '--checkpoints needs a folder' tellus gen dunes --size 16 --checkpoints - -o a.exr
    [[ ! -e - ]]
}

@test "a sheet of seeds claims nothing in the cache, and reports no layer as spared" {
    layered >a.json
    sheet=(render a.json --sheet seeds --seeds 2 --style clay --resolution 96x80 --samples 1 --cache c -o a.png)
    tellus "${sheet[@]}"
    [[ ! -e c ]]
    tellus gen a.json --cache c -o a.exr
    tellus "${sheet[@]}" --report - | jq -e 'any(.steps[]; .cached) | not'
}

@test "a damaged, cut-off or empty entry is noticed and made anew" {
    layered >a.json
    cached --cache c
    for damage in 'dd if=a.json bs=8 count=1 seek=90 conv=notrunc status=none of={}' \
        'truncate -s -9 {}' 'truncate -s 0 {}'; do
        # shellcheck disable=SC2086,SC2150
        find c -type f -exec $damage ';'
        run -0 --separate-stderr cached --cache c
        # shellcheck disable=SC2154
        [[ $output == '' && $stderr == *damaged* ]]
        [[ $(cached --cache c) == *rivers ]]
    done
}

@test "parallel runs share a folder, even one too small for them" {
    layered >a.json
    pids=()
    for run in 1 2 3 4 5 6; do
        "$TELLUS" gen a.json --seed $((run % 2)) --threads 1 --cache c --cache-mb 1 -o "$run.exr" 2>"$run.log" 3>&- &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do
        wait "$pid"
    done
    for run in 1 2 3 4 5 6; do
        tellus gen a.json --seed $((run % 2)) -o cold.exr
        cmp cold.exr "$run.exr"
        [[ ! -s $run.log ]]
    done
    (($(cat c/* | wc -c) <= 1 << 20))
    [[ -z $(find c -name '*.tmp') ]]
}

@test "the cap drops what was used least recently, and nothing but the cache's own" {
    # Two of its states fit in the cap, and three do not.
    echo '{ "size": 128, "base_size": 0, "layers": [ { "type": "noise" }, { "type": "stream_power", "steps": 4 } ] }' >a.json
    mkdir c
    head -c 2000000 /dev/zero | tee c/notes.txt c/mine.tellus-cache >c/.tellus-0123456789abcdef.tmp
    echo TELLUSC1 >c/.tellus-fedcba9876543210.tmp
    touch -d '2 days ago' c/notes.txt c/mine.tellus-cache c/.tellus-*
    export TELLUS_CACHE=c TELLUS_CACHE_MB=1
    for seed in 1 2 1 3; do
        tellus gen a.json --seed "$seed" -o a.exr
    done
    [[ $(cached --seed 1) == *stream_power && $(cached --seed 3) == *stream_power ]]
    [[ $(cached --seed 2) != *stream_power ]]
    [[ -s c/notes.txt && -s c/mine.tellus-cache && -s c/.tellus-0123456789abcdef.tmp ]]
    [[ ! -e c/.tellus-fedcba9876543210.tmp ]]
    TELLUS_CACHE_MB=lots refused 2 'TELLUS_CACHE_MB is lots' tellus gen a.json -o b.exr
}

@test "a cache that cannot be written costs one warning" {
    layered >a.json
    run -0 --separate-stderr cached --cache a.json/c
    # shellcheck disable=SC2154
    [[ ${#stderr_lines[@]} == 1 && $stderr == *'Not a directory'* ]]
    (
        ulimit -f 30
        tellus gen a.json --cache c -o a.r32 2>log
    )
    grep 'nothing more goes into the cache' log
    [[ -z $(find . -name '*.tmp') ]]
}

watch_start() {
    "$TELLUS" "$@" --watch --threads 1 2>log 3>&- &
    watcher=$!
    lines_seen=0
}

# says TEXT: waits for the watcher's next line.
says() {
    lines_seen=$((lines_seen + 1))
    for _ in $(seq 600); do
        (($(wc -l <log) >= lines_seen)) && break
        sleep 0.05
    done
    sed -n "${lines_seen}p" log | grep "$1"
}

teardown() {
    [[ -z ${watcher:-} ]] || kill "$watcher" 2>/dev/null || true
}

# save FILE: standard input, as an editor saves it.
save() {
    cat >"$1.new"
    mv "$1.new" "$1"
}

@test "--watch rebuilds from memory at each save, and outlives mistakes" {
    layered >under.json
    echo '{ "extends": "under.json" }' >a.json
    watch_start gen a.json -o a.exr --report report.json
    says 'wrote a.exr'
    echo '{ "extends": "under.json", "layers": [ { "id": "rivers", "steps": 2 } ] }' | save a.json
    says 'wrote a.exr'
    jq -e '[.steps[] | select(.cached).name] | index("scree") and (index("rivers") | not)' report.json
    tellus gen a.json -o cold.exr
    same a.exr cold.exr

    echo '{ "layers": [' | save under.json
    says 'under.json'
    same a.exr cold.exr
    layered | jq '.masks.patches = {image: "paint.png"}' | save under.json
    says 'paint.png: cannot read'
    tellus gen cold.exr -o paint.png
    says 'wrote a.exr'
    different a.exr cold.exr
    tellus gen a.json -o cold.exr
    same a.exr cold.exr
    [[ $(entries .) == 0 ]]
    kill -TERM "$watcher"
    wait "$watcher"
}

@test "--watch stops cleanly in the middle of a build" {
    layered >a.json
    watch_start bake a.json --maps slope -o maps
    says 'wrote maps'
    cp maps/slope.exr earlier.exr
    layered | jq '.layers[2].steps = 100000' >a.json
    sleep 0.5
    kill -INT "$watcher"
    wait "$watcher"
    cmp maps/slope.exr earlier.exr
    [[ -z $(find . -name '*.tmp') ]]
}

@test "--watch does not take its own maps for a save" {
    layered | tellus gen - -o maps/height.exr
    watch_start bake maps/height.exr --maps height,slope -o maps
    says 'wrote maps'
    sleep 0.5
    [[ $(wc -l <log) == 1 ]]
    layered | tellus gen - --seed 1 -o maps/height.exr
    says 'wrote maps'
}

@test "--watch needs a file that it does not write" {
    layered >a.json
    refused 2 'needs a file' tellus gen alpine --watch -o a.exr
    refused 2 'needs a file' tellus gen - --watch -o a.exr
    refused 2 'would rewrite' tellus gen a.json --watch -o a.exr --save-preset a.json
}
