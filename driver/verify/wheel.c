#include "verify/wheel.h"

#include "target/catalogue.h"
#include "verify/specifiers.h"

#include <sys/param.h>

/* The first release whose wheels have no -cuNN in their names. */
enum { FIRST_WITHOUT_SUFFIX = 13, HIGHEST_MAJOR = 99 };

struct wheel *wheel_named(const char *file)
{
    return BOXED(struct wheel, .file = file, .project = project_name(slice(file, strcspn(file, "-"))));
}

/* NAME[EXTRA,…] (SPECIFIERS) ; MARKER */
static struct requirement *requirement_of(const char *text)
{
    size_t length = strspn(text, ALPHANUMERIC "-_.");
    struct requirement *requirement = BOXED(struct requirement, .project = project_name(slice(text, length)));
    const char *rest = trimmed(slice(text + length, strcspn(text + length, ";")));
    if (*rest == '[' && strchr(rest, ']')) {
        requirement->extras =
            strings_mapped(strings_split(slice(rest, strcspn(rest, "]")), "[," BLANKS), project_name);
        rest = after_marker(rest, "]");
    }
    requirement->specifiers = strchr(rest, '@') ? "" : strings_join(strings_split(rest, "()"), "");
    requirement->marker = after_marker(text, ";");
    return requirement;
}

/* They are mail headers: names have any case, a line may go on in the next, and an empty one ends them. */
void wheel_read_metadata(struct wheel *wheel, const char *text)
{
    text = replace_all(text, "\r", "");
    const char *end = strstr(text, "\n\n");
    text = end ? slice(text, (size_t)(end - text)) : text;
    wheel->has_metadata = true;
    EACH_STRING (line, strings_split(replace_all(replace_all(text, "\n ", " "), "\n\t", " "), "\n")) {
        if (!strchr(line, ':'))
            continue;
        const char *key = project_name(slice(line, strcspn(line, ":")));
        const char *value = trimmed(after_marker(line, ":"));
        struct requirement *requirement = equal(key, "requires-dist") ? requirement_of(value) : NULL;
        if (requirement)
            LL_PREPEND(wheel->requirements, requirement);
        else if (equal(key, "requires-python"))
            wheel->requires_python = value;
        else if (equal(key, "provides-extra"))
            strings_add(&wheel->extras, project_name(value));
    }
}

bool wheel_requires(const struct wheel *wheel, const struct wheel *other)
{
    EACH (const struct requirement, requirement, wheel->requirements)
        if (equal(requirement->project, other->project))
            return true;
    return false;
}

/* Whether the CUDA that a wheel such as nvidia-cublas-cu12 or cuda-toolkit==13.* is for has that soname. */
static bool suits_cuda(const struct requirement *requirement, int suffix, const char *soname)
{
    struct releases releases = releases_with(soname);
    int first = VERSION_MAJOR(releases.first);
    int last = VERSION_MAJOR(releases.last);
    if (!releases.first || suffix)
        return !releases.first || (suffix >= first && suffix <= last);
    int major = equal(requirement->project, "cuda-toolkit")
                    ? specifiers_newest_major(requirement->specifiers, FIRST_WITHOUT_SUFFIX)
                    : FIRST_WITHOUT_SUFFIX;
    return major >= first && major <= last;
}

enum chance { NEVER, PERHAPS, SURELY };

static enum chance chance_by(const struct requirement *requirement, const struct library *library,
                             const char *soname)
{
    const char *marker = strstr(requirement->project, "-cu1");
    int suffix = marker ? leading_number(marker + strlen("-cu")) : 0;
    const char *name = replace_all(requirement->project, format("-cu%d", suffix), "");
    bool is_named = strings_contain(library->in_wheels, name);
    EACH_STRING (extra, requirement->extras)
        is_named |=
            strings_contain(library->in_wheels, format("%s[%s]", name, extra)) ||
            (equal(name, "cuda-toolkit") && equal(extra, "all") && equal(library->comes_with, "toolkit"));
    if (!is_named || !library->newest)
        return is_named && suits_cuda(requirement, suffix, soname) ? SURELY : NEVER;
    /* pip takes the newest release that is allowed, unless another package holds it back. */
    int major = MIN(leading_number(after_marker(soname, ".so.")), HIGHEST_MAJOR);
    if (specifiers_newest_major(requirement->specifiers, MAX(major, library->newest)) == major)
        return SURELY;
    return specifiers_newest_major(requirement->specifiers, major) == major ? PERHAPS : NEVER;
}

static enum chance chance_of(const struct wheel *wheel, const char *soname, struct marker_values values)
{
    const struct library *library = library_named(library_name(soname));
    enum chance best = NEVER;
    if (library)
        EACH (const struct requirement, requirement, wheel->requirements) {
            enum chance chance = chance_by(requirement, library, soname);
            if (chance > best && (!requirement->marker || marker_may_hold(requirement->marker, values)))
                best = chance;
        }
    return best;
}

bool wheel_brings(const struct wheel *wheel, const char *soname, const struct target *target,
                  const struct system *system)
{
    return chance_of(wheel, soname, (struct marker_values){target, system, ""}) == SURELY;
}

const char *wheel_extra_with(const struct wheel *wheel, const char *soname, const struct target *target,
                             const struct system *system)
{
    EACH_STRING (extra, wheel->extras)
        if (chance_of(wheel, soname, (struct marker_values){target, system, extra}))
            return extra;
    return NULL;
}

bool wheel_may_bring(const struct wheel *wheel, const char *soname, const struct target *target,
                     const struct system *system)
{
    enum { SHORTEST_WORD = 3 };
    const char *name = library_name(soname);
    if (!name || library_named(name) || starts_with(name, "python"))
        return chance_of(wheel, soname, (struct marker_values){target, system, ""});
    EACH (const struct requirement, requirement, wheel->requirements)
        EACH_STRING (word, strings_split(requirement->project, "-")) {
            word = is_one_of(word, "lib* py*") ? word + (*word == 'l' ? 3 : 2) : word;
            if (strlen(word) >= SHORTEST_WORD && !equal(word, "nvidia") && strcasestr(name, word) &&
                (!requirement->marker ||
                 marker_may_hold(requirement->marker, (struct marker_values){target, system, ""})))
                return true;
        }
    return false;
}
