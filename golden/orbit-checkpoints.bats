#!/usr/bin/env bats
# Checkpoints of systems and of volumes' stories: their tables, their plots and their late frames.
# shellcheck disable=SC2154
load helpers

KEPT=$ROOT/golden/checkpoints/orbits
FILM=(--resolution 32x18 --samples 1 --length 12 --threads 1)

teardown() {
    [[ -z ${pid:-} ]] || kill -KILL "$pid" 2>/dev/null || true
}

# launches REPORT KERNEL
launches() {
    jq --arg name "$2" '[.kernels[] | select(.name == $name).launches] | add // 0' "$1"
}

findings() {
    jq -S '{system, energy, drift, impact_count, impacts, field, hashes: [.outputs[].hash]}' "$1"
}

# unfinished COMMAND...: it keeps every checkpoint, and then fails at its report.
unfinished() {
    run -1 tellus "$@" --checkpoint-every 0 --report /dev/full
}

# goes_on COMMAND...: from a checkpoint, and refuses none.
goes_on() {
    run -0 --separate-stderr tellus "$@"
    echo "said: $stderr"
    [[ $stderr == *'going on from the checkpoint at time'* && $stderr != *'passed over'* ]]
}

@test "a killed orbit goes on to the same table, plot and findings, and leaves nothing else" {
    long=(orbit "$KEPT/swarm.json" --set bodies.3.count=12000 --set duration=1.2 --every 0.1 --threads 1)
    tellus "${long[@]}" --states whole.csv --plot whole.png --report whole.json
    long+=(--states out/a.csv --plot out/a.png)
    # Nobody reads its report, so it cannot end before it is killed, once it has a full page of rows.
    mkfifo unread
    "$TELLUS" "${long[@]}" --checkpoint-every 0.01 --report unread 3>&- &
    pid=$!
    for _ in $(seq 3000); do
        [[ $(find out -name '*-0.tellus-checkpoint' 2>/dev/null) ]] && break
        sleep 0.01
    done
    kill -KILL "$pid"
    killed "$pid"
    [[ ! -e out/a.csv ]]
    goes_on "${long[@]}" --resume --device portable --report resumed.json
    cmp whole.csv out/a.csv
    cmp whole.png out/a.png
    [[ $(findings whole.json) == "$(findings resumed.json)" ]]
    (($(launches resumed.json swarm_advance) < $(launches whole.json swarm_advance) * 3 / 4))
    [[ $(find out -mindepth 1 -not -path '*/.tellus-receipts*' | sort | xargs) == 'out/a.csv out/a.png' ]]
}

@test "a table's full pages are stored once, serve its next run, and may be lost" {
    long=(orbit "$KEPT/swarm.json" --set bodies.3.count=40000 --set duration=0.04 --every 0.01 --threads 1)
    tellus "${long[@]}" --states whole.csv
    unfinished "${long[@]}" --states a.csv --checkpoints kept
    [[ $(find kept -name '*-0.tellus-checkpoint' -size +16M | wc -l) == 1 ]]
    cp -a kept holed
    goes_on "${long[@]}" --states a.csv --checkpoints kept
    cmp whole.csv a.csv
    run -1 grep -rl table.text kept
    rm holed/*-0.tellus-checkpoint
    run -0 --separate-stderr tellus "${long[@]}" --states b.csv --checkpoints holed
    [[ $stderr == *'passed over'* ]]
    cmp whole.csv b.csv
}

@test "a late frame loads its trails, its camera and its exposure, and is the same" {
    for pair in throng:throng_leap vines:movers_step; do
        name=${pair%:*}
        film=(orbit "$KEPT/$name.json" "${FILM[@]}")
        tellus "${film[@]}" --frames 11 -o "$name.png" --report alone.json
        most=$(($(launches alone.json "${pair#*:}") / 8))

        tellus "${film[@]}" --frames 0-10 -o "first/%d.png" --checkpoints kept --checkpoint-every 0
        goes_on "${film[@]}" --shard 11/12 -o "shard-$name/%d.png" --checkpoints kept --report shard.json
        same "$name.png" "shard-$name/11.png"
        (($(launches shard.json "${pair#*:}") <= most))

        unfinished "${film[@]}" -o "$name/%d.png"
        rm -f "$name/11.png"
        goes_on "${film[@]}" -o "$name/%d.png" --resume --report resumed.json
        same "$name.png" "$name/11.png"
        (($(launches resumed.json "${pair#*:}") <= most))
    done
}

@test "what the recipe does not state never changes the bytes" {
    states=(orbit "$KEPT/fleet.json" --threads 1)
    unfinished "${states[@]}" --states a.csv --plot a.png --every 0.5 --checkpoints kept
    tellus "${states[@]}" --states a.csv --every 0.7 --checkpoints kept
    tellus "${states[@]}" --every 0.7 | cmp - a.csv
    tellus "${states[@]}" --every 0.5 --checkpoints kept | cmp - <(tellus "${states[@]}" --every 0.5)

    # Jacobi's sweeps come with the frames, which orbit fits to the run only if it films it.
    story=(orbit "$KEPT/vines.json" --set field.solver=jacobi --set field.first_sweeps=1
        --set field.sweeps=1 --set 'particles.0.position_m=[0,-3,2]' --set scene.length=6
        --set tick_s=0.1 --every 0.5 --threads 1)
    film=(--resolution 32x18 --samples 1 --frames 0)
    unfinished "${story[@]}" --states unfilmed.csv --checkpoints kept
    tellus "${story[@]}" "${film[@]}" --states a.csv -o a.png --checkpoints kept
    tellus "${story[@]}" "${film[@]}" --states b.csv -o b.png
    cmp a.csv b.csv
    tellus "${story[@]}" --states unfilmed.csv --checkpoints kept
    run -1 cmp b.csv unfilmed.csv
}

@test "a volume at a late time comes from a checkpoint" {
    at=(gen "$KEPT/walk.json" --threads 1 --time)
    tellus "${at[@]}" 0.9 -o whole.nrrd
    tellus "${at[@]}" 0.6 -o early.nrrd --checkpoints kept --checkpoint-every 0
    goes_on "${at[@]}" 0.9 -o late.nrrd --checkpoints kept
    cmp whole.nrrd late.nrrd
}

# outline FOLDER: its files, and the times and names in their tables.
outline() {
    ls "$1"
    find "$1" -name '*.csv' -exec cut -d, -f1,2 {} +
}

# kept_from RELEASE NAME COMMAND...: what the command makes goes into `whole` and into `resumed`.
# Bytes are the same only within a release. From another, nothing may be missing.
kept_from() {
    rm -rf whole resumed kept
    mkdir whole resumed kept
    tar -xzf "$1/$2.tar.gz" -C kept
    (cd whole && tellus "${@:3}" --threads 1 --report ../whole.json)
    cd resumed || return
    goes_on "${@:3}" --threads 1 --report ../resumed.json --checkpoints ../kept
    cd ..
    diff <(outline whole) <(outline resumed)
    if [[ $(basename "$1") == "$(jq -r .version whole.json)" ]]; then
        diff -r whole resumed
        [[ $(findings whole.json) == "$(findings resumed.json)" ]]
    else
        [[ $stderr == *'is from release'* ]]
    fi
}

# Each archive has one checkpoint of each series, from past the middle of the command's run. A
# series that is no longer found would be written again under another key.
@test "the checkpoints of every release still serve" {
    for release in "$KEPT"/*/; do
        while read -r name preset flags; do
            # shellcheck disable=SC2086
            kept_from "$release" "$name" orbit "$KEPT/$preset" $flags
            # shellcheck disable=SC2086
            unfinished orbit "$KEPT/$preset" $flags --threads 1 --checkpoints "fresh-$name"
            for file in $(tar -tzf "$release/$name.tar.gz"); do
                compgen -G "fresh-$name/${file%%-*}-*"
            done
        done <"$release/commands"
    done
}
