/* The linker checks what shared libraries need, and looks for that by soname, not in -L. Where only the
   target has a CUDA library, it gets one to check against, so that the user's own missing symbols are still
   found. */
#include "base/paths.h"
#include "generate/import_library.h"
#include "link/cuda_library.h"
#include "link/passes.h"
#include "probe/libraries.h"
#include "target/catalogue.h"

#include <ctype.h>

/* Most of NVIDIA's libraries put versions on their symbols. The others are known by how they name them. */
static bool is_asked_of(const struct symbol *import, const char *soname)
{
    return import->soname ? equal(import->soname, soname)
                          : library_has_symbol(library_name(soname), import->name);
}

static const UT_string *library_for(const struct context *context, const struct link *link,
                                    const char *soname)
{
    const char *model = toolkit_shared_library(context->toolkit, library_name(soname));
    if (model && equal(binary_soname(model), soname))
        return import_library(model, context->linker);
    struct symbol *asked = NULL;
    struct table *seen = NULL;
    EACH (const struct link_file, file, link->files)
        if (strings_contain(file->needed, soname))
            EACH (const struct symbol, import, object_read(file->binary->path, READ_SYMBOLS)->symbols)
                if (!import->is_defined && is_asked_of(import, soname) &&
                    table_add(&seen, import->name, NULL))
                    asked = BOXED(struct symbol, .name = import->name, .version = import->version,
                                  .is_export = true, .is_function = true, .next = asked);
    return import_library_of(soname, asked, context->linker);
}

void rewrite_shared_needs(const struct context *context, struct invocation *invocation)
{
    struct strings directories = {0};
    EACH_STRING (directory, context->cuda.directories)
        strings_add(&directories, is_stub_directory(directory) ? NULL : directory);
    bool is_needed = false;
    struct tree absent = {0};
    EACH (const struct link_file, file, invocation->link->files) {
        is_needed |= file->binary && is_nvidias_library(context->toolkit, file->binary->path);
        EACH_STRING (soname, file->needed) {
            /* The loader opens a name with a slash as it is, and it must not become a path in our cache. */
            if (strchr(soname, '/') || !is_nvidias_library(context->toolkit, soname) ||
                table_has(absent.entries, soname))
                continue;
            is_needed = true;
            if (!first_file(strings_wrapped("", directories, format("/%s", soname))))
                tree_add_bytes(&absent, soname, library_for(context, invocation->link, soname));
        }
    }
    if (absent.entries) {
        strings_add(&directories, tree_cached(absent, "needed"));
        invocation_note(invocation,
                        "-rpath-link %s: a shared library needs CUDA libraries that only the target has",
                        strings_last(directories));
    }
    if (is_needed)
        EACH_STRING (directory, directories)
            invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", directory);
}
