#include "backend/clang/device_variables.h"

#include "backend/clang/ir.h"

static const char *with_postfix(const char *name, const char *postfix)
{
    bool is_quoted = *name == '"';
    return format("%.*s%s%s", (int)strlen(name) - is_quoted, name, postfix, is_quoted ? "\"" : "");
}

/* With -rdc, a static variable gets a unique name once the host side has used it. Code that clang emitted
   before then keeps the plain name. */
static struct strings with_one_name_for_each(struct strings lines)
{
    struct table *names = NULL;
    EACH_STRING (line, lines) {
        const char *name = *line == '@' ? ir_symbol(line) : NULL;
        const char *postfix = name ? strstr(name, STATIC_POSTFIX) : NULL;
        if (postfix)
            table_add(&names, format("%.*s%s", (int)(postfix - name), name, *name == '"' ? "\"" : ""),
                      (void *)name);
    }
    struct strings result = {0};
    EACH_STRING (line, lines)
        if (*line != '@' || !table_has(names, ir_symbol(line)))
            strings_add(&result, ir_renamed(line, names));
    return result;
}

/* Those that the source itself declares __constant__, which the shim annotates. */
static struct table *declared_constant(struct strings lines)
{
    struct table *variables = NULL;
    EACH_STRING (line, lines)
        for (const char *at = starts_with(line, "@llvm.global.annotations = ") ? line : "";
             (at = after_marker(at, "ptr addrspace(4) ")) && *at;)
            table_add(&variables, ir_first_symbol(at), NULL);
    return variables;
}

/* Not a variable that only points there. */
static bool defines_in_constant_memory(const char *line)
{
    const char *space = *line == '@' ? strstr(line, " addrspace(") : NULL;
    return space && starts_with(space, " addrspace(4) ") &&
           !ends_with(slice(line, (size_t)(space - line)), "ptr") && !ir_has_keyword(line, "external");
}

/* clang puts every const variable in constant memory, which has 64 KB and is slow for scattered reads. */
static struct strings with_tables_in_global_memory(struct strings lines, struct table *constant)
{
    struct table *moved = NULL;
    struct table *descriptions = NULL;
    EACH_STRING (line, lines)
        if (defines_in_constant_memory(line) && !table_has(constant, ir_symbol(line)))
            table_add(&moved, ir_symbol(line), NULL);
    struct strings result = {0};
    EACH_STRING (line, lines) {
        if (*line == '@' && table_has(moved, ir_symbol(line)) && strstr(line, ", !dbg "))
            table_add(&descriptions, after_marker(line, ", !dbg "), NULL);
        /* The debugger's numbers for the two kinds of memory. */
        if (*line == '!' && descriptions && table_has(descriptions, slice(line, strcspn(line, " "))))
            line = ir_replaced(line, "DW_OP_constu, 4,", "DW_OP_constu, 5,");
        char *edited = moved && strstr(line, "addrspace(4)") ? (char *)format("%s", line) : NULL;
        if (edited && *line == '@' && table_has(moved, ir_symbol(line)))
            strstr(edited, "addrspace(4)")[strlen("addrspace(")] = '1';
        for (char *at = edited; at && (at = strstr(at, "addrspace(4) @")); at++)
            if (table_has(moved, ir_first_symbol(at)))
                at[strlen("addrspace(")] = '1';
        strings_add(&result, edited ? edited : line);
    }
    return result;
}

/* The host may read or write a static variable in code that this side does not see, behind
   #ifndef __CUDA_ARCH__. clang would take its first value for its only one. */
static struct strings with_statics_open_to_host(struct strings lines, struct table *constant, const char *id)
{
    struct table *names = NULL;
    struct strings opened = {0};
    EACH_STRING (line, lines) {
        const char *name = *line == '@' ? ir_symbol(line) : NULL;
        const char *rest = name ? after_prefix(line + 1 + strlen(name), " = internal addrspace(") : NULL;
        if (rest && !is_one_of(name + (*name == '"'), "_ZZ* _ZG*") &&
            (starts_with(rest, "1) global ") || table_has(constant, name))) {
            const char *space = slice(rest, 1);
            rest = replace_all(after_marker(rest, " "), "externally_initialized ", "");
            line = format("@%s = addrspace(%s) externally_initialized %s", name, space, rest);
            if (id)
                table_add(&names, name, (void *)with_postfix(name, format(STATIC_POSTFIX "%s", id)));
        }
        strings_add(&opened, line);
    }
    struct strings result = {0};
    EACH_STRING (line, opened)
        strings_add(&result, ir_renamed(line, names));
    return result;
}

struct strings with_nvcc_variables(struct strings lines, const char *id)
{
    lines = with_one_name_for_each(lines);
    struct table *constant = declared_constant(lines);
    return with_statics_open_to_host(with_tables_in_global_memory(lines, constant), constant, id);
}
