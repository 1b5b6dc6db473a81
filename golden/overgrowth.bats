#!/usr/bin/env bats
# The overgrowth layer, and the keys of the pixel style that its preset needs.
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
