# shellcheck shell=bash disable=SC2016
# Flags that real builds pass, through real compilers.

test_gcc_flags() {
    ok "$X" -pthread -fPIC -Wall -march=x86-64-v2 -std=gnu++17 -Os -g3 -isystem/opt/none -iquote . -Wl,-z,now \
        --param ssp-buffer-size=4 -rdynamic -static-libgcc -z relro hello.cu -oapp
    same "$(cat out)" ''
    has <(./app) ran
    has <(readelf -d app) NOW
}

test_each_source_gets_the_dialect_that_is_for_it() {
    printf '#if __STDC_VERSION__ != 199901\n#error not C99\n#endif\n' >old.c
    printf '#if __cplusplus != 201402 || defined __STRICT_ANSI__\n#error not gnu++14\n#endif\n' >old.cu
    ok "$X" -std=c99 -std=gnu++14 -Werror -Wstrict-prototypes -c old.cu old.c
    same "$(cat out)" ''
}

test_language_features_reach_the_front_end() {
    printf '#include <string>\nchar8_t letter;\n' >features.cu
    ok "$X" -std=c++17 -fchar8_t -fconcepts -fgnu-tm -fno-asm -c features.cu
    warned '-fgnu-tm -fno-asm'
}

test_x86_flags_for_an_arm_target() {
    ok "$X" --cross-target=jetson-thor -Xcompiler -msse2,-mf16c,-m64 -c lib.cu
    same "$(cpu lib.o)" AArch64
    warned -msse2
}

test_flags_that_break_generated_code_stay_for_other_sources() {
    local flags=(-Werror -pedantic-errors -Wold-style-cast -Wundef -Wredundant-decls -Wmissing-declarations
        -Wzero-as-null-pointer-constant -Wuseless-cast -Wsign-promo -Wunused-macros -Wall -Wextra -Wshadow
        -Wcast-qual -Wconversion -Weffc++)
    printf 'static __global__ void k(int *p) { *p = 1; }\nint main() { k<<<1, 1>>>(nullptr); }\n' >clean.cu
    ok "$X" "${flags[@]}" -rdc=true clean.cu -o app
    warned -pedantic-errors -Wold-style-cast
    ok "$X" --cross-cuda="$C118" "${flags[@]}" -g3 -rdc=true clean.cu -o app
    echo 'long widen(int); long widen(int i) { return (long)i; }' >cast.cpp
    try "$X" "${flags[@]}" cast.cpp clean.cu -o app
    exited 1
    has out cast.cpp -Werror=old-style-cast
}

test_host_lto_spares_cuda_sources() {
    ok "$X" -flto -O2 -c sign.cu hello.cu plugin.c
    has <(readelf -S plugin.o) .gnu.lto
    lacks <(readelf -S sign.o) .gnu.lto
    ok "$X" -flto -O2 sign.o hello.o plugin.o -o app
    has <(./app) registered ran
}

test_char_signedness() {
    ok "$X" --cross-target=jetson-thor -Xcompiler -fsigned-char -ptx sign.cu
    has sign.ptx ld.global.s8 '.target sm_110'
    ok "$X" -fno-signed-char -ptx sign.cu
    has sign.ptx ld.global.u8
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 -funsigned-char -fsigned-char -ptx sign.cu
    has sign.ptx ld.global.s8
}

test_layout_flags_reach_the_device() {
    cat >layout.cu <<'END'
enum small { ONE };
struct pair { char c; double d; };
struct bits { int b : 3; };
extern "C" __global__ void sizes(int *o, bits *b) { o[0] = 700 + sizeof(small); o[1] = 800 + sizeof(pair); o[2] = b->b < 0 ? 901 : 900; }
END
    ok "$X" -fshort-enums -fpack-struct=2 -funsigned-bitfields -ptx layout.cu
    has layout.ptx 701 810 900
    lacks layout.ptx 901
}

test_clang_host_with_a_target_flag() {
    ok "$X" -ccbin clang++-19 -Xcompiler --target=aarch64-linux-gnu -arch=sm_80 -ptx sign.cu
    has sign.ptx ld.global.u8
    ok "$X" -ccbin 'clang++-19 -target aarch64-linux-gnu' --cross-cuda-libs="$ARM13" hello.cu -o app
    has <(arm ./app) ran
}

test_ccbin_with_arguments_or_a_launcher() {
    ok "$X" -ccbin 'aarch64-linux-gnu-g++ -mcpu=cortex-a78' -c lib.cu
    same "$(cpu lib.o)" AArch64
    script logger 'echo "$1" >>launched' 'exec "$@"'
    ok "$X" -ccbin './logger aarch64-linux-gnu-g++' -c sign.cu
    same "$(cpu sign.o) $(sort -u launched)" 'AArch64 /usr/bin/aarch64-linux-gnu-g++'
    test "$(wc -l <launched)" -gt 3
    rm launched
    ok "$X" --cross-target=gh200 -ccbin './logger g++' -c sign.cu
    has launched aarch64-linux-gnu-g++
}

test_values_arrive_as_text() {
    cat >values.cu <<'END'
#include <cstdio>
int dims[] = {DIMS};
int main() { std::printf("%zu %d %s", sizeof dims / sizeof *dims, ADD(A, B), TEXT); }
END
    printf -- '\xef\xbb\xbf-DA,B\r\n"values.cu"\r\n' >args.rsp
    ok "$X" @args.rsp -DDIMS=4,5,6 '-DADD(a,b)=a+b' '-DTEXT="$HOME `echo x`; \"q\"\n"' -o app
    same "$(./app)" '3 2 $HOME `echo x`; "q"'
}

test_language_applies_to_sources_only() {
    gcc -c plugin.c
    cp hello.cu hello.txt
    ok "$X" -x cu hello.txt plugin.o -o app
    has <(./app) registered ran
    cp hello.cu hello.cpp
    echo 'int class = 1;' >keyword.c
    echo 'namespace n {}' >upper.C
    ok "$X" -x cu hello.cpp -x none keyword.c upper.C -o app
    has <(./app) ran
}

test_gccs_phases_work_on_cuda_sources() {
    ok "$X" --cross-target=gh200 -S sign.cu
    has sign.s .arch widen
    ok "$X" -fsyntax-only sign.cu
    test ! -e sign.o
    ok "$X" -Wp,-MD,sign.dep -c sign.cu
    has sign.dep 'sign.o : sign.cu'
}

test_architectures_share_makes_job_slots_and_no_more() {
    # Logs how many host compilers are running, each of which stays long enough to overlap.
    script counting-g++ 'touch running.$$; sleep 0.5; ls running.* | wc -l >>counts; rm running.$$; exec g++ "$@"'
    local gpus='-gencode arch=compute_80,code=sm_80 -gencode arch=compute_86,code=sm_86 -gencode arch=compute_90,code=sm_90'
    printf 'shared:\n\t+$(COMPILE)\nwithheld:\n\t$(COMPILE)\n' >Makefile
    ok make -j2 shared COMPILE="$X -ccbin ./counting-g++ $gpus -c sign.cu"
    same "$(sort -n counts | tail -n 1) $(gpus sign.o)" '2 sm_80 sm_86 sm_90'
    ok make -j2 withheld COMPILE="$X --cross-explain $gpus -c sign.cu"
    lacks out jobserver
}
