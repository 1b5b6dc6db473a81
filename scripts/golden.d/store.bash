# Reads and blesses the stored goldens.
# The tables are declared in golden, and shellcheck would take them for lists.
# shellcheck shell=bash disable=SC2004

# A user's goldens are whole files, so their hashes are of bytes, which no release will compute in
# another way. The project's are mostly hashes alone, so they are of samples. Git may change line ends.
hash_of() {
    case $suite:$1 in
    *.csv) tr -d '\r' <"$1" | sha256sum | cut -c 1-16 ;;
    user:* | *.ply) sha256sum <"$1" | cut -c 1-16 ;;
    *) "$tellus" info "$1" | awk '$1 == "hash" { print $2 }' ;;
    esac
}

# NAME FILE HASH: sets `kept` to where that golden lies, or to nothing if only its hash is kept. A
# user's has its hash in its name, so a new one never replaces what the index still needs.
kept_find() {
    local stem=${1%.*}
    stem=${stem//[^A-Za-z0-9_]/_}
    case $suite:$2 in
    user:*) kept=$golden/${stem:0:100}/${2%.*}.$3.${2##*.} ;;
    *:picture.png) kept=$golden/pictures/$1.png ;;
    *) kept='' ;;
    esac
}

# NAME FILE HASH
old_file_note() {
    [[ ${old_files[$1]:-} ]] || blessed+=("$1")
    old_files[$1]+="$2 "
    old_hash[$1$TAB$2]=$3
}

index_read() {
    local line number=1 name='' first second third
    index_text=''
    if [[ ! -e $index ]]; then
        [[ $mode == bless ]] || die "$(plain "$golden"): holds no goldens; bless them first"
        return
    fi
    index_text=$(<"$index") || die "$(plain "$index"): cannot be read"
    if [[ $suite == project ]]; then
        while read -r first second; do
            [[ $second == */* ]] || second=${second%.png}/picture.png
            old_file_note "${second%/*}" "${second#*/}" "$first"
        done <<<"$index_text"
        return
    fi
    {
        read -r first second
        [[ $first == tellus-golden && $second =~ ^[0-9]+$ ]] ||
            die "$(plain "$index"): is no index of goldens; give --golden another folder"
        [[ $second == "$FORMAT" ]] ||
            die "$(plain "$index"): has format $second, and this tellus-golden reads only $FORMAT; use a newer one"
        while IFS= read -r line; do
            number=$((number + 1))
            IFS=$TAB read -r first second third <<<"$line"
            if [[ $first == preset && $second == ?*.* && $third == *$TAB* ]]; then
                name=$second
                old_about[$name]=$third
            elif [[ $first == file && $name && $second =~ $FILE_NAME && $third =~ ^[0-9a-f]{16}$ ]]; then
                old_file_note "$name" "$second" "$third"
            elif [[ $line ]]; then
                die "$(plain "$index"):$number: is damaged; restore it, or bless into another folder"
            fi
        done
    } <<<"${index_text//$'\r'/}"
}

# What was just made, and as they were the goldens of what was left out.
index_print() {
    local name file
    for name in "${blessed[@]}"; do
        if ! is_chosen "$name"; then
            new_about[$name]=${old_about[$name]:-} new_files[$name]=${old_files[$name]}
            for file in ${old_files[$name]}; do
                new_hash[$name$TAB$file]=${old_hash[$name$TAB$file]}
            done
        fi
    done
    [[ $suite == project ]] || echo "tellus-golden $FORMAT"
    printf '%s\n' "${!new_files[@]}" | sort | while IFS= read -r name; do
        [[ $suite == project ]] || printf 'preset\t%s\t%s\n' "$name" "${new_about[$name]}"
        for file in ${new_files[$name]}; do
            case $suite:$file in
            user:*) printf 'file\t%s\t%s\n' "$file" "${new_hash[$name$TAB$file]}" ;;
            *:picture.png) echo "${new_hash[$name$TAB$file]}  $name.png" ;;
            *) echo "${new_hash[$name$TAB$file]}  $name/$file" ;;
            esac
        done
    done
}

# FROM TO: the final name never holds a part of it.
put() {
    pending=${2%/*}/.tellus-golden-$$-$RANDOM$RANDOM.tmp
    if ! { mkdir -p "${2%/*}/" && cp "$1" "$pending" && sync "$pending" && mv -fT "$pending" "$2"; }; then
        die "$(plain "$2"): cannot be written, and what was there before is unharmed"
    fi
    pending=''
}

kept_remove() {
    rm -f "$1"
    rmdir "${1%/*}" 2>/dev/null || true
}

# New files go in first, then the index is replaced in one step, and only then do old files go.
bless() {
    local name file hash now=''
    local -A needed=()
    index_print >"$made/index"
    [[ $suite == user ]] || sort -k 2 -o "$made/index" "$made/index"
    for name in "${!new_files[@]}"; do
        for file in ${new_files[$name]}; do
            hash=${new_hash[$name$TAB$file]}
            kept_find "$name" "$file" "$hash"
            [[ $kept ]] || continue
            needed[$kept]=1
            if [[ -e ${work_of[$name]:-$made}/$file ]]; then
                [[ -e $kept || $suite == project ]] || added+=("$kept")
                put "${work_of[$name]}/$file" "$kept"
            fi
        done
    done
    [[ ! -e $index ]] || now=$(<"$index")
    [[ $now == "$index_text" ]] || die "$(plain "$index"): another bless changed it meanwhile; bless again"
    put "$made/index" "$index"
    for name in "${blessed[@]}"; do
        for file in ${old_files[$name]}; do
            kept_find "$name" "$file" "${old_hash[$name$TAB$file]}"
            [[ ! $kept || ${needed[$kept]:-} ]] || kept_remove "$kept"
        done
    done
}

clean_up() {
    local path hash listed=''
    trap '' INT TERM HUP PIPE
    if [[ $child ]]; then
        kill "$child" 2>/dev/null || true
        wait "$child" || true
    fi
    [[ ! $pending ]] || rm -f "$pending"
    [[ ! -f $index ]] || listed=$(<"$index")
    for path in "${added[@]}"; do
        hash=${path%.*}
        [[ $listed == *"${hash##*.}"* ]] || kept_remove "$path"
    done
    [[ $keeps_made ]] || rm -rf "$made"
}
