/* Reads a Python wheel. Members with code go one at a time into a temporary file that has no name. */
#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "check/entries.h"
#include "check/limits.h"
#include "check/python.h"

#include <ar.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

/* Code packs to a half or a tenth of its size, and a zip bomb to a thousandth. */
#define ALWAYS_UNPACKED (64 * MEBIBYTE)
#define MOST_UNPACKED ((uint64_t)16384 * MEBIBYTE)
enum { HIGHEST_RATIO = 100 };

struct wheel {
    const char *path;
    const struct cpu *cpu;
    zip_t *zip;
    uint64_t room; /* how much more may be unpacked */
    struct company company;
    struct entry **entries;
};

static int nameless_file(void)
{
    const char *folder = environment("TMPDIR") ? environment("TMPDIR") : "/tmp";
    char *path = (char *)format("%s/nvcc-cross-XXXXXX", folder);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0 || unlink(path) != 0)
        fail("cannot create a temporary file in %s: %s; set TMPDIR to a writable directory", folder,
             strerror(errno));
    return descriptor;
}

static bool may_be_code(const char *name, const char *head)
{
    return starts_with(head, ELFMAG) || starts_with(head, ARMAG) || starts_with(head, FATBIN_MAGIC) ||
           ends_with(name, ".ptx");
}

/* Each of these returns what is wrong with the wheel, or null. */
static const char *unpack(struct wheel *wheel, zip_file_t *file, const char *head, zip_int64_t length,
                          int into)
{
    static char block[1 << 16];
    for (const char *bytes = head; length > 0; length = zip_fread(file, block, sizeof block), bytes = block) {
        if ((uint64_t)length > wheel->room)
            return format("unpacks to more than %d times its size, or to more than 16 GiB", HIGHEST_RATIO);
        wheel->room -= (uint64_t)length;
        if (write(into, bytes, (size_t)length) != length)
            fail("cannot unpack %s into a temporary file; set TMPDIR to a directory with room", wheel->path);
    }
    return NULL;
}

static const char *read_member(struct wheel *wheel, zip_file_t *file, const char *name)
{
    static char text[1 << 16];
    bool is_metadata = ends_with(directory_of(name), ".dist-info") && equal(base_name(name), "METADATA");
    zip_int64_t length = zip_fread(file, text, is_metadata ? sizeof text - 1 : SARMAG);
    text[length > 0 ? length : 0] = 0;
    const char *problem = NULL;
    if (is_metadata && strchr(name, '/') == strrchr(name, '/')) {
        metadata_read(text, &wheel->company);
    } else if (length > 0 && may_be_code(name, text)) {
        int descriptor = nameless_file();
        problem = unpack(wheel, file, text, length, descriptor);
        struct entry *entry = problem
                                  ? NULL
                                  : entry_read(wheel->entries, name, format("/proc/self/fd/%d", descriptor),
                                               &wheel->company.sonames, wheel->cpu);
        if (entry)
            entry->name = format("  %s", name);
        close(descriptor);
    }
    zip_error_t *error = zip_file_get_error(file);
    return zip_error_code_zip(error) ? format("is damaged at %s: %s", name, zip_error_strerror(error))
                                     : problem;
}

static const char *read_members(struct wheel *wheel)
{
    const char *problem = NULL;
    zip_int64_t count = zip_get_num_entries(wheel->zip, 0);
    for (zip_uint64_t i = 0; !problem && (zip_int64_t)i < count; i++) {
        const char *name = zip_get_name(wheel->zip, i, 0);
        zip_file_t *file = name ? zip_fopen_index(wheel->zip, i, 0) : NULL;
        if (!file)
            return format("is damaged: %s", zip_strerror(wheel->zip));
        problem = read_member(wheel, file, format("%s", name));
        zip_fclose(file);
    }
    return problem;
}

void entries_of_wheel(struct entry **entries, const char *path, const struct cpu *cpu)
{
    limit_time_for(path);
    struct entry *own = entry_add(entries, path);
    struct stat status = {0};
    int code = 0;
    stat(path, &status);
    uint64_t room = ALWAYS_UNPACKED + (uint64_t)status.st_size * HIGHEST_RATIO;
    struct wheel wheel = {.path = path,
                          .cpu = cpu,
                          .zip = zip_open(path, ZIP_RDONLY, &code),
                          .room = room < MOST_UNPACKED ? room : MOST_UNPACKED,
                          .company.wheel = base_name(path),
                          .entries = entries};
    if (!wheel.zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        own->problem = format("is damaged: %s", zip_error_strerror(&error));
        return;
    }
    own->problem = read_members(&wheel);
    zip_discard(wheel.zip);
    EACH (struct entry, entry, own) {
        wheel.company.name = entry->company.name;
        entry->company = wheel.company;
    }
}
