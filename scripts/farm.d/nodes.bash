# What runs on the nodes: a task, and the job that verifies.
# shellcheck shell=bash

# A task's history has a line for each event: TIME NODE WORD DETAIL.
task_note() {
    echo "tellus-farm: $*"
    echo "$(date +%FT%T) ${SLURMD_NODENAME:-$HOSTNAME} $*" >>"$run/history/$shard"
}

# Only failures use up retries: being preempted does not.
task_failures() {
    local word count=0
    while read -r _ _ word _; do
        [[ $word != failed ]] || count=$((count + 1))
    done <"$run/history/$shard"
    echo "$count"
}

# task_fail WHY. If that cannot be written down, as on a full disk, Slurm's count of all restarts
# bounds the retries.
task_fail() {
    local failures=$((${SLURM_RESTART_COUNT:-0} + 1))
    if task_note "failed $1"; then
        failures=$(task_failures)
    fi
    if ((failures <= retries)); then
        scontrol requeue "$job" || task_note "stopped because Slurm would not requeue it"
    fi
    exit 1
}

task_main() {
    shard=$SLURM_ARRAY_TASK_ID
    # The last task's own id is also the whole array's.
    job=${SLURM_ARRAY_JOB_ID}_$shard
    local report=$run/reports/$shard.json status state
    ((slurm_logs)) || exec >>"$run/logs/$shard.log" 2>&1
    ((shard < tasks - cpu_tasks)) || export CUDA_VISIBLE_DEVICES=
    # Slurm's SIGTERM reaches tellus too. This script stays, to see why it came.
    trap : TERM
    task_note started
    cd -- "$work" || task_fail "to enter the working folder"
    "$tellus" "$subcommand" --shard "$shard/$tasks" --resume "--report=${shard_report:-$report}" \
        "${arguments[@]}" </dev/null
    status=$?
    if ((status == 0)); then
        [[ -z $shard_report ]] || cp -- "${shard_report//'{shard}'/$shard}" "$report" ||
            task_fail "to copy its report"
        task_note "done"
        exit 0
    elif ((status == 2)); then
        task_note "refused with status 2, which trying again would not mend"
        exit 2
    fi
    state=$(squeue --noheader --states=all --jobs="$job" --format='%T %r')
    case $state in
    *TimeLimit* | TIMEOUT*) task_fail "at its time limit" ;;
    RUNNING* | '') ;;
    *)
        # To requeue it now would undo a scancel. After preemption Slurm does so itself.
        task_note "stopped by Slurm: cancelled, preempted or requeued"
        exit "$status"
        ;;
    esac
    ((status <= 128)) || task_fail "by SIG$(kill -l "$status")"
    task_fail "with status $status"
}

# A task whose script was killed with it could not ask to be requeued, and Slurm soon forgets it. So
# such tasks are submitted anew, with another job like this one. Fails if there are none.
verdict_postpone() {
    local shard word node lost=('' '')
    for ((shard = 0; shard < tasks; shard++)); do
        [[ -s $run/history/$shard ]] || continue
        read -r _ node word _ < <(tail -n 1 -- "$run/history/$shard")
        if [[ $word == started ]] && SLURMD_NODENAME=$node task_note "failed without a word, as by SIGKILL" &&
            (($(task_failures) <= retries)); then
            lost[shard >= tasks - cpu_tasks]+=,$shard
        fi
    done
    [[ ${lost[0]}${lost[1]} ]] && cd -- "$work" || return
    # What this job was given must not pass for what they are.
    for word in "${!SLURM_@}"; do
        [[ $word == SLURM_CONF* ]] || unset "$word"
    done
    jobs_submit "${lost[0]#,}" "${lost[1]#,}" && echo "${jobs[*]}" >>"$run/jobs"
}

# Tells of each task that did not simply start and finish, and fails if any did not finish.
verdict_tasks() {
    local shard node word detail starts line unfinished=0
    for ((shard = 0; shard < tasks; shard++)); do
        starts=0 line=
        if [[ -s $run/history/$shard ]]; then
            while read -r _ node word detail; do
                [[ $word != started ]] || starts=$((starts + 1))
                line="$word${detail:+ $detail}, on $node"
            done <"$run/history/$shard"
        fi
        case $line in
        '') line="never started, or its node cannot write here" ;;
        started*) line="vanished${line#started}" ;;
        esac
        ((starts < 2)) || line+=", at attempt $starts"
        if [[ $line != done* ]]; then
            unfinished=1
            echo "  task $shard: $line"
            verdict_last_words "$run/logs/$shard.log"
        elif ((starts > 1)); then
            echo "  task $shard: $line"
        fi
    done
    return "$unfinished"
}

verdict_last_words() {
    local line last=
    [[ -r $1 ]] || return 0
    while IFS= read -r line; do
        [[ $line == tellus-farm:* ]] || last=$line
    done < <(tail -n 20 -- "$1")
    [[ -z $last ]] || echo "    $last"
}

verdict_main() {
    local is_dry=0 shown=20 faults merged attempts count problems=()
    ((slurm_logs)) || exec >>"$run/logs/verify.log" 2>&1
    ! verdict_postpone || exit 0
    faults=$(cd -- "$work" 2>&1 &&
        "$tellus" "$subcommand" --verify "${arguments[@]}" 2>&1 >"$run/faults.txt" </dev/null) ||
        if [[ -s $run/faults.txt ]]; then
            count=$(wc -l <"$run/faults.txt")
            problems+=("outputs missing, damaged or from another recipe: $count")
            faults=$(head -n "$shown" -- "$run/faults.txt")
            ((count <= shown)) || faults+=$'\n'"and more, in faults.txt"
        else
            problems+=("the outputs could not be verified")
        fi
    ((${#problems[@]})) || faults=
    attempts=$(verdict_tasks) || problems+=("not every task finished")
    merged=$("$tellus" merge "$run/reports" -o "$run/report.json" 2>&1) ||
        problems+=("the merged report is not whole")
    if [[ $merged_report && -s $run/report.json ]]; then
        # Again, so that the user's file too is put in place whole.
        (cd -- "$work" && "$tellus" merge "$run/reports" --quiet "--output=$merged_report") ||
            ((${#problems[@]})) || problems+=("the report could not be written")
    fi
    merged=${merged//tellus: /}
    {
        if ((${#problems[@]})); then
            echo "FAILED: ${problems[0]}"
            ((${#problems[@]} == 1)) || printf 'Also: %s\n' "${problems[@]:1}"
        else
            echo "OK: every output is there, whole, and from this recipe"
        fi
        printf '\nChecked at %s.\n%s\n' "$(date '+%F %T')" "$merged"
        [[ -z $faults ]] || printf '\nOutputs:\n  %s\n' "${faults//$'\n'/$'\n'  }"
        [[ -z $attempts ]] || printf '\nTasks:\n%s\n' "$attempts"
        printf '\nThe logs and report.json are in %s\n' "$run"
        printf '%s\n  %s\n' "This was the command; given again, it redoes only what is not right:" "$again"
    } >"$run/verdict.new" && mv -f -- "$run/verdict.new" "$run/verdict.txt" || exit 1
    cat -- "$run/verdict.txt"
    ((${#problems[@]} == 0))
}
