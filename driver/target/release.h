/* What each CUDA release can do, where nvcc cannot be asked. */
#pragma once

#include "base/base.h"

enum trait {
    HAS_STATIC_RUNTIME,
    MUST_BE_TOLD_OF_ARM, /* by -target-cpu-arch */
    MISCOMPILES_SWIZZLES,
    HAS_STABLE_RUNTIME, /* which works with every release with its major number */
    DEFAULTS_TO_SM_52,  /* although it has older GPUs */
    LISTS_GPU_CODE,
    HAS_32_BIT_TARGETS,
    HAS_CDP_2, /* the device runtime whose functions start with __cudaCDP2 */
    CARRIES_QUOTES_TO_LINKER,
    NVLINK_READS_LIBRARY_PATH,
    HAS_PTX_9,
    HAS_IMAGE3,               /* fatbinary's option, in place of --image */
    HIDES_KERNELS,            /* by default: hidden visibility, and static stubs for templates */
    OVERLOADS_BY_OBJECT_SIZE, /* as clang's pass_object_size does */
    SHARES_CODE_WITH_ORIN,    /* that of sm_80 and sm_86 */
    SUITS_SM_80_TO_ORIN,      /* under a driver that has the one before */
    SUITS_SCCACHE,            /* which can run its steps for a CUDA source */
};

bool release_has(int version, enum trait trait);
/* Whether objects from the toolkit `version` work with a runtime or driver for `other`, if that is known. */
bool release_suits(int version, int other);

/* The first release whose driver compiles that version of PTX. */
int release_of_ptx(int isa);
/* The newest gcc that its headers accept, for before they are here to be read. */
int release_newest_gcc(int version);
/* The major version of the oldest clang that can read its headers. */
int release_oldest_clang(int version);
/* The newest that the tests use. */
enum { NEWEST_TESTED_CLANG = 22 };
/* The newest release that a driver was made for, by its number or by its L4T release; 0 if none. */
int release_of_driver(int number);
int release_of_l4t(int version);
/* The major release in which the runtime got that string, for a few that tell them apart; else 0. */
int release_of_runtime_string(const char *text);
