# Reads the command line, and settles where things are.
# shellcheck shell=bash

limits_read() {
    local item items number='([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?'
    IFS=, read -ra items <<<"$2"
    for item in "${items[@]:-}"; do
        # A bare number in a list is more likely half of 0,5m.
        if ! [[ $item =~ ^($number)(m|levels|%)?$ && (${BASH_REMATCH[4]} || $item == "$2") ]]; then
            die "$1 is $2, but must be one number, or a list such as 0.5m,2levels,0.1%"
        fi
        limits["$1 ${BASH_REMATCH[4]}"]=${BASH_REMATCH[1]}
    done
}

# FLAG VALUE
flag_take() {
    case $1 in
    --golden) golden=$2 ;;
    --html)
        [[ $2 != - ]] || die "--html needs a file, since standard output has the verdicts"
        html=$2
        ;;
    --only) only+=("$2") ;;
    --skip) skip+=("$2") ;;
    --max-abs | --rms) limits_read "$1" "$2" ;;
    --device | --threads | --twin) flags+=("$1=$2") ;;
    *)
        shaping+=" $1 $2"
        case $1 in
        --size) size_flags+=("$1=$2") ;;
        --until) layer_flags+=("$1=$2") ;;
        --maps) maps=$2 ;;
        --every) orbit_flags+=("$1=$2") ;;
        --resolution | --samples | --style | --frames) picture_flags+=("$1=$2") ;;
        *) flags+=("$1=$2") ;;
        esac
        ;;
    esac
}

arguments_read() {
    local argument valued='golden|html|only|skip|max-abs|rms'
    for argument; do
        case $argument in
        --help | -h) help && exit 0 ;;
        --version) program_find && echo "tellus-golden $version" && exit 0 ;;
        esac
    done
    mode=${1:-}
    [[ $mode == check || $mode == bless ]] || usage_refuse
    shift
    if [[ ${1:--} == -* && " $* " != *" --golden"[\ =]* ]]; then
        suite=project
    else
        valued+='|device|threads|twin|size|seed|set|look|until|maps|every|resolution|samples|style|frames'
    fi
    while (($#)); do
        if [[ $1 =~ ^(--($valued))=(.+)$ ]]; then
            flag_take "${BASH_REMATCH[1]}" "${BASH_REMATCH[3]}"
        elif [[ $1 =~ ^--($valued)$ ]]; then
            [[ ${2:-} && $2 != --* ]] || die "$1 needs a value; see tellus-golden --help"
            flag_take "$1" "$2"
            shift
        elif [[ $suite == project || $1 == --no-cache ]]; then
            flags+=("$1")
        elif [[ $1 == --quiet || $1 == -q ]]; then
            quiet=1 flags+=("$1")
        elif [[ $1 == --no-simulation ]]; then
            shaping+=" $1" layer_flags+=("$1")
        elif [[ $1 == -* && ! -d $1 ]]; then
            die "there is no flag $(plain "$1"); see tellus-golden --help"
        else
            [[ ! $folder ]] || die "$(plain "$1"): give one folder of presets; --only chooses among them"
            folder=$1
        fi
        shift
    done
    shaping=$(plain "${shaping# }")
}

usage_refuse() {
    die "usage: tellus-golden check|bless DIR --golden DIR [--html FILE] [FLAG...]; see --help"
}

# So that no program takes it for a flag.
undashed() {
    [[ ${!1} != -* ]] || printf -v "$1" './%s' "${!1}"
}

# Sets `tellus`, its `version`, and `here`, the folder of this script.
program_find() {
    local place
    here=$(dirname "$(realpath -- "$0")")
    tellus=${TELLUS:-}
    for place in "$here/tellus" "$here/../build/tellus" "$here/../tellus" tellus; do
        [[ $tellus || ! $(type -P "$place") ]] || tellus=$place
    done
    tellus=$(type -P -- "$tellus") || die "cannot find tellus${TELLUS:+ at $TELLUS}; set TELLUS to its path"
    [[ $tellus == /* ]] || tellus=$PWD/$tellus
    version=$("$tellus" --version) || die "$tellus does not run"
    version=$(plain "${version#tellus }")
}

places_settle() {
    local here
    program_find
    if [[ $suite == project ]]; then
        golden=$(realpath -m -- "${TELLUS_GOLDEN:-$here/../golden}")
        index=$golden/hashes quiet=1
        [[ -e $index || ${TELLUS_GOLDEN:-} ]] || usage_refuse
        [[ $mode == bless ]] || read -ra only <<<"${only[*]} ${TELLUS_GOLDEN_ONLY:-}"
    else
        [[ $folder && $golden ]] || usage_refuse
        undashed folder
        undashed golden
        [[ -d $folder ]] || die "$(plain "$folder"): is no folder; give the one that holds the presets"
        index=$golden/$INDEX
    fi
    [[ $mode == check ]] || writable_check "$index"
    if [[ $html ]]; then
        [[ ! -e $html || (-f $html && ${html,,} =~ \.html?$) ]] ||
            die "--html $(plain "$html"): would replace what is no page; give a name that ends in .html"
        html=$(realpath -m -- "$html")
        [[ $html != "$(realpath -m -- "$index")" ]] || die "--html names the index of the goldens"
        writable_check "$html"
    fi
}

# Before the work is done, and making nothing.
writable_check() {
    local above
    above=$(dirname "$1")
    until [[ -e $above ]]; do
        above=$(dirname "$above")
    done
    [[ -d $above && -w $above ]] || die "$(plain "$1"): cannot be written, since $(plain "$above") is no folder that you may write in"
}
