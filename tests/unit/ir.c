#include "check/check.h"

#include "backend/clang/ir.h"
#include "backend/clang/names.h"

static const char *without_comdat(const char *line)
{
    return ir_replaced(line, ", comdat", "");
}

static const struct row replacement_rows[] = {
    {"@a = global i8 0, comdat, align 1", "@a = global i8 0, align 1"},
    {"@a = global [8 x i8] c\", comdat\", comdat", "@a = global [8 x i8] c\", comdat\""},
    {"@\"a, comdat\" = global i8 0", "@\"a, comdat\" = global i8 0"},
    {"@a = global i8 0, comdats", "@a = global i8 0, comdats"},
    {"@a = global i8 0 ; , comdat", "@a = global i8 0 ; , comdat"},
    {"!1 = !{!\"\\22, comdat\"}", "!1 = !{!\"\\22, comdat\"}"},
    {"@a = global c\", comdat", "@a = global c\", comdat"},
};

static const char *renamed(const char *line)
{
    struct table *symbols = NULL;
    table_add(&symbols, "a", "b");
    table_add(&symbols, "\"a$\"", "c");
    return ir_renamed(line, symbols);
}

static const struct row renaming_rows[] = {
    {"@a = global ptr @\"a$\", comdat($a)", "@b = global ptr @c, comdat($b)"},
    {"  call void @a.1(ptr @aa, ptr %a, ptr @\"x@a\")", "  call void @a.1(ptr @aa, ptr %a, ptr @\"x@a\")"},
    {"  call void asm \"@a $a\", \"r\"(ptr @a)", "  call void asm \"@a $a\", \"r\"(ptr @b)"},
};

static const struct row callee_rows[] = {
    {"  %1 = tail call i32 @f(ptr @g)", "f"}, {"  invoke void @\"f$\"()", "\"f$\""},
    {"  call void %1(ptr @g)", NULL},         {"  call void asm \"@f()\", \"\"()", NULL},
    {"  store ptr @call, ptr %invoke", NULL}, {"declare void @f()", NULL},
};

static const char *items(const char *text)
{
    return bracketed(ir_items(text));
}

static const struct row item_rows[] = {
    {"i32 1, { i8, i8 } %a, ptr @\"),\") #0, !dbg !1", "<i32 1><{ i8, i8 } %a><ptr @\"),\">"},
    {")", ""},
};

static const char *symbol_and_back(const char *name)
{
    return format("%s %s", ir_symbol_named(name), ir_name(ir_symbol_named(name)));
}

static const struct row symbol_rows[] = {
    {"_Z1a.b", "_Z1a.b _Z1a.b"},
    {"3$_0", "\"3$_0\" 3$_0"},
    {"a\"\\\xc3\xa9", "\"a\\22\\5C\\C3\\A9\" a\"\\\xc3\xa9"},
};

static const struct row identifier_rows[] = {
    {"plain", "plain"}, {"_Z3fooPi", "foo"}, {"_ZL3fooPi", "foo"}, {"_ZN2ns3fooEv", NULL}, {"_Z9foo", NULL},
};

static const struct row postfix_rows[] = {
    {"_ZL1x__static__ab", "_ZL1x"},
    {"_ZN2nsL1xE__static__ab", "_ZN2nsL1xE"},
    {"_ZL13x__static__ab__static__cd", "_ZL13x__static__ab"},
    {"_ZL13x__static__ab", "_ZL13x__static__ab"},
    {"_ZN2ns13x__static__abE", "_ZN2ns13x__static__abE"},
    {"_ZZ1fvE13x__static__ab", "_ZZ1fvE13x__static__ab"},
    {"x__static__ab", "x__static__ab"},
};

static const struct row stub_rows[] = {
    {"__device_stub__k", "k"},
    {"_Z16__device_stub__kPi", "_Z1kPi"},
    {"_ZL16__device_stub__kPi", "_ZL1kPi"},
    {"_ZN2v116__device_stub__kEv", "_ZN2v11kEv"},
    {"_Z1fILi42EXadL_Z16__device_stub__kvEEEvv", "_Z1fILi42EXadL_Z1kvEEEvv"},
    {"not__device_stub__k", NULL},
    {"_Z19x16__device_stub__kv", NULL},
};

void run_checks(void)
{
    CHECK_ROWS(without_comdat, replacement_rows);
    CHECK_ROWS(renamed, renaming_rows);
    CHECK_ROWS(ir_callee, callee_rows);
    CHECK_ROWS(items, item_rows);
    CHECK_ROWS(symbol_and_back, symbol_rows);
    CHECK_ROWS(global_identifier, identifier_rows);
    CHECK_ROWS(without_static_postfix, postfix_rows);
    CHECK_ROWS(without_stubs, stub_rows);
}
