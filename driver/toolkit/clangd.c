/* A configuration with which clangd reads the commands of a build as we run them. */
#include "resolve/libc.h"
#include "toolkit/directory.h"

static const char *yaml_quoted(const char *word)
{
    return format("'%s'", replace_all(word, "'", "''"));
}

static const char *yaml_list(const char *key, struct strings words)
{
    return format("  %s: [%s]\n", key, strings_join(strings_mapped(words, yaml_quoted), ", "));
}

/* Those that the compiler searches, but for its own stddef.h and the like, of which clangd has a set. */
static struct strings system_header_flags(const struct context *context)
{
    struct strings directories = {0};
    EACH_STRING (flag, sysroot_header_flags(context, true))
        strings_add(&directories, strchr(flag, '/'));
    if (!directories.count)
        directories = context->compiler->include_directories;
    struct strings flags = STRINGS("-nostdlibinc");
    EACH_STRING (directory, directories) {
        const char *path = real_path(directory);
        if (strstr(path, "/c++/"))
            strings_add(&flags, format("-stdlib++-isystem%s", path));
        else if (!is_file(format("%s/stdarg.h", path)) && !ends_with(path, "/include-fixed"))
            strings_add(&flags, format("-idirafter%s", path));
    }
    return flags;
}

static bool clang_reads_alike(const struct nvcc_option *option)
{
    return is_one_of(option->short_name, "-x -c -o -O -g -w -v") ||
           (option->clang.treatment == TREAT_AS && starts_with(option->clang.pattern, option->short_name));
}

static struct strings nvcc_only_options(void)
{
    struct strings patterns = {0};
    for (const struct nvcc_option *option = nvcc_options; option < nvcc_options + OPTION_COUNT; option++)
        if (!clang_reads_alike(option))
            EACH_STRING (name, STRINGS(option->short_name, option->long_name)) {
                /* clang has a -G of its own, whose value clangd would remove with it. */
                strings_add_once(&patterns, equal(name, "-G") ? "-G*" : name);
                if (option->syntax != SYNTAX_FLAG)
                    strings_add_once(&patterns, format("%s=*", name));
            }
    return patterns;
}

static struct strings cuda_flags(const struct toolkit_directory *directory)
{
    const struct target *target = directory->target;
    struct gpu gpu = target->gpu.number ? target->gpu : toolkit_default_gpu(directory->context->toolkit);
    struct strings flags = STRINGS("-xcuda", format("--cuda-path=%s", directory->path),
                                   format("--cuda-gpu-arch=%s", gpu_name(gpu)), "--no-cuda-version-check",
                                   "-Wno-unknown-cuda-version");
    struct strings headers = strings_mapped(target->shims, shim_directory);
    if (cccl_directory(directory->context->cuda.include))
        strings_add(&headers, format("%s/include/cccl", directory->path));
    return strings_concat(flags, strings_wrapped("-isystem", headers, ""));
}

void export_clangd(struct tree *tree, struct toolkit_directory *directory)
{
    struct strings for_all =
        STRINGS(format("--target=%s", target_clang_triple(directory->target)), "-Qunused-arguments");
    if (directory->context->is_cross)
        strings_extend(&for_all, system_header_flags(directory->context));
    tree_add_text(tree, ".clangd",
                  format(NOTICE
                         "CompileFlags:\n%s"
                         "# What is left of a list in -Xcompiler, or of a flag for this machine's CPU.\n"
                         "Diagnostics:\n  Suppress: [drv_unknown_argument, "
                         "drv_unknown_argument_with_suggestion, drv_unsupported_opt_for_target]\n"
                         "---\nIf:\n  PathMatch: '.*\\.cuh?'\nCompileFlags:\n%s%s",
                         yaml_list("Add", for_all), yaml_list("Remove", nvcc_only_options()),
                         yaml_list("Add", cuda_flags(directory))));
}
