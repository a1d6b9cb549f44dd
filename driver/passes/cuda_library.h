/* Where one CUDA library comes from, for the target. */
#pragma once

#include "resolve/context.h"

struct cuda_library {
    const char *name;
    const char *real;  /* the target's own file; it may lack a development link */
    const char *model; /* else the build machine's, to make an import library from; else it cannot be had */
};

struct cuda_library cuda_library_find(const struct context *context, const char *name, bool is_static);

/* Whether the target's libraries can be modelled on the build machine's. */
bool can_import_libraries(const struct context *context);

/* The file name under which it is linked, in a directory of ours. Never its soname, if it is an import. */
const char *cuda_library_file_name(struct cuda_library library);
/* The model of the library that the real one of `model` needs, if that is imported too; or null. */
const char *model_needed_by(const struct context *context, const char *model);
/* Adds an import library, and those that it needs: a link also takes symbols from them. */
void import_library_add(struct tree *tree, const struct context *context, const char *file,
                        const char *model);
/* Adds that file: a link to the real library, or an import library. */
void cuda_library_add(struct tree *tree, const struct context *context, struct cuda_library library);

/* A directory with the toolkit's libcudadevrt.a, marked as the target's so that nvlink takes it; null if
   there is none. Its host code is still the build machine's, so no linker may see it. */
const char *device_runtime_for_nvlink(const struct context *context);

/* The build machine's file of that library in the toolkit, or null. */
const char *toolkit_shared_library(const struct toolkit *toolkit, const char *name);
/* How to get the target's CUDA libraries, when -lNAME is the one that is missing. */
const char *cuda_libraries_advice(const struct context *context, const char *name);
/* What nvcc links beside the static runtime, without -l. Programs come to count on them. */
struct strings runtime_system_libraries(const struct context *context);
/* For a -l that finds nothing. Gives the names that this release has in its place, which may be none, and
   records why. False if the library is simply missing. */
bool library_successors(const struct context *context, struct invocation *invocation, const char *name,
                        struct strings *successors);

/* What the target's libcudadevrt.a has code for. There must be one. */
struct gpu_list *device_runtime_gpus(const struct context *context);
/* False if there is none. */
bool device_runtime_links(const struct context *context, int number);

/* nvlink, with the options for that GPU and the target's CPU; empty if the toolkit has none. */
struct strings nvlink_argv(const struct context *context, struct gpu gpu);
