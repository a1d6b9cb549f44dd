/* -I and -L that lead into the build machine's CUDA go to the target's, or go. */
#include "passes/passes.h"

static bool holds_other_cpu(const struct context *context, const char *directory)
{
    const struct cpu *cpu = is_directory(directory) ? cuda_runtime_in(directory).cpu : NULL;
    return cpu && cpu != context->target->platform.cpu;
}

/* People unpack the board's cuDNN into a toolkit that has no runtime for the board. */
static bool holds_only_extras(const struct context *context, const char *directory)
{
    struct strings libraries = paths_matching(directory, "lib*");
    return libraries.count && !is_stub_directory(directory) && !cuda_runtime_in(directory).cpu &&
           binary_cpu(libraries.at[0]) == context->target->platform.cpu;
}

static void rewrite_library_path(const struct context *context, struct invocation *invocation,
                                 struct item *item)
{
    const char *root = toolkit_around(item->value);
    if (!root || is_one_of_files(item->value, context->cuda.directories))
        return;
    bool is_own = context->cuda.gathered && same_file(root, context->cuda.gathered);
    /* A toolkit directory's nvcc and cc get its own folders anyway, and the host compiler alone does not. */
    bool is_right = is_own ? context->route == ROUTE_HOST && context->called_as == AS_NVCC
                           : !context->is_cross && !holds_other_cpu(context, item->value);
    if (is_right || holds_only_extras(context, item->value))
        return;
    /* The target's directories are added to every link that needs them. */
    INVOCATION_DROP(invocation, item, "-L%s is left out: the CUDA libraries of %s are %s", item->value,
                    context->target->name,
                    context->cuda.runtime_directory ? format("in %s", context->cuda.runtime_directory)
                                                    : "elsewhere");
}

/* Another toolkit's directory stays behind ours, as it may hold more than CUDA, such as cuDNN. With a sysroot
   that is the board's. Null if there is no such directory. */
static const char *kept_behind(const struct context *context, const char *directory)
{
    if (has_system_sysroot(context) && !path_in_sysroot(context, directory) &&
        is_one_of(directory, "/usr/* /opt/*"))
        directory = sysroot_resolve(context->sysroot->root, directory);
    else if (same_file(directory, context->toolkit->tree.include))
        return NULL;
    return is_directory(directory) ? directory : NULL;
}

/* Returns whether the directory is CUDA's. */
static bool rewrite_include_path(const struct context *context, struct invocation *invocation,
                                 struct item *item)
{
    const char *directory = item_include_directory(item);
    const char *rest = below_cuda_headers(directory);
    if (!rest)
        return false;
    const char *top = *rest ? slice(directory, strlen(directory) - strlen(rest)) : directory;
    const char *own = format("%s%s", context->cuda.include, rest);
    /* Before CUDA 13, what is now in cccl lay at the top. */
    own = starts_with(rest, "/cccl") && !is_directory(own) ? context->cuda.include : own;
    if (same_file(top, context->cuda.include) || !is_directory(own))
        return true;
    const char *behind = *rest ? NULL : kept_behind(context, directory);
    int version = behind ? cuda_headers_version(behind) : 0;
    if (version && version != context->toolkit->version)
        invocation_warn(invocation,
                        "%s has the headers of CUDA %s, so those of the toolkit, %s, go before it", behind,
                        version_text(version), version_text(context->toolkit->version));
    else if (context->is_cross || context->called_as != AS_NVCC)
        invocation_note(invocation, "%s has the headers for %s, so it takes the place of %s", own,
                        context->target->name, directory);
    else
        return true;
    item_set_path(item, own);
    /* As -I, it would come first wherever ours is also named with -isystem. */
    if (behind) {
        struct item *last = invocation_insert(invocation, item, OPT_HOST_FLAG, "-idirafter");
        last->argument = behind;
    }
    return true;
}

static void point_nvcc_at_headers(const struct context *context, struct invocation *invocation)
{
    const struct cuda_files *files = &context->cuda;
    const char *given = invocation_value(invocation, OPT_TARGET_DIR);
    if (given && (context->is_cross ||
                  holds_other_cpu(context, cuda_tree_path(&context->toolkit->tree, given, "lib")))) {
        invocation_note(invocation, "-target-dir %s is left out: %s decides that", given,
                        context->target->name);
        invocation_remove_all(invocation, OPT_TARGET_DIR);
    }
    if (files->target_directory) {
        invocation_note(invocation, "-target-dir=%s: it has the headers for %s", files->target_directory,
                        context->target->name);
        invocation_set(invocation, OPT_TARGET_DIR, files->target_directory);
    }
    EACH_STRING (directory, files->more_includes) {
        invocation_note(invocation, "-I%s: the headers of a fetched library", directory);
        invocation_add(invocation, OPT_INCLUDE_PATH, directory);
    }
    if (files->board_include && intent_inputs(invocation) & ROLE_SOURCE) {
        invocation_note(invocation, "-idirafter %s: it may have headers that the toolkit has not",
                        files->board_include);
        invocation_add_pair(invocation, OPT_HOST_FLAG, "-idirafter", files->board_include);
    }
    if (files->nvcc_has_include)
        return;
    /* clang gets the headers from its backend, and only the link from nvcc. */
    invocation_note(invocation, "-I%s: the CUDA headers for %s", files->include, context->target->name);
    unsigned hidden = context->route == ROUTE_CLANG ? ROLE_SOURCE : 0;
    invocation_add(invocation, OPT_INCLUDE_PATH, files->include)->hidden_from = hidden;
    if (cccl_directory(files->include))
        invocation_add(invocation, OPT_SYSTEM_INCLUDE, cccl_directory(files->include))->hidden_from = hidden;
}

/* Where cc would find some CUDA's headers with no flag, the directory's own must come first. */
static bool precede_ambient_headers(const struct context *context, struct invocation *invocation)
{
    const char *found =
        !uses_sysroot_libc(context) && is_file("/usr/include/cuda_runtime.h") ? "/usr/include" : NULL;
    EACH_STRING (name, STRINGS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"))
        EACH_STRING (directory, strings_split(environment(name), ":"))
            found = below_cuda_headers(directory) ? name : found;
    if (found) {
        invocation_note(invocation, "-I%s: it goes before the CUDA headers in %s", context->cuda.include,
                        found);
        invocation_add(invocation, OPT_INCLUDE_PATH, context->cuda.include);
    }
    return found != NULL;
}

void rewrite_cuda_directories(const struct context *context, struct invocation *invocation)
{

    bool links = intent_links(invocation);
    bool names_headers = false;
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_LIBRARY_PATH && links)
            rewrite_library_path(context, invocation, item);
        else if (item_include_directory(item))
            names_headers |= rewrite_include_path(context, invocation, item);
    }
    if (context->route != ROUTE_HOST)
        point_nvcc_at_headers(context, invocation);
    if (context->called_as != AS_NVCC && intent_inputs(invocation) & ROLE_SOURCE)
        names_headers |= precede_ambient_headers(context, invocation);
    const char *cccl =
        names_headers && context->called_as != AS_NVCC ? cccl_directory(context->cuda.include) : NULL;
    if (cccl) {
        invocation_note(invocation, "-isystem %s: thrust, cub and libcu++ have moved there", cccl);
        invocation_add(invocation, OPT_SYSTEM_INCLUDE, cccl);
    }
}
