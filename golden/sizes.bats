#!/usr/bin/env bats
# Awkward sizes, with every map.
load helpers

# whole FOLDER WIDTH HEIGHT: each map has that size, and no void.
whole() {
    for map in "$1"/*.exr; do
        holds "$map" ".width == $2 and .height == $3 and .nodata_cells == 0"
    done
}

@test "every preset builds at 1x1 and 2x3, simulated there or reduced from a base" {
    for preset in $(tellus presets | awk '$2 == "terrain" { print $1 }'); do
        for base in 0 24; do
            for size in 1x1 2x3; do
                tellus bake "$preset" --size "$size" --set base_size="$base" -o "$preset"
                whole "$preset" "${size%x*}" "${size#*x}"
            done
        done
    done
}

@test "a prime size and a long strip are the mountain of their base" {
    for pair in 1009x1009:512x512 3000x200:512x34; do
        size=${pair%:*}
        tellus bake alpine --size "$size" -o large
        whole large "${size%x*}" "${size#*x}"
        tellus gen large/height.exr --size "${pair#*:}" -o reduced.exr
        extent=$(info reduced.exr '[.width * .cell_x_m, .height * .cell_y_m] | tostring')
        tellus gen alpine --size "${pair#*:}" --set extent_m="$extent" -o base.exr
        same base.exr reduced.exr --rms "$(info base.exr '0.01 * (.max_m - .min_m)')"
    done
}
