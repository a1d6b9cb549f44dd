# shellcheck shell=sh disable=SC2154
# A stand-in gcc or clang. It answers the driver's questions, and for any other command acts as tool.sh.
# The script that sources this sets: family, major, minor, triple, system (its own headers and libraries).

question='' sysroot='' output='' previous='' flag=$1
for word; do
    case $previous in
    --sysroot) sysroot=$word ;;
    -o) output=$word ;;
    esac
    case $family:$word in
    clang:--target=*) triple=${word#*=} ;;
    *:--sysroot=*) sysroot=${word#*=} ;;
    *:-m32) triple=i686-${triple#*-} ;;
    *:-Werror) flag=$previous ;;
    *:-dM | *:-P | *:-MG | *:-fsyntax-only | *:-print-* | *:-Wl,-z,nodlopen) question=$word ;;
    esac
    previous=$word
done

define() {
    printf '#define %s %s\n' "$@"
}

# Like Debian's cross gcc, ours prefers its own headers to those of a sysroot.
print_search_list() {
    echo '#include <...> search starts here:'
    [ "$family" = clang ] && [ -n "$sysroot" ] ||
        printf ' %s\n' "$system/include/c++/$major" "$system/$family/$major/include" "$system/include"
    [ -z "$sysroot" ] || echo " $sysroot/usr/include"
    echo 'End of search list.'
}

print_macros() {
    define __cplusplus 201703L
    case $family in
    gcc) define __GNUC__ "$major" __GNUC_MINOR__ "$minor" ;;
    clang) define __GNUC__ 4 __GNUC_MINOR__ 2 __clang__ 1 __clang_major__ "$major" __clang_minor__ "$minor" ;;
    esac
    case $triple in
    x86_64-*) define __x86_64__ 1 __SIZEOF_POINTER__ 8 ;;
    i686-*) define __i386__ 1 __SIZEOF_POINTER__ 4 ;;
    aarch64-*) define __AARCH64EL__ 1 __SIZEOF_POINTER__ 8 __CHAR_UNSIGNED__ 1 ;;
    arm*) define __ARMEL__ 1 __SIZEOF_POINTER__ 4 __CHAR_UNSIGNED__ 1 ;;
    powerpc64le-*) define __powerpc64__ 1 __SIZEOF_POINTER__ 8 __CHAR_UNSIGNED__ 1 ;;
    riscv64-*) define __riscv 1 __SIZEOF_POINTER__ 8 __CHAR_UNSIGNED__ 1 ;;
    esac
    case $triple in
    *-mingw32) define _WIN32 1 ;;
    *-android*) define __linux__ 1 __ANDROID__ 1 ;;
    *hf) define __linux__ 1 __ARM_PCS_VFP 1 ;;
    *) define __linux__ 1 ;;
    esac
    define NVCC_CROSS_HAS_LIBC 1
    if [ -f "$sysroot/usr/include/features.h" ] && [ -n "$sysroot" ]; then
        cat "$sysroot/usr/include/features.h"
    else
        cat "$system/include/features.h"
    fi
}

takes_flag() {
    case $flag in
    *bogus*) false ;;
    -mavx* | -msse* | -mfpmath=* | -march=x86-64* | -mtune=skylake | -fcf-protection*)
        [ "${triple%%-*}" = x86_64 ] || [ "${triple%%-*}" = i686 ] ;;
    -mcpu=gb10* | -mcpu=cortex-x925* | -mcpu=neoverse-v3ae* | -mcpu=carmel*) [ "$family" = clang ] ;;
    -mcpu=neoverse-v2* | -ftrivial-auto-var-init=* | -Wbidi-chars) [ "$major" -ge 12 ] ;;
    -mfpu=* | -mfloat-abi=* | -mthumb | -march=armv7* | -m*=cortex-a9 | -m*=cortex-a15) [ "${triple%%-*}" = arm ] ;;
    -maltivec | -mcpu=power*) [ "${triple%%-*}" = powerpc64le ] ;;
    -stdlib=*) [ "$family" = clang ] ;;
    -mcpu=neoverse* | -march=armv8* | -m*outline-atomics) [ "${triple%%-*}" = aarch64 ] ;;
    -fno-gnu-unique | -fconcepts) [ "$family" = gcc ] ;;
    esac
}

# Only the shim that STAND_IN_SHIM names is needed, and any that has no condition.
print_needed_shims() {
    while read -r line; do
        case $line in
        '#define needed '*) mark=${line##* } ;;
        needed | *"/${STAND_IN_SHIM:-none}/nvcc-cross-needed.h"*) echo "$mark" ;;
        esac
    done
}

# print_found DIRECTORY: like gcc, prints the bare name of what it lacks.
print_found() {
    name=${question#*=}
    if [ -e "$1/$name" ]; then echo "$1/$name"; else echo "$name"; fi
}

case $question in
-dM) printf 'Stand-in %s\nTarget: %s\n' "$family" "$triple" && print_search_list && print_macros ;;
-fsyntax-only) takes_flag || { echo "$0: error: unrecognized command-line option '$flag'" >&2 && exit 1; } ;;
-P) print_needed_shims ;;
-MG) for word; do case $word in *.c | *.cpp) cat "$word" ;; esac done ;; # a source names its headers
-print-prog-name=*) print_found "$system/bin" ;;
-print-file-name=*) print_found "$system/lib" ;;
-Wl,-z,nodlopen) cat >"$output" ;; # the source of an import library serves as the library
*)
    # shellcheck source=tests/stand-ins/tool.sh
    . "$stand_ins/tool.sh"
    ;;
esac
