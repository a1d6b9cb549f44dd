/* Where the loader of a system looks for libraries, besides its built-in directories. */
#pragma once

#include "probe/sysroot.h"

/* Those of /etc/ld.so.conf, and NVIDIA's, which a partial copy of a board may not list. Each exists. */
struct strings loader_directories(const struct sysroot *sysroot, struct platform platform);
