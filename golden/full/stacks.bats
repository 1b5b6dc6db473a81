#!/usr/bin/env bats
# As golden/stacks.bats, with many more seeds. TELLUS_STACKS_FIRST chooses others.
load ../helpers

setup_file() {
    make -s -C "$ROOT" all build/draw-stacks
}

hold() {
    (cd "$ROOT/golden/stacks" && "$ROOT/build/draw-stacks" "${TELLUS_STACKS_FIRST:-1000}" 240 "$1") >drawn
    (($(wc -l <drawn) > 200))
    "$ROOT/scripts/stacks" <drawn
}

@test "random terrains hold" {
    hold terrain
}

@test "random planets hold" {
    hold planet
}

@test "random volumes hold" {
    hold volume
}

@test "random systems hold" {
    hold system
}
