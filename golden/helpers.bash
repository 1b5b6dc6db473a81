# What the end-to-end tests share. Each runs in an empty folder of its own.
# shellcheck shell=bash disable=SC2154
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$BATS_TEST_DIRNAME/..")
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
