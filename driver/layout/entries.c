#include "layout/entries.h"

#include <string.h>

const char *entry_text(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute value;
    return dwarf_formstring(dwarf_attr_integrate(entry, attribute, &value));
}

Dwarf_Word entry_number(Dwarf_Die *entry, unsigned attribute, Dwarf_Word fallback)
{
    Dwarf_Attribute value;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, attribute, &value), &number) ? fallback : number;
}

bool entry_type(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute value;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &value), type);
}
