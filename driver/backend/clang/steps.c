#include "backend/clang/steps.h"

#include "backend/clang/cached.h"
#include "backend/clang/device_speed.h"
#include "backend/clang/ir.h"
#include "backend/plan.h"
#include "base/diag.h"
#include "base/files.h"

#include <errno.h>
#include <stdio.h>

/* Each side reads the source, which a pipe would give to the first alone. */
static int save_source(struct strings arguments)
{
    const char *source = arguments.at[0];
    bool is_standard_input = equal(source, "-");
    FILE *stream = is_standard_input ? stdin : fopen(source, "re");
    UT_string *text = buffer_new();
    buffer_add(text, format("#line 1 \"%s\"\n", is_standard_input ? "<stdin>" : escaped(source, "\\\"")));
    char block[1 << 14];
    size_t length = stream ? fread(block, 1, sizeof block, stream) : 0;
    size_t mark = length >= 3 && memcmp(block, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    buffer_add_bytes(text, block + mark, length - mark);
    while (stream && !feof(stream) && !ferror(stream))
        buffer_add_bytes(text, block, fread(block, 1, sizeof block, stream));
    if (!stream || ferror(stream))
        fail("cannot read the source %s: %s", source, strerror(errno));
    if (!write_file(arguments.at[1], utstring_body(text), utstring_len(text), 0600))
        fail("cannot write %s: %s; set TMPDIR to a directory with room", arguments.at[1], strerror(errno));
    return 0;
}

static int tune_device_ir(struct strings arguments)
{
    ir_write(arguments.at[0], with_wide_copies(ir_read(arguments.at[0])));
    return 0;
}

int run_clang_step(struct strings arguments)
{
    static const struct own_step steps[] = {
        {"for-cache", compile_for_cache, "CLANG [ARGUMENT...]", 1},
        {"mend-device", mend_device_ir, "IR [SETTING...]", 1},
        {"mend-host", mend_host_ir, "IR DEVICE-IR [SETTING...]", 2},
        {"save-source", save_source, "SOURCE COPY", 2},
        {"tune-device", tune_device_ir, "IR", 1},
    };
    return run_step_among(steps, COUNT(steps), "clang ", arguments);
}
