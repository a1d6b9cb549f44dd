/* On the device, long double is double. nvcc too lays out such a type wrongly, and warns. */
#include "backend/clang/host_ir.h"
#include "base/diag.h"

/* A type's name without the number that tells instances of a template apart, and its members without
   padding. */
static const char *type_outline(const char *line)
{
    struct strings kept = {0};
    EACH_STRING (word, strings_split(line, " ,.{}<>\""))
        if (!made_of(word + (*word == '['), DIGITS) && !is_one_of(word, "x i8]"))
            strings_add(&kept, ir_replaced(ir_replaced(word, "x86_fp80", "double"),
                                           strstr(word, "ppc_") ? "ppc_fp128" : "fp128", "double"));
    return strings_join(kept, " ");
}

static bool has_long_double(const char *line)
{
    return strstr(line, "x86_fp80") || strstr(line, "fp128");
}

void warn_of_long_double(struct strings lines, struct strings device, struct table *registered)
{
    struct table *device_types = NULL;
    EACH_STRING (line, device)
        if (*line == '%' && strstr(line, "double"))
            table_add(&device_types, type_outline(line), NULL);
    EACH_STRING (line, lines) {
        if (*line == ' ' || !has_long_double(line))
            continue;
        const char *name =
            *line == '%' ? slice(line + 1, (size_t)(strstr(line, " = ") - line - 1)) : ir_symbol(line);
        if (*line == '%' ? table_has(device_types, type_outline(line)) : name && table_has(registered, name))
            warn("%s holds a long double, which is a double in device code, so the two sides lay it out "
                 "differently; use double in what they share",
                 name);
    }
}
