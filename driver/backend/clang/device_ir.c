/* Edits the device side's IR before it is optimised. The settings are whole-program, -cuid=ID for relocatable
   code, and launch-bounds=warning or launch-bounds=error. */
#include "backend/clang/ir.h"
#include "backend/clang/names.h"
#include "backend/clang/steps.h"

/* The numbers of the attribute groups that have `attribute`, each with its '#'. */
static struct table *groups_with(struct strings lines, const char *attribute)
{
    struct table *groups = NULL;
    EACH_STRING (line, lines) {
        const char *number = after_prefix(line, "attributes ");
        if (number && ir_find(line, attribute))
            table_add(&groups, ir_until(number, " "), NULL);
    }
    return groups;
}

static bool is_in_groups(const char *line, struct table *groups)
{
    EACH_STRING (token, ir_tokens(line))
        if (table_has(groups, token))
            return true;
    return false;
}

/* Older releases of clang say in metadata what newer ones say in the function's own line. */
static struct table *annotated_with(struct strings lines, const char *key)
{
    struct table *symbols = NULL;
    EACH_STRING (line, lines)
        if (*line == '!' && ir_find(line, key) && ir_first_symbol(line))
            table_add(&symbols, ir_first_symbol(line), NULL);
    return symbols;
}

static struct table *defined_kernels(struct strings lines)
{
    struct table *kernels = annotated_with(lines, ", !\"kernel\", ");
    EACH_STRING (line, lines)
        if (starts_with(line, "define ") && ir_find(line, "ptx_kernel"))
            table_add(&kernels, ir_symbol(line), NULL);
    return kernels;
}

/* clang declares another file's kernel as a function, and nvlink does not take the one for the other. It also
   lists those that the host launches, though they may be in a file that nvlink never sees. */
static struct strings with_foreign_kernels(struct strings lines)
{
    struct table *kernel_groups = groups_with(lines, "\"uniform-work-group-size\"");
    struct strings result = {0};
    EACH_STRING (line, lines) {
        if (starts_with(line, "declare ") && is_in_groups(line, kernel_groups) &&
            !ir_find(line, "ptx_kernel"))
            line = ir_replaced(line, "void", "ptx_kernel void");
        else if (starts_with(line, "@__clang_gpu_used_external = "))
            line = "@__clang_gpu_used_external = internal global i8 0";
        strings_add(&result, line);
    }
    return result;
}

/* Nothing outside can call a function of a whole program. One that is unused then goes, with all that it
   refers to, and one that is called once is inlined. */
static struct strings with_local_functions(struct strings lines)
{
    struct table *kernels = defined_kernels(lines);
    struct strings result = {0};
    EACH_STRING (line, lines) {
        bool is_local = starts_with(line, "define ") && !table_has(kernels, ir_symbol(line)) &&
                        !ir_find(line, "available_externally");
        strings_add(&result, is_local ? ir_internal(line) : line);
    }
    return result;
}

/* nvcc lets pointers of any two types alias in device code, and much CUDA code counts on that. */
static struct strings without_type_based_aliasing(struct strings lines)
{
    struct strings kinds = STRINGS("!tbaa", "!tbaa.struct");
    struct strings result = {0};
    EACH_STRING (line, lines) {
        if (*line == ' ')
            EACH_STRING (kind, kinds)
                if (ir_attachment(line, kind))
                    line = ir_replaced(line, format(", %s %s", kind, ir_attachment(line, kind)), "");
        strings_add(&result, line);
    }
    return result;
}

/* preprocessing.c moved the body of cuda::barrier's destructor to another function, which is the one to
   call. */
static struct strings with_barrier_destructor(struct strings lines)
{
    const char *ending = format("%zu" BARRIER_DESTRUCTOR "Ev", strlen(BARRIER_DESTRUCTOR));
    struct table *names = NULL;
    EACH_STRING (line, lines) {
        const char *name = starts_with(line, "define ") ? ir_name(ir_symbol(line)) : "";
        if (!starts_with(name, "_ZN4cuda") || !ends_with(name, ending))
            continue;
        const char *scope = slice(name, strlen(name) - strlen(ending));
        EACH_STRING (destructor, STRINGS("D1Ev", "D2Ev"))
            table_add(&names, ir_symbol_named(format("%s%s", scope, destructor)), (void *)ir_symbol(line));
    }
    return ir_all_renamed(lines, " ", names);
}

static void check_launch_bounds(struct strings lines, bool is_error)
{
    struct table *kernels = defined_kernels(lines);
    struct table *bounded = annotated_with(lines, ", !\"maxntidx\", ");
    struct table *bounded_groups = groups_with(lines, "\"nvvm.maxntid\"");
    struct strings unbounded = {0};
    const char *source = "";
    EACH_STRING (line, lines) {
        source = starts_with(line, "source_filename = ") ? ir_after(line, " = ") : source;
        const char *name = starts_with(line, "define ") ? ir_symbol(line) : NULL;
        if (name && table_has(kernels, name) && !table_has(bounded, name) &&
            !is_in_groups(line, bounded_groups))
            strings_add(&unbounded, name);
    }
    if (!unbounded.count)
        return;
    const char *text =
        format("in %s, no __launch_bounds__ is given for %s", source, strings_join(unbounded, ", "));
    if (is_error)
        fail("%s\n  fix: add it, or leave missing-launch-bounds out of -Werror", text);
    warn("%s", text);
}

int edit_device_ir(struct strings arguments)
{
    struct strings settings = strings_after(arguments, 1);
    struct strings lines = ir_read(arguments.at[0]);
    bool needs_bounds = strings_contain(settings, "launch-bounds=error");
    if (needs_bounds || strings_contain(settings, "launch-bounds=warning"))
        check_launch_bounds(lines, needs_bounds);
    const char *id = NULL;
    EACH_STRING (setting, settings)
        id = id ? id : after_prefix(setting, "-cuid=");
    lines = with_nvcc_attributes(with_foreign_kernels(with_nvcc_variables(with_relaxed_swaps(lines), id)));
    if (strings_contain(settings, "whole-program"))
        lines = with_local_functions(lines);
    lines = without_type_based_aliasing(with_aligned_vectors(with_barrier_destructor(lines)));
    ir_write(arguments.at[0], with_nvcc_conversions(with_shared_matrix_access(lines)));
    return 0;
}
