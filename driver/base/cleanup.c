#include "base/base.h"

static const char *scratch;
static struct strings scratch_entries;
static struct strings directories;
static struct table *outputs; /* path -> the identity of the file that is not ours to remove */
static bool is_holding;
static sigset_t held;
static sigset_t original_mask;

void cleanup_outputs_now(void)
{
    /* An output may be a device, such as /dev/null. */
    EACH_ENTRY (output, outputs)
        if (is_file(output->key) && !link_target(output->key) &&
            !equal(file_identity(output->key), output->value))
            unlink(output->key);
    outputs = NULL;
}

void cleanup_now(void)
{
    cleanup_outputs_now();
    EACH_STRING (path, directories)
        remove_tree(path);
    directories = NO_STRINGS;
    if (is_holding)
        sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

const sigset_t *hold_signals(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    if (is_holding)
        return &held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT(fatal); i++) {
        struct sigaction action;
        /* Under nohup, or in a shell's background job, an ignored signal stays ignored. */
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held, fatal[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &original_mask);
    atexit(cleanup_now);
    is_holding = true;
    return &held;
}

const sigset_t *original_signal_mask(void)
{
    hold_signals();
    return &original_mask;
}

void cleanup_directory(const char *path)
{
    hold_signals();
    strings_add(&directories, path);
}

void cleanup_keep_directory(const char *path)
{
    struct strings rest = {0};
    EACH_STRING (each, directories)
        strings_add(&rest, equal(each, path) ? NULL : each);
    directories = rest;
}

void cleanup_output(const char *path)
{
    hold_signals();
    table_add(&outputs, path, (void *)file_identity(path));
}

void cleanup_written(const char *path)
{
    hold_signals();
    table_add(&outputs, path, NULL);
}

void cleanup_keep_outputs(void)
{
    outputs = NULL;
}

void cleanup_disown(void)
{
    outputs = NULL;
    directories = NO_STRINGS;
}

void scratch_fail_to_write(const char *path)
{
    fail("cannot write %s: %s\n  fix: set TMPDIR to a writable directory with room", path, strerror(errno));
}

const char *scratch_directory(void)
{
    if (scratch)
        return scratch;
    const char *parent = environment("TMPDIR") ? environment("TMPDIR") : "/tmp";
    hold_signals();
    scratch = mkdtemp((char *)absolute_path(format("%s/nvcc-cross-XXXXXX", parent)));
    if (!scratch)
        scratch_fail_to_write(parent);
    cleanup_directory(scratch);
    return scratch;
}

const char *scratch_path(const char *name)
{
    /* A folder for each, so that sources with one base name do not collide. */
    const char *folder = format("%s/%zu", scratch_directory(), scratch_entries.count + 1);
    strings_add(&scratch_entries, folder);
    if (!make_directories(folder, 0700))
        scratch_fail_to_write(folder);
    return format("%s/%s", folder, name);
}

const char *scratch_file(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    if (!write_file(path, text, strlen(text), 0600))
        scratch_fail_to_write(path);
    return path;
}

struct strings scratch_folders(void)
{
    return scratch_entries;
}

bool scratch_is_used(void)
{
    return scratch != NULL;
}
