#!/usr/bin/env bats
# scripts/farm and man/farm.md on a real Slurm, which ./cluster starts in namespaces of its own.
# That needs root.
# shellcheck disable=SC2016,SC2154
load ../helpers

FILM=(render alpine --size 96 --set base_size=48 --set layers.droplet.droplets=2000 --path flyover --length 24
    --resolution 64x36 --samples 1)

# inside COMMAND...: where the cluster is. No command of Slurm's is run anywhere else.
inside() {
    nsenter --target "$FIRST" --net --pid --uts --mount --wd="$PWD" env SLURM_CONF="$CLUSTER/slurm.conf" "$@"
}

# eventually COMMAND...
eventually() {
    local end=$((SECONDS + 600))
    until "$@"; do
        ((SECONDS < end)) || return
        sleep 0.5
    done
}

nodes_are_idle() {
    [[ $(inside sinfo --noheader --partition=all --format='%D %T') == '2 idle' ]]
}

queue_is_empty() {
    local queue
    queue=$(inside squeue --noheader) && [[ -z $queue ]]
}

has_started() {
    [[ -e $CLUSTER/started ]] || ! kill -0 "$KEEPER"
}

setup_file() {
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" OMP_NUM_THREADS CUDA_VISIBLE_DEVICES
    # A socket's path must be short.
    CLUSTER=$(mktemp -d /tmp/tellus-slurm-XXXXXX)
    unshare --net --pid --uts --mount-proc --fork --kill-child "$BATS_TEST_DIRNAME/cluster" "$CLUSTER" \
        &>"$CLUSTER/cluster.log" 3>&- &
    export CLUSTER KEEPER=$! FIRST SPACE
    eventually has_started
    cat "$CLUSTER/cluster.log"
    FIRST=$(pgrep -P "$KEEPER")
    SPACE=$(readlink "/proc/$FIRST/ns/pid")
    eventually nodes_are_idle
    tellus "${FILM[@]}" -o "$BATS_FILE_TMPDIR/whole/%02d.png" --report "$BATS_FILE_TMPDIR/whole.json"
}

nothing_is_left() {
    [[ -z $(find /proc/[0-9]*/ns/pid -lname "${SPACE//[][]/?}" 2>/dev/null) ]]
}

teardown_file() {
    if [[ ${FIRST:-} ]]; then
        kill -KILL "$FIRST"
        eventually nothing_is_left
    fi
    rm -rf "$CLUSTER"
}

teardown() {
    tail -n 20 farm/latest/{verdict.txt,logs/*,history/*} "$CLUSTER/slurmctld.log" || true
    inside scancel --user=root
    eventually queue_is_empty
}

farm() {
    inside "$ROOT/scripts/farm" "$@"
}

# stalling SHARD FILE: makes ./stalling, a tellus. The first time that it runs that shard it goes in
# short bursts, comes to a halt once the file is there, and leaves its process's id in ./stalled.
stalling() {
    cat >stalling <<SCRIPT
#!/usr/bin/env bash
if [[ \${SLURM_ARRAY_TASK_ID:-} == $1 && ! -e stalled ]]; then
    (
        while kill -STOP \$\$ && [[ ! -e $2 ]]; do kill -CONT \$\$ && sleep 0.002; done
        echo \$\$ >stalled
    ) &
fi
echo "\${SLURM_ARRAY_TASK_ID:-} \${SLURMD_NODENAME:-} \${CUDA_VISIBLE_DEVICES-unset}" >>places
exec "$TELLUS" "\$@"
SCRIPT
    chmod +x stalling
}

is_the_whole_film() {
    diff -r "$BATS_FILE_TMPDIR/whole" frames
    [[ $(jq -c '[.outputs[].hash]' "$1") == "$(jq -c '[.outputs[].hash]' "$BATS_FILE_TMPDIR/whole.json")" ]]
}

@test "the cluster can be reached on its own loopback alone" {
    [[ $(inside readlink /proc/self/ns/net) != "$(readlink /proc/self/ns/net)" ]]
    [[ $(inside ip -brief link show up | cut -d ' ' -f 1) == lo && -z $(inside ip route) ]]
    [[ $(inside ss -Hltun | awk '{ print $5 }' | sort | xargs) == "$(echo 127.0.0.1:{16817..16819})" ]]
}

@test "a task that is killed midway is requeued, and the film is that of one run" {
    stalling 2 frames/17.png
    farm --tasks 3 --sbatch '--cpus-per-task=1' -- ./stalling "${FILM[@]}" -o frames/%02d.png --report merged.json
    eventually test -s stalled
    [[ ! -e frames/23.png ]]
    inside kill -KILL "$(cat stalled)"
    eventually queue_is_empty

    grep '^OK' farm/latest/verdict.txt
    grep 'task 2: done, on .*, at attempt 2' farm/latest/verdict.txt
    grep 'failed by SIGKILL' farm/latest/history/2
    # The last task has the array's own id, yet it alone ran again.
    [[ $(cat farm/latest/history/{0,1} | grep -c started) == 2 ]]
    inside scontrol show job "$(cut -d ' ' -f 1 farm/latest/jobs)_2" | grep Restarts=1
    is_the_whole_film merged.json
    jq -e '.missing_shards == [] and .threads == 1 and [.shards[].output_count] == [8, 8, 8]' merged.json
    jq -e '.shards[2].skipped_count | . >= 2 and . < 8' merged.json
    # The terrain was built at most once by the tasks that reported.
    jq -e '[.shards[].steps[] | select(.name == "valleys" and (.cached | not))] | length <= 1' merged.json
}

@test "a task that is killed with its script is submitted anew" {
    stalling 0 frames/01.png
    farm --tasks 2 --wait -- ./stalling "${FILM[@]}" -o frames/%02d.png >said 3>&- &
    eventually test -s stalled
    inside bash -c 'kill -KILL $(ps -o ppid= "$1") "$1"' - "$(cat stalled)"
    wait $!
    grep 'task 0: done, on .*, at attempt 2' said
    is_the_whole_film farm/latest/report.json
}

@test "Slurm's own requeueing uses up no retry, and a cancelled task stays so" {
    stalling 0 frames/01.png
    farm --tasks 2 --retries 0 -- ./stalling "${FILM[@]}" -o frames/%02d.png
    eventually test -s stalled
    inside scontrol requeue "$(cut -d ' ' -f 1 farm/latest/jobs)_0"
    eventually queue_is_empty
    grep '^OK' farm/latest/verdict.txt
    is_the_whole_film farm/latest/report.json

    rm -r frames stalled
    farm --tasks 2 -- ./stalling "${FILM[@]}" -o frames/%02d.png
    eventually test -s stalled
    inside scancel "$(cut -d ' ' -f 1 farm/latest/jobs)_0"
    eventually queue_is_empty
    grep '^FAILED' farm/latest/verdict.txt
    grep 'task 0: stopped by Slurm' farm/latest/verdict.txt
    grep -x frames/11.png farm/latest/faults.txt
    jq -e '.missing_shards == [0]' farm/latest/report.json
}

@test "a task that reaches its time limit goes on in another" {
    stalling 0 frames/01.png
    farm --tasks 1 --sbatch --time=10 -- ./stalling "${FILM[@]}" -o frames/%02d.png
    eventually test -s stalled
    inside scontrol update JobId="$(cut -d ' ' -f 1 farm/latest/jobs)" EndTime=now+1
    eventually queue_is_empty
    grep 'failed at its time limit' farm/latest/history/0
    grep '^OK' farm/latest/verdict.txt
    is_the_whole_film farm/latest/report.json
}

@test "the last job fails for a damaged output, which the same line then redoes" {
    farm --tasks 2 --cpu-sbatch --begin=now+1hour -- "${FILM[@]}" -o frames/%02d.png
    verify=$(cut -d ' ' -f 2 farm/latest/jobs)
    eventually test -e farm/latest/reports/0.json -a -e farm/latest/reports/1.json
    grep '^WAITING' farm/latest/verdict.txt
    printf X | dd of=frames/05.png bs=1 seek=100 conv=notrunc status=none
    inside scontrol update JobId="$verify" StartTime=now
    eventually queue_is_empty
    inside scontrol show job "$verify" | grep JobState=FAILED
    grep '^FAILED' farm/latest/verdict.txt
    [[ $(cat farm/latest/faults.txt) == frames/05.png ]]

    farm --tasks 2 --wait -- "${FILM[@]}" -o frames/%02d.png | grep '^OK'
    is_the_whole_film farm/run-2/report.json
    jq -e '[.outputs[] | select(.skipped | not).path] == ["frames/05.png"]' farm/run-2/report.json
}

@test "on a mixed farm each GPU task has one GPU, and the others none" {
    stalling none none
    farm --tasks 3 --gpus toy:1 --cpu-tasks 1 --cpu-sbatch '-p cpu' --wait -- ./stalling "${FILM[@]}" --device cpu -o frames/%02d.png
    grep -x '0 card [01]' places
    grep -x '1 card [01]' places
    grep -x '2 plain ' places
    inside scontrol show job "$(cut -d ' ' -f 1 farm/latest/jobs)" | grep gres:gpu:toy:1
    run -1 grep gres <(inside scontrol show job "$(cut -d ' ' -f 3 farm/latest/jobs)")
    is_the_whole_film farm/latest/report.json
}

@test "if Slurm refuses one job, none stays" {
    run -1 farm --tasks 2 --sbatch --hold --cpu-sbatch '-p none' -- "${FILM[@]}" -o frames/%02d.png
    queue_is_empty
    [[ ! -e farm/run-1 ]]
}

@test "names stay text through Slurm" {
    for name in $'-a %j%%a \'b\' "c"\n$(touch made) `touch made`' 'back\slash %a'; do
        mkdir -- "$name"
        cd -- "./$name"
        farm --tasks 2 --wait --sbatch "--comment='\$(touch made); x'" -- gen alpine --size 16 --no-simulation \
            --seeds 1-2 "--output=$name{seed}.exr"
        [[ -s ${name}1.exr && -s ${name}2.exr && -s farm/latest/logs/1.log && -e farm/latest/logs/verify.log ]]
        inside scontrol show job "$(cut -d ' ' -f 1 farm/latest/jobs)" | grep -F 'Comment=$(touch made); x'
        cd "$BATS_TEST_TMPDIR/work"
    done
    [[ -z $(find . -name made) ]]
}

@test "the manual's farm page leads from a preset to a video" {
    mkdir bin
    ln -s "$ROOT/scripts/farm" bin/tellus-farm
    # The page's own commands, but small: a later flag outranks an earlier one.
    cat >bin/tellus <<SCRIPT
#!/usr/bin/env bash
[[ \$1 == render ]] || exec "$TELLUS" "\$@"
[[ \$* == *--frames* ]] || length=(--length 12)
exec "$TELLUS" "\$@" --size 64 --set base_size=32 --set layers.droplet.droplets=500 --resolution 32x18 --samples 1 "\${length[@]}"
SCRIPT
    chmod +x bin/tellus
    awk '/^```$/ { name = "" } name { print >name } /^```sh$/ { name = sprintf("step%02d", ++count) }' "$ROOT/man/farm.md"
    films=0
    for step in step*; do
        echo "== $(cat "$step")"
        if grep -qE -- '--resume|--tasks' "$step"; then
            rm -rf frames
            films=$((films + 1))
        fi
        inside PATH="$PWD/bin:$PATH" TELLUS="$PWD/bin/tellus" HOME="$PWD" bash -e "$step" </dev/null | tee said
        eventually queue_is_empty
        ! grep -q verdict.txt "$step" || grep '^OK' said
        if [[ -d frames ]]; then
            [[ -d first ]] || cp -r frames first
            diff -r first frames
        fi
    done
    ((films == 5))
    jq -e '(.shards | length) == 8 and (.outputs | length) == 12' report.json
    [[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 film.mp4) == 12 ]]
}
