#!/usr/bin/env bats
# tellus render on systems, and the frames of tellus orbit.
# shellcheck disable=SC2154
load helpers

# A small planet with air, a rock beside it, and a ship that passes them.
setup_file() {
    cat >"$BATS_FILE_TMPDIR/world.json" <<'JSON'
{ "kind": "system", "duration": 400,
  "bodies": [
    { "name": "sun", "star": true, "radius": 7e8, "position": [1e11, -1e11, 2e10] },
    { "name": "globe", "spin_period": 5000,
      "planet": { "radius_m": 2e4, "mass_kg": 1e17, "layers": [ { "type": "noise", "height_m": 600 } ],
                  "scene": { "air": { "kind": "mars" } } } },
    { "name": "rock", "position": [2e4, -4e4, 0], "velocity": [0, 0, 9],
      "volume": { "size": 12, "layers": [ { "type": "sphere", "radius_m": 5000 } ] } } ],
  "ships": [ { "name": "tug", "position": [-1e4, -6e4, 0], "parts": [ { "mass": 1e6, "size": [4e3, 4e3, 4e3] } ] } ],
  "scene": { "camera": { "position": [0, -1e5, 0], "target": [0, 0, 0] } } }
JSON
}

film() {
    tellus render "$BATS_FILE_TMPDIR/world.json" --resolution 48x27 --samples 2 "$@"
}

# plane FILE CHANNEL X Y
plane() {
    oiiotool "$1" --ch "$2" --cut "1x1+$3+$4" --printstats | awk '/Stats Min/ { print $3 }'
}

@test "an EXR has each thing's number, its distance in the system's units and its normal" {
    film --samples 1 -o a.exr
    true_that "$(plane a.exr object 24 13) == 2 && $(plane a.exr object 42 13) == 3"
    true_that "$(plane a.exr object 10 13) == 4 && $(plane a.exr object 0 0) == 0"
    true_that "near($(plane a.exr Z 24 13), 8e4, 1500) && $(plane a.exr N.Y 24 13) < -0.9"
}

@test "every style draws it, and each differently" {
    last=
    for style in photo clay retro pixel relief map:slope; do
        film --style "$style" -o "$style.png"
        [[ -z $last ]] || different "$last.png" "$style.png"
        last=$style
    done
    film --bits 16 --scale 0.5 -o deep.png
    holds deep.png '.width == 48'
}

@test "a late frame alone is that of the whole run, at any number of threads" {
    moves='scene.keyframes=[{"camera": {"position": [0, -1e9, 0]}, "style": {"name": "clay"}},
        {"at": 0.5, "style": {"name": "photo"}}, {"camera": {"position": [3e4, -6e4, 1e4]}}]'
    film --length 4 --set "$moves" --threads 1 -o all/%d.png
    film --length 4 --set "$moves" --threads 2 --frames 3 -o late/%d.png
    same all/3.png late/3.png
    different all/2.png all/3.png
}

@test "orbit fits 240 frames to the run, and its states do not change them" {
    tellus orbit figure-eight --resolution 48x27 --frames 120 --states a.csv -o orbit.png
    tellus render figure-eight --resolution 48x27 --length 240 --frames 120 -o render.png
    same orbit.png render.png
    tellus orbit figure-eight --states b.csv
    cmp a.csv b.csv
    refused 2 "the frames are 0 to 239" tellus orbit figure-eight --frames 240 -o a.png
}

@test "a longer film takes no more memory, and keeps its exposure" {
    for length in 2 5; do
        film --length "$length" --report "$length.json" -o "$length/%d.png"
    done
    [[ $(jq .peak_bytes 2.json) == $(jq .peak_bytes 5.json) ]]
    jq -e '[.outputs[].ev100] | unique | length == 1' 5.json
}

@test "a saved preset draws the same picture" {
    film --save-preset saved.json -o a.png
    tellus render saved.json --resolution 48x27 --samples 2 -o b.png
    same a.png b.png
}

@test "the Moon's shadow crosses the Earth in earth-moon" {
    bare='{"radius_m": 6371000, "layers": []}'
    for time in 400000 418200; do
        tellus render earth-moon --set "bodies.Earth.planet=$bare" --set "bodies.Moon.planet=${bare/6371000/1737400}" \
            --set "scene.start_s=$time" \
            --set 'scene.camera={"follow":"Earth","axes":"system","position":[2e7,6.507e6,1.15e6],"target":[0,0,1.15e6],"fov_deg":2}' \
            --resolution 9x9 --samples 1 -o "$time.exr"
    done
    true_that "$(plane 418200.exr G 4 4) < 0.02 * $(plane 400000.exr G 4 4)"
}

@test "a camera under a planet's ground is told so, once" {
    run -0 film --length 2 --set 'scene.camera.position=[0,-1e4,0]' -o %d.png
    [[ $(grep -c "under the ground of globe" <<<"$output") == 1 ]]
}

@test "what a system cannot show is refused" {
    refused 2 "no body here is a planet" tellus render figure-eight --style relief -o a.png
    refused 2 "only a terrain has that map" film --style map:wear -o a.png
    refused 2 'unknown key "covr"' film --set bodies.globe.planet.scene.clouds.covr=1 -o a.png
    refused 2 "--at is for planets" film --at 1,2 -o a.png
}
