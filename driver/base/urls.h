/* Hides the passwords and tokens of URLs. fetch/redact.py does so for the package clients. */
#pragma once

/* For messages: each URL has **** for its login, its tokens and the values of its query. */
const char *urls_masked(const char *text);

/* For files that are kept or shared: each URL becomes a short hash, and the name of its package file. The
   hash tells sources apart, and stays the same when only a password or a token changes. */
const char *urls_hashed(const char *text);
