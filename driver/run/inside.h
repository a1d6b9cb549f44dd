/* What a program finds of ours inside a system that was entered. The dispatcher and the twins' support
   library share this with the driver. */
#pragma once

/* Paths in the twins are overwritten with the next four, so each is as long as the one that it replaces. */
#define INSIDE "/.nvcc-cross"
#define TWIN_LIBRARIES INSIDE "/twin/lib"
#define TWIN_LOADER TWIN_LIBRARIES "/ld.so"
#define TWIN_PRELOADS INSIDE "/first"
#define BOARD_LIBRARIES INSIDE "/run/usr-libs"
/* The same in the loader of this machine's own programs. */
#define PC_LIBRARIES INSIDE "/run/libs"

#define TWINS INSIDE "/twin"
#define TWIN_PLUGINS TWINS "/plugins"
/* This machine's root. */
#define PC_ROOT INSIDE "/pc"
/* The files of this run. */
#define RUN_FILES INSIDE "/run"
#define PROGRAM_TABLE RUN_FILES "/programs"
/* The board's /proc and /sys, as far as we have them. */
#define MACHINE_FILES RUN_FILES "/machine"
/* A link whose text is what uname -m says. */
#define MACHINE_NAME RUN_FILES "/cpu"

/* Patterns for the names of programs that are to run emulated although they have a twin. */
#define EMULATE_VARIABLE "NVCC_CROSS_EMULATE"
