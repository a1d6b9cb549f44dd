/* What the driver can be asked to do. Each returns the exit status. */
#pragma once

#include "export/directory.h"
#include "stages/stages.h"

/* `advice` is printed if a step fails. */
int run_stages(const struct context *context, struct stage *stages, struct strings advice);
int explain_stages(const struct context *context, const struct invocation *invocation, struct stage *stages);
int run_own_step(struct strings arguments);
int run_front(const char *path, struct strings arguments);
int run_as_gcc(const struct front *front, struct strings words);
/* From here on, a warning that another command of the same build has given is left out. */
void warn_once_in_build(const struct context *context, const struct invocation *invocation);

/* Does not return if the command is a question from ccache or sccache. */
void answer_cache_in_front(struct strings argv, const struct command_line *line);
/* The same for cc and c++: whether the command is such a cache's run of the preprocessor, and that run. */
bool is_hashed_by_cache(const struct context *context, const struct invocation *invocation);
int preprocess_for_cache(const struct context *context, struct stage *stage);

int print_help(void);
int print_usage(void);
int print_version(void);
int list_targets(const struct settings *settings);
int run_check(const struct command_line *line);
int run_doctor(const struct command_line *line, struct context *context, struct invocation *invocation);
/* Gets what `settings.target` lacks. It reads the rules and the sysroot anew, so they may just have been
   written. */
int run_fetch(const struct command_line *line);
bool has_job_after_fetch(const struct command_line *line);
/* Ends the run if the fetch fails. Otherwise `line` is left as the job alone would have it. */
void fetch_before_job(struct command_line *line);
int list_fetched(void);
int remove_fetched(const struct settings *settings);
/* Writes the directory that the settings name, unless it is up to date. */
const struct toolkit_directory *provide_toolkit_directory(struct context *context,
                                                          struct invocation *invocation);
/* Makes the choices for such a directory, before it is provided. */
void resolve_toolkit_directory(struct context *context, struct invocation *invocation);
_Noreturn void exec_build(const struct command_line *line, struct context *context,
                          struct invocation *invocation);
/* Fails if the command works on a build tree that was configured for other tools than the directory's. */
void check_build_tree(struct strings command, const char *directory);
/* Only CMake knows where a preset's tree is. This makes it do that check itself. */
struct strings with_preset_guard(struct strings arguments, const char *directory);
bool builds_wheel(struct strings command);
/* Runs such a command with the target's Python version, and judges the wheels that it writes. */
int build_wheels(const struct toolkit_directory *directory, const struct command *command);
int run_pkg_config(const char *program, const char *root, struct strings arguments);
/* The part of run_fetch() for --cross-from. It returns only if the target was saved. */
void copy_board(const struct settings *settings);
/* The parts of --cross-fetched and --cross-unfetch for such targets. False if there is none. */
bool list_boards(void);
bool remove_board(const char *name);
