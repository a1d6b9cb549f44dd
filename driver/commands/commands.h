/* What the driver can be asked to do. Each returns the exit status. */
#pragma once

#include "cmdline/words.h"

int run_as_nvcc(struct strings arguments);
int run_front(const char *path, struct strings arguments);
int run_own_step(struct strings arguments);

int print_help(void);
int print_usage(void);
int print_version(void);
int list_targets(const struct settings *settings);
int list_fetched(void);
int remove_fetched(const struct settings *settings);
int save_sysroot(const struct command_line *line);
int run_check(const struct command_line *line);
int run_doctor(const struct command_line *line);
/* Gets what the target needs. It reads the rules and the sysroot anew, so they may just have been written. */
int run_fetch(const struct command_line *line);
bool has_job_after_fetch(const struct command_line *line);
/* Ends the run if the fetch fails. Otherwise `line` is left as the job alone would have it. */
void fetch_before_job(struct command_line *line);
/* The part of run_fetch() for --cross-from. It returns only if the target was saved. */
void copy_system(const struct settings *settings);
