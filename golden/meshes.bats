#!/usr/bin/env bats
# Meshes, as assimp reads them back.
# shellcheck disable=SC2154
load helpers

# marked: marked.tif, 9 by 7 samples of 10 by 20 m, level at 100 m but for 500 m in the north-west.
# With an argument, the sample in column 5 and row 3 has that value; -9999 is no-data.
marked() {
    awk -v middle="${1:-100}" 'BEGIN {
        print "ncols 9\nnrows 7\nxllcorner 0\nyllcorner 0\ndx 10\ndy 20\nNODATA_value -9999"
        for (i = 0; i < 63; i++) printf "%.1f%s", i == 0 ? 500 : i == 32 ? middle : 100, i % 9 == 8 ? "\n" : " "
    }' >marked.asc
    gdal_translate -q marked.asc marked.tif
}

# corners MESH: a line for each corner of each triangle, with east, north and up, the same of its
# normal, and U and V from the bottom left.
corners() {
    assimp export "$1" "$BATS_TEST_TMPDIR/back.obj" -fobjnomtl >/dev/null
    awk -v name="$1" '
        function turned() { return name ~ /(glb|obj)$/ ? $2 " " (0 - $4) " " $3 : $2 " " $3 " " $4 }
        BEGIN { CONVFMT = "%.9g" }
        $1 == "v" { v[++vs] = turned() }
        $1 == "vn" { n[++ns] = turned() }
        $1 == "vt" { t[++ts] = $2 " " $3 }
        $1 == "f" { for (i = 2; i <= 4; i++) { split($i, at, "/"); print v[at[1]], n[at[3]], t[at[2]] } }
    ' "$BATS_TEST_TMPDIR/back.obj"
}

# measure MESH: its area seen from above, less what faces down, and the volume between it and 0 m.
measure() {
    corners "$1" | awk '{ k = NR % 3; x[k] = $1; y[k] = $2; z[k] = $3 }
        k == 0 { a = ((x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0])) / 2
                 area += a; volume += a * (z[0] + z[1] + z[2]) / 3 }
        END { printf "%.0f %.0f\n", area, volume }'
}

glb_json() {
    tail -c +21 "$1" | head -c "$(od -An -tu4 -j12 -N4 "$1" | tr -d ' ')"
}

# glb_view FILE FILTER: the bytes of the view whose number the filter gives.
glb_view() {
    local start length
    read -r start length < <(glb_json "$1" | jq -r ".bufferViews[$2] | \"\(.byteOffset) \(.byteLength)\"")
    tail -c +$((29 + $(od -An -tu4 -j12 -N4 "$1") + start)) "$1" | head -c "$length"
}

floats() {
    od -An -v -f -w4 | tr -d ' '
}

@test "every format has the mark in the north-west, spans width-1 cells and faces up" {
    marked
    for format in glb ply obj stl; do
        tellus gen marked.tif -o "a.$format"
        corners "a.$format" >all
        [[ $(awk '$3 > 100 { print $1, $2, $3 }' all | sort -u) == "-40 60 500" ]]
        grep -q '^40 -60 100 ' all
        jq -e --argjson corners "$(wc -l <all)" '.format == 1 and .span_x_m == 80 and .span_y_m == 120
            and (.max_error_m - 0.03 | fabs) < 1e-9
            and 3 * .triangles == $corners and .vertices < 40' "a.$format.json"
        [[ $format == stl ]] && continue
        [[ $(measure "a.$format") == "9600 "* ]]
        # The mark's normal leans south-east, and its UV is the centre of the top left texel.
        awk '$3 == 500 && !($4 > 0 && $5 < 0 && $6 > 0 && ($7 * 18 - 1) ^ 2 + ($8 * 14 - 13) ^ 2 < 1e-9) { exit 1 }' all
    done
    [[ $(jq -r .hash a.{glb,ply,obj}.json | uniq | wc -l) == 1 ]]
}

@test "the default error follows the relief of gentle land, down to a floor" {
    marked
    for pair in 2:0.01 0.1:0.003; do
        gdal_translate -q -scale 100 500 0 "${pair%:*}" marked.tif gentle.tif
        tellus gen gentle.tif -o a.stl
        jq -e ".max_error_m - ${pair#*:} | fabs < 1e-9" a.stl.json
    done
}

@test "with no error allowed, every format holds exactly the final heights" {
    small gen --size 24x17 -o a.r32
    floats <a.r32 >heights
    for format in glb ply obj stl; do
        small gen --size 24x17 -o "a.$format" --max-error 0
        corners "a.$format" | awk -v base="$(jq '.base_m // 0' "a.$format.json")" '$3 > base + 1 { print $1, $2, $3 }' |
            sort -u | sort -k2,2gr -k1,1g | paste - heights |
            awk '($3 - $4) ^ 2 > 1e-8 { exit 1 } END { if (NR != 24 * 17) exit 1 }'
    done
}

@test "an STL is closed, and holds the volume between the surface and its base" {
    small gen -o a.stl --max-error 40
    small gen -o a.ply --max-error 40
    corners a.stl | awk '{ at[NR % 3] = $1 " " $2 " " $3 }
        NR % 3 == 0 { for (k = 0; k < 3; k++) used[at[k], at[(k + 1) % 3]]++ }
        END { for (edge in used) { split(edge, ends, SUBSEP)
                                   if (used[edge] != 1 || !((ends[2], ends[1]) in used)) exit 1 }
              exit NR == 0 }'
    read -r area under < <(measure a.ply)
    read -r _ within < <(measure a.stl)
    jq -e "$within / ($under - $area * .base_m) - 1 | fabs < 1e-6" a.stl.json
}

@test "the texture is the baked colour map, and the attributes are the baked maps" {
    small bake --size 33 -o b --maps color --format png --mesh glb
    glb_view b/mesh.glb '.images[0].bufferView' >inside.png
    same inside.png b/color.png
    small gen --size 33 -o a.obj
    same a.obj.png b/color.png
    [[ $(assimp info a.obj) == *"a.obj.png"* ]]
    small bake --size 33 -o c --maps flow,floors,weights --format r32 --mesh glb --max-error 0
    for map in flow floors weights-snow; do
        name=${map^^}
        glb_view c/mesh.glb ".meshes[0].primitives[0].attributes._${name/-/_}" | cmp - "c/$map.r32"
    done
    small bake --size 33 -o c --maps color
    glb_view c/mesh.glb '.meshes[0].primitives[0].attributes.COLOR_0' | floats | paste - - - |
        paste - <(oiiotool --dumpdata c/color.exr | awk '/Pixel/ { print $4, $5, $6 }') |
        awk '($1 - $4) ^ 2 + ($2 - $5) ^ 2 + ($3 - $6) ^ 2 > 1e-12 { exit 1 } END { if (NR != 33 * 33) exit 1 }'
}

@test "gen gives wear and deposit only where there is history" {
    marked
    tellus gen marked.tif -o a.ply
    jq -e '.attributes == ["slope", "occlusion", "flow"]' a.ply.json
    tellus erode marked.tif --layers thermal -o a.ply
    jq -e '.attributes == ["slope", "occlusion", "flow", "wear", "deposit"]' a.ply.json
}

@test "tiles close at any two levels, and each level is coarser" {
    small gen --size 65 -o 't{x}{y}.glb' --tiles 2x2 --lods 3 --max-error 20 --report report.json
    jq -e '[.outputs[].path] | length == 12 and .[:3] == ["t00.glb", "t00_LOD1.glb", "t00_LOD2.glb"]' report.json
    jq -se 'map(.max_error_m) == [20, 60, 180] and .[0].triangles > .[1].triangles
        and .[1].triangles > .[2].triangles' t00{,_LOD1,_LOD2}.glb.json
    seam() { corners "$1" | awk -v axis="$2" '$axis == 0 { print $1 + 0, $2 + 0, $3, $4, $5, $6 }' | sort -u; }
    [[ $(seam t00.glb 1 | wc -l) -gt 5 ]]
    [[ $(seam t00.glb 1) == "$(seam t10_LOD2.glb 1)" ]]
    [[ $(seam t10_LOD1.glb 2) == "$(seam t11.glb 2)" ]]
}

@test "tiles that abut leave no gap" {
    marked
    tellus gen marked.tif -o 't{x}.ply' --tiles 3x1 --abut
    [[ $(for x in 0 1 2; do measure "t$x.ply"; done | cut -d' ' -f1 | xargs) == "3600 3600 2400" ]]
}

@test "no-data is a hole, except in an STL" {
    marked -9999
    for format in glb ply obj; do
        tellus gen marked.tif -o "a.$format"
        [[ $(measure "a.$format") == "9200 "* ]]
    done
    run -0 tellus gen marked.tif -o a.stl
    [[ $output == *"1 cells of no-data were filled"* && $(measure a.stl) == "0 "* ]]
}

@test "a tile without a triangle is left out, and a mesh without one is refused" {
    marked -9999
    gdal_translate -q -srcwin 5 2 5 2 marked.tif strip.tif
    run -0 tellus gen strip.tif -o 't{x}.glb' --tiles 4x1
    [[ $output == *"leaving out 1 of the tiles"* && $(echo t*.glb) == "t0.glb t1.glb t2.glb" ]]
    gdal_translate -q -srcwin 8 0 2 2 marked.tif edge.tif
    refused 2 'so there is no mesh' tellus gen edge.tif -o a.glb
}

@test "threads, a pipe and the recipe all give the same bytes" {
    echo '{ "size": 300, "base_size": 0, "layers": [ { "type": "noise" } ] }' >a.json
    tellus gen a.json -o a.obj --threads 1
    tellus gen a.json -o again/a.obj --threads 3
    diff a.obj again/a.obj
    small gen -o a.glb
    small gen -o - --format glb | cmp - a.glb
    [[ $(glb_json a.glb | jq .asset.extras) == "$(jq . a.glb.json)" ]]
    jq .recipe a.glb.json | tellus gen - -o b.glb --report report.json
    [[ $(jq -r '.outputs[0].hash' report.json) == "$(jq -r .hash a.glb.json)" ]]
}

@test "what cannot be a mesh is refused before the work" {
    refused 2 '1x50 samples span no area' tellus gen alpine --size 1x50 -o a.glb
    refused 2 'a glb holds 4; allow a larger --max-error' tellus gen alpine --size 8193 --max-error 0 -o a.glb
    refused 2 'use --size 97x97' small gen --tiles 2x2 -o '{x}_{y}.ply'
    refused 2 'tiles need {x} and {y}' small gen --size 97 --tiles 2x2 -o 'a{x}.ply'
    refused 2 '{x} and {y} apart' small gen --size 97 --tiles 12x12 -o '{x}{y}.ply'
    refused 2 'takes one mesh' small gen --lods 2 -o /dev/null --format stl
    refused 2 'use one of glb, ply, obj, stl' small bake -o b --mesh fbx
    refused 2 'a mesh takes none of --with-state' small gen -o a.glb --with-state
}
