/* Makes the choices for one command, in steps that builds, the doctor and toolkit directories share. */
#pragma once

#include "resolve/fetched_files.h"
#include "resolve/libc.h"

/* Returns null, or what is missing and how to get it. */
typedef const char *resolver(struct context *context, struct invocation *invocation);

resolver resolve_target, resolve_sysroot, resolve_toolkit, resolve_runtime, resolve_compiler,
    resolve_cuda_files, resolve_route;

struct need {
    resolver *meet;
    const char *title; /* null if it concerns the command at hand, and not what is installed */
};

/* In order, up to a null one. Each may rely on the target, but not on the other steps having succeeded. */
extern const struct need needs[];

/* The parts of those steps that need no parsed command, so that the system can choose the toolkit. Each does
   its work once. The target stays null unless it is named. */
void find_named_target(struct context *context);
void find_sysroot(struct context *context, const char *root);
/* Returns how the sysroot contradicts what was named, or null. */
const char *find_known_system(struct context *context);
/* The same, or else the JetPacks of a bare Jetson. It is the end of resolve_sysroot(). */
const char *find_systems(struct context *context, const struct invocation *invocation);
/* On an ARM machine: whether the target is a Jetson, and this is none or runs another JetPack. */
bool is_for_another_jetson(const struct context *context);

/* Finds the toolkit, whose own options the parser needs to know. */
struct context *context_open(const struct command_line *line);
struct invocation *context_parse(const struct context *context, struct strings words);
/* Only the target and its system, with no toolkit. Where no target is named, `file` tells it; it may be null.
 */
const struct context *context_for_finished_files(struct settings settings, const char *file);
/* Fails at the first thing that is missing. */
void resolve(struct context *context, struct invocation *invocation);

/* Why there is no toolkit, or why it cannot build for the target, if that is known yet; else null. */
const char *toolkit_obstacle(const struct context *context);
