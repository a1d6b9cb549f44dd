/* --cross-enter: runs a command inside the target's sysroot. */
#include "resolve/resolve.h"
#include "run/board.h"
#include "run/furnishing.h"
#include "run/run.h"
#include "run/twins.h"
#include "store/apt.h"
#include "store/board_copy.h"
#include "store/sysroots.h"

struct visit {
    struct command command;
    const struct context *context;
};

struct strings own_command_inside(const struct context *context, const struct root *root)
{
    struct settings settings = {.target = fetched_name(context),
                                .backend = context->settings.backend,
                                .rules = STRINGS(TARGET_RULE),
                                .allow = context->settings.allow};
    return strings_concat(STRINGS(path_inside(root, own_path())), settings_words(&settings));
}

const char *launcher_inside(const struct context *context, const struct root *root)
{
    const char *name = context->settings.launcher;
    if (!name)
        return NULL;
    const char *own = format("/usr/bin/%s", name);
    if (!strchr(name, '/') && is_program(sysroot_resolve(root->path, own)))
        return own;
    if (!find_program(name))
        fail("the launcher '%s' is neither in the sysroot nor on this machine\n  fix: install it, or leave "
             "it out",
             name);
    return path_inside(root, find_program(name));
}

struct program *furnish_program(struct furnishing *furnishing, const struct root *root, const char *path,
                                enum program_role role)
{
    const char *place = sysroot_resolve(root->path, path);
    if (binary_cpu(original_of(place)) != root->target->platform.cpu)
        return NULL;
    struct program *program = BOXED(struct program, .stamp = original_stamp(original_of(place)),
                                    .path = place + strlen(root->path), .role = role);
    DL_PREPEND(furnishing->programs, program);
    return program;
}

void furnish_command(struct furnishing *furnishing, const struct root *root, const char *name,
                     struct strings words)
{
    tree_add_script(&furnishing->files, format("bin/%s", name),
                    format("#!/bin/sh\nexec %s \"$@\"\n", shell_words(words)));
    EACH_STRING (path, STRINGS(format("/usr/bin/%s", name), format("/usr/sbin/%s", name))) {
        struct program *program = furnish_program(furnishing, root, path, AS_WORDS);
        if (program)
            program->words = words;
    }
}

static void furnish_installers(struct furnishing *furnishing, const struct root *root)
{
    furnish_command(furnishing, root, "sudo",
                    STRINGS(path_inside(root, own_path()), OWN_STEP_OPTION, "sudo"));
    EACH_STRING (path, STRINGS("/usr/bin/dpkg", "/usr/bin/apt", "/usr/bin/apt-get", "/usr/bin/apt-mark")) {
        struct program *program = furnish_program(furnishing, root, path, AS_INSTALLER);
        if (program && strstr(path, "apt"))
            program->environment = STRINGS("APT_CONFIG=" RUN_FILES "/apt.conf");
    }
    tree_add_text(&furnishing->files, "apt.conf",
                  format("APT::Sandbox::User \"root\";\nDPkg::Options:: \"--force-unsafe-io\";\n%s",
                         apt_network_settings()));
}

static const char *target_rule(const struct context *context)
{
    struct target target = target_for_builds(context->target);
    target.sysroot = target.default_system = NULL;
    target.cuda_directories =
        target_cuda_directories(&target, context->toolkit ? context->toolkit->version : 0);
    struct system system =
        context->is_system_known ? system_for_builds(context->systems) : (struct system){0};
    system.boards = system.boards.count ? STRINGS(target.name) : NO_STRINGS;
    return format("%s%s", record_text(target_fields, &target),
                  system.name ? format("---\n%s", record_text(system_fields, &system)) : "");
}

/* We run inside as nvcc. With one CPU, the sysroot's loader and libraries would take the place of ours. */
static const char *own_obstacle(const struct root *root)
{
    return *root->path && !root_is_emulated(root) && object_read(own_path(), READ_HEADERS)->loader
               ? "entering a sysroot of this machine's own CPU needs the static build of nvcc-cross"
                 "\n  fix: install the wheel, the tarball or the .deb"
               : NULL;
}

static struct root *root_or_fail(struct context *context)
{
    if (!context->target)
        fail("--cross-enter needs a target, as in --cross-target=jetson-orin@jp6.2\n  note: --cross-list "
             "shows them");
    const char *named = context->settings.sysroot;
    const char *problem = named && !is_directory(named) ? format("the sysroot %s is no directory", named)
                                                        : find_known_system(context);
    if (problem)
        fail("%s", problem);
    struct root *root = context_root(context);
    const char *command = format("nvcc-cross %s --cross-fetch", target_options(context));
    if (!root && context->sysroot)
        fail("the sysroot of %s has no programs for %s, so it cannot be entered\n  note: it is %s"
             "\n  fix: copy the whole system with: %s --cross-from=SOURCE",
             context->target->name, context->target->platform.cpu->name, context->sysroot->root, command);
    if (!root)
        fail("%s has no sysroot to enter\n  fix: make one from its system's packages with: %s "
             "--cross-packages=cmake"
             "\n  fix: or copy a board or an image with --cross-from",
             context->settings.target, command);
    /* The kernel tells the project's programs from the others by their CPU. */
    if (context->settings.on && !root_is_emulated(root))
        fail("--cross-on does not go with --cross-enter on a machine that has the board's CPU"
             "\n  fix: build first, and then run each program with --cross-on and --cross-run");
    return root;
}

static int become_command(void *state)
{
    struct visit *visit = state;
    EACH_STRING (change, visit->command.environment)
        if (strchr(change, '='))
            putenv((char *)change);
        else
            unsetenv(change);
    struct strings argv = visit->command.argv;
    if (visit->context->settings.on)
        setenv(BASELINE_VARIABLE, environment_baseline(), 1);
    if (!argv.count)
        argv = is_program("/bin/bash") ? STRINGS("/bin/bash", "--rcfile", RUN_FILES "/bashrc")
                                       : STRINGS("/bin/sh");
    const char *program = find_program(argv.at[0]);
    if (!program)
        fail("the sysroot of %s has no program '%s'\n  fix: %s", visit->context->target->name, argv.at[0],
             strchr(argv.at[0], '=')
                 ? "put env before variables"
                 : "add its package with --cross-fetch --cross-packages=NAME, or inside with apt");
    command_exec_as(program, argv);
}

/* Tools outside need what was installed to have links that they can follow. */
static const char *installation_state(const struct root *root)
{
    return format("%s %s", file_identity(dpkg_status_file(root->path)),
                  file_identity(sysroot_resolve(root->path, "/etc/alternatives")));
}

static void add_words(struct furnishing *furnishing, const char *purpose, struct strings words)
{
    struct program *entry = BOXED(struct program, .stamp = purpose, .words = words);
    if (words.count)
        DL_APPEND(furnishing->programs, entry);
}

int enter_sysroot(const struct command_line *line)
{
    container_lend_loader();
    struct context *context = context_open(line);
    const struct root *root = root_or_fail(context);
    if (own_obstacle(root))
        fail("%s", own_obstacle(root));
    if (line->words.count)
        fail("--cross-enter takes no %s\n  fix: give nvcc's options to the build", line->words.at[0]);
    struct furnishing furnishing = {.programs = twins_of(root).programs};
    if (!furnishing.programs && root_is_emulated(root) && !is_directory(root->twins))
        warn("%s has no twins, so all programs run emulated\n  fix: get them with --cross-fetch",
             context->target->name);
    context->spare_compiler = sysroots_compiler(context);
    struct inside_cuda cuda = furnish_cuda(&furnishing, context, root);
    if (cuda.shortfall)
        warn("nvcc runs emulated, which is slow\n  note: %s\n  fix: get the same version with --cross-fetch, "
             "or name "
             "it with --cross-cuda",
             cuda.shortfall);
    if (target_is_foreign(context->target) || context->target->gpu.number)
        furnish_machine(&furnishing, context, root);
    if (*root->path)
        furnish_installers(&furnishing, root);
    add_words(&furnishing, FOR_COMPILES, STRINGS(launcher_inside(context, root)));
    tree_add_text(&furnishing.files, base_name(TARGET_RULE), target_rule(context));
    /* The user's own would set up this machine's tools again. */
    tree_add_text(&furnishing.files, "bashrc", format("PS1='(%s) \\w\\$ '\n", context->target->name));

    const struct board *board = context->settings.on ? board_connect_for_inside(context) : NULL;
    if (board)
        add_words(&furnishing, FOR_PROJECT,
                  board_words_inside(board, root, own_command_inside(context, root)));
    furnishing.needs_kernels_help = board != NULL;

    struct visit visit = {{line->settings.exec, inside_environment(context, root, cuda)}, context};
    const char *before = installation_state(root);
    int status = root_run(root, furnishing, become_command, &visit);
    if (board)
        board_disconnect(board);
    if (*root->path && sysroot_record_file(root->path) && !equal(before, installation_state(root)))
        tree_make_safe(root->path);
    return delegate_outcome(status);
}

const struct compiler *sysroots_compiler(const struct context *context)
{
    const struct root *root = context->target ? context_root(context) : NULL;
    const char *gcc = root && *root->path ? sysroot_resolve(root->path, "/usr/bin/gcc") : NULL;
    if (!gcc || !is_program(gcc))
        return NULL;
    struct settings settings = {.target = context->settings.target ? context->settings.target
                                                                   : context->settings.prefix,
                                .cuda = context->settings.cuda,
                                .sysroot = root->path,
                                .rules = context->settings.rules};
    struct strings launcher =
        strings_concat(STRINGS(own_path(), OWN_STEP_OPTION, "in-sysroot"), settings_words(&settings));
    return BOXED(struct compiler, strings_concat(launcher, STRINGS("--")), gcc,
                 .platform = context->target->platform, .triple = context->target->triple);
}

int run_in_sysroot(struct strings arguments)
{
    struct command_line line = {0};
    struct strings command = settings_apply_leading(&line.settings, arguments);
    struct context *context = context_open(&line);
    const struct root *root = root_or_fail(context);
    struct visit visit = {
        {strings_concat(STRINGS(path_inside(root, command.at[0])), strings_after(command, 1)),
         inside_environment(context, root, (struct inside_cuda){0})},
        context};
    struct furnishing furnishing = {.programs = twins_of(root).programs};
    return delegate_outcome(root_run(root, furnishing, become_command, &visit));
}

const char *entering_report(struct context *context, struct twins *twins)
{
    const struct root *root = context_root(context);
    const char *obstacle = own_obstacle(root) ? own_obstacle(root) : root_obstacle(root);
    if (obstacle)
        return obstacle;
    *twins = twins_of(root);
    if (toolkits_in(root->path, context->target->platform.cpu).count)
        strings_add(&twins->shortfalls, furnish_cuda(NEW(struct furnishing), context, root).shortfall);
    return NULL;
}

int run_as_root(struct strings arguments)
{
    while (arguments.count && *arguments.at[0] == '-') {
        const char *option = arguments.at[0];
        bool has_value = is_one_of(option, "-u -g -p --user --group --prompt");
        if (is_one_of(option, "-u* --user*") &&
            !is_one_of(has_value && arguments.count > 1 ? arguments.at[1] : option,
                       "root -uroot --user=root"))
            fail("under --cross-enter, sudo becomes only root");
        arguments = strings_after(arguments, has_value && arguments.count > 1 ? 2 : 1);
        if (is_one_of(option, "-s -i --shell --login") && !arguments.count)
            arguments = STRINGS("/bin/bash");
        if (equal(option, "--"))
            break;
    }
    if (!arguments.count)
        return 0;
    if (!become_root())
        fail("cannot become root inside: %s\n  fix: leave sudo out, as all files of the sysroot are yours",
             strerror(errno));
    command_exec(&(struct command){.argv = strings_concat(STRINGS("/usr/bin/env"), arguments)});
}
