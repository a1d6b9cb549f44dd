/* Edits the host side's IR, so that its symbols are those of nvcc's objects. The settings are
   static-templates, hidden, quiet, -cuid=ID, final=IR for the device's optimised code, and coverage=STEM for
   the names of gcov's files. */
#include "backend/clang/ir.h"
#include "backend/clang/names.h"
#include "backend/clang/steps.h"

/* nvcc gives the function that launches a kernel the kernel's own name. */
static struct strings with_stubs_named_as_kernels(struct strings lines)
{
    struct table *names = NULL;
    EACH_STRING (line, lines) {
        const char *symbol = ir_symbol(line);
        const char *kernel = symbol ? without_stubs(ir_name(symbol)) : NULL;
        if (kernel)
            table_add(&names, symbol, (void *)ir_symbol_named(kernel));
    }
    return ir_all_renamed(lines, "", names);
}

/* Maps each stub and variable that the runtime is told of to its name on the device. */
static struct table *registered_symbols(struct strings lines)
{
    struct table *texts = NULL;
    struct table *symbols = NULL;
    EACH_STRING (line, lines) {
        if (*line == '@')
            table_add(&texts, ir_symbol(line), (void *)line);
        if (!is_one_of(ir_callee(line), "__cudaRegisterFunction " REGISTER_VARIABLE))
            continue;
        /* After the function itself come the host's symbol and the string. */
        struct strings named = ir_symbols(line);
        const char *name = named.count > 2 ? ir_string(ir_after(table_get(texts, named.at[2]), " = ")) : NULL;
        if (name)
            table_add(&symbols, named.at[1], (void *)name);
    }
    return symbols;
}

static const char *hidden(const char *line)
{
    if (ir_find(line, "internal") || ir_find(line, "hidden") || ir_find(line, "protected"))
        return line;
    const char *rest = ir_after(line, *line == '@' ? " = " : "define ");
    while (is_one_of(ir_until(rest, " "), "weak weak_odr linkonce linkonce_odr dso_local"))
        rest = ir_after(rest, " ");
    return format("%.*shidden %s", (int)(rest - line), line, rest);
}

/* Two files or libraries with a kernel of one name must each launch their own. The device side was compiled
   with hidden visibility, so it shows which symbols the source itself exports. */
static struct strings with_private_kernels(struct strings lines, struct strings device,
                                           struct strings settings)
{
    struct table *registered = registered_symbols(lines);
    struct table *unexported = NULL;
    if (strings_contain(settings, "hidden"))
        EACH_STRING (line, device)
            if (ir_symbol(line) && ir_find(line, "hidden"))
                table_add(&unexported, ir_name(ir_symbol(line)), NULL);
    bool has_static_templates = strings_contain(settings, "static-templates");
    struct strings result = {0};
    EACH_STRING (line, lines) {
        const char *symbol = starts_with(line, "declare ") ? NULL : ir_symbol(line);
        const char *device_name = symbol ? table_get(registered, symbol) : NULL;
        if (device_name && has_static_templates && starts_with(line, "define linkonce_odr "))
            line = ir_internal(line);
        else if (device_name && table_has(unexported, device_name))
            line = hidden(line);
        strings_add(&result, line);
    }
    return result;
}

static const char *string_constant(const char *text)
{
    return format("[%zu x i8] c\"%s\\00\"", strlen(text) + 1, text);
}

/* clang names a file's device code after the path as it was given, which two objects of a link may share.
   Even the length of that name depends on the path. */
static struct strings with_module_id(struct strings lines, const char *id)
{
    const char *given = NULL;
    EACH_STRING (line, lines)
        if (starts_with(line, "@__fatbinwrap__nv_"))
            given = after_prefix(ir_symbol(line), "__fatbinwrap");
    if (!given)
        return lines;
    const char *unique = format("__nv_%s", id);
    struct table *names = NULL;
    EACH_STRING (stem, STRINGS("__fatbinwrap", "__cudaRegisterLinkedBinary"))
        table_add(&names, format("%s%s", stem, given), (void *)format("%s%s", stem, unique));
    struct strings result = {0};
    EACH_STRING (line, lines) {
        if (*line == '@' && ir_find(line, ", section \"__nv_module_id\""))
            line = ir_replaced(line, string_constant(given), string_constant(unique));
        strings_add(&result, ir_renamed(line, names));
    }
    return result;
}

/* Under nvcc a file's kernels are registered before its global objects, which may launch them, are made. */
static const char *registering_first(const char *line)
{
    return starts_with(line, "@llvm.global_ctors = ")
               ? ir_replaced(line, "i32 65535, ptr @__cuda_module_ctor", "i32 65534, ptr @__cuda_module_ctor")
               : line;
}

/* clang names them after this IR's own file. */
static struct strings with_coverage_files(struct strings lines, const char *stem)
{
    struct strings nodes = {0};
    EACH_STRING (line, lines)
        strings_extend(&nodes, ir_items(after_prefix(line, "!llvm.gcov = !{")));
    struct strings result = {0};
    EACH_STRING (line, lines) {
        if (*line == '!' && strings_contain(nodes, ir_until(line, " ")))
            EACH_STRING (item, ir_items(ir_after(line, "{"))) {
                const char *suffix = suffix_of(ir_string(item) ? ir_string(item) : "");
                if (is_one_of(suffix, ".gcno .gcda"))
                    line = ir_replaced(line, item, format("!%s", ir_quoted(format("%s%s", stem, suffix))));
            }
        strings_add(&result, line);
    }
    return result;
}

int edit_host_ir(struct strings arguments)
{
    struct strings settings = strings_after(arguments, 2);
    struct strings device = ir_read(arguments.at[1]);
    struct strings lines = with_stubs_named_as_kernels(ir_read(arguments.at[0]));
    struct table *registered = registered_symbols(lines);
    if (!strings_contain(settings, "quiet"))
        warn_of_long_double(lines, device, registered);
    EACH_STRING (setting, settings)
        if (starts_with(setting, "final="))
            check_symbols_exist(lines, ir_read(after_prefix(setting, "final=")), registered);
    lines = with_device_names(lines, device, registered);
    lines = with_managed_pointers(with_private_kernels(lines, device, settings));
    EACH_STRING (setting, settings) {
        if (starts_with(setting, "coverage="))
            lines = with_coverage_files(lines, after_prefix(setting, "coverage="));
        else if (starts_with(setting, "-cuid="))
            lines = with_module_id(lines, after_prefix(setting, "-cuid="));
    }
    ir_write(arguments.at[0], strings_mapped(lines, registering_first));
    return 0;
}
