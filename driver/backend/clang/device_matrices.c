#include "backend/clang/device_speed.h"

#include "backend/clang/ir.h"
#include "base/paths.h"

#define IS_SHARED "llvm.nvvm.isspacep.shared"

/* A function with the intrinsic's signature that calls its form for shared memory where it can. */
static struct strings matrix_access(const char *declaration, const char *name, const char *wrapper)
{
    const char *type = after_prefix(declaration, "declare ");
    type = slice(type, strcspn(type, "@"));
    const char *list = strchr(strchr(declaration, '@'), '(') + 1;
    struct strings others =
        strings_after(strings_split(slice(list, (size_t)(strrchr(list, ')') - list)), ","), 1);
    UT_string *arguments = buffer_new();
    for (size_t i = 0; i < others.count; i++)
        buffer_add(arguments, format(",%s %%a%zu", others.at[i], i));
    const char *rest = utstring_body(arguments);
    const char *shared = format("%s.p3", without_suffix(name));
    bool is_load = !equal(type, "void ");
    return STRINGS(
        format("declare %s@%s(ptr addrspace(3)%s)", type, shared, rest),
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
    const char *test = "declare i1 @" IS_SHARED "(ptr)";
    EACH_STRING (line, lines) {
        const char *name = starts_with(line, "declare ") ? ir_symbol(line) : NULL;
        test = equal(name, IS_SHARED) ? NULL : test;
        if (!is_one_of(name, "llvm.nvvm.wmma.*") || !ends_with(name, ".p0"))
            continue;
        const char *wrapper = format("__%s", replace_all(name, ".", "_"));
        table_add(&wrappers, name, (void *)wrapper);
        strings_extend(&added, matrix_access(line, name, wrapper));
    }
    if (!wrappers)
        return lines;
    struct strings result = {0};
    EACH_STRING (line, lines)
        strings_add(&result, starts_with(line, "declare ") ? line : ir_renamed(line, wrappers));
    strings_add(&result, test);
    return strings_concat(result, added);
}
