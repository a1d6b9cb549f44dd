#include "backend/clang/host_ir.h"
#include "base/diag.h"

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
    const char *local = strstr(line, "thread_local");
    const char *start = slice(line, local ? (size_t)(local - line) : 0);
    if (!local)
        fail("the host side cannot reach the __managed__ variable %s; declare it outside any function",
             ir_symbol(line));
    if (ir_has_keyword(line, "external"))
        return format("%sglobal ptr", start);
    return format("%sglobal ptr null" MANAGED_SECTION "%s", start,
                  strstr(line, ", comdat") ? ", comdat" : "");
}

/* The function that the runtime calls with the module's handle, if this line names it; else null. */
static const char *registrar_in(const char *line)
{
    const char *call = after_prefix(line, "  call void ");
    if (call && starts_with(call, "@__cudaRegisterLinkedBinary"))
        return ir_first_symbol(call + 1);
    return call && starts_with(call, "@__cuda_register_globals(") ? ir_first_symbol(call) : NULL;
}

/* On the host, as under nvcc, a managed variable is a pointer that the runtime sets when it loads the module.
   The shim declares it thread-local, which makes clang ask for its address at each use. */
struct strings with_managed_pointers(struct strings lines)
{
    struct table *managed = NULL;
    struct strings result = {0};
    const char *registrar = NULL;
    const char *loader = "declare i8 @__cudaInitModule(ptr)";
    EACH_STRING (line, lines) {
        const char *use = managed ? strstr(line, "@llvm.threadlocal.address.p0(") : NULL;
        const char *registration = managed ? strstr(line, REGISTER_VARIABLE) : NULL;
        const char *variable = use || registration ? ir_first_symbol((use ? use : registration) + 1) : NULL;
        bool is_managed = variable && table_has(managed, variable);
        if (*line == '@' && strstr(line, MANAGED_SECTION)) {
            table_add(&managed, ir_symbol(line), NULL);
            line = as_managed_pointer(line);
        } else if (is_managed && use) {
            line = format("%.*s@__nvcc_cross_managed(ptr @%s%s", (int)(use - line), line, variable,
                          strrchr(use, ')'));
        } else if (is_managed) {
            line = ir_replaced(line, REGISTER_VARIABLE, "@__cudaRegisterManagedVar(");
        } else if (managed && registrar_in(line)) {
            registrar = registrar_in(line);
            line = ir_replaced(line, format("@%s", registrar), "@__nvcc_cross_register");
        } else if (starts_with(line, "declare ") && equal(ir_symbol(line), "__cudaInitModule")) {
            loader = NULL;
        }
        strings_add(&result, line);
    }
    if (managed && !registrar)
        fail("the __managed__ variable %s is defined in another file; compile with -rdc=true", managed->key);
    if (managed)
        APPEND(&result, ir_replaced(managed_access, "REGISTER", registrar), loader);
    return result;
}
