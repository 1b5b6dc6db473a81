#!/usr/bin/env bats
# tellus orbit on volumes, and what is asked of every volume.
# shellcheck disable=SC2154,SC2016
load helpers

# ball MORE_KEYS
ball() {
    echo '{ "kind": "volume", "size": 32, "extent_m": 120,
      "layers": [ { "type": "sphere", "radius_m": 40, "density_kg_m3": 8.76e8 } ]'"${1:+, $1} }"
}

walk() {
    ball '"walker": { "pitch_deg": -30, "moves": [ { "duration_s": 0.5, "walk_m_s": 3 }, { "jump_m_s": 3 } ] },
      "particles": [ { "name": "ball", "time_s": 0.25 } ],
      "edits": [ { "time_s": 0.4, "at": "walker", "type": "sphere", "op": "dig", "radius_m": 2 } ]'
}

tiny=(--resolution 48x27 --samples 1)

@test "states have a header, round times, and their last rows at the end" {
    walk >walk.json
    tellus orbit walk.json --states out/walk.csv --every 0.1 --report report.json
    [[ $(head -n 1 out/walk.csv) == t,name,x,y,z,vx,vy,vz,grounded ]]
    [[ $(sed -n 2,6p out/walk.csv | cut -d , -f 1,2 | xargs) == '0,walker 0.1,walker 0.2,walker 0.3,walker 0.3,ball' ]]
    [[ $(tail -n 2 out/walk.csv | cut -d , -f 1,2 | xargs) == '1.5,walker 1.5,ball' ]]
    jq -e '.outputs[0].path == "out/walk.csv" and .field != null' report.json
    tellus orbit walk.json --every 0.7 --threads 1 | tail -n 2 | diff - <(tail -n 2 out/walk.csv)
}

@test "a saved preset gives the same states" {
    walk | tellus orbit - --states a.csv --save-preset saved.json
    tellus orbit saved.json | cmp - a.csv
}

@test "with nothing else to move, the camera makes one orbit" {
    ball | tellus orbit - >states.csv
    awk -F , 'NR == 2 { x = $3 } NR > 1 { r = sqrt($3^2 + $4^2 + $5^2) / x; if (r < 0.999 || r > 1.001 || $2 != "camera") exit 1
        if ($3 < -0.99 * x) far = 1 } END { exit !(far && $3 > 0.999 * x) }' states.csv
    ball | tellus orbit - "${tiny[@]}" --length 4 -o %d.png
    different 0.png 2.png --rms 1
}

@test "a bubble's particle flies for seconds, and a walker on too large a body is told to use one" {
    [[ $(tellus orbit - <<<'{ "kind": "volume", "size": 8, "bubble": {} }' | tail -n 1) == 10,camera,* ]]
    run -0 --separate-stderr tellus orbit - <<<'{ "kind": "volume", "size": 8, "walker": {},
      "layers": [ { "type": "sphere", "radius_m": 6371000 } ] }'
    [[ $stderr == *'make the body a "bubble"'* ]]
}

@test "from far above, trees do not spread into a sheet" {
    echo '{ "kind": "volume", "size": 16, "extent_m": 64, "bubble": { "follows": false },
      "layers": [ { "type": "noise" }, { "type": "biomes" }, { "type": "trees" } ],
      "scene": { "camera": { "position_m": [0, -100, 600], "target_m": [0, 0, 0] }, "film": { "ev100": 14 } } }' >woods.json
    tellus render woods.json --resolution 320x180 --samples 1 -o woods.png
    tellus render woods.json --resolution 320x180 --samples 1 --set layers.trees.enabled=false -o bare.png
    same woods.png bare.png --rms 30 # a sheet over the ground gives over 100
}

@test "bench gives a volume its usual size, even from a pipe or an OBJ" {
    ball | tellus bench - --repeats 1 --json | jq -e '.rows[0].size == 128'
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'v 0 0 1' 'f 1 3 2' 'f 1 2 4' 'f 1 4 3' 'f 2 3 4' >corner.obj
    tellus bench corner.obj --repeats 1 --json | jq -e '.rows[0].size == 128'
}

@test "a name stays text" {
    ball '"duration_s": 0, "particles": [ { "name": "=1+1", "orbit_m": 50 }, { "name": "a, \"b\"", "orbit_m": 50 } ]' |
        tellus orbit - >states.csv
    [[ $(sed -n 2p states.csv) == "0,'=1+1,"* && $(sed -n 3p states.csv) == '0,"a, ""b""",'* ]]
}

@test "orbit films a walk to its end, and a late frame alone equals that of the run" {
    walk >walk.json
    tellus orbit walk.json "${tiny[@]}" --fps 4 -o all/%d.png --states all/states.csv
    [[ -f all/5.png && ! -e all/6.png && -s all/states.csv ]]
    tellus orbit walk.json "${tiny[@]}" --fps 4 --frames 4 -o late.png
    cmp all/4.png late.png
    tellus orbit walk.json "${tiny[@]}" --fps 4 --frames 4 --set 'edits=[]' --set duration_s=1.5 -o undug.png
    different late.png undug.png
}

@test "an orbit's length, states and frames come from one solve" {
    ball | tellus orbit - "${tiny[@]}" --length 2 -o %d.png --states states.csv --report report.json
    jq -e '[.kernels[] | select(.name == "cells_weigh" or .name == "nodes_load") | .launches] == [1, 1]' report.json
}

@test "empty space, cut-off mass and an aim at the sky are told of" {
    run -0 --separate-stderr tellus orbit - <<<'{ "kind": "volume", "size": 8 }'
    [[ $stderr == *"no mass to orbit"* && ${#lines[@]} == 2 && $output != *nan* ]]
    ball >ball.json
    run -0 --separate-stderr tellus orbit ball.json --set extent_m=60 --set duration_s=1
    [[ $stderr == *"matter reaches past the grid"* && ${#stderr_lines[@]} == 1 ]]
    run -0 --separate-stderr tellus orbit ball.json --set duration_s=1
    [[ -z $stderr ]]
    walk >walk.json
    run -0 --separate-stderr tellus orbit walk.json --set walker.pitch_deg=60
    [[ $stderr == *"edits[0] is left out"* && ${#stderr_lines[@]} == 1 ]]
}

@test "what cannot be done is refused, and changes no file" {
    ball >ball.json
    walk >walk.json
    refused 2 'has no states' tellus orbit dunes
    refused 2 'would replace an input' tellus orbit ball.json --states ball.json
    refused 2 'give --states' tellus orbit ball.json -o states.csv
    refused 2 'need -o' tellus orbit ball.json --resolution 64x36
    refused 2 'need -o' tellus orbit ball.json --format json
    refused 2 'set a longer tick_s' tellus orbit walk.json --set duration_s=1e9
    refused 2 'set a longer tick_s' tellus bake ball.json --set 'particles=[{"orbit_m":60}]' --time 1e10 -o maps
    refused 2 'set a longer tick_s' tellus render ball.json --set 'particles=[{"orbit_m":60}]' --set scene.start_s=1e10 -o a.png
    refused 2 'give a longer time' tellus orbit walk.json --every 1e-12 --states s.csv
    refused 2 'needs {seed}' tellus orbit ball.json --seeds 1-2 --states s.csv
    refused 2 'cannot be eroded' tellus erode ball.json -o a.exr
    refused 2 'from 8 to 1024' tellus bake ball.json --size 2000 -o maps
    refused 2 'is a layer of terrains' tellus bake ball.json --set 'layers=[{"type":"droplet"}]' -o maps
    refused 2 'is a layer of volumes' tellus gen dunes --set 'layers=[{"type":"sphere"}]' -o a.exr
    refused 2 'is for a volume' tellus bake dunes --time 3 -o maps
}
