/* What a program, library, object, archive or file of GPU code holds and needs. Links and verdicts share
   it. */
#pragma once

#include "binary/gpu_code.h"
#include "target/cpu_features.h"
#include "target/platform.h"

enum file_kind { FILE_PROGRAM, FILE_LIBRARY, FILE_OBJECT, FILE_GPU_CODE };
enum float_abi { FLOAT_UNSAID, FLOAT_SOFT, FLOAT_HARD };

/* A global one; of a linked file, a dynamic one. */
struct symbol {
    const char *name;
    const char *version; /* null if it has none */
    const char *soname;  /* of the library that a version is asked of */
    bool is_defined;
    bool is_export; /* defined, in its default version, and not made by the linker */
    bool is_weak;
    bool is_function;
    size_t size;
    struct symbol *prev, *next;
};

#define DEVICE_LINK_SYMBOL "__cudaRegisterLinkedBinary"

struct version_need {
    const char *soname;  /* null for a version that the file defines */
    const char *name;    /* GLIBC_2.34 */
    const void *library; /* for whoever binds it, to remember which one has the soname */
    struct version_need *prev, *next;
};

/* A symbol that the loader must find in another file. */
struct import {
    const char *name;
    uint32_t hash;
    const struct version_need *version; /* or null */
    bool is_weak;
    bool is_copy;  /* a variable that is copied into the program, which therefore defines it too */
    void *definer; /* for whoever binds it, to remember where it was found */
    struct import *prev, *next;
};

/* One file with code, or one member of an archive. */
struct object {
    const char *name;   /* "file" or "archive(member)" */
    const char *member; /* null outside an archive */
    enum file_kind kind;
    bool is_damaged;
    const char *unread;    /* what could not be read, for "cannot tell"; or null */
    const struct cpu *cpu; /* null unless it is an ELF file with host code */
    enum float_abi float_abi;
    int api_level; /* that Android's start-up files recorded; else 0 */

    /* What the dynamic loader reads. */
    bool is_dynamic;
    bool has_fixed_address; /* a program that is no PIE */
    bool has_text_relocations;
    bool has_relr;
    bool has_android_packing; /* of relocations */
    bool has_executable_stack;
    bool has_runpath; /* so its run paths are not for the libraries that it loads, as those of DT_RPATH are */
    bool refuses_dlopen;
    bool skips_system_folders;
    bool defines_versions;
    uint64_t largest_page; /* that its segments are aligned for; 0 if they do not say */
    const char *loader;
    const char *soname;
    struct strings needed;
    struct strings run_paths;
    struct version_need *versions; /* without the weak ones, which the loader does not insist on */
    struct version_need *weak_versions;
    struct strings defined_versions;

    /* With READ_BINDINGS. */
    struct import *imports;
    const struct exports *exports;
    size_t symbol_count;
    bool has_version_indexes;
    uint64_t static_tls; /* the bytes of its thread-local variables, if they need a fixed place */

    /* With READ_CONTENT. */
    struct fatbin *embedded; /* GPU code among its data, which its own code would load */
    bool has_runtime;        /* CUDA's is linked into it */
    int runtime_names;       /* the newest CUDA release whose runtime's names it holds */
    int nvrtc;               /* its release, if it is NVRTC */
    unsigned cpu_features;   /* bits for the rows of cpu_features that its code uses */

    /* With READ_USES. */
    bool uses_cuda;
    bool uses_cxx;
    enum os libc;              /* OS_GLIBC stands for musl too; valid only with the next */
    const char *libc_symbol;   /* an undefined one that only that C library has; or null */
    struct strings awaited;    /* modules that it expects a device link to register */
    struct strings registered; /* modules that it registers, being the result of a device link */

    /* With READ_USES, or in a linked file with READ_GPU_CODE. */
    struct fatbin *fatbins;     /* that the runtime loads; a cubin or PTX file counts as one */
    struct fatbin *relocatable; /* that go through a device link */
    struct gpu_list *gpus;      /* of the relocatable ones, or else of the others */
    int release;                /* of the CUDA that made them; 0 if that cannot be read */

    struct symbol *symbols; /* with READ_SYMBOLS */
    struct object *prev, *next;
};

struct binary {
    const char *path;
    bool is_archive;
    bool is_shared;
    bool is_damaged;        /* one of its objects is */
    struct object *objects; /* none for a linker script, or a file that is not there */
};

/* The headers are always read. The rest takes time, or memory, in step with the file's size. */
enum {
    READ_HEADERS = 0,
    READ_USES = 1,
    READ_GPU_CODE = 2,
    READ_SYMBOLS = 4,
    READ_BINDINGS = 8,
    READ_CONTENT = 16
};

const struct binary *binary_read(const char *path, unsigned parts);
/* All that a verdict needs. With `unpack`, it also takes the time to look through the code and the data. */
const struct binary *binary_read_finished(const char *path, unpacker *unpack);
/* The first object of binary_read(), or an empty one. */
const struct object *object_read(const char *path, unsigned parts);
/* Whether the loader can bind it to a symbol of that file. */
bool object_defines(const struct object *object, const struct import *import);
bool object_defines_name(const struct object *object, const char *name);
/* Its relocatable code, unless that has been through its device link. */
struct fatbin *object_unlinked(const struct object *object);

/* From the first ELF header alone; null if there is none. */
const struct cpu *binary_cpu(const char *path);
/* Whether it is an ELF file, or an archive of them, for another CPU than `cpu`. */
bool binary_is_foreign(const char *path, const struct cpu *cpu);
/* Null unless it is a shared library that has one. */
const char *binary_soname(const char *path);

/* The system of a library or a loader, as `target` would mean the name; OS_OTHER if it does not tell. */
enum os os_of_library(const char *name, enum os target);
/* For an Android or QNX target: a library or symbol of Linux's that the file needs, or null. */
const char *linux_need(const char *path, enum os target);
