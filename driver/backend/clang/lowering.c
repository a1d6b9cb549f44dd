#include "backend/clang/lowering.h"

#include "probe/cache.h"
#include "resolve/libc.h"

void refuse_under_clang(const char *what)
{
    fail("the clang backend has no counterpart for %s"
         "\n  fix: remove it, or use --cross-backend=nvcc",
         what);
}

static struct strings tool_words(const char *list)
{
    return strings_split(list, ", \"");
}

static void add_host_flag(struct clang_flags *flags, const struct item *item)
{
    unsigned traits = item->traits;
    if (traits & GCC_LINKS || is_one_of(item->value, "-S -fsyntax-only"))
        return;
    /* These are about types, which both sides must agree on. */
    bool is_host_code =
        traits & GCC_HOST_CODE && !is_one_of(item->value, "-mms-bitfields -malign-double -m32 -m64");
    is_host_code |= equal(item->value, "-fopenmp-simd");
    if (is_host_code)
        strings_add(&flags->source, "-Xarch_host");
    item_append_for_gcc(item, &flags->source);
    if (!is_host_code && !is_one_of(item->value, "-Xarch_* -I* -D* -U* -i*"))
        item_append_for_gcc(item, &flags->host_code);
}

static void add_item(struct clang_flags *flags, const struct item *item)
{
    struct translation translation = item->option->clang;
    if (translation.treatment == TREAT_REFUSED)
        refuse_under_clang(item->option->long_name);
    if (translation.treatment == TREAT_AS)
        translation_append(translation, item->value, &flags->source);
    else if (translation.treatment == TREAT_PTXAS)
        translation_append(translation, item->value,
                           item_is(item, OPT_ENTRIES, OPT_RESOURCE_USAGE) ? &flags->ptxas : &flags->jit);
    else if (item->id == OPT_HOST_FLAG)
        add_host_flag(flags, item);
    else if (item->id == OPT_XPTXAS)
        strings_extend(&flags->jit, tool_words(item->value));
    else if (item->id == OPT_XFATBIN)
        strings_extend(&flags->fatbinary, tool_words(item->value));
    else if (item->id == OPT_COMPRESS_MODE)
        strings_add(&flags->fatbinary, format("--compress-mode=%s", item->value));
    else if (item->id == OPT_NO_COMPRESS)
        strings_add(&flags->fatbinary, "--compress=false");
    else if (item->id == OPT_DEBUG)
        APPEND(&flags->source, "-Xarch_host", "-g");
}

/* nvcc gives ptxas what -Xptxas holds first, so its own options win. */
static void add_items(struct clang_flags *flags)
{
    EACH_ITEM (item, flags->invocation)
        if (item->id == OPT_XPTXAS)
            add_item(flags, item);
    EACH_ITEM (item, flags->invocation)
        if (item->option && item->id != OPT_XPTXAS)
            add_item(flags, item);
}

static void add_arithmetic(struct clang_flags *flags)
{
    const struct invocation *invocation = flags->invocation;
    bool is_fast = invocation_has(invocation, OPT_FAST_MATH);
    if (is_fast)
        strings_add(&flags->source, "-fgpu-approx-transcendentals");
    if (intent_switch(invocation, OPT_FTZ, is_fast))
        strings_add(&flags->source, "-fgpu-flush-denormals-to-zero");
    if (!intent_switch(invocation, OPT_PREC_DIV, !is_fast))
        APPEND(&flags->device_code, "-mllvm", is_fast ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1");
    /* libdevice asks the compiler whether to be precise. Before 21, clang always says no. */
    if (!intent_switch(invocation, OPT_PREC_SQRT, !is_fast))
        APPEND(&flags->device_code, "-mllvm", "-nvptx-prec-sqrtf32=0");
    else if (flags->context->compiler->version >= VERSION(21, 0))
        APPEND(&flags->device_code, "-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1");
    else
        strings_add(&flags->source, "-D__nv_sqrtf=__nv_fsqrt_rn");
    /* nvcc keeps code with a missing return or a float that is out of range, which clang would delete. */
    APPEND(&flags->device_source, "-fno-strict-return", "-fno-strict-float-cast-overflow");
    /* nvcc fuses nothing in code that it does not optimise. */
    bool fuses = intent_switch(invocation, OPT_FMAD, true) && !flags->has_device_debug;
    APPEND(&flags->source, "-Xarch_device", fuses ? "-ffp-contract=fast" : "-ffp-contract=off");
    if (!fuses)
        strings_add(&flags->jit, "--fmad=false");
}

static void add_device_mode(struct clang_flags *flags)
{
    const struct invocation *invocation = flags->invocation;
    /* With -dopt, nvcc takes -G for -lineinfo. */
    flags->has_device_debug =
        invocation_has(invocation, OPT_DEVICE_DEBUG) && !invocation_has(invocation, OPT_DOPT);
    APPEND(&flags->source, "-Xarch_device", flags->has_device_debug ? "-O0" : "-O3");
    if (flags->has_device_debug) {
        APPEND(&flags->source, "-Xarch_device", "-g", "-D__CUDACC_DEBUG__");
        APPEND(&flags->jit, "-g", "--dont-merge-basicblocks", "--return-at-end");
        strings_add(&flags->fatbinary, "-g");
    } else if (invocation_has(invocation, OPT_LINEINFO, OPT_DEVICE_DEBUG)) {
        APPEND(&flags->source, "-Xarch_device", "-gline-directives-only");
        strings_add(&flags->jit, "--generate-line-info");
    }
    /* For the names of the types that are copied. No alias analysis gets to see the tags. */
    APPEND(&flags->device_source, "-Xclang", "-new-struct-path-tbaa");
    APPEND(&flags->source, "-Xarch_device", "-fstrict-aliasing");
    flags->is_relocatable = intent_is_relocatable(invocation);
    if (flags->is_relocatable) {
        APPEND(&flags->source, "-fgpu-rdc", "-D__CUDACC_RDC__");
        strings_add(&flags->jit, "--compile-only");
        strings_add(&flags->fatbinary, "--device-c");
    }

    const char *stream = invocation_value(invocation, OPT_DEFAULT_STREAM);
    if (stream && !is_one_of(stream, "legacy null per-thread"))
        fail("-default-stream takes legacy, null or per-thread, not '%s'", stream);
    /* The driver passes the option on for HIP only, and launches would stay on the legacy stream. */
    if (equal(stream, "per-thread"))
        APPEND(&flags->source, "-Xclang", "-fgpu-default-stream=per-thread",
               "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

static void add_linkage(struct clang_flags *flags)
{
    const struct invocation *invocation = flags->invocation;
    bool hides = release_has(flags->context->toolkit->version, HIDES_KERNELS);
    if (!flags->is_relocatable && !flags->has_device_debug &&
        !invocation_has(invocation, OPT_KEEP_DEVICE_FUNCTIONS))
        strings_add(&flags->device_edits, "whole-program");
    if (intent_switch(invocation, OPT_GLOBAL_TEMPLATE_STUB, hides) && !flags->is_relocatable)
        strings_add(&flags->host_edits, "static-templates");
    if (intent_switch(invocation, OPT_HIDDEN_VISIBILITY, hides)) {
        APPEND(&flags->source, "-Xarch_device", "-fvisibility=hidden");
        strings_add(&flags->host_edits, "hidden");
    }
}

static void add_macros(struct clang_flags *flags)
{
    strings_extend(&flags->source, toolkit_version_macros(flags->context->toolkit));
    APPEND(&flags->source, "-Xclang", "-U__CUDA_ARCH_LIST__", "-Xclang",
           format("-D%s", architecture_list_macro(flags->requests)));
    /* CMake takes us for nvcc by our --version, and then checks that with this one file. It needs no
       toolchain file of ours to get here, so only the name tells. */
    if (equal(base_name(invocation_value(flags->invocation, OPT_INPUT)), "CMakeCUDACompilerId.cu"))
        strings_add(&flags->source, "-D__NVCC__");
}

static void add_machine(struct clang_flags *flags)
{
    struct strings machine =
        machine_flags(flags->context, !invocation_has(flags->invocation, OPT_NO_ALIGN_DOUBLE));
    strings_extend(&flags->source, machine);
    strings_extend(&flags->host_code, machine);
}

/* Before 17, clang works out the version of PTX from the toolkit only for a CUDA source. */
static struct strings ptx_version_flags(const struct clang_flags *flags, const char *cuda_path)
{
    const struct compiler *clang = flags->context->compiler;
    if (clang->version >= VERSION(17, 0))
        return STRINGS(cuda_path);
    struct strings argv =
        STRINGS(clang->path, cuda_path, "-###", "--cuda-device-only", "-S", "-x", "cuda", "-");
    const char *version = after_marker(probe_run(argv, "", NULL).text, "\"+ptx");
    return STRINGS("-Xclang", "-target-feature", "-Xclang", format("+ptx%d", leading_number(version)));
}

static void add_dialect(struct clang_flags *flags)
{
    const struct context *context = flags->context;
    EACH (const struct gpu_request, request, flags->requests)
        if (request->code.form == GPU_LTO || request->code.suffix == 'f' || request->source.suffix == 'f')
            refuse_under_clang(gpu_name(request->source.suffix == 'f' ? request->source : request->code));
    const char *cuda_path = cuda_path_flag(context);
    /* The old driver's objects are the ones that nvlink understands. */
    APPEND(&flags->source, cuda_path, "--no-offload-new-driver",
           /* The device side would keep its own sign of char. */
           context->compiler->has_unsigned_char ? "-funsigned-char" : "-fsigned-char");
    strings_extend(&flags->device_code, ptx_version_flags(flags, cuda_path));
    APPEND(&flags->device_code, "-mllvm", "-enable-memcpyopt-without-libcalls");
    /* clang 22 would stop at PTX 8.8, which has no sm_110. */
    if (release_has(context->toolkit->version, HAS_PTX_9)) {
        strings_add(&flags->source, "--cuda-feature=+ptx90");
        strings_add(&flags->device_code, "--cuda-feature=+ptx90");
    }
    /* The device side reads the host's code too, and ARM's headers pass __fp16 by value. */
    if (context->target->platform.cpu->machine == EM_AARCH64 && context->compiler->version >= VERSION(16, 0))
        APPEND(&flags->source, "-Xclang", "-fnative-half-arguments-and-returns");
}

/* What is for one side's code is needed again when its IR is compiled. */
static void add_code_flags(struct clang_flags *flags)
{
    const char *previous = NULL;
    EACH_STRING (flag, flags->source) {
        if (equal(previous, "-Xarch_host"))
            strings_add(&flags->host_code, flag);
        else if (equal(previous, "-Xarch_device") && is_one_of(flag, "-O* -R* -f*"))
            strings_add(&flags->device_code, flag);
        else if (equal(previous, "-mllvm"))
            APPEND(&flags->device_code, previous, flag);
        previous = flag;
    }
}

struct clang_flags lower_for_clang(const struct context *context, const struct invocation *invocation,
                                   const struct gpu_request *requests)
{
    /* The command's own items override the defaults before them, but not what is for the device alone. */
    static lowering *const lowerings[] = {
        add_dialect,        add_default_warnings, add_macros,     add_items,   add_diagnostics,
        add_device_mode,    add_arithmetic,       add_linkage,    add_machine, add_headers,
        add_shared_barrier, add_host_macros,      add_code_flags,
    };
    struct clang_flags flags = {.context = context, .invocation = invocation, .requests = requests};
    for (size_t i = 0; i < COUNT(lowerings); i++)
        lowerings[i](&flags);
    return flags;
}

/* Each release of clang refuses some flags behind -Xarch, such as -O2 in 19. Each side has a command of its
   own, so it gets its flags bare. The device side still learns the host's CPU from the marked -m flags. */
static struct strings flags_of_side(struct strings source, const char *own)
{
    struct strings result = {0};
    const char *mark = NULL;
    EACH_STRING (flag, source) {
        bool is_mark = !mark && is_one_of(flag, "-Xarch_host -Xarch_device");
        if (!is_mark && (!mark || equal(mark, own)))
            strings_add(&result, flag);
        else if (equal(mark, "-Xarch_host") && starts_with(flag, "-m"))
            APPEND(&result, mark, flag);
        mark = is_mark ? flag : NULL;
    }
    return result;
}

struct strings host_side_flags(const struct clang_flags *flags)
{
    return flags_of_side(flags->source, "-Xarch_host");
}

struct strings device_side_flags(const struct clang_flags *flags)
{
    return strings_concat(flags->device_source, flags_of_side(flags->source, "-Xarch_device"));
}
