#!/usr/bin/env bats
# Planets as scripts use them: maps, tiles, meshes, regions and masks.
# shellcheck disable=SC2154
load helpers

# A quick one with a sea, as isle.json.
isle() {
    cat >isle.json <<'JSON'
{ "kind": "planet", "seed": 3, "radius_m": 500000, "ocean": 0.5,
  "masks": { "North": { "map": "latitude", "from": 30, "fade": 20 } },
  "layers": [ { "id": "base", "type": "noise", "height_m": 4000, "finest_m": 0.01 },
              { "id": "bumps", "type": "noise", "feature_m": 9000, "height_m": 300, "mask": "North" },
              { "type": "sea" } ] }
JSON
}

# samples FILE X Y W H: the hash of a window of its heights.
samples() {
    oiiotool "$1" --ch Y --cut "$4x$5+$2+$3" -d float -o window.tif
    info window.tif .hash
}

@test "a map lies on the body's sphere, in every format" {
    isle
    tellus gen isle.json --size 72 -o a.exr
    holds a.exr '.width == 72 and .height == 36 and .sea_m != null and .recipe.kind == "planet"'
    for format in tif asc r32; do
        tellus gen isle.json --size 72 -o "a.$format"
        same a.exr "a.$format"
    done
    for format in tif asc; do
        gdalinfo -json "a.$format" | jq -e '.geoTransform == [-180, 5, 0, 90, 0, -5]'
        gdalsrsinfo -o proj4 "a.$format" | grep 'longlat +R=500000'
    done
    for format in png r16 terrarium; do
        tellus gen isle.json --size 72 --format "$format" -o "b.$format"
        same a.exr "b.$format" --max-abs 0.2
    done
    tellus bake isle.json --size 72 --maps latitude,longitude --format tif -o maps
    [[ $(gdallocationinfo -valonly -geoloc maps/latitude.tif 101 -43) == -42.5 ]]
    [[ $(gdallocationinfo -valonly -geoloc maps/longitude.tif 101 -43) == 102.5 ]]
}

@test "a cube map has its faces one under another" {
    tellus bake luna --projection Cube --size 5 --maps latitude,longitude --format tif -o .
    holds latitude.tif '.width == 5 and .height == 30'
    for expected in 0,0,0 1,0,180 2,0,90 3,0,-90 4,90,0 5,-90,0; do
        IFS=, read -r face latitude longitude <<<"$expected"
        true_that "near($(pixel latitude.tif 2 $((5 * face + 2))), $latitude, 1e-4)"
        true_that "near($(pixel longitude.tif 2 $((5 * face + 2))), $longitude, 1e-4)"
    done
}

@test "a recipe or a saved preset makes the same map, at any thread count" {
    isle
    tellus gen isle.json --projection cube --size 70 --seed 9 --set layers.base.height_m=900 \
        --threads 1 -o a.exr --save-preset saved.json --report report.json
    tellus info --recipe a.exr | tellus gen - --threads 3 -o b.exr
    tellus gen saved.json -o c.exr
    cmp a.exr b.exr
    cmp a.exr c.exr
    jq -e --arg hash "$(info a.exr .hash)" '.outputs[0].hash == $hash and .steps[0].name == "base"' report.json
}

@test "seeds, --until, --look and --cache work on a planet, or say why not" {
    isle
    tellus gen isle.json --size 16 --seeds 3-4 -o '{seed}.exr'
    tellus gen isle.json --size 16 --cache kept -o a.exr 2>&1 | grep 'keeps nothing of this planet'
    same 3.exr a.exr
    different 3.exr 4.exr
    tellus gen isle.json --size 16 --until bumps -o dry.exr
    holds dry.exr '.sea_m == null and .recipe.layers[2].enabled == false'
    echo '{ "extends": "luna", "scene": { "exposure": 1.5 } }' >bright.json
    tellus gen isle.json --size 16 --look bright.json -o a.exr
    holds a.exr '.recipe.scene.exposure == 1.5'
    refused 2 'is a terrain, and cannot lend to a planet' tellus gen isle.json --look alpine -o b.exr
}

@test "erode adds rivers once, and writes a cube map that opens as the planet" {
    isle
    tellus erode isle.json --size 24 --set layers.stream_power.cells=32 -o a.exr
    holds a.exr '.width == 24 and .height == 144 and [.recipe.layers[].type][-1] == "stream_power"'
    tellus info --recipe a.exr | tellus erode - -o b.exr
    cmp a.exr b.exr
    tellus gen a.exr -o c.exr
    holds c.exr '.height == 144 and .sea_m != null and .recipe.radius_m == 500000 and .recipe.layers[0].type == "import"'
    same a.exr c.exr
    tellus info --recipe a.exr | tellus erode - -o - | tellus render - --resolution 32x18 --samples 1 -o a.png
    tellus erode isle.json --size 24 --preset earth --no-simulation -o none.exr
    tellus gen isle.json --size 24 --projection cube -o plain.exr
    same none.exr plain.exr
    different a.exr plain.exr
}

@test "a whole map keeps its planet's cover, and a part of one is a terrain" {
    tellus gen earth --size 64 -o - | tellus bake - --maps forest,latitude -o maps
    holds maps/forest.exr '.width == 64 and .max_m > 0.5'
    isle
    tellus gen isle.json --size 64 -o a.tif
    tellus gen a.tif -o a.r32
    same a.tif a.r32
    tellus bake a.tif --crop 8,8,16,16 --maps flow_d8 -o part
    tellus gen isle.json --tile 0/6/9/9 -o - | tellus erode - --layers thermal -o tile.exr
    holds tile.exr '.width == 65 and .recipe.kind == "terrain"'
}

@test "a tile has height and cover, and is the same bytes alone and in its level" {
    tellus gen luna --level 1 --border 2 -o 'tiles/{face}/{level}/{x}_{y}.exr'
    [[ $(find tiles -type f | wc -l) == 24 ]]
    tellus gen luna --tile 4/1/1/0 --border 2 -o a.exr
    cmp a.exr tiles/4/1/1_0.exr
    oiiotool --info -v a.exr | grep '69 x  *69, 8 channel'
    holds a.exr '.channels == ["Y", "depth", "ice", "maria", "ejecta", "minerals", "sand", "vegetation"]'
    [[ $(samples tiles/4/1/0_0.exr 64 0 5 69) == "$(samples a.exr 0 0 5 69)" ]]
    tellus gen luna --tile 4/1/1/0 -o plain.tif
    [[ $(samples a.exr 2 2 65 65) == "$(info plain.tif .hash)" ]]
    tellus gen luna --tile 5/23/8388607/0 -o deep.exr
    holds deep.exr '.cell_x_m < 0.01 and .max_m > .min_m and .max_m - .min_m < 1'
}

@test "a level goes in batches, and its integer tiles share one range with a lone one" {
    echo '{ "kind": "planet", "layers": [ { "type": "noise" } ] }' >plain.json
    tellus gen plain.json --level 3 -o tiles/t.r16 --report report.json
    [[ $(jq '.outputs | length' report.json) == 384 ]]
    [[ $(jq -c .range_m tiles/*.json | sort -u | wc -l) == 1 ]]
    tellus gen plain.json --tile 5/3/6/7 -o a.r16
    cmp a.r16 tiles/t_f5_l3_x6_y7.r16
    tellus gen plain.json --level 0 -o - | tar -t | grep -c '^height_f[0-5]_l0_x0_y0.exr$' | grep 6
}

@test "bake writes every map, whole or in tiles" {
    isle
    tellus bake isle.json --size 40 -o maps
    for map in $(tellus help planet | sed -n '/^planet: maps/,/^planet$/p' | awk '/^  [a-z]/ { print $1 }') North; do
        oiiotool --stats "maps/$map.exr" | grep -E 'NanCount: (0 )+$'
    done
    [[ $(find maps -type f | wc -l) == 31 ]]
    tellus gen isle.json --size 40 -o a.exr
    same a.exr maps/height.exr
    tellus bake isle.json --level 1 --maps slope,color,curvature --format png -o tiles
    tellus bake isle.json --tile 2/1/0/1 --maps slope,color,curvature --format png -o one
    for map in slope color curvature; do
        cmp "one/$map.png" "tiles/${map}_f2_l1_x0_y1.png"
    done
    tellus bake isle.json --level 0 --maps slope,height -o 'faces/{face}'
    tellus bake isle.json --tile 3/0/0/0 --maps slope -o - | cmp - faces/3/slope.exr
}

@test "a globe is closed in all four formats, and coarser for an error or a level of detail" {
    isle
    for format in glb ply obj stl; do
        tellus gen isle.json --size 32 -o "a.$format"
        assimp info "a.$format" | grep -E '^Faces: +768$'
    done
    jq -e '.vertices == 386 and .attributes == ["height"] and .radius_m == 500000' a.glb.json
    oiiotool --info a.obj.png | grep '9 x  *54'
    tellus bake isle.json --projection cube --size 8 --maps slope,North --mesh ply --lods 2 -o maps
    [[ $(info maps/mesh.ply .hash) == "$(info a.glb .hash)" ]]
    holds maps/mesh_LOD1.ply '.triangles == 192 and .attributes == ["slope", "north"]'
    tellus gen isle.json --size 256 --max-error 3000 -o loose.glb
    tellus gen isle.json --size 256 --max-error 1000 -o tight.glb
    true_that "$(info loose.glb .face_cells) < $(info tight.glb .face_cells) && $(info tight.glb .face_cells) < 64"
}

@test "erode says so when there is nothing to erode with" {
    run -0 tellus erode luna --size 8 -o a.exr
    [[ $output == *"rivers need air or a sea"* ]]
    run -0 tellus erode luna --size 8 --set pressure_pa=600 --set 'layers=[{"type":"noise"},
        {"type":"stream_power","cells":16}]' -o a.exr
    [[ $output != *"rivers need"* ]]
}

@test "a region is a terrain in its place, with the sea, and its recipe rebuilds it" {
    isle
    tellus gen isle.json --region 42.5,-17.5,6500 --size 65 --set base_size=0 -o a.tif
    holds a.tif '.width == 65 and .cell_x_m == 100 and .sea_m != null and .recipe.kind == "terrain"'
    gdalinfo a.tif | grep "Center.*17d30' 0.00\"W, 42d30' 0.00\"N"
    tellus info --recipe a.tif | tellus gen - -o b.tif
    cmp a.tif b.tif
    tellus gen isle.json --tile 4/10/512/512 -o pole.exr
    tellus gen isle.json --region 90,0,991.8212890625 --size 65 --set base_size=0 -o pole.tif
    oiiotool pole.exr --ch Y -o tile.tif
    true_that "near($(pixel tile.tif 20 10), $(pixel pole.tif 52 42), 0.01)"
}

@test "flags reach a region's terrain or its planet, and it erodes, exports and renders" {
    isle
    region=(isle.json --region '50,8,9000' --size 33 --set base_size=0)
    tellus erode "${region[@]}" --set layers.droplet.droplets=300 --set layers.base.height_m=100 \
        --set radius_m=400000 --seed 5 -o a.exr
    holds a.exr '.recipe | .seed == 5 and .layers[2].droplets == 300 and
        (.layers[0].preset | .radius_m == 400000 and .layers[0].height_m == 100 and .masks.North != null)'
    tellus gen "${region[@]}" --seeds 3-4 -o '{seed}.exr'
    tellus gen "${region[@]}" --cache kept -o own.exr
    same 3.exr own.exr
    different 3.exr 4.exr
    tellus gen "${region[@]}" --until base -o dry.exr
    holds dry.exr '.sea_m == null'
    tellus bake "${region[@]}" --target unity -o unity
    for air in luna=none mars=mars; do
        tellus render "${air%=*}" --region 0,0,5000 --size 33 --resolution 32x18 --samples 1 \
            --save-preset saved.json -o a.png
        jq -e --arg kind "${air#*=}" '.scene.air.kind == $kind' saved.json
    done
    echo '{ "size": 9, "layers": [ { "type": "planet", "preset": "isle.json", "latitude_deg": 5 } ] }' |
        tellus gen - -o named.exr
    tellus gen isle.json --region 5,0,8000 --size 9 -o cut.exr
    same named.exr cut.exr
}

@test "a region names its planet's files from wherever its recipe lies" {
    isle
    tellus gen isle.json --size 32 -o in/globe.exr
    tellus gen in/globe.exr --region 10,10,200000 --size 16 -o out/a.exr
    holds out/a.exr '.recipe.layers[0].preset.layers[0].file == "../in/globe.exr"'
    tellus info --recipe out/a.exr | tellus gen - -o b.exr
    tellus gen - --region 10,10,200000 --size 16 -o c.exr <in/globe.exr
    same out/a.exr b.exr
    same out/a.exr c.exr
}

@test "an image masks a planet by latitude and longitude" {
    oiiotool --create 36x18 1 --fill:color=1 12x6+24+0 -d uint8 -o paint.png
    echo '{ "kind": "planet", "size": 36, "layers": [ { "type": "noise", "height_m": 0, "offset_m": 100,
        "mask": { "image": "paint.png" } } ] }' | tellus gen - -o a.tif
    for expected in 125,65,100 -125,65,0 125,-65,0 175,65,83.333 -175,65,16.667; do
        IFS=, read -r longitude latitude height <<<"$expected"
        true_that "near($(gdallocationinfo -valonly -geoloc a.tif "$longitude" "$latitude"), $height, 0.01)"
    done
}

@test "what cannot be is refused by name" {
    isle
    gen() {
        refused 2 "$1" tellus gen isle.json -o a.exr "${@:2}"
    }
    gen 'the deepest level is 23' --tile 0/24/0/0
    gen 'the deepest level is 23' --level 99999999999999999999
    gen 'would write 6291456 files' --level 10
    gen 'the faces are 0 to 5' --tile 6/0/0/0
    gen 'run from 0 to 3' --tile 0/2/4/0
    gen 'FACE/LEVEL/X/Y' --tile 0/2/1
    gen 'not both' --tile 0/0/0/0 --level 0
    gen '--border needs' --border 1
    gen 'takes no --size' --level 0 --size 9
    gen 'did you mean "cube"' --projection cub
    gen '--size 2730 or less' --projection cube --size 4096
    gen 'too curved' --region 0,0,2000000
    gen 'latitude from -90 to 90' --region 91,0,1000
    gen '--region makes a terrain' --region 0,0,1000 --level 1
    for flag in --tiles=2x2 --fit=crop --with-state --fill-voids --deterrace; do
        gen "${flag%=*} is for a terrain" "$flag"
    done
    gen '"colors" is for terrains' --set 'colors={}'
    gen '"group" is a layer of terrains' --set 'layers=[{"type":"group"}]'
    gen 'no earlier "layer"' --set 'layers.bumps.mask={"layer":"base"}'
    gen '"slope" needs the ground around' --set 'layers.bumps.mask={"map":"slope"}'
    refused 2 '"radius_m" is for planets' tellus gen isle.json --set kind=null -o a.exr
    refused 2 '"plates" is a layer of planets' tellus gen alpine --set 'layers=[{"type":"plates"}]' -o a.exr
    refused 2 'did you mean "bumps"' tellus gen isle.json --region 0,0,900 --set layers.bump.gain=1 -o a.exr
    refused 2 'need {face}, {x} and {y}' tellus gen isle.json --level 1 -o '{x}_{y}.exr'
    refused 2 'need {face}, {x} and {y}' tellus gen isle.json --level 4 -o '{face}_{x}{level}{y}.exr'
    mkfifo pipe.exr
    refused 2 'takes one file' tellus gen isle.json --level 0 -o pipe.exr
    refused 2 'whole globe' tellus gen isle.json --level 0 -o a.glb
    refused 2 '--target is for a terrain' tellus bake isle.json --target unreal -o maps
    refused 2 'unknown map "wear"' tellus bake isle.json --maps wear -o maps
    refused 2 "--size is for a planet's maps" tellus render isle.json --size 64 -o a.png
    for flag in --projection=cube --tile=0/0/0/0 --level=0 --border=1 --region=0,0,900; do
        refused 2 "${flag%=*} is for a planet" tellus gen alpine "$flag" -o a.exr
    done
}

@test "help and bench know planets" {
    tellus presets | grep -E '^earth +planet '
    tellus help planet | grep radius_m
    [[ $(tellus help craters | grep -cE '^(planet: )?craters$') == 2 ]]
    tellus help maria | grep basalt
    tellus bench luna --size 32 --repeats 1 --json | jq -e '.rows[0].count == 512'
}
