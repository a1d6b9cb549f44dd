#include "probe/toolkit.h"

#include "cmdline/options.h"
#include "probe/cache.h"
#include "probe/libraries.h"
#include "target/release.h"

#define DEBIAN_NVCC "/lib/nvidia-cuda-toolkit/bin/nvcc"

static bool is_real_nvcc(const char *path)
{
    return ends_with(path, DEBIAN_NVCC) ||
           (ends_with(path, "/nvcc") && path_exists(format("%s.profile", path)) &&
            !same_file(path, own_path()));
}

/* Follows links and wrapper scripts. Null if they lead back to us. */
static const char *behind_wrappers(const char *path)
{
    if (is_real_nvcc(path))
        return path;
    if (is_real_nvcc(real_path(path)))
        return real_path(path);
    if (same_file(path, own_path()))
        return NULL;
    struct captured dry_run = probe_run(STRINGS(path, "--dryrun", "-E", "-x", "cu", "/dev/null"), "", NULL);
    if (strstr(dry_run.text, PROBE_VARIABLE))
        return NULL;
    const char *here = after_marker(dry_run.text, "#$ _HERE_=");
    const char *real = here ? absolute_path(format("%s/nvcc", first_line(here))) : path;
    return is_real_nvcc(real) && is_program(real) ? real : path;
}

static const char *find_nvcc(const char *place)
{
    static const char *const patterns[] = {
        &DEBIAN_NVCC[1],
        ("usr" DEBIAN_NVCC),
        "bin/nvcc",
        "nvcc",
        "nvidia/cu*/bin/nvcc",
        "cu[0-9]*/bin/nvcc",
        "lib/python3*/site-packages/nvidia/cu*/bin/nvcc",
    };
    /* Debian's own wrapper, and its /usr/lib/cuda, which has no nvcc in it. */
    if (ends_with(place, "/usr/bin/nvcc") || ends_with(place, "/usr/lib/cuda")) {
        const char *debian = format("%s" DEBIAN_NVCC, directory_of(directory_of(place)));
        if (is_program(debian))
            return debian;
    }
    if (is_program(place))
        return behind_wrappers(place);
    for (size_t i = 0; i < COUNT(patterns); i++) {
        struct strings matches = paths_matching(place, patterns[i]);
        if (matches.count && is_program(matches.at[0]))
            return behind_wrappers(matches.at[0]);
    }
    return NULL;
}

static struct cuda_tree tree_around(const char *nvcc)
{
    const struct cpu *cpu = build_platform().cpu;
    struct strings folders =
        STRINGS(cpu->machine == EM_AARCH64 ? "sbsa-linux" : NULL, format("%s-linux", cpu->name));
    if (ends_with(nvcc, DEBIAN_NVCC))
        return cuda_tree_at(slice(nvcc, strlen(nvcc) - strlen(DEBIAN_NVCC)), LAYOUT_DEBIAN, build_platform(),
                            folders);
    return cuda_tree_at(directory_of(directory_of(nvcc)), LAYOUT_FLAT, build_platform(), folders);
}

void toolkit_read_banner(struct toolkit *toolkit, const char *text)
{
    toolkit->version = version_parse(after_marker(text, "release "));
    const char *full = after_marker(text, format(", V%s.", version_text(toolkit->version)));
    toolkit->build = leading_number(full);
}

void toolkit_read_gpus(struct toolkit *toolkit, const char *text)
{
    struct strings words = strings_split(text, BLANKS "',.");
    struct gpu gpu;
    EACH_STRING (word, words)
        if (gpu_parse(word, &gpu) && gpu.form == GPU_SASS && !gpu.suffix)
            gpu_list_add(&toolkit->gpus, gpu);
}

/* The newest version that a line such as "#if __GNUC__ > 11" lets through, or 0. */
static int limit_in(const char *line, const char *major_macro, const char *minor_macro)
{
    const char *major = after_marker(line, format("%s >", major_macro));
    if (!starts_with(line, "#if") || !major)
        return 0;
    if (*major == '=')
        return VERSION(leading_number(trimmed(major + 1)), 0) - 1;
    const char *minor = after_marker(line, format("%s > ", minor_macro));
    return VERSION(leading_number(trimmed(major)), minor ? leading_number(minor) % 1000 : 999);
}

void toolkit_read_limits(struct toolkit *toolkit, const char *text)
{
    for (const char *error = text; (error = strstr(error, "\n#error")); error++) {
        const char *line = error;
        while (line > text && strchr("\r\n", line[-1]))
            line--;
        while (line > text && line[-1] != '\n')
            line--;
        line = first_line(line);
        /* Other vendors' clangs come first in the file, so the last limit is the one. */
        int gcc = limit_in(line, "__GNUC__", "__GNUC_MINOR__");
        int clang = limit_in(line, "__clang_major__", "__clang_minor__");
        toolkit->newest_gcc = gcc > 0 ? gcc : toolkit->newest_gcc;
        toolkit->newest_clang = clang > 0 ? clang : toolkit->newest_clang;
    }
}

static void read_host_config(struct toolkit *toolkit)
{
    EACH_STRING (path, paths_under(toolkit->tree.include, STRINGS("crt/host_config.h", "host_config.h"))) {
        const UT_string *text = toolkit->newest_gcc ? NULL : read_file(path, MEBIBYTE);
        if (text)
            toolkit_read_limits(toolkit, utstring_body(text));
    }
}

/* Of the help, only the headings and the names of GPUs are read. */
static bool is_prose(const char *line)
{
    return !starts_with(line, "--") && !starts_with(trimmed(line), "(-") && !strstr(line, "sm_");
}

const struct toolkit *toolkit_at(const char *place)
{
    struct toolkit *toolkit = NEW(struct toolkit);
    toolkit->nvcc = find_nvcc(absolute_path(place));
    if (!toolkit->nvcc)
        return NULL;
    toolkit->tree = tree_around(toolkit->nvcc);
    toolkit->library_names = NEW(struct table *);

    const char *banner = probe_run(STRINGS(toolkit->nvcc, "--version"), "", NULL).text;
    toolkit_read_banner(toolkit, banner);
    if (!toolkit->version)
        fail("%s --version names no CUDA release (it says: %s)"
             "\n  fix: name a working toolkit with --cross-cuda=DIR",
             toolkit->nvcc, first_line(banner));
    const char *help =
        probe_run(STRINGS(toolkit->nvcc, "--help"), "", &(struct probe_reader){.is_useless = is_prose}).text;
    toolkit->options = help_parse(help);
    const char *standards = after_marker(help, "--std {");
    toolkit->standards = strings_split(standards ? slice(standards, strcspn(standards, "}")) : "c++11", "|");
    /* Old toolkits list their GPUs only among the values that their help allows. */
    if (release_has(toolkit->version, LISTS_GPU_CODE))
        toolkit_read_gpus(toolkit, probe_run(STRINGS(toolkit->nvcc, "--list-gpu-code"), "", NULL).text);
    else
        toolkit_read_gpus(toolkit, help);
    read_host_config(toolkit);
    return toolkit;
}

int toolkit_newest_compiler(const struct toolkit *toolkit, bool is_clang)
{
    if (!toolkit)
        return 0;
    return is_clang ? toolkit->newest_clang : toolkit->newest_gcc;
}

bool toolkit_has_option(const struct toolkit *toolkit, const char *name)
{
    return toolkit && table_has(toolkit->options, name);
}

bool toolkit_takes_option(const struct toolkit *toolkit, const char *long_name)
{
    if (toolkit_has_option(toolkit, long_name))
        return true;
    const char *key = format("option\n%s\n%s", toolkit->nvcc, long_name);
    const char *recalled = cache_get_text(key);
    if (recalled)
        return !*recalled;
    const char *answer = command_capture(STRINGS(toolkit->nvcc, long_name), "", PROBE_SECONDS).text;
    return !*cache_put_text(key, strstr(answer, "Unknown option") ? answer : "", STRINGS(toolkit->nvcc));
}

struct strings toolkit_version_macros(const struct toolkit *toolkit)
{
    return STRINGS(format("-D__CUDACC_VER_MAJOR__=%d", VERSION_MAJOR(toolkit->version)),
                   format("-D__CUDACC_VER_MINOR__=%d", VERSION_MINOR(toolkit->version)),
                   format("-D__CUDACC_VER_BUILD__=%d", toolkit->build));
}

struct gpu toolkit_default_gpu(const struct toolkit *toolkit)
{
    struct gpu oldest = toolkit->gpus ? toolkit->gpus->gpu : (struct gpu){GPU_SASS, 52, 0};
    if (release_has(toolkit->version, DEFAULTS_TO_SM_52) && oldest.number < 52)
        oldest.number = 52;
    return oldest;
}

struct gpu_list *toolkit_native_gpus(const struct toolkit *toolkit)
{
    struct gpu_list *gpus = NULL;
    const char *query = toolkit_tool(toolkit, "__nvcc_device_query");
    struct captured answer =
        query ? command_capture(STRINGS(query), "", PROBE_SECONDS) : (struct captured){1, ""};
    struct strings numbers = strings_split(answer.status ? "" : answer.text, BLANKS ",");
    struct gpu gpu;
    EACH_STRING (number, numbers)
        if (gpu_parse(format("sm_%s", number), &gpu))
            gpu_list_add(&gpus, gpu);
    if (!gpus)
        gpu_list_add(&gpus, toolkit_default_gpu(toolkit));
    return gpus;
}

const char *toolkit_tool(const struct toolkit *toolkit, const char *name)
{
    struct strings paths = STRINGS(format("%s/%s", directory_of(toolkit->nvcc), name),
                                   format("%s/bin/%s", toolkit->tree.root, name),
                                   format("%s/nvvm/bin/%s", toolkit->tree.root, name));
    EACH_STRING (path, paths)
        if (path_exists(path))
            return path;
    return NULL;
}

/* In a conda prefix and in /usr, other packages' programs lie beside the toolkit's. */
static bool is_named_like_a_tool(const char *name)
{
    return is_one_of(name,
                     "cu* nv* __nv* ptx* tile* ncu* nsys* compute-sanitizer bin2c fatbinary filehash crt") &&
           !is_one_of(name, "cut curl* cups* curve* cue* cucumber* cu nvim* nvme* nvi nvm nvidia-* ptx");
}

struct strings toolkit_tool_names(const struct toolkit *toolkit)
{
    const char *root = toolkit->tree.root;
    bool is_shared = toolkit->tree.layout == LAYOUT_DEBIAN || is_one_of(root, "/usr /usr/local") ||
                     paths_matching(root, "conda-meta").count || paths_matching(root, "bin/*-conda-*").count;
    struct strings names = {0};
    EACH_STRING (directory, STRINGS(directory_of(toolkit->nvcc), format("%s/bin", root)))
        EACH_STRING (name, directory_names(directory))
            /* nvcc puts that directory first on PATH, so a link to the host's gcc would be taken for the
               target's. */
            if ((!is_shared || is_named_like_a_tool(name)) &&
                !is_one_of(name, "nvcc* gcc g++ cc c++ clang clang++"))
                strings_add_once(&names, name);
    return names;
}

const char *toolkit_misplaced_nvvm(const struct toolkit *toolkit)
{
    if (toolkit->tree.layout == LAYOUT_DEBIAN ||
        path_exists(format("%s/nvvm/lib64/libnvvm.so", toolkit->tree.root)))
        return NULL;
    const char *found = NULL;
    EACH_STRING (directory, strings_concat(STRINGS(format("%s/nvvm/lib64", toolkit->tree.root)),
                                           toolkit->tree.libraries))
        found = found ? found : shared_library_in(directory, "nvvm");
    return found;
}

const char *toolkit_libdevice(const struct toolkit *toolkit)
{
    return toolkit->tree.layout == LAYOUT_DEBIAN
               ? format("%s/lib/nvidia-cuda-toolkit/libdevice", toolkit->tree.root)
               : format("%s/nvvm/libdevice", toolkit->tree.root);
}

const struct toolkit *toolkit_with(const struct toolkit *toolkit, struct strings libraries)
{
    struct toolkit *more = COPY(struct toolkit, toolkit);
    EACH_STRING (root, libraries) {
        const char *include = format("%s/include", root);
        const char *lib = format("%s/lib", root);
        strings_add(&more->more_includes, is_directory(include) ? include : NULL);
        strings_add(&more->more_libraries, is_directory(lib) ? lib : root);
    }
    return more;
}

struct strings toolkit_library_directories(const struct toolkit *toolkit)
{
    return with_stubs(strings_concat(toolkit->more_libraries, toolkit->tree.libraries));
}

bool toolkit_profile_names(const struct toolkit *toolkit, const char *directory)
{
    const char *rest =
        toolkit->tree.layout == LAYOUT_FLAT ? after_prefix(directory, toolkit->tree.root) : NULL;
    return rest && after_marker(read_text(format("%s.profile", toolkit->nvcc), MEBIBYTE),
                                format("\"-L$(TOP)%s\"", rest));
}

static struct table *shared_library_names(const struct toolkit *toolkit)
{
    struct table *names = NULL;
    table_add(&names, "cudart", NULL); /* so that the table is never empty, and is filled only once */
    /* Debian's directory holds the whole system's libraries. */
    struct strings directories = toolkit->tree.layout == LAYOUT_DEBIAN ? with_stubs(toolkit->more_libraries)
                                                                       : toolkit_library_directories(toolkit);
    EACH_STRING (directory, directories)
        EACH_STRING (file, directory_names(directory))
            if (is_named_like_nvidias_library(library_name(file)) && !ends_with(file, ".a"))
                table_add(&names, library_name(file), NULL);
    return names;
}

bool toolkit_owns_library(const struct toolkit *toolkit, const char *name)
{
    if (is_toolkit_library(name))
        return true;
    if (!name || !toolkit)
        return false;
    if (toolkit->tree.layout == LAYOUT_DEBIAN && library_named(name) &&
        shared_library_in(toolkit->tree.libraries.at[0], name))
        return true;
    if (!*toolkit->library_names)
        *toolkit->library_names = shared_library_names(toolkit);
    return table_has(*toolkit->library_names, name);
}

bool is_nvidias_library(const struct toolkit *toolkit, const char *path)
{
    return library_named(library_name(path)) || toolkit_owns_library(toolkit, library_name(path));
}

struct gpu toolkit_name_for_gpu(const struct toolkit *toolkit, struct gpu gpu)
{
    if (!gpu_list_has(toolkit->gpus, gpu.number) && gpu_list_has(toolkit->gpus, gpu_other_number(gpu.number)))
        gpu.number = gpu_other_number(gpu.number);
    return gpu;
}
