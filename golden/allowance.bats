#!/usr/bin/env bats
# Threads and memory follow what the process was given. core/device/allowance_test.c has cgroups.
load helpers

unset OMP_NUM_THREADS OMP_STACKSIZE "${!SLURM_@}"

# threads PREFIX...: how many a run under that command takes.
threads() {
    "$@" "$TELLUS" gen alpine --size 16 --no-simulation --device cpu -o a.exr --report - | jq .threads
}

# limited FLAG KIB COMMAND...
limited() (
    ulimit -s 8192 "$1" "$2"
    "${@:3}"
)

@test "threads follow the affinity mask" {
    first=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
    [[ $(threads taskset -c "$first") == 1 ]]
    [[ $(threads taskset -c "$first" env SLURM_CPUS_PER_TASK=8) == 1 ]]
    [[ $(threads taskset -c "$first" env OMP_NUM_THREADS=3) == 3 ]]
    [[ $(threads env OMP_PROC_BIND=true) == "$(threads env)" ]]
}

@test "Slurm's cores and memory are heeded where nothing enforces them" {
    [[ $(threads env SLURM_CPUS_PER_TASK=1) == 1 ]]
    refused 2 "of memory and 0.4" env SLURM_MEM_PER_NODE=500 "$TELLUS" gen alpine --size 8192 --device cpu -o b.exr
}

@test "a job that fits in its memory still does when it starts from the cache" {
    echo '{ "size": 1500, "base_size": 0, "layers": [ { "type": "noise" },
        { "type": "thermal", "steps": 60, "angle_deg": 1, "repose_deg": 0 } ] }' >a.json
    job=(gen a.json --device cpu --threads 1 --cache c --report report.json)
    tellus "${job[@]}" -o cold.r32
    SLURM_MEM_PER_NODE=110 tellus "${job[@]}" -o warm.r32
    jq -e '.steps[] | select(.name == "thermal").cached' report.json
    cmp cold.r32 warm.r32
}

@test "under ulimit, as many threads run as fit, and give the same bytes" {
    film=(render alpine --size 32 --no-simulation --style clay --resolution 32x18 --samples 1 --path turntable --length 3 --device cpu)
    tellus "${film[@]}" --threads 1 -o 'free/%d.png'
    for flag in -v -d; do
        limited "$flag" 400000 tellus "${film[@]}" --threads 500 -o "held$flag/%d.png" --report report.json
        [[ $(jq .threads report.json) == 7 ]]
        diff -r free "held$flag"
        refused 2 "GiB is free" limited "$flag" 400000 tellus gen alpine --size 4096 --device cpu -o b.exr
    done
}
