#include "backend/clang/dependencies.h"

#include "base/diag.h"
#include "base/files.h"

#include <errno.h>
#include <stdio.h>

/* Names stay quoted for make, as they were written. */
static void add_prerequisites(struct table **names, const char *rule)
{
    for (const char *c = after_marker(rule, ":"); c && *(c += strspn(c, BLANKS));) {
        const char *start = c;
        for (; *c && !strchr(BLANKS, *c); c++)
            c += c[0] == '\\' && c[1] == ' ';
        const char *name = slice(start, (size_t)(c - start));
        if (!equal(name, "\\"))
            table_add(names, name, NULL);
    }
}

void merge_dependencies(const void *argument)
{
    const struct dependency_merge *merge = argument;
    struct table *names = NULL;
    EACH_STRING (path, merge->inputs)
        add_prerequisites(&names, read_user_text(path, "dependency file", 64 * MEBIBYTE));

    FILE *output = merge->output ? fopen(merge->output, "we") : stdout;
    if (!output)
        fail("cannot write %s: %s", merge->output, strerror(errno));
    fprintf(output, "%s :", merge->target);
    EACH_ENTRY (name, names)
        fprintf(output, name == names ? " %s" : " \\\n    %s", name->key);
    fputs("\n", output);
    for (const struct table *name = names; name && merge->has_phony_targets; name = name->hh.next)
        if (name != names)
            fprintf(output, "\n%s:\n", name->key);
    if ((merge->output ? fclose(output) : fflush(output)) != 0)
        fail("cannot write %s: %s", merge->output ? merge->output : "the dependencies", strerror(errno));
}
