#include "verify/check/check.h"

#include "passes/python.h"

#define PYTHON_FIX                                                                                           \
    "build it for that Python; if the target has another, say so with `python` in a system's rule"

struct tags {
    struct strings pythons, abis, platforms;
};

/* NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl, where each tag may be several with dots between them. */
static struct tags tags_of(const char *wheel)
{
    struct strings parts = strings_split(wheel ? without_suffix(wheel) : "", "-");
    if (parts.count != 5 && parts.count != 6)
        return (struct tags){0};
    const char *const *tag = parts.at + parts.count - 3;
    return (struct tags){strings_split(tag[0], "."), strings_split(tag[1], "."), strings_split(tag[2], ".")};
}

/* 3.11 for "311", and 3.0 for "3". */
static int python_of(const char *digits)
{
    return digits && strspn(digits, DIGITS) ? VERSION(*digits - '0', leading_number(digits + 1) % 1000) : 0;
}

static bool takes_python(struct tags tags, int python)
{
    EACH_STRING (tag, tags.pythons) {
        int version = python_of(is_one_of(tag, "cp* py*") ? tag + 2 : NULL);
        bool is_least = starts_with(tag, "py") || strings_contain(tags.abis, "abi3");
        if (version == python ||
            (is_least && version < python && VERSION_MAJOR(version) == VERSION_MAJOR(python)))
            return true;
    }
    return false;
}

/* The glibc that a platform tag asks for: 0 for any, and -1 if the tag is not for that platform. */
static int glibc_of_tag(const char *tag, struct platform platform)
{
    if (equal(tag, "any") || (platform.os == OS_ANDROID && starts_with(tag, "android_")))
        return 0;
    if (!ends_with(tag, format("_%s", platform.cpu->name)))
        return -1;
    if (starts_with(tag, "linux_") || (platform.os == OS_MUSL && starts_with(tag, "musllinux_")))
        return 0;
    const char *rest = platform.os == OS_GLIBC ? after_prefix(tag, "manylinux") : NULL;
    if (!rest)
        return -1;
    if (*rest == '_')
        return version_parse(replace_all(rest + 1, "_", "."));
    return VERSION(2, starts_with(rest, "2014") ? 17 : starts_with(rest, "2010") ? 12 : 5);
}

static void refuse_python(struct inspection *inspection, const char *text)
{
    const struct system *system = inspection->system;
    add_refusal(inspection, CHECK_PYTHON, text,
                format("%s has Python %s", system->description, version_text(system->python)), PYTHON_FIX);
}

static void judge_platform_tags(struct inspection *inspection, struct strings tags)
{
    const struct target *target = inspection->context->target;
    int least = -1;
    EACH_STRING (tag, tags) {
        int glibc = glibc_of_tag(tag, target->platform);
        least = glibc >= 0 && (least < 0 || glibc < least) ? glibc : least;
    }
    const char *text = format("is tagged %s", strings_join(tags, "."));
    const char *fix = format("tag it linux_%s, as `wheel tags --platform-tag` does, if its files are right",
                             target->platform.cpu->name);
    int glibc = inspection->system ? system_glibc(inspection->system) : 0;
    if (least < 0)
        add_refusal(inspection, CHECK_WHEEL, text,
                    format("%s is %s", target->name, platform_text(target->platform)), fix);
    else if (glibc && least > glibc)
        add_refusal(inspection, CHECK_WHEEL, text,
                    format("%s has glibc %s", inspection->system->description, version_text(glibc)), fix);
}

void judge_wheel_tags(struct inspection *inspection)
{
    struct tags tags = tags_of(inspection->provenance->wheel);
    if (!tags.platforms.count) {
        add_refusal(inspection, CHECK_WHEEL, "has a name that pip rejects", NULL,
                    "name it NAME-VERSION-PYTHON-ABI-PLATFORM.whl");
        return;
    }
    judge_platform_tags(inspection, tags.platforms);
    int python = inspection->system ? inspection->system->python : 0;
    /* A sysroot may show that the target has a second one. */
    EACH_STRING (tag, tags.pythons) {
        int tagged = python_of(tag + strcspn(tag, DIGITS));
        python = python && tagged && python_headers(inspection->context, tagged) ? tagged : python;
    }
    if (python && !takes_python(tags, python))
        refuse_python(inspection, format("is tagged %s", strings_join(tags.pythons, ".")));
    else if (python && python < inspection->provenance->least_python)
        refuse_python(inspection,
                      format("needs Python %s", version_text(inspection->provenance->least_python)));
}

/* NAME.cpython-311-aarch64-linux-gnu.so */
void judge_module_name(struct inspection *inspection)
{
    const struct target *target = inspection->context->target;
    const char *name = inspection->provenance->name;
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
    struct tags tags = tags_of(inspection->provenance->wheel);
    const char *text = format("is a module for Python %s", version_text(python));
    /* A wheel for any Python may hold a module for each. */
    if (tags.pythons.count && !takes_python(tags, python))
        add_refusal(inspection, CHECK_PYTHON, text,
                    format("the wheel is tagged %s", strings_join(tags.pythons, ".")), PYTHON_FIX);
    else if (!inspection->provenance->wheel && inspection->system && inspection->system->python &&
             python != inspection->system->python && !python_headers(inspection->context, python))
        refuse_python(inspection, text);
}

void metadata_read(const char *text, struct provenance *provenance)
{
    EACH_STRING (line, strings_split(text, "\r\n")) {
        const char *least = starts_with(line, "Requires-Python:") ? after_marker(line, ">=") : NULL;
        if (least)
            provenance->least_python = version_parse(trimmed(least));
        const char *needed = after_prefix(line, "Requires-Dist: ");
        provenance->brings_cuda |= is_one_of(needed, "nvidia-* nvidia_* cuda-toolkit* tensorrt*");
    }
}
