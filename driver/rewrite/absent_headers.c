/* CUDA headers that a source names and the toolkit lacks. Other commands stay as they are. */
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/trial.h"
#include "context/fetched.h"
#include "generate/tree.h"
#include "probe/includes.h"
#include "rewrite/passes.h"

static const struct {
    const char *name, *successor;
} moves[] = {
    {"nvToolsExt.h", "nvtx3/nvToolsExt.h"},
    {"nvToolsExtCuda.h", "nvtx3/nvToolsExtCuda.h"},
    {"nvToolsExtCudaRt.h", "nvtx3/nvToolsExtCudaRt.h"},
    {"nvToolsExtOpenCL.h", "nvtx3/nvToolsExtOpenCL.h"},
    {"nvToolsExtSync.h", "nvtx3/nvToolsExtSync.h"},
    /* These went with texture references, but are often included with no use of those. */
    {"cuda_texture_types.h", "cuda_runtime.h"},
    {"cuda_surface_types.h", "cuda_runtime.h"},
    {"texture_fetch_functions.h", "cuda_runtime.h"},
    {"surface_functions.h", "cuda_runtime.h"},
    {"math_functions.hpp", "cuda_runtime.h"},
    {"device_functions.hpp", "cuda_runtime.h"},
};

/* The usual ways into each library that is fetched by name. */
static const struct {
    const char *part, *headers;
} libraries[] = {
    {"cublas", "cublas.h cublas_v2.h cublasLt.h cublasXt.h"},
    {"cudnn", "cudnn.h"},
    {"cufft", "cufft.h cufftXt.h cufftw.h"},
    {"cufile", "cufile.h"},
    {"cupti", "cupti.h"},
    {"curand", "curand.h curand_kernel.h"},
    {"cusolver", "cusolverDn.h cusolverSp.h cusolverMg.h"},
    {"cusparse", "cusparse.h cusparse_v2.h"},
    {"nccl", "nccl.h"},
    {"npp", "npp.h nppi.h npps.h"},
    {"nvjitlink", "nvJitLink.h"},
    {"nvjpeg", "nvjpeg.h"},
    {"nvml", "nvml.h"},
    {"nvrtc", "nvrtc.h"},
    {"nvtx", "nvtx3/nvToolsExt.h nvtx3/nvToolsExtCudaRt.h nvtx3/nvtx3.hpp"},
    {"profiler", "cuda_profiler_api.h cudaProfiler.h"},
};

static struct strings headers_named(const struct context *context, const struct invocation *invocation,
                                    struct strings names)
{
    struct strings files = {0};
    struct strings directories = {0};
    EACH_ITEM (item, invocation) {
        bool is_read = item_is_input(item, ROLE_SOURCE) || item->id == OPT_PRE_INCLUDE;
        strings_add(&files, is_read ? item->value : item_flag_value(item, "-include", true));
        /* CUDA's own headers are many, and know where the others are. */
        const char *directory = item_include_directory(item);
        bool may_be_cudas = directory && strstr(base_name(directory), "include");
        if (directory && !(may_be_cudas && same_file(directory, context->cuda.include)) &&
            !ends_with(directory, "/cccl"))
            strings_add(&directories, directory);
    }
    return includes_among(names, files,
                          strings_concat(directories, strings_split(environment("CPATH"), ":")));
}

static bool is_in_toolkit(const struct context *context, const char *name)
{
    struct strings places = strings_concat(STRINGS(context->cuda.include), context->toolkit->more_includes);
    return first_file(strings_wrapped("", places, format("/%s", name))) != NULL;
}

/* They go behind every other directory. Adds their successors to `names`. */
static void supply_moved(const struct context *context, struct invocation *invocation, struct strings *names)
{
    struct tree headers = {0};
    for (size_t i = 0; i < COUNT(moves); i++) {
        if (!strings_contain(*names, moves[i].name) || is_in_toolkit(context, moves[i].name))
            continue;
        strings_add_once(names, moves[i].successor);
        tree_add_text(&headers, moves[i].name, format("#include <%s>\n", moves[i].successor));
        invocation_note(invocation, "%s stands for %s, which CUDA %s has in its place", moves[i].name,
                        moves[i].successor, version_text(context->toolkit->version));
    }
    if (headers.entries)
        invocation_add_pair(invocation, OPT_HOST_FLAG, "-idirafter", tree_cached(headers, "headers"));
}

/* The #include may be behind a condition that is false, so this waits until the compile has failed. */
static const char *advice_to_fetch(const struct context *context, struct strings names)
{
    struct strings system = context->sysroot ? context->sysroot->c_includes : NO_STRINGS;
    struct strings headers = {0};
    struct strings parts = {0};
    for (size_t i = 0; i < COUNT(libraries); i++) {
        EACH_STRING (name, names) {
            if (!is_one_of(name, libraries[i].headers) || is_in_toolkit(context, name) ||
                first_file(strings_wrapped("", system, format("/%s", name))) ||
                !fetch_command(context, libraries[i].part))
                continue;
            strings_add(&headers, name);
            strings_add_once(&parts, libraries[i].part);
        }
    }
    if (!parts.count)
        return NULL;
    const char *command = strings_join(
        strings_concat(STRINGS(fetch_command(context, parts.at[0])), strings_after(parts, 1)), ",");
    return format("the source names %s, which %s lacks here; if it needs that, run: %s",
                  strings_join(headers, ", "), context->target->name, command);
}

void rewrite_absent_headers(const struct context *context, struct invocation *invocation)
{
    if (!context->toolkit)
        return;
    struct strings names = {0};
    for (size_t i = 0; i < COUNT(moves); i++)
        strings_add(&names, moves[i].name);
    for (size_t i = 0; i < COUNT(libraries) && context->is_cross && !is_trial(invocation); i++)
        strings_extend(&names, strings_split(libraries[i].headers, " "));
    names = headers_named(context, invocation, names);
    supply_moved(context, invocation, &names);
    strings_add(&invocation->advice, context->is_cross ? advice_to_fetch(context, names) : NULL);
}
