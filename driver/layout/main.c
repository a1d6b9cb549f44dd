/* layouts [--count] OBJECT...: a program of its own, so that no compile waits for libdw to load. */
#include "base/diag.h"
#include "base/paths.h"
#include "layout/layouts.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FIX                                                                                                  \
    "No compiler flag mends this. In a type that a kernel takes or points to, give each bit-field a name, "  \
    "use no long double, vector_size or [[no_unique_address]], and let nothing depend on __CUDA_ARCH__."

int main(int argc, const char **argv)
{
    /* Silence alone does not tell "the same" from "cannot tell". */
    bool counts = argc > 1 && strcmp(argv[1], "--count") == 0;
    int first = counts ? 2 : 1;
    if (argc <= first)
        fail("no object to check; usage: layouts [--count] OBJECT...");

    const char *lines = "";
    for (int i = first; i < argc; i++) {
        if (!is_file(argv[i]) || access(argv[i], R_OK) != 0)
            fail("cannot read the object %s; name a file that a compile with -g -G wrote", argv[i]);
        struct layout_report report = layouts_compare(argv[i]);
        if (counts)
            printf("%s: compared %zu of %zu kernels\n", argv[i], report.kernels_compared, report.kernels);
        EACH_STRING (difference, report.differences)
            lines = format("%s  %s: %s\n", lines, argv[i], difference);
    }
    if (fflush(stdout) != 0)
        fail("cannot write to the standard output");
    if (*lines)
        fail("host code and device code lay out a kernel's data differently:\n%s" FIX, lines);
    return 0;
}
