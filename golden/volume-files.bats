#!/usr/bin/env bats
# What gen and bake write of a volume, and info and diff on NRRDs.
# shellcheck disable=SC2154
load helpers

# GM is 559.145 m³/s², and gravity at the surface 5.59145e-4 m/s².
ball() {
    cat >ball.json <<'JSON'
{ "kind": "volume", "size": 24, "extent_m": 3600, "layers": [
    { "id": "ball", "type": "sphere", "center_m": [150, 0, 0], "radius_m": 1000, "density_kg_m3": 2000 } ] }
JSON
}

# field FILE NAME: from a NRRD's header.
field() {
    sed -n "/^\$/q; s/^$2:[ =]//p" "$1"
}

# sample FILE N: the float so many from its first.
sample() {
    od -An -tf4 -j $(($(sed '/^$/q' "$1" | wc -c) + 4 * $2)) -N 4 "$1"
}

@test "gen writes the density where it lies, to a file or a pipe, raw or packed" {
    ball
    tellus gen ball.json -o d.nrrd --report report.json
    [[ $(field d.nrrd sizes) == "24 24 24" && $(field d.nrrd "space origin") == "(-1725,-1725,-1725)" ]]
    true_that "$(sample d.nrrd $((18 + 24 * 12 + 576 * 12))) == 2000 && $(sample d.nrrd $((5 + 24 * 12 + 576 * 12))) == 0"
    holds d.nrrd '.depth == 24 and .cell_z_m == 150 and .max_m == 2000 and .unit == "kg/m^3"'
    hash=$(tellus info d.nrrd | sed -n 's/^hash  *//p')
    [[ $hash == $(field d.nrrd tellus_hash) && $hash == $(jq -r '.outputs[0].hash' report.json) ]]
    jq -e 'has("field") | not' report.json
    tellus gen ball.json -o - | cmp - d.nrrd
    tellus gen ball.json -o - --compression gzip | tee packed | tellus diff - d.nrrd
    (($(wc -c <packed) * 4 < $(wc -c <d.nrrd)))
}

@test "a recipe with any text in it rebuilds its file" {
    ball
    tellus gen ball.json -o d.nrrd --size 12 --set 'description="a\n\nencoding: gzip \\n ψ"'
    tellus info --recipe d.nrrd >again.json
    jq -e '.description == "a\n\nencoding: gzip \\n ψ"' again.json
    tellus gen again.json -o again.nrrd
    cmp d.nrrd again.nrrd
}

@test "bake writes every map and a mesh, and reports their hashes" {
    ball
    tellus bake ball.json -o out --mesh ply --report report.json
    [[ $(cd out && echo *) == "density.nrrd gravity.nrrd gravity_slices.png mass.json mesh.ply mesh.ply.json potential.exr psi.nrrd psi_slices.png radius.exr slope.exr surface_figure.png surface_gravity.exr surface_points.csv" ]]
    jq -e '(.outputs | length) == 13 and has("field")' report.json
    for file in out/*.{nrrd,png,exr}; do
        [[ $(info "$file" .hash) == $(jq -r ".outputs[] | select(.path == \"$file\").hash" report.json) ]]
    done
    jq -e '(.gm_m3_s2 / 559.145 - 1 | fabs) < 0.005 and (.mean_density_kg_m3 - 2000 | fabs) < 0.01 and
        (.center_of_mass_m[0] - 150 | fabs) < 0.1' out/mass.json
    holds out/radius.exr '.width == 96 and .height == 48 and .min_m > 999 and .max_m < 1001 and .georeferenced'
    holds out/gravity.nrrd '.components == 3 and .max_m > 5e-4 and .max_m < 5.7e-4'
    true_that "near($(awk -F, 'NR > 1 { sum += $7 } END { print sum }' out/surface_points.csv) / 12566371, 1, 0.02)"
    # The middle of the ψ figure's first plot is paler than its corner.
    true_that "$(pixel out/psi_slices.png 380 395 2) > 200 && $(pixel out/psi_slices.png 112 148 2) < 80"
}

@test "a probe is Newton's near and far, agrees with the grids, and alone writes no file" {
    ball
    printf 'Z;name;x;y\r\n75;a;-525,0;225\r\n0;b;1e9;0\r\n' | tellus bake ball.json --probe - >table.csv
    [[ $(echo *) == "ball.json table.csv" && $(head -1 table.csv) == x,y,z,psi,ax,ay,az ]]
    IFS=, read -r x _ _ psi ax _ < <(sed -n 3p table.csv)
    true_that "$x == 1e9 && near($psi * 299792458^2 / 2 / 559.145e-9, 1, 0.005) && near($ax / 559.145e-18, -1, 0.005)"
    tellus bake ball.json --probe table.csv --maps psi,gravity -o out | cmp - table.csv
    IFS=, read -r _ _ _ psi ax ay _ < <(sed -n 2p table.csv)
    cell=$((8 + 24 * 13 + 576 * 12))
    true_that "near($(sample out/psi.nrrd $cell) / $psi, 1, 1e-6) && near($ax / 559.145e-9, 675, 15)"
    true_that "near($(sample out/gravity.nrrd $((3 * cell + 1))) / $ay, 1, 1e-6)"
}

@test "--time takes the volume after its edits, and mass needs no solve" {
    ball
    edits='edits=[{"time_s": 5, "type": "sphere", "op": "dig", "center_m": [150, 0, 0], "radius_m": 500}]'
    for time in 4 6; do
        tellus bake ball.json --set "$edits" --time $time --maps mass,density -o $time --report report.json
    done
    jq -e 'has("field") | not' report.json
    true_that "near($(jq .mass_kg 6/mass.json) / $(jq .mass_kg 4/mass.json), 0.875, 0.005)"
    holds 6/density.nrrd '.content == "density at 6 s"'
    run -0 tellus bake 6/density.nrrd --maps mass -o again
    [[ $output == *"it was written at 6 s, and the recipe gives the volume at time 0, before its edits"* ]]
}

@test "a NRRD as the input has the mass and the volume of its source" {
    ball
    tellus gen ball.json -o d.nrrd
    tellus bake d.nrrd --size 32 --maps mass -o - |
        jq -e '(.volume_m3 / 4.18879e9 - 1 | fabs) < 0.03 and (.mean_density_kg_m3 / 2000 - 1 | fabs) < 0.03'
}

@test "diff holds NRRDs to its tolerances, in files and folders" {
    ball
    tellus bake ball.json --maps density -o a
    tellus bake ball.json --maps density -o b --set layers.ball.density_kg_m3=2003 --compression gzip
    different a b
    different a b --max-abs 2.9
    same a/density.nrrd b/density.nrrd --max-abs 3.1 -o where.png
    holds where.png '.width == 24 and .height == 24'
    tellus gen ball.json --size 8 -o small.nrrd
    different small.nrrd a/density.nrrd
    [[ $output == *"8 x 8 x 8 in 1 channels, against 24 x 24 x 24 in 1" ]]
    head -c 3000 a/density.nrrd >cut.nrrd
    refused 2 "cut.nrrd: is cut off" tellus diff cut.nrrd small.nrrd
}

@test "standard output takes one map as it is, and several as an archive" {
    ball
    tellus bake ball.json --maps mass -o - | jq -e '.mass_kg > 0'
    tellus bake ball.json --maps psi,slope,mass --format png -o - | tar -x
    [[ $(echo *) == "ball.json mass.json psi.nrrd slope.png slope.png.json" ]]
    tellus bake ball.json --maps psi -o - | cmp - psi.nrrd
}

@test "a ring's maps are no-data through its hole" {
    ball
    hole='layers=[{"type": "sphere", "radius_m": 1000}, {"type": "box", "op": "dig", "size_m": [800, 800, 3000]}]'
    for format in tif png; do
        run -0 tellus bake ball.json --set "$hole" --maps radius --format $format -o .
        [[ $output == *"meet no surface"* ]]
        holds radius.$format '.nodata_cells > 1000 and .nodata_cells < 2000 and .min_m > 900'
    done
}

@test "empty space gives zeros and one notice" {
    echo '{ "kind": "volume", "size": 8, "layers": [ { "type": "sphere", "op": "dig" } ] }' >void.json
    run -0 --separate-stderr tellus bake void.json -o out --probe - <<<"0 0 0"
    [[ ${lines[1]} == 0,0,0,0,0,0,0 && ${#stderr_lines[@]} == 1 && $stderr == *"no matter"* ]]
    for file in out/*.{nrrd,exr}; do
        holds "$file" '.min_m == 0 and .max_m == 0 and .nodata_cells == 0'
    done
    jq -e '[.mass_kg, .mean_density_kg_m3, .center_of_mass_m, .inertia_kg_m2] | flatten | all(. == 0)' out/mass.json
}

@test "what means nothing for the kind is refused, and no input is replaced" {
    ball
    echo 1,2,3 >surface_points.csv
    printf '1,2,3\n4,5,six\n' >bad.csv
    cp ball.json mass.json
    refused 2 "NRRD is for a volume" tellus gen alpine -o a.nrrd
    refused 2 "NRRD is for a volume" tellus bake luna --format nrrd -o out
    refused 2 'no compression "gzip"' tellus gen alpine --compression gzip -o -
    refused 2 'no compression "gzip"' tellus bake alpine --compression gzip -o out
    refused 2 'no compression "gzip"' tellus bake alpine --size 33 --compression gzip --target unity -o out
    refused 2 "--probe is for a volume" tellus bake alpine --probe surface_points.csv
    refused 2 "use nrrd" tellus gen ball.json -o a.exr
    refused 2 "a volume takes nrrd" tellus gen ball.json -o a.vdb
    refused 2 "none, gzip" tellus gen ball.json -o a.nrrd --compression zip
    refused 2 "--bits" tellus gen ball.json -o a.nrrd --bits 8
    refused 2 "--range is for heights" tellus bake ball.json -o out --range 0:1
    refused 2 "are for meshes" tellus bake ball.json -o out --blocky
    refused 2 'did you mean "gravity"' tellus bake ball.json -o out --maps gravty
    refused 2 "needs -o" tellus bake ball.json --probe surface_points.csv --maps psi
    refused 2 "standard output" tellus bake ball.json --probe surface_points.csv -o -
    refused 2 'bad.csv:2: z is "six"' tellus bake ball.json --probe bad.csv -o out
    refused 2 "too strong" tellus bake ball.json -o out --set G=1e10 --set layers.ball.density_kg_m3=1e20
    refused 2 "where the field ends" tellus bake ball.json --probe - <<<0,0,1e25
    refused 2 "would replace an input" tellus bake ball.json --probe surface_points.csv -o .
    refused 2 "would replace an input" tellus bake mass.json -o .
    refused 2 "would replace an input" tellus gen ball.json --format nrrd -o ball.json
}
