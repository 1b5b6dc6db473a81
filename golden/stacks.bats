#!/usr/bin/env bats
# Random stacks with extreme legal parameters: no crash, hang or NaN, and the same bytes on every target.
# What is printed of a failed job is a line for golden/stacks/kept.jobs.
# shellcheck disable=SC2016
load helpers

@test "every job that once failed now holds" {
    "$ROOT/scripts/stacks" <"$ROOT/golden/stacks/kept.jobs"
}

# golden/full/stacks.bats has many more, and the slow ones.
@test "random stacks of all four kinds hold" {
    (cd "$ROOT/golden/stacks" && "${TELLUS%/*}/draw-stacks" 0 12) | grep -Ev '^volume.*(render|bake -o)' >drawn
    (($(wc -l <drawn) > 40))
    "$ROOT/scripts/stacks" <drawn
}

@test "a crash, a hang, a NaN, other bytes and too many refusals are each found" {
    printf '%s\t%s\t%s\n' terrain-7 'gen -o @/a.exr' '{"size":3,"base_size":0,"layers":[]}' >job
    # found TEXT FAULT: with a program that runs FAULT after the true one, whose fourth argument it wrote.
    found() {
        printf '#!/usr/bin/env bash\n"%s" "$@"\n%s\n' "$TELLUS" "$2" >faulty
        chmod +x faulty
        TELLUS=$PWD/faulty TELLUS_STACKS_CPU_S=1 run -1 "$ROOT/scripts/stacks" <job
        [[ $output == *"$1"* ]]
    }
    found 'status 139' 'kill -SEGV $$'
    [[ $output == *"$(<job)"* ]]
    found 'status 137' 'while true; do :; done'
    found 'a.exr holds NaN' 'printf "\0\0\300\177" >>"$4"'
    found 'differ' 'echo "$@" >>"$4"'
    found '0 ran' 'echo "tellus: no" >&2; exit 2'
}
