/* Names a file that cannot be linked, before the linker says it obscurely or not at all. */
#include "cmdline/trial.h"
#include "passes/cuda_library.h"
#include "passes/passes.h"
#include "resolve/fetched_files.h"
#include "store/sysroots.h"

/* Nobody can build NVIDIA's libraries again. Null for any other library. */
static const char *way_to_get(const struct context *context, const char *name)
{
    const struct library *library = library_named(name);
    if (!context->is_cross || !library || is_toolkit_library(name))
        return NULL;
    if (advice_for_library(context, name))
        return after_prefix(advice_for_library(context, name), "fix: ");
    return format("get the target's with: %snvcc-cross --cross-target=NAME --cross-fetch --cross-from=HOST, "
                  "which copies a board that has it"
                  "\n  fix: or unpack NVIDIA's %s package for %s, and name its directory with -L",
                  library->fetch_omits && !(context->is_system_known && context->systems->l4t.count)
                      ? ""
                      : fetch_or(context, part_of_library(name)),
                  library->part, context->target->platform.cpu->name);
}

static void refuse_cpu(const struct context *context, const char *name, const char *path,
                       const struct cpu *cpu)
{
    const char *target = context->target->name;
    const char *way = way_to_get(context, library_name(path));
    refuse(context->settings.allow, CHECK_PLATFORM, "%s is for %s, but the target %s is %s\n  fix: %s", name,
           cpu->name, target, context->target->platform.cpu->name,
           way ? way
           : context->is_cross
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
    if (!context->toolkit || is_nvidias_library(context->toolkit, binary->path))
        return;
    int version = context->toolkit->version;
    EACH (const struct object, object, binary->objects)
        if (object->release && VERSION_MAJOR(object->release) != VERSION_MAJOR(version)) {
            warn("%s was compiled with CUDA %s, and may not work with the runtime of CUDA %s"
                 "\n  fix: compile it again, or link with its own toolkit (--cross-cuda)",
                 object->name, version_text(object->release), version_text(version));
            return;
        }
}

/* Only a warning: the board may have its own build of that library. */
static void check_shared_library(const struct context *context, const struct binary *binary)
{
    const struct target *target = context->target;
    if (!target->gpu.number || is_nvidias_library(context->toolkit, binary->path))
        return;
    const struct object *library = object_read(binary->path, READ_GPU_CODE);
    const struct gpu_list *gpus = library->gpus;
    EACH (const struct gpu_list, each, gpus)
        if (context->is_system_known &&
            gpu_may_run_on_orin(each->gpu, target->gpu.number, context->systems->driver, library->release))
            return;
    if (gpus && !gpu_list_runs_on(gpus, target->gpu.number))
        warn("%s has no code for %s, only %s, so its kernels cannot run on %s"
             "\n  fix: build it again for that board",
             binary->path, gpu_name(target->gpu), gpu_list_text(gpus), target->name);
}

void check_link_inputs(const struct context *context, struct invocation *invocation)
{
    const struct cpu *cpu = context->target->platform.cpu;
    const char *output = intent_output(invocation, NULL);
    bool is_final = invocation->phase == PHASE_LINK;
    EACH (const struct link_file, file, invocation->link->files) {
        const struct binary *binary = file->binary;
        if (!binary && file->skipped && is_final && !is_installed(context, file))
            refuse_cpu(context, format("%s, which -l%s finds,", file->skipped, file->item->value),
                       file->skipped, binary_cpu(file->skipped));
        /* rewrite_cuda_libraries has provided those of the toolkit. */
        bool is_provided = binary || (context->route != ROUTE_HOST &&
                                      toolkit_owns_library(context->toolkit, file->item->value));
        const char *way = is_provided || !is_final ? NULL : way_to_get(context, file->item->value);
        if (way && !is_installed(context, file) &&
            !library_in(context->cuda.directories, file->item->value, false))
            refuse(context->settings.allow, CHECK_LIBRARY, "cannot find -l%s for %s\n  fix: %s",
                   file->item->value, context->target->name, way);
        if (!binary)
            continue;
        refuse_overwriting(output, binary->path);
        /* The linker takes it for a script that names nothing, and a shared library links without it. */
        if (!binary->objects && is_named_like_library(binary->path) && is_empty_file(binary->path))
            refuse(
                context->settings.allow, CHECK_LIBRARY,
                "%s is an empty file, and no library"
                "\n  note: NVIDIA's container images have such files where the board's libraries get mounted"
                "\n  fix: copy the board itself with --cross-fetch --cross-from=HOST, or put the real "
                "library there",
                binary->path);
        if (binary->is_damaged)
            fail("%s is truncated or damaged, perhaps by an interrupted build"
                 "\n  fix: delete it and build it again",
                 binary->path);
        const struct object *foreign = binary->objects;
        while (foreign && (!foreign->cpu || foreign->cpu == cpu))
            foreign = foreign->next;
        if (foreign)
            refuse_cpu(context, foreign->name, binary->path, foreign->cpu);
        if (is_final)
            check_release(context, binary);
        if (binary->is_shared && is_final)
            check_shared_library(context, binary);
    }
}

/* The runtime that nvcc adds by itself; null if it adds none. */
static const char *added_runtime(const struct context *context, const struct invocation *invocation)
{
    const char *choice = invocation_value(invocation, OPT_CUDART);
    if (context->route == ROUTE_HOST || equal(choice, "none"))
        return NULL;
    return library_in(invocation->link->directories, equal(choice, "shared") ? "cudart" : "cudart_static",
                      false);
}

/* Keeps Linux's libraries out of a link for Android or QNX. The CPU is the same, so the linker would take
   them. */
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
                   "%s was built for Linux, as it needs %s, but the target %s is %s\n  fix: %s", path, need,
                   target->name, platform_text(target->platform),
                   is_toolkit_library(library_name(path)) && context->toolkit
                       ? cuda_libraries_advice(context, library_name(path))
                       : "build it again for that target");
    }
}

const char *advice_to_add_libraries(const struct context *context, const struct invocation *invocation)
{
    if (invocation->phase != PHASE_LINK || !invocation->link || !has_system_sysroot(context) ||
        is_trial(invocation))
        return NULL;
    EACH (const struct link_file, file, invocation->link->files) {
        const char *name = file->item->value;
        const char *fix =
            file->binary || is_installed(context, file) || toolkit_owns_library(context->toolkit, name)
                ? NULL
                : advice_for_library(context, name);
        if (fix)
            return format("the sysroot has no lib%s\n  %s", name, fix);
    }
    return NULL;
}
