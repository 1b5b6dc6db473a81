# Holds what a preset has made to its goldens.
# shellcheck shell=bash

unit_of() {
    case $1 in
    *.png) echo levels ;;
    height.exr | tile-*.exr | state.exr | sediment.exr | snow.exr | water.exr | wear.exr | deposit.exr | lakes.exr) echo m ;;
    esac
}

# UNIT: sets `tolerance` to flags for tellus diff. A limit in that unit outranks a share.
tolerance_choose() {
    local flag
    tolerance=()
    for flag in --max-abs --rms; do
        if [[ $1 && ${limits["$flag $1"]:-} ]]; then
            tolerance+=("$flag=${limits["$flag $1"]}")
        elif [[ ${limits["$flag %"]:-} ]]; then
            tolerance+=("$flag=${limits["$flag %"]}%")
        elif [[ ${limits["$flag "]:-} ]]; then
            tolerance+=("$flag=${limits["$flag "]}")
        fi
    done
}

# UNIT FILE: what tellus diff --json found, which has a member on each line, in a few words.
figures_print() {
    awk -v unit="${1:+ $1}" -v file="$2" '
        /^  "/ { key = $1; gsub(/[":]/, "", key); sub(/^  "[a-z_]*": /, ""); sub(/,$/, ""); of[key] = $0 }
        END {
            gsub(/"/, "", of["finding"])
            if (!("cells" in of)) { print "has another shape: " of["finding"]; exit }
            if (of["differing_cells"] + 0 == 0) { print "identical"; exit }
            printf "%.0f of %.0f %s differ", of["differing_cells"], of["cells"],
                file ~ /png$/ ? "pixels" : file ~ /csv$/ ? "numbers" : "cells"
            if (of["nodata_mismatches"] + 0) printf " (%.0f in no-data)", of["nodata_mismatches"]
            if (unit) printf ", max %.4g%s, rms %.4g%s\n", of["max_abs"], unit, of["rms"], unit
            else printf ", max %.4g (%.3g%%), rms %.4g (%.3g%%)\n", of["max_abs"], 100 * of["max_share"],
                of["rms"], 100 * of["rms_share"]
        }' "$work/.diff"
}

# NAME FILE: sets `verdict` and `finding`, and if they were drawn `panels`.
file_compare() {
    local old=${old_hash[$1$TAB$2]:-} new=${new_hash[$1$TAB$2]:-} unit status=0 drawing=()
    verdict=changed panels=''
    : >"$work/.diff"
    kept_find "$1" "$2" "$old"
    if [[ ! $old || ! $new ]]; then
        [[ $new ]] && finding="has no golden" || finding="is no longer made"
        return
    elif [[ $kept && (! -f $kept || ($suite == user && $(hash_of "$kept") != "$old")) ]]; then
        finding="its golden, $(plain "$kept"), is gone or damaged"
        [[ $mode == bless ]] || verdict=failed finding+="; restore it, or bless again"
        return
    elif [[ $kept ]]; then
        unit=$(unit_of "$2")
        tolerance_choose "$unit"
        if [[ $2 != *.csv && ($html || $suite == project) ]]; then
            panels=$work/.panels/${2/./-}
            drawing=(--panels "$panels")
        fi
        "$tellus" diff "$kept" "$work/$2" --json --quiet "${tolerance[@]}" "${drawing[@]}" \
            >"$work/.diff" 2>"$work/.said" || status=$?
        if ((status > 1)); then
            verdict=failed finding=$(said) panels=''
            return
        fi
        finding=$(figures_print "$unit" "$2")
        if [[ $finding != identical ]]; then
            ((status == 1)) || verdict=close
            return
        fi
    fi
    if [[ $suite == project && $old != "$new" ]]; then
        finding="has the hash $new, not $old" panels=''
    else
        # The golden stays, although its recipe or its packing may be another.
        verdict=same new_hash[$1$TAB$2]=$old
        [[ $suite == project && $mode == check ]] || rm "$work/$2"
    fi
}

said() {
    local text
    text=$(tail -n 1 "$work/.said")
    text=${text:-tellus ended without a word}
    plain "${text#tellus: }"
}

# NAME VERDICT [FINDING]: prints it, and keeps the gravest for the preset.
tell() {
    local each
    for each in "${VERDICTS[@]}"; do
        [[ $each != "${verdict_of[$1]:-}" ]] || break
        if [[ $each == "$2" ]]; then
            verdict_of[$1]=$2 finding_of[$1]=${3:-}
            break
        fi
    done
    [[ $quiet && $2 =~ same|close|skipped ]] || printf '%-8s %s%s\n' "$2" "$1" "${3:+: $3}"
}

preset_compare() {
    local file files=${new_files[$1]} kind was_version was_shaping
    for file in ${old_files[$1]}; do
        [[ " $files" == *" $file "* ]] || files+="$file "
    done
    for file in $files; do
        file_compare "$1" "$file"
        [[ $verdict != same ]] || continue
        [[ ! $html ]] || page_file "$file" >>"$work/.page"
        [[ $suite == user || $mode == bless || ! $panels ]] || finding+="; see $panels/difference.png"
        tell "$1" "$verdict" "$file: $finding"
    done
    [[ ${verdict_of[$1]:-} ]] || tell "$1" same
    IFS=$TAB read -r kind was_version was_shaping <<<"${old_about[$1]:-}"
    if [[ ${verdict_of[$1]} == changed && $was_shaping != "$shaping" ]]; then
        finding="was blessed with ${was_shaping:-no flags}, and is now built with ${shaping:-no flags}"
        tell "$1" changed "$finding"
        [[ ! $html ]] || page_text "It $finding." >>"$work/.page"
    fi
    # A new release alone leaves the index as it was.
    [[ ${verdict_of[$1]} != same || $was_shaping != "$shaping" ]] || new_about[$1]=${old_about[$1]:-}
    [[ ${verdict_of[$1]} == same || $was_version == "$version" || ! $was_version || ! $html ]] ||
        page_text "The golden of this $kind is from Tellus $was_version." >>"$work/.page"
}

work_begin() {
    work=$made/${#work_of[@]}
    [[ $suite == user ]] || work=$made/$1
    work_of[$1]=$work
    mkdir -p "$work"
    touch "$work/.said" "$work/.page"
}

preset_try() {
    local input=${input_of[$1]} kind path file
    work_begin "$1"
    if ! kind=$("$tellus" info --kind "$input" --quiet 2>"$work/.said" </dev/null); then
        tell "$1" failed "$(said)"
        return
    elif [[ $kind == none ]]; then
        [[ ${old_files[$1]:-} ]] || tell "$1" skipped "is no preset"
        return
    elif ! "${suite}_$kind"; then
        tell "$1" failed "$(said)"
        return
    fi
    name=$1 awk '!heard[$0]++ { sub(/^tellus: /, ""); print ENVIRON["name"] ": " $0 }' "$work/.said" >&2
    new_about[$1]=$kind$TAB$version${shaping:+$TAB$shaping} new_files[$1]=''
    for path in "$work"/*.{exr,nrrd,ply,csv} "$work"/{color,picture}.png; do
        file=${path##*/}
        [[ -e $path ]] || continue
        if [[ $suite == user && ! $file =~ $FILE_NAME ]]; then
            tell "$1" failed "$(plain "$file"): a golden's name has only letters, digits, - and _; leave it out of --maps"
            return
        fi
        new_files[$1]+="$file "
        new_hash[$1$TAB$file]=$(hash_of "$path")
    done
    if [[ ${old_files[$1]:-} ]]; then
        preset_compare "$1"
    else
        tell "$1" new
        [[ ! $html ]] || page_lone "$work/picture.png" After >>"$work/.page"
    fi
    [[ $mode == bless || $suite == project ]] || rm -rf "${work:?}"/* "$work/.panels"
}

missing_tell() {
    local name
    for name in "${blessed[@]}"; do
        if [[ ! ${verdict_of[$name]:-} ]] && is_chosen "$name"; then
            [[ ${work_of[$name]:-} ]] || names+=("$name")
            work_begin "$name"
            tell "$name" missing "has goldens, but no preset"
            kept_find "$name" picture.png "${old_hash[$name${TAB}picture.png]:-}"
            [[ ! $html || ! -f $kept ]] || page_lone "$kept" Before >>"$work/.page"
        fi
    done
}
