# Finds the presets, and builds what is held of each kind.
# shellcheck shell=bash

# NAME PATTERN...: a pattern may leave out .json, name a folder, or be a path as a shell completes it.
matches() {
    local name=$1 pattern top=${folder#./}
    shift
    # Where a subfolder has the folder's own name, a pattern means that.
    [[ ! -d $folder/$top || $folder/$top -ef $folder ]] || top=''
    for pattern in "${@#./}"; do
        [[ ! $top ]] || pattern=${pattern#"${top%/}"/}
        # shellcheck disable=SC2053
        if [[ $name == "$pattern" || $name == $pattern || $name == $pattern.json || $name == ${pattern%/}/* ]]; then
            return 0
        fi
    done
    return 1
}

is_chosen() {
    { ((${#only[@]} == 0)) || matches "$1" "${only[@]}"; } && ! matches "$1" "${skip[@]}"
}

preset_offer() {
    if is_chosen "$1"; then
        names+=("$1")
        input_of[$1]=$2
    fi
}

# PATH PREFIX: hidden files and folders are passed over, as is a link back to a folder above.
folder_search() {
    local path name above
    [[ -r $1 && -x $1 ]] || die "$(plain "$1"): cannot be listed"
    for path in "${1%/}"/*; do
        name=$2${path##*/}
        if [[ -d $path ]]; then
            for above in "$1" "${@:3}"; do
                [[ ! $path -ef $above ]] || continue 2
            done
            matches "$name" "${skip[@]}" || folder_search "$path" "$name/" "$1" "${@:3}"
        elif [[ ${name,,} == *.json && (-f $path || ! -e $path) ]]; then
            preset_offer "$(plain "$name")" "$path"
        fi
    done
}

presets_find() {
    local list name pattern
    if [[ $suite == project ]]; then
        list=$("$tellus" presets)
        while read -r name _; do
            preset_offer "$name" "$name"
        done <<<"$list"
    else
        folder_search "$folder" ''
    fi
    for pattern in "${only[@]}"; do
        for name in "${names[@]}" "${blessed[@]}"; do
            ! matches "$name" "$pattern" || continue 2
        done
        die "no preset is called $(plain "$pattern")"
    done
}

# In the background, so that a signal to this script is heard at once and reaches it.
run() {
    local status=0
    "$tellus" "$@" "${flags[@]}" </dev/null >/dev/null 2>>"$work/.said" &
    child=$!
    wait "$child" || status=$?
    child=''
    ((status <= 128)) || echo "tellus $1 was ended by signal $((status - 128))" >>"$work/.said"
    return "$status"
}

# INPUT RESOLUTION SAMPLES [FLAG...]
draw() {
    run render "$1" --resolution "$2" --samples "$3" -o "$work/picture.png" "${@:4}" "${picture_flags[@]}"
}

# Each fills $work from $input. The project's are small, but reach every map and the finest tiles.
# 700 is past the base and not a doubling of it, so a finer level and uneven resampling both run.
project_terrain() {
    run gen "$input" --size 700 --with-state -o "$work/state.exr" &&
        run bake "$work/state.exr" -o "$work" &&
        draw "$work/state.exr" 480x270 3
}

project_planet() {
    run bake "$input" --size 192 --maps height,slope,color,weights,flow,rain -o "$work" &&
        tiles_make 4/3/7/0 1/12/1500/2900 2/23/5000001/3000002 &&
        draw "$input" 240x135 1
}

project_volume() {
    run bake "$input" --size 40 --maps density,psi,gravity,surface_gravity --mesh ply -o "$work" &&
        run orbit "$input" --size 40 --states "$work/states.csv" &&
        draw "$input" 240x135 1 --size 40
}

project_system() {
    states_make && draw "$input" 240x135 1
}

tiles_make() {
    local tile
    for tile; do
        run gen "$input" --tile "$tile" --border 2 -o "$work/tile-{level}.exr" "${layer_flags[@]}" || return
    done
}

states_make() {
    run orbit "$input" --every 1e30 --states "$work/states.csv" "$@" "${orbit_flags[@]}"
}

# MAPS [FLAG...]
ground_make() {
    local shared=("${@:2}" "${size_flags[@]}" "${layer_flags[@]}")
    run bake "$input" --maps "$1" --compression zip -o "$work" "${shared[@]}" &&
        run bake "$input" --maps color --format png -o "$work" "${shared[@]}"
}

# A user's are part of the format: goldens of one release are checked by the next. A terrain's cache
# begins empty, and only spares it being built three times.
user_terrain() {
    local status=0
    ground_make "$maps" --cache "$made/cache" &&
        draw "$input" 480x270 3 --frames 0 --cache "$made/cache" "${size_flags[@]}" "${layer_flags[@]}" || status=$?
    rm -rf "$made/cache"
    return "$status"
}

user_planet() {
    ground_make height && tiles_make 1/12/1500/2900 && draw "$input" 480x270 1 --frames 0 "${layer_flags[@]}"
}

user_volume() {
    local shared=("${size_flags[@]}" "${layer_flags[@]}")
    run bake "$input" --maps density,psi --compression gzip -o "$work" "${shared[@]}" &&
        states_make "${shared[@]}" &&
        draw "$input" 480x270 1 --frames 0 "${shared[@]}"
}

user_system() {
    states_make && draw "$input" 480x270 1 --frames 0
}
