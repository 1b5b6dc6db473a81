#!/usr/bin/env bats
# Ships, tethers and swarms in a system's pictures.
load helpers

# A pennant with a material, on a tug that burns, with a tether, before a ringed ball.
write_tug() {
    printf '%s\n' 'mtllib flag.mtl' 'usemtl cloth' 'v -2 0 0' 'v 2 0 0' 'v 0 0.2 3' 'v 0 -0.2 3' \
        'f 1 2 3' 'f 1 2 4' >flag.obj
    printf '%s\n' 'newmtl cloth' "Kd $1" >flag.mtl
    cat >tug.json <<'JSON'
{ "kind": "system", "G": 1, "duration": 1,
  "bodies": [ { "mass": 1, "radius": 9, "position": [0, 60, 0] }, { "type": "ring", "count": 3000 } ],
  "ships": [ { "name": "tug", "burns": [ { "force": 1, "duration": 1 } ], "parts": [
      { "mass": 1, "shape": "cone", "finish": "foil" },
      { "mass": 1, "model": "flag.obj", "position": [0, 0, 2.5] } ] } ],
  "ropes": [ { "from": "tug", "to_at": [1, 0, 0], "length": 5 } ],
  "scene": { "sun": { "azimuth_deg": 200, "elevation_deg": 30 },
             "camera": { "follow": "tug", "axes": "system", "position": [0, -16, 2] } } }
JSON
}

@test "a model's material shows in every style that has colours" {
    for style in photo retro pixel; do
        write_tug '0.8 0.3 0.1'
        tellus render tug.json --style "$style" --resolution 160x90 --samples 1 -o warm.png --quiet
        write_tug '0.05 0.1 0.8'
        tellus render tug.json --style "$style" --resolution 160x90 --samples 1 -o cool.png --quiet
        run -1 cmp -s warm.png cool.png
    done
}

@test "threads, which set the height of a batch, change no byte" {
    write_tug '0.8 0.3 0.1'
    for style in photo clay retro; do
        for threads in 1 3; do
            tellus render tug.json --style "$style" --resolution 320x180 --samples 2 --device cpu \
                --threads "$threads" -o "$threads.exr" --quiet
        done
        cmp 1.exr 3.exr
    done
}
