/* LLVM IR as clang prints it: one instruction, global or attribute group on each line.

   The user's strings, inline assembly and names can hold any text, that of LLVM's syntax too. So a line is
   searched only through this header, which takes each string and each name as one token. */
#pragma once

#include "base/base.h"

/* They would look inside a token. To look inside a name, use names.h. */
#undef strchr
#undef strrchr
#undef strstr
#undef strpbrk
#pragma GCC poison strchr strrchr strstr strpbrk strcspn memrchr after_marker replace_all strings_split

/* The shim puts a __managed__ variable there, and so does nvcc. */
#define MANAGED_SECTION ", section \"__nv_managed_data__\""

struct strings ir_read(const char *path);
void ir_write(const char *path, struct strings lines);

/* From here on, a `text` starts at a token. If it is null, nothing is found in it. */

/* Where `tokens` first stand in `text`, each of them whole; else null. */
const char *ir_find(const char *text, const char *tokens);
/* What follows them; else null. */
const char *ir_after(const char *text, const char *tokens);
/* The text with the first `tokens` replaced, if it has them. */
const char *ir_replaced(const char *text, const char *tokens, const char *replacement);
/* Up to the first of `stops` that is outside brackets, or to the end of the brackets that `text` is in. */
const char *ir_until(const char *text, const char *stops);
/* The items of a list with commas, from the one at `text` to the list's end. */
struct strings ir_items(const char *text);
struct strings ir_tokens(const char *text);
/* The value of an instruction's or a global's attachment, such as "!dbg"; else null. */
const char *ir_attachment(const char *line, const char *kind);

/* The first string's content, up to any null character; else null. */
const char *ir_string(const char *text);
/* That content, in quotes. */
const char *ir_quoted(const char *content);

/* A symbol is written as after '@', so perhaps in quotes. Its name is the one in the object file. */
const char *ir_name(const char *symbol);
const char *ir_symbol_named(const char *name);
/* The function or variable that a line defines or declares; else null. */
const char *ir_symbol(const char *line);
/* Those that `text` refers to, and the first of them or null. */
struct strings ir_symbols(const char *text);
const char *ir_first_symbol(const char *text);
/* The function that an instruction calls by name; else null. */
const char *ir_callee(const char *line);
/* The line with each symbol and comdat that is a key of `symbols` replaced by its value. */
const char *ir_renamed(const char *line, struct table *symbols);

/* The same for each line that starts with `prefix`, which is " " for instructions. */
struct strings ir_all_renamed(struct strings lines, const char *prefix, struct table *symbols);
/* Maps each variable's symbol, and each number of metadata with its '!', to its line. */
struct table *ir_definitions(struct strings lines);
/* The lines and then `added`, less its declarations of what is declared already. */
struct strings ir_extended(struct strings lines, struct strings added);
/* A function's definition, local to its file. */
const char *ir_internal(const char *line);
