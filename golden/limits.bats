#!/usr/bin/env bats
# Past a limit or the memory, a command refuses in a second of CPU time and without the memory.
# shellcheck disable=SC2016,SC2154
load helpers

export OMP_NUM_THREADS=2

# within KIB ARGUMENT...
within() (
    ulimit -c 0 -s 8192 -t 1 -v "$1"
    tellus "${@:2}"
)

# past ASKED POSSIBLE ARGUMENT...: the refusal says both.
past() {
    refused 2 "$1" within 500000 "${@:3}"
    [[ $stderr == *"$2"* ]]
}

too_big() {
    past "this needs" "GiB is free" "$@" --device cpu
}

# repeated COUNT TEXT: with commas between.
repeated() {
    yes "$2" | head -n "$1" | paste -sd,
}

@test "a flag past a limit of size is refused" {
    past 16386 16385 gen alpine --size 16386 -o a.exr
    past 9x16386 16385 bake alpine --size 9x16386 -o maps
    past 16386 16385 gen luna --size 16386 -o a.exr
    past 1025 1024 gen lens --size 1025 -o a.nrrd
    for preset in alpine luna lens figure-eight; do
        past 16385x9 16384 render "$preset" --resolution 16385x9 -o a.png
    done
    past 99999999999999999999 16385 gen alpine --size 99999999999999999999 -o a.exr
}

@test "a preset past a limit of size is refused" {
    past 16386 16385 gen alpine --set size=16386 -o a.exr
    past 16386 16385 gen alpine --set 'size=[9,16386]' -o a.exr
    past 16386 16385 gen alpine --set base_size=16386 -o a.exr
    past 16386 16385 gen luna --set size=16386 -o a.exr
    past 1025 1024 gen lens --set size=1025 -o a.nrrd
    past 1025 1024 orbit earth-moon --set 'bodies=[{"volume": {"extends": "lens", "size": 1025}}]'
    past 16777217 16777216 orbit belt --set 'bodies=[{"type": "plummer", "count": 16777217}]'
    refused 2 'makes 18000000 bodies, and a system may have 16777216' within 2500000 orbit belt \
        --set "bodies=[$(repeated 2 '{"type": "plummer", "count": 9e6}')]"
}

@test "a file whose header is past a limit is refused" {
    for format in tif png exr; do
        oiiotool --create 16386x2 1 -d "$([[ $format == exr ]] && echo float || echo uint16)" -o "wide.$format"
    done
    { printf 'ncols 16386\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n' && yes 7 | head -n 32772; } >wide.asc
    for file in wide.*; do
        past 16386 16385 gen "$file" -o a.exr
    done
    past 16386 16385 gen - -o a.exr <<<'{ "layers": [{ "type": "import", "file": "wide.tif" }] }'
    truncate -s $((16386 * 2 * 4)) wide.r32
    past 16386 16385 gen wide.r32 --input-size 16386x2 -o a.exr
    gdal_create -q -outsize 100000 100000 -ot Float32 -co TILED=YES -co SPARSE_OK=YES -co BIGTIFF=YES vast.tif
    past 100000 16385 gen vast.tif -o a.exr
    past 16386 16385 gen vast.tif --crop 0,0,16386,9 -o a.exr
    within 500000 gen vast.tif --crop 70000,70000,9,9 --device cpu -o window.exr
}

@test "a preset may have 256 layers, however they come" {
    for kind in terrain planet volume; do
        echo "{ \"kind\": \"$kind\", \"layers\": [$(repeated 257 '{"type": "noise"}')] }" >many.json
        past 257 256 bake many.json -o maps
    done
    echo "{ \"layers\": [$(repeated 100000 '{"type": "noise"}')] }" >many.json
    past 100000 256 gen many.json -o a.exr
    echo "{ \"layers\": [{ \"type\": \"group\", \"layers\": [$(repeated 256 '{"type": "noise"}')] }] }" >many.json
    past 257 256 gen many.json -o a.exr
    echo "{ \"layers\": [$(repeated 256 '{"type": "constant"}')] }" >full.json
    within 500000 gen full.json --size 2 --device cpu -o full.exr
    past 257 256 erode full.json --layers thermal -o a.exr
    echo '{ "extends": "full.json", "layers": [{ "type": "noise" }] }' >more.json
    past 257 256 gen more.json -o a.exr
}

@test "JSON may have 16 MiB, nested 64 deep" {
    { echo '{ "layers": [] }' && yes ' ' | head -c $((16 << 20)); } >long.json
    echo '{ "extends": "long.json" }' >heir.json
    past 16777233 '16 MiB' gen long.json -o a.exr
    past 16777233 16777216 gen heir.json -o a.exr
    past 16777233 '16 MiB' gen - -o a.exr < <(cat long.json)
    deep=$(yes '[' | head -n 100000 | tr -d '\n')
    echo "{ \"layers\": $deep" >deep.json
    past deep.json:1 64 gen deep.json -o a.exr
    past --set 64 gen alpine --set "layers=$deep" -o a.exr
}

@test "a terrain or a planet that would not fit in the memory is refused" {
    too_big gen alpine --size 16385 -o a.exr
    too_big bake swiss-alps --size 16385 -o maps
    too_big render alpine --resolution 16384x16384 -o a.png
    too_big gen earth --size 16385 -o a.exr
    too_big bake earth --size 2730 --projection cube -o maps
    too_big render earth --resolution 16384x16384 -o a.png
    too_big gen earth --region 0,0,9000 --size 16385 -o a.exr
}

@test "a volume or a system that would not fit in the memory is refused" {
    too_big gen asteroid --size 1024 -o a.nrrd
    too_big bake new-earth --size 1024 -o maps
    too_big orbit new-earth --size 1024 --states a.csv
    too_big render overgrowth --resolution 16384x16384 -o a.png
    too_big render figure-eight --resolution 16384x16384 -o a.png
    past "up to here take" "there is room for" gen lens -o a.nrrd \
        --set "layers=[$(repeated 256 '{"type": "planet", "samples": 1024}')]"
}

@test "millions of bodies are refused before they are made, though they alone would fit" {
    for entry in '"type": "plummer"' '"type": "belt", "a": [2, 3]'; do
        echo "{ \"kind\": \"system\", \"bodies\": [{ \"mass\": 1 }, { $entry, \"count\": 16777215 }] }" >many.json
        refused 2 "with 16777215 bodies, this needs" within 2500000 orbit many.json --device cpu --states a.csv
    done
}

@test "that forecast is just under what the job's own plan needs" {
    needs() {
        run -2 within "$@" --device cpu --states a.csv
        grep -oP 'this needs \K[0-9.]+' <<<"$output"
    }
    echo '{ "kind": "system", "G": 1, "duration": 1e-9, "bodies": [{ "type": "plummer", "count": 524288 }] }' >a.json
    forecast=$(needs 200000 orbit a.json)
    planned=$(needs 200000 orbit a.json --set bodies.0.count=524287)
    true_that "near($forecast, $planned + 524288 * 64 / 2^30, 0.015)"
}

@test "a file that would not fit in the memory is refused" {
    truncate -s 1G large.r32
    past "large.r32" "memory" gen large.r32 -o a.exr
    gdal_create -q -outsize 16385 16385 -ot Float32 -co TILED=YES -co SPARSE_OK=YES large.tif
    past "large.tif" "memory" gen large.tif -o a.exr
    printf 'NRRD0004\ntype: uchar\ndimension: 3\nsizes: 600 600 600\nencoding: raw\n\n' >large.nrrd
    truncate -s +216000000 large.nrrd
    past "large.nrrd" "memory" gen large.nrrd -o a.nrrd
}

@test "memory that no plan counts runs out with one line, and leaves nothing" {
    echo "{ \"layers\": [], \"scene\": [$(repeated 7000000 0)] }" >wide.json
    starved() (
        ulimit -c 0 -v 300000
        tellus "$@"
    )
    refused 1 "out of memory" starved gen wide.json -o a.exr
    # shellcheck disable=SC2016
    run -1 timeout 60 bash -c 'ulimit -c 0 -v 300000; exec "$TELLUS" "$@"' - \
        gen wide.json -o a.exr --shard 0/2 --progress json
    jq -se 'map(.event) == ["start", "error", "done"] and all(.shard.count == 2)
        and (.[1].message | startswith("out of memory")) and .[2].status == 1' <<<"$output"
}

@test "with any memory at all, a job ends whole or in one line" {
    # The least in which the loader can map the program, to 4 MiB.
    for ((least = 16384; least < 500000; least += 4096)); do
        (ulimit -v "$least" && tellus --version) &>/dev/null && break
    done
    while read -ra job; do
        for ((kib = least + 4096; kib < least + 200000; kib += 6144)); do
            run --separate-stderr bash -c 'ulimit -c 0 -v "$0"; exec "$@"' "$kib" "$TELLUS" "${job[@]}" --device cpu --quiet
            echo "${job[*]} in $kib KiB: $status $stderr"
            ((status == 0)) && break
            [[ $status == [12] && ${#stderr_lines[@]} == 1 && $stderr == 'tellus: '* && -z $(ls -A) ]]
        done
        rm -r out
    done <<'JOBS'
gen alpine --size 500 --no-simulation -o out/a.glb
gen luna --size 300 --compression zip -o out/a.exr
gen lens --size 64 -o out/a.ply
orbit belt --set duration=0 --states out/a.csv
JOBS
}
