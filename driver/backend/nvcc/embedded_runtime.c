/* The object from -dlink refers to a member of libcudadevrt.a, which a final link by g++ does not know to
   add. So the object takes that member along. */
#include "backend/plan.h"
#include "resolve/libc.h"

static bool registers_device_runtime(const char *path)
{
    EACH (const struct object, object, binary_read(path, READ_USES)->objects)
        EACH_STRING (module, object->registered)
            if (strstr(module, "cuda_device_runtime"))
                return true;
    return false;
}

static const char *find_objcopy(const struct compiler *compiler)
{
    const char *objcopy =
        strstr(base_name(compiler->path), "clang") ? compiler_program(compiler, "llvm-objcopy") : NULL;
    objcopy = objcopy ? objcopy : compiler_program(compiler, "objcopy");
    if (!objcopy)
        fail("dynamic parallelism with -dlink needs the objcopy of %s"
             "\n  fix: install the target's binutils",
             compiler_text(compiler));
    return objcopy;
}

void plan_embedded_runtime(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    const char *object = intent_output(invocation, NULL);
    struct strings arguments =
        STRINGS(object, context->cuda.device_runtime, compiler_driver(context->linker->path, false));
    strings_extend(&arguments, strings_concat(context->linker->flags, machine_flags(context, false)));
    if (invocation_has(invocation, OPT_QPP_CONFIG))
        item_append_for_gcc(invocation_find(invocation, OPT_QPP_CONFIG), &arguments);
    plan_add_own(plan, "embed-runtime", arguments)->finishes = STRINGS(object);
}

int embed_runtime(struct strings arguments)
{
    const char *object = arguments.at[0];
    const char *runtime = arguments.at[1];
    if (!registers_device_runtime(object))
        return 0;
    const char *objcopy =
        find_objcopy(&(struct compiler){.path = arguments.at[2], .flags = strings_after(arguments, 3)});
    const char *library = scratch_path("libcudadevrt.a");
    const char *original = scratch_path("dlink.o");

    /* Under their own names, a later nvlink would take these sections for code that it has yet to link. */
    struct strings prepare = STRINGS(objcopy, "--rename-section", "__nv_module_id=.nv_embedded_module_id",
                                     "--rename-section", "__nv_relfatbin=.nv_embedded_relfatbin");
    /* Weak, so that linking the library as well does no harm. */
    EACH (const struct object, member, binary_read(runtime, READ_SYMBOLS)->objects)
        EACH (const struct symbol, symbol, member->symbols)
            if (symbol->is_export)
                strings_add(&prepare, format("--weaken-symbol=%s", symbol->name));
    const struct strings commands[] = {
        strings_concat(prepare, STRINGS(runtime, library)),
        STRINGS(objcopy, object, original),
        strings_concat(strings_after(arguments, 2),
                       STRINGS("-r", "-nostdlib", original, library, "-o", object)),
        /* Two such objects in one program each register their own copy. */
        STRINGS(objcopy, "--wildcard", "--localize-symbol=*cuda_device_runtime*", object),
    };
    int status = 0;
    for (size_t i = 0; i < COUNT(commands) && !status; i++)
        status = command_run(&(struct command){.argv = commands[i]});
    return status;
}
