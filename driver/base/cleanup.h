/* Files that must not outlive the run, however it ends. */
#pragma once

#include "base/strings.h"

#include <signal.h>

/* A new path in the run's private temporary directory; its parent exists. */
const char *scratch_path(const char *name);
/* The same, with `text` written to it. */
const char *scratch_file(const char *name, const char *text);
const char *scratch_directory(void);
/* The parents of all such paths so far, in order. */
struct strings scratch_folders(void);
bool scratch_is_used(void);
_Noreturn void scratch_fail_to_write(const char *path);

/* Removes a directory of our own when the run ends. */
void cleanup_directory(const char *path);
/* Takes that back. */
void cleanup_keep_directory(const char *path);
/* Removes an output when the run ends, if it has been written from now on. */
void cleanup_output(const char *path);
/* The same for one that this run has written already. */
void cleanup_written(const char *path);
/* Takes both of those back. */
void cleanup_keep_outputs(void);
/* Removes them without waiting for the end. */
void cleanup_outputs_now(void);

/* For a child after fork(): the parent removes all of it. */
void cleanup_disown(void);

/* From here on, a signal that ends the run stays pending until we have cleaned up. Returns those signals. */
const sigset_t *hold_signals(void);
/* The signal mask that we were started with. */
const sigset_t *original_signal_mask(void);

/* Cleans up and lets pending signals through. Runs at exit, and must run before exec. */
void cleanup_now(void);
