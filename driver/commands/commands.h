/* What the driver can be asked to do. Each returns the exit status. */
#pragma once

#include "context/frozen.h"
#include "export/directory.h"
#include "stages/stages.h"

/* `advice` is printed if a step fails. */
int run_stages(const struct context *context, struct stage *stages, struct strings advice);
int explain_stages(const struct context *context, const struct invocation *invocation, struct stage *stages);
int run_own_step(struct strings arguments);
int run_front(const char *path, struct strings arguments);
/* Fails if its directory is damaged. */
const struct frozen *choices_of(const struct front *front);
int run_as_nvcc(struct strings argv);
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
int run_doctor(const struct command_line *line);
/* Gets what `settings.target` lacks. It reads the rules and the sysroot anew, so they may just have been
   written. */
int run_fetch(const struct command_line *line);
bool has_job_after_fetch(const struct command_line *line);
/* Ends the run if the fetch fails. Otherwise `line` is left as the job alone would have it. */
void fetch_before_job(struct command_line *line);
int list_fetched(void);
int remove_fetched(const struct settings *settings);
int write_toolkit_directory(const struct command_line *line);
/* Writes a directory of an older format again, with the choices that it has stored. */
int migrate_toolkit_directory(struct strings arguments);
/* The steps of both. The last writes the directory that the settings name, unless it is up to date. */
void resolve_toolkit_directory(struct context *context, struct strings nvcc_words);
const struct frozen *choices_made(const struct context *context, struct strings nvcc_words);
const struct toolkit_directory *provide_toolkit_directory(const struct context *context,
                                                          const struct frozen *frozen);
int exec_build(const struct command_line *line);
/* Runs `program`. CMake, Meson and the like get what they need to build with the front's directory. */
_Noreturn void become_build_tool(const struct front *front, const char *program, struct strings arguments);
/* Refuses a command that works on a build tree which was configured for other tools than the directory's. */
void check_build_tree(const struct front *front, const char *program, struct strings arguments);
/* Notices a build that goes around our tools. The first adds to the build's variables, and the second
 * refuses. */
const struct escape_watch *escape_watch_start(struct strings *variables);
void escape_watch_finish(const struct escape_watch *watch, const struct context *context,
                         struct strings command);
/* Refuses early if the command builds a wheel with another version of Python than the target's. */
void check_python_of_wheel(const struct context *context, const char *program, struct strings command);
/* Judges a wheel that the build has just written, and removes it if it fails. */
int check_new_wheel(const struct front *front, const char *path);
int answer_gpu_query(const struct target *target, struct strings arguments);
int run_pkg_config(const char *program, const char *root, struct strings arguments);
/* The part of run_fetch() for --cross-from. It returns only if the target was saved. */
void copy_board(const struct settings *settings);
/* The parts of --cross-fetched and --cross-unfetch for such targets. False if there is none. */
bool list_boards(void);
bool remove_board(const char *name);
