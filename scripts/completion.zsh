#compdef tellus tellus-farm tellus-golden
# The part of `tellus help --completion zsh` that is not made from the program's tables.

# _tellus_offer COMMAND FLAG
_tellus_offer() {
    local value paths is_list ret=1
    local -a choices expl suffix
    _tellus_value "$1" "$2"
    if [[ -n $is_list ]]; then
        compset -P '*,'
        suffix=(-qS ,)
    fi
    if (($#choices)); then
        _wanted values expl "$value" compadd "${suffix[@]}" -a choices && ret=0
    fi
    case $paths in
    files) _files && ret=0 ;;
    folders) _files -/ && ret=0 ;;
    *) (($#choices)) || _message -- "$value" ;;
    esac
    return ret
}

# _tellus_flag COMMAND FLAG HELP: adds to `specs`.
_tellus_flag() {
    local value paths is_list spec=$2
    local -a choices
    _tellus_value "$1" "$2"
    [[ $2 == --set ]] && spec="*$spec"
    [[ -n $value && $2 == --* ]] && spec+='='
    spec+="[${3//(#m)[][\\:]/\\$MATCH}]"
    [[ -n $value ]] && spec+=":${value//:/\\:}:{_tellus_offer $1 $2}"
    specs+=("$spec")
}

# `words` starts with the program's name.
_tellus_line() {
    local i
    local -a names helps specs
    if ((CURRENT == 2)); then
        _tellus_names ''
        for i in {1..$#names}; do
            specs+=("$names[i]:$helps[i]")
        done
        [[ $PREFIX == -* ]] && specs=('--help:List the commands.' '--version:Print the release.')
        _describe command specs
        return
    fi
    shift words
    ((CURRENT--))
    _tellus_names "$words[1]"
    (($#names)) || return 1
    for i in {1..$#names}; do
        _tellus_flag "$words[1]" "$names[i]" "$helps[i]"
    done
    _arguments -S : "${specs[@]}" "*:argument:{_tellus_offer $words[1] ''}"
}

# A script's own flags are those of its --help.
_tellus_script() {
    local -a flags expl
    if [[ $PREFIX != -* ]]; then
        _files
        return
    fi
    flags=($(_call_program flags "$words[1]" --help 2>/dev/null |
        grep -oE '  --[a-z][-a-z]*' | tr -d ' '))
    _wanted options expl option compadd -a flags
}

_tellus() {
    local split=${words[(i)--]}
    local -a expl
    if [[ $service == tellus ]]; then
        _tellus_line
    elif [[ $service == tellus-farm ]] && ((split < CURRENT)); then
        ((split + 1 < CURRENT)) && [[ ${words[split + 1]:t} == tellus ]] && ((split++))
        words=(tellus "${(@)words[split + 1, -1]}")
        ((CURRENT -= split - 1))
        _tellus_line
    elif [[ $service == tellus-golden && $PREFIX != -* ]] && ((CURRENT == 2)); then
        _wanted commands expl command compadd check bless
    else
        _tellus_script
    fi
}

# From fpath this file is the function itself; sourced, it only defines it.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _tellus "$@"
else
    compdef _tellus tellus tellus-farm tellus-golden
fi
