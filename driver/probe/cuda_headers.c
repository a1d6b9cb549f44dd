#include "probe/cuda_headers.h"

#include "base/paths.h"
#include "probe/cuda_tree.h"

const char *below_cuda_headers(const char *directory)
{
    const char *last = NULL;
    for (const char *at = directory; (at = strstr(at, "include")); at++)
        last = at;
    const char *rest = last ? last + strlen("include") : NULL;
    if (!rest || (*rest && *rest != '/'))
        return NULL;
    const char *folder = slice(directory, (size_t)(rest - directory));
    bool is_cudas = path_exists(folder)
                        ? is_file(format("%s/cuda_runtime.h", folder)) && toolkit_around(folder)
                        : is_one_of(folder, "/usr/local/cuda/* /usr/local/cuda-* /opt/cuda/*") &&
                              !strstr(folder, "/extras/") && !strstr(folder, "/samples/");
    return !is_cudas ? NULL : made_of(rest, "/") ? "" : rest;
}
