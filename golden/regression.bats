#!/usr/bin/env bats
# tellus-golden on a user's presets, and what it needs of tellus.
# shellcheck disable=SC2154,SC2016
load helpers

QUICK=(--device cpu --threads 1 --resolution 32x18 --samples 1)

golden() {
    "$ROOT/scripts/golden" "$1" p --golden g "${QUICK[@]}" "${@:2}"
}

# pair NAME [SPEED]: the quickest kind of preset.
pair() {
    mkdir -p "$(dirname "p/$1")"
    echo '{ "kind": "system", "G": 1, "duration": 1, "bodies": [ { "name": "a", "mass": 1 },
        { "name": "b", "mass": 0.1, "position": [1000, 0, 0], "velocity": [0, '"${2:-1}"', 0] } ] }' >"p/$1"
}

# ground NAME [HEIGHT]
ground() {
    mkdir -p p
    echo '{ "size": 24, "base_size": 0, "scene": { "style": { "name": "relief" } },
        "layers": [ { "type": "noise" }, { "type": "constant", "blend": "add", "height_m": '"${2:-0}"' } ] }' >"p/$1"
}

contents() {
    find "$1" -type f -print0 | sort -z | xargs -0 sha256sum
}

said() {
    grep -F -- "$1" <<<"$output"
}

@test "presets of every kind are blessed at their own size, and hold anywhere, also installed" {
    ground land.json
    pair deep/er/pair.JSON
    tellus gen p/land.json --size 12 -o p/deep/dem.r16
    echo '{ "extends": "../land.json", "size": 10, "scene": { "path": "turntable" },
        "layers": [ { "type": "import", "file": "dem.r16" } ] }' >p/deep/film.json
    echo '{ "kind": "planet", "size": 16, "layers": [ { "type": "noise" } ] }' >p/moon.json
    echo '{ "kind": "volume", "size": 16, "layers": [ { "type": "sphere" } ] }' >p/ball.json
    echo '[1]' >p/list.json
    mkdir p/.hidden && echo '{' >p/.hidden/a.json
    ln -s .. p/deep/loop
    run -0 golden bless
    said "skipped  deep/dem.r16.json"
    said "skipped  list.json"
    said "blessed: 5 new"
    holds g/land/height.*.exr '.width == 24'
    holds g/deep_film/height.*.exr '.width == 10'
    ls g/moon/{height,tile-12,color,picture}.* g/ball/{density,psi,states,picture}.* g/deep_er_pair/states.*

    mkdir bin elsewhere
    install <("$ROOT/scripts/whole" "$ROOT/scripts/golden") bin/tellus-golden
    ln -s "$TELLUS" bin/tellus
    mv p elsewhere/-p && mv g elsewhere/-g && cd elsewhere
    TELLUS='' run -0 ../bin/tellus-golden check -p --golden=-g "${QUICK[@]}" --quiet --threads 2
    [[ $output == "5 same" ]]
    TELLUS='' run -2 ../bin/tellus-golden check
    said usage
    ../bin/tellus-golden --help | grep -- --max-abs
}

@test "a check tells changed, new and missing from failing, and touches no golden" {
    pair a.json && pair b.json && pair c.json
    golden bless
    before=$(contents g)
    for case in 'pair a.json 2|changed  a.json: states.csv: ' 'rm p/b.json|missing  b.json' 'pair d.json|new      d.json'; do
        pair a.json && pair b.json
        ${case%|*}
        run -1 golden check --skip c
        said "${case#*|}"
    done
    echo '{ "extends": "a.json", "duraton": 2 }' >p/c.json
    echo '{ "layers": [' >p/e.json
    run -2 golden check --html page.html
    said 'failed   c.json: p/c.json:1: unknown key "duraton"'
    said 'failed   e.json'
    said "2 failed, 1 new, 2 same"
    run -2 golden bless
    said "nothing was blessed"
    [[ $(contents g) == "$before" && -s page.html ]]
}

@test "a tolerance is in metres for heights, levels for pictures and a share for states" {
    ground land.json && pair pair.json
    golden bless
    ground land.json 0.25 && pair pair.json 1.001
    run -1 golden check --max-abs 0.2m,255levels,0.2%
    said "changed  land.json: height.exr: 576 of 576 cells differ, max 0.25"
    said "close    pair.json: states.csv"
    run -1 golden check --max-abs 0.3m,255levels,0.05%
    said "close    land.json: height.exr"
    said "changed  pair.json: states.csv"
    golden check --max-abs 0.3m,0.2% --max-abs 255levels
    run -1 golden check --only land --max-abs 1m,255levels --rms 0.2m
    run -1 golden check --only land --max-abs 1m,1% --seed 9
    said "changed  land.json: picture.png"
    said "now built with --resolution 32x18 --samples 1 --seed 9"
    golden check --only pair --max-abs 255
    run -2 golden check --max-abs 0,5m
}

@test "--size reaches every kind that has one, and no tolerance accepts another shape" {
    ground land.json && pair pair.json
    golden bless --size 8 --maps height,slope
    holds g/land/slope.*.exr '.width == 8'
    run -1 golden check --max-abs 1e9 --html page.html
    said "height.exr: has another shape: 8 x 8"
    said "slope.exr: is no longer made"
    said "same     pair.json"
}

@test "the page stands alone, shows each change thrice, and keeps names as text" {
    name=$'-a "b" <i>&amp;%s {seed} \'$(touch x)`touch x`\\\t*]\n.json'
    ground "$name" && pair 'pair <i>.json' && pair gone.json
    golden bless
    ground "$name" 9 && pair 'pair <i>.json' 2 && mv p/gone.json p/fresh.json
    echo '{ "layers": [ { "type": "<i>" } ] }' >p/bad.json
    run -2 golden check --html 'out %d/page.html'
    said "1 failed, 2 changed, 1 new, 1 missing"
    cd 'out %d'
    grep -F -- '-a &quot;b&quot; &lt;i&gt;&amp;amp;%s {seed} &#39;$(touch x)' page.html
    grep -F '<tr><td>vy<td>' page.html
    run -1 grep -E '<i>[^<]|<script|(src|href)=[^"#]|src="[^d]' page.html
    [[ ! -e x && ! -e ../x ]]
    for panel in Before After Difference; do
        grep -A 6 '<h3>height.exr' page.html | sed -n "s/.*alt=\"$panel\" src=\"[^,]*,\([^\"]*\).*/\1/p" | base64 -d >"$panel.png"
        holds "$panel.png" '.width == 24'
    done
    different Before.png After.png
}

@test "a bless removes only its own files, and leaves alone what is the same or left out" {
    pair a.json && pair b.json && pair c.json && pair d.json
    golden bless
    echo mine | tee g/notes.txt g/a/states.0000000000000000.csv >g/b/picture.png
    kept=$(stat -c '%i %n' g/{c,d}/*)
    pair a.json 2 && rm p/b.json && pair d.json 2
    run -0 golden bless --skip 'd*'
    said "blessed: 1 changed, 1 missing, 1 same"
    [[ $(stat -c '%i %n' g/{c,d}/*) == "$kept" && $(find g -type f | wc -l) == 10 ]]
    [[ $(cat g/notes.txt g/a/states.0000000000000000.csv g/b/*) == $'mine\nmine\nmine' ]]
    run -1 golden check
    said "1 changed, 2 same"
    run -0 golden check --only ./p/a.json --only 'p/[cd]*' --skip p/d.json
    said "2 same"
    rm p/*
    run -2 golden bless
    said "holds no presets"
}

@test "a bless that is stopped or fails at any step leaves the old goldens or the new" {
    pair a.json && pair b.json
    golden bless
    cp -r g old && cp -r p was
    pair a.json 2 && rm p/b.json
    # The mv of that number does not happen, and its caller is sent the signal, if there is one.
    mkdir bin tmp
    printf '%s\n' '#!/bin/sh' 'echo >>moves' '[ "$(wc -l <moves)" = "$AT" ] || exec /bin/mv "$@"' \
        'kill "-$SIGNAL" "$PPID"; exit 1' >bin/mv
    chmod +x bin/mv
    cp -r g new
    AT=0 PATH=$PWD/bin:$PATH golden bless --golden new
    last=$(wc -l <moves)
    for stop in 1:0 "$last:TERM" "$last:0" 1:KILL "$last:KILL"; do
        rm -f moves
        AT=${stop%:*} SIGNAL=${stop#*:} PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp run ! golden bless
        if [[ $stop != *KILL ]]; then
            diff -r old g
            [[ ! $(ls -A tmp) ]]
        fi
        "$ROOT/scripts/golden" check was --golden g "${QUICK[@]}"
    done
    golden bless
    diff -r g new --exclude '.*.tmp'
}

@test "damaged goldens, a later format and bad usage are trouble" {
    pair a.json
    run -2 golden check
    said "bless them first"
    [[ ! -e g ]]
    golden bless
    sed -i 's/$/\r/' g/tellus-golden.txt g/a/*.csv
    golden check
    echo 1 >>"$(echo g/a/*.csv)"
    run -2 golden check
    said "is gone or damaged"
    golden bless
    golden check
    cp g/tellus-golden.txt index
    for case in '1s/1/2/|has format 2' '1d|is no index' 's,states,../../p/a,|txt:3: is damaged'; do
        sed "${case%|*}" index >g/tellus-golden.txt
        run -2 golden bless
        said "${case#*|}"
    done
    cp index g/tellus-golden.txt
    for case in '--html p/a.json|is no page' '--html p/a.json/a.html|cannot be written' '-o a|no flag -o' \
        '--html -|needs a file' '--only b|no preset is called b' '--size|needs a value' '--device gpu|failed   a.json'; do
        read -ra words <<<"${case%|*}"
        run -2 golden check "${words[@]}"
        said "${case#*|}"
    done
}

@test "the project's own goldens are checked and blessed by the same script" {
    mkdir own && cp -r "$ROOT"/golden/{hashes,pictures} own
    export TELLUS_GOLDEN=$PWD/own TELLUS_GOLDEN_ONLY=figure-eight TMPDIR=$PWD
    sed -i 's,.*\(  figure-eight/states\),0000000000000000\1,' own/hashes
    run -1 "$ROOT/scripts/golden" check --device cpu
    said "figure-eight: states.csv: has the hash"
    "$ROOT/scripts/golden" bless --only figure-eight --device cpu
    cmp own/hashes "$ROOT/golden/hashes"
    diff -r own/pictures "$ROOT/golden/pictures"
    [[ $("$ROOT/scripts/golden" check --device cpu) == "2 goldens match" ]]
}

@test "diff compares tables, also in folders, and takes a share as a tolerance" {
    mkdir a b
    printf 't,name,x,y\n0,a,200,0\n' >a/s.csv
    printf 't,name,x,y\r\n0,a,2e2,1\r\n' >b/s.csv
    different a b
    same a b --max-abs 0.5%
    different a b --max-abs 0.4%
    run -1 tellus diff a/s.csv b/s.csv --json
    jq -e '.columns == [{name: "y", line: 2, a: 0, b: 1, max_abs: 1, max_share: 0.005}]' <<<"$output"
    refused 2 "tables have no picture" tellus diff a/s.csv b/s.csv -o d.png
    refused 2 "is for two files" tellus diff a b --panels seen
    for density in 1000 1010; do
        echo '{ "kind": "volume", "size": 16, "layers": [ { "type": "sphere", "density_kg_m3": '$density' } ] }' |
            tellus gen - -o "$density.nrrd"
    done
    same 1000.nrrd 1010.nrrd --max-abs 1% --panels seen
    different 1000.nrrd 1010.nrrd --max-abs 0.9%
    holds seen/difference.png '.width == 16'
    refused 2 "would replace an input" tellus diff seen/before.png seen/after.png --panels seen
    refused 2 "would replace an input" tellus diff seen/before.png seen/after.png -o ./seen/after.png
}

@test "--version gives the release of the tellus that it runs" {
    [[ $("$ROOT/scripts/golden" --version) == "tellus-golden $(tellus --version | cut -d ' ' -f 2)" ]]
    TELLUS=nowhere run -2 "$ROOT/scripts/golden" --version
}

@test "--panels leaves no old difference beside files of two shapes" {
    ground a.json
    tellus gen p/a.json -o a.exr
    tellus gen p/a.json --seed 2 -o b.exr
    tellus gen p/a.json --size 16 -o small.exr
    different a.exr b.exr --panels seen
    different seen/difference.png small.exr --panels seen
    [[ -s seen/difference.png ]]
    different a.exr small.exr --panels seen
    [[ -s seen/after.png && ! -e seen/difference.png ]]
}
