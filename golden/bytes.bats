#!/usr/bin/env bats
# The promise: the same bytes on every target and at every thread count.
# shellcheck disable=SC2154
load helpers

@test "the goldens hold with 1, 2 and 7 threads" {
    for threads in 1 2 7; do
        "$ROOT/scripts/golden" check --device cpu --threads "$threads"
    done
}

@test "a golden that differs fails, and shows where" {
    cp -r "$ROOT/golden" changed
    oiiotool changed/pictures/alpine.png --fill:color=1,0,0 4x4+9+9 -o changed/pictures/alpine.png
    TELLUS_GOLDEN_ONLY=alpine TELLUS_GOLDEN=$PWD/changed TMPDIR=$PWD run -1 "$ROOT/scripts/golden" check
    holds "${lines[0]##* }" '.width == 480'
}

@test "every kernel gives the same bytes as portable C and with the processor's widest vectors" {
    "$ROOT/scripts/twin" cpu portable >ran
    grep -rhoE --include='*_kernel.c' '^[A-Z_]+_KERNEL\([a-z0-9_]+' "$ROOT/core" | cut -d '(' -f 2 | sort | diff - ran
}

@test "every kernel gives the same bytes with AVX2 and with AVX-512" {
    [[ $(tellus bench noise --size 8 --device cpu) == *AVX-512* ]] || skip "this processor has no AVX-512"
    [[ $(tellus bench noise --size 8 --device avx2) == *AVX2* ]]
    "$ROOT/scripts/twin" cpu avx2
}

@test "a real DEM erodes to the same bytes at any thread count, and stays in its place" {
    needs_data
    dem=$TELLUS_TEST_DATA/heights/dem/bigtujunga_utm_int16.tif
    for threads in 1 2 7; do
        tellus erode "$dem" --device cpu --threads "$threads" -o "$threads.tif"
        cmp 1.tif "$threads.tif"
    done
    [[ $(place_of 1.tif) == "$(place_of "$dem")" ]]
    different "$dem" 1.tif --rms 5
    same "$dem" 1.tif --rms 50
}

@test "the bundle runs from anywhere on its own libraries, and its self-test needs a GPU" {
    "$ROOT/scripts/bundle" "$TELLUS" made
    mv made 'moved here'
    ldd 'moved here/tellus' | grep '=>' | grep -vE 'moved here/lib/|lib(c|m|dl|rt|pthread)\.so' | diff - /dev/null
    CUDA_VISIBLE_DEVICES=-1 run -1 'moved here/selftest'
    [[ $output == *"cannot use cuda"* ]]
    TELLUS_GOLDEN_ONLY=dunes TELLUS="$PWD/moved here/tellus" 'moved here/scripts/golden' check --device cpu
}

@test "the self-test passes on the GPU" {
    has_gpu || skip "there is no GPU"
    "$ROOT/scripts/bundle" "$TELLUS" made
    made/selftest
}
