/* Mends the host side's IR, so that its symbols are those of nvcc's objects. The settings are
   static-templates, hidden, quiet, -cuid=ID, final=IR for the device's optimised code, and coverage=STEM for
   the names of gcov's files. */
#include "backend/clang/host_ir.h"
#include "backend/clang/steps.h"

#define STUB "__device_stub__"

/* The name of the kernel that a stub launches; null for another symbol. */
static const char *kernel_of(const char *symbol)
{
    const char *mangled = symbol + (*symbol == '"');
    if (!starts_with(mangled, "_Z"))
        return after_prefix(mangled, STUB) ? ir_replaced(symbol, STUB, "") : NULL;
    /* Each identifier follows its length, and may itself end in a digit. */
    for (const char *at = mangled; *(at += strcspn(at, DIGITS));) {
        size_t length = (size_t)leading_number(at);
        const char *name = at + strspn(at, DIGITS);
        if (starts_with(name, STUB) && length > strlen(STUB))
            return format("%.*s%zu%s", (int)(at - symbol), symbol, length - strlen(STUB),
                          name + strlen(STUB));
        at = name + strnlen(name, length);
    }
    return NULL;
}

/* nvcc gives the function that launches a kernel the kernel's own name. */
static struct strings with_stubs_named_as_kernels(struct strings lines)
{
    struct table *names = NULL;
    EACH_STRING (line, lines) {
        const char *symbol = strstr(line, STUB) ? ir_symbol(line) : NULL;
        if (symbol && kernel_of(symbol))
            table_add(&names, symbol, (void *)kernel_of(symbol));
    }
    struct strings result = {0};
    EACH_STRING (line, lines)
        strings_add(&result, ir_renamed(line, names));
    return result;
}

/* Maps each stub and variable that the runtime is told of to its name on the device. */
static struct table *registered_symbols(struct strings lines)
{
    struct table *texts = NULL;
    struct table *symbols = NULL;
    EACH_STRING (line, lines) {
        const char *text = *line == '@' ? after_marker(line, " x i8] c\"") : NULL;
        if (text)
            table_add(&texts, ir_symbol(line), (void *)slice(text, strcspn(text, "\\")));
        const char *call = *line == ' ' ? strstr(line, "@__cudaRegister") : NULL;
        if (!call || !is_one_of(call, "@__cudaRegisterFunction(* " REGISTER_VARIABLE "*"))
            continue;
        const char *host = strchr(call + 1, '@');
        const char *device = host ? ir_first_symbol(host + 1) : NULL;
        if (device && table_has(texts, device))
            table_add(&symbols, ir_first_symbol(host), table_get(texts, device));
    }
    return symbols;
}

static const char *hidden(const char *line)
{
    if (ir_has_keyword(line, "internal") || ir_has_keyword(line, "hidden") ||
        ir_has_keyword(line, "protected"))
        return line;
    const char *rest = after_marker(line, *line == '@' ? " = " : "define ");
    while (is_one_of(slice(rest, strcspn(rest, " ")), "weak weak_odr linkonce linkonce_odr dso_local"))
        rest = after_marker(rest, " ");
    return format("%.*shidden %s", (int)(rest - line), line, rest);
}

/* Two files or libraries with a kernel of one name must each launch their own. The device side was compiled
   with hidden visibility, so it shows which symbols the source itself exports. */
static struct strings with_private_kernels(struct strings lines, struct strings device,
                                           struct strings settings)
{
    struct table *registered = registered_symbols(lines);
    struct table *unexported = NULL;
    EACH_STRING (line, strings_contain(settings, "hidden") ? device : NO_STRINGS)
        if (ir_symbol(line) && ir_has_keyword(line, "hidden"))
            table_add(&unexported, replace_all(ir_symbol(line), "\"", ""), NULL);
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

/* clang names a file's device code after the path as it was given, which two objects of a link may share. */
static struct strings with_module_id(struct strings lines, const char *id)
{
    const char *given = NULL;
    EACH_STRING (line, lines)
        if (starts_with(line, "@__fatbinwrap__nv_"))
            given = after_prefix(ir_symbol(line), "__fatbinwrap");
    if (!given)
        return lines;
    const char *unique = slice(format("__nv_%s%s", id, given), strlen(given));
    struct strings result = {0};
    EACH_STRING (line, lines)
        strings_add(&result, strstr(line, given) ? replace_all(line, given, unique) : line);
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
    UT_string *text = buffer_new();
    for (const char *c = stem; *c; c++)
        buffer_add(text, format(*c == '"' || *c == '\\' ? "\\%02X" : "%c", *c));
    struct strings result = {0};
    EACH_STRING (line, lines) {
        EACH_STRING (suffix, *line == '!' ? STRINGS(".gcno\"", ".gcda\"") : NO_STRINGS) {
            const char *end = strstr(line, suffix);
            const char *quote = end ? memrchr(line, '"', (size_t)(end - line)) : NULL;
            line = quote ? format("%.*s\"%s%s", (int)(quote - line), line, utstring_body(text), end) : line;
        }
        strings_add(&result, line);
    }
    return result;
}

int mend_host_ir(struct strings arguments)
{
    struct strings settings = strings_after(arguments, 2);
    struct strings device = ir_read(arguments.at[1]);
    struct strings lines = with_stubs_named_as_kernels(ir_read(arguments.at[0]));
    struct table *registered = registered_symbols(lines);
    if (!strings_contain(settings, "quiet"))
        warn_of_long_double(lines, device, registered);
    EACH_STRING (setting, settings)
        if (starts_with(setting, "final="))
            check_symbols_exist(lines, ir_read(after_marker(setting, "=")), registered);
    lines = with_device_names(lines, device, registered);
    lines = with_managed_pointers(with_private_kernels(lines, device, settings));
    EACH_STRING (setting, settings) {
        if (starts_with(setting, "coverage="))
            lines = with_coverage_files(lines, after_marker(setting, "="));
        else if (starts_with(setting, "-cuid="))
            lines = with_module_id(lines, after_marker(setting, "="));
    }
    ir_write(arguments.at[0], strings_mapped(lines, registering_first));
    return 0;
}
