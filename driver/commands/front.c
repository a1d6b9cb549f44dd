/* What each front of a toolkit directory does. */
#include "base/diag.h"
#include "base/paths.h"
#include "commands/commands.h"
#include "probe/binary.h"
#include "probe/caller.h"

static _Noreturn void become(const char *name, struct strings arguments, struct strings environment)
{
    const char *program = find_program(name);
    if (!program)
        fail("cannot find the program '%s'; install it", name);
    command_exec(&(struct command){strings_concat(STRINGS(program), arguments), environment});
}

/* This machine's gcc and clang take their assembler and linker from PATH, where the target's now come
   first. */
static _Noreturn void become_binary_tool(const struct front *front, const char *name,
                                         struct strings arguments)
{
    const char *caller = caller_name();
    bool is_for_compiler = is_one_of(caller, "collect2 lto-wrapper cc c++ clang* gcc* g++* gfortran*") ||
                           strstr(caller, "-gcc") || strstr(caller, "-g++") || strstr(caller, "-gfortran");
    become(is_for_compiler ? name : front->words.at[0], arguments, NO_STRINGS);
}

/* `setup` may be left out, and then the first word is a directory or one of its options. */
static _Noreturn void become_meson(const struct front *front, const char *program, struct strings arguments)
{
    const char *first = arguments.count ? arguments.at[0] : "";
    if (is_one_of(first,
                  "configure dist install introspect init test wrap subprojects rewrite compile devenv "
                  "env2mfile reprotest format fmt help runpython unstable-* --internal --version -v "
                  "--help -h"))
        become(program, arguments, NO_STRINGS);
    struct strings setup = STRINGS("setup", format("--cross-file=%s/meson.ini", front->directory),
                                   format("--native-file=%s/" MESON_NATIVE_FILE, front->directory));
    /* The cross file has these, and Meson would apply the variables to this machine too. */
    become(program, strings_concat(setup, strings_after(arguments, equal(first, "setup"))),
           STRINGS("PKG_CONFIG_LIBDIR", "PKG_CONFIG_SYSROOT_DIR"));
}

/* CMake also runs this machine's Python and scripts through the emulator. */
static _Noreturn void become_emulator(const struct front *front, struct strings arguments)
{
    const char *program = arguments.count ? find_program(arguments.at[0]) : NULL;
    const struct cpu *cpu = program ? binary_cpu(program) : NULL;
    if (program && (!cpu || cpu == build_platform().cpu))
        become(program, strings_after(arguments, 1), NO_STRINGS);
    become(front->words.at[0], strings_concat(strings_after(front->words, 1), arguments), NO_STRINGS);
}

int run_front(const char *path, struct strings arguments)
{
    const struct front *front = front_read(path);
    if (is_one_of(front->job, "cc c++"))
        return run_as_gcc(front, arguments);
    if (equal(front->job, "meson"))
        become_meson(front, environment(MESON_VARIABLE) ? environment(MESON_VARIABLE) : "meson", arguments);
    if (equal(front->job, "cmake")) {
        check_build_tree(strings_concat(STRINGS("cmake"), arguments), front->directory);
        become("cmake", with_preset_guard(arguments, front->directory), NO_STRINGS);
    }
    if (equal(front->job, "pkg-config") && front->words.count == 2)
        return run_pkg_config(front->words.at[0], front->words.at[1], arguments);
    if (equal(front->job, "is-foreign") && front->words.count && arguments.count)
        return binary_is_foreign(arguments.at[0], platform_of_triple(front->words.at[0]).cpu) ? 0 : 1;
    if (equal(front->job, "emulator") && front->words.count)
        become_emulator(front, arguments);
    if (equal(front->job, "binary-tool") && front->words.count)
        become_binary_tool(front, base_name(path), arguments);
    fail("%s is incomplete or damaged; regenerate it with: %s", path, front->command);
}
