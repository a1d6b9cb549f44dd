#include "probe/compiler.h"

#include "probe/cache.h"
#include "target/cpu_features.h"

/* Compilers before gcc 5 lack __has_include, but always came with a libc. */
static const char probe_source[] = "#ifdef NVCC_CROSS_NO_HEADERS\n"
                                   "#elif !defined __has_include\n"
                                   "#include <limits.h>\n"
                                   "#elif __has_include(<features.h>)\n"
                                   "#include <features.h>\n"
                                   "#define NVCC_CROSS_HAS_LIBC 1\n"
                                   "#endif\n";

static const char *macro(const char *output, const char *name)
{
    /* strstr would stop at every line, as all start alike. */
    const char *start = format("#define %s ", name);
    const char *found = memmem(output, strlen(output), start, strlen(start));
    return found ? found + strlen(start) : NULL;
}

static int macro_version(const char *output, const char *major, const char *minor)
{
    return VERSION(leading_number(macro(output, major)), leading_number(macro(output, minor)) % 1000);
}

static enum os os_in(const char *output, const struct compiler *compiler)
{
    if (macro(output, "_WIN32") || macro(output, "__CYGWIN__"))
        return OS_WINDOWS;
    if (macro(output, "__ANDROID__"))
        return OS_ANDROID;
    if (macro(output, "__QNX__"))
        return OS_QNX;
    if (!macro(output, "__linux__"))
        return OS_OTHER;
    /* musl defines no macro of its own. */
    bool is_other_libc = macro(output, "NVCC_CROSS_HAS_LIBC") && !compiler->glibc;
    return is_other_libc || strstr(compiler->triple, "musl") ? OS_MUSL : OS_GLIBC;
}

static struct strings search_list(const char *output)
{
    struct strings directories = {0};
    const char *line = after_marker(output, "#include <...> search starts here:\n");
    for (; line && *line == ' '; line = after_marker(line, "\n"))
        strings_add(&directories, first_line(line + 1));
    return directories;
}

void compiler_read_probe(struct compiler *compiler, const char *output)
{
    const char *triple = after_marker(output, "\nTarget: ");
    compiler->triple = triple ? first_line(triple) : "an unnamed system";
    compiler->is_clang = macro(output, "__clang__") != NULL;
    compiler->version = compiler->is_clang ? macro_version(output, "__clang_major__", "__clang_minor__")
                                           : macro_version(output, "__GNUC__", "__GNUC_MINOR__");
    compiler->has_unsigned_char = macro(output, "__CHAR_UNSIGNED__") != NULL;

    compiler->standard = leading_number(macro(output, "__cplusplus")) / 100 % 100;
    compiler->glibc = macro_version(output, "__GLIBC__", "__GLIBC_MINOR__");
    compiler->include_directories = search_list(output);

    struct platform *platform = &compiler->platform;
    platform->os = os_in(output, compiler);
    platform->cpu = NULL;
    bool is_big_endian = macro(output, "__BIG_ENDIAN__") != NULL;
    int pointer_bits = 8 * leading_number(macro(output, "__SIZEOF_POINTER__"));
    for (const struct cpu *cpu = cpus; cpu->name && !is_big_endian; cpu++)
        if (macro(output, cpu->macro) && (!pointer_bits || pointer_bits == cpu->bits))
            platform->cpu = cpu;
    platform->is_soft_float =
        platform_is_linux(*platform) && macro(output, "__ARMEL__") && !macro(output, "__ARM_PCS_VFP");
}

/* A wrapper or a symlink can stay as it is while the compiler or the libc behind it is upgraded. */
static struct strings dependencies_in(const char *output)
{
    const char *driver = after_marker(output, "COLLECT_GCC=");
    struct strings files = STRINGS(driver ? find_program(first_line(driver)) : NULL);
    const char *gcc_proper = after_marker(output, "\n /");
    const char *clang_proper = after_marker(output, "\n \"/");
    if (clang_proper)
        strings_add(&files, slice(clang_proper - 1, 1 + strcspn(clang_proper, "\"")));
    else if (gcc_proper)
        strings_add(&files, slice(gcc_proper - 1, 1 + strcspn(gcc_proper, " \n")));
    return strings_concat(files, strings_wrapped("", search_list(output), "/features.h"));
}

static bool is_useless(const char *line)
{
    return is_one_of(
        after_prefix(line, "#define "),
        "__FLT* __DBL* __LDBL* __DEC* __BFLT* __INT* __UINT* __cpp_* __GCC_* __USE_* __ATOMIC_*");
}

static struct strings argv_with(const struct compiler *compiler, const char *driver)
{
    return strings_concat(strings_concat(compiler->launcher, STRINGS(driver)), compiler->flags);
}

static const char *complaint(const char *output)
{
    struct strings lines = strings_split(output, "\r\n");
    EACH_STRING (line, lines)
        if (strstr(line, "error: "))
            return after_marker(line, "error: ");
    return lines.count ? strings_last(lines) : "it printed nothing";
}

const struct compiler *compiler_probe(struct compiler how, struct strings extra)
{
    struct compiler *compiler =
        BOXED(struct compiler, .launcher = how.launcher, .path = how.path, .flags = how.flags);
    struct strings argv = strings_concat(argv_with(compiler, compiler->path), extra);
    /* With a sysroot we give the compiler its own search list again, and that must not hold the variables'
       folders. */
    if (is_one_of(strings_last(extra), "--sysroot=*") &&
        (environment("CPATH") || environment("CPLUS_INCLUDE_PATH")))
        argv = strings_concat(STRINGS("/usr/bin/env", "-u", "CPATH", "-u", "CPLUS_INCLUDE_PATH"), argv);
    APPEND(&argv, "-E", "-dM", "-v", "-x", "c++", "-");
    struct captured output =
        probe_run(argv, probe_source, &(struct probe_reader){dependencies_in, is_useless});
    if (output.status != 0 || !strstr(output.text, "#define "))
        compiler->problem = complaint(output.text);
    else
        compiler_read_probe(compiler, output.text);
    return compiler;
}

/* A -f flag can also fail for a file that it names, as -fprofile-use does, and that may be there next
   time. */
static bool is_rejection(const char *flag, const char *complaint)
{
    EACH_STRING (phrase, STRINGS("unrecognized", "unknown", "unsupported", "not supported", "invalid",
                                 "unused", "this target", "no option", "should be"))
        if (strstr(complaint, phrase) && !strstr(complaint, "profile"))
            return true;
    return starts_with(flag, "-m");
}

bool compiler_takes_flag(const struct compiler *compiler, const char *flag)
{
    const char *key = format("takes\n%s\n%s\n%s", compiler_text(compiler), compiler->triple, flag);
    const char *recalled = cache_get_text(key);
    if (recalled)
        return !*recalled;
    struct strings argv = argv_with(compiler, compiler->path);
    APPEND(&argv, flag, "-Werror", "-fsyntax-only", "-x", "c++", "-");
    struct captured output = command_capture(argv, "", PROBE_SECONDS);
    if (output.status > 1 || (output.status && !is_rejection(flag, complaint(output.text))))
        return true;
    cache_put_text(key, output.status ? complaint(output.text) : "", STRINGS(compiler->path));
    return !output.status;
}

const char *compiler_driver(const char *path, bool is_for_cxx)
{
    static const char *const pairs[][2] = {
        {"clang", "clang++"}, {"gcc", "g++"}, {"qcc", "q++"}, {"mpicc", "mpicxx"}, {"cc", "c++"},
    };
    const char *name = base_name(path);
    for (size_t i = 0; i < COUNT(pairs); i++) {
        bool is_cxx = strstr(name, pairs[i][1]) != NULL;
        if (!is_cxx && !strstr(name, pairs[i][0]))
            continue;
        const char *other =
            format("%s/%s", directory_of(path), replace_all(name, pairs[i][is_cxx], pairs[i][is_for_cxx]));
        return is_cxx != is_for_cxx && is_program(other) ? other : path;
    }
    return path;
}

struct strings compiler_argv(const struct compiler *compiler, bool is_for_cxx)
{
    return argv_with(compiler, compiler_driver(compiler->path, is_for_cxx));
}

/* Not cached: the answer changes whenever a library or a tool is installed. */
static const char *ask(const struct compiler *compiler, struct strings flags, const char *question)
{
    struct strings argv = strings_concat(argv_with(compiler, compiler->path), flags);
    strings_add(&argv, question);
    struct captured answer = command_capture(argv, "", PROBE_SECONDS);
    return answer.status == 0 ? first_line(answer.text) : "";
}

const char *compiler_program(const struct compiler *compiler, const char *name)
{
    return find_program(ask(compiler, NO_STRINGS, format("-print-prog-name=%s", name)));
}

const char *compiler_file(const struct compiler *compiler, struct strings flags, const char *name)
{
    const char *path = ask(compiler, flags, format("-print-file-name=%s", name));
    return *path == '/' && path_exists(path) ? path : NULL;
}

const char *compiler_text(const struct compiler *compiler)
{
    const char *command = strings_join(argv_with(compiler, compiler->path), " ");
    return compiler->version ? format("%s (%s %s)", command, compiler->is_clang ? "clang" : "gcc",
                                      version_text(compiler->version))
                             : command;
}

unsigned compiler_cpu_features(const struct compiler *compiler, struct strings flags)
{
    struct strings argv = strings_concat(argv_with(compiler, compiler->path), flags);
    APPEND(&argv, "-E", "-P", "-x", "c++", "-");
    UT_string *source = buffer_new();
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        buffer_add(source,
                   format("#ifdef %s\nfeature_%s_\n#endif\n", cpu_features[i].macro, cpu_features[i].name));
    struct captured output = probe_run(argv, utstring_body(source), NULL);
    unsigned features = 0;
    for (size_t i = 0; i < FEATURE_COUNT && output.status == 0; i++)
        features |= (unsigned)(strstr(output.text, format("feature_%s_", cpu_features[i].name)) != NULL) << i;
    return features;
}
