/* Stands between nvcc and cudafe++, cicc, fatbinary or nvlink in a build that is to be reproducible. */
#include "backend/nvcc/lowering.h"
#include "backend/plan.h"
#include "cmdline/prefix_map.h"

#include <inttypes.h>

#define ANY_DIRECTORY "/proc/self/cwd"

/* Without the line markers, and with the paths of __FILE__ mapped. */
static uint64_t fingerprint_of_code(const char *path, struct strings maps)
{
    const UT_string *text = read_file(path, SIZE_MAX);
    if (!text)
        fail("cannot read %s: %s", path, strerror(errno));
    uint64_t sum = 0;
    for (const char *line = utstring_body(text), *end; *line; line = end + (*end != 0)) {
        end = starts_with(line, "# ") ? strchrnul(line, '\n') : line + strcspn(line, "\n\"");
        const char *mapped = *line == '/' ? path_mapped(maps, slice(line, (size_t)(end - line))) : NULL;
        if (end > line && !starts_with(line, "# "))
            sum = sum * 31 +
                  (mapped ? fingerprint(mapped, strlen(mapped)) : fingerprint(line, (size_t)(end - line)));
    }
    return sum;
}

/* The id goes into the names of a file's static kernels and variables. The front end would make it from the
   source's real path, and from the time and its process id if the file exports nothing. Told to make none, it
   reads ours. */
static bool supply_module_id(struct strings command, struct strings maps)
{
    const char *file = option_value(command, NULL, "--module_id_file_name");
    const char *source = option_value(command, NULL, "--orig_src_file_name");
    const char *input = NULL;
    EACH_STRING (word, command)
        input = is_one_of(suffix_of(word), ".ii .cup") && *word != '-' ? word : input;
    if (!strings_contain(command, "--gen_module_id_file") || !file || !source || !input)
        return false;
    char *name = (char *)format("%s", base_name(source));
    for (char *c = name; *(c += strspn(c, ALPHANUMERIC));)
        *c++ = '_';
    const char *identity = environment(IDENTITY_VARIABLE);
    const char *text = format("%s\n%s\n%" PRIx64, path_mapped(maps, source), identity ? identity : "",
                              fingerprint_of_code(input, maps));
    uint64_t sum = fingerprint(text, strlen(text));
    write_text(file, format("_%08" PRIx32 "_%zu_%s_%08" PRIx32, (uint32_t)(sum >> 32), strlen(name), name,
                            (uint32_t)sum));
    return true;
}

/* The fatbin of a compile names its source, and that of a link its inputs, each followed by a blank. */
static const char *with_mapped_ident(const char *word, struct strings maps)
{
    const char *ident = after_prefix(word, "--ident=");
    if (!ident || !ends_with(ident, " "))
        return ident ? format("--ident=%s", path_mapped(maps, ident)) : word;
    UT_string *text = buffer_new();
    for (const char *rest = ident; *rest;) {
        rest = path_mapped(maps, rest);
        size_t length = strcspn(rest, " ") + 1;
        buffer_add_bytes(text, rest, length);
        rest += length;
    }
    return format("--ident=%s", utstring_body(text));
}

static const char *as_in_ptx(const char *text)
{
    UT_string *result = buffer_new();
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        buffer_add(result, format(*c > '~' ? "\\%03o" : "%c", *c));
    return utstring_body(result);
}

/* cicc has no prefix map, and gives the whole path of each file in the lines  .file N "PATH". */
static void map_ptx_files(const char *path, struct strings maps)
{
    const char *rest = read_text(path, SIZE_MAX);
    UT_string *mapped = buffer_new();
    for (const char *name; (name = after_marker(rest, "\n\t.file\t")) && (name = after_marker(name, "\""));) {
        buffer_add_bytes(mapped, rest, (size_t)(name - rest));
        rest = name + strcspn(name, "\"");
        buffer_add(mapped, path_mapped(maps, slice(name, (size_t)(rest - name))));
    }
    if (utstring_len(mapped))
        write_text(path, format("%s%s", utstring_body(mapped), rest));
}

/* nvlink records its -L in the cubin, but not what it is told in the environment. */
static _Noreturn void exec_nvlink(struct strings command)
{
    struct strings argv = {0};
    struct strings directories = {0};
    EACH_STRING (word, command) {
        const char *directory = after_prefix(word, "-L");
        if (directory && (!*directory || strchr(directory, ':')))
            command_exec(&(struct command){.argv = command});
        strings_add(directory ? &directories : &argv, directory ? directory : word);
    }
    strings_add(&directories, environment("LIBRARY_PATH"));
    command_exec(&(struct command){argv, STRINGS(format("LIBRARY_PATH=%s", strings_join(directories, ":")))});
}

int stable_tool(struct strings command)
{
    if (equal(base_name(command.at[0]), "nvlink"))
        exec_nvlink(command);
    struct strings maps = strings_split(environment(PREFIX_MAPS_VARIABLE), "\n");
    bool has_id = supply_module_id(command, maps);
    /* Under -G, this becomes the name of the compilation unit. */
    const char *unit =
        strings_contain(command, "-g") ? option_value(command, NULL, "--orig_src_file_name") : NULL;
    struct command tool = {0};
    EACH_STRING (word, command)
        strings_add(&tool.argv, has_id && equal(word, "--gen_module_id_file")
                                    ? NULL
                                    : with_mapped_ident(word == unit ? path_mapped(maps, word) : word, maps));
    /* Debug information, LTO code and Tile code hold the working directory where it cannot be rewritten. cicc
       takes any true name for that from PWD. */
    const char *directory = mapped_directory(maps);
    if (directory) {
        strings_add(&tool.environment, "PWD=" ANY_DIRECTORY);
        strings_add(&maps, format(ANY_DIRECTORY "=%s", directory));
    }
    const char *output = option_value(command, NULL, "-o");
    bool has_lines = strings_contain(command, "-generate-line-info") || strings_contain(command, "-g");
    if (!maps.count || !output || !has_lines)
        command_exec(&tool);
    int status = command_run(&tool);
    if (status == 0 && is_file(output))
        map_ptx_files(output, strings_concat(maps, strings_mapped(maps, as_in_ptx)));
    return status;
}
