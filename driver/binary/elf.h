/* The parts of the reader that work on libelf's handles. */
#pragma once

#include "binary/binary.h"

#include <gelf.h>

/* Returns false to stop. `elf` may be of kind ELF_K_NONE; `member` is null outside an archive. */
typedef bool elf_visitor(Elf *elf, struct extent content, const char *member, void *state);
/* Visits the file, or each member of an archive, thin ones too. False if it is cut short. */
bool elf_visit(const char *path, elf_visitor *visit, void *state);
/* The first section of that type, or null. */
Elf_Data *elf_section_data(Elf *elf, GElf_Word type, GElf_Shdr *header);
/* Fills in what the loader reads of a linked file, and what its symbols tell. */
void elf_read_dynamic(Elf *elf, struct extent content, unsigned parts, struct object *object);
