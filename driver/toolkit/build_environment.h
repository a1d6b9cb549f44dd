/* The run of --cross-exec that this process is a part of, as its environment tells. */
#pragma once

#include "base/base.h"

/* What that run puts on PYTHONPATH. */
#define PYTHON_SUPPORT "build-support/python"
/* A file of that run, which is there until the build has used one of our tools. */
#define UNUSED_VARIABLE "NVCC_CROSS_UNUSED"
#define UNUSED_FILE "nvcc-cross-unused"

/* Sets the variables, each NAME=VALUE, and notes what they were. */
void build_enter(struct strings variables);
/* Gives this process the environment from before that, for a tool that must build for this machine.
   build-support/python/sitecustomize.py does the same in Python. */
void build_leave(void);
/* Tells the run that the build has not gone around us. */
void build_note_use(void);
