#!/usr/bin/env bats
# Sequences of frames, the formats of pictures, and batches of seeds.
# shellcheck disable=SC2154
load helpers

setup_file() {
    small gen --size 48 --with-state -o "$BATS_FILE_TMPDIR/state.exr" \
        --set 'scene.camera={"position_m": [-3000, -6000, 3500], "target_m": [0, 0, 1500]}'
}

# film ...: small frames of a ready terrain.
film() {
    tellus render "$BATS_FILE_TMPDIR/state.exr" --resolution 40x24 --samples 1 "$@"
}

KEYFRAMES='scene.keyframes=[
    {"sun": {"elevation_deg": 30}, "camera": {"position_m": [-3000, -6000, 0]}, "clouds": {"cover": 0}},
    {"at": 0.5, "clouds": {"cover": 0}},
    {"sun": {"elevation_deg": 2}, "camera": {"position_m": [4000, -2000, 3000]}, "clouds": {"cover": 0.5}}]'

@test "frame 17 alone is frame 17 of the sequence, on every path and with keyframes" {
    for motion in --path=turntable --path=flyover --path=descent --path=morph "--set=$KEYFRAMES"; do
        film "$motion" --length 19 -o all/%04d.png
        film "$motion" --length 19 --frames 17 --threads 1 -o alone.png
        cmp all/0017.png alone.png
        different all/0000.png alone.png
        [[ $(find all -type f | wc -l) == 19 && -f all/0018.png ]]
    done
}

@test "--frames only selects, and a sequence has 240 unless told" {
    film --path turntable --frames 238-239 -o f/%d.png
    [[ $(echo f/*) == "f/238.png f/239.png" ]]
    refused 2 'the frames are 0 to 239' film --path turntable --frames 239-240 -o g/%d.png
    film --path turntable --length 1000000 --frames 999999 -o last.png
}

@test "the scene defines a sequence as the flags do, and a saved preset keeps them" {
    film --path descent --length 3 --fps 10 --save-preset saved.json -o a/%d.png
    jq -e '.scene | .path == "descent" and .length == 3 and .fps == 10' saved.json
    tellus render saved.json --resolution 40x24 --samples 1 -o b/%d.png
    same a b
    tellus render saved.json --resolution 40x24 --samples 1 --length 2 -o c/%d.png
    [[ $(echo c/*) == "c/0.png c/1.png" ]]
}

@test "the stream is the files in order, with any number of threads" {
    film --path flyover --length 12 -o f/%02d.png
    for threads in 1 16; do
        film --path flyover --length 12 --threads $threads -o - | cmp - <(cat f/*.png)
    done
}

@test "ffmpeg reads the stream" {
    command -v ffmpeg || skip "ffmpeg is not installed"
    film --path turntable --length 5 -o - |
        ffmpeg -v error -f image2pipe -framerate 24 -i - -pix_fmt yuv420p -c:v mpeg4 film.mp4
    [[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 film.mp4) == 5 ]]
}

@test "a closed pipe ends a long sequence quietly" {
    film --path turntable --length 100000 -o - 2>said | head -c 100 >/dev/null
    [[ ! -s said ]]
}

@test "an interrupted sequence keeps its whole frames and nothing else" {
    "$TELLUS" render "$BATS_FILE_TMPDIR/state.exr" --resolution 40x24 --samples 1 \
        --path turntable --length 100000 -o f/%05d.png &
    for _ in {1..600}; do
        [[ -f f/00003.png ]] && break
        sleep 0.1
    done
    kill $!
    wait $! || true
    [[ -f f/00003.png && -z $(find f -type f ! -name '*.png') ]]
    for frame in f/*.png; do holds "$frame" '.width == 40'; done
}

@test "a frame that cannot be written fails the run, and those before it stay" {
    mkdir -p f/2.png
    run -2 film --path turntable --length 40 --threads 4 -o f/%d.png
    [[ $output == *"f/2.png: is a folder"* && -f f/0.png && -f f/1.png && ! -e f/39.png ]]
    full() { film --path turntable --length 9 --threads 8 -o - >/dev/full; }
    refused 1 'No space left' full
}

@test "the exposure is steady, and the report has every frame in order" {
    film --path turntable --length 9 --threads 8 --report report.json -o f/%d.png
    jq -e '[.outputs[].path] == [range(9) | "f/\(.).png"]' report.json
    jq -e '[.outputs[].ev100] | unique | length == 1 and .[0] > 8 and .[0] < 17' report.json
    [[ $(jq -r '.outputs[5].hash' report.json) == $(info f/5.png .hash) ]]
    film --path turntable --length 90000 --frames 0-8 --report long.json -o g/%d.png
    [[ $(jq .peak_bytes long.json) == $(jq .peak_bytes report.json) ]]
}

@test "a morph ends on the eroded terrain, and needs one" {
    still=(--set scene.film.ev100=13 --length 3 --frames 2)
    film --path morph "${still[@]}" -o morph.png
    film "${still[@]}" -o eroded.png
    cmp morph.png eroded.png
    small gen --size 16 -o bare.exr
    refused 2 'nothing was eroded' tellus render bare.exr --path morph -o f/%d.png
    refused 2 'nothing was eroded' small render --no-simulation --path morph -o f/%d.png
    echo '{"size": 16, "layers": [{"type": "constant"}, {"type": "thermal"}]}' >level.json
    refused 2 'nothing was eroded' tellus render level.json --resolution 8x8 --path morph -o f/%d.png
}

@test "16 bits are the same picture, finer, with no sidecar" {
    film -o 8.png
    film --bits 16 --report report.json -o 16.png
    [[ ! -e 16.png.json && $(jq -r '.outputs[0].hash' report.json) == $(info 16.png .hash) ]]
    oiiotool --info 16.png | grep '3 channel, uint16'
    oiiotool --fail 0.0065 --warn 1 8.png 16.png --diff
    oiiotool 16.png -d uint8 -o rounded.png
    run ! oiiotool --fail 0.001 rounded.png 16.png --diff
    film --bits 16 -o - | cmp - 16.png
    film --bits 16 --set scene.exposure=1 -o brighter.png
    different 16.png brighter.png
}

@test "an EXR holds linear light, depth and normals, and ev100 gives its luminance" {
    echo '{"size": 16, "extent_m": 4000, "layers": [{"type": "constant", "height_m": 0}],
           "colors": [{"color": "#808080", "roughness": 0}],
           "scene": {"camera": {"position_m": [0, 0, 900], "target_m": [0, 0, 0], "fov_deg": 2}}}' >level.json
    tellus render level.json --resolution 16x16 --samples 1 --report a.json -o a.exr
    oiiotool --info -v a.exr | grep -E 'channel list: R, G, B, Z, N.X, N.Y, N.Z$'
    mean() { oiiotool "$1" --ch "$2" --printstats | awk '/Avg/ { print $3 }'; }
    true_that "near($(mean a.exr Z), 900, 3) && near($(mean a.exr N.Z), 0.95, 0.051)"
    [[ $(jq -r '.outputs[0].hash' a.json) == $(info a.exr .hash) ]]

    tellus render level.json --resolution 16x16 --samples 1 --set scene.exposure=2 --report b.json -o b.exr
    different a.exr b.exr
    luminance() { echo "$(mean "$1.exr" G) * 1.2 * 2 ^ $(jq '.outputs[0].ev100' "$1.json")"; }
    true_that "near($(luminance a) / ($(luminance b)), 1, 0.001) && near($(luminance a), 2000, 1800)"
    tellus render level.json --resolution 16x16 --samples 1 --compression zip -o zip.exr
    same a.exr zip.exr
    (($(stat -c %s zip.exr) < $(stat -c %s a.exr)))
}

@test "--scale gives the same view at the same size" {
    film --samples 4 --set scene.clouds.cover=0 -o whole.png
    film --samples 4 --set scene.clouds.cover=0 --scale 0.5 -o draft.png
    different whole.png draft.png
    same --rms 16 whole.png draft.png
}

@test "other percent signs stay text" {
    film --length 2 -o '100%s%n-%d%.png'
    [[ $(echo ./*) == './100%s%n-0%.png ./100%s%n-1%.png' ]]
}

@test "mistakes about sequences and pictures are refused" {
    refused 2 '240 frames need a number in their name' film --path turntable -o a.png
    refused 2 'has 2 places' film --path turntable -o %d/%04d.png
    refused 2 'did you mean "turntable"?' film --path turntabel -o %d.png
    refused 2 '--frames selects from a sequence' film --frames 3 -o a.png
    refused 2 '--frames is 5-2' film --length 9 --frames 5-2 -o %d.png
    refused 2 '--length is 0' film --length 0 -o %d.png
    refused 2 '--fps is 0' film --fps 0 -o %d.png
    refused 2 '--set: scene.camera: position_m and target_m are the same' \
        film -o a.png --set 'scene.camera.target_m=[-3000, -6000, 3500]'
    refused 2 '--scale is 2' film --scale 2 -o a.png
    refused 2 '--bits is for png' film --bits 16 -o a.exr
    refused 2 '--compression is for exr' film --compression zip -o a.png
    refused 2 '--sheet is one picture' film --sheet layers --path turntable -o a.png
    refused 2 '--set: scene.keyframes[0].sun: unknown key "our"' \
        film --set 'scene.keyframes=[{"sun": {"our": 3}}]' -o %d.png
}

@test "--seeds gives what each --seed does" {
    small gen --size 24 --seeds 5,1-2 --report 'r{seed}.json' --save-preset 'p{seed}.json' -o 't{seed}/{seed}.exr'
    [[ $(echo t*/*) == "t1/1.exr t2/2.exr t5/5.exr" && $(jq .seed p5.json) == 5 ]]
    small gen --size 24 --seed 2 -o 'one{seed}.exr'
    same one2.exr t2/2.exr
    different t1/1.exr t2/2.exr
    [[ $(jq -r '.outputs[].hash' r2.json) == $(info one2.exr .hash) ]]
    tellus erode one2.exr --layers droplet --seeds 1-2 -o 'e{seed}.exr'
    different e1.exr e2.exr
    small bake --size 24 --maps slope --seeds 3-4 --report all.json -o 'maps{seed}'
    jq -e '[.outputs[].path] == ["maps3/slope.exr", "maps4/slope.exr"]' all.json
    film --seeds 7-8 --length 2 -o '{seed}-%d.png'
    film --seeds 7-8 --length 2 -o - | cmp - <(cat 7-0.png 7-1.png 8-0.png 8-1.png)
}

@test "--seeds never writes one seed over another" {
    refused 2 '-o a.exr: --seeds needs {seed}' small gen --seeds 1-2 -o a.exr
    refused 2 '-o -: --seeds needs {seed}' small gen --seeds 1-2 -o -
    refused 2 '--save-preset p.json: --seeds needs' small gen --seeds 1-2 --save-preset p.json -o '{seed}.exr'
    refused 2 'not both' small gen --seed 1 --seeds 1-2 -o '{seed}.exr'
    refused 2 'must be a file' tellus gen - --seeds 1-2 -o '{seed}.exr'
    refused 2 '--watch builds one seed' small gen --watch --seeds 1-2 -o '{seed}.exr'
}

@test "a picture replaces no input, report or preset" {
    cp "$BATS_FILE_TMPDIR/state.exr" 1.exr
    local tiny=(--resolution 16x9 --samples 1)
    refused 2 'would replace an input' tellus render 1.exr "${tiny[@]}" -o 1.exr
    refused 2 'would replace an input' tellus render 1.exr "${tiny[@]}" --length 3 -o %d.exr
    refused 2 'another output' film --length 2 -o f/%d.png --report f/1.png
    cmp 1.exr "$BATS_FILE_TMPDIR/state.exr"
}

@test "a later heading or diorama outranks a preset's camera, and a style is saved" {
    film -o a.png --set scene.camera.heading_deg=135 --style clay --save-preset a.json
    jq -e '.scene | .camera.position_m and (.camera.target_m | not) and .style.name == "clay"' a.json
    film -o b.png --set scene.ground.diorama=true --save-preset b.json
    jq -e '.scene.camera | (.position_m or .target_m) | not' b.json
    local model=(render coast --size 32 --set base_size=0 --resolution 16x9 --set scene.ground.diorama=true)
    tellus "${model[@]}" -o c.png --save-preset clear.json
    tellus "${model[@]}" -o c.png --save-preset cloudy.json --set scene.clouds.cover=0.5
    jq -es 'map(.scene.clouds.cover // 0) == [0, 0.5]' clear.json cloudy.json
}

@test "keyframes cut from style to style, and each frame is as if its style were the only one" {
    local styles=(clay photo map:flow relief map:slope pixel retro photo clay) cuts frame
    cuts=scene.keyframes=$(jq -cn '$ARGS.positional | map({style: {name: .}})' --args "${styles[@]}")
    for path in descent morph; do
        local motion=(--path "$path" --length "${#styles[@]}")
        film "${motion[@]}" --set "$cuts" -o cut/%d.png
        for frame in "${!styles[@]}"; do
            film "${motion[@]}" --style "${styles[frame]}" --frames "$frame" -o alone.png
            cmp "cut/$frame.png" alone.png
        done
    done
    film --length 9 --set "$cuts" --style relief --save-preset saved.json --frames 0 -o a.png
    film --length 9 --style relief --frames 0 -o b.png
    cmp a.png b.png
    jq -e '.scene | .style.name == "relief" and all(.keyframes[]; .style.name == null)' saved.json
}

@test "a sheet takes the style of the first frame, and a later map must exist too" {
    local cuts='scene.keyframes=[{"style": {"name": "clay"}}, {"style": {"name": "map:wear"}}]'
    for sheet in seeds layers; do
        small render --size 32 --sheet "$sheet" --resolution 480x320 --samples 1 --set "$cuts" -o a.png
        small render --size 32 --sheet "$sheet" --resolution 480x320 --samples 1 --style clay -o b.png
        cmp a.png b.png
    done
    small gen --size 32 -o bare.raw
    refused 2 'cannot show map:wear' tellus render bare.raw --set "$cuts" -o f/%d.png
    [[ ! -e f ]]
}
