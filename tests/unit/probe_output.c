#include "check/check.h"

#include "probe/compiler.h"
#include "probe/toolkit.h"

static const char *limits(const char *host_config)
{
    struct toolkit toolkit = {0};
    toolkit_read_limits(&toolkit, host_config);
    return format("gcc %s, clang %s", version_text(toolkit.newest_gcc), version_text(toolkit.newest_clang));
}

#define REFUSES(condition) "#if " condition "\n\n#error -- unsupported version!\n\n#endif\n"

static const struct row limit_rows[] = {
    {"", "gcc 0.0, clang 0.0"},
    {REFUSES("__GNUC__ > 4 || (__GNUC__ == 4 && __GNUC_MINOR__ > 8)"), "gcc 4.8, clang 0.0"},
    {REFUSES("__GNUC__ > 11"), "gcc 11.999, clang 0.0"},
    {REFUSES("(__clang_major__ >= 15) || (__clang_major__ < 3) || "
             "((__clang_major__ == 3) &&  (__clang_minor__ < 3))"),
     "gcc 0.0, clang 14.999"},
    {REFUSES("(__GRCO_CLANG_COMPILER__ == 1) && ((__clang_major__ < 16) || (__clang_major__ > 19))")
         REFUSES("__GNUC__ > 15") REFUSES("(__clang_major__ >= 21) || (__clang_major__ < 3)"),
     "gcc 15.999, clang 20.999"},
    {"#if __GNUC__ > 12\r\n\r\n#error no\r\n", "gcc 12.999, clang 0.0"},
    {"#if __GNUC__ >= 4\n#define __no_return__\n#endif\n", "gcc 0.0, clang 0.0"},
    {"#if __GNUC__ > 11\n//#error patched out\n#endif\n", "gcc 0.0, clang 0.0"},
};

static const char *release(const char *banner)
{
    struct toolkit toolkit = {0};
    toolkit_read_banner(&toolkit, banner);
    return format("%s.%d", version_text(toolkit.version), toolkit.build);
}

static const struct row banner_rows[] = {
    {"Cuda compilation tools, release 13.0, V13.0.88\n", "13.0.88"},
    {"Cuda compilation tools, release 5.0, V0.2.1221\n", "5.0.0"},
    {"sh: nvcc: not found\n", "0.0.0"},
};

static const char *gpus(const char *text)
{
    struct toolkit toolkit = {0};
    toolkit_read_gpus(&toolkit, text);
    return gpu_list_text(toolkit.gpus);
}

static const struct row gpu_rows[] = {
    {"sm_75\nsm_90\nsm_90a\nsm_100\n", "sm_75 sm_90 sm_100"},
    {"Allowed values for this option:  'compute_30','sm_30',\n        'sm_32'.\n", "sm_30 sm_32"},
};

/* `macros` are separated by commas. */
static const char *described(const char *macros)
{
    struct compiler compiler = {.path = "cc"};
    compiler_read_probe(&compiler, format("#define %s\n", replace_all(macros, ",", "\n#define ")));
    return format("%s, %s, glibc %s", compiler_text(&compiler), platform_text(compiler.platform),
                  version_text(compiler.glibc));
}

#define GCC_12 "__GNUC_MINOR__ 2,__GNUC__ 12,__linux__ 1,"

static const struct row compiler_rows[] = {
    {GCC_12 "__AARCH64EL__ 1,NVCC_CROSS_HAS_LIBC 1,__GLIBC__ 2,__GLIBC_MINOR__ 36",
     "cc (gcc 12.2), aarch64 Linux, glibc 2.36"},
    {GCC_12 "__x86_64__ 1,NVCC_CROSS_HAS_LIBC 1", "cc (gcc 12.2), x86_64 Linux with musl, glibc 0.0"},
    {GCC_12 "__x86_64__ 1,__SIZEOF_POINTER__ 4", "cc (gcc 12.2), unknown CPU Linux, glibc 0.0"},
    {GCC_12 "__powerpc64__ 1,__BIG_ENDIAN__ 1", "cc (gcc 12.2), unknown CPU Linux, glibc 0.0"},
    {GCC_12 "__ARMEL__ 1,__ARM_PCS_VFP 1", "cc (gcc 12.2), armv7l Linux, glibc 0.0"},
    {GCC_12 "__ARMEL__ 1,USES __ARM_PCS_VFP 1", "cc (gcc 12.2), armv7l Linux, soft float, glibc 0.0"},
    {GCC_12 "__clang__ 1,__clang_major__ 19,__clang_minor__ 1,__ANDROID__ 1,__ARMEL__ 1",
     "cc (clang 19.1), armv7l Android, glibc 0.0"},
};

static void check_verbose_output(void)
{
    struct compiler compiler = {0};
    compiler_read_probe(&compiler, "Using built-in specs.\nTarget: aarch64-linux-gnu\n"
                                   "#include <...> search starts here:\n /my include\n /usr/include\n"
                                   "End of search list.\n#define __CHAR_UNSIGNED__ 1\n");
    check_text("the triple", compiler.triple, "aarch64-linux-gnu");
    check_text("the search list", bracketed(compiler.include_directories), "</my include></usr/include>");
    CHECK(compiler.has_unsigned_char);
}

void run_checks(void)
{
    CHECK_ROWS(limits, limit_rows);
    CHECK_ROWS(release, banner_rows);
    CHECK_ROWS(gpus, gpu_rows);
    CHECK_ROWS(described, compiler_rows);
    check_verbose_output();
}
