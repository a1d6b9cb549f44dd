#include "verify/layout/shape.h"

#include "binary/elf.h"

#define STUB_PREFIX "__device_stub__"
#define STATIC_PREFIX "__nv_static_"

enum { SYMBOL_IS_KERNEL = 0x10, DEEPEST_NAMESPACE = 256 };

typedef void function_visitor(Dwarf_Die *function, void *state);

static void visit_scope(Dwarf_Die *scope, function_visitor *visit, void *state, int depth)
{
    EACH_CHILD (child, scope) {
        int tag = dwarf_tag(child);
        /* An optimised copy may lack parameters that its origin has. */
        if (tag == DW_TAG_subprogram && !dwarf_hasattr(child, DW_AT_abstract_origin))
            visit(child, state);
        else if (tag == DW_TAG_namespace && depth < DEEPEST_NAMESPACE)
            visit_scope(child, visit, state, depth + 1);
    }
}

static void visit_functions(Dwarf *dwarf, function_visitor *visit, void *state)
{
    Dwarf_Die root;
    for (Dwarf_CU *unit = NULL; !dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &root, NULL);)
        if (root.addr)
            visit_scope(&root, visit, state, 0);
}

static const char *symbol_of(Dwarf_Die *function)
{
    const char *symbol = entry_text(function, DW_AT_linkage_name);
    symbol = symbol ? symbol : entry_text(function, DW_AT_MIPS_linkage_name);
    return symbol ? symbol : entry_text(function, DW_AT_name);
}

/* With -rdc, nvcc puts "__nv_static_LENGTH_MODULE_" before a local symbol, and clang "__intern__HASH"
   after. */
static const char *without_module(const char *symbol)
{
    const char *suffix = strstr(symbol, "__intern__");
    if (suffix)
        return format("%.*s", (int)(suffix - symbol), symbol);
    if (!starts_with(symbol, STATIC_PREFIX))
        return symbol;
    char *rest;
    size_t length = strtoul(symbol + strlen(STATIC_PREFIX), &rest, 10);
    return length < strlen(rest) && rest[length + 1] == '_' ? rest + length + 2 : symbol;
}

struct kernel_search {
    struct table *symbols;
    struct function **end;
};

static void add_kernel(Dwarf_Die *function, void *state)
{
    struct kernel_search *search = state;
    const char *symbol = symbol_of(function);
    if (!symbol || !table_has(search->symbols, symbol))
        return;
    *search->end = BOXED(struct function, .entry = *function, .symbol = without_module(symbol));
    search->end = &(*search->end)->next;
}

struct function *kernels_of(Dwarf *device)
{
    struct function *kernels = NULL;
    struct kernel_search search = {.end = &kernels};
    Elf *cubin = dwarf_getelf(device);
    GElf_Shdr header;
    Elf_Data *symbols = elf_section_data(cubin, SHT_SYMTAB, &header);
    GElf_Sym symbol;
    for (int i = 1; symbols && gelf_getsym(symbols, i, &symbol); i++) {
        const char *name = elf_strptr(cubin, header.sh_link, symbol.st_name);
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_other & SYMBOL_IS_KERNEL)
            table_add(&search.symbols, name, NULL);
    }
    visit_functions(device, add_kernel, &search);
    return kernels;
}

const char *kernel_name(struct function *kernel)
{
    /* CUDA 11 names an extern "C" kernel after its stub. */
    const char *name = entry_text(&kernel->entry, DW_AT_name);
    if (!name || starts_with(name, STUB_PREFIX))
        name = kernel->symbol;
    return format("%.*s", (int)strcspn(name, "<"), name);
}

/* nvcc mangles an extended lambda as "Unv..." in a stub and as "Ul..." on the device. What follows cannot be
   matched, so such a stub is filed under the part that they share. */
static const char *lambda_key(const char *symbol, const char *lambda)
{
    return format("%.*s*", (int)(lambda - symbol), symbol);
}

/* clang's stub is the kernel with a prefix to its name, inside the mangling. */
static const char *from_clang_stub(const char *symbol, const char *name)
{
    const char *bare = starts_with(name, STUB_PREFIX) ? name + strlen(STUB_PREFIX) : name;
    if (starts_with(symbol, STUB_PREFIX))
        return symbol + strlen(STUB_PREFIX);
    size_t length = strcspn(bare, "<");
    const char *prefix = format("%zu" STUB_PREFIX, length + strlen(STUB_PREFIX));
    const char *place = strstr(symbol, prefix);
    return place ? format("%.*s%zu%s", (int)(place - symbol), symbol, length, place + strlen(prefix)) : NULL;
}

/* The symbol of the kernel that this host function could launch, or null. */
static const char *launched_symbol(Dwarf_Die *function)
{
    const char *name = entry_text(function, DW_AT_name);
    const char *symbol = symbol_of(function);
    if (!name || !symbol)
        return NULL;
    if (starts_with(name, STUB_PREFIX "Z")) {
        const char *mangled = name + strlen(STUB_PREFIX) - 1;
        const char *lambda = strstr(mangled, "EUnv");
        return lambda ? lambda_key(mangled, lambda) : mangled;
    }
    if (strstr(symbol, STUB_PREFIX))
        return from_clang_stub(symbol, name);
    /* nvcc gives an extern "C" kernel a host function of the same name. */
    return strcmp(symbol, name) == 0 && dwarf_hasattr_integrate(function, DW_AT_external) ? name : NULL;
}

static void add_stub(Dwarf_Die *function, void *state)
{
    struct table **stubs = state;
    const char *symbol = dwarf_hasattr(function, DW_AT_declaration) ? NULL : launched_symbol(function);
    if (!symbol)
        return;
    struct function *stub = BOXED(struct function, .entry = *function, .symbol = symbol);
    struct function *first = table_get(*stubs, symbol);
    if (first) {
        stub->next = first->next;
        first->next = stub;
    } else {
        table_add(stubs, symbol, stub);
    }
}

struct table *stubs_of(Dwarf *host)
{
    struct table *stubs = NULL;
    visit_functions(host, add_stub, &stubs);
    return stubs;
}

struct function *stubs_for(struct table *stubs, const struct function *kernel)
{
    struct function *found = table_get(stubs, kernel->symbol);
    for (const char *at = kernel->symbol; !found && (at = strstr(at, "EUl")); at++)
        found = table_get(stubs, lambda_key(kernel->symbol, at));
    return found;
}
