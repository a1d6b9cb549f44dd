# shellcheck shell=bash
# Twins give what the sysroot's own compilers and NVIDIA's aarch64 nvcc give under qemu. TWINS_SEED chooses the sources.

# describe FILE: its host instructions and the libraries that it needs.
describe() {
    aarch64-linux-gnu-objdump -d "$1" | sed -E 's/tmpxft_[0-9a-f_]+|_[0-9a-f]{8}_//g'
    readelf -d "$1" | grep NEEDED
}

test_the_same_code_libraries_and_config_h() {
    with_sysroot bot
    link_copy "$C132ARM" "$ROOT/usr/local/cuda-13.2"
    python3 "$TESTS/twins/generate.py" "${TWINS_SEED:-1}" sources
    printf '%s\n' 'AC_INIT([p], [1])' 'AC_CONFIG_HEADERS([config.h])' AC_PROG_CC AC_C_BIGENDIAN AC_C_CHAR_UNSIGNED \
        'AC_CHECK_SIZEOF([long double])' 'AC_CHECK_HEADERS([arm_neon.h immintrin.h zlib.h yaml.h])' \
        'AC_CHECK_LIB([z], [inflate])' 'AC_CHECK_FUNCS([arc4random iopl])' AC_OUTPUT >sources/configure.ac
    (cd sources || exit; autoheader; autoconf)
    local way file enter=("$X" --cross-target=bot --cross-cuda="$C132" --cross-enter)
    for way in twins emulated; do
        cp -r sources build
        # The second variable leaves nvcc-cross out of nvcc.
        [[ $way == twins ]] || enter+=(env NVCC_CROSS_EMULATE='*' NVCC_CROSS_ENTERED=1)
        ok "${enter[@]}" sh -c 'cd build && { ./configure & sh build.sh && wait $!; }'
        lacks out emulated
        mv build "$way"
    done
    cmp {twins,emulated}/config.h
    for file in twins/{s*.so,k}; do
        diff <(cd twins || exit; describe "${file#*/}") <(cd emulated || exit; describe "${file#*/}")
    done
    for way in twins emulated; do
        (cd "$way" || exit; "$TOOLS/cuobjdump" -xelf all k >/dev/null)
        for file in "$way"/*.sm_87.cubin; do
            readelf -SW "$file" 2>/dev/null | matching -o '\.text\.[^ ]*' | sort -u | xargs -r -I{} readelf -x {} "$file" 2>/dev/null
        done >"$way.gpu"
    done
    has twins.gpu .text._Z2k5
    cmp twins.gpu emulated.gpu
}
