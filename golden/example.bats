#!/usr/bin/env bats
# The worked example of man/architecture.md, in a copy of the tree and of the build under test.
load helpers

@test "the manual's new layer builds, passes its test and has its help" {
    [[ $TELLUS == "$ROOT/build/tellus" ]] || skip "the example uses the ordinary build"
    mkdir build
    cp -a "$ROOT"/{cmd,core,cuda,man,presets,scripts,Makefile} .
    cp -a "$ROOT"/build/{obj,generated,*.flags} build

    # A block of C goes into the file that was last named before it.
    awk '/^```/ { into = $0 == "```c" ? named : $0 == "```sh" ? "steps" : ""; next }
        into { print > into; next }
        match($0, /core\/terrain\/shaping\/folds[a-z_]*\.[ch]/) { named = substr($0, RSTART, RLENGTH) }' \
        man/architecture.md
    bash -ex steps

    grep -q 'From ridge to ridge' man/reference.md
    build/tellus gen folded.json --size 256 --device portable -o portable.exr
    same folded.exr portable.exr
    build/tellus gen folded.json --size 256 --set layers.folds.rise_m=0 -o flat.exr
    different folded.exr flat.exr
}
