#!/usr/bin/env bats
# tellus render on planets.
# shellcheck disable=SC2154
load helpers

setup_file() {
    cat >"$BATS_FILE_TMPDIR/world.json" <<'JSON'
{ "kind": "planet", "radius_m": 2000000, "pressure_pa": 30000,
  "layers": [ { "type": "noise", "height_m": 9000, "finest_m": 20 }, { "type": "sea", "share": 0.3 } ],
  "scene": { "clouds": { "cover": 0 } } }
JSON
}

film() {
    tellus render "$BATS_FILE_TMPDIR/world.json" --resolution 40x24 --samples 1 "$@"
}

# depth FILE X Y: the distance to what a pixel shows.
depth() {
    oiiotool "$1" --ch Z --cut "1x1+$2+$3" --printstats | awk '/Stats Min/ { print $3 }'
}

KEYFRAMES='scene.keyframes=[
    {"camera": {"latitude_deg": 80, "longitude_deg": 170, "height_m": 2000000}, "style": {"name": "map:height"}},
    {"at": 0.5, "style": {"name": "photo"}, "clouds": {"cover": 0.5}},
    {"camera": {"latitude_deg": 90, "longitude_deg": 200, "height_m": 5000}}]'

@test "a late frame alone is that frame of the whole run, on every path and with keyframes" {
    for motion in --path=descent --path=turntable --path=flyover "--set=$KEYFRAMES"; do
        film "$motion" --length 6 -o all/%d.png
        film "$motion" --length 6 --frames 4 --threads 1 -o alone.png
        cmp all/4.png alone.png
        different all/3.png alone.png
    done
}

@test "--at stands 2 m above the ground, and is where a descent lands" {
    down=(--at '46.5,-8' --set scene.camera.pitch_deg=-90 --resolution 41x25 --set scene.film.ev100=14)
    film "${down[@]}" --save-preset saved.json -o stance.exr
    jq -e '.scene.camera | .latitude_deg == 46.5 and .longitude_deg == -8 and .height_m == 2' saved.json
    true_that "near($(depth stance.exr 20 12), 2, 0.02)"
    film "${down[@]}" --path descent --length 2 --set scene.water.wind_m_s=0 -o f/%d.exr
    true_that "near($(depth f/0.exr 20 12), 9420000, 1000) && near($(depth f/1.exr 20 12), 2, 0.02)"
    film "${down[@]}" --set scene.camera.height_m=10000 -o air.exr
    true_that "near($(depth air.exr 20 12), 10000, 100)"
}

@test "a few facts choose the air and the clouds, and the scene outranks them" {
    facts() {
        echo "{ \"kind\": \"planet\", \"layers\": [], $1 }" >facts.json
        tellus render facts.json --resolution 16x9 --samples 1 --save-preset saved.json -o a.png
        jq -e ".scene | $2" saved.json
    }
    facts '"seed": 1' '.air.kind == "none" and .clouds.cover == 0'
    facts '"pressure_pa": 600' '.air.kind == "mars" and .clouds.cover == 0'
    facts '"pressure_pa": 200000' '.air.kind == "earth" and .air.gas_depth[2] > 0.4 and .clouds.cover > 0'
    facts '"pressure_pa": 200000, "scene": { "air": { "kind": "none" }, "clouds": { "cover": 0 } }' \
        '.air.kind == "none" and .clouds.cover == 0'
}

@test "every style draws a planet, and a map style takes the planet's own maps" {
    for style in photo clay relief retro pixel map:height map:latitude map:normal map:weights; do
        film --style "$style" -o "$style.png"
    done
    [[ $(for picture in ./*.png; do info "$picture" .hash; done | sort -u | wc -l) == 9 ]]
    refused 2 'only a terrain has that map' film --style map:wear -o a.png
    refused 2 'only a planet has that map' small render --style map:latitude -o a.png
}

@test "the legend of a relief has the tints of the land, and of a sea if there is one" {
    # inked COLOUR: whether the margin beside the globe has it.
    inked() {
        gdal_translate -q -of PNM -srcwin 0 180 80 80 a.png margin.ppm
        tail -n +4 margin.ppm | od -An -v -tx1 -w3 | tr -d ' ' | grep "$1" >/dev/null
    }
    film --style relief --resolution 400x260 -o a.png
    inked 9ebd94
    inked 2973b8
    film --style relief --resolution 400x260 --set layers.sea=null -o a.png
    inked 9ebd94
    run -1 inked 2973b8
}

@test "sheets show a planet's seeds and its layers" {
    film --sheet seeds --seeds 1-4 --resolution 480x320 -o seeds.png
    film --sheet seeds --seeds 1,2,3,5 --resolution 480x320 -o others.png
    different seeds.png others.png
    film --sheet layers --resolution 480x240 -o layers.png
    holds layers.png '.width == 480 and .height == 240'
}

@test "what is for the other kind of world is refused or told of" {
    refused 2 'a latitude from -90 to 90' film --at 91,0 -o a.png
    refused 2 'a latitude from -90 to 90' film --at 12 -o a.png
    refused 2 '--at is for planets' small render --at 1,2 -o a.png
    refused 2 'the morph is for terrains' film --path morph -o f/%d.png
    refused 2 'the descent moves the camera' film --path descent --set "$KEYFRAMES" -o f/%d.png
    run -0 --separate-stderr film --set 'scene.camera.position_m=[0,0,100]' -o a.png
    [[ $stderr == *"scene.camera.position_m is for terrains"* ]]
}

@test "cameras at the ends of their ranges give a picture" {
    for camera in '"height_m": 1e9, "fov_deg": 0.1' '"height_m": 0.1, "latitude_deg": -90, "fov_deg": 150' \
        '"height_m": 2, "pitch_deg": 90' '"height_m": 2, "fov_deg": 0.1, "pitch_deg": 0, "longitude_deg": 3600'; do
        film --set "scene.camera={$camera}" --set scene.clouds.cover=0.5 -o a.exr
        oiiotool a.exr --ch R,G,B --printstats | grep -E 'NanCount: 0 0 0 *$'
    done
}
