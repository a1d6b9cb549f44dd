/* The jobs that run the target's programs. Each returns the exit status. */
#pragma once

#include "cmdline/words.h"
#include "resolve/context.h"
#include "run/twins.h"

int enter_sysroot(const struct command_line *line);
/* The sysroot's gcc, with a launcher that enters for each command; null if it has none. It is not probed. */
const struct compiler *sysroots_compiler(const struct context *context);
/* That launcher: OPTION... -- PROGRAM ARGUMENT..., where the path of PROGRAM is the one outside. */
int run_in_sysroot(struct strings arguments);
/* sudo inside. */
int run_as_root(struct strings arguments);
/* For the doctor. Returns why the sysroot cannot be entered, or null. */
const char *entering_report(struct context *context, struct twins *twins);

int run_program(const struct command_line *line);
/* The step by which a program inside gets to the board: SSH RSYNC FOLDER OPTION... -- PROGRAM NAME
 * ARGUMENT... */
int run_on_board_from_inside(struct strings arguments);
