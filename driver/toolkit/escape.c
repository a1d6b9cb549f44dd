/* A build that sets its own PATH, or runs compilers by their full paths, goes around --cross-exec and builds
   for this machine with exit 0. It can be known only by what it leaves behind. */
#include "resolve/fetched_files.h"
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

#include <fts.h>
#include <sys/inotify.h>
#include <time.h>

struct escape_watch {
    const char *unused_file;
    struct timespec start; /* by the clock that dates files */
    int tool_runs; /* inotify, for this machine's assembler and linker; -1 if there is none to be had */
};

const struct escape_watch *escape_watch_start(struct strings *variables)
{
    struct escape_watch *watch =
        BOXED(struct escape_watch, .unused_file = format("%s/" UNUSED_FILE, scratch_directory()),
              .tool_runs = inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    clock_gettime(CLOCK_REALTIME_COARSE, &watch->start);
    write_file(watch->unused_file, "", 0, 0600);
    strings_add(variables, format(UNUSED_VARIABLE "=%s", watch->unused_file));
    EACH_STRING (tool, STRINGS("/usr/bin/as", "/usr/bin/ld", find_program("as"), find_program("ld"),
                               find_program("ld.lld"), find_program("mold")))
        inotify_add_watch(watch->tool_runs, tool, IN_OPEN | IN_ONESHOT);
    return watch;
}

static bool is_since(struct timespec time, struct timespec start)
{
    return time.tv_sec != start.tv_sec ? time.tv_sec > start.tv_sec : time.tv_nsec >= start.tv_nsec;
}

/* One for each CPU, by its name. `depth` is 1 for the folders' own files, and 0 for no limit. */
static struct table *new_binaries(struct strings folders, int depth, struct timespec start)
{
    struct table *found = NULL;
    EACH_STRING (folder, folders) {
        FTS *walk = fts_open((char *[]){(char *)folder, NULL},
                             FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_XDEV, NULL);
        for (FTSENT *entry; walk && (entry = fts_read(walk));) {
            if (entry->fts_info == FTS_D && entry->fts_level &&
                (*entry->fts_name == '.' || entry->fts_level == depth))
                fts_set(walk, entry, FTS_SKIP);
            const struct cpu *cpu = entry->fts_info == FTS_F && is_since(entry->fts_statp->st_ctim, start)
                                        ? binary_cpu(entry->fts_path)
                                        : NULL;
            if (cpu)
                table_add(&found, cpu->name, (void *)format("%s", entry->fts_path));
        }
        if (walk)
            fts_close(walk);
    }
    return found;
}

struct newest_binary {
    struct timespec time;
    const char *path;
};

static bool note_if_newer(const char *path, const struct stat *status, void *state)
{
    struct newest_binary *newest = state;
    if (S_ISREG(status->st_mode) && is_since(status->st_mtim, newest->time) && binary_cpu(path))
        *newest = (struct newest_binary){status->st_mtim, path};
    /* The trials of a configure step are not what it has tried to run. */
    return !is_one_of(base_name(path), ".* CMakeFiles meson-private") && access(path, R_OK | X_OK) == 0;
}

/* Where the command works. */
static struct strings folders_of(struct strings command)
{
    const char *named = option_value(command, "-C", "--directory");
    if (named && is_directory(named))
        return STRINGS(named);
    struct strings folders = STRINGS(".");
    EACH_STRING (word, strings_after(command, 1))
        strings_add(&folders,
                    is_directory(word) && !is_within(real_path(word), real_path(".")) ? word : NULL);
    return folders;
}

/* CMake refuses this by itself. A Makefile cannot be stopped. */
static void warn_of_installed_files(const struct escape_watch *watch, const struct cpu *cpu)
{
    struct strings changed = {0};
    EACH_STRING (folder, paths_under("/usr/local",
                                     STRINGS("bin", "sbin", "lib", "lib64", format("lib/%s", cpu->multiarch),
                                             format("lib/%s", build_platform().cpu->multiarch)))) {
        struct stat status;
        strings_add(&changed,
                    stat(folder, &status) == 0 && is_since(status.st_mtim, watch->start) ? folder : NULL);
    }
    const char *installed = table_get(new_binaries(changed, 1, watch->start), cpu->name);
    if (installed)
        warn("%s was installed on this machine, and is for %s\n  fix: " INSTALL_NOTE, installed, cpu->name);
}

void escape_watch_finish(const struct escape_watch *watch, const struct context *context,
                         struct strings command)
{
    const struct cpu *cpu = context->target->platform.cpu;
    if (cpu == build_platform().cpu)
        return;
    warn_of_installed_files(watch, cpu);
    /* The folders may be huge, so they are searched only if something was built, and not by us. */
    struct inotify_event event;
    if (!path_exists(watch->unused_file) ||
        (watch->tool_runs >= 0 && read(watch->tool_runs, &event, sizeof event) < 0))
        return;
    struct table *built = new_binaries(folders_of(command), 0, watch->start);
    const char *native = table_get(built, build_platform().cpu->name);
    if (native && !table_has(built, cpu->name))
        refuse(context->settings.allow, CHECK_ESCAPE,
               "%s was built for this machine, and not for %s\n"
               "  note: the build ran none of the target's compilers, so it sets its own PATH or names "
               "compilers by their full paths\n"
               "  fix: clean the build, and make it use $CC, $CXX and $NVCC; in SCons, write "
               "Environment(ENV=os.environ)%s",
               native, context->target->name, with_entering("", context));
}

/* Only the build's shell hears that a program cannot start. But then that is the last file which was built.
 */
void escape_watch_explain_failure(const struct escape_watch *watch, const struct context *context,
                                  struct strings command)
{
    struct newest_binary newest = {watch->start, NULL};
    if (path_exists(watch->unused_file))
        return;
    EACH_STRING (folder, folders_of(command))
        walk_tree(folder, note_if_newer, &newest);
    const struct object *object = newest.path ? object_read(newest.path, READ_HEADERS) : NULL;
    if (object && object->kind == FILE_PROGRAM && object->cpu != build_platform().cpu)
        warn("%s is for %s, so the build cannot run it here, if it has tried to\n  fix: %s", newest.path,
             object->cpu->name,
             with_entering("make the project build its generators with $CC_FOR_BUILD", context));
}
