/* --cross-on: a real board, reached through one shared ssh connection. */
#pragma once

#include "resolve/context.h"
#include "run/root.h"

/* --cross-exec sets it to the board's address, for the runner of its toolkit directory. */
#define BOARD_VARIABLE "NVCC_CROSS_ON"
/* Tells the variables that a build or a test has set from those that the user had anyway. */
#define BASELINE_VARIABLE "NVCC_CROSS_BASELINE"
const char *environment_baseline(void);

struct board {
    const char *address;
    const char *ssh;
    const char *rsync;
    const char *state;  /* a private folder here, with the connection's socket */
    const char *facts;  /* what the board said of itself, in lines of KEY VALUE */
    const char *folder; /* ours, on the board */
};

/* Uses the connection that is open, or opens it. It refuses a board that is not the context's target. */
struct board *board_connect(const struct context *context);
/* The same with a connection of its own, which stays open until it is closed. */
struct board *board_connect_for_inside(const struct context *context);
void board_disconnect(const struct board *board);
/* The command with which the dispatcher sends a program there, and the board as that command finds it. */
struct strings board_words_inside(const struct board *board, const struct root *root,
                                  struct strings own_command);
struct board *board_from_words(struct strings words);
enum { BOARD_WORDS = 4 };

/* A script that makes the folder $1 ready. */
#define MAKE_FOLDERS "(umask 077; mkdir -p \"$1/files\" \"$1/lists\" \"$1/runs\")"

/* The value of a line of its facts; or null. */
const char *board_fact(const struct board *board, const char *key);
/* ssh, with a script for the board's sh. */
struct strings board_command(const struct board *board, const char *script, struct strings arguments);
/* rsync, with the board as the host of a path that board_path() gives. */
struct strings board_rsync(const struct board *board);
const char *board_path(const char *path);

/* What a run needs on the board. All paths are this machine's; there, they are below a folder for the run. */
struct cargo {
    const char *directory; /* the working one */
    struct table *files;
    struct strings trees;     /* folders whose paths can be used there, and whose new files come back */
    struct strings outputs;   /* other files that may come back */
    struct strings libraries; /* folders for the loader */
    struct strings argv;      /* these two have RUN_MARK before each path that is sent */
    struct strings variables;
};
#define RUN_MARK "\x01"

/* It refuses a program that cannot load there. */
struct cargo cargo_for(const struct context *context, const struct board *board, const char *program,
                       struct strings argv);
bool cargo_may_return(const struct cargo *cargo, const char *path);

/* Returns the program's exit status, or ends by its signal. */
int board_run(const struct context *context, const struct board *board, const char *program,
              struct strings argv);
