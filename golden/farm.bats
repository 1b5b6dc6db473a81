#!/usr/bin/env bats
# scripts/farm against stand-ins for Slurm's commands. golden/full/slurm.bats has the real ones.
# shellcheck disable=SC2016,SC2154
load helpers

unset "${!SLURM_@}"
SEEDS=(gen alpine --size 16 --no-simulation --seeds 1-4 -o 'set/{seed}.exr')
FILM=(render alpine --size 32 --no-simulation --style clay --path turntable --length 4 --resolution 16x9 --samples 1
    -o 'frames/%d.png')

# sbatch numbers its jobs from 1, keeps each one's arguments a line each, and refuses the job that
# $MOCK/refuse names. squeue says what $MOCK/state holds.
setup() {
    export MOCK=$BATS_TEST_TMPDIR/mock
    mkdir "$MOCK" "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
    cat >"$MOCK/sbatch" <<'SCRIPT'
#!/usr/bin/env bash
for ((id = 1; ; id++)); do [[ -e $MOCK/$id ]] || break; done
[[ $id != "$(cat "$MOCK/refuse" 2>/dev/null)" ]] || exit 1
printf '%s\n' "$@" >"$MOCK/$id"
echo "$id;cluster"
SCRIPT
    printf '#!/bin/sh\necho "${0##*/} $*" >>"$MOCK/calls"\n' | tee "$MOCK/scancel" >"$MOCK/scontrol"
    printf '#!/bin/sh\ncat "$MOCK/state"\n' >"$MOCK/squeue"
    chmod +x "$MOCK"/*
    echo 'RUNNING None' >"$MOCK/state"
    touch "$MOCK/calls"
    PATH=$MOCK:$PATH
}

farm() {
    "$ROOT/scripts/farm" "$@"
}

# task I and verdict run the latest jobs as Slurm would: elsewhere, and with little of our environment.
on_a_node() {
    env -i -C / PATH="$PATH" MOCK="$MOCK" SLURMD_NODENAME=node "$@"
}

task() {
    on_a_node SLURM_ARRAY_JOB_ID=1 SLURM_ARRAY_TASK_ID="$1" bash "$PWD/farm/latest/task.sh"
}

verdict() {
    on_a_node bash "$PWD/farm/latest/verify.sh"
}

# asked JOB WORD...
asked() {
    local word
    for word in "${@:2}"; do
        grep -qxF -- "$word" "$MOCK/$1" || return
    done
}

# declined TEXT ARGUMENT...: one line that holds the text, and nothing made or submitted.
declined() {
    run -2 --separate-stderr farm "${@:2}"
    echo "said: $stderr"
    [[ -z $output && ${#stderr_lines[@]} == 1 && $stderr == *"$1"* && ! -e farm && ! -e $MOCK/1 ]]
}

# failing ENDING: makes ./failing, a tellus whose tasks end so.
failing() {
    printf '#!/usr/bin/env bash\n[[ -z $SLURM_ARRAY_TASK_ID ]] || { echo last words; %s; }\nexec "%s" "$@"\n' \
        "$1" "$TELLUS" >failing
    chmod +x failing
}

@test "the tasks together are the unsharded run, and the last job says so" {
    run -0 --separate-stderr farm --tasks 3 -- tellus "${FILM[@]}" --report all.json
    [[ $output == '1 2' ]]
    asked 1 --array=0-2 --requeue "--output=$PWD/farm/run-1/logs/%a.log" "$PWD/farm/run-1/task.sh"
    asked 2 --dependency=afterany:1 "$PWD/farm/run-1/verify.sh"
    grep '^WAITING' farm/latest/verdict.txt
    for shard in 2 0 1; do task "$shard"; done
    verdict
    grep '^OK' farm/latest/verdict.txt
    cmp all.json farm/latest/report.json
    tellus "${FILM[@]}" --verify
    mv frames sharded
    tellus "${FILM[@]}" --report whole.json
    diff -r frames sharded
    [[ $(jq -c .outputs all.json) == "$(jq -c .outputs whole.json)" && ! -s $MOCK/calls ]]
}

@test "the verdict names what is damaged, and who did not finish" {
    farm --tasks 2 -- "${SEEDS[@]}"
    task 0
    echo >>set/2.exr
    run -1 verdict
    grep '^FAILED: outputs missing, damaged or from another recipe: 3' farm/latest/verdict.txt
    [[ $(xargs <farm/latest/faults.txt) == 'set/2.exr set/3.exr set/4.exr' ]]
    grep 'task 1: never started' farm/latest/verdict.txt
    grep 'no report of shard 1' farm/latest/verdict.txt

    (cd / && eval "$(tail -n 1 "$OLDPWD/farm/latest/verdict.txt")")
    task 0 && task 1 && verdict
    jq -e '[.outputs[].skipped] == [true, null, null, null]' farm/run-2/report.json
}

@test "a task that fails or is killed is requeued so many times, and no more" {
    for ending in 'exit 1' 'kill -KILL $$'; do
        failing "$ending"
        : >"$MOCK/calls"
        farm --tasks 2 --retries 2 -- ./failing "${SEEDS[@]}"
        for _ in 1 2 3; do run -1 task 1; done
        [[ $(cat "$MOCK/calls") == $'scontrol requeue 1_1\nscontrol requeue 1_1' ]]
    done
    printf 'last words\ntellus-farm: failed\n' >farm/latest/logs/1.log
    run -1 verdict
    grep -x '    last words' farm/latest/verdict.txt
    grep 'task 1: failed by SIGKILL, on node, at attempt 3' farm/latest/verdict.txt
}

@test "a task that is killed with its script is submitted anew, so many times" {
    failing 'kill -KILL $PPID $$'
    farm --tasks 3 --retries 1 --gpus 1 --cpu-tasks 1 --sbatch '--hold -A art' -- ./failing "${SEEDS[@]}"
    asked 1 --hold
    for shard in 1 2; do run -137 task "$shard"; done
    verdict
    grep '^WAITING' farm/latest/verdict.txt
    asked 4 --array=1 --gres=gpu:1 art
    asked 5 --array=2 art
    asked 6 --dependency=afterany:4:5
    run -1 grep -e --hold "$MOCK"/[3-6]
    run -137 task 1
    run -1 verdict
    grep 'task 1: failed without a word, as by SIGKILL, on node, at attempt 2' farm/latest/verdict.txt
    [[ $(xargs <farm/latest/jobs) == '1 2 3 4 5 6' ]]
}

@test "bad usage and scancel are not retried, but a time limit is" {
    failing 'exit 2'
    farm --tasks 1 -- ./failing "${SEEDS[@]}"
    run -2 task 0
    failing 'kill -TERM $$'
    echo 'COMPLETING None' >"$MOCK/state"
    run -143 task 0
    [[ ! -s $MOCK/calls ]]
    echo 'COMPLETING TimeLimit' >"$MOCK/state"
    run -1 task 0
    [[ -s $MOCK/calls ]]
}

@test "retries are bounded even if they cannot be written down" {
    failing 'exit 1'
    farm --tasks 1 --retries 1 -- ./failing "${SEEDS[@]}"
    ln -s /dev/full farm/latest/history/0
    for count in 0 1 2; do
        run -1 on_a_node SLURM_RESTART_COUNT="$count" SLURM_ARRAY_JOB_ID=1 SLURM_ARRAY_TASK_ID=0 bash "$PWD/farm/latest/task.sh"
    done
    [[ $(wc -l <"$MOCK/calls") == 1 ]]
}

@test "a dry run writes nothing, needs no Slurm, and prints what is then submitted" {
    options=(--tasks 4 --at-once 2 --sbatch "--comment='a b'")
    PATH=${PATH#*:} farm "${options[@]}" --dry-run -- "${FILM[@]}" >"$MOCK/dry"
    [[ -z $(ls -A) ]]
    farm "${options[@]}" -- "${FILM[@]}"
    asked 1 --array=0-3%2 '--comment=a b'
    for job in 1 2; do
        eval "words=($(sed -n "${job}s/ARRAY_ID/1/; ${job}p" "$MOCK/dry"))"
        printf '%s\n' "${words[@]:1}" | diff - "$MOCK/$job"
    done
    for name in task verify; do
        printf '\n# %s\n' "$PWD/farm/run-1/$name.sh" && cat "farm/run-1/$name.sh"
    done | diff - <(tail -n +3 "$MOCK/dry")
}

@test "GPUs go to the tasks that use them, and not to the last job" {
    farm --tasks 5 --gpus a100:1 --cpu-tasks 2 --sbatch '-A art' --cpu-sbatch '-p cpu' -- "${SEEDS[@]}"
    asked 1 --array=0-2 --gres=gpu:a100:1 art
    asked 2 --array=3-4 art cpu
    asked 3 --dependency=afterany:1:2 art cpu
    farm --tasks 2 --sbatch '--gres gpu:1 --mem-per-gpu=4G -t 5' --sbatch '-G1 --gpu-bind closest' -- "${SEEDS[@]}"
    asked 4 --gres gpu:1 -G1 5
    asked 5 -t 5
    run -1 grep -iE '^(-G|--.*gpu|--gres|gpu|closest)' "$MOCK"/{2,3,5}
    farm --tasks 2 -- "${SEEDS[@]}" --device cuda
    asked 6 --gres=gpu:1
}

@test "several tasks for one piece of work earn a notice" {
    still=(render alpine --size 32 --no-simulation -o f.png)
    run -0 --separate-stderr farm --tasks 20 --dry-run -- "${still[@]}"
    [[ $stderr == *"19 of the 20 tasks will have nothing to do"* ]]
    run -0 --separate-stderr farm --tasks 1 --dry-run -- "${still[@]}"
    [[ -z $stderr ]]
    run -0 --separate-stderr farm --tasks 4 --dry-run -- "${FILM[@]}"
    [[ -z $stderr ]]
}

@test "tasks share a cache and checkpoints, unless the user chose or they have nothing in common" {
    settings() {
        farm --tasks 2 --dry-run -- "$@" | grep -E -m 2 '^(arguments=|export TELLUS)' | xargs
    }
    [[ $(settings "${FILM[@]}") == *"--checkpoints=$PWD/farm/checkpoints "*"TELLUS_CACHE=$PWD/farm/cache "* ]]
    [[ $(TELLUS_CACHE=mine settings "${FILM[@]}" --no-checkpoints) =~ ^[^/]*frames/[^/]*TELLUS_CACHE=mine ]]
    [[ $(settings "${FILM[@]}" --cache=mine --checkpoints too) != *farm/c* ]]
    [[ $(settings "${SEEDS[@]}") != *farm/c* ]]
    farm --tasks 1 -- "${SEEDS[@]}" '--report=mine/{shard}.json'
    task 0 && verdict
    cmp mine/0.json farm/latest/reports/0.json
}

@test "users' text stays text" {
    name=$'-a %j \'b\' "c"\n$(touch made) `touch made` ;é\t*'
    mkdir -- "$name"
    cd -- "./$name"
    tellus presets alpine >"./$name.json"
    farm --tasks 1 --sbatch '--comment=$(touch\ made)\ * -J "it'\''s \"x\""' -- gen --size 16 --no-simulation \
        "--output=$name.exr" "--report=$name.report" -- "$name.json"
    asked 1 '--comment=$(touch made) *' "it's \"x\""
    grep -F -- "/-a %%j 'b'" "$MOCK/1"
    task 0 && verdict
    [[ -s $name.exr && -s $name.report && -z $(find .. -name made) ]]
}

@test "what would fail at night is refused at once" {
    declined 'did you mean "alpine"?' --tasks 2 -- gen alpin -o a.exr
    declined 'did you mean "--size"?' --tasks 2 --dry-run -- gen alpine --sise 4 -o a.exr
    declined 'unknown key "azimut"' --tasks 2 -- "${FILM[@]}" --set scene.sun.azimut=1
    declined 'needs {seed}' --tasks 2 -- gen alpine --seeds 1-4 -o a.exr
    declined 'no standard input or output' --tasks 2 -- render alpine -o -
    declined 'must be tellus gen' --tasks 2 -- rm -r frames
    declined 'leave out --shard' --tasks 2 -- "${FILM[@]}" --shard=0/2
    declined 'leave out {seed}' --tasks 2 -- "${SEEDS[@]}" --report '{seed}.json'
    declined 'from 1 to 1000000' --tasks 'a[$(touch made)]' -- "${FILM[@]}"
    declined 'usage: tellus-farm' -- "${FILM[@]}"
    declined 'no option --task' --task 2 -- "${FILM[@]}"
    declined 'is not closed' --tasks 2 --sbatch "-J 'x" -- "${FILM[@]}"
    declined 'give --tasks' --tasks 2 --sbatch --array=1-5 -- "${FILM[@]}"
    declined 'drives one GPU' --tasks 2 --gpus 4 -- "${FILM[@]}"
    declined 'needs --gpus 1' --tasks 2 --cpu-tasks 1 -- "${FILM[@]}"
    TELLUS=nowhere/tellus declined 'cannot find nowhere/tellus' --tasks 2 -- "${FILM[@]}"
    declined 'name files to write' --tasks 2 -- orbit figure-eight
    cp "$ROOT/presets/alpine.json" alps.json
    declined './alps.json is not a folder' --tasks 2 -- gen alpine -o alps.json/a/b.exr
    declined 'alps.json is not a folder' --tasks 2 --folder alps.json -- "${FILM[@]}"
    declined 'would replace' --tasks 2 -- gen alps.json -o a.exr --report alps.json
}

@test "if sbatch refuses one job, the others are taken back" {
    echo 2 >"$MOCK/refuse"
    run -1 farm --tasks 2 -- "${SEEDS[@]}"
    [[ $(cat "$MOCK/calls") == 'scancel --clusters=cluster 1' && -z $(ls farm) ]]
}

@test "installed, it finds the tellus beside it" {
    mkdir bin
    install <("$ROOT/scripts/whole" "$ROOT/scripts/farm") bin/tellus-farm
    ln -s "$TELLUS" bin/tellus
    env -u TELLUS bin/tellus-farm --tasks 2 --dry-run -- tellus "${SEEDS[@]}" | grep -x "tellus=$(pwd -P)/bin/tellus"
    bin/tellus-farm --help | grep -- --dry-run
    [[ $(env -u TELLUS bin/tellus-farm --version) == "tellus-farm $(tellus --version | cut -d ' ' -f 2)" ]]
    TELLUS=nowhere run -2 bin/tellus-farm --version
}
