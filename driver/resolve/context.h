/* Everything that was chosen for one command. It is read-only once resolve() returns. */
#pragma once

#include "cmdline/gpu_request.h"
#include "cmdline/intent.h"
#include "cmdline/words.h"
#include "store/generated.h"
#include "target/checks.h"
#include "target/rules.h"

/* Which tools do the command. As bits, they also say what a pass is for. */
enum route {
    ROUTE_NVCC = 1 << 0,
    ROUTE_CLANG = 1 << 1, /* clang compiles, and nvcc links */
    ROUTE_HOST = 1 << 2,  /* the host compiler alone */
};

/* Whose grammar and meaning a command has. All but the first take ROUTE_HOST. */
enum called_as { AS_NVCC, AS_CC, AS_CXX, AS_FORTRAN, AS_LD };

/* The target's side of CUDA. */
struct cuda_files {
    const char *include;
    const char
        *board_include; /* the sysroot's, for headers that `include` has not, such as cudla.h; or null */
    struct strings more_includes; /* of fetched libraries, unless `include` has their headers too */
    bool nvcc_has_include;        /* its profile already names it */
    const char *gathered; /* a tree whose include/ and lib64/ link to all of these, and which nvcc searches;
                             or null */
    const char *target_directory;    /* for -target-dir, if nvcc's own choice is wrong */
    struct strings directories;      /* of real libraries for the target, best first */
    struct strings nvcc_directories; /* that its profile adds to every link */
    struct strings searched;         /* for messages */
    const char *runtime_directory;   /* the one with libcudart; null if there is none */
    const char *device_runtime;      /* libcudadevrt.a, or null */
};

/* What --cross-fetch got for the target. Each is null or empty if it got none. */
struct fetched_files {
    int cuda; /* the release that they are for */
    const char *toolkit;
    const char *compiler;
    const char *libc;
    const char *runtime;
    const char *torch;
    struct strings libraries; /* a directory for each, with the build machine's files */
};

struct context {
    enum called_as called_as;
    bool builds_nothing;          /* so a sysroot needs no headers */
    bool needs_only_headers;      /* a compile by cc, too short to wait for a search of CUDA's libraries */
    const char *called_program;   /* the clang, gcc-N, gfortran or ld that a front stands for; else null */
    const struct settings *given; /* those of the command line */
    struct settings settings;     /* the same, with those of the rule and of a toolkit directory filled in */
    struct strings variables_read;

    const struct toolkit *toolkit; /* null if there is none, which a plain C build can bear */
    const char *nvcc;              /* the path to run it by */
    const char *toolkit_loss;      /* the variable whose toolkit was passed over, if one was */
    struct fetched_files fetched;

    struct strings sources; /* the files that the choices come from; see rule_sources() */
    struct rules *rules;
    const struct target *target;
    bool is_cross;      /* the result is not for this machine: another platform, or a sysroot */
    bool prefers_clang; /* the backend that was asked for, which goes into the choice of compiler and route */
    bool is_system_known;               /* `systems` is one, which was named or recognised */
    const struct system *stated_system; /* if it is known without the rules; else null */
    const struct sysroot *sysroot;      /* or null */
    /* A finished file must load on one of these: the named system, the sysroot's, or each JetPack of a bare
       Jetson, oldest first. Null for a platform or server that is held to none, and while a bare Jetson's
       command makes only objects. */
    const struct system *systems;
    struct strings libc_flags; /* those of the command that choose the C library's headers */

    const struct compiler *spare_compiler;  /* for a job that only makes import libraries, if none is found */
    const struct compiler *pinned_compiler; /* used whatever its version; or null */
    const struct compiler *compiler;        /* nvcc's host compiler, or the clang of the clang backend */
    const struct compiler *linker;          /* the same, except for an NDK under the clang backend */
    bool keeps_ccbin;                       /* nvcc finds that compiler with the command as it is */
    const char *ccbin_loss; /* why the user's own compiler was not kept, if that deserves a warning */

    struct cuda_files cuda;
    enum route route;
    bool uses_cuda;       /* its sources, objects or libraries show that without compiling */
    bool has_nvcc_macros; /* the program's other sources may go through nvcc, so all must see its macros */

    /* What a toolkit directory adds. docs/toolkit-directory.md lists the differences that users see. */
    const char *directory;  /* holds the generated files that build trees may name; null for the cache */
    const char *regenerate; /* the command that makes the pinned choices again */
    bool replaces_static_runtime; /* with the shared one, where the target has none here */
    bool warns_once;              /* in a run of make or ninja */
    bool is_told_apart_by_caches; /* the program that was run differs for each set of choices */
};

/* Reads the context, edits the invocation and records why. */
typedef void pass(const struct context *context, struct invocation *invocation);

/* The flag that means the board's CPU, as far as the compiler knows it, in place of `flag`. Null if that is
   no flag with "native", or if the target has no known CPU. */
const char *flag_for_board_cpu(const struct context *context, const char *flag);

/* The GPU code that a command asks for, with the toolkit's shorthands spelt out; null if it names none. */
struct gpu_request *requested_gpus(const struct context *context, const struct invocation *invocation);
/* The same, or else the toolkit's default. */
struct gpu_request *effective_gpus(const struct context *context, const struct invocation *invocation);
/* __CUDA_ARCH_LIST__=…, as nvcc defines it for those. */
const char *architecture_list_macro(const struct gpu_request *requests);

/* A directory with that content; null if it is empty. Build trees record such paths, so a toolkit directory's
   own `folder` is taken where it can. Otherwise it is one of that `kind` in the cache. */
const char *generated_directory(const struct context *context, struct tree tree, const char *folder,
                                const char *kind);
