/* Walking ELF files, the members of archives, and their symbols, with libelf. */
#pragma once

#include "base/text.h"

#include <gelf.h>

/* Returns false to stop. `elf` may be of kind ELF_K_NONE; `member` is null outside an archive. */
typedef bool elf_visitor(Elf *elf, const char *member, void *state);

/* Visits the file, or each member of an archive, thin ones too. False if the archive is cut short. */
bool elf_visit(const char *path, elf_visitor *visit, void *state);
/* The same for files of any size: only what is asked for takes memory. `current` gets the descriptor of the
   file under visit. */
bool elf_visit_unmapped(const char *path, elf_visitor *visit, void *state, int *current);

struct symbol {
    const char *name; /* valid during the visit only */
    bool is_defined;
    bool is_weak;
    bool is_hidden;
    bool is_function;
    size_t size;
    size_t index;
};

/* The global symbols: the dynamic ones of a shared library. */
void elf_each_symbol(Elf *elf, void (*visit)(const struct symbol *, void *), void *state);

/* The first section of that type, or null. */
Elf_Data *elf_section_data(Elf *elf, GElf_Word type, GElf_Shdr *header);
