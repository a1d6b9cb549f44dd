/* The comments that people write into a lock file. */
#pragma once

/* `text`, as fetched_text() gave it, with the comments and blank lines of `old` in place of its own. Each
   stays with its part, key or package; where that is gone, it moves to the next. `path` is for errors. */
const char *with_comments_of(const char *old, const char *path, const char *text);
