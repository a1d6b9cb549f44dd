/* argv -> command line -> invocation -> context -> stages -> run. See docs/architecture.md. */
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "toolkit/build_environment.h"
#include "toolkit/choices.h"

static int run_command(struct strings arguments)
{
    if (arguments.count < 2)
        return print_usage();
    relay_if_called(arguments);
    if (equal(arguments.at[1], OWN_STEP_OPTION))
        return run_own_step(strings_after(arguments, 2));
    if (equal(arguments.at[1], FRONT_OPTION) && arguments.count > 2)
        return run_front(arguments.at[2], strings_after(arguments, 3));
    return run_as_nvcc(arguments);
}

int main(int argc, const char **argv)
{
    int status = run_command(strings_of(argv, (size_t)argc));
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to the standard output: %s", strerror(errno));
    return status;
}
