#include "generate/runtime_libraries.h"

#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "binary/elf.h"

#include <errno.h>

/* A linker script stays as it is. */
static const UT_string *with_weak_imports(const char *path)
{
    UT_string *bytes = read_file(path, 256 * MEBIBYTE);
    if (!bytes)
        fail("cannot read %s: %s; install the cross compiler again", path, strerror(errno));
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
