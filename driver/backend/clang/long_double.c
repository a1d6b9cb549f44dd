/* On the device, long double is double. nvcc too lays out such a type wrongly, and warns. */
#include "backend/clang/host_ir.h"
#include "backend/clang/names.h"
#include "base/diag.h"

/* A type's name without the number that tells instances of a template apart, and its members without
   padding. */
static const char *type_outline(const char *line)
{
    struct strings kept = {0};
    EACH_STRING (token, ir_tokens(line)) {
        if (*token == '%')
            strings_add(&kept, without_numbers(ir_name(token + 1)));
        else if (!made_of(token, DIGITS ",{}<>[]x") && !equal(token, "i8"))
            strings_add(&kept, is_one_of(token, "x86_fp80 fp128 ppc_fp128") ? "double" : token);
    }
    return strings_join(kept, " ");
}

static bool has_long_double(const char *line)
{
    return ir_find(line, "x86_fp80") || ir_find(line, "fp128") || ir_find(line, "ppc_fp128");
}

void warn_of_long_double(struct strings lines, struct strings device, struct table *registered)
{
    struct table *device_types = NULL;
    EACH_STRING (line, device)
        if (*line == '%' && ir_find(line, "double"))
            table_add(&device_types, type_outline(line), NULL);
    EACH_STRING (line, lines) {
        if (*line == ' ' || !has_long_double(line))
            continue;
        const char *name = *line == '%' ? ir_until(line + 1, " ") : ir_symbol(line);
        if (*line == '%' ? table_has(device_types, type_outline(line)) : name && table_has(registered, name))
            warn("%s holds a long double, which is a double in device code, so the two sides lay it out "
                 "differently; use double in what they share",
                 name);
    }
}
