/* What every file uses. Each header of the driver includes it. */
#pragma once

#include "base/cleanup.h"
#include "base/diag.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "base/text.h"
#include "base/version.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
