/* What a target is, once its rules have been merged. docs/rules.md describes each key. */
#pragma once

#include "target/gpu.h"
#include "target/platform.h"
#include "target/record.h"
#include "target/release.h"

struct target {
    const char *name;
    const char *extends;
    const char *description;
    const char *triple;
    struct strings other_triples; /* more prefixes under which its compilers are installed */
    int api_level;                /* Android's; 0 until one is named or chosen */
    const char *ndk;              /* the directory that holds toolchains/llvm */
    const char *qpp_config;       /* QNX's */
    struct gpu gpu;               /* number 0 unless it is a board */
    int cuda_min;
    int cuda_max;
    struct strings cuda_directories; /* under a toolkit's targets/, best first */
    int sbsa_from;                   /* the CUDA release from which it also takes sbsa-linux */
    int glibc;                       /* the newest that it ships with */
    struct strings missing_features; /* of its CPU; see cpu_features.h */
    struct strings page_sizes;       /* that its kernels may have, in bytes */
    const char *default_system;
    struct strings mcpu; /* names for its CPU, best first */
    struct strings
        device_tree; /* `compatible` strings by which --cross-from knows it; read from the rule itself */
    const char *sysroot;
    struct strings packages; /* these four make its sysroot */
    struct strings repositories;
    struct strings copy;
    struct strings leave_out;
    const char *soc; /* NVIDIA's name for its chip */
    const char *backend;
    struct strings allow; /* see checks.h */
    struct strings shims; /* names of shipped ones, or absolute paths */
    struct strings host_flags;
    struct strings system_libraries;
    struct strings absent_libraries; /* that are part of its libc */
    const char *compiler_source;     /* how to get each, for messages */
    const char *cuda_source;

    struct platform platform; /* from the triple */
    struct strings lineage;   /* its name, and those of the rules that it extends */
};

extern const struct field target_fields[];

/* Derives the platform, and checks what no single key shows. `place` is for messages. */
void target_complete(struct target *target, const char *place);

/* Without the keys that only a fetch reads. */
struct target target_for_builds(const struct target *target);

/* The NAME of NAME@SYSTEM. */
const char *target_without_system(const char *name);

/* Whether host code for `platform` runs on it. */
bool target_accepts(const struct target *target, struct platform platform);
bool target_is_foreign(const struct target *target);
/* The oldest Android that its files must work on. */
int target_api_level(const struct target *target);
/* The triple for clang's --target. */
const char *target_clang_triple(const struct target *target);
/* Its directories under targets/ for one CUDA release, best first. */
struct strings target_cuda_directories(const struct target *target, int cuda_version);
/* Such as "CUDA 11.4 to 13.2"; "" if it takes any. */
const char *target_cuda_range(const struct target *target);
/* How to get a compiler for it by hand. */
const char *target_compiler_source(const struct target *target);
/* The folder of an entry in `shims`. */
const char *shim_directory(const char *shim);
