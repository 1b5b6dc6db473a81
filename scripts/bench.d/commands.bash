# The rows of whole commands: what a user waits for, and the memory that it takes.
# shellcheck shell=bash

# command_ms COMMAND...: with nothing left of the last round's files.
command_ms() {
    rm -rf "$scratch/out"
    wall_ms "$@" --quiet
}

seconds_of() {
    quotient "$(median_of "$@")" 1000
}

first_run_ms() {
    local heights=$scratch/out/alpine.exr flags=(--device cpu --threads 2) gen_ms render_ms
    gen_ms=$(command_ms "$tellus" gen alpine --with-state -o "$heights" "${flags[@]}") || return
    render_ms=$(wall_ms "$tellus" render "$heights" --resolution 1280x720 -o "$scratch/out/alpine.png" "${flags[@]}" --quiet) ||
        return
    echo $((gen_ms + render_ms))
}

# threaded_ms THREADS
threaded_ms() {
    "$tellus" gen alpine --size 2048 --device cpu --threads "$1" --quiet -o "$scratch/out/a.exr" --report - |
        jq .compute_ms
}

cores_rows() {
    local one sixteen
    row 'first run, two cores' "$(seconds_of first_run_ms)" s under 20 6
    if (($(nproc) >= 16)); then
        one=$(median_of threaded_ms 1)
        sixteen=$(median_of threaded_ms 16)
        row 'alpine 2048, 16 threads' "$(quotient "$one" "$sixteen")" 'x one' over 8 - "$one ms and $sixteen ms"
    fi
}

whole_rows() {
    local out=$scratch/out
    row 'gen alpine 4096' "$(seconds_of command_ms "$tellus" gen alpine --size 4096 --device cuda -o "$out/a.exr")" \
        s under - 1
    row 'gen alpine, 100 seeds' \
        "$(seconds_of command_ms "$tellus" gen alpine --seeds 1-100 --device cuda -o "$out/{seed}.exr")" s under - 6
    row '240 frames to PNG' "$(seconds_of command_ms "$tellus" render alpine --samples 1 --path turntable \
        --device cuda -o "$out/%04d.png")" s under 8 3.5
}

# resident_bytes COMMAND...: the peak of the whole process.
resident_bytes() {
    rm -rf "$scratch/out"
    python3 -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)' "$@" --quiet
}

# growth_row NAME SMALL LARGE: the time of a part at a size with ten times the cells or bodies.
growth_row() {
    row "10 x $1" "$("$tellus" bench "$1" --size "$2,$3" --repeats 1 --device "$device" --quiet --json |
        jq '.rows[1].median_ms / .rows[0].median_ms')" 'x time' under 13 - "from --size $2 to $3"
}

# The shorter film is long enough for every encoding thread to have taken its buffers.
# Without a GPU the jobs are smaller. 2897 and 1449 are the sizes whose levels take the most memory.
memory_rows() {
    local device=cpu side=1449 cells=(1024 3238) bodies=(128 405) ground=32 resolution=64x36 film presets few many
    if [[ $card ]]; then
        device=cuda side=2897 cells=(4096 12953) bodies=(1024 3238) ground=256 resolution=640x360
    fi
    row 'alpine 4096, resident' "$(quotient "$(resident_bytes "$tellus" bake alpine --size 4096 --device cpu \
        -o "$scratch/out")" $((4096 * 4096)))" 'B a cell' under 80 56 'on the CPU, with all maps and their writers'
    mapfile -t presets < <("$tellus" presets | awk '$2 == "terrain" { print $1 }')
    "$tellus" bench "${presets[@]}" --size "$side" --repeats 1 --device "$device" --quiet --json |
        jq '.rows | max_by(.peak_bytes)' >"$scratch/row"
    row "any preset $side" "$(jq '.peak_bytes / .size / .size' "$scratch/row")" 'B a cell' under 128 - \
        "$(jq -r .name "$scratch/row")"
    growth_row alpine "${cells[@]}"
    growth_row tree "${bodies[@]}"
    film=("$tellus" render dunes --size "$ground" --samples 1 --resolution "$resolution" --path turntable --device "$device"
        -o "$scratch/out/%04d.png" --length)
    few=$(command_ms "${film[@]}" 480)
    many=$(command_ms "${film[@]}" 4800)
    row '10 x frames' "$(quotient "$many" "$few")" 'x time' under 13 - 'from 480 to 4800'
    few=$(resident_bytes "${film[@]}" 480)
    many=$(resident_bytes "${film[@]}" 4800)
    row '10 x frames' "$(quotient "$many" "$few")" 'x memory' under 1.1 -
}
