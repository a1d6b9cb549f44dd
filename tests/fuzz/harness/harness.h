/* Lets a driver that exits on errors, frees nothing and reads files run many inputs in one process. */
#pragma once

#include "../../unit/check/attempt.h"

#include "base/base.h"

/* In an input, REPEAT_START and REPEAT_END enclose a part that stands for thousands of copies of itself. In
   each, `#` is its number and `^` the next. So a short input, which mutates quickly, reaches deep
   recursion. */
#define REPEAT_START "<<*"
#define REPEAT_END "*>>"

struct input {
    const char *bytes; /* with nothing readable after them */
    size_t size;
    const char *text; /* the same, up to the first NUL */
};

/* Each fuzzer defines this. It may fail(), which is a correct answer to bad input. */
void fuzz(const struct input *input);

/* Reports a finding. */
void require(bool holds, const char *pattern, ...) PRINTF_LIKE(2, 3);
void require_same(struct strings actual, struct strings expected, const char *what);
/* Runs `action`, for which a fail() is a finding. */
void require_success(void (*action)(void *), void *argument);

/* What the driver and libyaml allocate between these two is freed by the second. */
void arena_open(void);
void arena_close(void);

/* Between these two, the driver sees no files but its shipped data and FAKE_FILE, which starts empty. */
#define FAKE_FILE "f"
void fake_files_open(void);
void fake_files_close(void);
/* Until then, it also sees the real files whose paths start so. */
void fake_files_allow(const char *prefix);
void fake_file_write(const char *bytes, size_t size);

/* The names that the linker's --wrap gives to a function's replacement and to the original. */
#define WRAP(type, name, parameters)                                                                         \
    type real_##name parameters __asm__("__real_" #name);                                                    \
    type wrap_##name parameters __asm__("__wrap_" #name);                                                    \
    type wrap_##name parameters
