/* A CPU, an operating system and a C library: what makes host code compatible. */
#pragma once

#include "base/base.h"

#include <elf.h>

struct cpu {
    const char *name;    /* as uname -m prints it */
    const char *aliases; /* how triples spell it, for is_one_of() */
    const char *macro;   /* that compilers predefine */
    int machine;         /* in ELF headers */
    int bits;
    const char *multiarch; /* Debian's directory name */
    const char *meson;     /* Meson's CPU family */
    const char *nvlink;    /* nvlink's -cpu-arch */
    const char *qemu;
    const char *debian; /* the names that dpkg, rpm, Go and Conan have for it */
    const char *rpm;
    const char *go;
    const char *conan;
    const char *loader; /* glibc's */
};

enum os { OS_GLIBC, OS_MUSL, OS_ANDROID, OS_QNX, OS_WINDOWS, OS_OTHER };

struct platform {
    const struct cpu *cpu; /* null for one that we do not know */
    enum os os;
    bool is_soft_float; /* 32-bit ARM Linux passes floats in either of two ways */
};

/* In the order in which their macros must be tested. Ends with a null name. */
extern const struct cpu cpus[];

const struct cpu *cpu_of_elf(int machine, int bits);
struct platform platform_of_triple(const char *triple);
/* The number that ends an Android triple; 0 if there is none. It may be null. */
int triple_api_level(const char *triple);
/* Whether it is a well-formed one, of a CPU and an operating system that we know. It may be null. */
bool triple_can_run_cuda(const char *triple);
bool platform_equal(struct platform a, struct platform b);
/* With glibc or musl, not Android. */
bool platform_is_linux(struct platform platform);
/* Debian's directory name for it. */
const char *platform_multiarch(struct platform platform);
const char *platform_text(struct platform platform);

/* Set, to the target's triple, for an nvcc-cross that stands for nvcc under --cross-enter. That one takes
   itself to be on the board, and all that it knows of the target is on its command line. */
#define ENTERED_VARIABLE "NVCC_CROSS_ENTERED"
bool is_entered(void);

/* The machine that we run on. */
const char *build_triple(void);
struct platform build_platform(void);
/* dpkg's name for it, such as arm64. */
const char *platform_debian_name(struct platform platform);
/* The path of glibc's loader in its programs; null for another C library. */
const char *platform_loader(struct platform platform);
