/* Judges a file's CPU, float ABI, C library, loader and run paths. */
#include "base/paths.h"
#include "probe/cache.h"
#include "verify/verdict.h"

static const char *rebuild(const struct hearing *hearing)
{
    return format("build it with a compiler for %s", hearing->context->target->triple);
}

/* An archive may have thousands of members, all with one fault. */
static void judge_members(struct hearing *hearing)
{
    const struct target *target = hearing->context->target;
    const struct cpu *foreign = NULL;
    struct strings members = {0};
    EACH (const struct facts, facts, hearing->facts) {
        if (facts->is_damaged)
            hearing_add(hearing, CAUSE, "is truncated or damaged", NULL, "build or copy it again");
        else if (facts->unread)
            hearing_add(hearing, DOUBT, facts->unread, NULL, NULL);
        if (facts->cpu && facts->cpu != target->platform.cpu) {
            foreign = facts->cpu;
            strings_add(&members, facts->member);
        }
    }
    if (foreign)
        hearing_add(
            hearing, CAUSE,
            format("is for %s%s", foreign->name, members.count ? format(" (%s)", some_of(members)) : ""),
            format("%s is %s", target->name, target->platform.cpu->name), rebuild(hearing));
}

/* OS_OTHER if the name does not tell. */
static enum os os_of_library(const char *name)
{
    if (is_one_of(name, "libc.so.6 ld-linux* ld64.so.*"))
        return OS_GLIBC;
    if (is_one_of(name, "ld-musl-* libc.musl-*"))
        return OS_MUSL;
    return is_one_of(name, "linker linker64") ? OS_ANDROID : starts_with(name, "ldqnx") ? OS_QNX : OS_OTHER;
}

static void judge_abi(struct hearing *hearing)
{
    const struct facts *facts = hearing->facts;
    const struct target *target = hearing->context->target;
    const char *instead = format("%s is %s", target->name, platform_text(target->platform));
    const char *witness = facts->loader;
    EACH_STRING (soname, facts->needed)
        witness = !witness && os_of_library(soname) != OS_OTHER ? soname : witness;
    struct platform platform = target->platform;
    platform.os = witness ? os_of_library(base_name(witness)) : OS_OTHER;
    if (platform.os != OS_OTHER && platform.os != target->platform.os)
        hearing_add(hearing, CAUSE, format("needs %s, of another C library", witness), instead,
                    rebuild(hearing));
    else if (target->platform.os == OS_GLIBC && strings_contain(facts->needed, "libc.so"))
        hearing_add(hearing, CAUSE, "needs libc.so, of musl or Android", instead, rebuild(hearing));

    platform = target->platform;
    platform.is_soft_float = facts->float_abi == FLOAT_SOFT;
    if (facts->float_abi && platform_is_linux(platform) && !target_accepts(target, platform))
        hearing_add(hearing, CAUSE, format("has the %s-float ABI", platform.is_soft_float ? "soft" : "hard"),
                    format("%s has the other", target->name), rebuild(hearing));
}

/* Boards have a /usr/local/cuda too. */
static bool is_in_toolchain(const struct context *context, const char *directory)
{
    if (*directory != '/' || starts_with(directory, "/usr/local/cuda"))
        return false;
    EACH_STRING (root, STRINGS(context->sysroot ? context->sysroot->root : NULL, cache_directory(),
                               "/usr/lib/gcc-cross", format("/usr/%s", context->target->triple)))
        if (is_within(directory, root))
            return true;
    return target_is_foreign(context->target) &&
           (toolkit_around(directory) || is_directory(format("%s/../conda-meta", directory)));
}

static void judge_paths(struct hearing *hearing)
{
    const struct facts *facts = hearing->facts;
    const char *folder = facts->loader ? directory_of(facts->loader) : NULL;
    if (folder && is_in_toolchain(hearing->context, folder))
        hearing_add(hearing, CAUSE, format("has the loader %s, a file of this machine", facts->loader), NULL,
                    "link it without --dynamic-linker");
    else if (folder && !is_one_of(folder, "/lib /lib64 /usr/lib /usr/lib64 /system/bin /proc/boot"))
        hearing_add(hearing, DOUBT, format("whether the target has the loader %s", facts->loader), NULL,
                    NULL);
    EACH_STRING (soname, facts->needed)
        if (*soname == '/' && is_in_toolchain(hearing->context, directory_of(soname)))
            hearing_add(hearing, CAUSE, format("needs %s, a file of this machine", soname), NULL,
                        "link that library with -L and -l, or give it a soname");
    /* The loader passes over a directory that is not there. */
    EACH_STRING (directory, facts->run_paths)
        if (is_in_toolchain(hearing->context, directory))
            hearing_add(hearing, REMARK,
                        format("has the run path %s, which leads into this machine's toolchain", directory),
                        NULL,
                        "take it out of the compiler's specs or wrapper, or use patchelf --remove-rpath");
}

void judge_platform(struct hearing *hearing)
{
    judge_members(hearing);
    if (hearing->facts->cpu != hearing->context->target->platform.cpu)
        return;
    judge_abi(hearing);
    judge_paths(hearing);
}
