/* Small questions to a DWARF entry. */
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdbool.h>

/* Declares `child`, a Dwarf_Die *. */
#define EACH_CHILD(child, parent)                                                                            \
    for (Dwarf_Die child##_place, *child = dwarf_child(parent, &child##_place) ? NULL : &child##_place;      \
         child; child = dwarf_siblingof(child, child) ? NULL : child)

/* Null if it has none. */
const char *entry_text(Dwarf_Die *entry, unsigned attribute);
Dwarf_Word entry_number(Dwarf_Die *entry, unsigned attribute, Dwarf_Word fallback);
/* False for void. */
bool entry_type(Dwarf_Die *entry, Dwarf_Die *type);
