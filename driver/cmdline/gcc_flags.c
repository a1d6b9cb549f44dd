#include "cmdline/gcc_flags.h"

/* The first row that matches wins. A name that ends in '*' is a prefix. */
static const struct {
    const char *names;
    unsigned traits;
} flags[] = {
    {"-dumpmachine -dumpversion -dumpfullversion -dumpspecs -print-* --print-*", GCC_QUERY},
    {"--help=* --target-help -### -qversion --completion=*", GCC_QUERY},
    {"--coverage -coverage", GCC_HOST_CODE | GCC_MORE_FILES | GCC_BESIDE_OBJECT | GCC_COUNTS},
    {"-fprofile-arcs -fprofile-generate*", GCC_HOST_CODE | GCC_MORE_FILES | GCC_BESIDE_OBJECT | GCC_COUNTS},
    {"-ftest-coverage -fprofile-use*", GCC_HOST_CODE | GCC_MORE_FILES | GCC_BESIDE_OBJECT},
    {"-fprofile-*", GCC_HOST_CODE | GCC_MORE_FILES},
    {"-fbranch-probabilities -fstack-usage -fcallgraph-info*", GCC_MORE_FILES | GCC_BESIDE_OBJECT},
    {"-fprofile -fauto-profile* -fcs-profile*", GCC_MORE_FILES},
    {"-gsplit-dwarf", GCC_HOST_CODE | GCC_MORE_FILES | GCC_BESIDE_OBJECT | GCC_NOT_FOR_LAYOUTS},
    {"-gsplit-dwarf=*", GCC_HOST_CODE | GCC_MORE_FILES | GCC_NOT_FOR_LAYOUTS},
    {"-save-temps* --save-temps*", GCC_MORE_FILES | GCC_NOT_FOR_LAYOUTS},
    {"-fdump-* -fopt-info* -ftime-trace*", GCC_MORE_FILES | GCC_NOT_FOR_LAYOUTS},
    {"-fsave-optimization-record* -foptimization-record-file*", GCC_MORE_FILES},
    {"-fdiagnostics-format=* -fdiagnostics-add-output*", GCC_MORE_FILES},
    {"-fplugin* -fpass-plugin* -fmodule*", GCC_MORE_FILES},
    {"-fsanitize-ignorelist* -fsanitize-blacklist* -fsanitize-coverage-*", GCC_HOST_CODE | GCC_MORE_FILES},
    {"-aux-info -serialize-diagnostics --serialize-diagnostics", GCC_TWO_WORDS | GCC_MORE_FILES},
    {"-specs --specs --config -wrapper -include-pch", GCC_TWO_WORDS | GCC_MORE_FILES},
    {"-Xclang -mllvm -Xassembler", GCC_TWO_WORDS | GCC_MORE_FILES},
    {"-MJ", GCC_TWO_WORDS | GCC_MORE_FILES | GCC_NOT_FOR_LAYOUTS},
    {"-MJ* -Wa,-a* -Wp,-M*", GCC_MORE_FILES | GCC_NOT_FOR_LAYOUTS},
    {"-specs=* --specs=* --config=* -aux-info=* -Wa,--MD* -MD -MMD", GCC_MORE_FILES},
    {"-S -fdebug-types-section -femit-struct-debug*", GCC_NOT_FOR_LAYOUTS},
    {"-O*", GCC_HOST_CODE | GCC_NOT_FOR_LAYOUTS},
    {"-flto -flto=*", GCC_HOST_CODE | GCC_NOT_FOR_LAYOUTS | GCC_LTO},
    {"-flto-*", GCC_HOST_CODE | GCC_NOT_FOR_LAYOUTS},
    {"-ffile-prefix-map=* -fdebug-prefix-map=*", GCC_REPRODUCIBLE | GCC_MAPS_PATHS},
    {"-fmacro-prefix-map=* -frandom-seed*", GCC_REPRODUCIBLE},
    {"-ansi -traditional-cpp -fgnu-tm -fno-asm", GCC_REJECTS_STUBS},
    {"-P -dM -dI -fdirectives-only -fpreprocessed", GCC_CHANGES_CPP},
    {"-nostdinc -nostdlibinc -stdlib=* --gcc-toolchain=* --gcc-install-dir=*", GCC_CHOOSES_LIBC},
    {"-mx32 -m16 -mabi=ilp32 -mbig-endian -mbig", GCC_HOST_CODE | GCC_FOR_CPU | GCC_ODD_LAYOUT},
    {"-EB", GCC_ODD_LAYOUT},
    {"-fcf-protection*", GCC_HOST_CODE | GCC_FOR_CPU},
    {"-static -static-pie --static-pie", GCC_LINKS | GCC_STATIC},
    {"--static", GCC_STATIC},

    /* Whole flags. */
    {"-I -D -U -A -B -F -iquote -idirafter -imacros -iprefix -iwithprefix -iwithprefixbefore "
     "-isysroot -imultilib -imultiarch -isystem -include -isystem-after -cxx-isystem -iframework "
     "-ivfsoverlay -iwithsysroot -stdlib++-isystem --sysroot --include --include-directory -MF -MT "
     "-MQ -Xpreprocessor -Xanalyzer -Xarch_host -Xarch_device -target -gcc-toolchain --param "
     "-dumpbase -dumpbase-ext -dumpdir -x -o -fdebug-compilation-dir -resource-dir --imacros "
     "-working-directory",
     GCC_TWO_WORDS},
    {"-T -u -z -e --entry -Xlinker -L -l -R -rpath --for-linker --library-directory",
     GCC_TWO_WORDS | GCC_LINKS},
    {"-static-* -shared -shared-lib* -rdynamic -pie -no-pie -nopie -s -symbolic -nostdlib "
     "-nostdlib++ -nostartfiles -nodefaultlibs -nolibc -fuse-ld=* --ld-path=* -rtlib=* --rtlib=* "
     "-unwindlib=* --unwindlib=* -T* --entry=* -Wl,* -R/* -N -n -export-dynamic --for-linker=* "
     "--library-directory=*",
     GCC_LINKS},
    {"-p -pg -ffast-math -fno-fast-math -funsafe-math-* -fno-unsafe-math-* -ffinite-math-only "
     "-fno-finite-math-only -fassociative-math -freciprocal-math -fno-signed-zeros -fno-honor-* "
     "-fapprox-func -ffp-* -fdenormal-fp-* -frounding-math -ftrapping-math -fcx-* -fsanitize* "
     "-fno-sanitize* -fcoverage-* -finstrument-* -fstack-protector* -fstack-clash-* -fno-inline* "
     "-fno-unroll-loops -ftrapv -fsplit-stack",
     GCC_HOST_CODE},
    {"-g*", GCC_HOST_CODE | GCC_OPEN_ENDED | GCC_NOT_FOR_LAYOUTS},
    {"-m*", GCC_HOST_CODE | GCC_OPEN_ENDED | GCC_FOR_CPU},
    {"-pthread -pthreads -pipe -pedantic -pedantic-errors -std=* --std=* --stdlib=* -nostdinc++ "
     "-nobuiltininc -undef -trigraphs -traditional -remap -C -CC -H -Q -W -w -M -MM -MG -MP -MQ* "
     "-MV -dD -dN -dU -dA -dP -no-canonical-prefixes -no-integrated-* -integrated-as -emit-llvm "
     "-Qunused-arguments -Qn -Qy -Rpass* -A* -B* -I* -D* -U* -EL -iquote* -idirafter* -imacros* "
     "-iprefix* -iwithprefix* -isysroot* -imultilib* -iplugindir=* --sysroot=* --no-sysroot-suffix "
     "--target=* --param=* --pedantic --pedantic-errors --pipe --ansi --all-warnings "
     "--extra-warnings --no-warnings --include=* --include-directory=* -pass-exit-codes -Wa,* "
     "-Wp,* -Werror -Werror=* -Wno-error -Wno-error=* -posix --trigraphs --imacros=* -G0 "
     "-no-pthread -canonical-prefixes --no-default-config --gcc-triple=* -Xclang=* "
     "--start-no-unused-arguments --end-no-unused-arguments --system-header-prefix=* "
     "--no-system-header-prefix=* --embed-dir=* -working-directory=* -stdlib++-isystem*",
     0},
    {"-f* -W*", GCC_OPEN_ENDED},
    {"-z*", GCC_OPEN_ENDED | GCC_LINKS},
};

unsigned gcc_flag_traits(const char *word)
{
    for (size_t i = 0; i < COUNT(flags); i++)
        if (is_one_of(word, flags[i].names))
            return GCC_KNOWN | flags[i].traits;
    /* QNX's choice of compiler: -V8.3.0,gcc_ntoaarch64le */
    if (starts_with(word, "-V") && strstr(word, "_nto"))
        return GCC_KNOWN;
    /* Glued -uSYMBOL; a dash in it marks a misspelling, such as -use-fast-math. */
    if (starts_with(word, "-u") && made_of(word + 2, ALPHANUMERIC "_"))
        return GCC_KNOWN | GCC_LINKS | GCC_OPEN_ENDED;
    return 0;
}

const char *gcc_warning_name(const char *word)
{
    if (is_one_of(word, "-pedantic -pedantic-errors --pedantic --pedantic-errors"))
        return "pedantic";
    return after_prefix(word, starts_with(word, "-Werror=") ? "-Werror=" : "-W");
}

const char *linker_flag_name(const char *word)
{
    return *word == '-' ? word + (word[1] == '-' ? 2 : 1) : "";
}

bool linker_flag_takes_value(const char *word)
{
    return is_one_of(linker_flag_name(word),
                     "L l R T h m o u y z e b f F I rpath rpath-link soname Map script version-script "
                     "dynamic-list dynamic-linker exclude-libs wrap defsym undefined entry init fini "
                     "just-symbols out-implib plugin plugin-opt format filter auxiliary library library-path "
                     "retain-symbols-file require-defined export-dynamic-symbol hash-style dependency-file "
                     "audit depaudit P c dT default-script mri-script version-exports-section in-implib "
                     "remap-inputs-file error-handling-script export-dynamic-symbol-list");
}

bool linker_flag_is_group(const char *word)
{
    return is_one_of(linker_flag_name(word), "start-group end-group ( )");
}

bool linker_flag_is_positional(const char *word)
{
    return linker_flag_is_group(word) ||
           is_one_of(linker_flag_name(word),
                     "whole-archive no-whole-archive as-needed no-as-needed Bstatic Bdynamic static dn dy "
                     "non_shared call_shared push-state pop-state copy-dt-needed-entries "
                     "no-copy-dt-needed-entries start-lib end-lib b format format=*");
}
