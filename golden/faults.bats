#!/usr/bin/env bats
# Nothing that goes wrong leaves a damaged file under a final name, or harms an earlier result.
# shellcheck disable=SC2154
load helpers

HILL=(--size 24 --no-simulation --set base_size=0)
FILM=(render alpine "${HILL[@]}" --style relief --path turntable --length 30 --resolution 48x27 --samples 1)

temporaries() {
    find . -name '.tellus-*.tmp'
}

# each_is_one_of FOLDER A B: every file there is the same as its namesake in A or in B.
each_is_one_of() {
    local file
    while read -r file; do
        cmp -s "$1/$file" "$2/$file" || cmp "$1/$file" "$3/$file" || return
    done < <(find "$1" -type f ! -name '.tellus-*' -printf '%P\n')
}

# stopped SIGNAL N ARGUMENT...: the signal reaches tellus as it enters its Nth call that writes,
# labels, closes or renames a file. False unless that ends it.
stopped() {
    local calls=${CALLS:-write,setxattr,close,rename} status=0
    strace -f -qq -o /dev/null -e "trace=$calls" -e "inject=$calls:signal=$1:when=$2" \
        "$TELLUS" "${@:3}" || status=$?
    ((status == 128 + $(kill -l "$1")))
}

# outlives SIGNAL ARGUMENT...: the command, writing in out/ over another seed's files, is stopped at
# random moments, and resumed.
outlives() {
    tellus "${@:2}" --seed 1
    mv out new
    tellus "${@:2}" --seed 2
    cp -r out old
    RANDOM=9
    local stops=0 call
    for call in write setxattr rename write setxattr rename; do
        CALLS=$call stopped "$1" $((1 + RANDOM % 3)) "${@:2}" --seed 1 --resume && ((++stops))
        each_is_one_of out old new
        [[ $1 == KILL || -z $(temporaries) ]]
    done
    ((stops >= 3))
    tellus "${@:2}" --seed 1 --resume
    diff -r new out
    rm -r new old out
}

every_job_outlives() {
    echo '{"kind": "planet", "radius_m": 200000, "layers": [{"type": "noise"}]}' >moon.json
    outlives "$1" "${FILM[@]}" -o out/%d.png --threads 1
    outlives "$1" "${FILM[@]}" -o out/%d.exr --threads 3
    outlives "$1" gen moon.json --level 1 -o 'out/{face}/{x}_{y}.r16' --threads 2
    outlives "$1" bake alpine "${HILL[@]}" --maps height,slope,color --mesh obj -o out --threads 1
}

@test "SIGKILL at random moments leaves whole files, and resuming finishes and tidies" {
    every_job_outlives KILL
}

@test "SIGTERM at random moments leaves whole files and no others" {
    every_job_outlives TERM
}

@test "resuming clears the temporary files of the dead, and spares those of the living" {
    command=(gen alpine "${HILL[@]}" -o out/a.exr)
    CALLS=rename stopped KILL 1 "${command[@]}"
    dead=$(temporaries)
    IFS=- read -r _ machine _ task rest <<<"$dead"
    living=out/.tellus-$machine-$$-$task-$rest
    moved=out/.tellus-00000000-$$-$task-$rest
    elsewhere=out/.tellus-00000000-1-00000000-$rest
    ancient=out/.tellus-00000001-1-00000000-$rest
    touch "$living" "$moved" "$elsewhere"
    touch -d '8 days ago' "$ancient" out/.tellus-notes.tmp
    tellus "${command[@]}"
    tellus "${command[@]}" --verify
    [[ $(temporaries | wc -l) == 6 ]]
    tellus "${command[@]}" --resume
    [[ $(temporaries | sort) == "$(printf './%s\n' "$living" "$elsewhere" out/.tellus-notes.tmp | sort)" ]]
}

@test "a disk that fills keeps what it had, and the run goes on once there is room" {
    needs_mounts
    tellus "${FILM[@]}" -o whole/%d.exr
    tellus gen alpine "${HILL[@]}" -o earlier.exr
    export -f each_is_one_of
    mkdir disk
    # shellcheck disable=SC2016
    unshare -rm bash -exc "$(declare -p HILL FILM)"'
        full() {
            status=0
            "$TELLUS" "$@" 2>said || status=$?
            ((status == 1)) && grep "No space left" said && [[ -z $(find disk -name "*.tmp") ]]
        }
        mount -t tmpfs -o size=200k none disk
        cp earlier.exr disk/a.exr
        for name in a.exr a.tif a.glb new/a.asc; do
            full gen alpine "${HILL[@]}" --size 300 -o disk/$name
        done
        full bake alpine "${HILL[@]}" --size 128 -o disk/maps --cache disk/cache
        rm -rf disk/cache
        [[ $(ls -A disk) == a.exr ]]
        cmp earlier.exr disk/a.exr
        full "${FILM[@]}" -o disk/f/%d.exr --resume
        [[ -s disk/f/0.exr ]]
        rm -rf disk/f/.tellus-receipts
        each_is_one_of disk/f whole whole
        mount -o remount,size=8m disk
        "$TELLUS" "${FILM[@]}" -o disk/f/%d.exr --resume
        diff -r -x .tellus-receipts whole disk/f'
}

@test "a read-only folder is refused before the work, and stays as it was" {
    needs_mounts
    tellus "${FILM[@]}" --frames 0-1 -o out/%d.png
    cp -r out before
    # shellcheck disable=SC2016
    unshare -rm bash -exc "$(declare -p HILL FILM)"'
        refused() {
            status=0
            "$TELLUS" "$@" --progress json 2>said || status=$?
            ((status == 1)) && grep "Read-only" said && ! grep "\"device\"" said
        }
        mount --bind out out
        mount -o remount,bind,ro out
        refused "${FILM[@]}" -o out/%d.png
        refused bake alpine "${HILL[@]}" -o out/maps
        refused orbit figure-eight --states out/s.csv
        refused gen alpine "${HILL[@]}" -o a.exr --report out/r.json
        [[ ! -e a.exr ]]
        "$TELLUS" "${FILM[@]}" --frames 0-1 -o out/%d.png --verify
        "$TELLUS" gen alpine --size 48 --set base_size=0 -o a.exr --cache out/cache'
    diff -r before out
}

@test "processes that race for one output leave the whole file of one of them" {
    for seed in 1 2; do
        tellus "${FILM[@]}" --seed $seed -o "$seed/%d.png"
    done
    racers=()
    for seed in 1 2 1 2; do
        "$TELLUS" "${FILM[@]}" --seed $seed -o out/%d.png --resume &
        racers+=($!)
    done
    for racer in "${racers[@]}"; do
        wait "$racer"
    done
    each_is_one_of out 1 2
    tellus "${FILM[@]}" --seed 2 -o out/%d.png --resume
    diff -r 2 out
}

@test "a writer that is overtaken by another still ends well" {
    tellus gen alpine "${HILL[@]}" --seed 1 -o one/a.r16
    strace -qq -o /dev/null -e trace=rename -e inject=rename:signal=STOP:when=1 \
        "$TELLUS" gen alpine "${HILL[@]}" --seed 1 -o out/a.r16 &
    tracer=$!
    until [[ -e out/a.r16 || -e out/a.r16.json ]]; do
        sleep 0.02
    done
    tellus gen alpine "${HILL[@]}" --seed 2 -o out/a.r16 --resume
    while pkill -CONT -P "$tracer"; do
        sleep 0.02
    done
    wait "$tracer"
    run -1 tellus gen alpine "${HILL[@]}" --seed 1 -o out/a.r16 --verify
    run -1 tellus gen alpine "${HILL[@]}" --seed 2 -o out/a.r16 --verify
    tellus gen alpine "${HILL[@]}" --seed 1 -o out/a.r16 --resume
    diff -r one out
}

@test "a process killed while it shares a cache spoils it for none" {
    layered >p.json
    tellus gen p.json -o cold.exr
    for call in write rename; do
        CALLS=$call stopped KILL 1 gen p.json -o killed.exr --cache c &
        killed=$!
        tellus gen p.json -o beside.exr --cache c --set seed=4
        wait "$killed"
        tellus gen p.json -o after.exr --cache c
        cmp cold.exr beside.exr
        cmp cold.exr after.exr
        rm -r c
    done
}

@test "an input that is also the output is replaced whole, or not at all" {
    # Large enough to be mapped while it is read.
    tellus gen alpine "${HILL[@]}" --size 1500 --set 'layers=[{"type": "noise", "octaves": 1}]' -o a.exr
    cp a.exr first.exr
    CALLS='write' stopped KILL 2 gen a.exr --size 99 -o a.exr
    cmp first.exr a.exr
    tellus gen first.exr --size 99 -o expected.exr
    tellus gen a.exr --size 99 -o a.exr
    same expected.exr a.exr
}

@test "heights are not eroded where they lie by a command that may be run again" {
    tellus gen alpine "${HILL[@]}" -o a.exr
    refused 2 "is also an input" tellus erode a.exr --layers thermal -o a.exr --resume
    refused 2 "is also an input" "$ROOT/scripts/farm" --tasks 1 --dry-run -- erode a.exr -o a.exr
}

@test "an output does not replace the preset or the file that it is made from" {
    layered >p.json
    ln -s p.json link.exr
    tellus gen p.json -o a.png
    echo '{"layers": [{"type": "import", "file": "a.png"}]}' >import.json
    refused 2 "would replace" tellus gen p.json --format exr -o p.json
    refused 2 "would replace" tellus gen p.json -o link.exr
    refused 2 "would replace" tellus gen p.json --format glb -o ./p.json
    refused 2 "would replace" tellus gen p.json -o a.exr --report link.exr
    refused 2 "would replace" tellus render a.png -o a.png
    cp p.json b.r16.json
    refused 2 "would replace" tellus gen b.r16.json -o b.r16
    echo '{"extends": "p.json"}' >child.json
    refused 2 "would replace" tellus gen child.json -o a.exr --report p.json
}
