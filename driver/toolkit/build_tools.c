/* The tools that take a target only on their command line, or that must build for this machine. They get here
   from their fronts, and from --cross-exec if it is given their path. */
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

/* The first argument that is one of `commands`, as options and their values may come before it. */
static const char *subcommand(struct strings arguments, const char *commands)
{
    EACH_STRING (word, arguments)
        if (is_one_of(word, commands))
            return word;
    return NULL;
}

/* Each returns the arguments to run the tool with, and may change the environment. */
typedef struct strings tool_adapter(const struct front *front, const char *program, struct strings arguments);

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

/* Our variable would override a runner in the user's config.toml, and only Cargo knows which files those
   are. */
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
   alone. */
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

/* Only CMake knows where a preset's tree is, but make and ninja say where they are started. Each fails on the
   other's question, and neither builds anything. */
static const char *preset_tree(const char *cmake, struct strings arguments)
{
    static const struct {
        const char *question[3];
        const char *before;
        const char *after;
    } tools[] = {
        {{"--eval=$(info tree=$(CURDIR))$(error asked)"}, "tree=/", "\n"},
        {{"-t", "compdb", "phony"}, "\"directory\": \"/", "\""},
    };
    struct strings command =
        STRINGS(cmake, "--build", "--preset", option_value(arguments, NULL, "--preset"), "--");
    for (size_t i = 0; i < COUNT(tools); i++) {
        struct strings question = strings_concat(command, strings_of(tools[i].question, 3));
        const char *tree = after_marker(command_capture(question, "", NO_TIME_LIMIT).text, tools[i].before);
        if (tree)
            return format("/%s", slice(tree, strcspn(tree, tools[i].after)));
    }
    return NULL;
}

/* The directories that may be the command's tree. */
static struct strings trees_of(const char *program, struct strings arguments)
{
    const char *tool = base_name(program);
    bool is_cmake = equal(tool, "cmake");
    if (is_cmake && strings_contain(arguments, "--build") && option_value(arguments, NULL, "--preset"))
        return STRINGS(preset_tree(program, arguments));
    EACH_STRING (word, arguments)
        if (is_one_of(word, "--fresh --wipe --version --help -E -P --preset*"))
            return NO_STRINGS;
    const char *named =
        is_cmake ? option_value(arguments, "-B", "--build") : option_value(arguments, "-C", "--directory");
    if (named)
        return STRINGS(named);
    struct strings trees = STRINGS(".");
    if (is_cmake || equal(tool, "meson"))
        EACH_STRING (word, arguments)
            strings_add(&trees, *word != '-' && is_directory(word) ? word : NULL);
    return trees;
}

/* Refuses a command that works on a build tree which was configured for other tools than the directory's. */
static void check_build_tree(const struct front *front, const char *program, struct strings arguments)
{
    if (!is_one_of(base_name(program), "cmake meson ninja make gmake"))
        return;
    EACH_STRING (tree, trees_of(program, arguments))
        EACH_STRING (path, paths_under(tree, STRINGS("CMakeCache.txt", "meson-info/intro-compilers.json"))) {
            const UT_string *choices = read_file(path, 64 * MEBIBYTE);
            /* Meson writes a cache with no tools in it for its own runs of CMake. */
            if (choices && !strstr(utstring_body(choices), format("%s/", front->directory)) &&
                !strstr(real_path(path), "/meson-private/"))
                refuse(choices_of(front)->settings.allow, CHECK_BUILD_TREE, "%s " OTHER_TOOLS,
                       real_path(tree));
        }
}

/* CMake and Meson keep the compilers that a tree was first configured with, whatever the environment says. */
void become_build_tool(const struct front *front, const char *program, struct strings arguments)
{
    static const struct {
        const char *names;
        tool_adapter *adapt;
    } tools[] = {
        {"cmake", for_cmake}, {"meson meson.py", for_meson}, {"cargo", for_cargo},
        {"uv uvx", for_uv},   {"conan", for_conan},
    };
    /* A front comes back here with the program that it stands for. */
    if (!equal(base_name(directory_of(program)), EXEC_FOLDER)) {
        check_build_tree(front, program, arguments);
        for (size_t i = 0; i < COUNT(tools); i++)
            if (is_one_of(base_name(program), tools[i].names))
                arguments = tools[i].adapt(front, program, arguments);
    }
    command_exec(&(struct command){.argv = strings_concat(STRINGS(program), arguments)});
}
