#include "store/store.h"

#include "base/cleanup.h"
#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

static const char *store_if_any(void)
{
    const char *data = xdg_directory("XDG_DATA_HOME", ".local/share");
    return data ? format("%s/fetched", data) : NULL;
}

const char *store_directory(void)
{
    if (!store_if_any())
        fail("there is no place for what is fetched; set HOME or XDG_DATA_HOME");
    return store_if_any();
}

static const char *in_store(const char *folder, const char *name)
{
    return format("%s/%s/%s", store_directory(), folder, name);
}

static const char *record_path(const char *target)
{
    return in_store("targets", format("%s.yaml", target));
}

static _Noreturn void fail_writing(const char *path, int cause)
{
    fail("cannot write %s: %s; make room there, or set XDG_DATA_HOME to another place", path,
         strerror(cause));
}

struct strings store_targets(void)
{
    struct strings targets = {0};
    EACH_STRING (file, directory_names(in_store("targets", "")))
        strings_add(&targets, ends_with(file, ".yaml") ? without_suffix(file) : NULL);
    return targets;
}

const char *store_parts_directory(void)
{
    return store_if_any() ? format("%s/parts", store_if_any()) : NULL;
}

const char *store_record_file(const char *target)
{
    return record_path(target);
}

const char *part_directory(const struct part *part)
{
    return in_store("parts", part->folder);
}

const char *part_path(const struct part *part)
{
    if (!part)
        return NULL;
    return part->path ? format("%s/%s", part_directory(part), part->path) : part_directory(part);
}

struct fetched *store_read(const char *target)
{
    if (!store_if_any() || !is_file(record_path(target)))
        return NULL;
    struct fetched *fetched = fetched_read(record_path(target));
    for (struct part **part = &fetched->parts; *part;)
        if (is_directory(part_directory(*part)))
            part = &(*part)->next;
        else
            *part = (*part)->next;
    return fetched;
}

void store_lock(void)
{
    const char *store = store_directory();
    /* Not closed on exec: if we alone are killed, the next run must wait for the package client. */
    int directory = make_directories(store, 0777) ? open(store, O_RDONLY | O_DIRECTORY) : -1;
    if (directory < 0)
        fail_writing(store, errno);
    if (flock(directory, LOCK_EX | LOCK_NB) == 0)
        return;
    fprintf(stderr, "Waiting for another run that is fetching into %s\n", store);
    if (flock(directory, LOCK_EX) != 0)
        fail("cannot lock %s: %s; set XDG_DATA_HOME to another place", store, strerror(errno));
}

const char *store_staging(void)
{
    const char *staging = format("%s/staging", store_directory());
    cleanup_directory(staging);
    remove_tree(staging);
    /* The clients' files in it may hold a password. */
    if (!make_directories(staging, 0700))
        fail_writing(staging, errno);
    return staging;
}

/* It is renamed first, so that no interruption leaves half of it under its name. */
static void discard(const char *path)
{
    const char *trash = format("%s/staging", store_directory());
    remove_tree(trash);
    if (rename(path, trash) == 0)
        remove_tree(trash);
}

static void discard_unused_parts(void)
{
    struct strings used = {0};
    EACH_STRING (target, store_targets())
        EACH (const struct part, part, fetched_read(record_path(target))->parts)
            strings_add(&used, part->folder);
    EACH_STRING (folder, directory_names(in_store("parts", "")))
        if (!strings_contain(used, folder))
            discard(in_store("parts", folder));
}

void store_commit(const struct fetched *fetched, const char *staging)
{
    hold_signals();
    bool is_written = make_directories(in_store("parts", ""), 0777);
    EACH (const struct part, part, staging ? fetched->parts : NULL)
        if (is_written && !is_directory(part_directory(part)))
            is_written = rename(format("%s/parts/%s", staging, part->folder), part_directory(part)) == 0;
    const char *text = fetched_text(fetched);
    const char *record = record_path(fetched->target);
    /* Builds go by its time. */
    if (is_written && !file_holds(record, text))
        is_written = write_file(record, text, strlen(text), 0666);
    int cause = errno;
    discard_unused_parts();
    if (!is_written)
        fail_writing(store_directory(), cause);
}

void store_remove(const char *target)
{
    hold_signals();
    if (unlink(record_path(target)) != 0)
        fail("cannot remove %s: %s", record_path(target), strerror(errno));
    discard_unused_parts();
    if (!store_targets().count)
        discard(format("%s/clients", store_directory()));
}
