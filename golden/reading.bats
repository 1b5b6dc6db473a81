#!/usr/bin/env bats
# Reading what other programs write. GDAL and OpenImageIO make the files and judge the results.
load helpers

# dem.tif: 90 x 70 cells of 30 m in UTM, with a plain description, as from another program.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    echo '{ "base_size": 0, "layers": [ { "type": "noise" } ] }' |
        "$TELLUS" gen - --size 90x70 --quiet -o own.tif
    gdal_translate -q -mo TIFFTAG_IMAGEDESCRIPTION=dem -a_srs EPSG:32632 -a_nodata none \
        -a_ullr 400000 5200000 402700 5197900 own.tif dem.tif
}

DEM=$BATS_FILE_TMPDIR/dem.tif

# as_gdal_reads FILE [OPTION...]: Tellus finds the samples that GDAL finds in the first band.
as_gdal_reads() {
    gdal_translate -q -of ENVI -ot Float32 -b 1 "$1" judged.r32
    [[ $(hash_of "$@") == "$(hash_of judged.r32 --input-size 90x70)" ]]
}

hash_of() {
    tellus info "$@" | sed -n 's/^hash *//p' | grep .
}

# same_place A B: GDAL puts them on the same ground.
same_place() {
    jq -en --argjson a "$(gdalinfo -json "$1")" --argjson b "$(gdalinfo -json "$2")" '
        $a.size == $b.size and $a.stac["proj:epsg"] == $b.stac["proj:epsg"] and
        ([$a.geoTransform, $b.geoTransform] | transpose | all(.[0] - .[1] | fabs < 1e-6))'
}

@test "a TIFF of any depth, layout and compression reads as GDAL reads it" {
    while read -ra options; do
        echo "${options[*]}"
        gdal_translate -q "$DEM" a.tif "${options[@]}" 2>/dev/null
        as_gdal_reads a.tif
    done <<'OPTIONS'
-ot Byte -scale 0 1500 0 1.5 -co NBITS=1 -co COMPRESS=CCITTFAX4
-ot Byte -scale 0 1500 0 7 -co NBITS=3 -b 1 -b 1
-ot UInt16 -co NBITS=11 -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16 -co ENDIANNESS=BIG
-ot UInt32 -scale 0 1 0 5000 -co NBITS=24
-ot UInt32 -scale 0 1 0 5000 -co NBITS=24 -co ENDIANNESS=BIG
-ot UInt32 -scale 0 1 0 500000 -co NBITS=31 -co COMPRESS=PACKBITS
-ot Int64 -scale 0 1 0 -1e6 -co COMPRESS=LZMA
-ot Float64 -co COMPRESS=ZSTD -co PREDICTOR=3 -co BIGTIFF=YES
-co NBITS=16 -co ENDIANNESS=BIG
-of COG -co BLOCKSIZE=64 -co COMPRESS=LERC_DEFLATE -co MAX_Z_ERROR=0.5
-ot Byte -scale -co COMPRESS=JPEG
-ot Byte -b 1 -b 1 -b 1 -scale 0 1500 -scale 0 1500 255 0 -scale 0 900 -co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR
-ot Byte -scale -b 1 -b 1 -b 1 -co COMPRESS=WEBP -co TILED=YES
-ot Int16 -srcwin 50 40 90 70 -co SPARSE_OK=YES -co BLOCKYSIZE=8
OPTIONS
    gdal_translate -q -ot CFloat32 "$DEM" a.tif
    refused 2 'a.tif: holds complex numbers' tellus info a.tif
}

@test "alpha, a mask and absent blocks are no-data" {
    voids=$((90 * 70 - 40 * 30))
    gdal_translate -q -srcwin 50 40 90 70 -a_nodata -1 -co SPARSE_OK=YES -co BLOCKYSIZE=8 "$DEM" sparse.tif
    gdalwarp -q -ot Int16 -dstalpha -dstnodata none -co INTERLEAVE=BAND sparse.tif alpha.tif
    gdal_translate -q -of COG -b 1 -mask 2 -co BLOCKSIZE=64 alpha.tif mask.tif
    for file in sparse.tif alpha.tif mask.tif; do
        holds $file ".nodata_cells == $voids and .min_m > 0"
    done
}

@test "--channel picks a band by number or description, with its own scale" {
    gdal_translate -q -of VRT -ot Int16 -b 1 -b 1 "$DEM" plain.vrt
    sed '/band="2"/a <Description>Bed</Description><Scale>0.5</Scale><Offset>-7</Offset>' plain.vrt >two.vrt
    gdal_translate -q -b 2 -unscale -ot Float32 two.vrt bed.tif
    for layout in PIXEL BAND; do
        gdal_translate -q -co INTERLEAVE=$layout two.vrt two.tif
        [[ $(hash_of two.tif --channel 2) == "$(hash_of bed.tif)" ]]
        [[ $(hash_of two.tif --channel bed) == "$(hash_of bed.tif)" ]]
    done
    as_gdal_reads two.tif
    refused 2 'no band "ice"; --channel takes 1 to 2, Bed' tellus info two.tif --channel ice
}

@test "a window is GDAL's window, from the north even if the file starts in the south" {
    gdal_translate -q -srcwin 17 9 50 40 "$DEM" theirs.tif
    gdal_translate -q -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 "$DEM" tiled.tif
    gdalwarp -q -te 400000 5200000 402700 5197900 -ts 90 70 "$DEM" south.tif
    for file in tiled.tif south.tif; do
        tellus gen $file --crop 17,9,50,40 -o ours.tif
        same ours.tif theirs.tif
        same_place ours.tif theirs.tif
    done
    refused 2 'reaches outside its 90x70 samples' tellus info tiled.tif --crop 50,0,41,1
}

@test "a file past the limit is refused, or read by window" {
    gdal_translate -q -srcwin -70000 -50000 80000 60000 -a_nodata -1 -of VRT "$DEM" huge.vrt
    gdal_create -q -if huge.vrt -co SPARSE_OK=YES -co TILED=YES -co BIGTIFF=YES huge.tif
    gdalwarp -q "$DEM" huge.tif
    refused 2 'huge.tif: the size is 80000x60000' tellus info huge.tif
    [[ $(hash_of huge.tif --crop 70000,50000,90,70) == "$(hash_of "$DEM")" ]]
}

@test "one long strip is decoded by rows" {
    gdal_translate -q -ot Float64 -outsize 1800 1400 -co COMPRESS=ZSTD -co ZSTD_LEVEL=1 \
        -co BLOCKYSIZE=1400 "$DEM" strip.tif
    gdal_translate -q -srcwin 45 35 1 1 "$DEM" cell.tif
    [[ $(hash_of strip.tif --crop 900,700,1,1) == "$(hash_of cell.tif)" ]]
}

@test "tiles of mixed formats make the mosaic that GDAL makes" {
    gdal_translate -q -ot UInt16 "$DEM" whole.tif
    gdal_translate -q -srcwin 0 0 50 40 -mo AREA_OR_POINT=Point whole.tif nw.tif
    gdal_translate -q -srcwin 45 0 45 31 -of AAIGrid whole.tif ne.asc
    gdal_translate -q -srcwin 10 40 80 30 -co WORLDFILE=YES whole.tif s.png
    gdalbuildvrt -q -vrtnodata 0 all.vrt nw.tif s.png
    gdal_translate -q all.vrt theirs.tif
    gdalwarp -q ne.asc theirs.tif
    rm ./*.aux.xml
    [[ $(hash_of s.png ne.asc nw.tif) == "$(hash_of theirs.tif)" ]]
    [[ $(hash_of ne.asc nw.tif s.png --crop 40,20,30,30) == "$(hash_of theirs.tif --crop 40,20,30,30)" ]]
    gdalwarp -q -t_srs EPSG:32633 nw.tif moved.tif
    refused 2 'moved.tif and nw.tif make no mosaic' tellus info nw.tif moved.tif
}

@test "a world file places a TIFF or a PNG" {
    gdal_translate -q -co PROFILE=BASELINE -co TFW=YES "$DEM" a.tif
    gdal_translate -q -ot UInt16 "$DEM" b.png
    rm ./*.aux.xml
    cp a.tfw b.PGW
    for file in a.tif b.png; do
        gdalsrsinfo -o wkt_esri EPSG:32632 >"${file%.*}.prj"
        tellus gen $file -o ours.tif
        same_place ours.tif "$DEM"
    done
    echo 30 0 0 >a.tfw
    refused 2 'a.tfw: is not the six numbers' tellus info a.tif
}

@test "packed heights are read from a PNG or a TIFF, and through a pipe" {
    tellus gen "$DEM" --format terrarium -o own.png
    gdal_translate -q -co INTERLEAVE=BAND own.png packed.tif
    gdal_translate -q -mo 'Tellus_content=' packed.tif bare.png
    same own.png "$DEM" --max-abs 0.002
    [[ $(hash_of packed.tif --input-format terrarium) == "$(hash_of own.png)" ]]
    [[ $(hash_of - <bare.png 2>log) == "$(hash_of own.png)" ]]
    grep 'packed as terrarium' log
    tellus gen "$DEM" --format rg16 -o - | tellus diff - "$DEM" --max-abs 0.02
}

@test "standard input and a wrong extension go by content, or by --input-format" {
    gdal_translate -q -of ENVI -ot UInt16 "$DEM" a.bin
    gdal_translate -q -of GTiff -ot UInt16 "$DEM" a.R16
    dd if=a.bin conv=swab status=none >swapped
    [[ $(hash_of - --input-format r16be --input-size 90x70 <swapped) == "$(hash_of a.R16)" ]]
    holds a.R16 '.georeferenced'
}

@test "tiles join across 180 degrees, and an ASCII grid cut in its last sample earns a notice" {
    hill
    gdal_translate -q -a_srs EPSG:4326 -a_ullr 179.7 10 180 9.59 -srcwin 0 0 30 41 hill.tif west.tif
    gdal_translate -q -a_srs EPSG:4326 -a_ullr -180 10 -179.69 9.59 -srcwin 30 0 31 41 hill.tif east.tif
    tellus gen east.tif west.tif -o both.tif
    same hill.tif both.tif
    gdalinfo -json both.tif | jq -e '(.geoTransform[0] + 360) * 1000 + 0.5 | floor % 360000 == 179700'
    head -c -5 hill.asc >cut.asc
    run -0 tellus info cut.asc
    [[ $output == *'may be cut off'* ]]
}
