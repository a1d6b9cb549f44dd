/* Immutable strings, and a buffer to build them in. */
#pragma once

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))

#define BLANKS " \t\r\n\f\v"
#define DIGITS "0123456789"
#define ALPHANUMERIC DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

const char *format(const char *pattern, ...) PRINTF_LIKE(1, 2);
const char *format_list(const char *pattern, va_list arguments) PRINTF_LIKE(1, 0);
const char *slice(const char *text, size_t length);
const char *trimmed(const char *text);
const char *first_line(const char *text);
/* The number, from 1, of the line that holds that byte. */
size_t line_at(const char *text, size_t offset);
const char *replace_all(const char *text, const char *old, const char *replacement);
/* Writes `replacement` over each `old` among the bytes, and fills up with null characters if it is shorter.
   Returns whether there was one. */
bool overwrite_text(char *bytes, size_t size, const char *old, const char *replacement);
/* For names from anywhere, which must not steer the terminal. */
const char *printable(const char *text);
/* Puts a backslash before each character of `special`. */
const char *escaped(const char *text, const char *special);

/* A null string equals nothing, and has no prefix and no marker. */
bool equal(const char *a, const char *b);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
/* True if `text` is not empty and has no character outside `alphabet`. */
bool made_of(const char *text, const char *alphabet);
/* What follows `prefix`, or null if `text` does not start with it. */
const char *after_prefix(const char *text, const char *prefix);
/* What follows the first `marker` in `text`, or null. */
const char *after_marker(const char *text, const char *marker);

/* Whether `word` is in a blank-separated list. An entry that ends in '*' matches by prefix. */
bool is_one_of(const char *word, const char *list);

/* Reads a leading decimal number; 0 if there is none or it is absurdly large. */
int leading_number(const char *text);

/* Names cache entries and detects damage to them. Not cryptographic. */
uint64_t fingerprint(const void *bytes, size_t size);
const char *fingerprint_text(const char *text);

UT_string *buffer_new(void);
void buffer_add_bytes(UT_string *buffer, const void *bytes, size_t size);
void buffer_add(UT_string *buffer, const char *text);
void buffer_add_char(UT_string *buffer, char c);
