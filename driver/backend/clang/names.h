/* What the name of a symbol says. A mangled name is read by its structure, since the user's identifiers in it
   can hold any word. */
#pragma once

/* In the name of a static variable under -rdc, before an id of its file. */
#define STATIC_POSTFIX "__static__"

/* See preprocessing.c. */
#define BARRIER_DESTRUCTOR "__nvcc_cross_destroy"

/* A function's or variable's name in the source; null if it is in a namespace, a class or a function. */
const char *global_identifier(const char *name);
/* The name without clang's STATIC_POSTFIX and id, if it has them. */
const char *without_static_postfix(const char *name);
/* The name that nvcc has for one in which clang has a kernel's stub; null for another. */
const char *without_stubs(const char *name);
/* A type's name in the IR, without the ".1" that tells it from another of that name. */
const char *without_numbers(const char *type);
