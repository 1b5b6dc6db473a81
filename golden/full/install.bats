#!/usr/bin/env bats
# The three ways to get Tellus, each from the last commit, and each used with its sources gone. The
# builds share a ccache, which still reads every source, so a missing one fails.

load ../helpers

setup_file() {
    export CC=${CC:-ccache gcc} CUDA=${CUDA:-0} CCACHE_NOHASHDIR=1
    export CCACHE_DIR=${CCACHE_DIR:-$ROOT/build/packaging/ccache}
    export MAKEFLAGS="-s -j${JOBS:-$(nproc)}" MADE=$BATS_FILE_TMPDIR
    git clone -q "file://$ROOT" "$MADE/clone"
    make -C "$MADE/clone" install PREFIX="$MADE/my tools"
    DEBFULLNAME=Tellus DEBEMAIL=tellus@example.org make -C "$MADE/clone" deb dist
    mv "$MADE"/clone/build/tellus[-_]* "$MADE"
    mv "$MADE/clone" "$MADE/moved"
}

# does_the_main_job PREFIX
does_the_main_job() {
    local PATH=$1/bin:/usr/bin:/bin
    unset TELLUS MANPATH
    unset -f tellus
    mkdir mine
    jq '. + {size: 64, base_size: 32}' "$1/share/tellus/presets/dunes.json" >mine/dunes.json
    tellus gen mine/dunes.json --with-state -o dunes.exr
    tellus bake dunes.exr -o maps
    tellus render dunes.exr --resolution 64x36 -o dunes.png
    gdalinfo dunes.png | grep 'Size is 64, 36'
    [[ -s maps/slope.exr ]]
    "$ROOT/build/tellus" gen mine/dunes.json --with-state -o expected.exr
    tellus diff dunes.exr expected.exr

    # The scripts find the program beside them, with none on the PATH.
    PATH=/usr/bin:/bin "$1/bin/tellus-golden" bless mine --golden kept --resolution 32x18
    tellus-golden check mine --golden kept --resolution 32x18
    run -1 tellus-golden check mine --golden kept --resolution 32x18 --seed 99
    PATH=/usr/bin:/bin "$1/bin/tellus-farm" --tasks 2 --dry-run -- \
        tellus render mine/dunes.json --path turntable -o 'frames/%04d.png' >submission
    grep sbatch submission

    for page in tellus tellus-render tellus-farm tellus-golden tellus-preset tellus-layers; do
        MANPATH=$1/share/man man "$page" | grep "^ *$page - "
    done
    /usr/bin/python3 -m jsonschema -i mine/dunes.json "$1/share/tellus/preset.schema.json"
    bash -c '. "$0" && complete -p tellus' "$1/share/bash-completion/completions/tellus"
}

@test "installed from a clone, it does the main job" {
    does_the_main_job "$MADE/my tools"
}

# A root of its own leaves the machine's packages alone.
@test "installed from the package, it does the main job, and removal leaves nothing" {
    local dpkg=(dpkg --root="$PWD/root" --log=log --force-not-root --path-include='*')
    mkdir -p root/var/lib/dpkg/{info,updates}
    touch root/var/lib/dpkg/status
    depends=$(dpkg-deb --field "$MADE"/tellus_*.deb Depends)
    [[ $depends == *libc6*libtiff* ]]
    dpkg-checkbuilddeps -I -d "$depends" /dev/null
    "${dpkg[@]}" --force-depends --install "$MADE"/tellus_*.deb
    (does_the_main_job "$PWD/root/usr")
    [[ -f root/usr/share/zsh/vendor-completions/_tellus ]]
    "${dpkg[@]}" --remove tellus
    [[ ! -e root/usr ]]
}

@test "lintian finds no fault with the package" {
    lintian --allow-root --fail-on error,warning "$MADE"/tellus_*.deb
}

@test "the tarball is the same whenever it is packed, and builds and packs itself without git" {
    touch "$MADE"/moved/core/base/*
    (umask 077 && TZ=Asia/Tokyo make -C "$MADE/moved" dist)
    cmp "$MADE"/tellus-*.tar.gz "$MADE"/moved/build/tellus-*.tar.gz

    mkdir bin
    printf '#!/bin/sh\ntouch "%s/git was run"\nexit 127\n' "$PWD" >bin/git
    chmod +x bin/git
    tar -xf "$MADE"/tellus-*.tar.gz
    PATH=$PWD/bin:$PATH make -C tellus-* install dist DESTDIR="$PWD/staged"
    cmp "$MADE"/tellus-*.tar.gz tellus-*/build/tellus-*.tar.gz
    [[ ! -e 'git was run' ]]
    rm -r tellus-*
    does_the_main_job "$PWD/staged/usr/local"
}
