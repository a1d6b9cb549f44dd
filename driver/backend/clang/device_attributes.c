#include "backend/clang/device_attributes.h"

#include "backend/clang/ir.h"

static void annotate(struct strings *annotations, const char *type, const char *symbol, const char *key,
                     int value)
{
    enum { UNUSED_NUMBER = 1000000000 };
    size_t number = UNUSED_NUMBER + annotations->count;
    APPEND(annotations, format("!nvvm.annotations = !{!%zu}", number),
           format("!%zu = !{%s @%s, !\"%s\", i32 %d}", number, type, symbol, key, value));
}

/* Each entry of the list names what is annotated, the annotation's text, its file and any arguments. */
struct table *marked_with(struct strings lines, const char *mark)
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
