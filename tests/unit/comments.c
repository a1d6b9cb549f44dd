#include "check/check.h"

#include "store/fetching.h"

#define HEAD "format: 1\n"
#define PART(name) "---\npart: \"" name "\"\npackages:\n- \"" name " 2\"\n"

static const char *rewritten(const char *old)
{
    return with_comments_of(old, "lock", "# Ours.\n" HEAD PART("a") PART("b"));
}

static const struct row rows[] = {
    {"", HEAD PART("a") PART("b")},
    {"# only", HEAD PART("a") PART("b") "# only\n"},
    {"# é\n\nformat: 1  # é\r\n# b's\r\n" PART("b") "\n# end",
     "# é\n\nformat: 1  # é\n" PART("a") "# b's\n" PART("b") "\n# end\n"},
    {"---\n" HEAD "--- # 1\n# 2\npackages: # 3\n  # 4\n  - a 1 # 5\npart: a # 6\n---\n",
     HEAD "--- # 1\npart: \"a\" # 6\n# 2\npackages: # 3\n  # 4\n- \"a 2\" # 5\n" PART("b")},
    /* What is gone hands its comments on. */
    {HEAD "---\n# 1\npart: gone # 2\nrequest: 'a # b'\n" PART("b"), HEAD PART("a") "# 1\n # 2\n" PART("b")},
    {"- {format: 1} # 1\n- {part: b, packages: [\"b #1\"]} # 2\n",
     "format: 1 # 1\n" PART("a") "---\npart: \"b\"\npackages:\n- \"b 2\" # 2\n"},
    {"format: [", "error: lock:2: ..."},
};

void run_checks(void)
{
    CHECK_ROWS(rewritten, rows);
}
