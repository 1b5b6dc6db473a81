#!/usr/bin/env bats
# The JSON Schema, judged by python3-jsonschema and held to what the program accepts.

load helpers

setup_file() {
    export SCHEMA=$BATS_FILE_TMPDIR/schema.json
    tellus help --schema >"$SCHEMA"
}

# with_schema CODE [ARGUMENT...]. Debian's own Python is the one that has Debian's packages.
with_schema() {
    /usr/bin/python3 -c "import json, os, sys, jsonschema
schema = json.load(open(os.environ['SCHEMA']))
validator = jsonschema.Draft7Validator(schema)
$1" "${@:2}"
}

# all_are valid|invalid FILE...
all_are() {
    with_schema "
errors = {name: jsonschema.exceptions.best_match(validator.iter_errors(json.load(open(name)))) for name in sys.argv[2:]}
wrong = [f'{name}: {error and error.message}' for name, error in errors.items() if bool(error) == (sys.argv[1] == 'valid')]
sys.exit('\n'.join(wrong) or 0)" "$@"
}

# Each line of standard input as a file N.json.
lines_save() {
    awk '{ print > (NR ".json") }'
}

@test "the schema is valid, its examples and defaults suit it, and no object or list in it is left open" {
    with_schema "
validator.check_schema(schema)
def walk(node, path):
    if isinstance(node, list):
        for item in node:
            walk(item, path)
    if not isinstance(node, dict):
        return
    for sample in node.get('examples', []) + ([node['default']] if 'default' in node else []):
        validator.evolve(schema=node).validate(sample)
    if 'description' in node and node.get('type') in ('object', 'array') and path[-1] != 'piped_from':
        assert {'properties', 'additionalProperties', 'items'} & set(node), path
    for key, part in node.items():
        if key not in ('examples', 'default'):
            walk(part, path + [key])
walk(schema, [])"
    jq -e '.definitions["terrain.layer.thermal"].properties.opacity |
        .minimum == 0 and .maximum == 1 and .default == 1 and (.description | startswith("How much"))' "$SCHEMA"
}

@test "every preset in the project validates, and so do saved ones of each kind" {
    layered >layered.json
    tellus gen layered.json -o a.exr --save-preset saved-layered.json
    tellus gen a.exr -o b.exr --save-preset saved-import.json
    tellus gen badlands --size 16 --no-simulation -o a.exr --save-preset saved-terrain.json
    tellus gen luna --size 16 -o a.exr --save-preset saved-planet.json
    tellus gen luna --region 0,0,1000 --size 16 --set base_size=16 -o a.exr --save-preset saved-region.json
    tellus gen lens --size 16 -o a.nrrd --save-preset saved-volume.json
    tellus orbit station --set duration=1 --states a.csv --save-preset saved-system.json
    all_are valid ./*.json "$ROOT"/{presets,golden/gallery,golden/twins}/*.json
}

@test "a preset that extends another may state only what it changes" {
    tellus presets dunes >base
    lines_save <<'JSON'
{ "extends": "alpine", "layers": [ { "id": "valleys", "max_slope_deg": 36 }, { "id": "twists", "type": "warp", "before": "gullies" } ] }
{ "extends": "alpine", "scene": null, "extent_m": null, "layers": [ { "id": "valleys", "mask": null, "steps": null } ] }
{ "extends": "./base", "seed": 3, "colors": [ { "color": [0, 0.5, 1] }, { "ramp": [[0, "#000000"], [9, [1, 1, 1]]] } ] }
{ "extends": "luna", "radius_m": 900000, "layers": [ { "id": "craters", "enabled": false } ] }
JSON
    for file in [0-9].json; do
        tellus gen "$file" --size 16 --no-simulation -o a.exr
    done
    jq '{extends: "figure-eight", bodies: [{name: .bodies[0].name, remove: true}, {name: .bodies[1].name, mass: 2}]}' \
        "$ROOT/presets/figure-eight.json" >system.json
    tellus orbit system.json --set duration=0.1 --states a.csv
    all_are valid ./*.json
}

@test "misspelt keys, wrong types and values out of range fail in the schema as in the program" {
    lines_save <<'JSON'
{ }
{ "layers": [], "sede": 1 }
{ "layers": [], "seed": 1.5 }
{ "layers": [], "seed": null }
{ "layers": [], "size": [1, 2, 3] }
{ "layers": [], "edges": "round" }
{ "layers": [], "$schema": 7 }
{ "layers": [], "kind": "moon" }
{ "layers": [ { "type": "nosie" } ] }
{ "layers": [ { "id": "a" } ] }
{ "layers": [ { "type": "noise", "opacity": 2 } ] }
{ "layers": [ { "type": "noise", "height_m": "tall" } ] }
{ "layers": [ { "type": "noise", "angle_deg": 30 } ] }
{ "layers": [ { "type": "noise", "before": "a" } ] }
{ "layers": [ { "type": "import" } ] }
{ "layers": [ { "type": "group", "layers": [ { "type": "thermal", "stpes": 1 } ] } ] }
{ "layers": [ { "type": "noise", "mask": { "map": "slop" } } ] }
{ "layers": [ { "type": "noise", "mask": { "from": 1 } } ] }
{ "layers": [ { "type": "noise", "mask": [ { "any": [ { "noise": "perlin", "fdae": 1 } ] } ] } ] }
{ "layers": [ { "type": "ridge", "curve": [ { "points": [[0, 0], [1, 1]], "clsoed": true } ] } ] }
{ "layers": [ { "type": "sculpt", "strokes": [ { "points": [[0, 0]], "brush": "dig" } ] } ] }
{ "layers": [ { "type": "wind", "winds": [ { "share": 1 } ] } ] }
{ "layers": [], "masks": { "a b": { "map": "slope" } } }
{ "layers": [], "colors": { "rock": "grey" } }
{ "layers": [], "colors": [ { "ramp": [[0, "red"], [1, "#ffffff"]] } ] }
{ "layers": [], "scene": { "camera": { "fov_deg": 200 } } }
{ "layers": [], "scene": { "style": { "name": "oil" } } }
{ "layers": [], "scene": { "keyframes": [ { "sun": { "elevaton_deg": 1 } } ] } }
{ "kind": "planet", "edges": "wrap" }
{ "kind": "planet", "layers": [ { "type": "droplet" } ] }
{ "kind": "volume", "layers": [ { "type": "sphere", "opacity": 1 } ] }
{ "kind": "volume", "edits": [ { "type": "caves" } ] }
{ "kind": "volume", "layers": [ { "type": "sphere" } ], "walker": { "moves": [ { "jmup": true } ] } }
{ "kind": "system", "layers": [] }
{ "kind": "system", "bodies": [ { "mass": -1 } ] }
{ "kind": "system", "bodies": [ { "planet": { "extends": "luna", "radius": 1 } } ] }
{ "kind": "system", "ships": [ { "parts": [ { "shape": "box" } ] } ] }
{ "extends": "alpine", "layers": [ { "id": "valleys", "max_slop_deg": 36 } ] }
{ "extends": "alpine", "radius_m": 1000 }
{ "extends": "luna", "seed": "one" }
JSON
    all_are invalid ./*.json
    for file in ./*.json; do
        echo "$file"
        run -2 tellus render "$file" --resolution 8x8 -o a.png
        [[ $output == "tellus: $file:"* ]]
    done
}

@test "a preset's \$schema changes nothing" {
    layered >plain.json
    jq '{"$schema": "preset.schema.json"} + .' plain.json >marked.json
    all_are valid marked.json
    tellus gen plain.json -o plain.exr
    tellus gen marked.json -o marked.exr
    cmp plain.exr marked.exr
}
