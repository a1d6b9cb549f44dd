#include "backend/results.h"

#include <dirent.h>
#include <elf.h>
#include <sys/param.h>
#include <sys/statvfs.h>

static void expect(struct table **files, const char *path)
{
    if (path)
        table_add(files, path, (void *)file_identity(path));
}

/* gcc, as, ld and ar report their errors. cicc crashes, and leaves what it had written. */
static bool is_written_by_nvidia(const struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    return phase == PHASE_DEPENDENCIES || (phase >= PHASE_PTX && phase <= PHASE_FATBIN) ||
           (phase == PHASE_DEVICE_LINK &&
            invocation_has(invocation, OPT_CUBIN, OPT_FATBIN, OPT_PTX, OPT_LTOIR));
}

static void expect_files(struct result *result, const char *source)
{
    const struct invocation *request = result->request;
    bool is_list = request->phase == PHASE_DEPENDENCIES && invocation_has(request, OPT_MF);
    const char *output = is_list ? invocation_value(request, OPT_MF) : intent_output(request, source);
    expect(&result->outputs, output);
    if (is_written_by_nvidia(request)) {
        expect(&result->unchecked, output);
        result->is_printed = !output || is_one_of(output, "- /dev/stdout /dev/fd/1");
    }
    if (source)
        expect(&result->unchecked, intent_dependency_file(request, source));
}

void plan_with_result(struct plan *plan, const struct context *context, struct invocation *invocation,
                      planner *backend)
{
    if (context->settings.job == JOB_EXPLAIN || invocation_has(invocation, OPT_DRYRUN, OPT_CLEAN, OPT_RUN) ||
        intent_asks_compiler(invocation)) {
        backend(plan, context, invocation);
        return;
    }
    struct result *result = BOXED(struct result, .request = invocation_select(invocation, NULL, 0));
    EACH_ITEM (item, invocation)
        if (item_is_input(item, ROLE_SOURCE | ROLE_GPU_CODE))
            expect_files(result, item->value);
    if (invocation->phase > PHASE_COMPILE)
        expect_files(result, NULL);
    /* nvcc appends to this, so one that exists is not ours to remove. */
    const char *times = invocation_value(invocation, OPT_TIME);
    expect(&result->unchecked, times && !path_exists(times) ? times : NULL);
    size_t earlier = scratch_folders().count;
    backend(plan, context, invocation);
    result->folders = strings_after(scratch_folders(), earlier);
    plan->steps->prev->result = result;
}

bool result_has(const struct result *result, const char *output)
{
    return output && table_has(result->outputs, output) && is_file(output) &&
           !equal(file_identity(output), table_get(result->outputs, output));
}

/* Text must end with a line that is not continued. Of other bytes we cannot tell. */
static bool is_complete(const char *path, struct extent file)
{
    char head[64];
    size_t length = extent_head(file, head, sizeof head);
    if (starts_with(head, ELFMAG) || starts_with(head, FATBIN_MAGIC))
        return !binary_read(path, READ_HEADERS)->is_damaged;
    char end[2];
    return strlen(head) < length ||
           (file.size >= sizeof end && extent_read(file, file.size - sizeof end, end, sizeof end) &&
            end[0] != '\\' && (end[1] == '\n' || !end[1]));
}

/* `before` is its identity before the run, if it could have one. */
static bool is_cut_short(const char *path, const char *before)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    bool is_device = S_ISCHR(status.st_mode);
    if (!is_device && (!S_ISREG(status.st_mode) || equal(file_identity(path), before)))
        return false;
    int file = open(path, (is_device ? O_WRONLY : O_RDONLY) | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (file < 0)
        return false;
    bool is_short =
        is_device ? write(file, "", 0) < 0 && errno == ENOSPC
                  : !is_complete(path, (struct extent){.descriptor = file, .size = (uint64_t)status.st_size});
    close(file);
    return is_short;
}

static bool is_disk_full(const char *path)
{
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_blocks && !disk.f_bavail;
}

void check_written(const struct result *result, bool has_failed)
{
    struct strings cut = {0};
    EACH_ENTRY (file, result->unchecked)
        if (!(result->is_printed && table_has(result->outputs, file->key)) &&
            is_cut_short(file->key, file->value))
            strings_add(&cut, file->key);
    const char *intermediate = NULL;
    EACH_STRING (cubin, intermediates_in(result->folders, ".cubin"))
        intermediate = is_cut_short(cubin, NULL) ? cubin : intermediate;
    if (!cut.count && !intermediate)
        return;

    /* An object without its dependency file would never be rebuilt. */
    EACH_ENTRY (file, result->outputs)
        if (result_has(result, file->key))
            cleanup_written(file->key);
    EACH_STRING (path, cut)
        cleanup_written(path);
    const char *text =
        cut.count ? format("cannot write all of %s\n  fix: check whether the disk is full", cut.at[0])
                  : format("cannot write all of a temporary file in %s"
                           "\n  fix: set TMPDIR to a directory with room",
                           directory_of(scratch_directory()));
    if (!has_failed)
        fail("%s", text);
    if (is_disk_full(cut.count ? cut.at[0] : intermediate))
        warn("%s", text);
}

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
