/* Keeps Linux's libraries out of a link for Android or QNX. The CPU is the same, so the linker would take
   them. */
#include "link/cuda_library.h"
#include "link/passes.h"
#include "probe/libraries.h"
#include "target/catalogue.h"

/* The runtime that nvcc adds by itself; null if it adds none. */
static const char *added_runtime(const struct context *context, const struct invocation *invocation)
{
    const char *choice = invocation_value(invocation, OPT_CUDART);
    if (context->route == ROUTE_HOST || equal(choice, "none"))
        return NULL;
    return library_in(invocation->link->directories, equal(choice, "shared") ? "cudart" : "cudart_static",
                      false);
}

void check_link_c_library(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;

    struct strings paths = STRINGS(added_runtime(context, invocation));
    EACH (const struct link_file, file, invocation->link->files)
        strings_add(&paths, file->binary ? file->binary->path : NULL);
    EACH_STRING (path, paths) {
        const char *need = linux_need(path, target->platform.os);
        if (need)
            refuse(context->settings.allow, CHECK_PLATFORM,
                   "%s was built for Linux, as it needs %s, but the target %s is %s; %s", path, need,
                   target->name, platform_text(target->platform),
                   is_toolkit_library(library_name(path)) && context->toolkit
                       ? cuda_libraries_advice(context, library_name(path))
                       : "build it again for that target");
    }
}
