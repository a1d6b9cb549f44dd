/* --cross-fetch: gets what the target needs and this machine lacks. */
#include "base/diag.h"
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "resolve/resolve.h"

int run_fetch(const struct command_line *line)
{
    if (!line->settings.target)
        fail("--cross-fetch needs a target, as in --cross-target=jetson-orin@jp6.2");
    struct context *context = context_open(line);
    resolve(context, parse_words(STRINGS("-x", "cu", "-c", "/dev/null"), NULL));
    return 0;
}
