#include "passes/cuda_library.h"

#include "probe/libraries.h"
#include "resolve/fetched_files.h"
#include "toolkit/choices.h"

const char *toolkit_shared_library(const struct toolkit *toolkit, const char *name)
{
    const struct cpu *cpu = build_platform().cpu;
    struct strings directories = toolkit_library_directories(toolkit);
    /* The wheels have no stub of the driver library, but a machine with a GPU has the library itself. */
    if (equal(name, "cuda"))
        APPEND(&directories, format("/usr/lib/%s", cpu->multiarch), "/usr/lib64");
    EACH_STRING (directory, directories) {
        const char *path = shared_library_in(directory, name);
        if (path && binary_cpu(path) == cpu)
            return path;
    }
    return NULL;
}

bool can_import_libraries(const struct context *context)
{
    struct platform platform = context->target->platform;
    return platform.cpu->bits == 64 && platform.os == OS_GLIBC;
}

struct cuda_library cuda_library_find(const struct context *context, const char *name, bool is_static)
{
    struct cuda_library library = {.name = name};
    EACH_STRING (directory, context->cuda.directories) {
        const char *path = is_static ? NULL : shared_library_in(directory, name);
        path = path ? path : library_in(STRINGS(directory), name, true);
        if (path && binary_cpu(path) == context->target->platform.cpu && !is_jetsons_libjpeg(path)) {
            library.real = path;
            return library;
        }
    }
    const char *own = is_static ? NULL : toolkit_shared_library(context->toolkit, name);
    if (!context->is_cross)
        library.real = own;
    else if (can_import_libraries(context))
        library.model = own;
    return library;
}

const char *cuda_library_file_name(struct cuda_library library)
{
    if (library.real && ends_with(library.real, ".a"))
        return base_name(library.real);
    const char *name = format("lib%s.so", library.name);
    const char *soname = library.model ? binary_soname(library.model) : "";
    return !soname || equal(soname, name) ? format("lib%s.import.so", library.name) : name;
}

const char *model_needed_by(const struct context *context, const char *model)
{
    const char *name = library_needed_by(library_name(model));
    const char *needed = name ? cuda_library_find(context, name, false).model : NULL;
    const char *soname = needed ? binary_soname(needed) : NULL;
    return soname && !strchr(soname, '/') ? needed : NULL;
}

void import_library_add(struct tree *tree, const struct context *context, const char *file, const char *model)
{
    const char *needed = model_needed_by(context, model);
    const char *soname = needed ? binary_soname(needed) : NULL;
    if (table_has(tree->entries, file))
        return;
    tree_add_bytes(tree, file, import_library(model, soname, context->linker));
    if (needed)
        import_library_add(tree, context, format(NEEDED_IMPORTS "/%s", soname), needed);
}

void cuda_library_add(struct tree *tree, const struct context *context, struct cuda_library library)
{
    if (library.real)
        tree_add_link(tree, cuda_library_file_name(library), library.real);
    else
        import_library_add(tree, context, cuda_library_file_name(library), library.model);
}

const char *device_runtime_for_nvlink(const struct context *context)
{
    const char *path = library_in(context->toolkit->tree.libraries, "cudadevrt", true);
    UT_string *archive =
        path && context->target->platform.cpu->bits == 64 ? read_file(path, 256 * MEBIBYTE) : NULL;
    if (!archive)
        return NULL;
    char *end = utstring_body(archive) + utstring_len(archive);
    Elf64_Ehdr header;
    for (char *at = utstring_body(archive);
         (at = memmem(at, (size_t)(end - at), ELFMAG, SELFMAG)) && (size_t)(end - at) >= sizeof header;
         at++) {
        memcpy(&header, at, sizeof header);
        if (header.e_machine == build_platform().cpu->machine && header.e_type == ET_REL)
            header.e_machine = (Elf64_Half)context->target->platform.cpu->machine;
        memcpy(at, &header, sizeof header);
    }
    struct tree tree = {0};
    tree_add_bytes(&tree, "libcudadevrt.a", archive);
    return tree_cached(tree, "libraries");
}

const char *cuda_libraries_advice(const struct context *context, const char *name)
{
    const char *part = part_of_library(name);
    bool is_fetched = equal(part, "runtime") && context->fetched.runtime;
    const char *source =
        context->target->cuda_source ? context->target->cuda_source : "the target's CUDA packages";
    if (context->target->sbsa_from && context->toolkit->version >= context->target->sbsa_from)
        source = replace_all(source, "cuda-cross-aarch64-", "cuda-cross-sbsa-");
    return format("get the real libraries with: %s%s"
                  "\n  fix: or name them with --cross-cuda-libs or --cross-sysroot",
                  is_fetched ? "" : fetch_or(context, part),
                  replace_all(source, "X-Y", replace_all(version_text(context->toolkit->version), ".", "-")));
}

struct strings runtime_system_libraries(const struct context *context)
{
    return context->target->platform.os == OS_GLIBC ? STRINGS("rt", "pthread", "dl") : NO_STRINGS;
}
