# shellcheck shell=bash
# Messages and locations that every script shares. Sourced from the top of the checkout.

# Outside the checkout, so that every clone and worktree shares one download.
toolchains=${NVCC_CROSS_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/nvcc-cross-toolchains}
[[ $toolchains == /* ]] || toolchains=$OLDPWD/$toolchains

say() {
    printf '==> %s\n' "$*"
}

# die LINE...
die() {
    printf '%s: error: %s\n' "${0##*/}" "$1" >&2
    (($# == 1)) || printf '  %s\n' "${@:2}" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# build_for_tests TARGET
build_for_tests() {
    cmake -S . -B build -DNVCC_CROSS_TOOLCHAINS="$toolchains" -DNVCC_CROSS_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    cmake --build build -j"$(nproc)" --target "$1"
}

# cuda_release TOOLKIT: prints "13.0" or the like, and nothing if its nvcc does not run.
cuda_release() {
    { "$1/bin/nvcc" --version 2>/dev/null || true; } | sed -n 's/.*release \([0-9.]*\),.*/\1/p'
}
