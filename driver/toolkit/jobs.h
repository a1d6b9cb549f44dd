/* Writing a toolkit directory, building with it, and the work of its fronts. An int is an exit status. */
#pragma once

#include "toolkit/directory.h"

int write_toolkit_directory(const struct command_line *line);
/* Writes a directory of an older format again, with the choices that it has stored. */
int migrate_toolkit_directory(struct strings arguments);
/* The steps of both. The last writes the directory that the settings name, unless it is up to date. */
void resolve_toolkit_directory(struct context *context, struct strings nvcc_words);
const struct choices *choices_made(const struct context *context, struct strings nvcc_words);
const struct toolkit_directory *provide_toolkit_directory(const struct context *context,
                                                          const struct choices *choices);

int exec_build(const struct command_line *line);
/* Notices a build that goes around our tools. The first adds to its variables, and the second refuses. */
const struct escape_watch *escape_watch_start(struct strings *variables);
void escape_watch_finish(const struct escape_watch *watch, const struct context *context,
                         struct strings command);
void escape_watch_explain_failure(const struct escape_watch *watch, const struct context *context,
                                  struct strings command);
/* Refuses early if the command builds a wheel with another version of Python than the target's. */
void check_python_of_wheel(const struct context *context, const char *program, struct strings command);

int run_as_gcc(const struct front *front, struct strings words);
/* Runs `program`. CMake, Meson and the like get what they need to build with the front's directory. */
_Noreturn void become_build_tool(const struct front *front, const char *program, struct strings arguments);
/* Judges a wheel that the build has just written, and removes it if it fails. */
int check_new_wheel(const struct front *front, const char *path);
int answer_gpu_query(const struct target *target, struct strings arguments);
