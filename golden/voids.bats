#!/usr/bin/env bats
# No-data through every command, and terraces.
# shellcheck disable=SC2154
load helpers

# A valley that falls west into no-data, with a hole of 25 cells in its floor.
valley() {
    awk 'BEGIN {
        print "ncols 64\nnrows 49\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -1"
        for (y = -24; y <= 24; y++) for (x = 0; x < 64; x++)
            print (x < 16 || (x >= 40 && x < 45 && y * y <= 4)) ? -1 : 100 + 2 * x + 12 * sqrt(y * y + 1) + sin(x * y)
    }' >valley.asc
}

VOIDS=$((16 * 49 + 25))

@test "no-data stays no-data through every simulation, format and map" {
    valley
    tellus erode valley.asc --layers stream_power,droplet,pipe,thermal,snow,wind,glacier \
        --set layers.droplet.droplets=2000 --set layers.pipe.steps=30 --with-state -o eroded.exr
    [[ $(tellus diff valley.asc eroded.exr --channel 1 --json | jq .nodata_mismatches) == 0 ]]
    for format in tif asc r32 png r16 terrarium; do
        tellus gen eroded.exr --format "$format" -o "out.$format" --report report.json
        holds "out.$format" ".nodata_cells == $VOIDS and .hash == $(jq '.outputs[0].hash' report.json)"
    done
    for format in tif asc; do
        [[ $(gdalinfo -stats "out.$format") == *'NoData Value'*VALID_PERCENT=74.2* ]]
    done
    # Where a format has no no-data, other programs see smooth ground and no pit.
    true_that "$(pixel out.png 42 24) > $(pixel out.png 30 24) && $(pixel out.png.mask.png 42 24) == 0"
    tellus gen valley.asc --tiles 3x2 -o tiles/t.png
    same <(tellus gen tiles/*.png -o -) valley.asc --max-abs 0.01
    tellus bake eroded.exr -o maps
    for map in slope flow normal color wear; do
        holds "maps/$map.exr" ".nodata_cells == $VOIDS"
    done
}

@test "water crosses a hole, and leaves where the void reaches the border" {
    valley
    tellus bake valley.asc --maps lakes,flow_d8 --format tif -o maps
    true_that "$(pixel maps/lakes.tif 16 24) == 0 && $(pixel maps/lakes.tif 17 24) == 0"
    true_that "$(pixel maps/flow_d8.tif 16 24) > 0.8 * 48 * 49 * 900"
    # A dam of bridged ground would silt the mouth up.
    for layer in stream_power droplet pipe; do
        tellus erode valley.asc --layers "$layer" -o eroded.tif
        tellus gen valley.asc --crop 16,0,48,49 -o - | tellus erode - --layers "$layer" -o edge.tif
        true_that "near($(pixel eroded.tif 17 24), $(pixel edge.tif 1 24), 5)"
    done
}

@test "with voids too, a pipe bakes the same maps" {
    valley
    tellus erode valley.asc --layers thermal,stream_power --save-preset eroded.json -o - | tellus bake - -o piped
    tellus bake eroded.json -o direct
    same direct piped
}

@test "--fill-voids fills smoothly and changes no known height" {
    valley
    tellus gen valley.asc --fill-voids -o filled.tif
    holds filled.tif '.nodata_cells == 0'
    [[ $(tellus diff valley.asc filled.tif --json | jq -c '[.max_abs, .nodata_mismatches]') == "[0,$VOIDS]" ]]
    true_that "near($(pixel filled.tif 42 24), 196, 12)"
    tellus gen valley.asc --fill-voids --size 64x64 --fit pad -o - | holds - '.nodata_cells == 0'
    printf 'ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n-1 -1\n' >empty.asc
    refused 2 'every cell is no-data' tellus gen empty.asc --fill-voids -o x.exr
}

@test "8-bit heights earn an offer, and --deterrace cuts their error" {
    echo '{ "size": 128, "layers": [{ "type": "noise", "octaves": 1, "height_m": 300 }] }' >smooth.json
    tellus gen smooth.json -o truth.exr
    tellus gen truth.exr --bits 8 --range -2000:3000 -o stairs.png
    run -0 tellus gen stairs.png -o plain.exr
    [[ $output == *--deterrace* ]]
    run -0 tellus gen stairs.png --deterrace -o smooth.exr
    [[ -z $output ]]
    run -1 tellus diff truth.exr plain.exr --rms 5
    same truth.exr smooth.exr --rms 3.3
    refused 2 '--deterrace is for a height file' tellus gen smooth.json --deterrace -o x.exr
}

@test "every outside DEM goes through erode, bake and render" {
    needs_data
    for dem in "$TELLUS_TEST_DATA"/heights/dem/*; do
        echo "$dem"
        tellus erode "$dem" --size 48 --set base_size=0 --set layers.droplet.droplets=500 -o eroded.exr
        tellus bake "$dem" --size 48 --maps slope,flow,color -o maps
        tellus render "$dem" --size 48 --resolution 32x18 --samples 1 -o view.png
        holds eroded.exr ".nodata_cells == $(info maps/slope.exr .nodata_cells) and .min_m > -11000"
    done
}
