/* The host side's view of the device's variables and types. */
#include "backend/clang/ir.h"
#include "backend/clang/names.h"
#include "backend/clang/steps.h"

/* The runtime finds a device variable by the name that the host side registers it under. */

/* By their names in the source. */
static struct table *device_variables(struct strings device)
{
    struct table *variables = NULL;
    EACH_STRING (line, device) {
        const char *name = *line == '@' ? ir_name(ir_symbol(line)) : NULL;
        if (name)
            table_add(&variables, without_static_postfix(name), (void *)name);
    }
    return variables;
}

/* The name gets a new string, as clang's may also be a literal of the user's. */
struct strings with_device_names(struct strings lines, struct strings device, struct table *registered)
{
    struct table *variables = device_variables(device);
    struct strings result = {0};
    struct strings added = {0};
    EACH_STRING (line, lines) {
        struct strings named = equal(ir_callee(line), REGISTER_VARIABLE) ? ir_symbols(line) : NO_STRINGS;
        const char *given = named.count > 2 ? table_get(registered, named.at[1]) : NULL;
        const char *name = given ? table_get(variables, without_static_postfix(given)) : NULL;
        if (name && !equal(name, given)) {
            const char *symbol = format("__nvcc_cross_name.%zu", added.count);
            const char *quoted = ir_quoted(name);
            strings_add(&added, format("@%s = private constant [%zu x i8] c%.*s\\00\"", symbol,
                                       strlen(name) + 1, (int)strlen(quoted) - 1, quoted));
            struct table *strings = NULL;
            table_add(&strings, named.at[2], (void *)symbol);
            line = ir_renamed(line, strings);
        }
        strings_add(&result, line);
    }
    return strings_concat(result, added);
}

/* The runtime's functions that take a variable, under their names for either default stream. */
static bool takes_variable(const char *callee)
{
    return is_one_of(global_identifier(ir_name(callee)),
                     "cudaMemcpyToSymbol cudaMemcpyToSymbol_ptds cudaMemcpyToSymbolAsync "
                     "cudaMemcpyToSymbolAsync_ptsz cudaMemcpyFromSymbol cudaMemcpyFromSymbol_ptds "
                     "cudaMemcpyFromSymbolAsync cudaMemcpyFromSymbolAsync_ptsz cudaGetSymbolAddress "
                     "cudaGetSymbolSize");
}

void check_symbols_exist(struct strings lines, struct strings device, struct table *registered)
{
    struct table *variables = device_variables(device);
    EACH_STRING (line, lines) {
        if (!takes_variable(ir_callee(line)))
            continue;
        EACH_STRING (symbol, ir_symbols(line)) {
            const char *name = table_get(registered, symbol);
            if (name && starts_with(name, "_Z") && !table_has(variables, without_static_postfix(name)))
                fail("the host side uses the device variable %s, which clang leaves out of the device's code"
                     "\n  fix: declare it without const, use it outside #ifndef __CUDA_ARCH__, or use "
                     "--cross-backend=nvcc",
                     without_static_postfix(name));
        }
    }
}

#define THREAD_ADDRESS "llvm.threadlocal.address.p0"

static const char managed_access[] =
    "@__nvcc_cross_module = internal global ptr null\n"
    "@__nvcc_cross_is_loaded = internal global i8 0\n"
    "define internal ptr @__nvcc_cross_managed(ptr %variable) nounwind {\n"
    "  %state = load atomic i8, ptr @__nvcc_cross_is_loaded acquire, align 1\n"
    "  %is_loaded = icmp ne i8 %state, 0\n"
    "  br i1 %is_loaded, label %loaded, label %first\n"
    "first:\n"
    "  %module = load ptr, ptr @__nvcc_cross_module\n"
    "  %result = call i8 @__cudaInitModule(ptr %module)\n"
    "  store atomic i8 %result, ptr @__nvcc_cross_is_loaded release, align 1\n"
    "  br label %loaded\n"
    "loaded:\n"
    "  %address = load ptr, ptr %variable\n"
    "  ret ptr %address\n"
    "}\n"
    "define internal void @__nvcc_cross_register(ptr %module) nounwind {\n"
    "  store ptr %module, ptr @__nvcc_cross_module\n"
    "  call void @REGISTER(ptr %module)\n"
    "  ret void\n"
    "}";

static const char *as_managed_pointer(const char *line)
{
    const char *local = ir_find(line, "thread_local");
    const char *start = slice(line, local ? (size_t)(local - line) : 0);
    if (!local)
        fail("the host side cannot reach the __managed__ variable %s"
             "\n  fix: declare it outside any function",
             ir_symbol(line));
    if (ir_find(line, "external"))
        return format("%sglobal ptr", start);
    return format("%sglobal ptr null" MANAGED_SECTION "%s", start,
                  ir_find(line, ", comdat") ? ", comdat" : "");
}

/* The function that the runtime calls with the module's handle, if this line names it; else null. */
static const char *registrar_in(const char *line)
{
    const char *callee = ir_callee(line);
    if (is_one_of(callee, "__cudaRegisterLinkedBinary__nv_*"))
        return ir_first_symbol(ir_after(line, "("));
    return equal(callee, "__cuda_register_globals") ? callee : NULL;
}

/* On the host, as under nvcc, a managed variable is a pointer that the runtime sets when it loads the module.
   The shim declares it thread-local, which makes clang ask for its address at each use. */
struct strings with_managed_pointers(struct strings lines)
{
    struct table *managed = NULL;
    struct strings result = {0};
    const char *registrar = NULL;
    EACH_STRING (line, lines) {
        const char *callee = managed ? ir_callee(line) : NULL;
        const char *arguments = is_one_of(callee, THREAD_ADDRESS " " REGISTER_VARIABLE)
                                    ? ir_after(line, format("@%s(", callee))
                                    : NULL;
        const char *variable = ir_first_symbol(arguments);
        bool is_managed = variable && table_has(managed, variable);
        if (*line == '@' && ir_find(line, MANAGED_SECTION)) {
            table_add(&managed, ir_symbol(line), NULL);
            line = as_managed_pointer(line);
        } else if (is_managed && equal(callee, THREAD_ADDRESS)) {
            line = ir_replaced(line, format("@%s(%s)", callee, ir_until(arguments, "")),
                               format("@__nvcc_cross_managed(ptr @%s)", variable));
        } else if (is_managed) {
            line = ir_replaced(line, "@" REGISTER_VARIABLE, "@__cudaRegisterManagedVar");
        } else if (managed && registrar_in(line)) {
            registrar = registrar_in(line);
            line = ir_replaced(line, format("@%s", registrar), "@__nvcc_cross_register");
        }
        strings_add(&result, line);
    }
    if (managed && !registrar)
        fail("the __managed__ variable %s is defined in another file"
             "\n  fix: compile with -rdc=true",
             managed->key);
    if (!managed)
        return result;
    return ir_extended(result, STRINGS(ir_replaced(managed_access, "@REGISTER", format("@%s", registrar)),
                                       "declare i8 @__cudaInitModule(ptr)"));
}

/* A type's name without the number that tells instances of a template apart, and its members without
   padding. */
static const char *type_outline(const char *line)
{
    struct strings kept = {0};
    EACH_STRING (token, ir_tokens(line)) {
        if (*token == '%')
            strings_add(&kept, without_numbers(ir_name(token + 1)));
        else if (!made_of(token, DIGITS ",{}<>[]x") && !equal(token, "i8"))
            strings_add(&kept, is_one_of(token, "x86_fp80 fp128 ppc_fp128") ? "double" : token);
    }
    return strings_join(kept, " ");
}

static bool has_long_double(const char *line)
{
    return ir_find(line, "x86_fp80") || ir_find(line, "fp128") || ir_find(line, "ppc_fp128");
}

/* On the device, long double is double. nvcc too lays out such a type wrongly, and warns. */
void warn_of_long_double(struct strings lines, struct strings device, struct table *registered)
{
    struct table *device_types = NULL;
    EACH_STRING (line, device)
        if (*line == '%' && ir_find(line, "double"))
            table_add(&device_types, type_outline(line), NULL);
    EACH_STRING (line, lines) {
        if (*line == ' ' || !has_long_double(line))
            continue;
        const char *name = *line == '%' ? ir_until(line + 1, " ") : ir_symbol(line);
        if (*line == '%' ? table_has(device_types, type_outline(line)) : name && table_has(registered, name))
            warn("%s holds a long double, which the two sides lay out differently"
                 "\n  fix: use double in what they share",
                 name);
    }
}
