/* A program of its own, so that no compile waits for libdw and libarchive to load. Only the driver runs it.
 */
#include "resolve/resolve.h"
#include "toolkit/choices.h"
#include "verify/check/check.h"
#include "verify/layout/layouts.h"

#include <locale.h>

#define USAGE                                                                                                \
    "usage: inspect layouts [--count] [--allow] [--for SOURCE] OBJECT | "                                    \
    "inspect check|check-built PREFIX [OPTION...] [[--as NAME] PATH]..."

/* With --for, nobody asked for the comparison, so a difference that may do no harm is only a warning. */
static void compare_layouts(struct strings arguments)
{
    const char *object = strings_last(arguments);
    const char *source = arguments.count > 2 && equal(arguments.at[arguments.count - 3], "--for")
                             ? arguments.at[arguments.count - 2]
                             : NULL;
    if (!is_file(object) || access(object, R_OK) != 0)
        fail("cannot read the object %s\n  fix: name a file that a compile with -g -G wrote", object);
    struct layout_report report = layouts_compare(object);
    /* Silence alone does not tell "the same" from "cannot tell". */
    if (strings_contain(arguments, "--count"))
        printf("%s: compared %zu of %zu kernels\n", object, report.kernels_compared, report.kernels);
    if (fflush(stdout) != 0)
        fail("cannot write to the standard output");
    if (!report.differences.count)
        return;
    const char *lines = strings_join(
        strings_wrapped(format("  %s: ", source ? source : object), report.differences, "\n"), "");
    bool is_allowed = strings_contain(arguments, "--allow") || (source && !report.moves_data);
    refuse(STRINGS(is_allowed ? check_name(CHECK_LAYOUT) : NULL), CHECK_LAYOUT,
           "host code and device code lay out a kernel's data differently:\n%s  fix: " LAYOUT_FIX, lines);
}

/* A wheel that a build has just written may still get its libraries from auditwheel. */
static void check_paths(struct strings arguments, bool is_unfinished)
{
    struct settings settings = {.prefix = *arguments.at[0] ? arguments.at[0] : NULL};
    size_t i = 1;
    for (; i < arguments.count && starts_with(arguments.at[i], "--cross-"); i++)
        settings_apply(&settings, arguments.at[i]);
    const struct context *context = context_for_finished_files(settings, NULL);
    struct entries entries = {.search = search_new(context)};
    /* libarchive gives the names of members in the locale's encoding. */
    setlocale(LC_CTYPE, "C.UTF-8");
    limit_memory();
    for (; i < arguments.count; i++) {
        const char *name = arguments.at[i];
        if (equal(name, "--as") && i + 2 < arguments.count) {
            name = arguments.at[i + 1];
            i += 2;
        }
        entries_find(&entries, name, arguments.at[i]);
    }
    EACH (struct entry, entry, entries.all)
        entry->provenance.is_unfinished = is_unfinished;
    entries_connect(&entries);
    report_entries(context, entries.all);
}

int main(int argc, const char **argv)
{
    if (argc < 3 || !is_one_of(argv[1], "layouts check check-built"))
        fail(USAGE);
    struct strings arguments = strings_of(argv + 2, (size_t)argc - 2);
    if (equal(argv[1], "layouts"))
        compare_layouts(arguments);
    else
        check_paths(arguments, equal(argv[1], "check-built"));
    return 0;
}
