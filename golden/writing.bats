#!/usr/bin/env bats
# Output formats, tiles, pipes and recipes, as other programs see them.
# shellcheck disable=SC2154
load helpers

@test "every format decodes to the eroded heights within one step" {
    hill
    tellus erode hill.tif --set layers.droplet.droplets=2000 -o truth.exr
    different hill.tif truth.exr
    step=$(info truth.exr '(.max_m - .min_m) / 65535')
    for pair in exr:0 tif:0 r32:0 asc:0 "png:$step" "r16:$step" "raw:$step" "rg16:$step" \
        terrain-rgb:0.1 terrarium:0.004; do
        tellus erode hill.tif --set layers.droplet.droplets=2000 --format "${pair%:*}" -o out \
            --report report.json
        same truth.exr out --max-abs "${pair#*:}"
        [[ $(info out .hash) == "$(jq -r '.outputs[0].hash' report.json)" ]]
        holds out '.georeferenced and .cell_x_m == 30'
    done
}

@test "other programs find the mark in the north-west of every format" {
    hill
    for format in tif asc; do
        tellus gen hill.tif -o "out.$format"
        [[ $(pixel "out.$format" 7 5) == 621.75 ]]
        [[ $(gdallocationinfo -valonly -geoloc "out.$format" 600225 4899835) == 621.75 ]]
        [[ $(gdalsrsinfo -o epsg "out.$format" | grep -o 'EPSG:.*') == EPSG:32618 ]]
    done
    tellus gen hill.tif -o out.exr
    oiiotool out.exr -d float -o exr.tif
    [[ $(pixel exr.tif 7 5) == 621.75 ]]
    tellus gen hill.tif --range 0:655.35 -o out.png
    [[ $(pixel out.png 7 5) == 62175 ]]
    tellus gen hill.tif --range 0:655.35 -o out.r16
    (($(od -An -tu2 -j $((2 * (5 * 61 + 7))) -N2 out.r16) == 62175))
    tellus gen hill.tif -o out.r32
    [[ $(od -An -tf4 -j $((4 * (5 * 61 + 7))) -N4 out.r32) == *\ 621.75 ]]
    tellus gen hill.tif --format terrain-rgb -o rgb.png
    true_that "near(-10000 + 0.1 * (65536 * $(pixel rgb.png 7 5 1) + 256 * $(pixel rgb.png 7 5 2) + $(pixel rgb.png 7 5 3)), 621.75, 0.051)"
    tellus gen hill.tif --format terrarium -o terra.png
    true_that "256 * $(pixel terra.png 7 5 1) + $(pixel terra.png 7 5 2) + $(pixel terra.png 7 5 3) / 256 - 32768 == 621.75"
}

@test "a ramp keeps over 60,000 levels in PNG" {
    awk 'BEGIN { print "ncols 400\nnrows 400\nxllcorner 0\nyllcorner 0\ncellsize 10"
        for (i = 0; i < 160000; i++) print 2000 + i / 100 }' >ramp.asc
    tellus gen ramp.asc -o ramp.png
    gdal_translate -q -of ENVI ramp.png levels.bin
    (($(od -An -v -tu2 -w2 levels.bin | sort -u | wc -l) > 60000))
}

@test "compressed and RGB files hold the same samples for other programs" {
    small gen --size 150x101 -o plain.exr
    for compression in rle zips zip piz; do
        tellus gen plain.exr --compression "$compression" -o packed.exr
        oiiotool --info -v packed.exr | grep -q "compression: \"$compression\""
        oiiotool --fail 0 plain.exr packed.exr --diff
        same plain.exr packed.exr
    done
    tellus gen plain.exr -o plain.tif
    for compression in deflate lzw zstd; do
        tellus gen plain.exr --compression "$compression" -o packed.tif
        gdalinfo packed.tif | grep -qi "COMPRESSION=$compression"
        gdal_translate -q packed.tif unpacked.tif
        same plain.tif unpacked.tif
        tellus gen plain.exr --compression "$compression" --format tif -o - | cmp - packed.tif
    done
    tellus gen plain.exr --rgb -o rgb.exr
    oiiotool --fail 0 plain.exr --ch R=Y,G=Y,B=Y rgb.exr --diff
    same plain.exr rgb.exr
    small gen --with-state --compression zip -o state.exr
    small gen --with-state -o bare-state.exr
    same state.exr bare-state.exr
    refused 2 'has no compression "piz"' tellus gen plain.exr --compression piz -o x.tif
    refused 2 '--compression is for' tellus gen plain.exr --compression zip -o x.png
    refused 2 '--rgb is for exr' tellus gen plain.exr --rgb -o x.tif
    refused 2 'must be 8 or 16' tellus gen plain.exr --bits 12 -o x.png
}

@test "every map can be written in every format, with the hash that the report gives" {
    small gen --size 33 -o - >state.exr
    for format in exr tif png r16 r32 asc terrain-rgb terrarium; do
        tellus bake state.exr --format "$format" -o "$format" --report report.json
        for map in $(tellus help maps | awk '/^  [a-z]/ { print $1 }'); do
            compgen -G "$format/${map}[.-]*"
        done
        for row in $(jq -r '.outputs[] | select(.path | test("/(slope|normal|color|weights-rock)")) | .path + ":" + .hash' report.json); do
            [[ $(info "${row%:*}" .hash) == "${row#*:}" ]]
        done
    done
    same r32/normal-g.r32 <(tellus gen exr/normal.exr --channel G -o -)
    tellus bake state.exr --maps color --format png --bits 16 -o deep
    true_that "near($(pixel deep/color.png 9 9 2) / 257, $(pixel png/color.png 9 9 2), 0.51)"
}

@test "files are the same on any number of threads" {
    small gen --size 700 --no-simulation -o in.exr
    for threads in 1 3; do
        tellus bake in.exr --maps height,slope,normal --format png --threads "$threads" -o "$threads"
        tellus bake in.exr --maps height,slope --compression zip --threads "$threads" -o "$threads"
    done
    diff -r 1 3
    gdal_translate -q 3/height.png copy.tif
    tellus diff 3/height.png copy.tif --input-range 0:65535
}

@test "3x2 tiles share their range and edges, and reassemble exactly" {
    hill 30 20
    for format in exr png r16 tif; do
        tellus gen hill.tif -o "whole.$format"
        tellus gen hill.tif --tiles 3x2 -o "$format/t{x}-{y}.$format"
        tellus gen "$format"/t?-?."$format" -o joined.tif
        same "whole.$format" joined.tif
        [[ $(place_of joined.tif) == "$(place_of hill.tif)" ]]
    done
    (($(jq -c .range_m png/*.json | sort -u | wc -l) == 1))
    gdalbuildvrt -q all.vrt tif/*.tif
    gdal_translate -q all.vrt all.tif
    same hill.tif all.tif
    [[ $(place_of all.tif) == "$(place_of hill.tif)" ]]

    small bake --size 61x41 --maps normal,flow --format png -o whole
    small bake --size 61x41 --maps normal,flow --format png --tiles 3x2 -o tiles
    for map in normal flow; do
        for tile in 0,0 1,0 2,0 0,1 1,1 2,1; do
            x=${tile%,*} y=${tile#*,}
            oiiotool --fail 0 "whole/$map.png" --cut "21x21+$((20 * x))+$((20 * y))" \
                "tiles/${map}_x${x}_y$y.png" --diff
        done
    done
}

@test "tiles that abut, have no place, or do not divide" {
    small gen --size 60x40 -o whole.tif
    tellus gen whole.tif --tiles 3x2 --abut -o t.asc
    tellus gen t_x*.asc -o - | same - whole.tif
    small gen --size 60x40 --tiles 3x2 --abut -o t.tif
    holds t_x2_y1.tif '.width == 20 and .height == 20'
    gdalbuildvrt -q all.vrt t_x*.tif
    gdal_translate -q all.vrt all.tif
    same whole.tif all.tif
    refused 2 'use --size 61x41' small gen --size 60x40 --tiles 3x2 -o x.exr
    refused 2 'need {x} and {y}' small gen --size 61x41 --tiles 3x2 -o 'x{x}.exr'
    refused 2 '--abut needs --tiles' small gen --abut -o x.exr
}

@test "a crop, a size and a fit keep the place true" {
    hill 20 30
    tellus gen hill.tif --crop 4,2,30,20 --size 60x40 -o crop.tif
    [[ $(gdalinfo -json crop.tif | jq -c .geoTransform) == '[600080,10,0,4899940,0,-15]' ]]
    tellus gen hill.tif --size 122x100 --fit crop -o middle.tif
    [[ $(gdalinfo -json middle.tif | jq -c .geoTransform) == '[600000,10,0,4899890,0,-10]' ]]
    tellus gen hill.tif --size 140x123 --fit pad -o padded.tif
    [[ $(gdalinfo -json padded.tif | jq -c .geoTransform) == '[599910,10,0,4900000,0,-10]' ]]
    holds padded.tif '.nodata_cells == 18 * 123'
    tellus gen hill.tif --size 122x123 -o whole.tif
    tellus gen whole.tif --crop 0,11,122,100 -o part.tif
    same part.tif middle.tif
    tellus gen padded.tif --crop 9,0,122,123 -o part.tif
    same part.tif whole.tif
    refused 2 'unknown fit "zoom"' tellus gen hill.tif --fit zoom -o x.tif
}

@test "a preset, a pipe and a state file bake the same maps" {
    layered >layered.json
    for fit in stretch crop pad; do
        flags=(--size 60x36 --fit "$fit")
        tellus bake layered.json "${flags[@]}" -o "direct-$fit"
        tellus gen layered.json "${flags[@]}" -o - | tellus bake - -o "piped-$fit"
        tellus gen layered.json "${flags[@]}" --with-state -o state.exr
        tellus bake state.exr -o "stored-$fit"
        same "direct-$fit" "piped-$fit"
        same "direct-$fit" "stored-$fit"
    done
}

@test "standard output takes one file as it is, and several as a tar archive" {
    hill
    tellus bake hill.tif --maps slope,normal --format png --mesh obj -o .
    mkdir spool unpacked
    TMPDIR=spool tellus bake hill.tif --maps slope,normal --format png --mesh obj -o - | tar -x -C unpacked
    [[ -z $(ls -A spool) ]]
    for file in slope.png slope.png.json normal.png mesh.obj mesh.mtl; do
        cmp "$file" "unpacked/$file"
    done
    tellus bake hill.tif --maps slope --format png -o - | same - slope.png
    [[ $(tellus gen hill.tif --tiles 2x1 -o - | tar -t | xargs) == 'height_x0_y0.exr height_x1_y0.exr' ]]
    [[ $(tellus gen hill.tif --format stl --lods 2 -o - | tar -t | xargs) == *'mesh.stl.json mesh_LOD1.stl'* ]]

    tellus gen hill.tif -o out.png
    tellus gen hill.tif --format png -o - | tellus gen - -o back.tif
    same out.png back.tif
    [[ $(place_of back.tif) == "$(place_of hill.tif)" ]]
    tellus render - --resolution 32x18 -o - <hill.tif | holds - '.width == 32'
    tellus gen hill.tif --format r32 -o - |
        tellus gen - --input-format r32 --input-size 61x41 -o - | same - hill.tif
}

@test "a closed pipe ends the command quietly and leaves nothing" {
    mkdir spool
    for signal in - ''; do
        for command in gen bake; do
            (
                # shellcheck disable=SC2064
                trap "$signal" PIPE
                TMPDIR=spool small "$command" --size 200 -q -o - 2>said | head -c 10 >/dev/null
                echo "${PIPESTATUS[0]}" >status
            )
            [[ ! -s said && $(<status) == 141 && -z $(ls -A spool) ]]
        done
    done
}

@test "info prints a preset that rebuilds the file" {
    hill
    mkdir in
    tellus gen hill.tif --tiles 2x1 -o in/t.tif
    for name in a.exr a.tif a.png a.r16 a.r32 a.asc a.ply; do
        tellus erode in/t_x?_y0.tif --crop 2,1,50,30 --size 40x40 --fit crop --layers thermal \
            -o "deep/er/$name"
        tellus info --recipe "deep/er/$name" >recipe.json
        tellus gen recipe.json -o "deep/er/again-$name"
        if [[ $name == a.ply ]]; then
            cmp deep/er/a.ply deep/er/again-a.ply
        else
            same "deep/er/$name" "deep/er/again-$name"
        fi
    done
    refused 2 'holds no recipe' tellus info --recipe hill.tif

    small gen -o - | tellus erode - --layers thermal -o piped.exr
    tellus info --recipe piped.exr >last.json
    jq '.layers[0].piped_from' last.json | tellus gen - -o - | tellus gen last.json -o again.exr
    same piped.exr again.exr
}

@test "an input is not replaced by a file that the user did not name" {
    hill
    cp hill.tif height.tif
    echo '{ "size": 32, "layers": [{ "type": "noise" }] }' >web.json
    refused 2 'height.tif: would replace an input' tellus bake height.tif --format tif -o .
    refused 2 'web.json: would replace an input' tellus bake web.json --target web -o .
    refused 2 'would replace an input' tellus gen hill.tif --save-preset hill.tif -o x.exr
}
