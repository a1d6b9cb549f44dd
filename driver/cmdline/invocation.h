/* A command as typed items in order. Passes edit it, and backends spell it. */
#pragma once

#include "cmdline/gcc_flags.h"
#include "cmdline/options.h"

/* In the order that nvcc stops at them. */
enum phase {
    PHASE_DEPENDENCIES,
    PHASE_PREPROCESS,
    PHASE_SYNTAX_ONLY, /* gcc's -fsyntax-only */
    PHASE_CUDA,
    PHASE_PTX, /* and the other forms of IR */
    PHASE_CUBIN,
    PHASE_FATBIN,
    PHASE_ASSEMBLY, /* gcc's -S */
    PHASE_COMPILE,
    PHASE_DEVICE_LINK,
    PHASE_ARCHIVE,
    PHASE_LINK, /* and -run */
};

/* What an input is. As bits, they also say which steps of a command an option is for. */
enum role {
    ROLE_C = 1 << 0, /* and assembly */
    ROLE_CXX = 1 << 1,
    ROLE_CUDA = 1 << 2,
    ROLE_GPU_CODE = 1 << 3, /* PTX, cubins and fatbins */
    ROLE_LINK = 1 << 4,
    ROLE_UNKNOWN = 1 << 5, /* left for nvcc to report */
    ROLE_SOURCE = ROLE_C | ROLE_CXX | ROLE_CUDA,
};

/* One argument as the user wrote it. A list gives several items that share it. */
struct origin {
    enum option_id id;    /* what nvcc takes it for */
    struct strings words; /* passed on as they are, unless `is_stale` */
    bool is_stale;        /* an item changed, or nvcc would reject or damage the words */
};

struct item {
    enum option_id id;
    const struct nvcc_option *option; /* null for an input */
    const char *value;                /* decoded text; null for a flag */
    const char *argument;             /* the second word of a host or linker flag */
    unsigned traits;                  /* of a host flag; see gcc_flags.h */
    struct origin *origin;            /* null if a pass added the item */
    bool is_path;         /* in an option that takes any words, so that it gets the quoting of a file name */
    enum role role;       /* of an input */
    const char *language; /* the -x that an input needs, as gcc or nvcc spells it */
    unsigned hidden_from; /* roles whose steps must not get this option */
    struct item *prev, *next;
};

struct invocation {
    struct item *items;
    enum phase phase;   /* see intent_settle() */
    struct item *spare; /* items are allocated in runs, which keeps walks over a long command in cache */
    size_t spare_count;
    size_t count;                  /* ever allocated */
    struct strings *edits;         /* why each change was made; shared with copies */
    struct strings ccbin_launcher; /* the words before the compiler in -ccbin */
    struct strings exports;        /* NAME=VALUE for each variable that a pass has changed in this process */
    struct strings advice;         /* warnings for the case that a step fails */
    bool may_be_retried;           /* with the headers that have moved, if it fails for want of one */
    struct link *link;             /* the files that it links; see passes/link.h */
};

/* The item at hand may be removed during the walk. */
#define EACH_ITEM(name, invocation) EACH (struct item, name, (invocation)->items)

struct invocation *invocation_new(void);
/* Moves the host flags' text together. Most passes read all of it, and parsing leaves it scattered. */
void invocation_pack(struct invocation *invocation);
/* A copy with the items that `is_wanted` accepts; all of them if that is null. */
struct invocation *invocation_select(const struct invocation *invocation,
                                     bool (*is_wanted)(const struct item *, unsigned), unsigned argument);

/* The last one, which is the one that counts. */
struct item *invocation_find(const struct invocation *invocation, enum option_id id);
/* The last host flag that is in `names`, a list for is_one_of(). */
struct item *invocation_find_flag(const struct invocation *invocation, const char *names);
/* The last host flag with one of those traits. */
struct item *invocation_find_trait(const struct invocation *invocation, unsigned traits);
/* Whether it has any of the options, or the item is one of them. */
#define invocation_has(invocation, ...)                                                                      \
    invocation_has_any(invocation, (const enum option_id[]){__VA_ARGS__, OPTION_COUNT})
#define item_is(item, ...) item_is_any(item, (const enum option_id[]){__VA_ARGS__, OPTION_COUNT})
bool invocation_has_any(const struct invocation *invocation, const enum option_id *ids);
bool item_is_any(const struct item *item, const enum option_id *ids);
const char *invocation_value(const struct invocation *invocation, enum option_id id);
struct strings invocation_values(const struct invocation *invocation, enum option_id id);
struct strings invocation_inputs(const struct invocation *invocation, unsigned roles);

/* Inserts before `position`, or at the end if that is null. */
struct item *invocation_insert(struct invocation *invocation, struct item *position, enum option_id id,
                               const char *value);
struct item *invocation_add(struct invocation *invocation, enum option_id id, const char *value);
void invocation_add_copy(struct invocation *invocation, const struct item *item);
/* A host or linker flag of two words, at the end. */
void invocation_add_pair(struct invocation *invocation, enum option_id id, const char *flag,
                         const char *argument);
/* Leaves exactly one such option. */
void invocation_set(struct invocation *invocation, enum option_id id, const char *value);
void invocation_remove(struct invocation *invocation, struct item *item);
void invocation_remove_all(struct invocation *invocation, enum option_id id);

/* Records an edit for --cross-explain. */
void invocation_note(struct invocation *invocation, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* The same, with a warning, for an edit that takes away something that was asked for. */
void invocation_warn(struct invocation *invocation, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Removes an item, and records why. */
#define INVOCATION_DROP(invocation, item, ...)                                                               \
    (invocation_note(invocation, __VA_ARGS__), invocation_remove(invocation, item))

/* Call after changing an item, so that it is spelt afresh. */
void item_touch(const struct item *item);
void item_become(struct item *item, enum option_id id, const char *value);
bool item_is_verbatim(const struct item *item);
bool item_is_flag(const struct item *item, const char *names);
bool item_is_input(const struct item *item, unsigned roles);
/* The value of a host flag in any of its forms: "NAME value", "NAME=value" or, if `can_glue`, "NAMEvalue". */
const char *item_flag_value(const struct item *item, const char *name, bool can_glue);
/* The directory of -I, -isystem or the like, however it was given; else null. */
const char *item_include_directory(const struct item *item);
/* Appends the item as gcc spells it; nothing if gcc has no such option. */
void item_append_for_gcc(const struct item *item, struct strings *words);

/* The files and directories that a command names, however it spells them. */

/* That of -I, -L, -include or the like, or an input of the link; else null. */
const char *item_path(const struct item *item);
void item_set_path(struct item *item, const char *path);
/* Puts an option of the same kind with another directory before `item`, and returns it. */
struct item *item_precede(struct invocation *invocation, struct item *item, const char *directory);
