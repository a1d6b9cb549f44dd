/* Links against a toolkit directory, which has gathered the target's CUDA libraries in its lib64. */
#include "passes/cuda_library.h"
#include "passes/passes.h"

static bool asks_for_missing_runtime(const struct context *context, const struct link_file *file)
{
    return equal(item_library(file->item), "cudart_static") &&
           (!file->objects || file->objects->cpu != context->target->platform.cpu) &&
           !cuda_library_find(context, "cudart_static", true).real;
}

/* Cargo, Meson and CMake link the static runtime by name unless they are told otherwise. Where a toolkit
   directory has only an empty archive in its place, they get the shared one, as nvcc's own default does. */
void rewrite_static_runtime(const struct context *context, struct invocation *invocation)
{

    if (equal(invocation_value(invocation, OPT_CUDART), "static") &&
        !cuda_library_find(context, "cudart_static", true).real) {
        invocation_note(invocation, "-cudart static is left out: %s has no such runtime here",
                        context->target->name);
        invocation_remove_all(invocation, OPT_CUDART);
    }
    EACH (struct link_file, file, invocation->link->files) {
        if (!asks_for_missing_runtime(context, file))
            continue;
        struct cuda_library shared = cuda_library_find(context, "cudart", false);
        if ((!shared.real && !shared.model) || intent_is_static(invocation)) {
            item_become(file->item, OPT_LIBRARY, "cudart_static"); /* which the next pass finds missing */
            continue;
        }
        item_become(file->item, OPT_LIBRARY, "cudart");
        if (invocation->phase == PHASE_LINK)
            invocation_warn(invocation, "linking the shared CUDA runtime: %s has no libcudart_static.a",
                            context->target->name);
        if (file->is_static) {
            file->is_static = false;
            invocation_insert(invocation, file->item, OPT_LINKER_FLAG, "-Bdynamic");
            invocation_insert(invocation, file->item->next, OPT_LINKER_FLAG, "-Bstatic");
        }
    }
}

/* cc and c++ find the CUDA libraries of their toolkit directory by themselves, as its nvcc does. */
void rewrite_gathered_libraries(const struct context *context, struct invocation *invocation)
{
    const char *own = format("%s/lib64", context->cuda.gathered);
    bool is_searched = false;
    bool has_runtime = false;
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_LIBRARY && !item_is_input(item, ROLE_LINK))
            continue;
        const char *name = item_library(item);
        is_searched |= item->id == OPT_LIBRARY && (toolkit_owns_library(context->toolkit, name) ||
                                                   library_in(with_stubs(STRINGS(own)), item->value, false));
        has_runtime |= equal(name, "cudart");
    }

    if (is_searched)
        EACH_STRING (directory, with_stubs(STRINGS(own))) {
            invocation_note(invocation, "-L%s: the CUDA libraries of %s", directory, context->target->name);
            invocation_add(invocation, OPT_LIBRARY_PATH, directory);
        }
    /* The build may have got the shared runtime in place of the static one, and count on what that brings. */
    if (has_runtime && !cuda_library_find(context, "cudart_static", true).real)
        EACH_STRING (name, runtime_system_libraries(context))
            invocation_add(invocation, OPT_LIBRARY, name);
}
