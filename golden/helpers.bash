# What the end-to-end tests share. Each runs in an empty folder of its own.
# shellcheck shell=bash disable=SC2154
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
export TELLUS=${TELLUS:-$ROOT/build/tellus}
unset TELLUS_CACHE TELLUS_CACHE_MB TELLUS_GOLDEN_ONLY

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

tellus() {
    "$TELLUS" "$@"
}

# small COMMAND ...: the command on a quick version of alpine.
small() {
    tellus "$1" alpine --size 96 --set base_size=48 --set layers.droplet.droplets=2000 "${@:2}"
}

# info FILE FILTER
info() {
    tellus info --json "$1" | jq -r "$2"
}

# holds FILE CONDITION
holds() {
    tellus info --json "$1" | jq -e "$2"
}

same() {
    tellus diff "$@"
}

different() {
    run -1 tellus diff "$@"
}

# refused STATUS TEXT COMMAND...: one line that holds the text, no output, and no file changed.
refused() {
    local before
    before=$(find . -printf '%p %s\n' | grep -v '^\. ' | sort)
    run "-$1" --separate-stderr "${@:3}"
    echo "said: $stderr"
    [[ -z $output && ${#stderr_lines[@]} == 1 && $stderr == "tellus: "*"$2"* ]]
    [[ $(find . -printf '%p %s\n' | grep -v '^\. ' | sort) == "$before" ]]
}

has_gpu() {
    tellus bench noise --size 1 --device cuda &>/dev/null
}

needs_data() {
    [[ ${TELLUS_TEST_DATA:-} ]] || skip "TELLUS_TEST_DATA is not set"
}

# What GDAL takes to be a file's place.
place_of() {
    gdalinfo -json "$1" | jq -c '[.size, .geoTransform, .coordinateSystem.wkt]'
}

# layered: a quick preset with two levels, a sea, a masked group and masks of earlier layers.
layered() {
    cat <<'JSON'
{ "size": 70, "base_size": 32, "seed": 4,
  "masks": { "patches": { "noise": "perlin", "from": 0.45, "fade": 0.1 },
             "cut": { "layer": "valleys", "of": "change", "to": -5, "fade": 5 } },
  "layers": [
    { "id": "base", "type": "noise" },
    { "type": "sea", "level_m": 500 },
    { "id": "valleys", "type": "stream_power", "steps": 6 },
    { "id": "weather", "type": "group", "mask": "patches", "opacity": 0.8, "layers": [
        { "id": "rain", "type": "droplet", "droplets": 1500 },
        { "id": "scree", "type": "thermal", "angle_deg": 10, "steps": 500, "mask": "cut" } ] },
    { "id": "rivers", "type": "stream_power", "steps": 4,
      "mask": { "layer": "base", "from": 700, "fade": 100 } } ] }
JSON
}

# hill [CELL_X CELL_Y]: 61x41 heights in UTM 18N as hill.tif, rising gently to the south-east from
# 100 m, with a mark 500 m high on columns 5 to 9 of rows 3 to 7.
hill() {
    awk 'BEGIN {
        print "ncols 61\nnrows 41\nxllcorner 0\nyllcorner 0\ncellsize 1"
        for (y = 0; y < 41; y++) for (x = 0; x < 61; x++)
            printf "%.2f%s", 100 + 1.5 * x + 2.25 * y + 500 * (x >= 5 && x <= 9 && y >= 3 && y <= 7), x < 60 ? " " : "\n"
    }' >hill.asc
    gdal_translate -q -ot Float32 -a_srs EPSG:32618 \
        -a_ullr 600000 4900000 $((600000 + 61 * ${1:-30})) $((4900000 - 41 * ${2:-30})) hill.asc hill.tif
}

# pixel FILE X Y [BAND]: as GDAL reads it.
pixel() {
    gdallocationinfo -valonly -b "${4:-1}" "$1" "$2" "$3"
}

# true_that CONDITION: in awk's arithmetic, with near(a, b, by).
true_that() {
    echo "true that: $1"
    awk "function near(a, b, by) { return a - b <= by && b - a <= by } BEGIN { exit !($1) }"
}

# For a test that mounts small file systems of its own, where no other process sees them.
needs_mounts() {
    unshare -rm true || skip "this user may not make a namespace"
}

# killed PID: waits for a child, which a signal must have ended. Under `run` it would be no child.
killed() {
    local status=0
    wait "$1" || status=$?
    ((status > 128))
}
