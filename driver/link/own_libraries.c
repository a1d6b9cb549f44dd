/* cc and c++ find the CUDA libraries of their toolkit directory by themselves, as its nvcc does. */
#include "base/paths.h"
#include "link/cuda_library.h"
#include "link/passes.h"
#include "probe/libraries.h"
#include "target/catalogue.h"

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
