/* Running other programs, never through a shell. */
#pragma once

#include "base/strings.h"

#include <signal.h>
#include <stdio.h>

struct command {
    struct strings argv;        /* argv[0] is a path */
    struct strings environment; /* changes to ours: NAME=VALUE sets, NAME unsets */
};

/* Replaces this process. */
_Noreturn void command_exec(const struct command *command);

/* The same for a program whose argv[0] is not its path. A text without a #! line goes to sh. */
_Noreturn void command_exec_as(const char *program, struct strings argv);

/* Returns the exit status, or 128 plus the signal that ended the program.
   It stays in the caller's process group, so that SIGKILL and Ctrl-Z reach it. If we alone get a signal, the
   program and its children end, and so do we. */
int command_run(const struct command *command);

/* All zeros if nothing is watched. */
struct watch {
    FILE *stream;              /* stdout or stderr: what the program writes there is held in `text` */
    UT_string *text;           /* it is released if it grows very large, and if a signal ends the run */
    void (*look)(void *state); /* called on each SIGCHLD, and a few times a second */
    void *state;
};

/* As command_run(). If the stream is a terminal, the program still sees one. */
int command_run_watched(const struct command *command, struct watch watch);
/* Writes what is held to its stream. */
void watch_release(struct watch watch);

struct captured {
    int status;
    const char *text; /* standard output and standard error together */
};

enum { PROBE_SECONDS = 10, NO_TIME_LIMIT = 0 };

/* Runs a program in the C locale with `input` on its standard input. Fails if it takes too long. */
struct captured command_capture(struct strings argv, const char *input, int seconds);
/* The same with no input and no limit, for a program that takes long. `look` is as in a watch. */
struct captured command_capture_slow(struct strings argv, void (*look)(void *state), void *state);
/* Fails, with `what` and all that the program has printed, unless it succeeds. */
const char *command_check(struct strings argv, const char *what);
/* Makes this program run one of its own steps; see commands/own_steps.c. */
#define OWN_STEP_OPTION "--cross-step"
/* As command_capture(), for another run of this program, with no limit. */
struct captured command_capture_own(struct strings arguments);

/* Set for programs that we capture, so that a wrapper around us is not taken for a compiler. */
#define PROBE_VARIABLE "NVCC_CROSS_PROBE"

/* Those that a delegate gets from us, and SIGCHLD. */
sigset_t passed_signals(void);
/* For a program that stands in our place, such as the user's build. Returns 0 in the child, which has to exec
   or _exit. */
pid_t delegate_start(void);
/* It gets the signals that are sent to us alone, and does not outlive us. The terminal's reach it by
   themselves. Unlike a compiler, it decides what they mean: it may be a shell. Returns the wait status. */
int delegate_await(pid_t child);
/* Returns the exit status, or ends this run by the signal that ended the child. */
int delegate_outcome(int status);

bool command_fits_exec(const struct command *command);

/* For people to paste into a shell. */
const char *shell_quoted(const char *word);
const char *shell_words(struct strings words);
const char *command_text(const struct command *command);
