#include "backend/clang/device_attributes.h"

#include "backend/clang/ir.h"

#define MARK "c\"nvcc-cross."

static void annotate(struct strings *annotations, const char *type, const char *symbol, const char *key,
                     int value)
{
    enum { UNUSED_NUMBER = 1000000000 };
    size_t number = UNUSED_NUMBER + annotations->count;
    APPEND(annotations, format("!nvvm.annotations = !{!%zu}", number),
           format("!%zu = !{%s @%s, !\"%s\", i32 %d}", number, type, symbol, key, value));
}

/* `arguments` defines a struct of integers, and is null if there are none. */
static void annotate_kernel(struct strings *annotations, const char *kernel, const char *name,
                            const char *arguments)
{
    const char *values = arguments ? after_marker(arguments, " } { ") : NULL;
    struct strings words = strings_split(values ? slice(values, strcspn(values, "}")) : NULL, ", ");
    struct strings keys = starts_with(name, "maxnreg")
                              ? STRINGS("maxnreg")
                              : STRINGS("cluster_dim_x", "cluster_dim_y", "cluster_dim_z");
    /* A cluster of no size at all gets it from the launch. */
    for (size_t i = 0; i < keys.count; i++)
        annotate(annotations, "ptr", kernel, keys.at[i],
                 2 * i + 1 < words.count ? leading_number(words.at[2 * i + 1]) : words.count != 0);
}

/* Each entry names what is annotated, the annotation's text, its file and any arguments. */
static void annotate_kernels(struct strings *annotations, const char *list, struct table *globals)
{
    EACH_STRING (entry, strings_split(after_marker(list, " }] ["), "{}")) {
        struct strings symbols = {0};
        for (const char *at = strchr(entry, '@'); at; at = strchr(at + 1, '@'))
            strings_add(&symbols, ir_first_symbol(at));
        const char *text = symbols.count >= 3 ? table_get(globals, symbols.at[1]) : NULL;
        const char *name = text ? after_marker(text, MARK) : NULL;
        if (name)
            annotate_kernel(annotations, symbols.at[0], name,
                            symbols.count > 3 ? table_get(globals, symbols.at[3]) : NULL);
    }
}

struct strings with_nvcc_attributes(struct strings lines)
{
    struct strings result = {0};
    struct strings annotations = {0};
    struct table *globals = NULL;
    EACH_STRING (line, lines) {
        if (*line == '@')
            table_add(&globals, ir_symbol(line), (void *)line);
        if (*line == '@' && strstr(line, MANAGED_SECTION)) {
            annotate(&annotations, "ptr addrspace(1)", ir_symbol(line), "managed", 1);
            line = ir_replaced(line, MANAGED_SECTION, "");
        }
        strings_add(&result, line);
    }
    const char *list = table_get(globals, "llvm.global.annotations");
    if (list)
        annotate_kernels(&annotations, list, globals);
    return strings_concat(result, annotations);
}
