#!/usr/bin/env bats
# Each harness runs under libFuzzer and the sanitizers, from a fixed seed. It must find nothing, and
# must get past its parser: to inputs that are accepted, and to so many edges of the code.
load ../helpers

setup_file() {
    make -s -C "$ROOT" -j"$(nproc)" all fuzz
}

# survives HARNESS RUNS LEAST_ACCEPTED LEAST_EDGES
survives() {
    run "$ROOT/scripts/fuzz" --runs "$2" "$1"
    echo "$output"
    if ((status != 0)); then
        tail -n 60 "$ROOT/build/fuzz/$1.log"
        return 1
    fi
    read -r _ runs accepted edges <<<"${lines[-1]}"
    ((runs >= $2 && accepted >= $3 && edges >= $4))
}

@test "the readers survive presets of all four kinds" {
    survives preset 1500 120 9000
}

@test "the readers survive --set" {
    survives set 800 100 4000
}

@test "the readers survive tables of bodies" {
    survives bodies 3000 20 1800
}

@test "the readers survive files with recipes" {
    survives input 600 15 4000
}

@test "the readers survive ASCII grids and their .prj files" {
    survives asc 10000 300 700
}

@test "the readers survive HGT tiles" {
    survives hgt 100 20 300
}

@test "the readers survive DTED" {
    survives dted 20000 10 450
}

@test "the readers survive raw heights and their sidecars" {
    survives raw 10000 300 600
}

@test "the readers survive PNG" {
    survives png 10000 100 700
}

@test "the readers survive GeoTIFF" {
    survives tiff 10000 300 700
}

@test "the readers survive EXR" {
    survives exr 10000 30 550
}

@test "the readers survive OBJ and MTL" {
    survives obj 10000 200 1000
}

@test "the readers survive textures" {
    survives texture 10000 100 400
}

@test "the readers survive NRRD" {
    survives nrrd 20000 50 230
}

@test "the readers survive tables of probes" {
    survives probes 20000 100 220
}

@test "the readers survive star catalogues" {
    survives stars 20000 30 300
}

@test "the readers survive forged entries of the cache" {
    survives cache 500 60 1400
}

@test "the readers survive forged checkpoints" {
    survives checkpoint 500 100 5000
}

@test "the readers survive receipts" {
    survives receipt 5000 50 170
}

@test "every harness is run here" {
    diff <("$ROOT/build/fuzz/fuzzer" | sort) <(awk '$1 == "survives" { print $2 }' "$BATS_TEST_FILENAME" | sort)
}

@test "an unknown harness or amount is refused" {
    run -2 "$ROOT/scripts/fuzz" --runs 1 nothing
    [[ $output == *'no harness "nothing"'* ]]
    run -2 "$ROOT/scripts/fuzz" --seconds soon
}
