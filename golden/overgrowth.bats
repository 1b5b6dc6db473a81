#!/usr/bin/env bats
# The overgrowth layer, its vines in motion, and the keys of the pixel style that its preset needs.
load helpers

# ball KEYS: a ball with an overgrowth layer that has those further keys.
ball() {
    cat >ball.json <<JSON
{ "kind": "volume", "size": 12, "extent_m": 30,
  "layers": [ { "type": "sphere", "radius_m": 10 },
              { "type": "overgrowth", "up": "outward", "moss": 30, "stems": 5, "flowers": 10 $1 } ] }
JSON
}

@test "growth follows the seed, and not the number of threads" {
    ball ''
    tellus render ball.json --resolution 64x36 --style clay --samples 1 --threads 1 -o a.png
    tellus render ball.json --resolution 64x36 --style clay --samples 1 --threads 2 -o b.png
    tellus render ball.json --resolution 64x36 --style clay --samples 1 --seed 8 -o c.png
    oiiotool a.png b.png --diff
    run ! oiiotool a.png c.png --diff
}

@test "growth with nowhere to take root says so once" {
    ball ', "low_m": [50, 50, 50]'
    run -0 tellus gen ball.json -o a.nrrd
    [[ $(grep -c "nowhere to grow" <<<"$output") == 1 ]]
}

@test "a pigment that lacks a colour is refused by its place" {
    ball ''
    refused 2 "scene.style.pigments[0]" tellus render ball.json -o a.png \
        --set 'scene.style.pigments=[{"albedo": "#ff0000"}]'
}

# bower KEYS: a slab with vines, in a preset that has those further keys.
bower() {
    cat >bower.json <<JSON
{ "kind": "volume", "size": 8,
  "layers": [ { "type": "box", "size_m": [8, 8, 1] },
              { "type": "overgrowth", "id": "green", "scale_m": 30, "patch_m": 1, "moss": 0, "stems": 0,
                "roots": 0, "dangling": 0, "ivy": 0, "flowers": 0, "vines": 8, "shed": 0.2 } ],
  "scene": { "camera": { "position_m": [4, -18, 0], "target_m": [0, 0, -2] } } $1 }
JSON
}

TINY=(--resolution 64x36 --samples 1)

@test "vines move in every style, and a late frame alone is that of the whole run" {
    bower ', "attractor": { "follows": "camera", "position_m": [-4, 12, -3] }'
    for style in photo clay retro pixel; do
        flags=("${TINY[@]}" --style "$style" --length 4 --set scene.pace=7 --set scene.style.pixel_size=1)
        tellus render bower.json "${flags[@]}" --threads 2 -o "$style-%d.png"
        tellus render bower.json "${flags[@]}" --threads 1 --frames 3 -o alone.png
        same alone.png "$style-3.png"
        different "$style-2.png" "$style-3.png"
    done
}

@test "orbit films a breeze in real time, from the scene's own camera" {
    bower ', "breeze": {}, "duration_s": 0.25'
    tellus orbit bower.json "${TINY[@]}" -o f/%d.png
    [[ $(find f -name '*.png' | wc -l) == 6 ]]
    tellus render bower.json "${TINY[@]}" --length 6 --frames 5 -o last.png
    same last.png f/5.png
}

@test "the states have each vine's tip, whatever their beat" {
    bower ', "breeze": { "velocity_m_s": [0, 3, 0] }'
    tellus orbit bower.json --every 0.1 --states fine.csv
    tellus orbit bower.json --every 5 --states coarse.csv
    [[ $(grep -c '^5,green/vine-[1-8],' coarse.csv) == 8 && $(wc -l <coarse.csv) == 25 ]]
    diff <(grep '^10,' fine.csv) <(grep '^10,' coarse.csv)
    [[ $(grep vine-1, coarse.csv | cut -d, -f3-5 | sort -u | wc -l) == 3 ]]
}

@test "without a breeze or an attractor, orbit still flies the camera" {
    bower ''
    tellus orbit bower.json --states states.csv
    [[ $(tail -n +2 states.csv | cut -d, -f2 | sort -u) == camera ]]
}

@test "vines that sway are in the grid and the mesh as they grew" {
    bower ', "breeze": {}'
    for change in sway=1 sway=0; do
        tellus gen bower.json --size 48 --time 3 --set "layers.green.$change" -o "$change.nrrd"
        tellus gen bower.json --size 48 --time 3 --set "layers.green.$change" -o "$change.ply"
    done
    tellus gen bower.json --size 48 --set layers.green.vines=1 -o fewer.nrrd
    same sway=1.nrrd sway=0.nrrd
    cmp sway=1.ply sway=0.ply
    different sway=1.nrrd fewer.nrrd
}

@test "vines with no sway keep still, and a breeze then says so once" {
    bower ', "breeze": {}'
    run -0 tellus render bower.json "${TINY[@]}" --set layers.green.sway=0 --style clay --length 2 -o %d.png
    [[ $(grep -c "none sways" <<<"$output") == 1 ]]
    same 0.png 1.png
}

@test "an attractor that makes no sense is refused by its place" {
    bower ', "attractor": {}'
    refused 2 "attractor: it is nowhere" tellus orbit bower.json
    refused 2 "follows the walker, but there is none" tellus orbit bower.json --set attractor.follows=walker
    place='{"time_s": 1, "position_m": [0, 0, 0]}'
    refused 2 "attractor.places[1]: time_s is not after" tellus orbit bower.json --set "attractor.places=[$place, $place]"
    refused 2 "not both" tellus orbit bower.json --set "attractor.places=[$place]" --set 'attractor.position_m=[1, 2, 3]'
    refused 2 "can follow for" tellus orbit bower.json --set attractor.follows=camera --set duration_s=1e6
    refused 2 'did you mean "gust_m"' tellus orbit bower.json --set breeze.gusts_m=1 --set attractor.follows=camera
}
