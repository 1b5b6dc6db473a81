#!/usr/bin/env bats
# bake --target: each engine's own arithmetic, on the numbers that Tellus gives, must find the ground.
# shellcheck disable=SC2154
load helpers

# sums_to_255 FILE...: over all their channels, in every pixel.
sums_to_255() {
    local steps=("$1" --chsum) file
    for file in "${@:2}"; do
        steps+=("$file" --chsum --add)
    done
    oiiotool --no-autopremult "${steps[@]}" --mulc 255 --printstats >stats
    grep -E 'Min: (255\.000|254\.999)' stats
    grep -E 'Max: (255\.000|254\.999)' stats
}

@test "unreal: a legal size, true scale, green down and weights that sum to 255" {
    hill 20 30
    run -0 --separate-stderr tellus bake hill.tif --target unreal --fit stretch --size 120 -o u
    [[ $stderr == *127x127* && $output == 'Unreal: import height.png, 127 x 127, with Scale X 960.62992, Y 968.50394, Z '* ]]
    [[ $output == *"Z $(printf %.8g "$(jq '.scale[2]' u/unreal.json)") and"* ]]
    read -r scale location < <(jq -r '"\(.scale[2]) \(.location_cm[2])"' u/unreal.json)
    tellus gen hill.tif --size 127x127 -o truth.tif
    for at in '15 16' '126 126' '0 0'; do
        # shellcheck disable=SC2086
        true_that "near((($(pixel u/height.png $at) - 32768) / 128 * $scale + $location) / 100, $(pixel truth.tif $at), 0.01)"
    done
    true_that "$(pixel truth.tif 15 16) > 600"
    # The ground rises to the south, so it faces north: up the picture.
    true_that "$(pixel u/normal.png 90 90 2) < 31000 && $(pixel u/normal.png 90 90 1) < 31000"
    small bake --target unreal -o a
    [[ $(gdalinfo a/weights-rock.png) == *'Size is 127, 127'*Type=Byte* ]]
    sums_to_255 a/weights-*.png
    small bake --target unreal --format r16 --maps flow -o r
    same r/height.r16 a/height.png
    [[ -f r/flow.r16 ]]
}

@test "unity: 2^n + 1, south first, with real data in the last row and column" {
    hill 20 30
    run -0 tellus bake hill.tif --target unity --fit stretch -o u
    [[ $output == *'Resolution 65, Byte Order Windows, no flip'* ]]
    (($(stat -c %s u/height.raw) == 2 * 65 * 65))
    tellus gen hill.tif --size 65x65 -o truth.tif
    read -r width height length floor < <(jq -r '.terrain_size_m + [.position_m[1]] | join(" ")' u/unity.json)
    true_that "near($width, 1220 * 64 / 65, 1e-6) && near($length, 1230 * 64 / 65, 1e-6)"
    for at in '7 8' '64 0' '63 0' '64 64' '64 63' '0 0' '0 1'; do
        level=$(od -An -tu2 -j $((2 * ((64 - ${at#* }) * 65 + ${at% *}))) -N2 u/height.raw)
        # shellcheck disable=SC2086
        true_that "near($level / 65536 * $height + $floor, $(pixel truth.tif $at), 0.01)"
    done
    true_that "$(pixel truth.tif 7 8) > 600 && $(pixel truth.tif 64 0) > $(pixel truth.tif 63 0) + 1"
    true_that "$(pixel truth.tif 0 1) > $(pixel truth.tif 0 0) + 1 && $(pixel u/normal.png 45 45 2) > 34000"
    same truth.tif u/height.raw --max-abs 0.01
    small bake --target unity -o a
    [[ $(gdalinfo a/splat-2.png) == *'Size is 128, 128'*Alpha* ]]
    sums_to_255 a/splat-?.png
    refused 2 'must share their edges' small bake --target unity --tiles 2x2 --abut -o x
}

@test "godot: whole regions of square cells, as RGB metres" {
    hill 30 45
    run -0 tellus bake hill.tif --target godot -o g
    [[ $output == *'Region Size 256 and Vertex Spacing 7.1484375'* && $output == *cropped* ]]
    [[ $(oiiotool --info -v g/height.exr) == *'256 x  256, 3 channel, float'*'R, G, B'* ]]
    oiiotool g/height.exr -d float -o g.tif
    true_that "near($(pixel g.tif 31 33 3), 621.75, 3) && $(pixel g.tif 224 33 3) < 300 && $(pixel g/normal.png 200 200 2) > 34000"
    sums_to_255 g/weights-*.png
    refused 2 'needs square cells' tellus bake hill.tif --target godot --size 512x256 --fit stretch -o x
}

@test "crop and pad give square cells, with the ground in its true place" {
    for cells in '20 31' '31 20'; do
        # shellcheck disable=SC2086
        hill $cells
        for fit in crop pad; do
            tellus bake hill.tif --target godot --size 256x256 --fit $fit -o g
            jq -e '.cell_x_m == .cell_y_m and .vertex_spacing == .cell_x_m' g/godot.json
            # Away from its mark the hill is a plane, so a height tells where it was taken.
            tellus gen hill.tif --size 100x100 --fit $fit --device portable --twin cpu -o a.tif
            read -r west across north down < <(gdalinfo -json a.tif | jq -r '.geoTransform | "\(.[0]) \(.[1]) \(.[3]) \(.[5])"')
            true_that "near($across, -($down), 1e-9)"
            for at in '40 34' '92 66'; do
                column="($west - 600000 + (${at% *} + 0.5) * $across) / ${cells% *} - 0.5"
                row="(4900000 - $north + (${at#* } + 0.5) * $across) / ${cells#* } - 0.5"
                # shellcheck disable=SC2086
                true_that "near($(pixel a.tif $at), 100 + 1.5 * ($column) + 2.25 * ($row), 0.002)"
            done
        done
    done
    hill 20 30
    refused 2 'needs square cells' tellus bake hill.tif --target godot --fit stretch -o x
}

@test "crop and pad keep clamped ground within its limits" {
    echo '{ "extent_m": [8000, 3111], "base_size": 0, "layers": [{ "type": "noise" },
        { "type": "clamp", "floor_m": 600, "ceiling_m": 900, "knee_m": 0 }] }' >a.json
    for fit in crop pad; do
        tellus gen a.json --size 128x128 --fit $fit -o $fit.tif
        gdalinfo -json -mm $fit.tif | jq -e '.bands[0] | .computedMin == 600 and .computedMax == 900'
    done
}

@test "unreal: an oblong keeps its shape as nearly as a legal size can" {
    for pair in 300x200:379x253 200x300:253x379 500x250:505x253 300x300:505x505; do
        run -0 small bake --no-simulation --target unreal --size "${pair%:*}" -o u
        [[ $(jq -r '"\(.width)x\(.height)"' u/unreal.json) == "${pair#*:}" ]]
    done
}

@test "blender: the file's own samples, their span and a script" {
    hill 20 30
    run -0 tellus bake hill.tif --target blender -o b
    [[ $output == *'61 x 41 grid of 1200 x 1200 m'* ]]
    same hill.tif b/height.exr
    jq -e '.span_x_m == 1200 and .span_y_m == 1200 and .normal_green == "up"' b/blender.json
    cmp b/import.py "$ROOT/scripts/blender_import.py"
    tellus info --recipe b/blender.json | tellus gen - -o again.exr
    same hill.tif again.exr
}

@test "web: two bytes of height, occlusion in blue, and one range before and after" {
    small bake --target web -o w
    small bake --maps height,occlusion,normal --format tif -o after
    small bake --no-simulation --maps height --format tif -o before
    read -r low high < <(jq -r '.range_m | join(" ")' w/web.json)
    for pair in height:after height-before:before; do
        file=w/${pair%:*}.png
        true_that "near($low + (256 * $(pixel "$file" 9 20 1) + $(pixel "$file" 9 20 2)) / 65535 * ($high - $low), $(pixel "${pair#*:}/height.tif" 9 20), 0.03)"
        same "$file" "${pair#*:}/height.tif" --max-abs 0.03
        tellus info --recipe "$file" | tellus gen - -o - --format tif | same - "${pair#*:}/height.tif"
    done
    true_that "near($(pixel w/normal.png 9 20 3), 255 * $(pixel after/occlusion.tif 9 20), 0.51)"
    true_that "near($(pixel w/normal.png 9 20 2), 255 * $(pixel after/normal.tif 9 20 2), 0.51)"
    different w/flow.png w/flow-before.png
    different w/color.png w/color-before.png

    hill
    tellus erode hill.tif --layers thermal -o - | tellus bake - --target web -o piped
    same hill.tif piped/height-before.png --max-abs 0.02
    run -1 tellus diff hill.tif piped/height.png --max-abs 10
}

@test "tiles for an engine are each legal, and share its numbers" {
    small bake --size 130 --target unity --tiles 2x1 -o u
    jq -e '.width == 65 and .height == 65 and .tiles == [2, 1]' u/unity.json
    holds u/splat-1_x1_y0.png '.width == 64'
    small gen --size 129x65 --fit crop -o truth.exr
    tellus gen u/height_x?_y0.raw -o joined.exr
    same truth.exr joined.exr --max-abs 0.03
    small bake --size 100 --target blender --tiles 2x2 -o b
    jq -e '.width == 51' b/blender.json
}

@test "an engine gets no NaN, and level ground no scale of zero" {
    hill
    tellus bake hill.tif --target blender --size 80x41 --fit pad -o b
    holds b/height.exr '.nodata_cells == 0 and .min_m >= 100'
    [[ $(pixel b/height.exr.mask.png 0 0) == 0 && $(pixel b/height.exr.mask.png 40 0) == 255 ]]
    sums_to_255 b/weights-*.png
    [[ $(pixel b/color.png 2 20 2) != "$(pixel b/color.png 2 20 3)" ]]
    echo '{ "size": 64, "layers": [{ "type": "constant" }] }' | tellus bake - --target unreal -o u
    jq -e '.scale[2] > 0' u/unreal.json
    refused 2 'did you mean "unreal"' small bake --target unrael -o x
}

@test "an SRTM tile with oblong cells becomes an undistorted Unreal landscape" {
    needs_data
    tile=$TELLUS_TEST_DATA/heights/dem/N44W072.hgt
    echo '{ "colors": [{ "name": "ground", "color": "#808080" }], "layers": [] }' >plain.json
    run -0 tellus bake "$tile" --target unreal --size 4033 --look plain.json -o u
    [[ $output == *cropped* ]]
    jq -e '.width == 4033 and .height == 4033 and .components == [32, 32] and
        (.scale[0] / .scale[1] - 1 | fabs) < 1e-4 and (.scale[0] * 4033 / 100 / 1201 - 66.2746 | fabs) < 1e-3' u/unreal.json
    # Mount Washington is at column 836 of row 875, and 1908 m high.
    read -r scale location < <(jq -r '"\(.scale[2]) \(.location_cm[2])"' u/unreal.json)
    [[ $(pixel "$tile" 836 875) == 1908 ]]
    at=$(awk 'BEGIN { printf "%d %d", 2016.5 + 236 * 66.2746 / 19.7361, 2016.5 + 275 * 92.6017 / 19.7361 }')
    # shellcheck disable=SC2086
    true_that "near((($(pixel u/height.png $at) - 32768) / 128 * $scale + $location) / 100, 1908, 3)"
}

@test "Web Mercator lands at its size on the ground, and feet earn a warning" {
    hill
    # This is 60 degrees north, where the map is twice as large as the ground.
    gdal_translate -q -a_srs EPSG:3857 -a_ullr 0 8400353 1830 8399123 hill.tif mercator.tif
    holds mercator.tif '.cell_x_m == 30'
    tellus gen mercator.tif -o once.tif
    [[ $(place_of once.tif) == "$(place_of mercator.tif)" ]]
    tellus bake once.tif --target blender -o b
    tellus info b/blender.json | jq -e '(.span_x_m - 900 | fabs) < 0.01 and (.span_y_m - 600 | fabs) < 0.01'
    tellus gen mercator.tif --cell-m 30 -o - | holds - '.cell_x_m == 30'

    gdal_translate -q -a_srs EPSG:2229 hill.tif feet.tif
    run -0 tellus gen feet.tif -o x.exr
    [[ $output == *'if they are feet'* ]]
    gdal_translate -q -a_srs EPSG:2229+6360 hill.tif stated.tif
    run -0 tellus gen stated.tif -o x.exr
    [[ -z $output ]]
}
