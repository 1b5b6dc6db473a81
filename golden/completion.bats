#!/usr/bin/env bats
# Completion, by typing at real shells on a terminal.

load helpers

# Each row is what is typed before a tab, and the words that the line then holds.
cases() {
    cat <<'ROWS'
tellus ren|tellus render
tellus --ver|tellus --version
tellus gen volcanic|tellus gen volcanic-island
tellus gen my|tellus gen my hill.json
tellus gen alpine --save-p|tellus gen alpine --save-preset
tellus gen alpine --resol|tellus gen alpine --resol
tellus render alpine --resol|tellus render alpine --resolution
tellus gen alpine --quiet fjo|tellus gen alpine --quiet fjords
tellus gen alpine --size fjo|tellus gen alpine --size fjo
tellus gen alpine --format terrar|tellus gen alpine --format terrarium
tellus render alpine --format t|tellus render alpine --format t
tellus render alpine --format e|tellus render alpine --format exr
tellus render alpine --device=po|tellus render alpine --device=portable
tellus render alpine --style map:slo|tellus render alpine --style map:slope
tellus render alpine --set a.b=1 --path fly|tellus render alpine --set a.b=1 --path flyover
tellus render alpine --look badl|tellus render alpine --look badlands
tellus bake alpine --maps slope,curva|tellus bake alpine --maps slope,curvature
tellus bake alpine --target unr|tellus bake alpine --target unreal
tellus bake alpine --cache m|tellus bake alpine --cache maps
tellus bake alpine -o my|tellus bake alpine -o my hill.json
tellus presets my|tellus presets my
tellus help stream_|tellus help stream_power
tellus-farm --dry|tellus-farm --dry-run
tellus-farm --tasks 2 -- tellus render alpine --path tur|tellus-farm --tasks 2 -- tellus render alpine --path turntable
tellus-farm --tasks 2 -- ren|tellus-farm --tasks 2 -- render
tellus-golden ble|tellus-golden bless
tellus-golden check maps --ht|tellus-golden check maps --html
ROWS
}

# completes SET_UP SHELL...: after each tab, the line is made to print its words.
completes() {
    mkdir bin maps
    ln -s "$ROOT/scripts/farm" bin/tellus-farm
    ln -s "$ROOT/scripts/golden" bin/tellus-golden
    touch 'my hill.json'
    cases | cut -d '|' -f 1 | PATH=$PWD/bin:$PATH HOME=$PWD TERM=dumb timeout 120 /usr/bin/python3 -c '
import os, pty, sys
lines = sys.stdin.read().splitlines()
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[2], sys.argv[2:])
def send(keys):
    os.write(terminal, keys.encode())
    seen = b""
    while b"ready>" not in seen:
        seen += os.read(terminal, 4096)
    sys.stdout.buffer.write(seen)
send("PS1=; " + sys.argv[1] + "; say() { echo \"$*\" >>lines; ready; }; ready() { printf ready\\\\76; }; ready\n")
for line in lines:
    send(line + "\t\x01say \n")' "$@" >screen
    # A shell may end a word with = , or / when it expects more.
    sed 's|[=,/]$||' lines | diff <(cases | cut -d '|' -f 2) -
    run ! grep -aE '_tellus.*:|not found|_arguments:' screen
}

@test "bash completes commands, their flags, values, presets and files" {
    tellus help --completion bash >script
    completes '. ./script' bash --norc --noprofile -i
}

@test "zsh does the same, from its fpath" {
    mkdir functions
    tellus help --completion zsh >functions/_tellus
    # shellcheck disable=SC2016
    completes 'bindkey -e; fpath=($PWD/functions $fpath); autoload compinit; compinit -uD' zsh -f -i
}

@test "every flag in the reference is offered, and the program takes every word that is" {
    # shellcheck disable=SC1090
    source <(tellus help --completion bash)
    for command in gen bake render bench; do
        _tellus_names "$command"
        # shellcheck disable=SC2154
        tellus help "$command" | awk '/^  -/ { print $1 }' | diff - <(printf '%s\n' "${names[@]}")
    done
    _tellus_value help ''
    # shellcheck disable=SC2154
    for topic in "${choices[@]}"; do
        tellus help "$topic" >/dev/null
    done
    for flag in --device --style --path; do
        _tellus_value render "$flag"
        for word in "${choices[@]}"; do
            tellus render "$flag" "$word" --help >/dev/null
        done
    done
    refused 2 "must be bash or zsh" tellus help --completion fish
}
