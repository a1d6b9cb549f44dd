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

struct own_step {
    const char *name;
    int (*run)(struct strings arguments);
    const char *usage;
    size_t least; /* of arguments */
};
/* Runs the one that the first argument names. `group` is the words that led to these. */
int run_step_among(const struct own_step *steps, size_t count, const char *group, struct strings arguments);
/* Each returns its exit status. */
int embed_runtime(struct strings arguments);
int join_sides(struct strings arguments);
int merge_dependencies(struct strings arguments);

struct step *plan_add(struct plan *plan, struct strings argv);
/* A step of our own, which is a command too, so that it can be shown and pasted. See commands/own_steps.c. */
struct step *plan_add_own(struct plan *plan, const char *name, struct strings arguments);
/* Gives a step the behaviour of nvcc's -v and --dryrun. */
void step_follow_verbosity(struct step *step, const struct invocation *invocation);
/* Records the files that `step` writes for the invocation. */
void step_add_outputs(struct step *step, const struct invocation *invocation);
