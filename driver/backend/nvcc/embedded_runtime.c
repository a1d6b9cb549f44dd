/* The object from -dlink refers to a member of libcudadevrt.a, which a final link by g++ does not know to
   add. So the object takes that member along. */
#include "backend/plan.h"
#include "base/cleanup.h"
#include "base/diag.h"
#include "context/libc.h"
#include "probe/binary.h"
#include "probe/exports.h"

static bool registers_device_runtime(const char *path)
{
    EACH (const struct object, object, binary_read(path)->objects)
        EACH_STRING (module, object->registered)
            if (strstr(module, "cuda_device_runtime"))
                return true;
    return false;
}

static const char *find_objcopy(const struct compiler *compiler)
{
    const char *objcopy = compiler->is_clang ? compiler_program(compiler, "llvm-objcopy") : NULL;
    objcopy = objcopy ? objcopy : compiler_program(compiler, "objcopy");
    if (!objcopy)
        fail("dynamic parallelism with -dlink needs the objcopy of %s; install the target's binutils",
             compiler_text(compiler));
    return objcopy;
}

void plan_embedded_runtime(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    const char *output = intent_output(invocation, NULL);
    if (!registers_device_runtime(output))
        return;
    const char *objcopy = find_objcopy(context->linker);
    const char *library = scratch_path("libcudadevrt.a");
    const char *original = scratch_path("dlink.o");

    /* Under their own names, a later nvlink would take these sections for code that it has yet to link. */
    struct strings prepare = STRINGS(objcopy, "--rename-section", "__nv_module_id=.nv_embedded_module_id",
                                     "--rename-section", "__nv_relfatbin=.nv_embedded_relfatbin");
    /* Weak, so that linking the library as well does no harm. */
    EACH (const struct export, export, exports_read(context->cuda.device_runtime))
        strings_add(&prepare, format("--weaken-symbol=%s", export->name));
    APPEND(&prepare, context->cuda.device_runtime, library);
    plan_add(plan, prepare);
    plan_add(plan, STRINGS(objcopy, output, original));

    struct strings merge =
        strings_concat(compiler_argv(context->linker, false), machine_flags(context, false));
    if (invocation_has(invocation, OPT_QPP_CONFIG))
        item_append_for_gcc(invocation_find(invocation, OPT_QPP_CONFIG), &merge);
    APPEND(&merge, "-r", "-nostdlib", original, library, "-o", output);
    plan_add(plan, merge);
    /* Two such objects in one program each register their own copy. */
    plan_add(plan, STRINGS(objcopy, "--wildcard", "--localize-symbol=*cuda_device_runtime*", output));
}
