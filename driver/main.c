/* argv -> command line -> invocation -> context -> stages -> run. See docs/architecture.md. */
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "generate/relay.h"
#include "resolve/resolve.h"

int main(int argc, const char **argv)
{
    if (argc < 2)
        return print_usage();
    struct strings arguments = strings_of(argv, (size_t)argc);
    relay_if_called(arguments);
    if (environment(PROBE_VARIABLE))
        fail("nvcc-cross was started in place of a real compiler (" PROBE_VARIABLE
             " is set); name the real one "
             "with --cross-cuda or -ccbin");

    struct command_line line = command_line_read(arguments);
    if (line.settings.help)
        return print_help();
    if (line.settings.version)
        return print_version();
    if (line.settings.list)
        return list_targets(&line.settings);

    struct context *context = context_open(&line);
    struct invocation *invocation =
        parse_words(line.words, context->toolkit ? context->toolkit->options : NULL);
    if (line.settings.doctor)
        return run_doctor(&line, context, invocation);
    if (line.settings.toolkit)
        return write_toolkit(context, invocation);
    struct stage *stages = stages_for(context, invocation);
    return line.settings.explain ? explain_stages(context, invocation, stages) : run_stages(context, stages);
}
