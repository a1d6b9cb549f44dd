/* Names a file that cannot be linked, before the linker says it obscurely or not at all. */
#include "base/diag.h"
#include "base/files.h"
#include "base/version.h"
#include "context/libc.h"
#include "link/passes.h"
#include "probe/libraries.h"

static _Noreturn void fail_cpu(const struct context *context, const char *name, const struct cpu *cpu)
{
    const char *target = context->target->name;
    fail("%s is for %s, but the target %s is %s; %s", name, cpu->name, target,
         context->target->platform.cpu->name,
         context->is_cross
             ? format("build it again for that target, for example with CC='nvcc-cross --cross-target=%s'",
                      target)
             : "name its target with --cross-target, or build it again for this machine");
}

static bool is_installed(const struct context *context, const struct link_file *file)
{
    const char *name = file->item->value;
    EACH_STRING (each, library_file_names(name, file->is_static))
        if (compiler_file(context->linker, context->libc_flags, each))
            return true;
    return installed_library(context, name, file->is_static) != NULL;
}

/* Structs such as cudaDeviceProp change with the major release, and the linker does not notice. */
static void check_release(const struct context *context, const struct binary *binary)
{
    if (!context->toolkit || toolkit_owns_library(context->toolkit, library_name(binary->path)))
        return;
    int version = context->toolkit->version;
    EACH (const struct object, object, binary->objects)
        if (object->release && VERSION_MAJOR(object->release) != VERSION_MAJOR(version)) {
            warn("%s was compiled with CUDA %s, and may not work with the runtime of CUDA %s; compile it "
                 "again, or link with its own toolkit (--cross-cuda)",
                 object->name, version_text(object->release), version_text(version));
            return;
        }
}

/* Only a warning: the board may have its own build of that library. */
static void check_shared_library(const struct context *context, const struct binary *binary)
{
    const struct target *target = context->target;
    if (!target->gpu.number || toolkit_owns_library(context->toolkit, library_name(binary->path)))
        return;
    const struct gpu_list *gpus = binary_shared_gpus(binary->path);
    if (gpus && !gpu_list_serves(gpus, target->gpu.number))
        warn("%s has no code for %s, only %s, so its kernels cannot run on %s; build it again for that board",
             binary->path, gpu_name(target->gpu), gpu_list_text(gpus), target->name);
}

void check_link_inputs(const struct context *context, struct invocation *invocation)
{
    const struct cpu *cpu = context->target->platform.cpu;
    const char *output = intent_output(invocation, NULL);
    bool is_final = intent_phase(invocation) == PHASE_LINK;
    EACH (const struct link_file, file, invocation->link->files) {
        const struct binary *binary = file->binary;
        if (!binary && file->skipped && is_final && !is_installed(context, file))
            fail_cpu(context, format("%s, which -l%s finds,", file->skipped, file->item->value),
                     binary_cpu(file->skipped));
        if (!binary)
            continue;
        refuse_overwriting(output, binary->path);
        if (binary->is_damaged)
            fail("%s is truncated or damaged, perhaps by an interrupted build; delete it and build it again",
                 binary->path);
        EACH (const struct object, object, binary->objects)
            if (object->cpu && object->cpu != cpu)
                fail_cpu(context, object->name, object->cpu);
        if (is_final)
            check_release(context, binary);
        if (binary->is_shared && is_final)
            check_shared_library(context, binary);
    }
}
