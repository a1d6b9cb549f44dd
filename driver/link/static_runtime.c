/* Cargo, Meson and CMake link the static runtime by name unless they are told otherwise. Where a toolkit
   directory has only an empty archive in its place, they get the shared one, as nvcc's own default does. */
#include "base/paths.h"
#include "link/cuda_library.h"
#include "link/passes.h"
#include "probe/libraries.h"
#include "target/catalogue.h"

static bool asks_for_missing_runtime(const struct context *context, const struct link_file *file)
{
    return equal(item_library(file->item), "cudart_static") &&
           (!file->objects || file->objects->cpu != context->target->platform.cpu) &&
           !cuda_library_find(context, "cudart_static", true).real;
}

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
