#include "toolkit/choices.h"

#include "probe/cache.h"
#include "resolve/fetched_files.h"
#include "store/boards.h"
#include "store/parts.h"
#include "store/places.h"

#include <sys/file.h>

static void add_files_of(struct strings *files, const struct record *records)
{
    EACH (const struct record, record, records) {
        const char *path = slice(record->place, (size_t)(strrchr(record->place, ':') - record->place));
        /* A rule may also come through a pipe. */
        if (is_file(path) && !is_one_of(path, "/dev/* /proc/*"))
            strings_add_once(files, absolute_path(path));
    }
}

bool is_fetched(const char *path)
{
    return store_find(STORE_PARTS) && is_within(path, store_find(STORE_PARTS));
}

struct strings rule_sources(const struct rules *rules, const struct target *target)
{
    struct strings files = {0};
    EACH_STRING (name, target->lineage) {
        add_files_of(&files, table_get(rules->targets.own, name));
        strings_add(&files, saved_rule_file(name));
    }
    EACH_ENTRY (system, rules->systems.own)
        add_files_of(&files, system->value);
    return files;
}

/* Whole seconds and no inode: a container image keeps no more. */
const char *sources_stamp(struct strings sources)
{
    UT_string *text = buffer_new();
    EACH_STRING (path, sources) {
        struct stat status;
        const UT_string *content = stat(path, &status) == 0 ? read_file(path, 16 * MEBIBYTE) : NULL;
        if (!content)
            return NULL;
        buffer_add(text, format("%jd %s\n", (intmax_t)status.st_mtime, utstring_body(content)));
    }
    return fingerprint_text(utstring_body(text));
}

/* With a source gone, the directory is all that is left of the target, and it stays as it is. */
static bool is_out_of_date(const struct choices *choices)
{
    const char *stamp = choices && choices->renewal.count ? sources_stamp(choices->sources) : NULL;
    return stamp && !equal(stamp, choices->sources_stamp);
}

static void renew(const struct choices *choices)
{
    /* Those variables had no say in the first choice, or else the options name its toolkit. */
    struct strings command =
        STRINGS("/usr/bin/env", "-u", PROBE_VARIABLE, "-u", "CUDA_HOME", "-u", "CUDA_PATH", own_path(),
                format("--cross-toolkit=%s", choices->directory));
    strings_extend(&command, choices->renewal);
    APPEND(&command, "--cross-exec", "true");
    struct captured result = command_capture(command, "", NO_TIME_LIMIT);
    if (result.status == 0)
        return;
    fputs(result.text, stderr);
    fail("a rule or a fetched part has changed, and %s cannot be brought up to date"
         "\n  fix: fix the error above",
         choices->directory);
}

/* One that cannot be written, or that holds a file of the user's, works as it is. It is not tried again and
   again. */
static bool needs_migration(const struct choices *choices)
{
    return choices && choices->format < CHOICES_FORMAT && access(choices->directory, W_OK) == 0 &&
           !cache_get(format("not migrated\n%s", choices->directory));
}

static void migrate(const struct choices *choices)
{
    if (command_capture_own(STRINGS(OWN_STEP_OPTION, "migrate", choices->directory)).status != 0)
        cache_put_text(format("not migrated\n%s", choices->directory), "", STRINGS(choices->directory));
}

const struct choices *choices_read_renewed(const char *place)
{
    const struct choices *choices = choices_read(place);
    if (!is_out_of_date(choices) && !needs_migration(choices))
        return choices;
    /* Every job of a parallel build gets here, and the first does the work. */
    int lock = lock_directory(directory_of(choices->directory), NULL);
    choices = choices_read(place);
    if (is_out_of_date(choices))
        renew(choices);
    else if (needs_migration(choices))
        migrate(choices);
    unlock_directory(lock);
    return choices_read(place);
}
