#!/usr/bin/env bats
# A preset or an input is data: it runs nothing, names no output, and cannot keep a job waiting.
# shellcheck disable=SC2016
load helpers

# Text that means something to a shell, printf, a terminal, CSV and paths, as a JSON string.
NASTY='"../$(touch ran)`touch ran`%s%n\u001b[2J\u009b\n,\"'"'"'"'

tiny=(--size 9 --set base_size=0)

# The wall-clock limit only ends a test that has failed.
patiently() {
    timeout 60 "$TELLUS" "$@"
}

extends() {
    echo "{ \"extends\": \"$2\" }" >"$1"
}

is_tame() {
    iconv -f UTF-8 -t UTF-8 "$1" >/dev/null
    run -1 env LC_ALL=C grep -aP '[\x00-\x09\x0b-\x1f\x7f]|\xc2[\x80-\x9f]' "$1"
}

@test "a circle of extends is named, with the way into it" {
    extends a.json a.json
    refused 2 'a.json:1: "extends" goes round in a circle: a.json extends a.json' tellus gen a.json -o a.exr
    mkdir in
    extends a.json b.json
    extends b.json in/c.json
    extends in/c.json ../b.json
    refused 2 'circle: a.json extends b.json extends in/c.json extends in/../b.json' tellus gen a.json -o a.exr
    refused 2 'circle: standard input extends b.json extends in/c.json extends in/../b.json' tellus gen - -o a.exr <a.json
}

@test "a circle through links is named, and one text in two folders is no circle" {
    extends a.json soft.json
    ln -s a.json soft.json
    refused 2 'circle: a.json extends soft.json' tellus gen a.json -o a.exr
    extends b.json here/b.json
    ln -s . here
    refused 2 'circle: b.json extends here/b.json' tellus gen b.json -o a.exr
    mkdir -p one/two
    extends one/two/c.json ../c.json
    ln -s two/c.json one/c.json
    echo '{ "layers": [] }' >c.json
    tellus gen one/two/c.json "${tiny[@]}" -o a.exr
}

@test "a circle is named wherever a preset is" {
    extends a.json b.json
    extends b.json a.json
    circle='circle: a.json extends b.json extends a.json'
    refused 2 "$circle" tellus gen alpine --look a.json -o a.exr
    refused 2 "$circle" tellus erode alpine --preset a.json -o a.exr
    refused 2 "$circle" tellus gen a.json --region 0,0,9000 -o a.exr
    for preset in alpine lens; do
        refused 2 "$circle" tellus bake "$preset" --set 'layers=[{"type": "planet", "preset": "a.json"}]' -o maps
    done
    refused 2 "$circle" tellus orbit earth-moon --set 'bodies=[{"planet": "a.json"}]'
    refused 2 "$circle" tellus orbit earth-moon --set 'bodies=[{"volume": {"extends": "a.json"}}]'
    echo '{ "kind": "system", "bodies": [{ "volume": "self.json" }] }' >self.json
    refused 2 '"volume" names a system' tellus orbit self.json
    echo '{ "kind": "volume", "layers": [{ "type": "planet", "preset": "self.json" }] }' >self.json
    refused 2 'must have "kind": "planet"' tellus bake self.json -o maps
}

@test "extends goes 16 deep" {
    echo '{ "layers": [] }' >0.json
    for i in {1..17}; do
        extends "$i.json" "$((i - 1)).json"
    done
    tellus gen 16.json "${tiny[@]}" -o a.exr
    refused 2 'over 16 deep: 17.json extends 16.json' tellus gen 17.json -o b.exr
}

@test "a pipe or a device that only a file names is refused, and not waited for" {
    mkfifo pipe pipe.obj
    while read -r command preset; do
        echo "$preset" >a.json
        refused 2 'is a pipe or a device' patiently "$command" a.json -o out.png </dev/null
    done <<'PRESETS'
gen { "extends": "pipe" }
gen { "layers": [{ "type": "import", "file": "pipe" }] }
gen { "layers": [{ "type": "import", "file": "/dev/zero" }] }
gen { "layers": [{ "type": "noise", "mask": { "image": "pipe" } }] }
gen { "layers": [{ "type": "planet", "preset": "pipe" }] }
render { "layers": [], "scene": { "stars": { "catalog": "pipe" } } }
render { "kind": "volume", "layers": [{ "type": "mesh", "file": "pipe.obj" }] }
render { "kind": "volume", "layers": [{ "type": "grid", "file": "pipe" }] }
render { "kind": "system", "bodies": [{ "file": "pipe" }] }
PRESETS
    head -c 64 /dev/zero >flat.r32
    mkfifo flat.r32.json
    refused 2 'flat.r32.json: is a pipe' patiently gen flat.r32 -o out.exr
}

@test "a pipe that the command line names is read" {
    tellus gen <(echo '{ "layers": [{ "type": "noise" }] }') "${tiny[@]}" -o a.exr
    mkfifo pipe
    cat a.exr >pipe 3>&- &
    echo '{ "layers": [{ "type": "import" }] }' >a.json
    patiently gen a.json --set layers.import.file=pipe -o b.exr
    same a.exr b.exr
}

@test "names that would become files, channels or members of an archive are refused" {
    for name in "$NASTY" '"../up"' '"/root"' '"."' '"{seed}"' '"%d"' '""'; do
        echo "{ \"layers\": [], \"masks\": { $name: { \"map\": \"slope\" } } }" >a.json
        refused 2 "may become a file's name" tellus bake a.json -o maps
        echo "{ \"layers\": [], \"colors\": [{ \"name\": $name, \"color\": \"#808080\" }] }" >a.json
        refused 2 "a material's name" tellus bake a.json -o maps
    done
    for key in output o report cache command; do
        refused 2 "unknown key \"$key\"" tellus gen alpine --set "$key=elsewhere" -o a.exr
    done
}

@test "ids and descriptions stay text in every file of a terrain, and on the terminal" {
    long=$(printf '€%.0s' {1..50})
    echo "{ \"description\": $NASTY, \"layers\": [{ \"type\": \"noise\", \"id\": $NASTY },
        { \"type\": \"constant\", \"id\": \"$long\" }] }" >a.json
    for target in blender web; do
        tellus bake a.json "${tiny[@]}" --target "$target" -o "out/$target" --report out/report.json &>>said
    done
    for format in obj ply glb stl r16 asc; do
        tellus gen a.json "${tiny[@]}" -o "out/a.$format" &>>said
        tellus info --recipe "out/a.$format" | jq -e ".layers[0].id == $NASTY"
    done
    jq -e "any(.steps[]; .name == $NASTY)" out/report.json
    iconv -f UTF-8 -t UTF-8 out/report.json >/dev/null
    cmp out/blender/import.py "$ROOT/scripts/blender_import.py"
    run -1 grep -a 'touch ran' out/a.{obj,ply,stl,asc}
    run -1 grep -r --exclude='*.json' --exclude='*.exr' --exclude='*.png' --exclude='*.glb' 'touch ran' out
    tellus bake a.json "${tiny[@]}" -o - 2>>said | tar -t >members
    run -1 grep -v '^[a-z0-9_]*\.exr$' members
    tellus gen a.json --until absent -o b.exr 2>>said || true
    tellus gen a.json --set "edges=$NASTY" -o b.exr 2>>said || true
    is_tame said
    [[ $(echo ./*) == './a.json ./members ./out ./said' ]]
}

@test "names stay text in a NRRD and in tables" {
    echo "{ \"kind\": \"volume\", \"size\": 8, \"description\": $NASTY, \"duration_s\": 0,
        \"layers\": [{ \"type\": \"sphere\" }], \"particles\": [{ \"name\": $NASTY, \"orbit_m\": 2000 }] }" >a.json
    tellus gen a.json -o a.nrrd
    tellus info --recipe a.nrrd | jq -e ".description == $NASTY"
    tellus orbit a.json --states volume.csv
    echo "{ \"kind\": \"system\", \"duration\": 0, \"bodies\": [{ \"name\": $NASTY, \"mass\": 1 }] }" >b.json
    tellus orbit b.json --states system.csv
    for table in volume.csv system.csv; do
        python3 -c 'import csv, json, sys
assert {row["name"] for row in csv.DictReader(open(sys.argv[1], newline="", encoding="utf-8"))} == {json.loads(sys.argv[2])}' "$table" "$NASTY"
    done
}

@test "an input's own words do not reach the terminal as they are" {
    oiiotool --create 2x2 1 -d float --chnames $'a\e[2J\xff' -o a.exr
    printf 'NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1 1 1\ncontent: \e[2J\xc2\x9b\nsample units: "\e]0;\xff"\nencoding: ascii\n\n1\n' >a.nrrd
    for file in a.exr a.nrrd; do
        tellus info "$file" &>>said
        tellus info --json "$file" | iconv -f UTF-8 -t UTF-8 | jq -e .hash
    done
    grep -F 'content   ?[2J' said
    is_tame said
}

@test "no name on the command line is a printf format" {
    name='%s%n%9999999d%'
    echo '{ "layers": [{ "type": "noise" }] }' >"$name.json"
    tellus gen "$name.json" "${tiny[@]}" --seeds 1-2 --tiles 2x1 -o "$name{seed}{x}{y}.r16" \
        --report "$name-report" --save-preset "$name{seed}" --cache "$name-cache"
    [[ -f ${name}210.r16.json && -f $name-report && -f ${name}2 ]]
    tellus bake "$name.json" "${tiny[@]}" --maps slope --mesh obj -o "$name"
    [[ -f $name/slope.exr ]]
    tellus gen luna --tile 0/1/0/1 -o "$name{face}{level}{x}{y}.exr"
    [[ -f ${name}0101.exr ]]
    tellus orbit figure-eight --set duration=0.1 --states "$name.csv"
    [[ -f $name.csv ]]
    refused 2 "$name.gone" tellus gen "$name.gone" -o a.exr
}
