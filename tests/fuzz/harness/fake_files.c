#include "harness.h"

#include "base/base.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Null while libFuzzer, which is linked with the same wrappers, has the thread. */
static _Thread_local const char *shipped_directory;
static const char *allowed;
static int fake_file;

/* The empty path is one that never exists. */
static const char *redirected(const char *path)
{
    if (!shipped_directory || (allowed && starts_with(path, allowed)) ||
        (starts_with(path, shipped_directory) && !strstr(path, "/..")))
        return path;
    return equal(path, FAKE_FILE) ? format("/proc/self/fd/%d", fake_file) : "";
}

WRAP(int, open, (const char *path, int flags, mode_t mode))
{
    return real_open(redirected(path), flags, mode);
}

WRAP(int, stat, (const char *path, struct stat *status))
{
    return real_stat(redirected(path), status);
}

WRAP(int, access, (const char *path, int mode))
{
    return real_access(redirected(path), mode);
}

void fake_files_open(void)
{
    fake_file = memfd_create(FAKE_FILE, MFD_CLOEXEC);
    require(fake_file >= 0 && fchmod(fake_file, 0600) == 0, "cannot create the fake file");
    shipped_directory = shipped_path("");
}

void fake_files_allow(const char *prefix)
{
    allowed = prefix;
}

void fake_files_close(void)
{
    shipped_directory = allowed = NULL;
    close(fake_file);
}

void fake_file_write(const char *bytes, size_t size)
{
    require(write(fake_file, bytes, size) == (ssize_t)size, "cannot write the fake file");
}
