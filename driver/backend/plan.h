/* The commands that do what an invocation asks. */
#pragma once

#include "resolve/context.h"

/* How a tool takes its arguments from a file, for when they are too many for exec. */
enum overflow { OVERFLOW_AT_FILE, OVERFLOW_OPTIONS_FILE };

struct step {
    struct command command;
    enum overflow overflow;
    size_t tool_index;       /* in argv; what comes before it is a launcher */
    struct strings outputs;  /* removed if it fails, as far as it wrote them */
    struct strings finishes; /* outputs of earlier steps, which are of no use unless it succeeds */
    bool keeps_tmpdir;       /* it may start a server or the user's program, whose files must outlast ours */
    const char *echo;        /* printed on stderr first, as nvcc -v does; or null */
    bool is_dry;             /* only echoed */
    struct result *result;   /* of the compile or link that it ends, or null; see results.h */
    struct step *prev, *next;
};

struct plan {
    struct step *steps;
};

/* Appends the steps for an invocation that one tool can do in one go. */
typedef void planner(struct plan *plan, const struct context *context, struct invocation *invocation);

planner plan_nvcc, plan_host, plan_clang;
/* For a command in gcc's grammar, and in ld's. */
planner plan_gcc, plan_ld;
/* --version and the like go to nvcc with nothing else. */
planner plan_nvcc_query;
/* After a -dlink: puts the device runtime into the object, if that needs it. */
planner plan_embedded_runtime;

/* The steps of a plan that no other tool does. Each returns its exit status. */
typedef int own_step(struct strings arguments);
own_step embed_runtime, join_sides, merge_dependencies, stable_tool;
/* Those between clang's own. */
own_step compile_for_cache, edit_device_ir, edit_host_ir, save_source, tune_device_ir;

struct step *plan_add(struct plan *plan, struct strings argv);
/* A step of our own, which is a command too, so that it can be shown and pasted. See commands/own_steps.c. */
struct step *plan_add_own(struct plan *plan, const char *name, struct strings arguments);
/* Gives a step the behaviour of nvcc's -v and --dryrun. */
void step_follow_verbosity(struct step *step, const struct invocation *invocation);
/* Records the files that `step` writes for the invocation. */
void step_add_outputs(struct step *step, const struct invocation *invocation);
