/* The tools that take a target only on their command line, or that must build for this machine. They get here
   from their fronts, and from --cross-exec if it is given their path. */
#include "base/diag.h"
#include "base/paths.h"
#include "commands/commands.h"
#include "context/build.h"

#include <stdio.h>
#include <stdlib.h>

/* The first argument that is one of `commands`, as options and their values may come before it. */
static const char *subcommand(struct strings arguments, const char *commands)
{
    EACH_STRING (word, arguments)
        if (is_one_of(word, commands))
            return word;
    return NULL;
}

/* Each returns the arguments to run the tool with, and may change the environment. */
typedef struct strings steering(const struct front *front, const char *program, struct strings arguments);

/* Last, so that the script sees what -D, --toolchain and a preset have set. */
static struct strings for_cmake(const struct front *front, const char *program, struct strings arguments)
{
    (void)program;
    bool configures =
        arguments.count &&
        !subcommand(arguments, "--build --install --open --workflow --find-package "
                               "--list-presets* --system-information --version -version --help* -E* -P* -N");
    return strings_concat(
        arguments, configures ? STRINGS("-C", format("%s/" CMAKE_EXEC_FILE, front->directory)) : NO_STRINGS);
}

/* `setup` may be left out, and then the first word is a directory or one of its options. The user's own cross
   file comes after ours, so what it sets wins. */
static struct strings for_meson(const struct front *front, const char *program, struct strings arguments)
{
    (void)program;
    const char *first = arguments.count ? arguments.at[0] : "";
    if (!is_file(format("%s/" MESON_NATIVE_FILE, front->directory)) ||
        is_one_of(first,
                  "configure dist install introspect init test wrap subprojects rewrite compile devenv "
                  "env2mfile reprotest format fmt help runpython unstable-* --internal --version -v "
                  "--help -h"))
        return arguments;
    const char *prefix = option_value(arguments, "-Dprefix=", "--prefix");
    if (!prefix || is_one_of(prefix, "/usr /usr/local"))
        fputs("nvcc-cross: note: " INSTALL_NOTE "\n", stderr);
    /* The cross file has these, and Meson would apply the variables to this machine too. */
    unsetenv("PKG_CONFIG_LIBDIR");
    unsetenv("PKG_CONFIG_SYSROOT_DIR");
    return strings_concat(STRINGS("setup", format("--cross-file=%s/meson.ini", front->directory),
                                  format("--native-file=%s/" MESON_NATIVE_FILE, front->directory)),
                          strings_after(arguments, equal(first, "setup")));
}

/* Our variable would override a runner in the user's config.toml, and only Cargo knows which files those are.
 */
static struct strings for_cargo(const struct front *front, const char *program, struct strings arguments)
{
    const char *triple = environment("CARGO_BUILD_TARGET");
    const char *runner = triple ? cargo_variable(triple, "RUNNER") : NULL;
    if (!runner || !starts_with(environment(runner), front->directory) ||
        !subcommand(arguments, "run r test t bench nextest"))
        return arguments;
    struct strings question = STRINGS("/usr/bin/env", "-u", runner, "RUSTC_BOOTSTRAP=1", program,
                                      "-Zunstable-options", "config", "get", "target");
    EACH_STRING (line, strings_split(command_capture(question, "", NO_TIME_LIMIT).text, "\n"))
        if (strstr(line, ".runner = ") && (strstr(line, triple) || strstr(line, "cfg(")))
            unsetenv(runner);
    return arguments;
}

/* What it installs will run here, so what it builds for that is this machine's. */
static struct strings for_uv(const struct front *front, const char *program, struct strings arguments)
{
    (void)front;
    if (equal(base_name(program), "uvx") ||
        !is_one_of(subcommand(arguments, "build run pip sync add tool venv lock"), "build run"))
        build_leave();
    return arguments;
}

/* Conan builds tools for this machine too, and files each package by its profile. So the target is in that
 * alone. */
static struct strings for_conan(const struct front *front, const char *program, struct strings arguments)
{
    (void)program;
    const char *profile = format("%s/" CONAN_PROFILE, front->directory);
    build_leave();
    const char *command =
        strings_join(strings_of(arguments.at, arguments.count < 2 ? arguments.count : 2), "/");
    if (!is_file(profile) ||
        !is_one_of(format("%s/", command), "install/* create/* build/* test/* export-pkg/* graph/info/ "
                                           "graph/build-order/ graph/explain/ lock/create/ profile/show/"))
        return arguments;
    if (!subcommand(arguments,
                    "-pr -pr=* -pr:h* -pr:a* --profile --profile=* --profile:host* --profile:all*"))
        APPEND(&arguments, "-pr:h",
               environment("CONAN_DEFAULT_PROFILE") ? environment("CONAN_DEFAULT_PROFILE") : "default");
    return strings_concat(arguments, STRINGS("-pr:h", profile));
}

void become_build_tool(const struct front *front, const char *program, struct strings arguments)
{
    static const struct {
        const char *names;
        steering *steer;
    } tools[] = {
        {"cmake", for_cmake}, {"meson meson.py", for_meson}, {"cargo", for_cargo},
        {"uv uvx", for_uv},   {"conan", for_conan},
    };
    /* A front comes back here with the program that it stands for. */
    if (!equal(base_name(directory_of(program)), EXEC_FOLDER)) {
        check_build_tree(front, program, arguments);
        for (size_t i = 0; i < COUNT(tools); i++)
            if (is_one_of(base_name(program), tools[i].names))
                arguments = tools[i].steer(front, program, arguments);
    }
    command_exec(&(struct command){.argv = strings_concat(STRINGS(program), arguments)});
}
