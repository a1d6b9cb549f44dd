/* An input is what a compiler or nvcc printed, and the text of host_config.h. */
#include "harness/harness.h"

#include "cmdline/options.h"
#include "probe/compiler.h"
#include "probe/toolkit.h"

void fuzz(const struct input *input)
{
    struct compiler compiler = {.path = "/usr/bin/g++"};
    compiler_read_probe(&compiler, input->text);
    require(compiler.version >= 0 && compiler.glibc >= 0, "%s, for %s, has a negative version",
            compiler_text(&compiler), platform_text(compiler.platform));

    struct toolkit toolkit = {.options = help_parse(input->text)};
    EACH_ENTRY (entry, toolkit.options)
        require(*entry->key == '-', "'%s' is no option's name", entry->key);
    toolkit_read_banner(&toolkit, input->text);
    toolkit_read_gpus(&toolkit, input->text);
    toolkit_read_limits(&toolkit, input->text);
    require(toolkit.version >= 0 && toolkit.newest_gcc >= 0 && toolkit.newest_clang >= 0,
            "the toolkit has a negative version");
    require(toolkit_default_gpu(&toolkit).number >= 10, "the toolkit has no default GPU");
}
