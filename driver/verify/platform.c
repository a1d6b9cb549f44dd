/* Judges a file's CPU, float ABI, C library and run paths, and its API level on Android. */
#include "probe/cache.h"
#include "verify/verdict.h"

/* The level that brought each of bionic's symbol versions. */
static const struct {
    const char *version;
    int level;
} versions[] = {
    {"LIBC_N", 24}, {"LIBC_O", 26}, {"LIBC_OMR1", 27}, {"LIBC_P", 28}, {"LIBC_Q", 29},
    {"LIBC_R", 30}, {"LIBC_S", 31}, {"LIBC_T", 33},    {"LIBC_U", 34}, {"LIBC_V", 35},
};

/* The levels from which the loader refuses each. */
enum { NEEDS_PIE = 21, REFUSES_TEXT_RELOCATIONS = 23 };
/* And those from which it reads each. */
enum { READS_PACKING = 23, READS_RELR = 30 };

static void require_level(struct inspection *inspection, enum check check, int level, const char *text)
{
    const struct target *target = inspection->context->target;
    if (level > target_api_level(target))
        add_refusal(
            inspection, check, text, format("%s has level %d", target->name, target_api_level(target)),
            "build it for the target's API level, or put the device's level at the end of the target's "
            "name");
}

static void judge_android(struct inspection *inspection)
{
    const struct object *object = inspection->object;
    int level = target_api_level(inspection->context->target);
    require_level(inspection, CHECK_PLATFORM, object->api_level,
                  format("was built for API level %d", object->api_level));
    EACH (const struct version_need, need, object->versions)
        for (size_t i = 0; i < COUNT(versions); i++)
            if (equal(need->name, versions[i].version))
                require_level(
                    inspection, CHECK_SYMBOL_VERSION, versions[i].level,
                    format("needs %s of API level %d", version_need_text(object, need), versions[i].level));
    if (object->loader && object->has_fixed_address && level >= NEEDS_PIE)
        add_refusal(inspection, CHECK_PLATFORM, "is not position-independent",
                    "Android runs no other program", "compile it with -fPIE, and link it with -pie");
    if (object->has_text_relocations && level >= REFUSES_TEXT_RELOCATIONS)
        add_refusal(inspection, CHECK_PLATFORM, "has text relocations", "Android loads no such file",
                    "compile all of it with -fPIC");
    if (object->has_relr)
        require_level(inspection, CHECK_PLATFORM, READS_RELR,
                      "has packed relocations (DT_RELR) of API level 30");
    if (object->has_android_packing)
        require_level(inspection, CHECK_PLATFORM, READS_PACKING, "has packed relocations of API level 23");
}

static const char *rebuild(const struct inspection *inspection)
{
    return format("build it with a compiler for %s", inspection->context->target->triple);
}

/* An archive may have thousands of members, all with one fault. */
static void judge_members(struct inspection *inspection)
{
    const struct target *target = inspection->context->target;
    const struct cpu *foreign = NULL;
    struct strings members = {0};
    EACH (const struct object, object, inspection->object) {
        if (object->is_damaged)
            add_finding(inspection, CAUSE, "is truncated or damaged", NULL, "build or copy it again");
        else if (object->unread)
            add_finding(inspection, DOUBT, object->unread, NULL, NULL);
        if (object->cpu && object->cpu != target->platform.cpu) {
            foreign = object->cpu;
            strings_add(&members, object->member);
        }
    }
    if (foreign)
        add_refusal(
            inspection, CHECK_PLATFORM,
            format("is for %s%s", foreign->name, members.count ? format(" (%s)", some_of(members)) : ""),
            format("%s is %s", target->name, target->platform.cpu->name), rebuild(inspection));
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

bool is_for_other_libc(const struct inspection *inspection)
{
    return foreign_libc(inspection->object, inspection->context->target->platform) != NULL;
}

static void judge_abi(struct inspection *inspection)
{
    const struct object *object = inspection->object;
    const struct target *target = inspection->context->target;
    const char *foreign = foreign_libc(object, target->platform);
    if (foreign)
        add_refusal(inspection, CHECK_PLATFORM, foreign,
                    format("%s is %s", target->name, platform_text(target->platform)), rebuild(inspection));
    else if (target->platform.os == OS_ANDROID)
        judge_android(inspection);

    struct platform platform = target->platform;
    platform.is_soft_float = object->float_abi == FLOAT_SOFT;
    if (object->float_abi && platform_is_linux(platform) && !target_accepts(target, platform))
        add_refusal(inspection, CHECK_PLATFORM,
                    format("has the %s-float ABI", platform.is_soft_float ? "soft" : "hard"),
                    format("%s has the other", target->name), rebuild(inspection));
}

static void judge_run_paths(struct inspection *inspection)
{
    const struct object *object = inspection->object;
    /* The loader passes over a directory that is not there. */
    EACH_STRING (directory, object->run_paths)
        if (is_in_toolchain(inspection->context, directory))
            add_finding(inspection, REMARK,
                        format("has the run path %s, which leads into this machine's toolchain", directory),
                        NULL,
                        "take it out of the compiler's specs or wrapper, or use patchelf --remove-rpath");
}

void judge_platform(struct inspection *inspection)
{
    judge_members(inspection);
    if (inspection->object->cpu != inspection->context->target->platform.cpu)
        return;
    judge_abi(inspection);
    judge_run_paths(inspection);
}
