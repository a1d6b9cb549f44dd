#include "toolkit/choices.h"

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
        fail("the path %s is too long for the first line of a script"
             "\n  fix: install nvcc-cross under a shorter one",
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
        fail("%s is incomplete or damaged\n  fix: regenerate the directory with --cross-toolkit", path);
    /* One that lies in place but has another identity was replaced just now, during a build. */
    if (!path_exists(identity_file(front)) && !is_within(real_path(path), real_path(front->directory)))
        fail("%s", moved_message(front));
    return front;
}

const struct front *compiler_front(const char *path, const char *directory)
{
    const char *inner = strchr(path, '/') ? after_prefix(real_path(path), real_path(directory)) : NULL;
    if (!is_one_of(inner, "/bin/cc /bin/c++ /" EXEC_FOLDER "/*") || !is_file(path))
        return NULL;
    const struct front *front = front_read(path);
    return is_one_of(front->job, "cc c++") ? front : NULL;
}

const char *identity_file(const struct front *front)
{
    return format("%s/libexec/identity-%s", front->directory, front->identity);
}

const char *moved_message(const struct front *front)
{
    return format("this toolkit directory was written as %s, and has moved"
                  "\n  fix: run this again, with its new path in --cross-toolkit: %s",
                  front->directory, front->command);
}

void front_fail_damaged(const struct front *front)
{
    fail("%s is incomplete or damaged\n  fix: regenerate it with: %s", front->directory, front->command);
}

const struct choices *choices_of(const struct front *front)
{
    const struct choices *choices = choices_read(front->directory);
    if (!choices)
        front_fail_damaged(front);
    return choices;
}
