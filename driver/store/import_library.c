#include "binary/elf.h"
#include "probe/cache.h"
#include "store/generated.h"

#define PLAIN_NAME ALPHANUMERIC "_.$"

/* It has no libc. Its return address is the name of the function that was called. */
static const char aarch64_stop[] =
    "static void call(long number, long a, const char *b, long c) {\n"
    "  register long x8 __asm__(\"x8\") = number, x0 __asm__(\"x0\") = a, x1 __asm__(\"x1\") = (long)b, x2 "
    "__asm__(\"x2\") = c;\n"
    "  __asm__ volatile(\"svc 0\" : \"+r\"(x0) : \"r\"(x8), \"r\"(x1), \"r\"(x2) : \"memory\");\n}\n"
    "static void say(const char *text) { long length = 0; while (text[length]) length++; call(64, 2, text, "
    "length); }\n"
    "__attribute__((used)) static void nvcc_cross_stop(void) {\n"
    "  say(\"nvcc-cross: error: the program has called \"); say(__builtin_return_address(0));\n"
    "  say(\", and only an import library stands in for that here\\n\"\n"
    "      \"  fix: run it on the board, as with --cross-on=USER@HOST\\n\");\n"
    "  call(94, 127, 0, 0);\n}\n";

/* In assembly, which compiles far faster than thousands of C functions. */
static const char *function_for(const char *name, bool is_aarch64)
{
    if (!is_aarch64)
        return format(".set %s,nvcc_cross_stop", name);
    /* Every program with a kernel calls these before and after main(). */
    bool is_registration = is_one_of(name, "__cudaRegister* __cudaUnregister*");
    return is_registration ? format("%s: ret", name)
                           : format("%s: bl nvcc_cross_stop\\n.asciz \\\"%s\\\"\\n.balign 4", name, name);
}

static const char *source_for(const struct symbol *exports, const struct cpu *cpu)
{
    bool is_aarch64 = cpu && cpu->machine == EM_AARCH64;
    UT_string *source = buffer_new();
    buffer_add(source,
               is_aarch64
                   ? aarch64_stop
                   : "__attribute__((used)) static void nvcc_cross_stop(void) { __builtin_trap(); }\n");
    buffer_add(source, "__asm__(\".text\\n\"\n");
    EACH (const struct symbol, export, exports) {
        const char *name = export->name;
        if (!export->is_export || !made_of(name, PLAIN_NAME))
            continue;
        buffer_add(source, export->is_function
                               ? format("\".globl %s\\n.type %s,%%function\\n%s\\n\"\n", name, name,
                                        function_for(name, is_aarch64))
                               : format("\".comm %s,%zu,16\\n\"\n", name, export->size ? export->size : 1));
    }
    buffer_add(source, ");\n");
    return utstring_body(source);
}

static const char *version_script_for(const struct symbol *exports)
{
    struct table *versions = NULL;
    EACH (const struct symbol, export, exports) {
        /* ld cannot spell a version with a dash. Without one, a reference binds to the default version. */
        if (!export->is_export || !export->version || !made_of(export->version, PLAIN_NAME) ||
            !made_of(export->name, PLAIN_NAME))
            continue;
        if (!table_has(versions, export->version))
            table_add(&versions, export->version, buffer_new());
        buffer_add(table_get(versions, export->version), format("  %s;\n", export->name));
    }
    UT_string *script = buffer_new();
    EACH_ENTRY (version, versions)
        buffer_add(script, format("%s {\n%s};\n", version->key, utstring_body((UT_string *)version->value)));
    return utstring_body(script);
}

static const UT_string *linked_library(const char *soname, const struct symbol *exports, const char *needed,
                                       const struct compiler *compiler)
{
    const char *output = scratch_path("import");
    struct strings argv = compiler_argv(compiler, false);
    APPEND(&argv, "-x", "c", "-", "-shared", "-fPIC", "-nostdlib", "-fno-stack-protector", "-s", "-o", output,
           "-Wl,-z,nodlopen", "-Xlinker", format("-soname=%s", soname));

    if (needed) {
        const UT_string *empty = linked_library(needed, NULL, NULL, compiler);
        const char *path = scratch_path("needed");
        if (!write_file(path, utstring_body(empty), utstring_len(empty), 0644))
            scratch_fail_to_write(path);
        APPEND(&argv, "-x", "none", "-Wl,--no-as-needed,-rpath,$ORIGIN:$ORIGIN/" NEEDED_IMPORTS, path);
    }

    const char *script = version_script_for(exports);
    if (*script)
        APPEND(&argv, "-Xlinker", format("--version-script=%s", scratch_file("versions", script)));

    struct captured result =
        command_capture(argv, source_for(exports, compiler->platform.cpu), NO_TIME_LIMIT);
    const UT_string *library = result.status == 0 ? read_file(output, 64 * MEBIBYTE) : NULL;
    if (!library)
        fail("cannot make an import library for %s with %s"
             "\n  fix: check that it can link for its target. It says:\n%s",
             soname, compiler_text(compiler), trimmed(result.text));
    return library;
}

const UT_string *import_library_of(const char *soname, const struct symbol *exports,
                                   const struct compiler *compiler)
{
    return linked_library(soname, exports, NULL, compiler);
}

const UT_string *import_library(const char *model, const char *needed, const struct compiler *compiler)
{
    const char *key = format("import library with needs " NVCC_CROSS_VERSION "\n%s\n%s\n%s%s", model,
                             compiler->triple, compiler_text(compiler), needed ? needed : "");
    const UT_string *library = cache_get(key);
    if (!library) {
        const char *soname = binary_soname(model);
        library = linked_library(soname ? soname : base_name(model),
                                 object_read(model, READ_SYMBOLS)->symbols, needed, compiler);
        cache_put(key, library, STRINGS(model, compiler->path));
    }
    return library;
}

const UT_string *stand_in_library(const char *model, const char *needed, const struct compiler *compiler,
                                  bool can_be_opened)
{
    const UT_string *library = import_library(model, needed, compiler);
    UT_string *bytes = buffer_new();
    buffer_add_bytes(bytes, utstring_body(library), utstring_len(library));
    Elf64_Dyn marked = {DT_FLAGS_1, {DF_1_NOOPEN}};
    char *entry =
        can_be_opened ? memmem(utstring_body(bytes), utstring_len(bytes), &marked, sizeof marked) : NULL;
    if (entry)
        memcpy(entry, &(Elf64_Dyn){DT_FLAGS_1, {0}}, sizeof marked);
    return bytes;
}

/* A linker script stays as it is. */
static const UT_string *with_weak_imports(const char *path)
{
    UT_string *bytes = read_file(path, 256 * MEBIBYTE);
    if (!bytes)
        fail("cannot read %s: %s\n  fix: install the cross compiler again", path, strerror(errno));
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(utstring_body(bytes), utstring_len(bytes));
    GElf_Shdr header;
    Elf_Data *symbols = elf_kind(elf) == ELF_K_ELF ? elf_section_data(elf, SHT_DYNSYM, &header) : NULL;
    bool is_64_bit = gelf_getclass(elf) == ELFCLASS64;
    size_t size = is_64_bit ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
    size_t info = is_64_bit ? offsetof(Elf64_Sym, st_info) : offsetof(Elf32_Sym, st_info);
    GElf_Sym symbol;
    for (int i = 1; symbols && gelf_getsym(symbols, i, &symbol); i++)
        if (symbol.st_shndx == SHN_UNDEF)
            utstring_body(bytes)[header.sh_offset + (size_t)i * size + info] =
                (char)GELF_ST_INFO(STB_WEAK, GELF_ST_TYPE(symbol.st_info));
    elf_end(elf);
    return bytes;
}

struct tree runtime_libraries_tree(const struct compiler *compiler)
{
    struct tree tree = {0};
    EACH_STRING (soname, STRINGS("libstdc++.so.6", "libgcc_s.so.1", "libgomp.so.1", "libatomic.so.1",
                                 "libgfortran.so.5")) {
        const char *path = compiler_file(compiler, NO_STRINGS, soname);
        const char *name = without_suffix(soname);
        const char *for_linker = path ? compiler_file(compiler, NO_STRINGS, name) : NULL;
        if (path)
            tree_add_bytes(&tree, soname, with_weak_imports(path));
        if (for_linker && same_file(for_linker, path))
            tree_add_link(&tree, name, soname);
        else if (for_linker)
            tree_add_bytes(&tree, name, with_weak_imports(for_linker));
    }
    return tree;
}
