/* Each -rdc object calls a function of the device link's that is named after its module id. In a reproducible
   build that id comes from the source's text, so two copies of a source share it. */
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/intent.h"
#include "link/passes.h"

static bool has_modules(const struct invocation *invocation)
{
    EACH (const struct link_file, file, invocation->link->files)
        EACH (const struct object, object, file->objects)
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
    (void)context;
    if (invocation_has(invocation, OPT_NO_DEVICE_LINK))
        return;
    struct table *owners = NULL;
    EACH (const struct link_file, file, invocation->link->files) {
        if (!file->objects || file->binary->is_archive)
            continue;
        const char *path = file->binary->path;
        EACH_STRING (module, file->objects->awaited)
            if (!table_add(&owners, module, (void *)path) && !same_file(path, table_get(owners, module)))
                fail("%s and %s have one module id, being compiles of the same source; link one of them, or "
                     "give each its own -frandom-seed",
                     (const char *)table_get(owners, module), path);
    }
}
