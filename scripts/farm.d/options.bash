# Reads and checks the options, and the command that follows them.
# shellcheck shell=bash

refuse() {
    printf 'tellus-farm: %s\n' "${1//[[:cntrl:]]/?}" >&2
    exit 2
}

# quoted WORD...: one line that a shell reads back as those words.
quoted() {
    local word line=
    for word; do
        if [[ $word =~ ^[-A-Za-z0-9_./:=%,+@]+$ ]]; then
            line+=" $word"
        elif [[ $word == *[[:cntrl:]\']* ]]; then
            line+=" $(printf %q "$word")"
        else
            line+=" '$word'"
        fi
    done
    printf '%s\n' "${line# }"
}

# split_words FLAG TEXT: into `words`, by a shell's rules for quotes, with nothing expanded.
split_words() {
    local text=$2 word='' quote='' begun=0 at letter
    words=()
    for ((at = 0; at < ${#text}; at++)); do
        letter=${text:at:1}
        if [[ $letter == \\ && (-z $quote || ($quote == \" && ${text:at+1:1} == [\"\\\$\`])) ]]; then
            at=$((at + 1)) word+=${text:at:1} begun=1
        elif [[ $letter == "$quote" ]]; then
            quote=
        elif [[ -z $quote && $letter == [\"\'] ]]; then
            quote=$letter begun=1
        elif [[ $quote || $letter != [[:space:]] ]]; then
            word+=$letter begun=1
        elif ((begun)); then
            words+=("$word") word='' begun=0
        fi
    done
    [[ -z $quote ]] || refuse "$1: a $quote is not closed"
    ((!begun)) || words+=("$word")
    for word in "${words[@]}"; do
        case $word in
        -a* | --array | --array=*) refuse "$1 $word: give --tasks, and --at-once to limit them" ;;
        -W | --wait) refuse "$1 $word: give --wait to tellus-farm itself" ;;
        --wrap | --wrap=* | --test-only | -- | :) refuse "$1 $word: that would not submit the tasks" ;;
        esac
    done
    [[ ${words[0]--} == -* ]] || refuse "$1 ${words[0]}: it takes sbatch's options, as in '--time=2:00:00'"
}

# whole FLAG TEXT LEAST MOST
whole() {
    if [[ ! $2 =~ ^[0-9]{1,7}$ ]] || ((10#$2 < $3 || 10#$2 > $4)); then
        refuse "$1 is \"$2\", but must be a whole number from $3 to $4"
    fi
    echo $((10#$2))
}

options_read() {
    local flag value most=1000000
    while (($#)) && [[ $1 == -* ]]; do
        flag=${1%%=*}
        case $1 in
        --) shift && break ;;
        -h | --help) usage && exit 0 ;;
        --version) version_print && exit 0 ;;
        --dry-run) is_dry=1 && shift && continue ;;
        --wait) waits=1 && shift && continue ;;
        esac
        [[ $flag =~ ^--(tasks|sbatch|gpus|cpu-tasks|cpu-sbatch|at-once|retries|folder)$ ]] ||
            refuse "there is no option $1; see tellus-farm --help"
        if [[ $1 == *=* ]]; then
            value=${1#*=}
        elif (($# > 1)) && [[ $2 != -- ]]; then
            value=$2 && shift
        else
            refuse "$flag needs a value; see tellus-farm --help"
        fi
        shift
        case $flag in
        --tasks) tasks=$(whole "$flag" "$value" 1 "$most") ;;
        --cpu-tasks) cpu_tasks=$(whole "$flag" "$value" 0 "$most") ;;
        --at-once) at_once=%$(whole "$flag" "$value" 1 "$most") ;;
        --retries) retries=$(whole "$flag" "$value" 0 1000) ;;
        --sbatch) split_words "$flag" "$value" && for_all+=("${words[@]}") ;;
        --cpu-sbatch) split_words "$flag" "$value" && for_cpu+=("${words[@]}") ;;
        --folder) folder=$value ;;
        --gpus)
            [[ $value =~ ^(0|([-A-Za-z0-9_.]+:)?1)$ ]] ||
                refuse "--gpus is \"$value\", but a task drives one GPU: give 0, 1 or TYPE:1, and more --tasks"
            gpus=$value
            ;;
        esac
    done
    command=("$@")
    [[ $folder ]] || refuse "--folder needs a name"
    [[ $tasks && $# -gt 0 ]] || refuse "usage: tellus-farm --tasks N [OPTION...] -- COMMAND; see tellus-farm --help"
}

# Nodes are given its whole path.
program_find() {
    local here candidate
    here=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")
    tellus=${TELLUS:-}
    if [[ ${command[0]} == */* ]]; then
        tellus=${command[0]}
    fi
    if [[ ${command[0]} == */* || ${command[0]} == tellus ]]; then
        command=("${command[@]:1}")
    fi
    for candidate in "$here/tellus" "${here%/*}/build/tellus" tellus; do
        [[ $tellus ]] || tellus=$(type -P -- "$candidate") || true
    done
    candidate=$(type -P -- "$tellus") ||
        refuse "cannot find ${tellus:-tellus}; build or install it, or name it in TELLUS"
    tellus=$candidate
    [[ $tellus == /* ]] || tellus=$work/${tellus#./}
}

version_print() {
    local version command=(tellus)
    program_find
    version=$("$tellus" --version) || refuse "$tellus does not run"
    echo "tellus-farm ${version#tellus }"
}

# place_check PATH: the nearest folder of it that exists must take files. --verify does not ask that.
place_check() {
    local place=$1
    [[ $place == /* ]] || place=./$place
    until [[ -d $place ]]; do
        place=${place%/*}
        place=${place:-/}
        [[ -d $place || ! -e $place ]] || refuse "$1: $place is not a folder"
    done
    [[ -w $place && -x $place ]] || refuse "$1: cannot write in $place"
}

# Sets `arguments`, the command's own less its --report, and `places`, where it writes. tellus takes
# no word that starts with two dashes as a value, so each such word is a flag.
command_read() {
    subcommand=${command[0]:-}
    [[ $subcommand =~ ^(gen|erode|bake|render|orbit)$ ]] ||
        refuse "the command must be tellus gen, erode, bake, render or orbit, not \"$subcommand\""
    local at word value
    for ((at = 1; at < ${#command[@]}; at++)); do
        word=${command[at]} value=${command[at + 1]:-}
        [[ $word != *=* ]] || value=${word#*=}
        [[ $word != - && ! $word =~ ^-[-a-z]+=-$ ]] ||
            refuse "$word: a job has no standard input or output; name a file"
        case ${word%%=*} in
        --) arguments+=("${command[@]:at}") && break ;;
        --shard | --verify) refuse "leave out ${word%%=*}, which tellus-farm adds" ;;
        --watch | --probe | --help | -h) refuse "${word%%=*} is not for a farm" ;;
        --report)
            [[ $value && $value != - && ($word == *=* || $value != --*) ]] || refuse "--report needs a file's name"
            [[ $value != *'{seed}'* ]] || refuse "--report $value: each task writes one report; leave out {seed}"
            if [[ $value == *'{shard}'* ]]; then shard_report=$value merged_report=; else merged_report=$value shard_report=; fi
            [[ $word == *=* ]] || at=$((at + 1))
            places+=("$value")
            continue
            ;;
        --device) device=$value ;;
        --seeds) has_seeds=1 ;;
        --level) has_series=1 ;;
        -o | --output | --states | --plot | --save-preset)
            places+=("$value")
            [[ ! $value =~ %[0-9]*d ]] || has_series=1
            ;;
        --cache | --no-cache) has_cache=1 ;;
        --checkpoints | --no-checkpoints) has_checkpoints=1 ;;
        esac
        arguments+=("$word")
    done
}

# Shards divide only frames, seeds and a planet's level.
idleness_tell() {
    ((tasks == 1 || has_seeds || has_series)) ||
        echo "tellus-farm: this is one piece of work, so $((tasks - 1)) of the $tasks tasks will have nothing to do; only frames, --seeds and --level are divided" >&2
}

# Tasks share a cache and checkpoints unless each has seeds of its own. A variable names the cache,
# since the flag earns a notice from the kinds that keep nothing there.
sharing_choose() {
    cache=${TELLUS_CACHE:-} cache_mb=${TELLUS_CACHE_MB:-}
    ((!has_seeds || has_series)) || return 0
    if ((!has_cache)) && [[ -z $cache ]]; then
        # Room for the largest terrain, which the usual cap has not.
        cache=$folder/cache cache_mb=${cache_mb:-65536}
    fi
    ((has_checkpoints)) || arguments=("--checkpoints=$folder/checkpoints" "${arguments[@]}")
}

# Sets `for_gpu`, and `for_no_gpu`: --sbatch's words less those about GPUs, then --cpu-sbatch's.
gpus_choose() {
    local at word asks=0
    for ((at = 0; at < ${#for_all[@]}; at++)); do
        word=${for_all[at]}
        if [[ $word =~ ^(-G|--(gres(-flags)?|gpus(-per-[a-z]+)?|gpu-[a-z]+|[a-z]+-per-gpu)($|=)) ]]; then
            [[ $word == *=* || $word == -G?* ]] || { at=$((at + 1)) && word+="=${for_all[at]:-}"; }
            if [[ $word == --gres=* && $word != *gpu* ]]; then
                for_no_gpu+=("$word")
            elif [[ $word =~ ^(-G|--gres=|--gpus) ]]; then
                asks=1
            fi
        else
            for_no_gpu+=("$word")
        fi
    done
    for_no_gpu+=("${for_cpu[@]}")
    if ((asks)) && [[ $gpus ]]; then
        refuse "ask for GPUs with --gpus or in --sbatch, not both"
    elif ((!asks)) && [[ -z $gpus && $device == cuda* ]]; then
        gpus=1
    fi
    [[ ${gpus:-0} == 0 ]] || for_gpu=("--gres=gpu:$gpus") asks=1
    uses_gpus=$asks
    ((cpu_tasks < tasks)) || refuse "--cpu-tasks must be fewer than the $tasks tasks"
    ((cpu_tasks == 0 || uses_gpus)) || refuse "--cpu-tasks needs --gpus 1, for the other tasks"
    [[ $cpu_tasks == 0 || $device != cuda* ]] || refuse "--cpu-tasks cannot run --device $device; leave that out"
}

# --verify reads and plans as a task will, and writes nothing. It ends with 1 for a failure, but
# also for outputs that are still to do, which it lists.
command_check() {
    local report=${shard_report:-${merged_report:-$run/report.json}} said listed status=0
    said=$({
        TELLUS_CACHE=$cache "$tellus" "$subcommand" --verify --quiet --shard "0/$tasks" "--report=$report" \
            "${arguments[@]}" </dev/null | wc -l
    } 2>&1) || status=$?
    listed=${said##*$'\n'}
    if ((status > 1 || (status == 1 && listed == 0))); then
        printf %s "${said%"$listed"}" >&2
        exit $((status == 2 ? 2 : 1))
    fi
}
