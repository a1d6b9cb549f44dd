#include "context/front.h"

#include "base/diag.h"
#include "base/paths.h"
#include "target/record.h"

enum { LONGEST_FIRST_LINE = 255 }; /* the kernel's limit */

#define AT(member) offsetof(struct front, member)

static const struct field fields[] = {
    {"job", FIELD_TEXT, AT(job)},
    {"words", FIELD_LIST, AT(words)},
    {"directory", FIELD_TEXT, AT(directory)},
    {"identity", FIELD_TEXT, AT(identity)},
    {"command", FIELD_TEXT, AT(command)},
    {0},
};

const char *front_text(const struct front *front)
{
    /* The kernel ends the interpreter's path at the first blank. */
    const char *line = strpbrk(own_path(), BLANKS)
                           ? format("#!/usr/bin/env -S \"%s\" " FRONT_OPTION, escaped(own_path(), "\\\"$"))
                           : format("#!%s " FRONT_OPTION, own_path());
    if (strlen(line) > LONGEST_FIRST_LINE)
        fail("the path %s is too long for the first line of a script; install nvcc-cross under a shorter one",
             own_path());
    return format("%s\n%s", line, record_text(fields, front));
}

const struct front *front_read(const char *path)
{
    struct front *front = NEW(struct front);
    const struct record *record = records_read(path, "program of a toolkit directory");
    if (record)
        record_apply(record, fields, front);
    if (!front->job || !front->directory || !front->identity || !front->command)
        fail("%s is incomplete or damaged; regenerate the directory with --cross-toolkit", path);
    if (!path_exists(identity_file(front)))
        fail("%s", moved_message(front));
    return front;
}

bool is_front_of(const char *path, const char *directory)
{
    return strchr(path, '/') &&
           is_one_of(after_prefix(real_path(path), real_path(directory)), "/bin/cc /bin/c++");
}

const char *identity_file(const struct front *front)
{
    return format("%s/libexec/identity-%s", front->directory, front->identity);
}

const char *moved_message(const struct front *front)
{
    return format(
        "this toolkit directory was written as %s, and has moved; run this again, with its new path "
        "in --cross-toolkit: %s",
        front->directory, front->command);
}
