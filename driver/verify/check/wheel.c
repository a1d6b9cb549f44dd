/* Reads a Python wheel. Members with code go one at a time into a temporary file that has no name. */
#include "verify/check/check.h"

#include <ar.h>
#include <unzip.h>

/* Code packs to a half or a tenth of its size, and a zip bomb to a thousandth. */
#define ALWAYS_UNPACKED (64 * MEBIBYTE)
#define MOST_UNPACKED ((uint64_t)16384 * MEBIBYTE)
enum { HIGHEST_RATIO = 100 };

struct wheel {
    const char *path;
    const struct cpu *cpu;
    unzFile zip;
    uint64_t room; /* how much more may be unpacked */
    struct provenance provenance;
    struct entry **entries;
};

static int nameless_file(void)
{
    const char *folder = environment("TMPDIR") ? environment("TMPDIR") : "/tmp";
    char *path = (char *)format("%s/nvcc-cross-XXXXXX", folder);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0 || unlink(path) != 0)
        scratch_fail_to_write(folder);
    return descriptor;
}

static bool may_be_code(const char *name, const char *head)
{
    return starts_with(head, ELFMAG) || starts_with(head, ARMAG) || starts_with(head, FATBIN_MAGIC) ||
           ends_with(name, ".ptx");
}

/* Each of these returns what is wrong with the wheel, or null. */
static const char *damage_at(const char *name)
{
    return format("is damaged at %s", name);
}

static const char *unpack(struct wheel *wheel, const char *name, const char *head, int length, int into)
{
    static char block[1 << 16];
    for (const char *bytes = head; length > 0;
         length = unzReadCurrentFile(wheel->zip, block, sizeof block), bytes = block) {
        if ((uint64_t)length > wheel->room)
            return format("unpacks to more than %d times its size, or to more than 16 GiB", HIGHEST_RATIO);
        wheel->room -= (uint64_t)length;
        if (write(into, bytes, (size_t)length) != length)
            fail("cannot unpack %s into a temporary file\n  fix: set TMPDIR to a directory with room",
                 wheel->path);
    }
    /* minizip compares no checksum if the data ends early. */
    return length < 0 || !unzeof(wheel->zip) ? damage_at(name) : NULL;
}

static const char *read_member(struct wheel *wheel, const char *name)
{
    static char text[1 << 16];
    bool is_metadata = ends_with(directory_of(name), ".dist-info") && equal(base_name(name), "METADATA");
    int length = unzReadCurrentFile(wheel->zip, text, is_metadata ? sizeof text - 1 : SARMAG);
    text[length > 0 ? length : 0] = 0;
    const char *problem = length < 0 ? damage_at(name) : NULL;
    if (is_metadata && strchr(name, '/') == strrchr(name, '/')) {
        metadata_read(text, &wheel->provenance);
    } else if (length > 0 && may_be_code(name, text)) {
        int descriptor = nameless_file();
        problem = unpack(wheel, name, text, length, descriptor);
        struct entry *entry = problem
                                  ? NULL
                                  : entry_read(wheel->entries, name, format("/proc/self/fd/%d", descriptor),
                                               &wheel->provenance.sonames, wheel->cpu);
        if (entry)
            entry->name = format("  %s", name);
        close(descriptor);
    }
    /* Closing compares the checksum. */
    return unzCloseCurrentFile(wheel->zip) != UNZ_OK && !problem ? damage_at(name) : problem;
}

static const char *read_members(struct wheel *wheel)
{
    static char name[1 << 16];
    int status = unzGoToFirstFile(wheel->zip);
    for (; status == UNZ_OK; status = unzGoToNextFile(wheel->zip)) {
        if (unzGetCurrentFileInfo64(wheel->zip, NULL, name, sizeof name, NULL, 0, NULL, 0) != UNZ_OK ||
            unzOpenCurrentFile(wheel->zip) != UNZ_OK)
            return damage_at(name);
        const char *problem = read_member(wheel, format("%s", name));
        if (problem)
            return problem;
    }
    return status == UNZ_END_OF_LIST_OF_FILE ? NULL : "is damaged: its list of files cannot be read";
}

void entries_of_wheel(struct entry **entries, const char *path, const struct cpu *cpu)
{
    limits_start_on(path);
    struct entry *own = entry_add(entries, path);
    struct stat status = {0};
    stat(path, &status);
    uint64_t room = ALWAYS_UNPACKED + (uint64_t)status.st_size * HIGHEST_RATIO;
    struct wheel wheel = {.path = path,
                          .cpu = cpu,
                          .zip = unzOpen64(path),
                          .room = room < MOST_UNPACKED ? room : MOST_UNPACKED,
                          .provenance.wheel = base_name(path),
                          .entries = entries};
    if (!wheel.zip) {
        own->problem = "is damaged: Not a zip archive";
        return;
    }
    own->problem = read_members(&wheel);
    unzClose(wheel.zip);
    EACH (struct entry, entry, own) {
        wheel.provenance.name = entry->provenance.name;
        entry->provenance = wheel.provenance;
    }
}
