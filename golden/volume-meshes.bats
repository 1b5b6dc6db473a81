#!/usr/bin/env bats
# The meshes of volumes, as scripts and games use them.
# shellcheck disable=SC2154
load helpers

# ball.json: 40 m in radius, in which a pit is dug, a cube is built in the sky, and that is dug away.
ball() {
    cat >ball.json <<'JSON'
{ "kind": "volume", "size": 48, "extent_m": 96,
  "layers": [ { "id": "ball", "type": "sphere", "radius_m": 40, "color": "#c02010" } ],
  "edits": [
    { "time_s": 1, "type": "sphere", "op": "dig", "center_m": [0, 0, 40], "radius_m": 7 },
    { "time_s": 2, "type": "box", "center_m": [40, 40, 40], "size_m": [8, 8, 8] },
    { "time_s": 3, "type": "sphere", "op": "dig", "center_m": [40, 40, 40], "radius_m": 8 } ] }
JSON
}

# enclosed OBJ...: the volume within them all, if each edge between two places runs once each way.
enclosed() {
    awk 'FNR == 1 { n = 0 }
        $1 == "v" { at[++n] = $2 " " $3 " " $4; x[n] = $2; y[n] = $3; z[n] = $4 }
        $1 == "f" {
            a = $2 + 0; b = $3 + 0; c = $4 + 0
            runs[at[a], at[b]]++; runs[at[b], at[c]]++; runs[at[c], at[a]]++
            volume += x[a] * (y[b] * z[c] - z[b] * y[c]) + y[a] * (z[b] * x[c] - x[b] * z[c])
            volume += z[a] * (x[b] * y[c] - y[b] * x[c]) }
        END { for (edge in runs) {
                  split(edge, ends, SUBSEP)
                  if (runs[edge] != 1 || !((ends[2], ends[1]) in runs)) exit 1 }
              printf "%.0f\n", volume / 6 }' "$@"
}

@test "every format holds the same closed ball, and assimp reads it" {
    ball
    for format in glb ply obj stl; do
        tellus gen ball.json -o "a.$format"
        assimp export "a.$format" back.obj -fobjnomtl >/dev/null
        true_that "near($(enclosed back.obj), 268083, 800)"
        jq -e --arg hash "$(jq -r .hash a.glb.json)" '.hash == $hash and .vertices - .triangles / 2 == 2
            and .detail == 48 and .cell_m == 2 and .corner_m == [-48, -48, -48] and .edits == 0
            and .recipe.kind == "volume"' "a.$format.json"
    done
    grep -aq '"NORMAL".*"COLOR_0"' <(tr -d '\n' <a.glb)
    awk '$1 == "v" && !(NF == 7 && $5 > 2 * $7) { exit 1 }' a.obj
    tellus gen ball.json --format stl -o - | cmp - a.stl
}

@test "threads and instruction sets change no byte" {
    tellus gen asteroid --detail 70 --threads 1 -o a.ply
    tellus gen asteroid --detail 70 --threads 3 --device portable -o b.ply
    cmp a.ply b.ply
}

@test "each level of detail is closed, and has about a quarter of the triangles" {
    ball
    tellus gen ball.json --detail 61 --lods 3 -o a.obj
    true_that "near($(enclosed a_LOD2.obj), 268083, 6000)"
    grep -qx 'o volume_LOD1' a_LOD1.obj
    jq -se 'map(.detail) == [61, 31, 16] and (.[0].triangles / .[1].triangles | . > 3.5 and . < 4.5)' \
        a.obj.json a_LOD[12].obj.json
    [[ $(tellus gen ball.json --lods 2 --format stl -o - | tar t | grep -c 'stl$') == 2 ]]
}

@test "--near reaches 4096 cells in one closed surface" {
    ball
    tellus gen ball.json --detail 4096 --near 0,0,40 --lods 3 -o a.stl
    jq -se 'all(.vertices - .triangles / 2 == 2) and .[0].cell_m == 96 / 4096 and .[0].near_m == [0, 0, 40]
        and .[0].triangles < 1e6 and .[1].triangles < .[0].triangles / 2
        and .[2].triangles < .[1].triangles' a.stl.json a_LOD[12].stl.json
    run -0 tellus gen ball.json --detail 4096 --near 0,0,400 -o far.stl
    [[ $output == *"far from the surface"* ]]
}

@test "a blocky mesh lies on whole half cells, and leaves its facets to be shaded flat" {
    ball
    tellus gen ball.json --blocky -o a.obj
    awk '$1 == "vn" || ($1 == "v" && ($2 $3 $4) ~ /\./) { exit 1 }' a.obj
    true_that "near($(enclosed a.obj), 268083, 2500)"
}

@test "{edit} rebuilds few chunks, and gives the files that --time does" {
    ball
    tellus gen ball.json --detail 96 -o 'a{edit}.glb' --report report.json
    for time in 0 1 2 3; do
        tellus gen ball.json --detail 96 --time "$time.5" -o b.glb
        cmp "a$time.glb" b.glb
    done
    jq -se 'map(.hash) | .[0] != .[1] and .[1] != .[2] and .[1] == .[3]' a[0-3].glb.json
    jq -e '.meshes | .[0].chunks_built > 100 and
        (.[1:] | length == 3 and all(.chunks_rebuilt <= 8 and .chunks_changed > 0))' report.json
    tellus gen ball.json --time 1 -o 'c{edit}.stl'
    [[ $(echo c*.stl) == "c0.stl c1.stl" ]]
}

@test "{chunk} streams what changed, and the chunks close at every step" {
    ball
    tellus gen ball.json --detail 64 -o 'out/{edit}/{chunk}.obj'
    jq -se '(.[0].written | length) > 40 and (.[1].written | length) == 4
        and .[2].written == { "0_3_3_3": "0_3_3_3.obj" } and .[3].emptied == ["0_3_3_3"]' out/?/index.json
    mkdir game
    for edit in 0 1 2 3; do
        jq -r '.written[]' "out/$edit/index.json" | xargs -I{} cp "out/$edit/{}" game
        jq -r '.emptied[]' "out/$edit/index.json" | xargs -I{} rm game/{}.obj
        tellus gen ball.json --detail 64 --time "$edit" -o whole.obj
        true_that "near($(enclosed game/*.obj), $(enclosed whole.obj), 1)"
    done
}

@test "chunks of several levels close" {
    ball
    tellus gen ball.json --detail 130 --near 48,48,48 -o '{chunk}.obj'
    [[ -n $(compgen -G '0_*.obj') && -n $(compgen -G '1_*.obj') ]]
    true_that "near($(enclosed ./*.obj), 268083, 500)"
}

@test "matter that passes the grid's edge is capped" {
    ball
    tellus gen ball.json --set layers.ball.radius_m=500 --size 20 -o a.obj
    true_that "near($(enclosed a.obj), 96 ^ 3, 4000)"
}

@test "bake writes the mesh that gen does" {
    ball
    tellus gen ball.json --size 24 --time 1 -o a.ply
    tellus bake ball.json --size 24 --time 1 -o baked --mesh ply >/dev/null
    cmp a.ply baked/mesh.ply
}

@test "a stage with no matter is left out, and empty space is refused" {
    ball
    run -0 tellus gen ball.json --set layers.ball.op=dig -o 'a{edit}.stl'
    [[ $output == *"a0.stl: left out"* && $(echo a*.stl) == a2.stl ]]
    refused 2 "there is no mesh" tellus gen ball.json --set layers.ball.op=dig -o a.glb
}

@test "what cannot be meshed is refused, with the way out" {
    ball
    refused 2 "takes --detail N" tellus gen ball.json --max-error 1 -o a.glb
    refused 2 "or give --near" tellus gen ball.json --set layers.ball.radius_m=500 --detail 4096 -o a.glb
    refused 2 "too fine" tellus gen ball.json --set 'center_m=[5e5, 0, 0]' --detail 1024 -o a.glb
    refused 2 "cannot be told apart" tellus gen ball.json --set 'center_m=[1e8, 0, 0]' -o a.glb
}
