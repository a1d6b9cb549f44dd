/* Each -rdc object calls a function of the device link's that is named after its module id. In a reproducible
   build that id comes from the source's text, so two copies of a source share it. */
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/intent.h"
#include "link/passes.h"

static bool has_modules(const struct invocation *invocation)
{
    EACH (const struct link_file, file, invocation->link->files)
        EACH (const struct object, object, file->binary ? file->binary->objects : NULL)
            if (object->awaited.count)
                return true;
    return intent_inputs(invocation) & ROLE_CUDA && intent_is_relocatable(invocation);
}

/* One library would call another's function of that name, and the kernels of both would stay unregistered. */
void rewrite_module_visibility(const struct context *context, struct invocation *invocation)
{
    (void)context;
    if (!intent_is_reproducible(invocation) || !invocation_has(invocation, OPT_SHARED, OPT_DLINK) ||
        invocation_find_flag(invocation, "-fvisibility=hidden -fvisibility=internal") ||
        !has_modules(invocation))
        return;
    invocation_note(invocation,
                    "-fvisibility=protected for nvcc's stub: another library may have the same module");
    invocation_add(invocation, OPT_HOST_FLAG, "-fvisibility=protected")->hidden_from = ROLE_SOURCE;
}

void check_module_ids(const struct context *context, struct invocation *invocation)
{
    struct table *owners = NULL;
    bool links_modules = context->route != ROUTE_HOST && intent_links(invocation) && invocation->link &&
                         !invocation_has(invocation, OPT_NO_DEVICE_LINK);
    EACH (const struct link_file, file, links_modules ? invocation->link->files : NULL) {
        const struct binary *binary = file->binary;
        bool is_object = binary && binary->objects && !binary->is_archive && !binary->is_shared;
        EACH_STRING (module, is_object ? binary->objects->awaited : NO_STRINGS)
            if (!table_add(&owners, module, (void *)binary->path) &&
                !same_file(binary->path, table_get(owners, module)))
                fail("%s and %s have one module id, being compiles of the same source; link one of them, or "
                     "give each its own -frandom-seed",
                     (const char *)table_get(owners, module), binary->path);
    }
}
