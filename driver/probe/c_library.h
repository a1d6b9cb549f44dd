/* Which C library a file was built for. An ELF header does not tell, but the names that it needs do. */
#pragma once

#include "target/platform.h"

#include <libelf.h>

/* The system of a library or a loader, as `target` would mean the name; OS_OTHER if it does not tell. */
enum os os_of_library(const char *name, enum os target);

struct libc_sign {
    enum os os;         /* OS_OTHER if there is no sign */
    const char *symbol; /* an undefined one that only that system has */
};

/* OS_GLIBC stands for musl too, which shares those symbols. */
struct libc_sign libc_sign_in(Elf *elf);

/* For an Android or QNX target: a library or symbol of Linux's that the file needs, or null. */
const char *linux_need(const char *path, enum os target);
