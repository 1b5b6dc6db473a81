#!/usr/bin/env bats
# The same bytes from another compiler and on another processor. TELLUS_GOLDEN_ONLY narrows the
# goldens to some presets, since all of them are slow under qemu. CCACHE=ccache caches the builds.

export PORT_PRESETS=${PORT_PRESETS:-${TELLUS_GOLDEN_ONLY:-}} # before the helpers forget it
load ../helpers

# port NAME VARIABLE=VALUE...: builds build/ports/NAME/tellus, with warnings as errors.
port() {
    make -s -C "$ROOT" -j"${JOBS:-$(nproc)}" BUILD="build/ports/$1" WERROR=1 CUDA=0 "${@:2}"
}

# goldens_match PROGRAM [FLAG...]
goldens_match() {
    TELLUS=$1 TELLUS_GOLDEN_ONLY=$PORT_PRESETS "$ROOT/scripts/golden" check "${@:2}"
}

@test "built with clang, the portable target and the processor's own match the goldens" {
    port clang CC="${CCACHE:+$CCACHE }clang"
    readelf -p .comment "$ROOT/build/ports/clang/tellus" | grep clang
    goldens_match "$ROOT/build/ports/clang/tellus" --device portable
    goldens_match "$ROOT/build/ports/clang/tellus" --device cpu
}

@test "built for aarch64 and run under qemu, it matches the goldens" {
    local sysroot=$ROOT/build/ports/sysroot program=$ROOT/build/ports/aarch64/tellus
    if [[ ! -e $sysroot/whole ]]; then
        "$ROOT/scripts/sysroot" arm64 "$sysroot"
        touch "$sysroot/whole"
    fi
    PKG_CONFIG_SYSROOT_DIR=$sysroot \
        PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig:$sysroot/usr/share/pkgconfig \
        port aarch64 OPENEXR=0 CC="${CCACHE:+$CCACHE }aarch64-linux-gnu-gcc --sysroot=$sysroot"
    readelf -h "$program" | grep AArch64
    # qemu's default processor has pointer authentication, which is slow to emulate.
    printf '#!/bin/bash\nexec qemu-aarch64 -cpu neoverse-n1 -L %q %q "$@"\n' "$sysroot" "$program" >emulated
    chmod +x emulated
    goldens_match "$PWD/emulated"
}
