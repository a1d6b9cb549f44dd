/* What a finished file needs of the machine that it is to run on. Only headers and tables are read. */
#pragma once

#include "base/strings.h"
#include "probe/c_library.h"
#include "probe/fatbin.h"
#include "target/platform.h"

#include <gelf.h>

enum file_kind { FILE_PROGRAM, FILE_LIBRARY, FILE_OBJECT, FILE_GPU_CODE };
enum float_abi { FLOAT_UNSAID, FLOAT_SOFT, FLOAT_HARD };

struct version_need {
    const char *soname;
    const char *name; /* GLIBC_2.34 */
    struct strings symbols;
    struct version_need *prev, *next;
};

struct facts {
    const char *member; /* its name in an archive, or null */
    enum file_kind kind;
    bool is_damaged;
    const char *unread; /* what could not be read, for "cannot tell"; or null */

    const struct cpu *cpu; /* null for GPU code */
    enum float_abi float_abi;
    struct libc_sign libc;
    int api_level;          /* that Android's start-up files recorded; else 0 */
    bool has_fixed_address; /* a program that is no PIE */
    bool has_text_relocations;
    const char *loader;
    const char *soname;
    struct strings needed;
    struct strings run_paths;
    struct version_need *versions; /* without the weak ones, which the loader does not insist on */

    struct fatbin *fatbins;  /* that the runtime loads; a cubin or PTX file counts as one */
    struct fatbin *unlinked; /* that await a device link */
    struct facts *prev, *next;
};

/* One for the file, or for each member of an archive. Null if it holds no code that we know. */
struct facts *facts_read(const char *path, unpacker *unpack);
/* The part that the dynamic loader reads. */
void facts_read_needs(Elf *elf, struct extent file, struct facts *facts);
