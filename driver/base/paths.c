#include "base/base.h"

#include <dirent.h>
#include <glob.h>
#include <limits.h>

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *directory_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : slice(path, (size_t)(slash - path));
}

const char *suffix_of(const char *path)
{
    const char *dot = strrchr(base_name(path), '.');
    return dot ? dot : "";
}

const char *without_suffix(const char *path)
{
    return slice(path, strlen(path) - strlen(suffix_of(path)));
}

const char *absolute_path(const char *path)
{
    struct strings parts = {0};
    char working[PATH_MAX];
    if (*path != '/' && getcwd(working, sizeof working))
        parts = strings_split(working, "/");
    EACH_STRING (part, strings_split(path, "/"))
        if (!equal(part, "."))
            strings_add(&parts, part);
    return format("/%s", strings_join(parts, "/"));
}

const char *real_path(const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? format("%s", resolved) : absolute_path(path);
}

const char *link_target(const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? slice(target, (size_t)length) : NULL;
}

bool is_within(const char *path, const char *directory)
{
    const char *rest = after_prefix(path, directory);
    return rest && (!*rest || *rest == '/' || ends_with(directory, "/"));
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_empty_file(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && !status.st_size;
}

bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_program(const char *path)
{
    return is_file(path) && access(path, X_OK) == 0;
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool is_one_of_files(const char *path, struct strings files)
{
    EACH_STRING (file, files)
        if (same_file(file, path))
            return true;
    return false;
}

const char *file_identity(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return "absent";
    return format("%ju:%jd:%jd.%ld:%jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                  (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec, (intmax_t)status.st_ctim.tv_sec,
                  status.st_ctim.tv_nsec);
}

static int by_descending_version(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)b, *(const char *const *)a);
}

struct strings paths_matching(const char *directory, const char *pattern)
{
    struct strings paths = {0};
    glob_t found = {0};
    if (glob(format("%s/%s", escaped(directory, "\\*?[{},"), pattern), GLOB_NOSORT, NULL, &found) == 0) {
        qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, by_descending_version);
        for (size_t i = 0; i < found.gl_pathc; i++)
            strings_add(&paths, format("%s", found.gl_pathv[i]));
    }
    globfree(&found);
    return paths;
}

struct strings paths_under(const char *directory, struct strings names)
{
    return strings_wrapped(format("%s/", directory), names, "");
}

const char *first_file(struct strings paths)
{
    EACH_STRING (path, paths)
        if (is_file(path))
            return path;
    return NULL;
}

struct strings directory_names(const char *directory)
{
    struct strings names = {0};
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++)
        if (!is_one_of(entries[i]->d_name, ". .."))
            strings_add(&names, entries[i]->d_name);
    return names;
}

const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *xdg_directory(const char *variable, const char *fallback)
{
    const char *base = environment(variable);
    if (base)
        return absolute_path(format("%s/nvcc-cross", base));
    const char *home = environment("HOME");
    return home ? absolute_path(format("%s/%s/nvcc-cross", home, fallback)) : NULL;
}

struct strings program_directories(void)
{
    const char *path = environment("PATH") ? environment("PATH") : "/usr/local/bin:/usr/bin:/bin";
    struct strings directories = {0};
    EACH_STRING (directory, strings_split(path, ":"))
        strings_add(&directories, ends_with(directory, "/" EXEC_FOLDER) ? NULL : directory);
    return directories;
}

void leave_exec_folder(void)
{
    if (environment("PATH") && strstr(environment("PATH"), "/" EXEC_FOLDER))
        setenv("PATH", strings_join(program_directories(), ":"), 1);
}

const char *find_program(const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? absolute_path(name) : NULL;
    EACH_STRING (path, strings_wrapped("", program_directories(), format("/%s", name)))
        if (is_program(path))
            return absolute_path(path);
    return NULL;
}

const char *require_program(const char *name, const char *package, const char *what)
{
    const char *path = find_program(name);
    if (!path)
        fail("%s needs %s on this machine\n  fix: install the package %s", what, name, package);
    return path;
}

const char *own_path(void)
{
    static char path[PATH_MAX];
    return *path || readlink("/proc/self/exe", path, sizeof path - 1) > 0 ? path : "/proc/self/exe";
}

static const char *installed_prefix(void)
{
    const char *folder = directory_of(own_path());
    return directory_of(ends_with(folder, "/libexec/nvcc-cross") ? directory_of(folder) : folder);
}

const char *helper_path(const char *name)
{
    return format("%s/libexec/nvcc-cross/%s", installed_prefix(), name);
}

const char *shipped_path(const char *name)
{
    return format("%s/share/nvcc-cross/%s", installed_prefix(), name);
}

const char *follow_links(const char *root, const char *path, link_reader *read, void *state)
{
    const char *done = root;
    bool is_absent = false;
    for (int links = 0; *(path += strspn(path, "/"));) {
        const char *name = slice(path, strcspn(path, "/"));
        const char *next = format("%s/%s", done, name);
        const char *target = links < MOST_LINKS && read && !is_absent ? read(next, state) : NULL;
        is_absent |= !target && errno == ENOENT && !strstr(path, "..");
        path += strlen(name);
        if (target) {
            links++;
            done = *target == '/' ? root : done;
            path = format("%s/%s", target, path);
        } else if (equal(name, "..")) {
            done = equal(done, root) ? root : slice(done, (size_t)(strrchr(done, '/') - done));
        } else if (!equal(name, ".")) {
            done = next;
        }
    }
    return done;
}

const char *normal_path(const char *path)
{
    return follow_links("", path, NULL, NULL);
}

const char *shown_path(const char *path)
{
    const char *below = after_prefix(path, format("%s/", absolute_path(".")));
    return below ? below : path;
}
