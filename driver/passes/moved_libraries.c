/* Libraries that other CUDA releases have, and what takes their place. */
#include "passes/cuda_library.h"
#include "passes/passes.h"

static void refuse_calls(const struct context *context, struct table *reached, const char *name)
{
    const struct library *library = library_named(name);
    struct table *defined = NULL;
    EACH_ENTRY (entry, reached)
        EACH (const struct symbol, symbol, ((const struct object *)entry->value)->symbols)
            if (symbol->is_defined && library_has_symbol(name, symbol->name))
                table_add(&defined, symbol->name, NULL);
    EACH_ENTRY (entry, reached) {
        const struct object *object = entry->value;
        EACH (const struct symbol, symbol, object->symbols)
            if (object->kind == FILE_OBJECT && !symbol->is_defined && !symbol->is_weak &&
                library_has_symbol(name, symbol->name) && !table_has(defined, symbol->name))
                refuse(context->settings.allow, CHECK_LIBRARY,
                       "%s calls %s, but there is no lib%s\n  note: %s\n  fix: %s", object->name,
                       symbol->name, library->files.at[0], library->absent_because, library->callers_must);
    }
}

/* The linker would let a shared library pass that needs one which was left out. */
void check_moved_libraries(const struct context *context, struct invocation *invocation)
{
    EACH_STRING (name, invocation->link->left_out)
        refuse_calls(context, link_reached(invocation->link), name);
}

bool moved_libraries_need_objects(const struct invocation *invocation)
{
    return invocation->link && invocation->link->left_out.count && invocation_has(invocation, OPT_SHARED) &&
           !invocation_has(invocation, OPT_DRYRUN);
}

static bool links_static_math(const struct link *link)
{
    EACH (const struct link_file, file, link->files) {
        const char *name = item_library(file->item);
        if (is_toolkit_library(name) && strstr(name, "_static") && !equal(name, "cudart_static"))
            return true;
    }
    return false;
}

/* To leave it out would hide that it is missing. A source may still reach it through its old header. */
static bool is_still_needed(const struct context *context, const struct invocation *invocation,
                            const struct library *library)
{
    if (equal(library->name, "culibos"))
        return links_static_math(invocation->link);
    EACH_STRING (row, library->moved_headers)
        if (is_file(format("%s/%s", context->cuda.include, strings_split(row, " ").at[0])))
            return intent_inputs(invocation) & ROLE_SOURCE;
    return false;
}

bool library_successors(const struct context *context, struct invocation *invocation, const char *name,
                        struct strings *successors)
{
    const struct library *absent = library_absent_in(context->toolkit->version, name);
    if (!absent || is_still_needed(context, invocation, absent))
        return false;
    if (absent->callers_must)
        strings_add_once(&invocation->link->left_out, name);
    struct strings all = strings_wrapped("", absent->successors, name + strlen(absent->files.at[0]));
    EACH_STRING (successor, all) {
        struct cuda_library library = cuda_library_find(context, successor, false);
        bool is_there =
            library.real || library.model || library_in(invocation->link->directories, successor, false);
        strings_add(successors, is_there ? successor : NULL);
    }
    if (all.count && !successors->count)
        fail("there is no lib%s\n  note: %s, and %s has none of %s\n  fix: %s", name, absent->absent_because,
             context->target->name, strings_join(strings_wrapped("-l", all, ""), " "),
             cuda_libraries_advice(context, all.at[0]));
    invocation_note(invocation, "-l%s %s: %s", name,
                    all.count
                        ? format("becomes %s", strings_join(strings_wrapped("-l", *successors, ""), " "))
                        : "is left out",
                    absent->absent_because);
    return true;
}
