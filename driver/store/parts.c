#include "store/parts.h"

#include "store/places.h"

#include <sys/file.h>

static const char *in_store(const char *folder, const char *name)
{
    return format("%s/%s/%s", store_path(STORE_FETCHED), folder, name);
}

const char *store_record_file(const char *target)
{
    return in_store("targets", format("%s.yaml", target));
}

struct strings store_targets(void)
{
    struct strings targets = {0};
    EACH_STRING (file, directory_names(in_store("targets", "")))
        strings_add(&targets, ends_with(file, ".yaml") ? without_suffix(file) : NULL);
    return targets;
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
    if (!store_find(STORE_FETCHED) || !is_file(store_record_file(target)))
        return NULL;
    struct fetched *fetched = fetched_read(store_record_file(target));
    for (struct part **part = &fetched->parts; *part;)
        if (is_directory(part_directory(*part)))
            part = &(*part)->next;
        else
            *part = (*part)->next;
    return fetched;
}

const char *store_staging(void)
{
    const char *staging = format("%s/staging", store_path(STORE_FETCHED));
    cleanup_directory(staging);
    remove_tree(staging);
    /* The clients' files in it may hold a password. */
    if (!make_directories(staging, 0700))
        store_fail_to_write(staging);
    return staging;
}

/* It is renamed first, so that no interruption leaves half of it under its name. */
static void discard(const char *path)
{
    const char *trash = format("%s/staging", store_path(STORE_FETCHED));
    remove_tree(trash);
    if (rename(path, trash) == 0)
        remove_tree(trash);
}

static void discard_unused_parts(void)
{
    struct strings used = {0};
    EACH_STRING (target, store_targets())
        EACH (const struct part, part, fetched_read(store_record_file(target))->parts)
            strings_add(&used, part->folder);
    EACH_STRING (folder, directory_names(in_store("parts", "")))
        if (!strings_contain(used, folder))
            discard(in_store("parts", folder));
}

void store_commit(const struct fetched *fetched, const char *staging)
{
    hold_signals();
    bool is_written = make_directories(in_store("parts", ""), 0777);
    EACH (const struct part, part, fetched->parts)
        if (staging && is_written && !is_directory(part_directory(part)))
            is_written = rename(format("%s/parts/%s", staging, part->folder), part_directory(part)) == 0;
    const char *text = fetched_text(fetched);
    const char *record = store_record_file(fetched->target);
    /* Builds go by its time. */
    if (is_written && !file_holds(record, text))
        is_written = write_file(record, text, strlen(text), 0666);
    int cause = errno;
    discard_unused_parts();
    errno = cause;
    if (!is_written)
        store_fail_to_write(store_path(STORE_FETCHED));
}

void store_remove(const char *target)
{
    hold_signals();
    if (unlink(store_record_file(target)) != 0)
        fail("cannot remove %s: %s", store_record_file(target), strerror(errno));
    discard_unused_parts();
    if (!store_targets().count)
        discard(format("%s/clients", store_path(STORE_FETCHED)));
}
