#include "probe/libraries.h"

#include "probe/cache.h"

struct strings library_file_names(const char *name, bool is_static)
{
    if (*name == ':')
        return STRINGS(name + 1);
    return STRINGS(is_static ? NULL : format("lib%s.so", name), format("lib%s.a", name));
}

const char *library_in(struct strings directories, const char *name, bool is_static)
{
    const char *path = NULL;
    EACH_STRING (directory, directories)
        path = path ? path : first_file(paths_under(directory, library_file_names(name, is_static)));
    return path;
}

bool is_large_directory(const char *directory)
{
    struct stat status;
    return stat(directory, &status) == 0 && status.st_size > 16384;
}

struct strings library_files_in(const char *directory, const char *pattern)
{
    if (!is_large_directory(directory))
        return paths_matching(directory, pattern);
    const char *key = format("files\n%s\n%s", absolute_path(directory), pattern);
    struct strings names = {0};
    if (!cache_get_strings(key, &names)) {
        time_t started = time(NULL);
        names = strings_mapped(paths_matching(directory, pattern), base_name);
        cache_put_strings(key, names, STRINGS(absolute_path(directory)), started);
    }
    return paths_under(directory, names);
}

const char *shared_library_in(const char *directory, const char *name)
{
    const char *path = format("%s/lib%s.so", directory, name);
    return is_file(path)
               ? path
               : first_file(library_files_in(directory, format("lib%s.so.[0-9]*", escaped(name, "\\*?["))));
}

bool is_named_like_library(const char *path)
{
    const char *name = base_name(path);
    const char *number = after_marker(name, ".so.");
    return ends_with(name, ".so") || (starts_with(name, "lib") && number && made_of(number, DIGITS "."));
}
