#include "stages/intermediates.h"

#include "base/cleanup.h"
#include "base/paths.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

struct folders {
    DIR *from;
    int to;
};

static void link_new_files(void *state)
{
    const struct folders *folders = state;
    rewinddir(folders->from);
    for (const struct dirent *entry; (entry = readdir(folders->from));)
        if (ends_with(entry->d_name, ".cpp4.ii") || ends_with(entry->d_name, ".cubin"))
            linkat(dirfd(folders->from), entry->d_name, folders->to, entry->d_name, 0);
}

int run_keeping_intermediates(const struct command *command, struct watch watch, const char *folder)
{
    struct folders folders = {opendir(scratch_directory()), open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (folders.from) {
        /* Each new file ends our wait. inotify would be slow to close, and a user gets only 128 of them. */
        fcntl(dirfd(folders.from), F_SETSIG, SIGCHLD);
        fcntl(dirfd(folders.from), F_NOTIFY, DN_CREATE | DN_MULTISHOT);
        watch.look = link_new_files;
        watch.state = &folders;
    }
    int status = command_run_watched(command, watch);
    if (folders.from)
        closedir(folders.from);
    if (folders.to >= 0)
        close(folders.to);
    return status;
}

struct strings intermediates_in(struct strings folders, const char *ending)
{
    struct strings files = {0};
    EACH_STRING (folder, folders)
        EACH_STRING (name, directory_names(folder))
            strings_add(&files, ends_with(name, ending) ? format("%s/%s", folder, name) : NULL);
    return files;
}
