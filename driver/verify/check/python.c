#include "verify/check/check.h"

#include "passes/python.h"
#include "target/catalogue.h"
#include "verify/specifiers.h"
#include "verify/wheel.h"

#define PYTHON_FIX                                                                                           \
    "build it for that Python; if the target has another, say so with `python` in a system's rule"

struct tags {
    struct strings pythons, abis, platforms;
};

/* NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl, where each tag may be several with dots between them. */
static struct tags tags_of(const char *wheel)
{
    struct strings parts = strings_split(wheel ? without_suffix(wheel) : "", "-");
    if ((parts.count != 5 && parts.count != 6) || !isdigit((unsigned char)parts.at[1][*parts.at[1] == 'v']) ||
        (parts.count == 6 && !isdigit((unsigned char)*parts.at[2])))
        return (struct tags){0};
    const char *const *tag = parts.at + parts.count - 3;
    return (struct tags){strings_split(tag[0], "."), strings_split(tag[1], "."), strings_split(tag[2], ".")};
}

/* 3.11 for "311", and 3.0 for "3". */
static int python_of(const char *digits)
{
    return digits && strspn(digits, DIGITS) ? VERSION(*digits - '0', leading_number(digits + 1) % 1000) : 0;
}

/* As packaging.tags lists them for CPython. A wheel for any platform can have no ABI. */
static bool takes_pair(const char *tag, const char *abi, int python, bool is_for_any)
{
    int version = python_of(is_one_of(tag, "cp* py*") && made_of(tag + 2, DIGITS) ? tag + 2 : NULL);
    bool is_older = version <= python && VERSION_MAJOR(version) == VERSION_MAJOR(python);
    if (equal(abi, "none"))
        return starts_with(tag, "py") ? is_older : version == python;
    if (is_for_any || !starts_with(tag, "cp"))
        return false;
    if (equal(abi, "abi3"))
        return is_older && version >= VERSION(3, 2);
    return version == python && equal(abi, format("%s%s", tag, python < VERSION(3, 8) ? "m" : ""));
}

static bool takes_python(struct tags tags, int python)
{
    bool is_for_any = tags.platforms.count == 1 && equal(tags.platforms.at[0], "any");
    EACH_STRING (tag, tags.pythons)
        EACH_STRING (abi, tags.abis)
            if (takes_pair(tag, abi, python, is_for_any))
                return true;
    return false;
}

static const char *python_tags_text(struct tags tags)
{
    const char *pythons = strings_join(tags.pythons, ".");
    const char *abis = strings_join(tags.abis, ".");
    return equal(pythons, abis) ? pythons : format("%s-%s", pythons, abis);
}

/* The glibc that a platform tag asks for: 0 for any, and -1 if the tag is not for that platform. */
static int glibc_of_tag(const char *tag, struct platform platform)
{
    if (equal(tag, "any") || (platform.os == OS_ANDROID && starts_with(tag, "android_")))
        return 0;
    if (!ends_with(tag, format("_%s", platform.cpu->name)))
        return -1;
    if (equal(tag, format("linux_%s", platform.cpu->name)) ||
        (platform.os == OS_MUSL && starts_with(tag, "musllinux_")))
        return 0;
    const char *rest = platform.os == OS_GLIBC ? after_prefix(tag, "manylinux") : NULL;
    if (!rest)
        return -1;
    int glibc = *rest == '_' ? version_parse(replace_all(rest + 1, "_", "."))
                             : VERSION(2, starts_with(rest, "2014")   ? 17
                                          : starts_with(rest, "2010") ? 12
                                                                      : 5);
    /* The older ones exist only for x86. */
    return glibc >= VERSION(2, 17) || is_one_of(platform.cpu->name, "x86_64 i686") ? glibc : -1;
}

static void refuse_python(struct inspection *inspection, const char *text)
{
    const struct system *system = inspection->system;
    add_refusal(inspection, CHECK_PYTHON, text,
                format("%s has Python %s", system->description, version_text(system->python)), PYTHON_FIX);
}

/* Returns those that suit the target. */
static struct strings judge_platform_tags(struct inspection *inspection, struct strings tags)
{
    const struct target *target = inspection->context->target;
    const struct system *system = inspection->system;
    int glibc = system ? system_glibc_release(system) : 0;
    struct strings suiting = {0};
    bool has_platform = false;
    EACH_STRING (tag, tags) {
        int wanted = glibc_of_tag(tag, target->platform);
        has_platform |= wanted >= 0;
        if (wanted >= 0 && (!glibc || wanted <= glibc))
            strings_add(&suiting, tag);
    }
    const char *text = format("is tagged %s", strings_join(tags, "."));
    const char *fix = format("tag it linux_%s, as `wheel tags --platform-tag` does, if its files are right",
                             target->platform.cpu->name);
    if (!has_platform)
        add_refusal(inspection, CHECK_WHEEL, text,
                    format("%s is %s", target->name, platform_text(target->platform)), fix);
    else if (glibc && !suiting.count)
        add_refusal(inspection, CHECK_WHEEL, text,
                    format("%s has glibc %s", system->description, version_text(glibc)), fix);
    return suiting;
}

void judge_wheel(struct inspection *inspection)
{
    const struct wheel *wheel = inspection->provenance->at.space->wheel;
    struct tags tags = tags_of(wheel->file);
    if (!tags.platforms.count) {
        add_refusal(inspection, CHECK_WHEEL, "has a name that pip rejects", NULL,
                    "name it NAME-VERSION-PYTHON-ABI-PLATFORM.whl");
        return;
    }
    tags.platforms = judge_platform_tags(inspection, tags.platforms);
    int python = inspection->system ? inspection->system->python : 0;
    /* A sysroot may show that the target has a second one. */
    EACH_STRING (tag, tags.pythons) {
        int tagged = python_of(tag + strcspn(tag, DIGITS));
        python = python && tagged && python_headers(inspection->context, tagged) ? tagged : python;
    }
    if (python && !takes_python(tags, python))
        refuse_python(inspection, format("is tagged %s", python_tags_text(tags)));
    else if (python && wheel->requires_python &&
             !specifiers_allow_python(wheel->requires_python, inspection->system, python))
        refuse_python(inspection, format("needs Python %s", wheel->requires_python));
    if (!wheel->has_metadata && !inspection->provenance->entry->problem)
        add_finding(inspection, DOUBT, "whether it can be installed: pip wants a .dist-info/METADATA in it",
                    NULL, NULL);
}

/* NAME.cpython-311-aarch64-linux-gnu.so */
void judge_module_name(struct inspection *inspection)
{
    const struct target *target = inspection->context->target;
    const char *name = base_name(inspection->provenance->entry->name);
    const struct wheel *wheel = inspection->provenance->at.space->wheel;
    const char *suffix = ends_with(name, ".so") ? after_marker(name, ".cpython-") : NULL;
    int python = python_of(suffix);
    if (!python)
        return;
    const char *triple = after_marker(without_suffix(suffix), "-");
    struct platform named = platform_of_triple(triple ? triple : target->triple);
    /* Before 3.11, Python on musl says "gnu" too. */
    if (named.cpu != target->platform.cpu ||
        (named.os != target->platform.os && target->platform.os != OS_MUSL))
        add_refusal(inspection, CHECK_PYTHON, format("is named as a module for %s", triple),
                    format("Python on %s imports only those for %s", target->name,
                           platform_multiarch(target->platform)),
                    "build it with the target's EXT_SUFFIX, or rename it");
    struct tags tags = tags_of(wheel ? wheel->file : NULL);
    const char *text = format("is a module for Python %s", version_text(python));
    /* A wheel for any Python may hold a module for each. */
    if (tags.pythons.count && !takes_python((struct tags){tags.pythons, tags.abis, NO_STRINGS}, python))
        add_refusal(inspection, CHECK_PYTHON, text, format("the wheel is tagged %s", python_tags_text(tags)),
                    PYTHON_FIX);
    else if (!wheel && inspection->system && inspection->system->python &&
             python != inspection->system->python && !python_headers(inspection->context, python))
        refuse_python(inspection, text);
}

/* 0 if it shows none. */
static int cuda_release_of(const struct object *object)
{
    int release = object->release ? object->release : object->has_runtime ? object->runtime_names : 0;
    EACH_STRING (soname, object->needed)
        release = release ? release : releases_with(soname).first;
    return release;
}

/* Their paths differ only in their numbers, as lib_cuda126.so and lib_cuda130.so, or cu12/ and cu13/ do. */
void connect_alternatives(struct entry *wheel)
{
    struct table *lasts = NULL;
    struct table *varied = NULL;
    for (struct entry *entry = wheel->next; entry && entry->package == wheel; entry = entry->next) {
        if (!entry->object || entry->object->kind != FILE_LIBRARY || !cuda_release_of(entry->object))
            continue;
        const char *pattern = strings_join(strings_split(entry->name, DIGITS), "#");
        struct entry *before = table_get(lasts, pattern);
        table_put(&lasts, pattern, entry);
        entry->alternative = before ? before->alternative : entry;
        if (!before)
            continue;
        before->alternative = entry;
        if (cuda_release_of(entry->object) != cuda_release_of(before->object))
            table_add(&varied, pattern, NULL);
    }
    for (struct entry *entry = wheel->next; entry && entry->package == wheel; entry = entry->next)
        if (entry->alternative && !table_has(varied, strings_join(strings_split(entry->name, DIGITS), "#")))
            entry->alternative = NULL;
}
