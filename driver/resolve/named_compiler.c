#include "resolve/compiler_search.h"

int pinned_version(const char *path)
{
    const char *dash = strrchr(base_name(path), '-');
    return dash && made_of(dash + 1, DIGITS ".") ? version_parse(dash + 1) : 0;
}

bool is_plain_compiler(const char *path)
{
    const char *name = base_name(path);
    return is_one_of(name, pinned_version(name) ? "gcc-* g++-*" : "gcc g++ cc c++");
}

static _Noreturn void refuse_windows(const char *path)
{
    fail("the host compiler %s builds for Windows (MinGW or MSVC)"
         "\n  note: nvcc on Linux cannot use it, and CUDA for Windows needs MSVC on Windows itself"
         "\n  fix: name a Linux g++ or clang++ with -ccbin",
         path);
}

const struct compiler *compiler_identify(struct strings launcher, const char *path)
{
    struct compiler *compiler = BOXED(struct compiler, .launcher = launcher, .path = path);
    /* QNX's driver does nothing without its licence and a -V configuration, so it is taken at its name. */
    if (is_one_of(base_name(path), "q++ qcc QCC")) {
        compiler->triple = "aarch64-unknown-nto-qnx";
        compiler->platform = platform_of_triple(compiler->triple);
        compiler->has_unsigned_char = true;
        return compiler;
    }
    const struct compiler *probed = compiler_probe(*compiler, NO_STRINGS);
    /* Its libc may be in a sysroot that only the command names. */
    return probed->problem ? compiler_probe(*compiler, STRINGS("-DNVCC_CROSS_NO_HEADERS", "-ffreestanding"))
                           : probed;
}

/* nvcc looks for gcc in a directory; a cross toolchain's has prefixed names only. */
static const char *compiler_in(const char *directory)
{
    EACH_STRING (pattern, STRINGS("g++", "gcc", "*-g++", "clang++", "q++")) {
        struct strings found = paths_matching(directory, pattern);
        if (found.count > 1)
            fail("-ccbin %s holds several compilers (%s, %s)\n  fix: name one of them", directory,
                 base_name(found.at[0]), base_name(found.at[1]));
        if (found.count)
            return find_program(found.at[0]);
    }
    return NULL;
}

const struct compiler *named_compiler(const struct invocation *invocation)
{
    const struct item *ccbin = invocation_find(invocation, OPT_CCBIN);
    if (!ccbin)
        return NULL;
    if (is_one_of(base_name(ccbin->value), "cl clang-cl*") || strcasestr(ccbin->value, "cl.exe") ||
        strstr(ccbin->value, "MSVC") ||
        (strstr(ccbin->value, "mingw") && !find_program(ccbin->value) && !is_directory(ccbin->value)))
        refuse_windows(ccbin->value);

    struct strings launcher = invocation->ccbin_launcher;
    /* A shell would read "NAME=value g++" as a setting. */
    if (launcher.count && strchr(launcher.at[0], '='))
        launcher = strings_concat(STRINGS("env"), launcher);
    if (launcher.count && !find_program(launcher.at[0]))
        fail("the launcher '%s' in -ccbin is not installed\n  fix: install it or leave it out",
             launcher.at[0]);
    if (launcher.count)
        launcher = strings_concat(STRINGS(find_program(launcher.at[0])), strings_after(launcher, 1));

    const char *path = is_directory(ccbin->value) ? compiler_in(ccbin->value) : find_program(ccbin->value);
    if (!path)
        return BOXED(struct compiler, .launcher = launcher, .path = ccbin->value,
                     .problem = "it is not installed");
    const struct compiler *compiler = compiler_identify(launcher, path);
    if (!compiler->problem && compiler->platform.os == OS_WINDOWS)
        refuse_windows(path);
    return compiler;
}

const char *named_triple(const struct invocation *invocation)
{
    const struct item *flag = invocation_find_flag(invocation, "-target --target=*");
    if (!flag)
        return NULL;
    const char *triple = flag->argument ? flag->argument : after_marker(flag->value, "=");
    if (platform_of_triple(triple).os == OS_WINDOWS)
        refuse_windows(format("with --target=%s", triple));
    return triple;
}

const char *unpinned_compiler(const char *path)
{
    const char *driver = compiler_driver(path, true);
    return pinned_version(driver) ? slice(driver, (size_t)(strrchr(driver, '-') - driver)) : driver;
}
