/* LLVM IR as clang prints it: one instruction, global or attribute group on each line. */
#pragma once

#include "base/strings.h"

/* The shim puts a __managed__ variable there, and so does nvcc. */
#define MANAGED_SECTION ", section \"__nv_managed_data__\""

/* In the name of a static variable under -rdc, before an id of its file. */
#define STATIC_POSTFIX "__static__"

/* See barrier.c. */
#define BARRIER_DESTRUCTOR "__nvcc_cross_destroy"

struct strings ir_read(const char *path);
void ir_write(const char *path, struct strings lines);

/* The function or variable that a line defines or declares, as it is written after '@'; else null. */
const char *ir_symbol(const char *line);
/* The first one that `text` names; null if it names none. */
const char *ir_first_symbol(const char *text);
/* The line with each symbol and comdat that is a key of `names` replaced by its value. */
const char *ir_renamed(const char *line, struct table *names);

/* Whether `word` is among those before the symbol: a linkage, a visibility or a calling convention. */
bool ir_has_keyword(const char *line, const char *word);
/* A function's definition, local to its file. */
const char *ir_internal(const char *line);
/* The line with the first `old` replaced, if it has one. */
const char *ir_replaced(const char *line, const char *old, const char *replacement);
