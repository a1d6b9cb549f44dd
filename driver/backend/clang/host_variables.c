/* The runtime finds a device variable by the name that the host side registers it under. */
#include "backend/clang/host_ir.h"
#include "base/diag.h"

#include <ctype.h>

static const char *without_postfix(const char *name)
{
    const char *postfix = strstr(name, STATIC_POSTFIX);
    return postfix ? slice(name, (size_t)(postfix - name)) : name;
}

/* By their names in the source. */
static struct table *device_variables(struct strings device)
{
    struct table *variables = NULL;
    EACH_STRING (line, device) {
        const char *name = *line == '@' ? replace_all(ir_symbol(line), "\"", "") : NULL;
        if (name)
            table_add(&variables, without_postfix(name), (void *)name);
    }
    return variables;
}

struct strings with_device_names(struct strings lines, struct strings device, struct table *registered)
{
    struct table *variables = device_variables(device);
    struct table *names = NULL;
    EACH_ENTRY (entry, registered)
        if (table_has(variables, without_postfix(entry->value)))
            table_add(&names, entry->value, table_get(variables, without_postfix(entry->value)));
    struct strings result = {0};
    EACH_STRING (line, lines) {
        const char *text =
            *line == '@' && isdigit((unsigned char)line[1]) ? after_marker(line, " x i8] c\"") : NULL;
        const char *name = text ? table_get(names, slice(text, strcspn(text, "\\"))) : NULL;
        if (name)
            line = format("%.*s[%zu x i8] c\"%s%s", (int)strcspn(line, "["), line, strlen(name) + 1, name,
                          text + strcspn(text, "\\"));
        strings_add(&result, line);
    }
    return result;
}

void check_symbols_exist(struct strings lines, struct strings device, struct table *registered)
{
    struct table *variables = device_variables(device);
    struct strings functions = STRINGS("cudaMemcpyToSymbol", "cudaMemcpyFromSymbol", "cudaGetSymbol");
    EACH_STRING (line, lines) {
        const char *call = NULL;
        EACH_STRING (function, *line == ' ' ? functions : NO_STRINGS)
            call = call ? call : strstr(line, function);
        for (; call && (call = strchr(call + 1, '@'));) {
            const char *name = table_get(registered, ir_first_symbol(call));
            if (name && starts_with(name, "_Z") && !table_has(variables, without_postfix(name)))
                fail(
                    "the host side uses the device variable %s, which clang leaves out of the device's code; "
                    "declare it without const, use it outside #ifndef __CUDA_ARCH__, or use "
                    "--cross-backend=nvcc",
                    without_postfix(name));
        }
    }
}
