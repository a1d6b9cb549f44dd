/* The parts of judge_loading(), each of which looks at all that a file makes the loader load. */
#pragma once

#include "verify/verdict.h"

/* Whether the build that is running can still put a fault right, by shipping a library. */
enum remedy { BY_SHIPPING, BY_REBUILDING };

/* `text`, as said of one of the loaded files: "loads libx.so, which TEXT" for any but the first. */
const char *said_of(const struct loaded *file, const char *text);
/* Refuses for a fault of one of the loaded files. At a link, it only warns of what can still be shipped. */
void blame(struct inspection *inspection, const struct loaded *file, enum check check, enum remedy remedy,
           const char *text, const char *instead, const char *fix);
/* Names what we cannot know. A link does not, as the rest of the build is not there yet. */
void add_unknown(struct inspection *inspection, const char *text, const char *fix);

void judge_symbols(struct inspection *inspection, const struct process *process);
void judge_segments(struct inspection *inspection, const struct process *process);
