#!/usr/bin/env bats
# Shape models and grids of density as inputs.
# shellcheck disable=SC2154
load helpers

# The union of the boxes 0..3 x 0..1 x 0..1 and 0..1 x 1..2 x 0..1, with concave faces.
ell() {
    printf 'v %s %s 0\n' 3 0 3 1 1 1 1 2 0 2 0 0
    printf 'v %s %s 1\n' 3 0 3 1 1 1 1 2 0 2 0 0
    printf 'f %s\n' '1 6 5 4 3 2' '1 2 8 7' '2 3 9 8' '3 4 10 9' '4 5 11 10' '5 6 12 11' '6 1 7 12' \
        '7 8 9 10 11 12'
}

# mass_of INPUT FLAG...
mass_of() {
    tellus bake "$@" --maps mass -o weighed --quiet
    jq .mass_kg weighed/mass.json
}

@test "a concave model pulls as its two prisms do by Nagy's formula" {
    ell >ell.obj
    printf '%s\n' 2000,1700,500 -700,300,1400 500,450,800 9000,-7000,4000 >points.csv
    tellus bake ell.obj --mesh-unit km --density 2670 --size 64 --probe points.csv >pulls.csv
    awk -F, '
        function term(a, b, c,  r) {
            r = sqrt(a * a + b * b + c * c)
            return a * atan2(b * c * (a < 0 ? -1 : 1), r * (a < 0 ? -a : a)) - b * log(c + r) - c * log(b + r)
        }
        function prism(x0, x1, y0, y1,  k, x, y, z, s) {
            for (k = 0; k < 8; k++) {
                x = (k % 2 ? x1 : x0) - $1; y = (k % 4 > 1 ? y1 : y0) - $2; z = (k > 3 ? 1000 : 0) - $3
                s = 6.6743e-11 * 2670 * (k % 2 ? 1 : -1) * (k % 4 > 1 ? 1 : -1) * (k > 3 ? 1 : -1)
                gx += s * term(x, y, z); gy += s * term(y, z, x); gz += s * term(z, x, y)
            }
        }
        $1 ~ /^-?[0-9]/ {
            gx = gy = gz = 0
            prism(0, 3000, 0, 1000); prism(0, 1000, 1000, 2000)
            miss = sqrt((($5 - gx) ^ 2 + ($6 - gy) ^ 2 + ($7 - gz) ^ 2) / (gx ^ 2 + gy ^ 2 + gz ^ 2))
            print miss
            good += miss < 0.01
        }
        END { exit good != 4 }' pulls.csv
}

@test "a model weighs what --mass or --density says, and otherwise says what it assumes" {
    ell >ELL.OBJ
    true_that "near($(mass_of ELL.OBJ --size 16 --mesh-unit km --mass 6.687e15) / 6.687e15, 1, 1e-6)"
    true_that "near($(mass_of ELL.OBJ --size 24 --mesh-unit km --density 2000) / 8e12, 1, 0.003)"
    run -0 tellus gen ELL.OBJ --size 8 -o a.nrrd
    [[ $output == *"ELL.OBJ: taking a density of 2500"* ]]
}

@test "a model is known on standard input, and its saved preset makes it again" {
    ell >ell.obj
    tellus gen ell.obj --size 12 --mass 9 --set layers.mesh.scale=2 -o a.nrrd --save-preset kept/p.json
    tellus gen - --size 12 --mass 9 --set layers.mesh.scale=2 -o b.nrrd <ell.obj
    tellus gen kept/p.json -o c.nrrd
    same a.nrrd b.nrrd
    same a.nrrd c.nrrd
    sed -i 's/^v 3/v 4/' ell.obj
    run -0 tellus gen kept/p.json -o c.nrrd
    [[ $output == *"ell.obj has changed"* ]]
}

@test "an open model is closed by name, and Tellus's own mesh weighs what it was made of" {
    ell | sed '$d' >open.obj
    run -0 tellus gen open.obj --size 8 --density 1 -o a.nrrd
    [[ $output == *"open.obj: is open; closed 1 hole"* ]]
    echo '{ "kind": "volume", "size": 24, "layers": [ { "type": "sphere" } ] }' >ball.json
    tellus gen ball.json -o ball.obj
    true_that "near($(mass_of ball.obj --size 16 --density 1) / 4.18879e9, 1, 0.02)"
}

@test "what is no solid, and flags that do not suit, are refused" {
    ell >ell.obj
    ell | head -13 >flat.obj
    ell | sed '14s/8/80/' >bad.obj
    refused 2 'flat.obj: encloses no volume' tellus bake flat.obj -o out
    refused 2 'bad.obj:14: a face names vertex 80' tellus bake bad.obj -o out
    refused 2 'would replace an input' tellus gen ell.obj --density 1 -o ell.obj
    cp ell.obj out_LOD1.obj
    refused 2 'would replace an input' tellus gen out_LOD1.obj --density 1 --size 16 --lods 2 -o out.obj
    cp ell.obj 0_0_0_0.obj
    refused 2 'would replace an input' tellus gen 0_0_0_0.obj --density 1 --size 16 -o '{chunk}.obj'
    refused 2 'give only one' tellus bake ell.obj --density 1 --mass 1 -o out
    refused 2 '--mesh-unit is miles' tellus bake ell.obj --mesh-unit miles -o out
    refused 2 '--density is for an OBJ' tellus bake asteroid --density 1 -o out
    refused 2 '--mass is for an OBJ' tellus bake alpine --mass 1 -o out
    refused 2 'must be the only input' tellus bake ell.obj flat.obj -o out
    refused 2 'are for height files' tellus bake ell.obj --cell-m 2 -o out
}

@test "a NRRD reopens as its recipe while that holds, and then cell by cell" {
    ell >ell.obj
    tellus gen ell.obj --size 16 --density 3 --set G=2 -o a.nrrd
    tellus gen - -o b.nrrd --save-preset b.json <a.nrrd
    jq -e '.layers[0].type == "mesh"' b.json
    rm ell.obj
    run -0 tellus gen a.nrrd -o c.nrrd --save-preset c.json
    [[ $output == *"a.nrrd: is taken cell by cell"*"ell.obj"* ]]
    jq -e '.layers[0].type == "grid" and .G == 2' c.json
    same a.nrrd b.nrrd
    same a.nrrd c.nrrd
}

@test "a NRRD whose samples were changed is not taken for its recipe" {
    echo '{ "kind": "volume", "size": 12, "layers": [ { "type": "sphere" } ] }' >ball.json
    tellus gen ball.json -o a.nrrd
    { head -c -4 a.nrrd && printf '\0\0\0\100'; } >changed.nrrd
    run -0 tellus gen changed.nrrd -o b.nrrd
    [[ $output == *"its densities are not those that the recipe makes"* ]]
    same changed.nrrd b.nrrd
    different a.nrrd b.nrrd
}

@test "another program's NRRD keeps its mass, and fields are refused" {
    printf 'NRRD0004\ntype: uchar\ndimension: 3\nsizes: 3 2 2\nspacings: 1 2 3\nencoding: text\n\n' >a.nrrd
    seq 12 >>a.nrrd
    true_that "near($(mass_of a.nrrd), 468, 0.01)"
    true_that "near($(mass_of a.nrrd --size 23 --set layers.grid.scale=10), 468000, 50)"
    tellus bake a.nrrd --maps psi,gravity -o fields
    refused 2 'psi.nrrd: holds the field' tellus bake fields/psi.nrrd -o out
    refused 2 'gravity.nrrd: holds gravity' tellus bake fields/gravity.nrrd -o out
}
