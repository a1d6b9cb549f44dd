#include "cmdline/gcc_flags.h"

#include "base/text.h"

/* The first row that matches wins. A name that ends in '*' is a prefix. */
static const struct {
    unsigned traits;
    const char *names;
} families[] = {
    {0, GCC_QUERIES},

    {GCC_TWO_WORDS,
     "-I -D -U -A -B -F -iquote -idirafter -imacros -iprefix -iwithprefix -iwithprefixbefore -isysroot "
     "-imultilib -imultiarch -isystem -include -include-pch -isystem-after -cxx-isystem -iframework "
     "-ivfsoverlay -iwithsysroot -stdlib++-isystem --sysroot --include --include-directory -MF -MT -MQ -MJ "
     "-Xassembler -Xpreprocessor -Xclang -Xanalyzer -Xarch_host -Xarch_device -mllvm -target -gcc-toolchain "
     "--config --param -specs --specs -aux-info -dumpbase -dumpbase-ext -dumpdir -wrapper -x -o "
     "--serialize-diagnostics -fdebug-compilation-dir -resource-dir --imacros -serialize-diagnostics "
     "-working-directory"},
    {GCC_TWO_WORDS | GCC_LINKS,
     "-T -u -z -e --entry -Xlinker -L -l -R -rpath --for-linker --library-directory"},

    {GCC_LINKS, "-static -static-* -shared -shared-lib* -rdynamic -pie -no-pie -nopie -s -symbolic -nostdlib "
                "-nostdlib++ -nostartfiles -nodefaultlibs -nolibc -fuse-ld=* --ld-path=* -rtlib=* --rtlib=* "
                "-unwindlib=* --unwindlib=* -T* --entry=* -Wl,* -R/* -N -n -export-dynamic --static-pie "
                "--for-linker=* --library-directory=*"},

    {GCC_HOST_CODE,
     "-O* -p -pg --coverage -coverage -ffast-math -fno-fast-math -funsafe-math-* -fno-unsafe-math-* "
     "-ffinite-math-only -fno-finite-math-only -fassociative-math -freciprocal-math -fno-signed-zeros "
     "-fno-honor-* -fapprox-func -ffp-* -fdenormal-fp-* -frounding-math -ftrapping-math -fcx-* -fsanitize* "
     "-fno-sanitize* -fprofile-* -ftest-coverage -fcoverage-* -finstrument-* -fstack-protector* "
     "-fstack-clash-* -fcf-protection* -flto* -fno-inline* -fno-unroll-loops -ftrapv -fsplit-stack"},
    {GCC_HOST_CODE | GCC_OPEN_ENDED, "-g* -m*"},

    {0, "-pthread -pthreads -pipe -ansi -pedantic -pedantic-errors -std=* --std=* -stdlib=* --stdlib=* "
        "-nostdinc -nostdinc++ -nostdlibinc -nobuiltininc -undef -trigraphs -traditional -traditional-cpp "
        "-remap -C -CC -P -H -Q -S -W -w -M -MM -MD -MMD -MG -MP -MQ* -MJ* -MV -dM -dD -dN -dI -dU -dA -dP "
        "-save-temps=* -no-canonical-prefixes -no-integrated-* -integrated-as -emit-llvm -Qunused-arguments "
        "-Qn -Qy -Rpass* -A* -B* -I* -D* -U* -EL -EB -iquote* -idirafter* -imacros* -iprefix* -iwithprefix* "
        "-isysroot* -imultilib* -iplugindir=* --sysroot=* --no-sysroot-suffix --target=* --gcc-toolchain=* "
        "--gcc-install-dir=* --config=* --param=* -specs=* --specs=* --pedantic --pedantic-errors --pipe "
        "--static --ansi --all-warnings --extra-warnings --no-warnings --include=* --include-directory=* "
        "-pass-exit-codes -Wa,* -Wp,* -Werror -Werror=* -Wno-error -Wno-error=* -posix --trigraphs "
        "--imacros=* -G0 -no-pthread -canonical-prefixes --no-default-config --gcc-triple=* -Xclang=* "
        "--start-no-unused-arguments --end-no-unused-arguments --system-header-prefix=* "
        "--no-system-header-prefix=* --embed-dir=* -working-directory=* -stdlib++-isystem*"},
    {GCC_OPEN_ENDED, "-f* -W*"},
    {GCC_OPEN_ENDED | GCC_LINKS, "-z*"},
};

unsigned gcc_flag_traits(const char *word)
{
    for (size_t i = 0; i < COUNT(families); i++)
        if (is_one_of(word, families[i].names))
            return GCC_KNOWN | families[i].traits;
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
