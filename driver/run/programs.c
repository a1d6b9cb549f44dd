#include "run/programs.h"

/* ASCII's separators, which no path of a program holds. */
#define ENTRY "\x1e"
#define FIELD "\x1f"

const char *original_stamp(const char *path)
{
    struct stat status;
    /* No inode: a new copy of a sysroot, or another container of one image, has the same programs. */
    return stat(path, &status) == 0 ? format("%jd:%jd", (intmax_t)status.st_size, (intmax_t)status.st_mtime)
                                    : NULL;
}

static void add_fields(UT_string *text, char key, struct strings values)
{
    EACH_STRING (value, values)
        buffer_add(text, format(FIELD "%c%s", key, value));
}

const char *programs_text(const struct program *programs)
{
    UT_string *text = buffer_new();
    EACH (const struct program, program, programs) {
        buffer_add(text,
                   format(ENTRY "%s" FIELD "r%c", program->stamp, program->role ? program->role : AS_WORDS));
        add_fields(text, 'p', STRINGS(program->path));
        add_fields(text, 't', STRINGS(program->twin));
        add_fields(text, 'w', program->words);
        add_fields(text, 'e', program->environment);
        add_fields(text, 'u', program->unless);
    }
    return utstring_body(text);
}

static struct program *read_entry(const char *text)
{
    struct strings fields = strings_split(slice(text, strcspn(text, ENTRY)), FIELD);
    struct program *program = BOXED(struct program, .stamp = fields.count ? fields.at[0] : "", .path = "");
    EACH_STRING (field, strings_after(fields, 1)) {
        const char *value = field + 1;
        if (*field == 'r')
            program->role = (enum program_role)(unsigned char)*value;
        else if (*field == 'p')
            program->path = value;
        else if (*field == 't')
            program->twin = value;
        else
            strings_add(*field == 'w'   ? &program->words
                        : *field == 'e' ? &program->environment
                                        : &program->unless,
                        value);
    }
    return program;
}

struct program *programs_in(const char *text, const char *stamp)
{
    const char *start = stamp ? format(ENTRY "%s" FIELD, stamp) : ENTRY;
    struct program *programs = NULL;
    while (text && (text = strstr(text, start))) {
        struct program *program = read_entry(++text);
        DL_APPEND(programs, program);
    }
    return programs;
}

const char *set_aside_path(const char *path)
{
    return format("%s/.%s.nvcc-cross", directory_of(path), base_name(path));
}

const char *original_of(const char *path)
{
    return is_file(set_aside_path(path)) ? set_aside_path(path) : path;
}
