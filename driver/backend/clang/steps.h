/* The steps between clang's own, which `--cross-step clang NAME …` runs. Each returns its exit status. */
#pragma once

#include "base/strings.h"

int run_clang_step(struct strings arguments);

int mend_device_ir(struct strings arguments);
int mend_host_ir(struct strings arguments);
