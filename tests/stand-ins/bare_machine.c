/* Linked into the driver of the plan tests with --wrap. The driver looks for CUDA and for libraries in some
   fixed places, and here it finds them empty, whatever this machine has installed. */
#include <errno.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <sys/stat.h>

int real_stat(const char *path, struct stat *status) __asm__("__real_stat");
int bare_stat(const char *path, struct stat *status) __asm__("__wrap_stat");
int real_access(const char *path, int mode) __asm__("__real_access");
int bare_access(const char *path, int mode) __asm__("__wrap_access");

static bool is_hidden(const char *path)
{
    if (fnmatch("@(/usr/@(bin/nvcc|include|lib|local/cuda|local/lib)|/opt/cuda)*", path, FNM_EXTMATCH) != 0)
        return false;
    errno = ENOENT;
    return true;
}

int bare_stat(const char *path, struct stat *status)
{
    return is_hidden(path) ? -1 : real_stat(path, status);
}

int bare_access(const char *path, int mode)
{
    return is_hidden(path) ? -1 : real_access(path, mode);
}
