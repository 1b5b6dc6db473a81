#!/usr/bin/env bats
# The sun's almanac and star catalogues, as the commands take them.
# shellcheck disable=SC2154
load helpers

# plain SCENE: a preset of level ground, seen from above it, with these members of `scene` too.
plain() {
    echo '{ "size": 16, "layers": [ { "type": "constant" } ], "scene": {
        "camera": { "position_m": [0, 0, 500], "target_m": [0, -1000, 1000], "fov_deg": 90 },'
    echo "$1 } }"
}

# shoot INPUT OUTPUT FLAG...
shoot() {
    tellus render "$1" -o "$2" --resolution 96x96 --samples 1 "${@:3}"
}

catalogue() {
    echo 'id,proper,ra,dec,dist,mag,ci
0,Sol,0,0,0,-26.7,0.656
1,,6,-5,10,-1,1.5
2,,5,5,100000,0,0'
}

WINTER='"sun": { "date": "2026-01-18", "hour": 22 }'

@test "the way of placing the sun that is given last wins, and is what a recipe keeps" {
    plain '"sun": { "azimuth_deg": 10, "elevation_deg": 60 }' >angles.json
    plain '"sun": { "hour": 17.5 }' >hour.json
    shoot angles.json angles.png
    shoot hour.json hour.png
    different angles.png hour.png

    shoot angles.json a.png --set scene.sun.hour=17.5 --save-preset saved.json
    same a.png hour.png
    jq -e '.scene.sun | has("azimuth_deg") | not' saved.json
    shoot hour.json b.png --set scene.sun.azimuth_deg=10 --set scene.sun.elevation_deg=60 \
        --save-preset saved.json
    same b.png angles.png
    shoot saved.json c.png
    same c.png angles.png

    echo '{ "extends": "hour.json", "scene": { "sun": { "azimuth_deg": 10, "elevation_deg": 60 } } }' >child.json
    shoot child.json d.png
    same d.png angles.png
}

@test "in one place the almanac wins, with a notice" {
    plain '"sun": { "hour": 17.5 }' >hour.json
    plain '"sun": { "elevation_deg": 60, "hour": 17.5 }' >both.json
    shoot hour.json hour.png
    run -0 shoot both.json both.png
    [[ $output == *"azimuth and elevation are unused"* ]]
    same both.png hour.png
}

@test "keyframes outrank the other way, and a frame of a time-lapse is that hour's still" {
    local fixed='"film": { "ev100": -9 }'
    plain "$fixed"', "sun": { "hour": 25 }' >still.json
    plain "$fixed"', "sun": { "elevation_deg": 60 }, "keyframes": [
        { "frame": 0, "sun": { "hour": 23 } }, { "frame": 1, "sun": { "hour": 25 } } ]' >lapse.json
    shoot still.json still.png
    shoot lapse.json 'f/%d.png'
    different f/0.png f/1.png
    same f/1.png still.png

    plain '"sun": { "hour": 12 }, "keyframes": [ { "sun": { "elevation_deg": 5 } } ]' >a.json
    shoot a.json 'g/%d.png' --length 2 --save-preset saved.json
    jq -e '.scene.sun | has("hour") | not' saved.json
}

@test "an impossible date is refused by name" {
    plain '"sun": { "date": "2026-02-30" }' >a.json
    refused 2 'a.json:3: scene.sun: "date" is "2026-02-30", but that month has days 1 to 28' \
        shoot a.json a.png
    refused 2 'as in "2026-06-21"' shoot a.json a.png --set scene.sun.date=21/06/2026
    shoot a.json a.png --set scene.sun.date=2028-02-29
}

@test "a catalogue is found beside its preset, and through recipes, looks and state files" {
    mkdir -p looks/data
    catalogue >looks/data/hyg.csv
    plain "$WINTER"', "stars": { "catalog": "data/hyg.csv" }' >looks/a.json
    plain "$WINTER" >procedural.json
    shoot looks/a.json a.png --save-preset saved/deep/a.json
    shoot procedural.json procedural.png
    different a.png procedural.png

    [[ $(jq -r .scene.stars.catalog saved/deep/a.json) == ../../looks/data/hyg.csv ]]
    shoot saved/deep/a.json b.png
    same a.png b.png
    shoot procedural.json c.png --look looks/a.json
    same a.png c.png
    tellus gen looks/a.json --with-state -o states/a.exr
    tellus gen states/a.exr --with-state -o again.exr
    shoot again.exr d.png
    same a.png d.png
    tellus gen looks/a.json -o - | shoot - e.png
    same a.png e.png
    gzip -c looks/data/hyg.csv >hyg.csv.gz
    shoot procedural.json f.png --set scene.stars.catalog=hyg.csv.gz
    same a.png f.png

    echo '3,,7,0,5,1,0' >>looks/data/hyg.csv
    run -0 shoot saved/deep/a.json g.png
    [[ $output == *"hyg.csv has changed since the preset was written"* ]]
}

@test "heights that were moved away from their catalogue are drawn under procedural stars" {
    catalogue >hyg.csv
    plain "$WINTER"', "stars": { "catalog": "hyg.csv" }' >a.json
    plain "$WINTER" >procedural.json
    tellus gen a.json --with-state -o a.exr
    rm hyg.csv
    run -0 shoot a.exr a.png
    [[ $output == *"the stars are procedural, since hyg.csv is missing"* ]]
    shoot procedural.json procedural.png
    same a.png procedural.png
    refused 2 "a.json:3: scene.stars.catalog: hyg.csv: cannot read" shoot a.json b.png
}

@test "a bad catalogue is refused by its line, and no report replaces a good one" {
    catalogue >hyg.csv
    plain '"stars": { "catalog": "hyg.csv" }' >a.json
    refused 2 "would replace an input" shoot a.json a.png --report hyg.csv
    echo '3,,187.5,0,5,1,0' >>hyg.csv
    refused 2 'hyg.csv:5: ra is "187.5", but must be hours' shoot a.json a.png
}

@test "an observer moves among stars with distances, and is refused without them" {
    catalogue >hyg.csv
    echo '[ { "RA": "06h 00m 00s", "Dec": "-05° 00′ 00″", "V": "-1" } ]' >bright.json
    plain "$WINTER" >a.json
    local away='scene.stars.observer_pc=[2,0,0]'
    shoot a.json home.png --set scene.stars.catalog=hyg.csv
    shoot a.json away.png --set scene.stars.catalog=hyg.csv --set "$away"
    different home.png away.png
    refused 2 "needs distances, and bright.json gives none" \
        shoot a.json a.png --set scene.stars.catalog=bright.json --set "$away"
    refused 2 "needs distances, and the procedural sky gives none" shoot a.json a.png --set "$away"
    refused 2 "needs distances" shoot a.json '%d.png' \
        --set 'scene.keyframes=[ { "stars": { "observer_pc": [2, 0, 0] } } ]'
}

@test "keyframes step through dates" {
    plain '"sun": { "hour": 12 }, "air": { "kind": "earth" }' >a.json
    shoot a.json f/%d.png --length 3 --set scene.film.ev100=14 \
        --set 'scene.keyframes=[{"sun": {"date": "2026-01-01"}}, {"sun": {"date": "2026-05-01"}}]'
    shoot a.json march.png --length 3 --frames 1 --set scene.film.ev100=14 --set scene.sun.date=2026-03-02
    same f/1.png march.png
    different f/0.png march.png
    different f/2.png march.png
}

@test "keyframes cut from one catalogue to another, and recipes keep their paths" {
    mkdir looks
    catalogue >looks/few.csv
    { catalogue && awk 'BEGIN { for (i = 0; i < 40000; i++) print i + 3 ",," i % 240 / 10 "," i % 170 - 85 ",50,7,0" }'; } >looks/many.csv
    local names=("" few.csv many.csv few.csv "") frame
    plain "$WINTER"', "film": { "ev100": -6 }, "length": 5' >looks/still.json
    jq '.scene.keyframes = ($ARGS.positional | map({stars: {catalog: .}}))' looks/still.json \
        --args "${names[@]}" >looks/a.json
    shoot looks/a.json f/%d.png --save-preset saved/a.json
    for frame in "${!names[@]}"; do
        shoot looks/still.json alone.png --frames "$frame" \
            --set "scene.stars.catalog=\"${names[frame]:+looks/}${names[frame]}\""
        same "f/$frame.png" alone.png
    done
    different f/0.png f/1.png
    different f/1.png f/2.png

    jq -e '[.scene.keyframes[].stars.catalog][:2] == ["", "../looks/few.csv"]' saved/a.json
    tellus gen saved/a.json --with-state -o states/a.exr
    shoot states/a.exr g/%d.png
    diff -r f g
    shoot saved/a.json a.png --frames 1 --set 'scene.stars.observer_pc=[2,0,0]'
    different a.png f/1.png
    refused 2 "would replace an input" shoot saved/a.json g/%d.png --report looks/many.csv
    echo '3,,7,0,5,1,0' >>looks/few.csv
    run -0 shoot saved/a.json g/%d.png
    [[ $output == *"few.csv has changed since the preset was written"* ]]
    catalogue >looks/few.csv
    rm looks/many.csv
    refused 2 "scene.keyframes[2].stars.catalog: " shoot saved/a.json g/%d.png
    jq '.scene.keyframes = [range(257) | {frame: ., stars: {catalog: "few.csv"}}]' looks/still.json >looks/b.json
    refused 2 "may name a catalogue 256 times" shoot looks/b.json g/%d.png
}

@test "the Bright Star Catalogue shows by night and not by day" {
    needs_data
    local real=(--set "scene.stars.catalog=$TELLUS_TEST_DATA/stars/bsc5-short.json")
    local none=(--set scene.stars.brightness=0)
    plain "$WINTER"', "stars": { "milky_way": 0, "glow_cd_m2": 0.0002 }' >a.json
    shoot a.json night.png "${real[@]}"
    shoot a.json empty.png "${none[@]}"
    different night.png empty.png
    shoot a.json day.png "${real[@]}" --set scene.sun.hour=12
    shoot a.json empty.png "${none[@]}" --set scene.sun.hour=12
    same day.png empty.png
}

@test "only render reads the catalogue" {
    plain '"stars": { "catalog": "missing.csv" }' >a.json
    tellus gen a.json -o out/a.exr --save-preset out/a.json
    tellus bake a.json -o maps --maps slope
    [[ $(jq -r .scene.stars.catalog out/a.json) == ../missing.csv ]]
}

@test "a cloudy still is lit once for its meter and its picture, and a sequence anew as its clouds move" {
    lightings() {
        tellus render alpine --size 32 --resolution 48x27 --samples 1 --report - "$@" |
            jq -c '[.kernels[] | select(.name == "cloud_shade_fill" or .name == "ambient_shine").launches]'
    }
    [[ $(lightings -o a.png) == "[1,1]" ]]
    lightings --length 3 --set scene.film.ev100=13 -o 'f/%d.png' | jq -e '. == [3, 3]'
}
