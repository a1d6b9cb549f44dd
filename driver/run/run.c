/* --cross-run: runs one program of the target's, under qemu or on the board. */
#include "run/run.h"

#include "resolve/resolve.h"
#include "run/board.h"
#include "run/emulator.h"
#include "toolkit/directory.h"
#include "verify/supply.h"

static const char *program_named(const char *name)
{
    /* As with a shell's, but people also leave out the ./ */
    const char *program = is_file(name) ? absolute_path(name) : find_program(name);
    if (!program)
        fail("cannot find the program '%s'\n  fix: name it by its path", name);
    if (!is_program(program))
        fail("%s may not be run\n  fix: chmod +x %s", name, shell_quoted(name));
    return program;
}

static const struct context *context_for_running(const struct command_line *line, const char *program)
{
    if (line->words.count)
        fail("--cross-run takes no %s before it\n  fix: put the program's arguments after the program",
             line->words.at[0]);
    const struct context *context = context_for_finished_files(line->settings, program);
    const struct cpu *cpu = binary_cpu(program);
    if (cpu && cpu != context->target->platform.cpu)
        fail("%s is for %s, but the target %s is %s\n  fix: build it for that target", shown_path(program),
             cpu->name, context->target->name, context->target->platform.cpu->name);
    return context;
}

static _Noreturn void run_here(const struct command_line *line, const char *program, struct strings argv)
{
    struct context *context = context_open(line);
    struct invocation *invocation = context_parse(context, line->words);
    context->settings.target = context->settings.target ? context->settings.target
                                                        : context_for_running(line, program)->target->name;
    context->spare_compiler = sysroots_compiler(context);
    /* The compiler has the C library, if no sysroot does. */
    invocation_add(invocation, OPT_INPUT, "any.c")->role = ROLE_C;
    intent_stop_at(invocation, OPT_COMPILE);
    resolve(context, invocation);
    if (!context->is_cross)
        command_exec_as(program, argv);
    const struct object *object = object_read(program, READ_HEADERS);
    bool has_other_needs = false;
    EACH_STRING (name, object->needed)
        has_other_needs |= !is_base_library(context->target->platform, name);
    struct strings cuda = {0};
    if (has_other_needs && !toolkit_obstacle(context)) {
        EACH_STRING (folder, context->cuda.directories)
            strings_add(&cuda, is_stub_directory(folder) ? NULL : folder);
        strings_add(&cuda, tree_cached(stand_ins_tree(context), "libraries"));
    }
    struct strings words = emulator_words(context, cuda);
    if (!words.count)
        fail("%s\n  fix: %s",
             context->target->platform.os == OS_GLIBC
                 ? format("--cross-run needs %s on this machine", context->target->platform.cpu->qemu)
                 : format("programs for %s cannot run here", platform_text(context->target->platform)),
             context->target->platform.os == OS_GLIBC ? "install the package qemu-user"
                                                      : "run it on the board, with --cross-on");
    become_emulated(words, program, argv);
}

int run_program(const struct command_line *line)
{
    struct strings argv = line->settings.exec;
    const char *program = program_named(argv.at[0]);
    const struct context *context = context_for_running(line, program);
    if (line->settings.on)
        return board_run(context, board_connect(context), program, argv);
    if (!binary_cpu(program))
        fail("%s is a script or another file that is no program of the target's"
             "\n  fix: run it with --cross-enter or --cross-exec, or on the board with --cross-on",
             argv.at[0]);
    run_here(line, program, argv);
}

int run_on_board_from_inside(struct strings arguments)
{
    struct command_line line = {0};
    struct strings argv = settings_apply_leading(&line.settings, strings_after(arguments, BOARD_WORDS));
    const char *program = absolute_path(argv.at[0]);
    return board_run(context_for_running(&line, program), board_from_words(arguments), program, argv);
}
