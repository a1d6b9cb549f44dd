/* What each front of a toolkit directory does. */
#include "base/relatives.h"
#include "commands/commands.h"
#include "run/board.h"
#include "run/emulator.h"
#include "run/run.h"
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

static bool is_users_own(const char *root, const char *path)
{
    return !is_one_of(path,
                      "/usr/include* /usr/lib* /usr/share* /usr/local/include* /usr/local/lib* /lib*") &&
           !path_exists(format("%s%s", root, path)) && path_exists(path);
}

static int run_pkg_config(const char *program, const char *root, struct strings arguments)
{
    struct captured answer =
        command_capture(strings_concat(STRINGS(program, "--silence-errors"), arguments), "", NO_TIME_LIMIT);
    if (answer.status || !strstr(answer.text, root))
        command_exec(&(struct command){.argv = strings_concat(STRINGS(program), arguments)});
    const char *rest = answer.text;
    for (const char *found; (found = strstr(rest, root));) {
        const char *path = found + strlen(root);
        size_t length = 0;
        while (path[length] && !strchr(BLANKS ",:", path[length]))
            length += path[length] == '\\' && path[length + 1] ? 2 : 1;
        bool is_own = is_users_own(root, replace_all(slice(path, length), "\\", ""));
        printf("%.*s", (int)((is_own ? found : path) - rest), rest);
        rest = path;
    }
    printf("%s", rest);
    return 0;
}

static const char *installed(const char *name)
{
    const char *program = find_program(name);
    if (!program)
        fail("cannot find the program '%s'\n  fix: install it", name);
    return program;
}

static _Noreturn void become(const char *name, struct strings arguments)
{
    command_exec(&(struct command){.argv = strings_concat(STRINGS(installed(name)), arguments)});
}

/* This machine's gcc and clang take their assembler and linker from PATH, where the target's now come first.
   gcc tells its tools in a variable. clang sets none, so only its name tells. */
static bool is_called_by_compiler(void)
{
    return getenv("COLLECT_GCC_OPTIONS") || starts_with(caller_name(), "clang");
}

/* Where the target has the same CPU, only the place tells. */
static bool is_this_machines(const struct front *front, const char *program)
{
    const struct cpu *cpu = binary_cpu(program);
    return !cpu || (cpu == build_platform().cpu &&
                    (!front->words.count || !equal(front->words.at[0], NO_QEMU) ||
                     is_one_of(real_path(program),
                               "/usr/bin/* /usr/local/bin/* /bin/* /snap/* */bin/python* */bin/cmake")));
}

static int run_for_build(const struct front *front, struct strings arguments)
{
    /* CMake also runs this machine's Python and scripts through the emulator. */
    const char *program =
        is_program(arguments.at[0]) ? absolute_path(arguments.at[0]) : installed(arguments.at[0]);
    if (is_this_machines(front, program))
        become(program, strings_after(arguments, 1));
    /* Meson's trial of nvcc asks for the GPU, and must only end well. */
    if (matches_any(base_name(program), STRINGS("sanitycheckcuda*", "sanity_check_for_cuda*")))
        return 0;
    if (environment(BOARD_VARIABLE))
        return run_program(&(struct command_line){
            .settings = {.cuda = front->directory, .on = environment(BOARD_VARIABLE), .exec = arguments}});
    if (front->words.count < 3)
        fail("%s cannot run here without qemu\n  fix: install the package qemu-user, or use --cross-on",
             program);
    become_emulated(front->words, program, arguments);
}

/* Meson 1.0 expects a dependency file beside each object, but does not ask nvcc for it. */
static _Noreturn void become_nvcc_for_meson(const struct front *front, struct strings arguments)
{
    const char *object = option_value(arguments, NULL, "-o");
    if (object && strings_contain(arguments, "-c") && !strings_contain(arguments, "-MF"))
        APPEND(&arguments, "-MD", "-MF", format("%s.d", object));
    become(format("%s/bin/nvcc", front->directory), arguments);
}

/* For CMake, as one of its lists: whose libraries each folder holds. A few files of each tell. */
static int print_owners(const struct cpu *cpu, struct strings folders)
{
    enum { SAMPLE = 16 };
    struct strings owners = {0};
    EACH_STRING (folder, folders) {
        const char *owner = "nobody";
        size_t judged = 0;
        EACH_STRING (name, directory_names(folder)) {
            bool is_library = starts_with(name, "lib") && (strstr(name, ".so") || ends_with(name, ".a"));
            const struct cpu *its =
                is_library && judged < SAMPLE ? binary_cpu(format("%s/%s", folder, name)) : NULL;
            judged += its != NULL;
            if (its && !equal(owner, "target"))
                owner = its == cpu ? "target" : "other";
        }
        strings_add(&owners, owner);
    }
    printf("%s", strings_join(owners, ";"));
    return 0;
}

/* pkg-config puts the sysroot before every path, also those of the user's own prefix outside it. */
int run_front(const char *path, struct strings arguments)
{
    const struct front *front = front_read(path);
    const char *job = front->job;
    struct strings words = front->words;
    if (equal(job, "nvcc"))
        return run_as_nvcc(strings_concat(
            strings_concat(STRINGS(own_path(), format("--cross-cuda=%s", front->directory)), words),
            arguments));
    if (is_one_of(job, "ld binary-tool") && is_called_by_compiler() && find_program(base_name(path)))
        become(base_name(path), arguments);
    if (is_one_of(job, "cc c++") || (is_one_of(job, "fortran ld") && words.count))
        return run_as_gcc(front, arguments);
    if (equal(job, "binary-tool") && words.count)
        become(words.at[0], arguments);
    if (equal(job, "native")) {
        build_leave();
        become(base_name(path), arguments);
    }
    if (is_one_of(job, "cmake meson cargo uv uvx conan"))
        become_build_tool(front, installed(job), arguments);
    if (equal(job, "nvcc-for-meson"))
        become_nvcc_for_meson(front, arguments);
    if (equal(job, "emulator") && arguments.count)
        return run_for_build(front, arguments);
    if (equal(job, "pkg-config") && words.count == 2)
        return run_pkg_config(words.at[0], words.at[1], arguments);
    if (equal(job, "nvidia-smi"))
        return answer_gpu_query(&choices_of(front)->target, arguments);
    if (equal(job, "check-wheel") && arguments.count)
        return check_new_wheel(front, arguments.at[0]);
    if (equal(job, "library-owners"))
        return print_owners(choices_of(front)->target.platform.cpu, arguments);
    /* The toolchain files of format 3 ask this. */
    if (equal(job, "is-foreign") && arguments.count)
        return binary_is_foreign(arguments.at[0], choices_of(front)->target.platform.cpu) ? 0 : 1;
    front_fail_damaged(front);
}
