/* PyTorch builds an extension with its own headers and libraries, which are for this machine. */
#include "passes/cuda_library.h"
#include "passes/passes.h"
#include "resolve/fetched_files.h"

#define ABI_MACRO "_GLIBCXX_USE_CXX11_ABI="

static const char *core_library(const char *torch)
{
    return format("%s/lib/libc10.so", torch);
}

/* The package that a path leads into, if it is a torch for another CPU than the target's; else null. */
static const char *foreign_torch(const struct context *context, const char *path)
{
    const char *part = path ? strstr(path, "/torch/include") : NULL;
    part = part || !path ? part : strstr(path, "/torch/lib");
    const char *torch = part ? slice(path, (size_t)(part - path) + strlen("/torch")) : NULL;
    return torch && binary_is_foreign(core_library(torch), context->target->platform.cpu) ? torch : NULL;
}

static int version_of(const char *torch)
{
    const char *value = after_marker(read_text(format("%s/version.py", torch), MEBIBYTE), "__version__ = ");
    return value ? version_parse(value + 1) : 0;
}

static const char *targets_torch(const struct context *context, const char *own)
{
    struct strings places = STRINGS(context->fetched.torch);
    if (context->sysroot)
        places = strings_concat(
            sysroot_directories(context->sysroot->root,
                                "usr/local/lib/python3*/*-packages/torch usr/lib/python3*/*-packages/torch "
                                "home/*/.local/lib/python3*/site-packages/torch",
                                ""),
            places);
    const char *other = "";
    EACH_STRING (torch, places) {
        if (binary_cpu(core_library(torch)) != context->target->platform.cpu)
            continue;
        if (version_of(torch) == version_of(own))
            return torch;
        other = format(", and %s is torch %s", torch, version_text(version_of(torch)));
    }
    fail("%s is torch %s for this machine%s"
         "\n  fix: get the target's with: %sname a copy of the target that has it with --cross-sysroot",
         own, version_text(version_of(own)), other, fetch_or(context, "torch"));
}

static bool has_cuda(const char *torch)
{
    return is_file(format("%s/lib/libc10_cuda.so", torch));
}

/* Only torch's own functions tell: some builds also export a whole libstdc++, which has both kinds. */
static bool has_new_string_abi(const char *torch)
{
    EACH (const struct symbol, symbol, object_read(core_library(torch), READ_SYMBOLS)->symbols)
        if (starts_with(symbol->name, "_ZN3c10") && strstr(symbol->name, "__cxx11"))
            return true;
    return false;
}

/* A fetched torch with no CUDA stands in for NVIDIA's build for the board, and those have the new ABI. */
static bool stands_in_for_nvidias(const struct context *context, const char *own, const char *torch)
{
    return equal(torch, context->fetched.torch) && has_cuda(own) && !has_cuda(torch) &&
           context->target->gpu.number;
}

/* The wheels for two CPUs may differ in it, and a module with the wrong one links but does not load. */
static void follow_string_abi(struct invocation *invocation, struct item *macro, bool is_new)
{
    const char *value = format(ABI_MACRO "%d", is_new);
    if (equal(macro->value, value))
        return;
    invocation_note(invocation, "-D%s: the torch on the target was built with it", value);
    item_become(macro, OPT_DEFINE, value);
}

/* Before 2.11, PyPI's wheels for ARM have no CUDA. Boards then run NVIDIA's own build. */
static const char *imported(const struct context *context, struct invocation *invocation, const char *model)
{
    struct tree tree = {0};
    tree_add_bytes(&tree, base_name(model), import_library(model, NULL, context->linker));
    invocation_warn(invocation,
                    "%s is an import library, as the target's torch here has no CUDA"
                    "\n  note: the board needs a build of the same version that has",
                    base_name(model));
    return format("%s/%s", tree_cached(tree, "libraries"), base_name(model));
}

static void provide_library(const struct context *context, struct invocation *invocation, struct item *item,
                            const char *own, const char *torch)
{
    const char *file = item->id == OPT_INPUT ? base_name(item->value) : format("lib%s.so", item->value);
    const char *model = format("%s/lib/%s", own, file);
    if (is_file(format("%s/lib/%s", torch, file)) || !is_file(model) || !can_import_libraries(context))
        return;
    const char *library = imported(context, invocation, model);
    if (item->id == OPT_INPUT)
        item_set_path(item, library);
    else
        invocation_add(invocation, OPT_LIBRARY_PATH, directory_of(library));
}

void rewrite_torch(const struct context *context, struct invocation *invocation)
{
    const char *own = NULL;
    EACH_ITEM (item, invocation)
        own = own ? own : foreign_torch(context, item_path(item));
    if (!own)
        return;
    const char *torch = targets_torch(context, own);
    invocation_note(invocation, "%s takes the place of %s, which is for this machine", torch, own);
    EACH_ITEM (item, invocation) {
        const char *rest = item_path(item) ? after_prefix(item_path(item), own) : NULL;
        const char *path = rest ? format("%s%s", torch, rest) : NULL;
        /* This machine's headers stay behind, for those that only a build with CUDA has. */
        if (path && item_include_directory(item))
            item_precede(invocation, item, path);
        else if (path)
            item_set_path(item, path);
        else if (item->id == OPT_DEFINE && starts_with(item->value, ABI_MACRO))
            follow_string_abi(invocation, item,
                              stands_in_for_nvidias(context, own, torch) || has_new_string_abi(torch));
        if (item->id == OPT_LIBRARY || (path && item->id == OPT_INPUT))
            provide_library(context, invocation, item, own, torch);
    }
}
