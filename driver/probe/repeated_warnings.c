#include "probe/repeated_warnings.h"

#include "base/relatives.h"
#include "probe/cache.h"

#include <sys/file.h>

enum { LONGEST_LIST = 512 };

bool is_new_in_build(const char *text)
{
    return is_new_in(build_tool_run(), text);
}

/* A file for each warning lists the latest builds that gave it. */
bool is_new_in(const char *run, const char *text)
{
    const char *build = environment(BUILD_VARIABLE) ? environment(BUILD_VARIABLE) : run;
    const char *cache = build ? cache_directory() : NULL;
    if (!cache || !make_directories(format("%s/warnings", cache), 0700))
        return true;
    int file =
        open(format("%s/warnings/%s", cache, fingerprint_text(text)), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return true;
    char builds[LONGEST_LIST + 1] = "";
    const char *name = format("%s\n", fingerprint_text(build));
    bool is_new = flock(file, LOCK_EX) != 0 || read(file, builds, LONGEST_LIST) < 0 || !strstr(builds, name);
    if (is_new) {
        const char *list = format("%s%.*s", name, LONGEST_LIST - (int)strlen(name), builds);
        is_new |= pwrite(file, list, strlen(list), 0) < 0;
    }
    close(file);
    return is_new;
}
