#include "backend/clang/lowering.h"

#include "backend/plan.h"
#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/gcc_flags.h"
#include "context/gpus.h"
#include "generate/toolkit_view.h"
#include "resolve/named_compiler.h"
#include "target/release.h"

static _Noreturn void refuse(const char *what)
{
    fail("the clang backend has no counterpart for %s; remove it, or use --cross-backend=nvcc", what);
}

/* clang wants bin/, include/ and nvvm/ under one root, which conda's and Debian's layouts lack. */
static const char *cuda_path(const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    if (toolkit->tree.layout != LAYOUT_DEBIAN && is_file(format("%s/include/cuda.h", toolkit->tree.root)))
        return toolkit->tree.root;
    struct tree view = {0};
    toolkit_view_add(&view, toolkit, ".");
    tree_add_link(&view, "include", context->cuda.include);
    return tree_cached(view, "toolkits");
}

static struct strings tool_words(const char *list)
{
    return strings_split(list, ", \"");
}

static void add_host_flag(struct strings *flags, const struct item *item)
{
    unsigned traits = gcc_flag_traits(item->value);
    if (traits & GCC_LINKS || is_one_of(item->value, "-S -fsyntax-only"))
        return;
    /* Both sides must see the same macros, or a type could differ between them. */
    if (is_one_of(item->value, "-fopenmp -fopenmp=*"))
        APPEND(flags, "-Xarch_device", "-D_OPENMP=202011");
    /* These two are about types, which both sides must agree on. */
    if (traits & GCC_HOST_CODE && !is_one_of(item->value, "-mms-bitfields -malign-double"))
        strings_add(flags, "-Xarch_host");
    item_append_for_gcc(item, flags);
}

/* Builds use -Xcudafe to tune the messages of nvcc's front end, which takes no part here. */
static void check_front_end_options(const char *list)
{
    EACH_STRING (word, tool_words(list))
        if (*word == '-' && !is_one_of(word, "--diag_* --display_error_number --no_warnings -w"))
            refuse(format("-Xcudafe %s", word));
}

static void add_item(struct clang_flags *flags, const struct item *item)
{
    struct translation translation = item->option->clang;
    if (translation.treatment == TREAT_REFUSED)
        refuse(item->option->long_name);
    if (translation.treatment == TREAT_AS || translation.treatment == TREAT_PTXAS)
        translation_append(translation, item->value,
                           translation.treatment == TREAT_AS ? &flags->clang : &flags->ptxas);
    else if (item->id == OPT_HOST_FLAG)
        add_host_flag(&flags->clang, item);
    else if (item->id == OPT_XPTXAS)
        strings_extend(&flags->ptxas, tool_words(item->value));
    else if (item->id == OPT_XFATBIN)
        strings_extend(&flags->fatbinary, tool_words(item->value));
    else if (item->id == OPT_COMPRESS_MODE)
        strings_add(&flags->fatbinary, format("--compress-mode=%s", item->value));
    else if (item->id == OPT_NO_COMPRESS)
        strings_add(&flags->fatbinary, "--compress=false");
    else if (item->id == OPT_WERROR)
        item_append_for_gcc(item, &flags->clang);
    else if (item->id == OPT_XCUDAFE)
        check_front_end_options(item->value);
    else if (item->id == OPT_DEBUG)
        APPEND(&flags->clang, "-Xarch_host", "-g");
}

static void add_items(struct clang_flags *flags)
{
    EACH_ITEM (item, flags->invocation)
        if (item->option)
            add_item(flags, item);
}

static void add_arithmetic(struct clang_flags *flags)
{
    const struct invocation *invocation = flags->invocation;
    bool is_fast = invocation_has(invocation, OPT_FAST_MATH);
    if (is_fast)
        strings_add(&flags->clang, "-fgpu-approx-transcendentals");
    if (intent_switch(invocation, OPT_FTZ, is_fast))
        strings_add(&flags->clang, "-fgpu-flush-denormals-to-zero");
    if (!intent_switch(invocation, OPT_PREC_DIV, !is_fast))
        APPEND(&flags->clang, "-mllvm", is_fast ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1");
    /* libdevice asks the compiler whether to be precise. Before 21, clang always says no. */
    if (!intent_switch(invocation, OPT_PREC_SQRT, !is_fast))
        APPEND(&flags->clang, "-mllvm", "-nvptx-prec-sqrtf32=0");
    else if (flags->context->compiler->version >= VERSION(21, 0))
        APPEND(&flags->clang, "-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1");
    else
        strings_add(&flags->clang, "-D__nv_sqrtf=__nv_fsqrt_rn");
    /* nvcc fuses nothing in code that it does not optimise. */
    if (!intent_switch(invocation, OPT_FMAD, true) ||
        (flags->has_device_debug && !invocation_has(invocation, OPT_DOPT))) {
        APPEND(&flags->clang, "-Xarch_device", "-ffp-contract=off");
        strings_add(&flags->ptxas, "--fmad=false");
    }
}

static void add_device_mode(struct clang_flags *flags)
{
    const struct invocation *invocation = flags->invocation;
    flags->has_device_debug = invocation_has(invocation, OPT_DEVICE_DEBUG);
    flags->has_line_info = invocation_has(invocation, OPT_LINEINFO) && !flags->has_device_debug;
    bool is_optimised = !flags->has_device_debug || invocation_has(invocation, OPT_DOPT);
    APPEND(&flags->clang, "-Xarch_device", is_optimised ? "-O3" : "-O0");
    if (flags->has_device_debug)
        APPEND(&flags->clang, "-Xarch_device", "-g", "-D__CUDACC_DEBUG__");
    if (flags->has_line_info)
        APPEND(&flags->clang, "-Xarch_device", "-gline-directives-only");
    flags->is_relocatable = intent_is_relocatable(invocation);
    if (flags->is_relocatable)
        APPEND(&flags->clang, "-fgpu-rdc", "-D__CUDACC_RDC__");

    const char *stream = invocation_value(invocation, OPT_DEFAULT_STREAM);
    if (stream && !is_one_of(stream, "legacy null per-thread"))
        fail("-default-stream takes legacy, null or per-thread, not '%s'", stream);
    /* The driver passes the option on for HIP only, and launches would stay on the legacy stream. */
    if (equal(stream, "per-thread"))
        APPEND(&flags->clang, "-Xclang", "-fgpu-default-stream=per-thread",
               "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

static void add_macros(struct clang_flags *flags)
{
    strings_extend(&flags->clang, toolkit_version_macros(flags->context->toolkit));
    APPEND(&flags->clang, "-Xclang", "-U__CUDA_ARCH_LIST__", "-Xclang",
           format("-D%s", architecture_list_macro(flags->requests)));
    /* CMake takes us for nvcc by our --version, and then checks that with this one file. */
    if (equal(base_name(invocation_value(flags->invocation, OPT_INPUT)), "CMakeCUDACompilerId.cu"))
        strings_add(&flags->clang, "-D__NVCC__");
}

static void add_system(struct clang_flags *flags)
{
    strings_extend(&flags->clang, implied_host_flags(flags->context, flags->invocation));
    /* Without libomp, clang has no omp.h. gcc's serves, behind everything else. */
    const char *gcc = find_program("gcc");
    const struct compiler *native = gcc ? compiler_identify(NO_STRINGS, gcc) : flags->context->compiler;
    struct tree tree = {0};
    EACH_STRING (directory, native->is_clang ? NO_STRINGS : native->include_directories)
        if (is_file(format("%s/omp.h", directory)))
            tree_add_link(&tree, "omp.h", format("%s/omp.h", directory));
    if (tree.entries)
        APPEND(&flags->clang, "-idirafter", tree_cached(tree, "headers"));
}

static void add_dialect(struct clang_flags *flags)
{
    const struct context *context = flags->context;
    EACH (const struct gpu_request, request, flags->requests)
        if (request->code.form == GPU_LTO || request->code.suffix == 'f' || request->source.suffix == 'f')
            refuse(gpu_name(request->source.suffix == 'f' ? request->source : request->code));
    /* The old driver's objects are the ones that nvlink understands. */
    APPEND(&flags->clang, format("--cuda-path=%s", cuda_path(context)), "--no-offload-new-driver",
           "-Wno-unknown-cuda-version", "-Wno-c++11-narrowing", "-Wno-unknown-warning-option",
           "-Wno-unused-command-line-argument",
           /* The device side would keep its own sign of char. */
           context->compiler->has_unsigned_char ? "-funsigned-char" : "-fsigned-char");
    /* clang 22 would stop at PTX 8.8, which has no sm_110. */
    if (release_has(context->toolkit->version, HAS_PTX_9))
        strings_add(&flags->clang, "--cuda-feature=+ptx90");
}

struct clang_flags lower_for_clang(const struct context *context, const struct invocation *invocation,
                                   const struct gpu_request *requests)
{
    /* The command's own items override the defaults before them, but not what is for the device alone. */
    static void (*const lowerings[])(struct clang_flags *) = {add_dialect,     add_macros,     add_items,
                                                              add_device_mode, add_arithmetic, add_system};
    struct clang_flags flags = {.context = context, .invocation = invocation, .requests = requests};
    for (size_t i = 0; i < COUNT(lowerings); i++)
        lowerings[i](&flags);
    return flags;
}
