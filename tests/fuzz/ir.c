/* An input is the IR of both sides of a source. */
#include "harness/harness.h"

#include "backend/clang/ir.h"
#include "backend/clang/steps.h"

/* Each ends in a refusal at the latest, as the harness lets it write no file. */
static void edit_device(void *unused)
{
    (void)unused;
    edit_device_ir(STRINGS(FAKE_FILE, "whole-program", "-cuid=1", "launch-bounds=warning"));
}

static void edit_host(void *unused)
{
    (void)unused;
    edit_host_ir(STRINGS(FAKE_FILE, FAKE_FILE, "hidden", "static-templates", "-cuid=1",
                         format("final=%s", FAKE_FILE), "coverage=a"));
}

void fuzz(const struct input *input)
{
    const char *quoted = ir_quoted(slice(input->text, strnlen(input->text, 100)));
    require(starts_with(input->text, ir_string(quoted)) && ir_tokens(quoted).count == 1,
            "%s is not one string with the input", quoted);
    fake_file_write(input->bytes, input->size);
    attempt(edit_device, NULL);
    attempt(edit_host, NULL);
    with_wide_copies(ir_read(FAKE_FILE));
}
