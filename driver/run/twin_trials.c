/* Runs twins and their originals on the same input. The working directory has the files of twin-trials/. */
#include "run/twins.h"

typedef const char *essence_of(const char *output);

/* What a command prints, and writes to the file `made`, with those programs emulated. */
static const char *outcome(const char *emulated, struct strings command, essence_of *essence)
{
    unlink("made");
    setenv(EMULATE_VARIABLE, emulated, 1);
    struct captured result = command_capture(command, "", NO_TIME_LIMIT);
    struct mapping made = map_file("made");
    return format("%d %jx %s", result.status, (uintmax_t)fingerprint(made.bytes, made.size),
                  essence(result.text));
}

/* Only `program` differs between the two runs. */
static bool agrees(const struct program *program, const char *emulated, struct strings command,
                   essence_of *essence)
{
    return equal(outcome(emulated, command, essence),
                 outcome(format("%s %s", emulated, base_name(program->path)), command, essence));
}

static const char *nothing(const char *output)
{
    (void)output;
    return "";
}

/* Without what names the build of the compiler. */
static const char *code(const char *output)
{
    struct strings lines = {0};
    EACH_STRING (line, strings_split(output, "\n"))
        if (!is_one_of(trimmed(line), ".ident* SEARCH_DIR*"))
            strings_add(&lines, line);
    return strings_join(lines, "\n");
}

static const char *macros_and_folders(const char *output)
{
    const char *folders = after_marker(output, "search starts here:");
    struct strings lines = {0};
    EACH_STRING (line, strings_split(folders, "\n"))
        if (is_one_of(line, "#define*") || (starts_with(line, " /") && is_directory(line + 1)))
            strings_add(&lines, *line == ' ' ? real_path(line + 1) : line);
    return strings_join(lines, "\n");
}

/* The commands of -###. One folder has many spellings, and a sysroot of / is none. Options for offloading
   count only with OpenMP, whose link differs as well. */
static const char *commands(const char *output)
{
    struct strings words = {0};
    EACH_STRING (line, strings_split(output, "\n"))
        EACH_STRING (word, strings_split(*line == ' ' ? line : "", " \"")) {
            const char *path = strchr(word, '/');
            const char *plain = path ? format("%.*s%s", (int)(path - word), word, real_path(path)) : word;
            if (starts_with(word, "-L"))
                strings_add_once(&words, plain);
            else if (!is_one_of(word, "--sysroot=/ -foffload-options=*"))
                strings_add(&words, ends_with(word, "as") ? "as" : plain);
        }
    return strings_join(words, " ");
}

static const char *differs(const struct program *program, const char *how)
{
    return format("%s\tits twin %s", program->path, how);
}

static const struct program *named(const struct program *programs, const char *pattern)
{
    EACH (const struct program, program, programs)
        if (matches_any(program->path, STRINGS(pattern)))
            return program;
    return NULL;
}

/* /usr/bin/TRIPLE-gcc-12 for /usr/lib/gcc/TRIPLE/12/cc1. */
static const char *driver_of(const struct program *part)
{
    const char *folder = directory_of(part->path);
    return format("/usr/bin/%s-gcc-%s", base_name(directory_of(folder)), base_name(folder));
}

static struct strings compile_with(const struct program *compiler)
{
    bool is_fortran = ends_with(compiler->path, "/f951");
    return STRINGS(driver_of(compiler), "-x",
                   is_fortran                          ? "f95"
                   : ends_with(compiler->path, "plus") ? "c++"
                                                       : "c",
                   is_fortran ? "trial.f90" : "trial.c", "-o", "-");
}

static const char *try_compiler(const struct program *compiler)
{
    struct strings command = compile_with(compiler);
    if (!agrees(compiler, "", strings_concat(command, STRINGS("-S", "-O3", "-g", "-fPIC")), code))
        return differs(compiler, "gives other code");
    if (!ends_with(compiler->path, "/f951") &&
        !agrees(compiler, "", strings_concat(command, STRINGS("-E", "-dM", "-Wp,-v")), macros_and_folders))
        return differs(compiler, "has other macros or header folders");
    return NULL;
}

/* Systems patch these in their own compiler, and not always in the cross one. All languages share that code.
 */
static void try_hardening(const struct program *cc1, const struct program *programs, struct strings *results)
{
    static const char *const flags[][2] = {{"-fstack-protector-strong", "-fstack-protector*"},
                                           {"-fstack-clash-protection", "-fstack-clash-protection"}};
    for (size_t i = 0; i < COUNT(flags); i++) {
        if (agrees(cc1, "",
                   strings_concat(compile_with(cc1), STRINGS("-S", "-O2", "-DHARDENED", flags[i][0])), code))
            continue;
        EACH (const struct program, program, programs) {
            if (!is_within(program->path, directory_of(cc1->path)))
                continue;
            if (program->role == AS_COMPILER)
                strings_add(results, format("%s\t%s", differs(program, "gives other code"), flags[i][1]));
            /* It takes the flags from the objects. */
            if (ends_with(program->path, "/lto1"))
                strings_add_once(results, differs(program, "gives other code for hardened objects"));
        }
    }
}

static bool runs_same_commands(const struct program *driver, const char *flag)
{
    const char *source = strstr(driver->path, "fortran") ? "trial.f90" : "trial.c";
    /* The twin is run directly, since -### is a question that always goes to the original. */
    struct strings flags = STRINGS("-###", "-save-temps", "-O2", "-g", source, flag);
    struct strings own = STRINGS("/bin/bash", "-c", "exec -a \"$0\" \"$@\"", driver->path, driver->twin);
    return equal(outcome("", strings_concat(own, flags), commands),
                 outcome("", strings_concat(STRINGS(driver->path), flags), commands));
}

/* A native gcc may be built for offloading, and then links more with OpenMP and OpenACC. */
static const char *try_driver(const struct program *driver)
{
    if (runs_same_commands(driver, "-fopenmp"))
        return NULL;
    const char *result = differs(driver, "runs other commands");
    return runs_same_commands(driver, NULL) ? format("%s\t-fopen*", result) : result;
}

static bool binutils_agree(const struct program *as, const struct program *programs)
{
    const struct program *cc1 = named(programs, "*/cc1");
    if (cc1)
        command_capture(STRINGS(driver_of(cc1), "-S", "-O2", "-g", "-fPIC", "trial.c"), "", NO_TIME_LIMIT);
    else
        write_text("trial.s", ".globl f\nf: nop\n.data\n.long f - .\n");
    bool is_same =
        agrees(as, "", STRINGS(as->path, "trial.s", "-o", "made"), code) && rename("made", "trial.o") == 0;
    EACH (const struct program, ld, programs)
        if (ld->role == AS_LINKER)
            is_same =
                is_same &&
                agrees(ld, "", STRINGS(ld->path, "-shared", "--build-id", "trial.o", "-o", "made"), code);
    return is_same;
}

static const char *package_of(const struct program *program)
{
    const char *rest = after_prefix(program->twin, TWINS "/packages/");
    return slice(rest, strcspn(rest, "/"));
}

static void add_whole_package(const struct program *member, const struct program *programs, const char *how,
                              struct strings *results)
{
    EACH (const struct program, program, programs)
        if (equal(package_of(program), package_of(member)))
            strings_add(results, differs(program, how));
}

struct strings twins_try(const struct program *candidates)
{
    struct strings results = {0};
    struct table *packages = NULL;
    EACH (const struct program, program, candidates) {
        if (program->role == AS_COMPILER)
            strings_add(&results, try_compiler(program));
        if (program->role == AS_COMPILER && ends_with(program->path, "/cc1"))
            try_hardening(program, candidates, &results);
        if (program->role == AS_DRIVER)
            strings_add(&results, try_driver(program));
        if (ends_with(program->path, "-as") && !binutils_agree(program, candidates))
            add_whole_package(program, candidates, "gives other files", &results);
        /* The rest are built from the same source, so it is enough that they start. */
        if (program->role == AS_TWIN && table_add(&packages, package_of(program), NULL) &&
            !agrees(program, "", STRINGS(program->path, "--help"), nothing))
            add_whole_package(program, candidates, "does not start", &results);
    }
    return results;
}
