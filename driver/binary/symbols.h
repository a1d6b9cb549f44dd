/* A file's symbols: what they tell of it, and which of them the dynamic loader can bind to. */
#pragma once

#include "binary/elf.h"

enum { VERSION_INDEX = 0x7fff };

struct symbol_table {
    Elf_Data *entries;
    Elf_Data *names;
    size_t count;
    /* Of a linked file. */
    Elf_Data *indexes; /* of each symbol's version; or null */
    struct version_need **versions;
    size_t version_count;
};

/* Null unless a whole string is there. */
const char *symbols_string(const struct symbol_table *table, uint64_t offset);
/* Reads what READ_USES and READ_SYMBOLS ask for. */
void symbols_read(const struct symbol_table *table, unsigned parts, struct object *object);
/* Copies the names, so call it before symbols_import(). */
struct exports *symbols_exports(struct symbol_table *table);
/* Adds what a relocation asks of other files, if anything. */
void symbols_import(const struct symbol_table *table, size_t index, bool is_copy, struct object *object);
