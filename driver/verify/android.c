/* Judges a file against the API level of an Android target, and the rules of Android's loader. */
#include "verify/android.h"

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

static void require_level(struct hearing *hearing, enum check check, int level, const char *text)
{
    const struct target *target = hearing->context->target;
    if (level > target_api_level(target))
        hearing_refuse(
            hearing, check, text, format("%s has level %d", target->name, target_api_level(target)),
            "build it for the target's API level, or put the device's level at the end of the target's "
            "name");
}

void judge_android(struct hearing *hearing)
{
    const struct object *object = hearing->object;
    int level = target_api_level(hearing->context->target);
    require_level(hearing, CHECK_PLATFORM, object->api_level,
                  format("was built for API level %d", object->api_level));
    EACH (const struct version_need, need, object->versions)
        for (size_t i = 0; i < COUNT(versions); i++)
            if (equal(need->name, versions[i].version))
                require_level(hearing, CHECK_SYMBOL_VERSION, versions[i].level,
                              format("needs %s of API level %d", version_need_text(need), versions[i].level));
    if (object->loader && object->has_fixed_address && level >= NEEDS_PIE)
        hearing_refuse(hearing, CHECK_PLATFORM, "is not position-independent",
                       "Android runs no other program", "compile it with -fPIE, and link it with -pie");
    if (object->has_text_relocations && level >= REFUSES_TEXT_RELOCATIONS)
        hearing_refuse(hearing, CHECK_PLATFORM, "has text relocations", "Android loads no such file",
                       "compile all of it with -fPIC");
    if (!hearing->company->is_linked_now && strings_contain(object->needed, "libc++_shared.so") &&
        !is_brought(hearing, "libc++_shared.so"))
        hearing_add(hearing, REMARK, "needs libc++_shared.so, which is no part of Android", NULL,
                    "ship the NDK's libc++_shared.so with it, or link it with -static-libstdc++");
}
