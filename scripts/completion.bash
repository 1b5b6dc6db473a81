# shellcheck shell=bash
# The part of `tellus help --completion bash` that is not made from the program's tables.

# Sets `typed` to the words up to the cursor. bash splits them at = and : too, and completes only
# what follows the last of those, so `kept` is what precedes it in the last word.
_tellus_typed() {
    local line=${COMP_LINE:0:COMP_POINT} word rest i
    typed=() kept=
    for ((i = 0; i <= COMP_CWORD; i++)); do
        rest=${line#"${line%%[![:space:]]*}"}
        word=${COMP_WORDS[i]}
        ((i < COMP_CWORD)) || word=$rest
        if ((i > 0)) && [[ $rest == "$line" ]]; then
            kept=${typed[-1]}
            typed[-1]+=$word
        else
            kept=
            typed+=("$word")
        fi
        line=${rest#"$word"}
    done
    [[ $word != [=:] ]] || kept=${typed[-1]}
}

# _tellus_offer BEFORE WORD: offers `choices` and `paths` for the word, which follows BEFORE closely.
_tellus_offer() {
    local before=$1 word=$2 choice found=()
    if [[ $is_list && $word == *,* ]]; then
        before+=${word%,*},
        word=${word##*,}
    fi
    for choice in "${choices[@]}"; do
        [[ $choice != "$word"* ]] || found+=("$choice")
    done
    if [[ $paths ]]; then
        compopt -o filenames 2>/dev/null
        word=${word#[\"\']}
        mapfile -t -O "${#found[@]}" found < <(
            compgen -A "$([[ $paths == files ]] && echo file || echo directory)" -- "${word//\\/}"
        )
    fi
    for choice in "${found[@]}"; do
        choice=$before$choice
        COMPREPLY+=("${choice#"$kept"}")
    done
}

# _tellus_line WORD...: completes the last of the words that follow the program's name.
# shellcheck disable=SC2034 # helps are for zsh
_tellus_line() {
    local names helps value='' paths='' is_list='' choices=() word=${*: -1} flag=${*: -2:1}
    if (($# == 1)); then
        _tellus_names ''
        choices=("${names[@]}" --help --version)
        _tellus_offer '' "$word"
        return
    fi
    [[ $word != -*=* ]] || flag=${word%%=*}
    _tellus_value "$1" "${flag/#--output/-o}"
    if [[ $word == -*=* ]]; then
        _tellus_offer "$flag=" "${word#*=}"
        return
    elif [[ $value ]]; then
        :
    elif [[ $word == -* ]]; then
        _tellus_names "$1"
        choices=("${names[@]}")
    else
        _tellus_value "$1" ''
    fi
    _tellus_offer '' "$word"
}

_tellus() {
    local typed kept
    COMPREPLY=()
    _tellus_typed
    _tellus_line "${typed[@]:1}"
}

# A script's own flags are those of its --help.
_tellus_script() {
    local choices=() paths=files is_list=
    if [[ ${typed[-1]} == -* ]]; then
        paths=
        mapfile -t choices < <("${typed[0]/#\~/$HOME}" --help 2>/dev/null |
            grep -oE '  --[a-z][-a-z]*' | tr -d ' ')
    fi
    _tellus_offer '' "${typed[-1]}"
}

_tellus_farm() {
    local typed kept i
    COMPREPLY=()
    _tellus_typed
    for ((i = 1; i < ${#typed[@]} - 1; i++)); do
        if [[ ${typed[i]} == -- ]]; then
            ((i + 2 == ${#typed[@]})) || [[ ${typed[i + 1]##*/} != tellus ]] || ((i++))
            _tellus_line "${typed[@]:i+1}"
            return
        fi
    done
    _tellus_script
}

_tellus_golden() {
    local typed kept choices=(check bless) paths='' is_list=''
    COMPREPLY=()
    _tellus_typed
    if ((${#typed[@]} == 2)) && [[ ${typed[1]} != -* ]]; then
        _tellus_offer '' "${typed[1]}"
    else
        _tellus_script
    fi
}

complete -F _tellus tellus
complete -F _tellus_farm tellus-farm
complete -F _tellus_golden tellus-golden
