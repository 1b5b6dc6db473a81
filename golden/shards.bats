#!/usr/bin/env bats
# --shard, --resume, --verify and --progress json.
# shellcheck disable=SC2154
load helpers

HILL=(--size 24 --no-simulation --set base_size=0)

# film FOLDER [FLAG...]: seven quick frames.
film() {
    tellus render alpine "${HILL[@]}" --style relief --path turntable --length 7 --resolution 32x18 \
        --samples 1 -o "$1/%02d.png" "${@:2}"
}

moon() {
    echo '{"kind": "planet", "radius_m": 200000, "layers": [{"type": "noise"}]}' >moon.json
}

# A file that is made again has another inode, since the old one is there while it is written.
inodes() {
    find "$1" -type f -printf '%p %i\n' | sort
}

# remade FOLDER COMMAND...: the files that the command puts in place.
remade() {
    local before
    before=$(inodes "$1")
    "${@:2}" >/dev/null || return
    comm -13 <(echo "$before") <(inodes "$1") | cut -d ' ' -f 1 | xargs
}

# divided N COMMAND...: its shards write each file once, and together all that it writes in out/.
divided() {
    "${@:2}" --report whole.json
    mv out whole
    for ((shard = 0; shard < $1; shard++)); do
        "${@:2}" --shard "$shard/$1" --report 'parts/{shard}.json'
        jq -e ".shard == {index: $shard, count: $1}" "parts/$shard.json"
    done
    diff -r whole out
    [[ $(jq -c '.outputs | sort' whole.json) == "$(jq -sc 'map(.outputs[]) | sort' parts/*)" ]]
    jq -sc 'map(.outputs | length)' parts/* >counts
    rm -r whole out parts
}

@test "shards divide frames into even blocks, also within --frames and on a stream" {
    divided 3 film out
    [[ $(<counts) == '[3,2,2]' ]]
    divided 4 film out --frames 2-4
    [[ $(<counts) == '[1,1,1,0]' ]]
    film f --shard 1/3
    [[ $(echo f/*) == 'f/03.png f/04.png' ]]
    for shard in 0 1 2; do
        film f -o - --shard $shard/3
    done | cmp - <(film f -o -)
}

@test "shards divide a planet's tiles" {
    moon
    divided 5 tellus gen moon.json --level 1 -o 'out/{face}/{x}_{y}.r16'
    [[ $(<counts) == '[5,5,5,5,4]' ]]
    divided 2 tellus bake moon.json --level 0 --maps height,slope -o out
    [[ $(<counts) == '[6,6]' ]]
}

@test "shards divide seeds, and the frames of a seed that they share" {
    divided 3 tellus gen alpine "${HILL[@]}" --seeds 9,1-4 -o 'out/{seed}.exr'
    [[ $(<counts) == '[2,2,1]' ]]
    divided 3 film 'out/{seed}' --seeds 1-2
    [[ $(<counts) == '[5,5,4]' ]]
    for shard in 0 1 2; do
        tellus gen alpine "${HILL[@]}" --seeds 1-2 -o '{seed}.exr' --report 'r{seed}.json' --shard $shard/3
    done
    jq -se 'map(.outputs[].path) == ["1.exr", "2.exr"]' r1.json r2.json
}

@test "what cannot be divided falls to the first shard" {
    divided 2 tellus bake alpine "${HILL[@]}" --maps slope,height -o out
    [[ $(<counts) == '[2,0]' ]]
    divided 2 tellus orbit figure-eight --length 3 --resolution 32x18 --samples 1 -o out/%d.png \
        --states out/states.csv
    [[ $(<counts) == '[3,1]' ]]
}

@test "a shard is I/N, and streams and --watch have nothing to resume" {
    for shard in 3/3 1 1/0 -1/2 a/b 1/2/3 0/1000001; do
        refused 2 "must be I/N" film f --shard "$shard"
    done
    refused 2 "a stream leaves none" film f -o - --resume
    refused 2 "a stream leaves none" tellus orbit figure-eight --verify
    tellus presets alpine >a.json
    refused 2 "leave out --resume" tellus gen a.json -o a.exr --watch --resume
    refused 2 "bar or json" film f --progress xml
}

@test "resuming makes just the frames that are missing, cut short, altered or swapped" {
    film whole --report whole.json
    film f
    [[ $(ls -A f) == "$(ls f)" && $(remade f film f --resume) == "" ]]
    rm f/00.png
    truncate -s -1 f/02.png
    printf x | dd of=f/03.png bs=1 seek=100 conv=notrunc status=none
    cp -a f/05.png f/06.png
    [[ $(remade f film f --resume --report r.json) == 'f/00.png f/02.png f/03.png f/06.png' ]]
    diff -r whole f
    jq -e '[.outputs[].skipped == true] == [false, true, false, false, true, true, false]' r.json
    [[ $(jq -c '[.outputs[] | [.hash, .ev100]]' r.json whole.json | uniq | wc -l) == 1 ]]
    film f --resume --report r.json
    jq -e '.kernels == [] and (.outputs | length) == 7' r.json
}

@test "resuming minds all that changes an output, and nothing else" {
    film f --frames 0-1
    [[ $(remade f film f --resume --frames 1 --threads 1 --device portable --cache c --quiet) == "" ]]
    [[ $(remade f film f --resume --shard 0/4) == "" ]]
    for change in --seed=5 --samples=2 --resolution=32x20 --bits=16 --length=8 --set=extent_m=900; do
        film f --frames 0
        [[ $(remade f film f --resume --frames 0 "$change") == f/00.png ]]
    done
}

@test "resuming minds which tile a name stands for, and the name on a sheet" {
    tiles=(tellus gen alpine "${HILL[@]}" --size 25 --tiles 2x2)
    "${tiles[@]}" -o 'out/{x}_{y}.r32'
    mv out moved
    "${tiles[@]}" -o 'moved/{x}_{y}.r32' --verify
    run -1 "${tiles[@]}" -o 'moved/{y}_{x}.r32' --verify
    tellus presets alpine | tee a.json >b.json
    sheet=("${HILL[@]}" --sheet seeds --seeds 1-2 --style relief --resolution 320x180 -o s.png)
    tellus render a.json "${sheet[@]}"
    run -1 tellus render b.json "${sheet[@]}" --verify
}

@test "resuming follows a preset's meaning and the content of its files" {
    hill
    mkdir out
    build() {
        remade out tellus gen p.json -o out/a.tif --resume
    }
    echo '{"seed": 1, "layers": [{"type": "import", "file": "hill.tif"}]}' >p.json
    [[ $(build) == out/a.tif ]]
    echo '{"layers": [ {"file": "hill.tif", "type": "import"} ], "seed": 1.0}' >p.json
    touch hill.tif
    [[ $(build) == "" ]]
    gdal_edit.py -a_srs EPSG:32619 hill.tif
    [[ $(build) == out/a.tif ]]
    gdal_translate -q -scale 0 1 0 2 hill.tif taller.tif
    mv taller.tif hill.tif
    [[ $(build) == out/a.tif ]]
}

@test "resuming makes just the tiles and the seeds that lack a file" {
    moon
    level=(tellus bake moon.json --level 1 --maps 'height,slope' --format r16 -o 'out/{face}/{x}_{y}')
    "${level[@]}"
    cp -r out whole
    rm out/4/1_0/slope.r16.json
    [[ $(remade out "${level[@]}" --resume) == "$(echo out/4/1_0/{height,slope}.r16{,.json})" ]]
    diff -r whole out
    tellus gen alpine "${HILL[@]}" --seeds 1-3 -o 'set/{seed}.exr'
    rm set/2.exr
    [[ $(remade set tellus gen alpine "${HILL[@]}" --seeds 1-4 -o 'set/{seed}.exr' --resume) == \
        'set/2.exr set/4.exr' ]]
}

@test "every kind of output is skipped once it is whole, and made again without its last file" {
    moon
    picture="--resolution 96x54 --samples 1"
    while read -ra command; do
        echo "${command[*]}"
        rm -rf out
        tellus "${command[@]}" --report first.json
        tellus "${command[@]}" --verify
        [[ $(remade out tellus "${command[@]}" --resume --report second.json) == "" ]]
        [[ $(jq -c '[.outputs[] | [.path, .hash]] | sort' first.json second.json | uniq | wc -l) == 1 ]]
        last=$(find out -type f | sort | tail -n 1)
        rm "$last"
        run -1 --separate-stderr tellus "${command[@]}" --verify
        [[ $output == "$last" ]]
        tellus "${command[@]}" --resume
        [[ -s $last ]]
    done <<LIST
gen alpine ${HILL[*]} --size 25 --tiles 2x2 -o out/{x}/{y}.png
gen alpine ${HILL[*]} --lods 2 -o out/a.obj
bake alpine ${HILL[*]} --size 33 --target unity -o out
render alpine ${HILL[*]} --sheet seeds --seeds 1-2 --style relief --resolution 320x180 -o out/a.png
gen moon.json --size 16 -o out/a.glb
gen moon.json --tile 1/2/3/0 -o out/a.exr
gen asteroid --size 12 -o out/a.nrrd
gen asteroid --size 12 -o out/{chunk}.ply
bake asteroid --size 12 --maps psi,mass,density -o out
orbit figure-eight --states out/a/states.csv --plot out/b/plot.png
orbit figure-eight --length 2 $picture -o out/%d.exr --states out/states.csv
LIST
}

@test "a file may move, but not to the name of another format" {
    tellus gen alpine "${HILL[@]}" -o a.exr
    mv a.exr b.exr
    tellus gen alpine "${HILL[@]}" -o b.exr --verify
    mv b.exr b.tif
    run -1 tellus gen alpine "${HILL[@]}" -o b.tif --verify
}

@test "frames do not depend on the table beside them" {
    frames=(tellus orbit figure-eight --length 2 --resolution 32x18 --samples 1 -o out/%d.png --resume)
    "${frames[@]}"
    [[ $(remade out "${frames[@]}" --states out/s.csv) == out/s.csv ]]
    [[ $(remade out "${frames[@]}" --states out/s.csv --every 1) == out/s.csv ]]
    rm out/1.png
    [[ $(remade out "${frames[@]}" --states out/s.csv --every 1) == out/1.png ]]
}

@test "verifying names what is amiss in every seed, and writes nothing" {
    film 'f{seed}' --seeds 1-2 --frames 0-2
    rm f1/01.png
    : >f2/02.png
    before=$(inodes .)
    run -1 --separate-stderr film 'f{seed}' --seeds 1-2 --frames 0-2 --verify --report r.json --cache c
    [[ $output == $'f1/01.png\nf2/02.png' && $stderr == *"2 outputs are missing"* ]]
    [[ $(inodes .) == "$before" ]]
    film 'f{seed}' --seeds 1-2 --frames 0 --verify
}

@test "without extended attributes, shards and resumed runs keep receipts in a hidden folder" {
    needs_mounts
    export -f film tellus inodes remade
    mkdir bare
    # shellcheck disable=SC2016
    unshare -rm bash -exc "$(declare -p HILL)"'
        mount -t ramfs none bare
        cd bare
        film plain
        [[ $(ls -A plain) == "$(ls plain)" ]]
        film f --shard 0/2
        [[ $(remade f film f --resume) == "$(echo f/{.tellus-receipts/,}0{4,5,6}.png)" ]]
        cp -r f ../copy
        echo >>f/01.png
        [[ $(remade f film f --resume) == "f/.tellus-receipts/01.png f/01.png" ]]'
    film copy --verify
}

@test "with --progress json, standard error is one event a line" {
    film f --frames 0
    film f --frames 0-3 --shard 0/2 --resume --progress json --report r.json 2>events
    jq -se '[.[].event | select(. != "progress")] == ["start", "output", "device", "output", "done"]
        and all(.shard == {index: 0, count: 2} and .elapsed_s >= 0) and .[-1].status == 0
        and any(.event == "progress" and .fraction >= 0 and .fraction <= 1 and .step != "")' events
    [[ $(jq -s length events) == $(wc -l <events) ]]
    [[ $(jq -sc 'map(select(.event == "output") | [.path, .hash, .skipped])' events) == \
        "$(jq -c '.outputs | map([.path, .hash, .skipped])' r.json)" ]]

    name=$'a"\\\n\xe9.exr'
    tellus gen alpine "${HILL[@]}" --range 0:1 -o "$name" --progress json 2>events
    iconv -f utf-8 -t utf-8 events >/dev/null
    jq -se 'any(.event == "notice") and any(.path == "a\"\\\né.exr")' events
    run -2 tellus gen nowhere -o a.exr --progress json
    jq -se 'map(.event) == ["start", "error", "done"] and .[2].status == 2' <<<"$output"
}
