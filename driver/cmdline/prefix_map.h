/* gcc's maps from the paths of a build to those that its debug information shows. */
#pragma once

#include "cmdline/invocation.h"

/* Each is OLD=NEW. */
struct strings prefix_maps(const struct invocation *invocation);
/* Under the last map that applies; `path` itself if none does. */
const char *path_mapped(struct strings maps, const char *path);
/* The working directory as the maps show it; null if none applies. */
const char *mapped_directory(struct strings maps);
/* A fingerprint of what tells two compiles of one text apart, as a device link needs, and is the same
   wherever the build is done. The output's name is no part of it: that has no bearing on an object under gcc
   either. */
const char *mapped_identity(const struct invocation *invocation);
