#!/usr/bin/env bats
# tellus render on volumes.
# shellcheck disable=SC2154
load helpers

setup_file() {
    cat >"$BATS_FILE_TMPDIR/world.json" <<'JSON'
{ "kind": "volume", "size": 16, "extent_m": 128, "c": 120,
  "layers": [ { "type": "sphere", "radius_m": 40, "density_kg_m3": 8.8e8 },
              { "type": "noise", "feature_m": 30, "height_m": 2, "octaves": 2 } ],
  "walker": { "pitch_deg": -30, "moves": [ { "duration_s": 1, "walk_m_s": 2 },
                                           { "duration_s": 2, "jump_m_s": 3, "turn_deg": 20 } ] },
  "edits": [ { "time_s": 0.5, "at": "walker", "type": "sphere", "op": "dig", "radius_m": 1 } ] }
JSON
}

film() {
    tellus render "$BATS_FILE_TMPDIR/world.json" --resolution 32x18 --samples 1 "$@"
}

# plane FILE CHANNEL X Y
plane() {
    oiiotool "$1" --ch "$2" --cut "1x1+$3+$4" --printstats | awk '/Stats Min/ { print $3 }'
}

KEYFRAMES='scene.keyframes=[
    {"camera": {"position_m": [0, -200, 0]}, "style": {"name": "clay"}},
    {"at": 0.5, "style": {"name": "photo"}},
    {"camera": {"position_m": [90, 0, 30]}}]'

@test "a late frame alone is that frame of the whole run: riding, on every path and with keyframes" {
    for motion in --set=scene.air.kind=earth --path=descent --path=turntable --path=flyover \
        "--set=$KEYFRAMES"; do
        film "$motion" --length 5 --fps 2 -o all/%d.png
        film "$motion" --length 5 --fps 2 --frames 3 --threads 1 -o alone.png
        cmp all/3.png alone.png
        different all/2.png alone.png
    done
}

@test "start_s and pace choose the moment" {
    fixed=(--set scene.film.ev100=14 --set scene.sun.day_s=20)
    film "${fixed[@]}" --length 4 --fps 2 --frames 3 -o run.png
    film "${fixed[@]}" --set scene.start_s=1.5 -o still.png
    film "${fixed[@]}" --set scene.start_s=1 --set scene.pace=12 --length 2 --frames 1 -o quick.png
    film "${fixed[@]}" -o first.png
    same run.png still.png
    same run.png quick.png
    different run.png first.png
}

@test "stars seen through the field do not depend on how the film is cut into batches" {
    view=(--resolution 512x70 --set 'scene.camera.position_m=[0,-3000,0]' --set c=60)
    film "${view[@]}" --threads 1 -o one.png
    film "${view[@]}" --threads 3 -o three.png
    cmp one.png three.png
}

@test "--at stands on the ground, and an EXR has its normals in the volume's axes" {
    film --at 0,90 --set layers.noise.enabled=false --set scene.camera.pitch_deg=-90 \
        --resolution 33x19 -o down.exr
    true_that "near($(plane down.exr Z 16 9), 2, 0.03) && near($(plane down.exr N.Y 16 9), 1, 0.05)"
}

@test "each style draws it, at any scale, and those of maps are refused" {
    for style in photo clay retro pixel; do
        film --style $style --scale 0.5 -o $style.png
    done
    different photo.png clay.png
    different retro.png pixel.png
    refused 2 "the style relief needs heights" film --style relief -o x.png
    refused 2 "tellus bake" film --style map:gravity -o x.png
    refused 2 "the morph is for terrains" film --path morph -o x/%d.png
}

@test "empty space shows the stars, or the sky" {
    echo '{ "kind": "volume", "size": 8, "layers": [] }' >empty.json
    small=(render empty.json --resolution 32x18 --samples 1)
    tellus "${small[@]}" -o stars.exr
    tellus "${small[@]}" --set scene.stars.brightness=0 -o black.png
    tellus "${small[@]}" -o stars.png
    different stars.png black.png
    true_that "$(plane stars.exr Z 16 9) > 1e29"
    tellus "${small[@]}" --set scene.air.kind=earth -o sky.exr
    true_that "$(plane sky.exr B 16 17) > 1.5 * $(plane sky.exr R 16 17)"
}

@test "the sun alone in the picture does not put out the stars" {
    echo '{ "kind": "volume", "size": 8, "layers": [], "scene": { "camera": { "heading_deg": 0,
            "pitch_deg": 0 }, "sun": { "elevation_deg": 0 } } }' >empty.json
    for sun in 0 180; do
        tellus render empty.json --resolution 64x36 --samples 1 --set scene.sun.azimuth_deg=$sun \
            --report $sun.json -o $sun.png
    done
    ev100='[.. | .ev100? | numbers][0]'
    true_that "near($(jq "$ev100" 0.json), $(jq "$ev100" 180.json), 0.1)"
}

@test "clouds are drawn in a level sky, and left out of a shell with a notice" {
    air=(--set scene.air.kind=earth --set 'scene.camera.position_m=[0,-300,-60]')
    film "${air[@]}" --set scene.up=z -o clear.png
    film "${air[@]}" --set scene.up=z --set scene.clouds.cover=0.7 -o cloudy.png
    different clear.png cloudy.png
    film "${air[@]}" -o shell.png
    run -0 film "${air[@]}" --set scene.clouds.cover=0.7 -o same.png
    [[ $output == *"clouds and fog need a level sky"* ]]
    same shell.png same.png
}

@test "a shell's sky does not jump where a rising camera leaves its lattice" {
    echo '{ "kind": "volume", "size": 16, "c": 120,
            "layers": [ { "type": "sphere", "radius_m": 40, "density_kg_m3": 8.8e8, "material": "plain" } ],
            "scene": { "air": { "kind": "earth" }, "stars": { "brightness": 0 }, "film": { "ev100": 14 },
                       "sun": { "azimuth_deg": 0, "elevation_deg": 20 },
                       "camera": { "fov_deg": 30, "target_m": [0, 40, 14] } } }' >ball.json
    for z in 64.65 64.68; do
        tellus render ball.json --resolution 320x180 --samples 1 \
            --set "scene.camera.position_m=[0,0,$z]" --report "$z.json" -o "$z.png"
    done
    [ "$(grep -l shell_grid_fill 64.65.json 64.68.json)" = 64.65.json ]
    same 64.65.png 64.68.png --rms 1
}

@test "a bubble's ground reaches the horizon, under an ordinary sky" {
    echo '{ "kind": "volume", "size": 8, "bubble": {}, "layers": [], "walker": {},
            "scene": { "air": { "kind": "earth" } } }' >bubble.json
    tellus render bubble.json --resolution 32x18 --samples 1 -o view.exr
    true_that "$(plane view.exr Z 16 9) < 500 && $(plane view.exr Z 16 8) > 1e29"
    true_that "$(plane view.exr B 16 0) > 1.3 * $(plane view.exr R 16 0)"
}

@test "sheets show its seeds and its layers, and --look lends it a scene" {
    film --sheet seeds --seeds 1-2 --resolution 200x100 --style clay -o seeds.png
    film --sheet seeds --seeds 1,3 --resolution 200x100 --style clay -o others.png
    film --sheet layers --resolution 200x100 --style clay -o layers.png
    different seeds.png others.png
    different seeds.png layers.png
    echo '{ "kind": "volume", "scene": { "style": { "name": "retro" } } }' >look.json
    film --look look.json -o lent.png
    film --style retro -o retro.png
    same lent.png retro.png
}
