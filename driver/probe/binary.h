/* What an object, an archive or a shared library holds, as far as a link cares. */
#pragma once

#include "base/strings.h"
#include "target/gpu.h"
#include "target/platform.h"

#include <libelf.h>

struct object {
    const char *name;      /* "file" or "archive(member)" */
    const struct cpu *cpu; /* null if it is no ELF file */
    struct gpu_list *gpus;
    int release;               /* of the CUDA that made its GPU code; 0 if that cannot be read */
    bool has_relocatable_code; /* so `gpus` has yet to go through nvlink */
    bool uses_cuda;
    bool uses_cxx;
    struct strings awaited;    /* modules that it expects a device link to register */
    struct strings registered; /* modules that it registers, being the result of a device link */
    struct object *prev, *next;
};

struct binary {
    const char *path;
    bool is_archive;
    bool is_shared;
    bool is_damaged;
    const char *soname;
    struct strings needed;
    struct object *objects; /* none for a linker script, or a file that is not there */
};

const struct binary *binary_read(const char *path);

/* Null if it is no ELF file. */
const struct cpu *binary_cpu_of(Elf *elf);
/* From the first ELF header alone; null if there is none. */
const struct cpu *binary_cpu(const char *path);
/* Whether it is an ELF file, or an archive of them, for another CPU than `cpu`. */
bool binary_is_foreign(const char *path, const struct cpu *cpu);
/* The linked GPU code of a shared library, which binary_read() leaves unread: it can be huge. */
struct gpu_list *binary_shared_gpus(const char *path);
/* Null unless it is a shared library that has one. */
const char *binary_soname(const char *path);
