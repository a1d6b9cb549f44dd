/* Judges a file's CPU, float ABI, C library, loader and run paths. */
#include "base/paths.h"
#include "probe/cache.h"
#include "verify/android.h"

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
    EACH (const struct object, object, hearing->object) {
        if (object->is_damaged)
            hearing_add(hearing, CAUSE, "is truncated or damaged", NULL, "build or copy it again");
        else if (object->unread)
            hearing_add(hearing, DOUBT, object->unread, NULL, NULL);
        if (object->cpu && object->cpu != target->platform.cpu) {
            foreign = object->cpu;
            strings_add(&members, object->member);
        }
    }
    if (foreign)
        hearing_refuse(
            hearing, CHECK_PLATFORM,
            format("is for %s%s", foreign->name, members.count ? format(" (%s)", some_of(members)) : ""),
            format("%s is %s", target->name, target->platform.cpu->name), rebuild(hearing));
}

/* The loader or library that shows the file to be for another system, or null. */
static const char *foreign_library(const struct object *object, enum os target)
{
    EACH_STRING (name, strings_concat(STRINGS(object->loader), object->needed)) {
        enum os os = os_of_library(base_name(name), target);
        if (os != OS_OTHER && os != target)
            return name;
        /* musl's loader answers to glibc's names too. */
        if (os == OS_MUSL)
            return NULL;
    }
    return NULL;
}

/* Objects, and libraries that were linked without a libc, have only their symbols to show it. */
static const char *foreign_symbol(const struct object *all, struct platform target)
{
    enum os own = platform_is_linux(target) ? OS_GLIBC : target.os;
    EACH (const struct object, object, all)
        if (object->libc_symbol && object->libc != own)
            return object->libc_symbol;
    return NULL;
}

/* What shows the file to be for another C library, or null. */
static const char *foreign_libc(const struct object *object, struct platform target)
{
    const char *library = foreign_library(object, target.os);
    if (library)
        return format("needs %s, of another C library", library);
    if (object->api_level && target.os != OS_ANDROID)
        return "was built for Android";
    if (target.os == OS_GLIBC && strings_contain(object->needed, "libc.so"))
        return "needs libc.so, of musl or Android";
    const char *symbol = foreign_symbol(object, target);
    return symbol ? format("needs %s, of another C library", symbol) : NULL;
}

static void judge_abi(struct hearing *hearing)
{
    const struct object *object = hearing->object;
    const struct target *target = hearing->context->target;
    const char *foreign = foreign_libc(object, target->platform);
    if (foreign)
        hearing_refuse(hearing, CHECK_PLATFORM, foreign,
                       format("%s is %s", target->name, platform_text(target->platform)), rebuild(hearing));
    else if (target->platform.os == OS_ANDROID)
        judge_android(hearing);

    struct platform platform = target->platform;
    platform.is_soft_float = object->float_abi == FLOAT_SOFT;
    if (object->float_abi && platform_is_linux(platform) && !target_accepts(target, platform))
        hearing_refuse(hearing, CHECK_PLATFORM,
                       format("has the %s-float ABI", platform.is_soft_float ? "soft" : "hard"),
                       format("%s has the other", target->name), rebuild(hearing));
}

/* Boards have a /usr/local/cuda too. */
static bool is_in_toolchain(const struct context *context, const char *directory)
{
    if (*directory != '/' || starts_with(directory, "/usr/local/cuda"))
        return false;
    const char *sysroot = context->sysroot ? context->sysroot->root : NULL;
    EACH_STRING (root, STRINGS(sysroot, cache_directory(), "/usr/lib/gcc-cross",
                               format("/usr/%s", context->target->triple)))
        if (is_within(directory, root))
            return true;
    return target_is_foreign(context->target) &&
           (toolkit_around(directory) || is_directory(format("%s/../conda-meta", directory)));
}

static void judge_paths(struct hearing *hearing)
{
    const struct object *object = hearing->object;
    const char *folder = object->loader ? directory_of(object->loader) : NULL;
    if (folder && is_in_toolchain(hearing->context, folder))
        hearing_refuse(hearing, CHECK_PLATFORM,
                       format("has the loader %s, a file of this machine", object->loader), NULL,
                       "link it without --dynamic-linker");
    else if (folder && !is_one_of(folder, "/lib /lib64 /usr/lib /usr/lib64 /system/bin /proc/boot"))
        hearing_add(hearing, DOUBT, format("whether the target has the loader %s", object->loader), NULL,
                    NULL);
    EACH_STRING (soname, object->needed)
        if (*soname == '/' && is_in_toolchain(hearing->context, directory_of(soname)))
            hearing_refuse(hearing, CHECK_LIBRARY, format("needs %s, a file of this machine", soname), NULL,
                           "link that library with -L and -l, or give it a soname");
    /* The loader passes over a directory that is not there. */
    EACH_STRING (directory, object->run_paths)
        if (is_in_toolchain(hearing->context, directory))
            hearing_add(hearing, REMARK,
                        format("has the run path %s, which leads into this machine's toolchain", directory),
                        NULL,
                        "take it out of the compiler's specs or wrapper, or use patchelf --remove-rpath");
}

void judge_platform(struct hearing *hearing)
{
    judge_members(hearing);
    if (hearing->object->cpu != hearing->context->target->platform.cpu)
        return;
    judge_abi(hearing);
    judge_paths(hearing);
}
