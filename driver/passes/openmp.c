/* clang's OpenMP code runs only on LLVM's libomp. Every release of that will do, also for gcc's code. */
#include "passes/passes.h"

#include "resolve/compiler_search.h"
#include "toolkit/choices.h"

static const char *linker_file(const struct context *context, const char *name)
{
    const char *sysroot = context->sysroot ? format("--sysroot=%s", context->sysroot->root) : NULL;
    return compiler_file(context->linker, STRINGS(sysroot), name);
}

static bool linker_finds_libomp(const struct context *context)
{
    return linker_file(context, "libomp.so") || linker_file(context, "libomp.a");
}

struct tree borrowed_libomp(const struct context *context)
{
    /* clang adds the directory of its own only to a link with -fopenmp, and does not list it. */
    const char *own = format("%s/../lib/libomp.so", directory_of(real_path(context->linker->path)));
    const char *library = !context->is_cross && is_file(own) ? own : linker_file(context, "libomp.so.5");
    struct tree tree = {0};
    if (library && !binary_is_foreign(library, context->target->platform.cpu))
        tree_add_link(&tree, "libomp.so", real_path(library));
    return tree;
}

/* Gives OpenMP's header and library to a clang that was installed without them. */

/* Behind everything else, gcc's header stands in for a missing one. Its malloc attribute takes an
   argument. */
static void lend_header(struct invocation *invocation)
{
    const char *gcc = find_program("gcc");
    const struct compiler *native = gcc ? compiler_identify(NO_STRINGS, gcc) : NULL;
    if (!native || native->is_clang)
        return;
    struct tree tree = {0};
    EACH_STRING (directory, native->include_directories) {
        if (!is_file(format("%s/omp.h", directory)))
            continue;
        tree_add_link(&tree, "nvcc-cross/gcc-omp.h", format("%s/omp.h", directory));
        tree_add_text(&tree, "omp.h",
                      "#pragma push_macro(\"__malloc__\")\n#define __malloc__(...) __malloc__\n"
                      "#include \"nvcc-cross/gcc-omp.h\"\n#pragma pop_macro(\"__malloc__\")\n");
    }
    if (!tree.entries)
        return;
    invocation_add_pair(invocation, OPT_HOST_FLAG, "-idirafter", tree_cached(tree, "headers"));
}

/* False if there is none to be had. */
static bool provide_library(const struct context *context, struct invocation *invocation)
{
    if (library_in(invocation_values(invocation, OPT_LIBRARY_PATH), "omp", false) ||
        linker_finds_libomp(context))
        return true;
    const char *directory =
        generated_directory(context, borrowed_libomp(context), OPENMP_FOLDER, "libraries");
    if (!directory)
        return false;
    invocation_note(invocation, "%s is taken as clang's OpenMP library",
                    real_path(format("%s/libomp.so", directory)));
    invocation_add(invocation, OPT_LIBRARY_PATH, directory);
    return true;
}

void rewrite_clang_openmp(const struct context *context, struct invocation *invocation)
{

    if (intent_inputs(invocation) & ROLE_SOURCE)
        lend_header(invocation);
    const struct item *flag = invocation_find_flag(invocation, "-fopenmp -fopenmp=* -fno-openmp");
    bool is_asked_for = flag && is_one_of(flag->value, "-fopenmp -fopenmp=libomp");
    struct strings libraries = invocation_values(invocation, OPT_LIBRARY);
    bool is_named = strings_contain(libraries, "gomp") || strings_contain(libraries, "omp");
    if (invocation->phase != PHASE_LINK || !intent_links(invocation) || (!is_asked_for && !is_named))
        return;
    if (!provide_library(context, invocation)) {
        if (is_asked_for)
            fail("clang's OpenMP code needs LLVM's libomp, and there is none for %s"
                 "\n  fix: %s, or use --cross-backend=nvcc",
                 context->target->name,
                 context->is_cross ? "install libomp5 in the sysroot, or name its directory with -L"
                                   : format("install it (apt install libomp-%d-dev)",
                                            VERSION_MAJOR(context->linker->version)));
        return;
    }
    /* With both libraries, a parallel region of one would ask the other for its thread's number. */
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_LIBRARY || !equal(item->value, "gomp"))
            continue;
        invocation_note(invocation, "-lgomp becomes -lomp, which runs clang's OpenMP code as well as gcc's");
        item_become(item, OPT_LIBRARY, "omp");
    }
}
