/* clang reads a CUDA source once for each side, and each may include other headers. This merges their
   dependency files into one, in the layout that nvcc writes and FindCUDA reads. */
#include "backend/plan.h"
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

int merge_dependencies(struct strings arguments)
{
    const char *path = arguments.at[0];
    struct table *names = NULL;
    EACH_STRING (side, strings_after(arguments, 3))
        add_prerequisites(&names, read_user_text(side, "dependency file", 64 * MEBIBYTE));

    FILE *output = equal(path, "-") ? stdout : fopen(path, "we");
    if (!output)
        fail("cannot write %s: %s", path, strerror(errno));
    fprintf(output, "%s :", arguments.at[1]);
    EACH_ENTRY (name, names)
        fprintf(output, name == names ? " %s" : " \\\n    %s", name->key);
    fputs("\n", output);
    EACH_ENTRY (name, names && equal(arguments.at[2], "phony") ? names->hh.next : NULL)
        fprintf(output, "\n%s:\n", name->key);
    if (output != stdout && fclose(output) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
    return 0;
}
