/* Spells an invocation for the target's own C or C++ driver. */
#include "backend/launcher.h"
#include "passes/link.h"
#include "resolve/libc.h"

/* nvcc gives these to every C and C++ source, and a header may choose a layout by them. */
static struct strings nvcc_macros(const struct context *context, const struct invocation *invocation)
{
    struct gpu_request *gpus = NULL;
    if (context->target->gpu.number)
        gpu_request_add_shorthand(&gpus, context->target->gpu);
    const char *list = architecture_list_macro(gpus ? gpus : effective_gpus(context, invocation));
    return strings_concat(STRINGS(context->has_nvcc_macros ? "-D__NVCC__" : NULL, format("-D%s", list)),
                          toolkit_version_macros(context->toolkit));
}

/* The flags that nvcc would add to a host compile: the machine's, and CUDA's headers. */
static struct strings implied_host_flags(const struct context *context, const struct invocation *invocation)
{
    unsigned inputs = intent_inputs(invocation);
    struct strings flags =
        machine_flags(context, inputs & ROLE_CUDA && !invocation_has(invocation, OPT_NO_ALIGN_DOUBLE));
    if (!context->toolkit || !(inputs & ROLE_SOURCE))
        return flags;
    bool is_like_nvcc = context->has_nvcc_macros || (context->route == ROUTE_CLANG && !(inputs & ROLE_CUDA));
    if (is_like_nvcc)
        strings_extend(&flags, nvcc_macros(context, invocation));
    /* With -I, as under nvcc, it comes before CPATH. As a system directory, /usr/include would break the C++
       library's #include_next. */
    if (is_like_nvcc)
        APPEND(&flags, format("-I%s", context->cuda.include));
    else if (!equal(context->cuda.include, "/usr/include"))
        APPEND(&flags, "-isystem", context->cuda.include);
    const char *cccl = cccl_directory(context->cuda.include);
    if (cccl)
        APPEND(&flags, "-isystem", cccl);
    return flags;
}

static void append_input(struct strings *argv, const struct item *input, bool is_cxx, const char **in_force)
{
    /* g++ would read a .c file as C++; nvcc does not. */
    const char *language =
        !input->language && is_cxx && ends_with(input->value, ".c") ? "c" : input->language;
    if (language != *in_force && !equal(language, *in_force))
        APPEND(argv, "-x", language ? language : "none");
    *in_force = language;
    strings_add(argv, input->value);
}

/* Such as -time and -clean. */
static bool is_lost_without_nvcc(const struct item *item)
{
    return item->option && item->option->host.treatment == TREAT_NEEDS_NVCC &&
           item->option->clang.treatment == TREAT_REFUSED;
}

static bool takes_default_libraries(const struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-nostdlib -nodefaultlibs") ||
            item_is(item, OPT_RELOCATABLE_LINK, OPT_HOST_RELOCATABLE_LINK) ||
            (item->language && ends_with(item->language, "-header")))
            return false;
    return true;
}

void plan_host(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    bool is_cxx = link_uses_cxx(invocation);
    bool is_c_alone = (intent_inputs(invocation) & ROLE_SOURCE) == ROLE_C;
    const struct compiler *compiler = intent_links(invocation) ? context->linker : context->compiler;
    struct strings argv = compiler_argv(compiler, is_cxx);
    size_t tool_index = argv.count - 1;
    const char *language = NULL;
    const char *source = NULL;
    EACH_ITEM (item, invocation) {
        if (context->route != ROUTE_HOST && is_lost_without_nvcc(item))
            fail("%s needs nvcc, which does not compile this source"
                 "\n  fix: remove it, or give the source a command of its own with --cross-backend=nvcc",
                 item->option->long_name);
        source = item_is_input(item, ROLE_SOURCE) ? item->value : source;
        bool is_nvccs =
            (item->id == OPT_STD && is_c_alone) || (item->id == OPT_VERBOSE && context->route != ROUTE_HOST);
        if (item->id == OPT_INPUT)
            append_input(&argv, item, is_cxx, &language);
        else if (item_is(item, OPT_DC, OPT_DW))
            strings_add(&argv, "-c");
        else if (!is_nvccs)
            item_append_for_gcc(item, &argv);
    }
    if (invocation_has(invocation, OPT_ODIR) && !invocation_has(invocation, OPT_OUTPUT) &&
        intent_output(invocation, source))
        APPEND(&argv, "-o", intent_output(invocation, source));
    if (equal(invocation_value(invocation, OPT_DEFAULT_STREAM), "per-thread"))
        strings_add(&argv, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    strings_extend(&argv, implied_host_flags(context, invocation));
    /* nvcc links with g++, so a command may count on libm. */
    if (intent_links(invocation) && takes_default_libraries(invocation))
        strings_add(&argv, "-lm");

    const char *sides = launcher_prepare(plan, context, invocation, plan_host);
    struct step *step = plan_add(plan, argv);
    step->tool_index = tool_index;
    strings_extend(&step->command.environment, context->variables_read);
    step_add_outputs(step, invocation);
    if (sides)
        launcher_wrap(context, invocation, step, sides);
    else if (launcher_only_distributes(context) && invocation->phase == PHASE_COMPILE)
        launcher_put_before(context, step);
    if (context->route != ROUTE_HOST)
        step_follow_verbosity(step, invocation);
}

/* Spells a command of cc or c++ for the target's compiler: as it was given, but for the edits. */

static void append_item(struct strings *argv, const struct item *item)
{
    if (item->id != OPT_INPUT)
        item_append_for_gcc(item, argv);
    else if (item->origin && item->origin->id != OPT_INPUT)
        APPEND(argv, "-Xlinker", item->value); /* where no -x can make it a source */
    else
        strings_add(argv, item->value);
}

void plan_gcc(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    unsigned inputs = intent_inputs(invocation);
    struct strings argv = context->called_as == AS_FORTRAN
                              ? STRINGS(context->called_program)
                              : compiler_argv(context->compiler, context->called_as == AS_CXX);
    size_t tool_index = argv.count - 1;
    strings_extend(&argv, machine_flags(context, false));
    const struct origin *spelt = NULL;
    EACH_ITEM (item, invocation) {
        if (item->hidden_from && !(inputs & ~item->hidden_from))
            continue;
        if (!item_is_verbatim(item))
            append_item(&argv, item);
        else if (item->origin != spelt)
            strings_extend(&argv, item->origin->words);
        spelt = item->origin;
    }
    struct step *step = plan_add(plan, argv);
    step->tool_index = tool_index;
    step->keeps_tmpdir = true; /* gcc cleans up after itself */
    strings_extend(&step->command.environment, context->variables_read);
    /* Caches do not know of the modules that Fortran writes. */
    if (context->settings.launcher && invocation->phase == PHASE_COMPILE && context->called_as != AS_FORTRAN)
        launcher_put_before(context, step);
}

void plan_ld(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct strings argv = STRINGS(context->called_program);
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_INPUT, OPT_LINKER_FLAG) || item_is_flag(item, "--sysroot=*"))
            APPEND(&argv, item->value, item->argument);
        else if (item_is(item, OPT_OUTPUT, OPT_LIBRARY, OPT_LIBRARY_PATH, OPT_SHARED, OPT_RELOCATABLE_LINK))
            item_append_for_gcc(item, &argv);
    struct step *step = plan_add(plan, argv);
    step->keeps_tmpdir = true;
    strings_extend(&step->command.environment, context->variables_read);
}
