/* nvcc inside is nvcc-cross, which takes itself to be on the board. So there has to be a toolkit like a
   board's: the sysroot's own, with this machine's programs as its twins, or else one that we put together. */
#include "passes/cuda_library.h"
#include "resolve/resolve.h"
#include "run/furnishing.h"
#include "toolkit/jobs.h"

#define USUAL_HOME "/usr/local/cuda"

static struct program *as_our_nvcc(struct program *program, const struct context *context,
                                   const struct root *root)
{
    const char *launcher = launcher_inside(context, root);
    program->role = AS_OUR_NVCC;
    program->words = own_command_inside(context, root);
    APPEND(&program->words, format("--cross-cuda=%s", program->path),
           launcher ? format("--cross-launcher=%s", launcher) : NULL);
    program->environment = STRINGS(format(ENTERED_VARIABLE "=%s", context->target->triple));
    return program;
}

/* What the toolkit asks for -arch=native. */
static struct strings gpu_answer(const struct context *context)
{
    int gpu = context->target->gpu.number;
    return gpu ? STRINGS("/bin/sh", "-c", format("printf %d", gpu)) : STRINGS("/bin/false");
}

static const char *why_no_twin(const struct context *context, const struct root *root, const char *home)
{
    const struct toolkit *toolkit = context->toolkit;
    const char *version = nvcc_build_at(root->path, home);
    const char *own = toolkit ? format("%s.%d", version_text(toolkit->version), toolkit->build) : NULL;
    if (equal(own, version))
        return NULL;
    return format("%s/bin/nvcc: it is %s, and this machine's is %s", home,
                  version ? version : "of no known version", own ? own : "missing");
}

static const char *furnish_own_toolkit(struct furnishing *furnishing, const struct context *context,
                                       const struct root *root, const char *home)
{
    const char *shortfall = target_is_foreign(context->target) ? why_no_twin(context, root, home) : NULL;
    bool has_twins = target_is_foreign(context->target) && !shortfall;
    struct program *query =
        furnish_program(furnishing, root, format("%s/bin/__nvcc_device_query", home), AS_WORDS);
    if (query)
        query->words = gpu_answer(context);
    EACH_STRING (
        name, strings_split(
                  "bin/nvcc bin/cudafe++ bin/ptxas bin/fatbinary bin/nvlink bin/bin2c nvvm/bin/cicc", " ")) {
        struct program *program = furnish_program(furnishing, root, format("%s/%s", home, name), AS_TWIN);
        const char *twin = has_twins ? toolkit_tool(context->toolkit, base_name(name)) : NULL;
        if (!program)
            continue;
        program->twin = twin ? path_inside(root, real_path(twin)) : NULL;
        /* They would load the board's libnvvm. */
        program->unless = equal(name, "bin/nvlink") ? STRINGS("-dlto", "-lto", "-nvvmpath*") : NO_STRINGS;
        if (equal(name, "bin/nvcc"))
            as_our_nvcc(program, context, root);
    }
    return shortfall;
}

static const char *moved_inside(const void *root, const char *path)
{
    const char *inside = path_inside(root, path);
    /* The toolkit that is put together hides that folder. */
    return starts_with(inside, USUAL_HOME) && *((const struct root *)root)->path ? format(PC_ROOT "%s", path)
                                                                                 : inside;
}

static struct tree gathered_toolkit(const struct context *context, const struct root *root, const char *home)
{
    struct toolkit_directory directory = toolkit_directory_for(context);
    struct tree tree = {0};
    const UT_string *dispatcher = read_file(helper_path("dispatch"), 64 * MEBIBYTE);
    if (!dispatcher)
        fail("%s is missing\n  fix: keep bin/ and libexec/ of the installed tree together",
             helper_path("dispatch"));
    tree_add_program(&tree, "bin/nvcc", dispatcher);
    tree_add_link(&tree, "bin/nvcc.profile", "../libexec/nvcc.profile");
    tree_add_script(&tree, "bin/__nvcc_device_query",
                    format("#!/bin/sh\nexec %s\n", shell_words(gpu_answer(context))));
    /* The board's own compiler links it too, so no pass can put the shared one in its place. */
    if (!cuda_library_find(context, "cudart_static", true).real)
        tree_add_text(&tree, format("%s/lib/libcudart_static.a", directory.target_folder),
                      format("INPUT(%s/lib64/libcudart.so)\n", home));
    export_cuda_files(&tree, &directory);
    tree_add_tree(&tree, format("%s/lib", directory.target_folder), stand_ins_tree(context));
    toolkit_view_add(&tree, context->toolkit, directory.target_folder);
    return tree_relinked(tree, moved_inside, root);
}

static struct inside_cuda furnish_gathered_toolkit(struct furnishing *furnishing, struct context *context,
                                                   const struct root *root)
{
    resolve_toolkit_directory(context, NO_STRINGS);
    const char *home = format(USUAL_HOME "-%s", version_text(context->toolkit->version));
    /* In a container nothing can be hidden, so it gets a name of its own. */
    bool is_taken = !*root->path && (path_exists(USUAL_HOME) || path_exists(home));
    home = is_taken ? INSIDE "/cuda" : home;
    const char *folder = tree_cached(gathered_toolkit(context, root, home), "toolkits");
    table_add(&furnishing->placed, home, (void *)folder);
    if (!is_taken && !link_target(format("%s" USUAL_HOME, root->path)))
        table_add(&furnishing->placed, USUAL_HOME, (void *)folder);
    struct program *nvcc = BOXED(struct program, .stamp = NO_ORIGINAL, .path = format("%s/bin/nvcc", home),
                                 .twin = format("%s/libexec/nvcc", home));
    as_our_nvcc(nvcc, context, root);
    DL_APPEND(furnishing->programs, nvcc);
    return (struct inside_cuda){table_has(furnishing->placed, USUAL_HOME) ? USUAL_HOME : home, true, NULL};
}

struct inside_cuda furnish_cuda(struct furnishing *furnishing, struct context *context,
                                const struct root *root)
{
    struct inside_cuda cuda = {0};
    EACH_STRING (home, toolkits_in(root->path, context->target->platform.cpu)) {
        const char *shortfall = furnish_own_toolkit(furnishing, context, root, home);
        if (!cuda.home)
            cuda = (struct inside_cuda){is_directory(format("%s" USUAL_HOME "/bin", root->path)) ? USUAL_HOME
                                                                                                 : home,
                                        false, shortfall};
    }
    const char *obstacle = cuda.home ? NULL : toolkit_obstacle(context);
    if (obstacle)
        furnish_command(
            furnishing, root, "nvcc",
            STRINGS("/bin/sh", "-c", "printf 'nvcc-cross: error: %s\\n' \"$0\" >&2; exit 1", obstacle));
    return cuda.home || obstacle ? cuda : furnish_gathered_toolkit(furnishing, context, root);
}
