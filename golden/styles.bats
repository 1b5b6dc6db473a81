#!/usr/bin/env bats
# Styles and contact sheets.
load helpers

# draw INPUT OUTPUT FLAGS...: a small picture.
draw() {
    tellus render "$1" -o "$2" --resolution 96x54 --samples 1 "${@:3}"
}

# A camera that needs no search.
VIEW=(--set 'scene.camera={"position_m":[0,-6000,4000],"target_m":[0,0,0]}')

# state: the layered preset as p.json, and its state as state.exr.
state() {
    layered >p.json
    tellus gen p.json --with-state -o state.exr
}

# colours FILE: how many it has.
colours() {
    oiiotool --dumpdata "$1" | grep Pixel | cut -d: -f2 | sort -u | wc -l
}

# alike A B: they have the same samples.
alike() {
    oiiotool --fail 0 --warn 0 "$1" "$2" --diff
}

# cell SHEET N: cuts cell N, from 1, of a sheet of one row out as cell.png, and prints its size.
cell() {
    local box
    box=$(oiiotool --dumpdata "$1" | tr -d '(),:' | awk -v n="$2" '
        $1 == "Pixel" { if (!paper) paper = $4 " " $5 " " $6
                        if ($4 " " $5 " " $6 != paper) { ink[$2, $3] = 1; row[$3]++; wide = $2 } }
        END { for (y in row) most = row[y] > most ? row[y] : most
              for (top = 0; row[top] < 0.9 * most; top++);
              for (h = 0; row[top + h] >= 0.9 * most; h++);
              for (x = 0; n; x++) n -= ink[x, top] && !ink[x - 1, top]
              for (w = 0; ink[x - 1 + w, top]; w++);
              print w "x" h "+" x - 1 "+" top }')
    oiiotool "$1" --cut "$box" -o cell.png
    echo "${box%%+*}"
}

@test "every style and every map draws a picture of its own" {
    state
    local maps style
    maps=$(tellus bake state.exr -o maps && find maps -name '*.exr' -printf 'map:%f\n' |
        sed 's/\.exr//' | grep -v 'patches\|cut')
    [[ $(wc -w <<<"$maps") -ge 18 ]]
    for style in photo clay relief retro pixel $maps; do
        draw state.exr "$style.png" --style "$style" "${VIEW[@]}"
        (($(colours "$style.png") > 8))
    done
    [[ -z $(md5sum ./*.png | cut -d' ' -f1 | sort | uniq -d) ]]
}

@test "a preset may choose its style, and --style outranks it" {
    state
    draw state.exr flag.png --style clay
    draw state.exr scene.png --set scene.style.name=clay
    draw state.exr both.png --set scene.style.name=retro --style clay
    alike flag.png scene.png
    alike flag.png both.png
}

@test "styles ignore the air and the clouds, and launch nothing for them" {
    state
    draw state.exr plain.png --style clay
    draw state.exr hazy.png --style clay --set scene.air.visibility_m=500 \
        --set scene.clouds.cover=1 --report r.json
    alike plain.png hazy.png
    grep -q clay_shade r.json
    run -1 grep -E '"(air|veil|photo|cloud|heavens)_' r.json
}

@test "styles work with --scale, 16 bits, passes, a diorama and at night" {
    state
    local style
    for style in clay relief map:flow retro pixel; do
        draw state.exr deep.png --style $style --scale 0.5 --bits 16 --set scene.ground.diorama=true
        oiiotool --info deep.png | grep -E '96 x +54, 3 channel, uint16'
        draw state.exr night.exr --style $style --set scene.sun.elevation_deg=-30
        oiiotool --stats night.exr >stats
        grep -E '96 x +54, 7 channel' stats
        grep -E 'NanCount: 0 0 0 0 0 0 0' stats
        true_that "$(awk '/Stats Avg/ { print $4 }' stats) > 0.1"
    done
}

@test "a frame of a draped morph is the same alone as in its sequence" {
    state
    local flags=(--style map:height --path morph --length 4 --resolution 256x144 --samples 1)
    tellus render p.json "${flags[@]}" -o f%d.png
    tellus render p.json "${flags[@]}" --frames 1 -o alone.png
    alike f1.png alone.png
    run -1 alike f1.png f3.png
}

@test "the ends of every key's range give a picture, even of level ground" {
    state
    echo '{ "size": 2, "layers": [ { "type": "constant" } ] }' >level.json
    local case input
    for case in "clay haze=10" "clay clay=[1,1,1]" "clay clay=[0,0,0]" "retro levels=2" \
        "retro levels=256" "pixel pixel_size=256" "pixel haze=0" "relief contour_m=0" \
        "relief contour_m=1e-30" "relief shading=2" "map:height map_min=1e15" \
        "map:height map_max=-1e15" "map:flow map_max=1" "map:curvature shading=2" \
        "map:lakes map_max=1e-44"; do
        for input in state.exr level.json; do
            tellus render $input -o a.exr --resolution 16x9 --samples 1 --style "${case% *}" \
                "${VIEW[@]}" --set "scene.style.${case#* }"
            oiiotool --stats a.exr | grep -E 'NanCount: 0 0 0 0 0 0 0'
        done
    done
}

@test "a keyframed scale, interval or pixel gives the still that has its value" {
    state
    local case style key first last
    for case in "map:slope map_max 10 60" "map:flow map_min 10 1e5" "relief contour_m 400 50" \
        "pixel pixel_size 12 2"; do
        read -r style key first last <<<"$case"
        draw state.exr %d.png --style "$style" "${VIEW[@]}" --resolution 256x144 --length 3 \
            --set "scene.keyframes=[{\"style\":{\"$key\":$first}},{\"style\":{\"$key\":$last}}]"
        draw state.exr still.png --style "$style" "${VIEW[@]}" --resolution 256x144 \
            --set "scene.style.$key=$last"
        alike 2.png still.png
        run ! alike 0.png 2.png
    done
}

@test "a style that cannot be drawn is refused" {
    state
    tellus gen p.json -o bare.exr
    refused 2 'did you mean "clay"' draw p.json a.png --style cley
    refused 2 'did you mean "curvature"' draw p.json a.png --style map:curvatur
    refused 2 'scene.style.name: unknown style' draw p.json a.png --set scene.style.name=oil
    refused 2 'no history' draw bare.exr a.png --style map:wear
    refused 2 'logarithmic' draw p.json a.png --style map:flow --set scene.style.map_min=0
    refused 2 'less than map_max' draw p.json a.png --set scene.style.map_min=2 \
        --set scene.style.map_max=2
}

@test "a cell of a sheet of seeds is that seed's own picture" {
    state
    local style size
    for style in photo pixel; do
        draw p.json sheet.png --sheet seeds --seeds 9,2-3 --resolution 240x80 --style $style
        oiiotool --info sheet.png | grep -E '240 x +80'
        size=$(cell sheet.png 2)
        draw p.json single.png --seed 2 --resolution "$size" --style $style
        alike cell.png single.png
    done
}

@test "a sheet has twelve seeds from the preset's own, which may come through a pipe" {
    echo '{ "size": 16, "seed": 7, "layers": [ { "type": "noise" } ] }' >p.json
    draw p.json listed.png --sheet seeds --seeds 7-18 --resolution 200x160 --style clay
    draw - usual.png --sheet seeds --resolution 200x160 --style clay <p.json
    oiiotool listed.png --cut 200x140+0+20 -o a.png
    oiiotool usual.png --cut 200x140+0+20 -o b.png
    alike a.png b.png
}

@test "a cell of a sheet of layers is what --until gives" {
    state
    local view=(--style map:slope --set scene.style.map_min=0 --set scene.style.map_max=40
        --set 'scene.camera={"position_m":[0,-1,9000],"target_m":[0,0,0],"fov_deg":20}'
        --set 'scene.sun={"azimuth_deg":300,"elevation_deg":30}' --set scene.style.shading=0)
    draw p.json sheet.png --sheet layers --resolution 400x80 "${view[@]}"
    local n=0 id size
    for id in base sea valleys rain scree rivers; do
        n=$((n + 1))
        size=$(cell sheet.png $n)
        draw p.json single.png --until $id --resolution "$size" "${view[@]}"
        alike cell.png single.png
    done
}

@test "a diorama is the same in a sheet, in a still, and when keyframes ask for it" {
    state
    local model=("${VIEW[@]}" --set scene.film.ev100=14 --set scene.sun.azimuth_deg=200)
    draw state.exr sheet.png --sheet layers --resolution 100x90 --set scene.ground.diorama=true "${model[@]}"
    model+=(--resolution "$(cell sheet.png 1)")
    draw state.exr still.png --set scene.ground.diorama=true "${model[@]}"
    alike cell.png still.png
    draw state.exr late.png "${model[@]}" --length 2 --frames 1 \
        --set 'scene.keyframes=[{"ground":{"diorama":false}},{"ground":{"diorama":true}}]'
    draw state.exr early.png "${model[@]}" --length 2 --frames 1 \
        --set 'scene.keyframes=[{"ground":{"diorama":true}},{"ground":{"diorama":true}}]'
    alike late.png early.png
}

@test "a sheet of 16 bits is the one of 8, more finely" {
    state
    draw state.exr coarse.png --sheet layers --style clay --resolution 100x90
    draw state.exr fine.png --sheet layers --style clay --resolution 100x90 --bits 16
    oiiotool --info fine.png | grep uint16
    oiiotool --fail 0.008 --warn 0.008 fine.png coarse.png --diff
}

@test "a height file is a sheet of one layer, even from a pipe, and has no seeds" {
    state
    draw - one.png --sheet layers --style clay --resolution 100x90 <state.exr
    draw state.exr single.png --style clay --resolution "$(cell one.png 1)"
    alike cell.png single.png
    refused 2 'the same with every seed' draw state.exr a.png --sheet seeds
    echo '{ "layers": [ { "type": "import", "file": "-" }, { "type": "noise" } ] }' >piped.json
    refused 2 'read only once' draw piped.json a.png --sheet layers <state.exr
}

@test "a sheet that cannot be made is refused" {
    layered >p.json
    refused 2 'did you mean "layers"' draw p.json a.png --sheet layer
    refused 2 'one picture' draw p.json a.png --sheet seeds --path turntable
    refused 2 'png' draw p.json a.exr --sheet seeds
    refused 2 'no room for 500 cells' draw p.json a.png --sheet seeds --seeds 1-500
    refused 2 'one seed' draw p.json a.png --sheet layers --seeds 1-3
    refused 2 '--seeds' draw p.json a.png --sheet seeds --seeds 1-3 --seed 4
    refused 2 '--seeds is 3-1' draw p.json a.png --sheet seeds --seeds 3-1
}
