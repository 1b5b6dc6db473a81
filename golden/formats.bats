#!/usr/bin/env bats
# ASCII grids, SRTM, DTED and OpenEXR, with GDAL and OpenImageIO as makers and judges.
load helpers

# hills [OPTIONS] FILE: heights of both signs, whose every float differs.
hills() {
    echo '{ "size": [24, 18], "base_size": 0, "layers": [ { "type": "noise" } ] }' |
        tellus gen - -o hills.tif
    gdal_translate -q -scale 0 1000 -700 300 "${@:1:$#-1}" hills.tif "${*: -1}"
}

# What GDAL takes to be a file's place and samples, to the digits that text and arithmetic keep.
seen_by_gdal() {
    gdalinfo -json -stats --config GDAL_PAM_ENABLED NO "$1" |
        jq -c '[.size, (.geoTransform | map(. * 1e8 | round)), (.bands[0] | .minimum, .maximum,
            .mean, .metadata[""].STATISTICS_VALID_PERCENT)]'
}

# converts_truly FROM TO: GDAL sees the same in both, and Tellus reads both alike.
converts_truly() {
    tellus gen "$1" -o "$2"
    rm -f "$2.json"
    diff <(seen_by_gdal "$1") <(seen_by_gdal "$2")
    same "$1" "$2"
}

code_of() {
    gdalsrsinfo -o epsg "$1" | grep EPSG
}

has_openexr() {
    ldd "$TELLUS" | grep -q libOpenEXR
}

@test "an ASCII grid keeps its place, voids and system, to GeoTIFF and back" {
    hills -of AAIGrid -a_srs EPSG:32717 -a_ullr 600000.25 8900360 600720.25 8900000 \
        -srcwin -1 0 24 18 -a_nodata -500 a.asc
    holds a.asc '.nodata_cells == 18 and .cell_x_m == 30 and .cell_y_m == 20'
    converts_truly a.asc b.tif
    converts_truly b.tif c.asc
    [[ $(code_of b.tif) == EPSG:32717 && $(code_of c.asc) == EPSG:32717 ]]
    tellus gen b.tif --format asc -o - | tellus gen - -o piped.exr
    same a.asc piped.exr
    [[ $(find . -name '*.prj' | wc -l) == 2 ]]
}

@test "a system without a code is carried as text, with its feet" {
    hills -of AAIGrid -a_srs '+proj=lcc +lat_1=31 +lat_2=47 +lon_0=-99 +datum=NAD83 +units=us-ft' \
        -a_ullr 0 1800 2400 0 a.asc
    holds a.asc '.cell_x_m > 30.48006 and .cell_x_m < 30.48007'
    tellus gen a.asc -o b.tif
    tellus gen b.tif -o c.asc
    diff <(gdalsrsinfo -o proj4 a.asc) <(gdalsrsinfo -o proj4 b.tif)
    cmp a.prj c.prj
}

@test "degrees that a file does not admit to become WGS84, in a window too" {
    hills -a_ullr -105 40.018 -104.976 40 a.tif
    tellus gen a.tif --crop 2,2,9,9 -o b.tif 2>&1 | grep 'look like degrees'
    holds b.tif '(.cell_x_m | round) == 85 and (.cell_y_m | round) == 111'
    [[ $(code_of b.tif) == EPSG:4326 ]]
    tellus gen a.tif --cell-m 0.001 -o model.tif
    holds model.tif '.cell_x_m == 0.001'
}

@test "an SRTM tile lies where GDAL puts it, and is never written" {
    local edge=0.000416666666666667
    hills -of SRTMHGT -ot Int16 -outsize 1201 1201 -srcwin -1 0 24 18 -a_nodata -32768 \
        -a_srs EPSG:4326 -a_ullr "-72${edge#0}" -43.999583333333333 -70.999583333333333 "-45${edge#0}" \
        S45W072.hgt
    converts_truly S45W072.hgt a.tif
    [[ $(code_of a.tif) == EPSG:4326 ]]
    cp S45W072.hgt s45w072.SRTMGL3.HGT
    tellus gen s45w072.SRTMGL3.HGT -o b.tif
    diff <(place_of a.tif) <(place_of b.tif)
    cp S45W072.hgt andes.hgt
    tellus gen andes.hgt -o c.tif 2>&1 | grep 'has no place'
    same a.tif c.tif
    refused 2 'hgt can be read but not written; use one of exr' tellus gen a.tif -o N00E000.hgt
    truncate -s -2 andes.hgt
    refused 2 'andes.hgt: is cut off' tellus info andes.hgt
    truncate -s $((1801 * 3601 * 2)) N60E010.hgt
    holds N60E010.hgt '.width == 1801 and (.cell_x_m | round) == 31 and (.cell_y_m | round) == 31'
}

@test "a DTED tile of the far north lies where GDAL puts it" {
    hills -of DTED -ot Int16 -outsize 61 121 -srcwin -1 0 24 18 -a_nodata -32767 -a_srs EPSG:4326 \
        -a_ullr 9.991666666666667 61.004166666666667 11.008333333333333 59.995833333333333 a.dt0
    holds a.dt0 '.width == 61 and .min_m < 0 and .nodata_cells > 0'
    converts_truly a.dt0 b.tif
    [[ $(code_of b.tif) == EPSG:4326 ]]
    refused 2 'dt2 can be read but not written' tellus gen b.tif -o c.dt2
}

@test "an EXR's height is found in any part, and --channel picks another" {
    hills a.tif
    oiiotool --pattern constant:color=1,2,3 8x8 3 --fullsize 24x18+0+0 -d float --attrib oiio:subimagename beauty \
        a.tif --eraseattrib '.*' --chnames X --ch X,mask.Z=0.5 --origin -5+7 --attrib oiio:subimagename Height \
        --siappend --tile 16 16 --compression piz -o a.exr
    tellus gen a.exr --channel height.x -o b.exr
    same a.tif b.exr
    holds a.exr '.width == 24'
    tellus info --json a.exr --channel BEAUTY | jq -e '.width == 8 and .max_m == 1'
    tellus info --json a.exr --channel 3 | jq -e '.max_m == 3'
    tellus info --json a.exr --channel mask.z | jq -e '.max_m == 0.5'
    refused 2 '3 beauty.B, 4 Height.X, 5 Height.mask.Z' tellus info a.exr --channel depth
}

@test "lossy EXRs read as OpenImageIO reads them, or name what the build lacks" {
    hills a.tif
    local name names=(pxr24 b44 b44a dwaa dwab) writes=() reads=()
    for name in "${names[@]}"; do
        writes+=(--compression "$name" -o "$name.exr")
        reads+=("$name.exr" -o "$name-plain.exr")
    done
    # OpenImageIO writes a single channel with ZIP when asked for DWA.
    oiiotool a.tif --eraseattrib '.*' --ch R=Y,G=Y,B=Y --origin +3-40 -d half "${writes[@]}"
    oiiotool -d float --compression none "${reads[@]}"
    for name in "${names[@]}"; do
        if has_openexr; then
            same "$name.exr" "$name-plain.exr"
            truncate -s -9 "$name.exr"
            refused 2 'is cut off or damaged' tellus info "$name.exr"
        else
            refused 2 "uses ${name^^} compression, which this build cannot read" tellus info "$name.exr"
        fi
    done
}

@test "an EXR past the limit is read by window" {
    oiiotool --pattern fill:left=0:right=16399 16400x40 1 --chnames Y -d float -o wide.exr
    refused 2 --crop tellus info wide.exr
    tellus info --json wide.exr --crop 16390,20,10,3 |
        jq -e '.width == 10 and .height == 3 and (.min_m | round) == 16390'
}

@test "every outside EXR, ASCII grid, SRTM and DTED file reads as expected" {
    needs_data
    local file width height low high mean voids cell_x cell_y count=0
    while read -r file width height low high mean _ _ voids cell_x cell_y _; do
        file=$TELLUS_TEST_DATA/heights/$file
        if ! has_openexr && tellus info "$file" 2>&1 | grep 'this build cannot read'; then
            continue
        fi
        echo "$file"
        tellus info --json "$file" >>read.json
        echo "[\"$file\", $width, $height, $low, $high, $mean, $voids, ${cell_x/#-/null}, ${cell_y/#-/null}]" >>wanted.json
        count=$((count + 1))
    done < <(grep -P '^\S+\.(exr|asc|hgt|dt\d)\t' "$TELLUS_TEST_DATA/heights/expected.tsv")
    ((count > 40))
    # shellcheck disable=SC2016
    run -0 jq -nc --slurpfile read read.json --slurpfile wanted wanted.json '
        def near($a; $b; $scale): $b == null or (($a - $b) | fabs) <= 1e-6 * ($scale | fabs);
        [$read, $wanted] | transpose[] | . as [$r, $w] | select(
            [$r.width, $r.height, $r.nodata_cells] == [$w[1], $w[2], $w[6]]
            and near($r.min_m; $w[3]; $w[3]) and near($r.max_m; $w[4]; $w[4]) and near($r.mean_m; $w[5]; $w[4])
            and near($r.cell_x_m; $w[7]; 5 * ($w[7] // 0)) and near($r.cell_y_m; $w[8]; 5 * ($w[8] // 0))
            | not) | $w[0]'
    [[ -z $output ]]
}
