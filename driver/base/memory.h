/* Allocation that aborts. The driver is short-lived, so nothing is freed. */
#pragma once

#include <stddef.h>
#include <string.h>

_Noreturn void out_of_memory(void);
/* What follows "out of memory" in its message. */
extern const char *out_of_memory_detail;

/* Returns zeroed memory. */
void *allocate(size_t size);

#define NEW(type) ((type *)allocate(sizeof(type)))
#define BOXED(type, ...) ((type *)memcpy(NEW(type), &(type){__VA_ARGS__}, sizeof(type)))

#define COPY(type, original) ((type *)memcpy(NEW(type), original, sizeof(type)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* uthash's headers are included here alone, so that all of them share our failure path. */
#define uthash_fatal(message) out_of_memory()
#define utstring_oom() out_of_memory()
#include <uthash.h>
#include <utlist.h>
#include <utstring.h>

/* Walks a list that is linked through `next`. */
#define EACH(type, name, list) for (type *name = (list); name; name = name->next)
