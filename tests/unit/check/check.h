/* Compares what functions give with exact values. Every mismatch is printed, and fails the test. */
#pragma once

#include "base/base.h"

/* Each test file defines this. It runs in an empty directory. */
void run_checks(void);

/* In `expected`, a final "..." stands for the rest of a long message. */
void check_text(const char *what, const char *actual, const char *expected);
#define CHECK(condition) check_text(#condition, (condition) ? "true" : "false", "true")

struct row {
    const char *input;
    const char *expected; /* "error: MESSAGE" if the function must fail() */
};

void check_rows(const char *name, const char *(*function)(const char *), const struct row *rows,
                size_t count);
#define CHECK_ROWS(function, rows) check_rows(#function, function, rows, COUNT(rows))

/* "<a><b c>" */
const char *bracketed(struct strings words);
void create_file(const char *path, const char *text);
