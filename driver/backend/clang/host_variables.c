/* The runtime finds a device variable by the name that the host side registers it under. */
#include "backend/clang/host_ir.h"
#include "backend/clang/names.h"
#include "base/diag.h"

/* By their names in the source. */
static struct table *device_variables(struct strings device)
{
    struct table *variables = NULL;
    EACH_STRING (line, device) {
        const char *name = *line == '@' ? ir_name(ir_symbol(line)) : NULL;
        if (name)
            table_add(&variables, without_static_postfix(name), (void *)name);
    }
    return variables;
}

/* The name gets a new string, as clang's may also be a literal of the user's. */
struct strings with_device_names(struct strings lines, struct strings device, struct table *registered)
{
    struct table *variables = device_variables(device);
    struct strings result = {0};
    struct strings added = {0};
    EACH_STRING (line, lines) {
        struct strings named = equal(ir_callee(line), REGISTER_VARIABLE) ? ir_symbols(line) : NO_STRINGS;
        const char *given = named.count > 2 ? table_get(registered, named.at[1]) : NULL;
        const char *name = given ? table_get(variables, without_static_postfix(given)) : NULL;
        if (name && !equal(name, given)) {
            const char *symbol = format("__nvcc_cross_name.%zu", added.count);
            const char *quoted = ir_quoted(name);
            strings_add(&added, format("@%s = private constant [%zu x i8] c%.*s\\00\"", symbol,
                                       strlen(name) + 1, (int)strlen(quoted) - 1, quoted));
            struct table *strings = NULL;
            table_add(&strings, named.at[2], (void *)symbol);
            line = ir_renamed(line, strings);
        }
        strings_add(&result, line);
    }
    return strings_concat(result, added);
}

/* The runtime's functions that take a variable, under their names for either default stream. */
static bool takes_variable(const char *callee)
{
    return is_one_of(global_identifier(ir_name(callee)),
                     "cudaMemcpyToSymbol cudaMemcpyToSymbol_ptds cudaMemcpyToSymbolAsync "
                     "cudaMemcpyToSymbolAsync_ptsz cudaMemcpyFromSymbol cudaMemcpyFromSymbol_ptds "
                     "cudaMemcpyFromSymbolAsync cudaMemcpyFromSymbolAsync_ptsz cudaGetSymbolAddress "
                     "cudaGetSymbolSize");
}

void check_symbols_exist(struct strings lines, struct strings device, struct table *registered)
{
    struct table *variables = device_variables(device);
    EACH_STRING (line, lines) {
        if (!takes_variable(ir_callee(line)))
            continue;
        EACH_STRING (symbol, ir_symbols(line)) {
            const char *name = table_get(registered, symbol);
            if (name && starts_with(name, "_Z") && !table_has(variables, without_static_postfix(name)))
                fail(
                    "the host side uses the device variable %s, which clang leaves out of the device's code; "
                    "declare it without const, use it outside #ifndef __CUDA_ARCH__, or use "
                    "--cross-backend=nvcc",
                    without_static_postfix(name));
        }
    }
}
