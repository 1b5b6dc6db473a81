#!/usr/bin/env bats
# tellus orbit on terrains and planets, and a system's camera, trails and labels.
# shellcheck disable=SC2154,SC2016
load helpers

tiny=(--resolution 64x36 --samples 1)

moon() {
    echo '{ "kind": "planet", "radius_m": 1e6, "mass_kg": 1e22,
      "layers": [ { "type": "noise", "feature_m": 2e5, "finest_m": 2e4, "height_m": 5000 } ] }' >moon.json
}

# extremes FILE EXPRESSION: its least and greatest, of the radius r, the speed v and the columns.
extremes() {
    awk -F, 'NR > 1 {
        r = sqrt($3 ^ 2 + $4 ^ 2 + $5 ^ 2); v = sqrt($6 ^ 2 + $7 ^ 2 + $8 ^ 2); it = '"$2"'
        if (NR == 2 || it < low) low = it
        if (NR == 2 || it > high) high = it
    } END { printf "%.12g %.12g\n", low, high }' "$1"
}

@test "orbit circles a terrain, unless the scene moves the camera itself" {
    small orbit "${tiny[@]}" --length 4 --frames 1 -o orbit.png
    small render "${tiny[@]}" --length 4 --frames 1 --path turntable -o turntable.png
    same orbit.png turntable.png
    keys='scene.keyframes=[{"camera":{"heading_deg":0}},{"camera":{"heading_deg":90}}]'
    small orbit "${tiny[@]}" --length 4 --frames 1 --set "$keys" -o own.png
    small render "${tiny[@]}" --length 4 --frames 1 --set "$keys" -o keyed.png
    same own.png keyed.png
}

@test "a planet's orbit keeps Kepler's laws, and starts over --at" {
    moon
    tellus orbit moon.json --at 0,90 --set scene.orbit.periapsis_m=1e5 --set scene.orbit.apoapsis_m=9e5 \
        --set scene.orbit.inclination_deg=30 --set scene.orbit.anomaly_deg=0 --every 5 >states.csv
    [[ $(head -n 1 states.csv) == t,name,x,y,z,vx,vy,vz ]]
    IFS=, read -r _ name x y _ vx _ vz < <(sed -n 2p states.csv)
    true_that "\"$name\" == \"camera\" && near($x, 0, 1e-6) && near($y, 1.1e6, 1e-6) && $vx < 0 && $vz > 0"
    read -r low high < <(extremes states.csv r)
    true_that "near($low, 1.1e6, 1) && near($high, 1.9e6, 1)"
    read -r low high < <(extremes states.csv '(6.6743e11 / r - v * v / 2) * 3e6 / 6.6743e11')
    true_that "near($low, 1, 1e-9) && near($high, 1, 1e-9)"
    read -r low high < <(extremes states.csv '$5 / r')
    true_that "near($high, 0.5, 1e-5)"
    true_that "near($(tail -n 1 states.csv | cut -d, -f1), 6.283185307179586 * sqrt(1.5e6 ^ 3 / 6.6743e11), 1e-6)"
}

@test "a height gives a circle, a pace the time, and a latitude out of reach a notice" {
    moon
    run -0 --separate-stderr tellus orbit moon.json --at 50,0 --set scene.camera.height_m=2e5 \
        --set scene.pace=10 --set scene.orbit.inclination_deg=180 --states states.csv
    [[ $stderr == *"does not reach latitude 50"* && $(tail -n 1 states.csv) == 100,camera,* ]]
    read -r low high < <(extremes states.csv r)
    true_that "near($low, 1.2e6, 1e-3) && near($high, 1.2e6, 1e-3)"
    read -r low high < <(extremes states.csv '$7')
    true_that "$high < 0"
}

@test "most of the usual orbit is lit, and a late frame alone equals that of the run" {
    moon
    tellus orbit moon.json "${tiny[@]}" --length 8 -o all/%d.png --save-preset saved.json
    tellus orbit moon.json "${tiny[@]}" --length 8 --frames 7 -o late.png
    same late.png all/7.png
    tellus render saved.json "${tiny[@]}" --frames 7 -o again.png
    same again.png all/7.png
    lit=0
    for frame in all/*.png; do
        lit=$((lit + ($(pixel "$frame" 32 22) > 40 && $(pixel "$frame" 32 1) < 40)))
    done
    ((lit >= 5))
}

@test "orbit refuses what it cannot fly or write" {
    moon
    refused 2 'would meet the ground' tellus orbit moon.json --set scene.camera.height_m=500
    refused 2 'would meet the ground' tellus render moon.json --path orbit --set scene.orbit.periapsis_m=0 "${tiny[@]}" -o %d.png
    refused 2 'under the least height' tellus orbit moon.json --set scene.orbit.periapsis_m=2e5 --set scene.orbit.apoapsis_m=1e5
    refused 2 'has no states' tellus orbit moon.json --set scene.path=descent
    refused 2 'has no states' tellus orbit dunes --states a.csv -o %d.png
    refused 2 'is for planets' tellus render dunes --path orbit -o %d.png
    refused 2 'is for planets' tellus render lens --path orbit -o %d.png
    for input in moon.json lens figure-eight; do
        refused 2 'one of the frames' tellus orbit "$input" --states f0.png -o f%d.png
    done
}

@test "a system's keys earn a notice on other kinds" {
    moon
    run -0 --separate-stderr tellus render moon.json "${tiny[@]}" --set scene.camera.follow=a -o a.png
    [[ $stderr == *"scene.camera.follow is for systems"* ]]
}

@test "a late frame of a system alone has the trails and labels of the whole run" {
    film=(figure-eight --resolution 160x90 --samples 1 --length 6 --set scene.labels.clock=true
        --set scene.labels.show=true --set 'scene.warp=[{"at":0.5,"time":1}]' --path turntable)
    tellus orbit "${film[@]}" -o all/%d.png --states warped.csv
    tellus orbit "${film[@]}" --frames 4 -o late.png
    same late.png all/4.png
    for key in trails labels; do
        tellus orbit "${film[@]}" --frames 4 --set "scene.$key.show=false" -o bare.png
        different bare.png late.png
    done
    tellus orbit figure-eight | cmp - warped.csv
}

@test "in pixel art, trails and labels keep to the coarse grid" {
    still=(figure-eight --style pixel --set scene.start_s=3 --set scene.labels.clock=true)
    tellus render "${still[@]}" --resolution 160x90 --set scene.style.pixel_size=1 -o small.png
    tellus render "${still[@]}" --resolution 480x270 --set scene.style.pixel_size=3 -o large.png
    gdal_translate -q -outsize 480 270 -r nearest small.png enlarged.png
    same large.png enlarged.png
}

@test "a body's own preset is saved with the system, and is never written over" {
    moon
    mkdir in
    mv moon.json in
    echo '{ "kind": "system", "bodies": [ { "name": "moon", "planet": "moon.json" },
      { "name": "probe", "around": "moon", "orbit": { "a": 2e6 } } ] }' >in/system.json
    refused 2 'would replace an input' tellus orbit in/system.json --states in/moon.json
    tellus orbit in/system.json --states a.csv --save-preset saved.json
    rm in/moon.json
    tellus orbit saved.json | cmp - a.csv
}

@test "a later follow or distance takes the place of a preset's own view" {
    echo '{ "extends": "figure-eight", "scene": { "camera": { "follow": "a", "look_at": "b", "position": [0, 0, 3] } } }' >own.json
    tellus render own.json "${tiny[@]}" --set scene.camera.follow=b --save-preset - -o a.png |
        jq -e '.scene.camera | .follow == "b" and .look_at == null and .position == null'
    tellus render own.json "${tiny[@]}" --set scene.camera.distance=2 --save-preset - -o a.png |
        jq -e '.scene.camera | .look_at == "b" and .position == null'
}
