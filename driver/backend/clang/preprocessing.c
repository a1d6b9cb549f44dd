/* What clang's preprocessor sees of a CUDA source: the toolkit's headers, and the host's macros. */
#include "backend/clang/lowering.h"
#include "backend/clang/names.h"
#include "probe/cache.h"

/* Where clang finds the toolkit and its headers. */

/* clang wants bin/, include/ and nvvm/ under one root, which conda's and Debian's layouts lack. */
const char *cuda_path_flag(const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    if (toolkit->tree.layout != LAYOUT_DEBIAN && is_file(format("%s/include/cuda.h", toolkit->tree.root)))
        return format("--cuda-path=%s", toolkit->tree.root);
    struct tree view = {0};
    toolkit_view_add(&view, toolkit, ".");
    tree_add_link(&view, "include", context->cuda.include);
    return format("--cuda-path=%s", tree_cached(view, "toolkits"));
}

/* nvcc names the toolkit's headers with -I, so they come before those of CPATH and -isystem. clang would warn
   of their device code, so for it they are system headers, and only those that another directory has too are
   put ahead. */
static void put_toolkit_ahead(struct clang_flags *flags)
{
    const char *include = flags->context->cuda.include;
    struct strings later = strings_split(environment("CPATH"), ":");
    EACH_ITEM (item, flags->invocation) {
        const char *directory =
            item->id == OPT_SYSTEM_INCLUDE ? item->value : item_flag_value(item, "-isystem", true);
        /* gcc then ignores the -I. */
        if (directory && same_file(directory, include))
            return;
        strings_add(&later, item->origin ? directory : NULL);
    }
    struct tree ahead = {0};
    EACH_STRING (directory, later)
        if (!same_file(directory, include))
            EACH_STRING (name, directory_names(directory))
                if (path_exists(format("%s/%s", include, name)))
                    tree_add_link(&ahead, name, format("%s/%s", include, name));
    if (ahead.entries)
        strings_add(&flags->source, format("-I%s", tree_cached(ahead, "headers")));
    EACH_ENTRY (entry, ahead.entries)
        strings_add(&flags->source,
                    format("--system-header-prefix=%s%s", entry->key, *suffix_of(entry->key) ? "" : "/"));
}

void add_headers(struct clang_flags *flags)
{
    const char *include = flags->context->cuda.include;
    /* As a directory of ours, it would break the C++ library's #include_next. */
    if (!equal(include, "/usr/include")) {
        put_toolkit_ahead(flags);
        APPEND(&flags->source, "-isystem", include);
    }
    if (cccl_directory(include))
        APPEND(&flags->source, "-isystem", cccl_directory(include));
}

/* nvcc never runs the destructor of a __shared__ variable, and clang insists that it be empty.
   cuda::barrier's is not, so clang reads a copy of its header in which the body is a function of its own. The
   step on the device's IR then has the destructor's callers call that. */
void add_shared_barrier(struct clang_flags *flags)
{
    const char *include = flags->context->cuda.include;
    const char *header =
        first_file(paths_under(cccl_directory(include) ? cccl_directory(include) : include,
                               STRINGS("cuda/__barrier/barrier_block_scope.h", "cuda/std/__cuda/barrier.h",
                                       "cuda/std/detail/libcxx/include/__cuda/barrier.h")));
    const char *text = header && !strchr(header, ';') ? read_text(header, MEBIBYTE) : NULL;
    if (!after_marker(text, " ~barrier()"))
        return;
    text = replace_all(text, " ~barrier()",
                       " ~barrier() {} __attribute__((device, used)) void " BARRIER_DESTRUCTOR "()");
    APPEND(&flags->source, "-Xclang", "-remap-file", "-Xclang",
           format("%s;%s", header, file_cached("headers", "barrier.h", text)));
}

/* Those that the GPU has values of its own for, whatever the flags. */
#define TARGET_MACROS "__BIGGEST_ALIGNMENT__ __GCC_DESTRUCTIVE_SIZE __GCC_CONSTRUCTIVE_SIZE"

static bool is_useless(const char *line)
{
    return is_one_of(after_prefix(line, "#define "),
                     "__FLT* __DBL* __LDBL* __INT* __UINT* __cpp_* __ATOMIC_*");
}

static struct table *macros_with(const struct compiler *clang, struct strings flags)
{
    struct strings argv = strings_concat(compiler_argv(clang, true), flags);
    APPEND(&argv, "-w", "-E", "-dM", "-x", "c++", "-");
    struct captured answer = probe_run(argv, "", &(struct probe_reader){.is_useless = is_useless});
    if (answer.status != 0)
        return NULL;
    struct table *macros = NULL;
    EACH_STRING (line, strings_split(answer.text, "\n")) {
        const char *name = after_prefix(line, "#define ");
        if (name && strchr(name, ' '))
            table_add(&macros, slice(name, strcspn(name, " ")), strchr(name, ' ') + 1);
    }
    return macros;
}

/* nvcc preprocesses both sides with the host's flags, so that a type cannot differ between them. clang
   defines __OPTIMIZE__, __FAST_MATH__, __PIC__, _OPENMP and the like for each side by that side's own
   flags. */
void add_host_macros(struct clang_flags *flags)
{
    /* clang itself tells the device side of the host's -m flags. */
    struct strings host_flags = {0};
    const char *previous = NULL;
    EACH_STRING (flag, flags->source) {
        if (equal(previous, "-Xarch_host")
                ? !starts_with(flag, "-m")
                : is_one_of(flag, "-fPIC -fpic -fPIE -fpie -fno-PI* -fno-pi* -fopenmp "
                                  "-fopenmp=* -fopenmp-version=* -fno-openmp"))
            strings_add(&host_flags, flag);
        previous = flag;
    }
    const struct compiler *clang = flags->context->compiler;
    struct table *host = macros_with(clang, host_flags);
    struct table *device = macros_with(clang, STRINGS("-fno-pic", flags->has_device_debug ? "-O0" : "-O3"));
    if (!host || !device)
        return;
    EACH_ENTRY (macro, device)
        if (!equal(macro->value, table_get(host, macro->key)) || is_one_of(macro->key, TARGET_MACROS))
            strings_add(&flags->device_source, format("-U%s", macro->key));
    EACH_ENTRY (macro, host)
        if (!equal(macro->value, table_get(device, macro->key)) || is_one_of(macro->key, TARGET_MACROS))
            strings_add(&flags->device_source, format("-D%s=%s", macro->key, (const char *)macro->value));
}
