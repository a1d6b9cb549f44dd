#include "backend/clang/host_ir.h"
#include "base/diag.h"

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
        fail("the host side cannot reach the __managed__ variable %s; declare it outside any function",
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
        fail("the __managed__ variable %s is defined in another file; compile with -rdc=true", managed->key);
    if (!managed)
        return result;
    return ir_extended(result, STRINGS(ir_replaced(managed_access, "@REGISTER", format("@%s", registrar)),
                                       "declare i8 @__cudaInitModule(ptr)"));
}
