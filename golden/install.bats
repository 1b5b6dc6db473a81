#!/usr/bin/env bats
# make install and the man pages, from the build that is being tested. golden/full/install.bats has the rest.

load helpers

# With nothing to remember its flags by, make takes the objects as they are, whatever built them.
installer() {
    local build cuda
    build=$(realpath --relative-to="$ROOT" "$(dirname "$TELLUS")")
    cuda=$(grep -c cudart "$ROOT/$build/link.flags" || true)
    make -s -C "$ROOT" BUILD="$build" CUDA="$cuda" remember=true "$@"
}

@test "install and uninstall keep to PREFIX and DESTDIR, and to their own files" {
    local top="$PWD/a stage/opt/it's here"
    local places=(DESTDIR="$PWD/a stage" PREFIX="/opt/it's here")
    mkdir -p "$top"/share/{man/man1,tellus/presets}
    touch "$top"/share/{man/man1/tellus-other.1,tellus/presets/mine.json}
    find . -type f | sort >"$BATS_TEST_TMPDIR/before"

    rm -rf "$(dirname "$TELLUS")/install"
    built=$(stat -c %y "$TELLUS")
    (umask 077 && installer install "${places[@]}")
    [[ $(stat -c %y "$TELLUS") == "$built" ]]
    "$top/bin/tellus" presets dunes | cmp - "$top/share/tellus/presets/dunes.json"
    "$top/bin/tellus-farm" --help
    "$top/bin/tellus-golden" --help
    ls "$top"/share/{man/man{1/tellus-gen.1,5/tellus-preset.5,7/tellus-layers.7},doc/tellus/LICENSE} \
        "$top"/share/{zsh/site-functions/_tellus,bash-completion/completions/tellus,tellus/preset.schema.json}
    [[ -z $(find "$top" -mindepth 1 ! -perm -o=r) && $(readelf -d "$top/bin/tellus") != *ORIGIN* ]]

    installer install "${places[@]}" MAN=0
    [[ ! -e $top/share/man/man1/tellus-gen.1 ]]
    HOME=$PWD installer uninstall "${places[@]}" 'DESTDIR=~/a stage'
    find . -type f | sort | diff - "$BATS_TEST_TMPDIR/before"
    run -2 installer install PREFIX=relative
    [[ $output == *"must start with /"* ]]
}

@test "the README lists every page of the manual, and so gives its man page a summary" {
    for page in "$ROOT"/man/*.md; do
        grep -q "^| \[.*\](man/${page##*/}) | " "$ROOT/README.md" || { echo "$page" && false; }
    done
}

# shown PAGE: as plain text, on lines that do not break.
shown() {
    mandoc -T utf8 -O width=1000 "$pages/$1" | sed 's/.\x08//g'
}

@test "the man pages are well formed, name only pages that exist, and hold every flag and key" {
    installer man
    pages=$(dirname "$TELLUS")/man
    mandoc -T lint -W warning "$pages"/*
    mandoc -T utf8 "$pages"/* | sed 's/.\x08//g' >all
    run ! grep -E '\]\(|\*\*tellus|^ *\|---' all
    grep -oE 'tellus[-a-z]*\([157]\)' all | sort -u | tr '(' . | tr -d ')' | (cd "$pages" && xargs ls >/dev/null)

    for command in $(tellus help | awk '/^  [a-z]/ { print $1 }'); do
        shown "tellus-$command.1" | awk '/^ *-/ { print $1 }' >flags
        tellus help "$command" | awk '/^  -/ { print $1 }' | { ! grep -vxFf flags; }
    done
    shown tellus-farm.1 | grep -- '^ *--tasks N'
    shown tellus-golden.1 | grep -- '^ *--html FILE'
    { shown tellus-preset.5 && shown tellus-layers.7; } | awk '{ print $1 }' >keys
    tellus help --schema | jq -r '.definitions[].properties // {} | keys[]' | sort -u |
        grep -vxE 'before|remove' | { ! grep -vxFf keys; }
}
