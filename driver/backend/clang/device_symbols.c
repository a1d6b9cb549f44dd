/* The device side's kernels and variables get nvcc's attributes, and are placed and kept as under nvcc. */
#include "backend/clang/ir.h"
#include "backend/clang/names.h"
#include "backend/clang/steps.h"

static void annotate(struct strings *annotations, const char *type, const char *symbol, const char *key,
                     int value)
{
    enum { UNUSED_NUMBER = 1000000000 };
    size_t number = UNUSED_NUMBER + annotations->count;
    APPEND(annotations, format("!nvvm.annotations = !{!%zu}", number),
           format("!%zu = !{%s @%s, !\"%s\", i32 %d}", number, type, symbol, key, value));
}

/* Each entry of the list names what is annotated, the annotation's text, its file and any arguments. */
static struct table *marked_with(struct strings lines, const char *mark)
{
    struct table *globals = NULL;
    EACH_STRING (line, lines)
        if (*line == '@')
            table_add(&globals, ir_symbol(line), (void *)line);
    struct table *marked = NULL;
    EACH_STRING (entry, ir_items(ir_after(table_get(globals, "llvm.global.annotations"), "] ["))) {
        struct strings symbols = ir_symbols(entry);
        if (symbols.count >= 3 && equal(ir_string(table_get(globals, symbols.at[1])), mark))
            table_add(&marked, symbols.at[0], symbols.count > 3 ? table_get(globals, symbols.at[3]) : NULL);
    }
    return marked;
}

/* A mark's arguments are a struct of integers, one for each of `keys`. */
static void annotate_kernels(struct strings *annotations, struct table *kernels, struct strings keys)
{
    EACH_ENTRY (kernel, kernels) {
        struct strings values = ir_items(ir_after(kernel->value, " } { "));
        /* A cluster of no size at all gets it from the launch. */
        for (size_t i = 0; i < keys.count; i++)
            annotate(annotations, "ptr", kernel->key, keys.at[i],
                     i < values.count ? leading_number(ir_after(values.at[i], " ")) : values.count != 0);
    }
}

struct strings with_nvcc_attributes(struct strings lines)
{
    struct strings result = {0};
    struct strings annotations = {0};
    EACH_STRING (line, lines) {
        if (*line == '@' && ir_find(line, MANAGED_SECTION)) {
            annotate(&annotations, "ptr addrspace(1)", ir_symbol(line), "managed", 1);
            line = ir_replaced(line, MANAGED_SECTION, "");
        }
        strings_add(&result, line);
    }
    annotate_kernels(&annotations, marked_with(lines, "nvcc-cross.maxnreg"), STRINGS("maxnreg"));
    annotate_kernels(&annotations, marked_with(lines, "nvcc-cross.cluster_dims"),
                     STRINGS("cluster_dim_x", "cluster_dim_y", "cluster_dim_z"));
    return strings_concat(result, annotations);
}

/* With -rdc, a static variable gets a unique name once the host side has used it. Code that clang emitted
   before then keeps the plain name. */
static struct strings with_one_name_for_each(struct strings lines)
{
    struct table *names = NULL;
    EACH_STRING (line, lines) {
        const char *name = *line == '@' ? ir_name(ir_symbol(line)) : NULL;
        if (name && !equal(without_static_postfix(name), name))
            table_add(&names, ir_symbol_named(without_static_postfix(name)), (void *)ir_symbol(line));
    }
    struct strings result = {0};
    EACH_STRING (line, lines)
        if (*line != '@' || !table_has(names, ir_symbol(line)))
            strings_add(&result, ir_renamed(line, names));
    return result;
}

/* Not a variable that only points there. */
static bool defines_in_constant_memory(const char *line)
{
    const char *rest = *line == '@' ? ir_after(line, "addrspace(4) ") : NULL;
    return (ir_find(rest, "global") || ir_find(rest, "constant")) && !ir_find(line, "external");
}

static const char *with_moved_references(const char *line, struct table *moved)
{
    UT_string *text = NULL;
    for (const char *at; moved && (at = ir_after(line, "addrspace(4) ")); line = at) {
        text = text ? text : buffer_new();
        buffer_add_bytes(text, line, (size_t)(at - line) - strlen("4) "));
        buffer_add(text, *at == '@' && table_has(moved, ir_first_symbol(at)) ? "1) " : "4) ");
    }
    return text ? format("%s%s", utstring_body(text), line) : line;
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
        if (*line == '@' && table_has(moved, ir_symbol(line))) {
            line = ir_replaced(line, "addrspace(4)", "addrspace(1)");
            if (ir_attachment(line, "!dbg"))
                table_add(&descriptions, ir_attachment(line, "!dbg"), NULL);
        }
        /* The debugger's numbers for the two kinds of memory. */
        if (*line == '!' && descriptions && table_has(descriptions, ir_until(line, " ")))
            line = ir_replaced(line, "DW_OP_constu, 4,", "DW_OP_constu, 5,");
        strings_add(&result, with_moved_references(line, moved));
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
        if (rest && !is_one_of(ir_name(name), "_ZZ* _ZG*") &&
            (starts_with(rest, "1) global ") || table_has(constant, name))) {
            const char *space = slice(rest, 1);
            rest = ir_replaced(ir_after(rest, " "), "externally_initialized ", "");
            line = format("@%s = addrspace(%s) externally_initialized %s", name, space, rest);
            if (id)
                table_add(&names, name,
                          (void *)ir_symbol_named(format("%s" STATIC_POSTFIX "%s", ir_name(name), id)));
        }
        strings_add(&opened, line);
    }
    return ir_all_renamed(opened, "", names);
}

struct strings with_nvcc_variables(struct strings lines, const char *id)
{
    lines = with_one_name_for_each(lines);
    struct table *constant = marked_with(lines, "nvcc-cross constant");
    return with_statics_open_to_host(with_tables_in_global_memory(lines, constant), constant, id);
}
