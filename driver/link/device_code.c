#include "link/device_code.h"

#include "base/files.h"
#include "cmdline/intent.h"
#include "probe/libraries.h"
#include "target/catalogue.h"

static bool is_pending(const struct object *object, struct table *registered)
{
    EACH_STRING (module, object->awaited)
        if (!table_has(registered, module))
            return object->relocatable;
    return false;
}

/* nvlink checks a cubin itself, but passes over a fatbin with no code that fits. */
static struct device_code *fatbin_file(const char *path)
{
    const struct object *object = ends_with(path, ".fatbin") ? object_read(path, READ_USES) : NULL;
    if (!object || object->is_damaged || !object->gpus)
        return NULL;
    return BOXED(struct device_code, .object = object, .is_pending = true);
}

struct device_code *device_code_in(const struct context *context, const struct invocation *invocation)
{
    const struct link_file *files = invocation->link->files;
    struct table *registered = NULL;
    EACH (const struct link_file, file, files)
        EACH (const struct object, object, file->objects)
            EACH_STRING (module, object->registered)
                table_add(&registered, module, NULL);

    struct device_code *list = NULL;
    EACH (const struct link_file, file, files) {
        EACH (const struct object, object, file->objects) {
            if (!object->gpus || toolkit_owns_library(context->toolkit, library_name(file->binary->path)))
                continue;
            struct device_code *code = BOXED(struct device_code, .object = object);
            code->is_pending = is_pending(object, registered);
            code->is_optional = file->binary->is_archive && !file->is_whole;
            DL_APPEND(list, code);
        }
    }
    EACH_ITEM (item, invocation) {
        struct device_code *code = item_is_input(item, ROLE_GPU_CODE) ? fatbin_file(item->value) : NULL;
        if (code)
            DL_APPEND(list, code);
    }
    return list;
}

bool runs_device_link(const struct invocation *invocation)
{
    return intent_links(invocation) && !invocation_has(invocation, OPT_NO_DEVICE_LINK) &&
           !equal(invocation_value(invocation, OPT_CUDART), "none");
}
