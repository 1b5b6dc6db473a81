# The rows for one thread. Each round runs Tellus and then every peer on a like input, and the row
# is held against the fastest of them.
# shellcheck shell=bash

peers=${TELLUS_PEERS:-$here/../build/peers}
one_thread=(--threads 1 --quiet)

peers_install() {
    if ! "$peers/bin/python" -c 'import skimage' 2>/dev/null; then
        echo "installing richdem, fastscapelib-f2py, scipy and scikit-image into $peers" >&2
        micromamba create -y -p "$(realpath -m "$peers")" -c conda-forge \
            richdem fastscapelib-f2py scipy scikit-image pip 'setuptools<81' >&2
    fi
    if ! "$peers/bin/python" -c 'import rebound, fastscapelib, topotoolbox' 2>/dev/null; then
        echo "installing rebound, fastscapelib and topotoolbox into $peers" >&2
        "$peers/bin/python" -m pip install -q rebound fastscapelib topotoolbox >&2
    fi
}

# peer JOB ARGUMENT...: prints a line of milliseconds and a name for each peer that does the job.
peer() {
    OMP_NUM_THREADS=1 "$peers/bin/python" -W ignore "$here/bench.d/peers.py" "$scratch/answer" "$@" \
        >"$scratch/log" 2>&1 || { tail -c 2000 "$scratch/log" >&2 && exit 1; }
    cat "$scratch/answer"
}

# race NAME MUST GOAL OURS THEIRS...: OURS is a function that prints milliseconds, and THEIRS a command
# that answers as `peer` does.
race() {
    local name=$1 must=$2 goal=$3 ours=$4 round rival our_ms standings
    shift 4
    rm -f "$scratch/ours" "$scratch/theirs"
    for ((round = 0; round < rounds; round++)); do
        "$ours" >>"$scratch/ours"
        "$@" >>"$scratch/theirs"
    done
    our_ms=$(median <"$scratch/ours")
    standings=$(cut -d ' ' -f 2- "$scratch/theirs" | sort -u | while read -r rival; do
        printf '%.4g ms %s\n' "$(grep -F " $rival" "$scratch/theirs" | median)" "$rival"
    done | sort -g)
    row "$name" "$(quotient "${standings%% *}" "$our_ms")" 'x peer' over "$must" "$goal" \
        "$(printf '%.4g' "$our_ms") ms; $(paste -sd ';' <<<"$standings" | sed 's/;/; /g')"
}

# Of `part` at `size`, which the caller sets, as it may `vectors`.
part_ms() {
    "$tellus" bench "$part" --size "$size" "${one_thread[@]}" --device "${vectors:-cpu}" --repeats 1 --json |
        tee "$scratch/row" | jq '.rows[0].median_ms'
}

# pitted_write SIZE FILE: the uneroded noise that `tellus bench` runs its parts on.
pitted_write() {
    "$tellus" gen alpine --size "$1" --set 'layers=[{"type":"noise","gain":0.5}]' --device cpu --quiet -o "$2"
}

# drainage_row PART SIZE MUST GOAL
drainage_row() {
    local part=$1 size=$2 heights=$scratch/heights.r32
    pitted_write "$size" "$heights"
    race "$part $size" "$3" "$4" part_ms peer "$part" "$heights" "$("$tellus" info --json "$heights" | jq .cell_x_m)"
}

# stated NS_A_UNIT NAME: stands in for a peer that has no package.
stated() {
    echo "$(jq ".rows[0].count * $1 / 1e6" "$scratch/row") $2"
}

# part_row PART SIZE MUST GOAL THEIRS...
part_row() {
    local part=$1 size=$2
    race "$part $size" "$3" "$4" part_ms "${@:5}"
}

slope_ms() {
    wall_ms "$tellus" bake "$scratch/dem.tif" --maps slope --format tif --device cpu "${one_thread[@]}" -o "$scratch"
}

gdaldem_slope() {
    echo "$(wall_ms gdaldem slope -q "$scratch/dem.tif" "$scratch/gdal.tif") gdaldem slope"
}

# Whole commands, from one GeoTIFF to another; and again with a margin of no-data, which has no target.
slope_rows() {
    pitted_write 4096 "$scratch/dem.tif"
    race 'slope 4096' 2 5 slope_ms gdaldem_slope
    gdal_translate -q -a_nodata -9999 -srcwin -256 -256 4096 4096 "$scratch/dem.tif" "$scratch/shifted.tif"
    mv "$scratch/shifted.tif" "$scratch/dem.tif"
    race 'slope 4096 with voids' - - slope_ms gdaldem_slope
}

# REBOUND gets the opening angle at which its forces are as wrong as ours.
tree_row() {
    local theta
    echo '{ "kind": "system", "G": 1, "duration": 1e-7, "step": 1e-7, "integrator": "leapfrog",
        "gravity": "tree", "theta": 0.5, "bodies": [{ "type": "plummer", "count": 65536 }] }' |
        "$tellus" orbit - --every 1e-7 --states "$scratch/states.csv" --device cpu --quiet
    theta=$(peer theta "$scratch/states.csv")
    part_row tree 256 3 10 peer tree "$scratch/states.csv" "$theta"
}

ten_millennia_days=3652500

planets_ms() {
    "$tellus" orbit outer-planets --set "duration=$ten_millennia_days" --every "$ten_millennia_days" \
        --states "$scratch/states.csv" --device cpu "${one_thread[@]}" --report - |
        jq 'if .drift.energy | fabs < 1e-13 then .compute_ms else error("energy error of \(.drift.energy)") end'
}

cpu_rows() {
    peers_install
    drainage_row fill 4096 1 3
    drainage_row accumulation 4096 3 10
    drainage_row incision 1024 3 10
    slope_rows
    # Those two figures are an AVX2 core's.
    vectors=avx2 part_row noise 1024 0.7 1.3 stated 2.0 'FastNoise2, taken as 2.0 ns an octave sample'
    vectors=avx2 part_row droplets 1024 2 6 stated 181.8 'erodr, taken as 5.5 M steps a second'
    part_row psi 128 2 6 peer psi 128
    part_row cubes 256 2 6 peer cubes 256
    tree_row
    "$tellus" presets outer-planets >"$scratch/planets.json"
    race outer-planets 1 2 planets_ms peer planets "$scratch/planets.json" "$ten_millennia_days"
}
