/* Reads wheels, .deb files and tar files. Members with code go one at a time into a temporary file that has
   no name, so no path in a package is ever used on this machine. */
#include "probe/libraries.h"
#include "verify/check/check.h"
#include "verify/wheel.h"

#include <ar.h>
#include <archive.h>
#include <archive_entry.h>
#include <elf.h>
#include <sys/param.h>

/* Code packs to a half or a tenth of its size, and a zip bomb to a thousandth. */
#define ALWAYS_UNPACKED (64 * MEBIBYTE)
#define MOST_UNPACKED ((uint64_t)16384 * MEBIBYTE)
#define LARGEST_METADATA (4 * MEBIBYTE)
enum { HIGHEST_RATIO = 100, BLOCK = 1 << 16 };

struct package {
    struct entries *entries;
    struct entry *own;
    struct space *space;
    uint64_t *room; /* how much more may be unpacked, which a package shares with those in it */
};

enum package_kind package_kind_of(const char *name)
{
    if (is_one_of(suffix_of(name), ".tar .tgz .txz .tbz2 .tzst") ||
        equal(suffix_of(without_suffix(name)), ".tar"))
        return is_one_of(suffix_of(name), ".tar .tgz .txz .tbz2 .tzst .gz .xz .bz2 .zst .lz4") ? TAR
                                                                                               : NO_PACKAGE;
    return ends_with(name, ".whl") ? WHEEL : ends_with(name, ".deb") ? DEB : NO_PACKAGE;
}

static int nameless_file(void)
{
    const char *folder = environment("TMPDIR") ? environment("TMPDIR") : "/tmp";
    char *path = (char *)format("%s/nvcc-cross-XXXXXX", folder);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0 || unlink(path) != 0)
        scratch_fail_to_write(folder);
    return descriptor;
}

static struct archive *reader_for(enum package_kind kind)
{
    struct archive *archive = archive_read_new();
    if (!archive)
        out_of_memory();
    if (kind == WHEEL) {
        archive_read_support_format_zip_seekable(archive);
    } else if (kind == DEB) {
        archive_read_support_format_ar(archive);
    } else {
        archive_read_support_format_tar(archive);
        archive_read_support_filter_gzip(archive);
        archive_read_support_filter_bzip2(archive);
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_zstd(archive);
        archive_read_support_filter_lz4(archive);
    }
    return archive;
}

/* Its absolute path within the package. pip moves two folders of a wheel to the top. */
static const char *place_of(const struct package *package, const char *name)
{
    const char *top = slice(name, strcspn(name, "/"));
    if (package->space->wheel && ends_with(top, ".data") &&
        is_one_of(name + strlen(top), "/platlib/* /purelib/*"))
        name += strlen(top) + strlen("/platlib");
    return normal_path(name);
}

/* Each of these returns what is wrong with the package, or null. */

static const char *damage_at(const char *name)
{
    return format("is damaged at %s", name);
}

static const char *take_room(const struct package *package, uint64_t size)
{
    if (size > *package->room)
        return format("unpacks to more than %d times its size, or to more than 16 GiB", HIGHEST_RATIO);
    *package->room -= size;
    return NULL;
}

static const char *unpack(const struct package *package, struct archive *archive, const char *name,
                          const char *head, ssize_t length, int into)
{
    static char block[BLOCK];
    for (const char *bytes = head; length > 0;
         length = archive_read_data(archive, block, sizeof block), bytes = block) {
        const char *problem = package->space->wheel ? take_room(package, (uint64_t)length) : NULL;
        if (problem)
            return problem;
        if (write(into, bytes, (size_t)length) != length)
            fail("cannot unpack %s into a temporary file\n  fix: set TMPDIR to a directory with room",
                 package->own->name);
    }
    return length < 0 ? damage_at(name) : NULL;
}

static const char *text_of(struct archive *archive)
{
    char *text = allocate(LARGEST_METADATA + 1);
    const char *copy = archive_read_data(archive, text, LARGEST_METADATA) >= 0 ? format("%s", text) : NULL;
    free(text);
    return copy;
}

static struct entry *read_package(struct package package, const char *name, const char *path,
                                  enum package_kind kind);

static void add_member(const struct package *package, const char *name, const char *path)
{
    struct entry *entry = entry_read(package->entries, name, path);
    if (!entry)
        return;
    struct location *at = &entry->provenance.at;
    *at = (struct location){package->space, place_of(package, name), at->file};
    entry->package = package->own;
    table_put(&package->space->members, at->path, at->file);
    search_add_companion(package->entries->search, at->space, at->path, at->file);
}

static const char *read_file_member(const struct package *package, struct archive *archive, const char *name)
{
    struct wheel *wheel = package->space->wheel;
    if (wheel && !wheel->has_metadata && ends_with(name, ".dist-info/METADATA") &&
        strchr(name, '/') == strrchr(name, '/')) {
        const char *text = text_of(archive);
        if (text)
            wheel_read_metadata(wheel, text);
        return text ? NULL : damage_at(name);
    }
    char head[SARMAG + 1] = "";
    ssize_t length = archive_read_data(archive, head, SARMAG);
    /* A release is often a tar file of wheels and .deb files. */
    enum package_kind kind =
        package->own->kind == TAR && !package->own->package ? package_kind_of(name) : NO_PACKAGE;
    kind = kind == TAR ? NO_PACKAGE : kind;
    if (length < 0)
        return damage_at(name);
    if (!kind && !starts_with(head, ELFMAG) && !starts_with(head, ARMAG) &&
        !starts_with(head, FATBIN_MAGIC) && !ends_with(name, ".ptx") && !is_named_like_library(name))
        return NULL;
    int descriptor = nameless_file();
    const char *path = format("/proc/self/fd/%d", descriptor);
    const char *problem = unpack(package, archive, name, head, length, descriptor);
    if (!problem && kind)
        read_package(*package, name, path, kind);
    else if (!problem)
        add_member(package, name, path);
    close(descriptor);
    return problem;
}

/* pip unpacks a zip file's symlink as a file that holds the path. */
static void add_link(const struct package *package, const char *name, const char *target, bool is_hard)
{
    struct location at = {package->space, place_of(package, name), NULL};
    if (package->space->wheel) {
        add_member(package, name, scratch_file("link", target));
        return;
    }
    struct file *file = is_hard ? table_get(package->space->members, place_of(package, target)) : NULL;
    if (file) {
        table_put(&package->space->members, at.path, file);
        search_add_companion(package->entries->search, at.space, at.path, file);
    } else if (!is_hard) {
        table_put(&package->space->links, at.path, (void *)target);
        entry_add_link(package->entries, package->own, name, at, target);
    }
}

typedef const char *member_reader(const struct package *package, struct archive *archive,
                                  struct archive_entry *header, const char *name);

static const char *read_member(const struct package *package, struct archive *archive,
                               struct archive_entry *header, const char *name)
{
    const char *hard = archive_entry_hardlink(header);
    const char *target = hard ? hard : archive_entry_symlink(header);
    /* Passing over a member of a tar file takes as long as unpacking it. */
    const char *problem =
        package->space->wheel ? NULL : take_room(package, (uint64_t)archive_entry_size(header));
    if (!problem && target)
        add_link(package, name, format("%s", target), hard);
    else if (!problem && archive_entry_filetype(header) == AE_IFREG)
        problem = read_file_member(package, archive, name);
    return problem;
}

static const char *read_members(const struct package *package, struct archive *archive, int opening,
                                member_reader *read)
{
    const char *problem = NULL;
    int status = opening;
    struct archive_entry *header;
    while (!problem && status >= ARCHIVE_WARN &&
           (status = archive_read_next_header(archive, &header)) != ARCHIVE_EOF && status >= ARCHIVE_WARN &&
           status != ARCHIVE_RETRY) {
        const char *name = archive_entry_pathname(header);
        name = format("%s", name ? name : "a member with an unreadable name");
        problem = read(package, archive, header, starts_with(name, "./") ? name + 2 : name);
    }
    if (!problem && status != ARCHIVE_EOF)
        problem = format("is damaged: %s",
                         archive_error_string(archive) ? archive_error_string(archive) : "it is cut short");
    archive_read_free(archive);
    return problem;
}

static const char *read_control(const struct package *package, struct archive *archive,
                                struct archive_entry *header, const char *name)
{
    const char *problem = take_room(package, (uint64_t)archive_entry_size(header));
    const char *text = !problem && equal(name, "control") ? text_of(archive) : NULL;
    const char *value = text ? after_marker(format("\n%s", text), "\nArchitecture:") : NULL;
    if (value)
        package->own->architecture = trimmed(first_line(value));
    return problem;
}

static la_ssize_t read_from_outer(struct archive *inner, void *outer, const void **bytes)
{
    (void)inner;
    static char block[BLOCK];
    *bytes = block;
    return archive_read_data(outer, block, sizeof block);
}

/* A .deb is an ar file of two tar files. */
static const char *read_deb_part(const struct package *package, struct archive *outer,
                                 struct archive_entry *header, const char *name)
{
    (void)header;
    if (!is_one_of(name, "control.tar* data.tar*"))
        return NULL;
    struct archive *inner = reader_for(TAR);
    package->space->is_installed |= starts_with(name, "data");
    return read_members(package, inner, archive_read_open(inner, outer, NULL, read_from_outer, NULL),
                        starts_with(name, "data") ? read_member : read_control);
}

static struct entry *read_package(struct package package, const char *name, const char *path,
                                  enum package_kind kind)
{
    limits_start_on(name);
    struct entry *own = entry_add(package.entries, name);
    own->kind = kind;
    own->package = package.own;
    package.own = own;
    own->provenance.at.space = package.space =
        BOXED(struct space, .wheel = kind == WHEEL ? wheel_named(base_name(name)) : NULL);
    struct archive *archive = reader_for(kind);
    own->problem = read_members(&package, archive, archive_read_open_filename(archive, path, BLOCK),
                                kind == DEB ? read_deb_part : read_member);
    if (kind == DEB && !own->problem && (!own->architecture || !package.space->is_installed))
        own->problem = "is damaged: it has no control file, or no data";
    return own;
}

struct entry *entries_of_package(struct entries *entries, const char *path, enum package_kind kind)
{
    struct stat status = {0};
    stat(path, &status);
    uint64_t room = MIN(ALWAYS_UNPACKED + (uint64_t)status.st_size * HIGHEST_RATIO, MOST_UNPACKED);
    return read_package((struct package){entries, .room = &room}, path, path, kind);
}
