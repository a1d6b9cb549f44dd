#include "backend/clang/device_speed.h"

#include "backend/clang/ir.h"

#define IS_SHARED "llvm.nvvm.isspacep.shared"

/* A function with the intrinsic's signature that calls its form for shared memory where it can. */
static struct strings matrix_access(const char *declaration, const char *name, const char *wrapper)
{
    const char *type = ir_until(after_prefix(declaration, "declare "), "@");
    struct strings others = strings_after(ir_items(ir_after(declaration, format("@%s(", name))), 1);
    UT_string *arguments = buffer_new();
    for (size_t i = 0; i < others.count; i++)
        buffer_add(arguments, format(", %s %%a%zu", others.at[i], i));
    const char *rest = utstring_body(arguments);
    const char *shared = format("%.*s3", (int)strlen(name) - 1, name);
    bool is_load = !equal(type, "void ");
    return STRINGS(
        "declare i1 @" IS_SHARED "(ptr)", format("declare %s@%s(ptr addrspace(3)%s)", type, shared, rest),
        format("define internal %s@%s(ptr %%p%s) alwaysinline convergent nounwind {", type, wrapper, rest),
        format("  %%is_shared = call i1 @%s(ptr %%p)", IS_SHARED),
        "  br i1 %is_shared, label %shared, label %other",
        "shared:", "  %q = addrspacecast ptr %p to ptr addrspace(3)",
        format("  %scall %s@%s(ptr addrspace(3) %%q%s)", is_load ? "%s = " : "", type, shared, rest),
        format("  ret %s%s", type, is_load ? "%s" : ""),
        "other:", format("  %scall %s@%s(ptr %%p%s)", is_load ? "%o = " : "", type, name, rest),
        format("  ret %s%s", type, is_load ? "%o" : ""), "}");
}

/* ptxas loads a wmma fragment with one instruction only if it is told that the memory is shared. LLVM does
   not work that out for these intrinsics, but it does for the test, which then folds away. */
struct strings with_shared_matrix_access(struct strings lines)
{
    struct table *wrappers = NULL;
    struct strings added = {0};
    EACH_STRING (line, lines) {
        const char *name = starts_with(line, "declare ") ? ir_symbol(line) : NULL;
        if (!is_one_of(name, "llvm.nvvm.wmma.*") || !ends_with(name, ".p0"))
            continue;
        const char *wrapper = format("__nvcc_cross_wmma_%u", HASH_COUNT(wrappers));
        table_add(&wrappers, name, (void *)wrapper);
        strings_extend(&added, matrix_access(line, name, wrapper));
    }
    if (!wrappers)
        return lines;
    struct strings result = {0};
    EACH_STRING (line, lines)
        strings_add(&result, starts_with(line, "declare ") ? line : ir_renamed(line, wrappers));
    return ir_extended(result, added);
}
