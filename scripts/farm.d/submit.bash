# Writes the jobs' scripts, submits them, and waits for the verdict.
# shellcheck shell=bash

# settings_print VARIABLE...: those, after the ones that both scripts need.
settings_print() {
    local name value
    echo '#!/usr/bin/env bash'
    for name in tellus work run subcommand 'arguments[@]' tasks cpu_tasks retries slurm_logs "$@"; do
        value=$(quoted "${!name}")
        if [[ $name == *'[@]' ]]; then echo "${name:0:-3}=($value)"; else echo "$name=$value"; fi
    done
    echo "export $(quoted "TELLUS_CACHE=$cache" "TELLUS_CACHE_MB=$cache_mb")"
}

task_script() {
    settings_print shard_report
    declare -f task_note task_failures task_fail task_main
    echo task_main
}

verify_script() {
    settings_print merged_report again at_once 'for_gpu[@]' 'for_all[@]' 'for_no_gpu[@]'
    declare -f task_note task_failures log_name submit jobs_submit verdict_{postpone,tasks,last_words,main}
    echo verdict_main
}

# Slurm expands % in a log's name, and cannot both do that and keep a backslash. The scripts then
# open their logs themselves.
log_name() {
    if ((slurm_logs)); then printf %s "${run//%/%%}/logs/$1.log"; else printf /dev/null; fi
}

# submit STAND_IN WORD...: adds the job's id to `jobs`. Half a farm is of no use, so a refusal takes
# back all that went before it.
submit() {
    local word words=() answer
    for word in sbatch --parsable --nodes=1 --ntasks=1 --requeue --open-mode=append "${@:2}"; do
        # A hold is for the first tasks. Nobody would know to release the jobs that follow them.
        [[ ($word == -H || $word == --hold) && ($1 == VERIFY_ID || -e $run/jobs) ]] || words+=("$word")
    done
    if ((is_dry)); then
        quoted "${words[@]}"
        jobs+=("$1")
    elif answer=$("${words[@]}" </dev/null) && [[ ${answer##*$'\n'} =~ ^([0-9]+)(\;(.*))?$ ]]; then
        jobs+=("${BASH_REMATCH[1]}")
        cluster=${BASH_REMATCH[3]}
    else
        ((${#jobs[@]} == 0)) || scancel ${cluster:+"--clusters=$cluster"} "${jobs[@]}"
        return 1
    fi
}

# jobs_submit SHARDS CPU_SHARDS: as --array takes them. Either may be empty.
jobs_submit() {
    local task=("--job-name=tellus-$subcommand" "--output=$(log_name %a)") after
    jobs=() cluster=
    [[ -z $1 ]] || submit ARRAY_ID "${task[@]}" "--array=$1$at_once" "${for_gpu[@]}" "${for_all[@]}" "$run/task.sh" || return
    [[ -z $2 ]] || submit CPU_ARRAY_ID "${task[@]}" "--array=$2$at_once" "${for_no_gpu[@]}" "$run/task.sh" || return
    printf -v after :%s "${jobs[@]}"
    submit VERIFY_ID "${for_no_gpu[@]}" --job-name=tellus-verify "--output=$(log_name verify)" \
        "--dependency=afterany$after" "$run/verify.sh"
}

# The first number that is free. Making its folder claims it.
run_choose() {
    local number=1 earlier
    for earlier in "$folder"/run-*; do
        if [[ $earlier =~ /run-([1-9][0-9]{0,8})$ ]] && ((BASH_REMATCH[1] >= number)); then
            number=$((BASH_REMATCH[1] + 1))
        fi
    done
    run=$folder/run-$number
}

run_make() {
    mkdir -p -- "$folder" || exit 1
    until mkdir -- "$run" 2>/dev/null; do
        [[ -e $run ]] || mkdir -- "$run" || exit 1
        run_choose
    done
    mkdir -- "$run"/{logs,reports,history}
    task_script >"$run/task.sh"
    verify_script >"$run/verify.sh"
    echo "WAITING: the job that verifies has not finished; if squeue shows none, it was cancelled" >"$run/verdict.txt"
}

# Slurm asks not to be polled hard. An error from squeue is the end only if it has forgotten the job.
verdict_await() {
    local ids state pause=1
    while [[ $(head -c 7 -- "$run/verdict.txt") == WAITING ]]; do
        ids=$(<"$run/jobs")
        state=$(squeue ${cluster:+"--clusters=$cluster"} --noheader --jobs="${ids##* }" --format=%T 2>&1) || true
        [[ (${state#"CLUSTER: $cluster"} && $state != *'Invalid job id'*) || $ids != "$(<"$run/jobs")" ]] || break
        sleep $((pause < 30 ? pause++ : pause))
    done
    cat -- "$run/verdict.txt"
    [[ $(head -c 3 -- "$run/verdict.txt") == OK: ]]
}
