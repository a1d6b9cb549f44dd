
#include "base/base.h"

#include <fts.h>
#include <ftw.h>
#include <sys/file.h>
#include <sys/mman.h>

UT_string *read_file(const char *path, size_t limit)
{
    /* Opening a FIFO that nobody writes to would wait for ever. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    fcntl(descriptor, F_SETFL, 0);
    UT_string *content = buffer_new();
    char block[1 << 14];
    ssize_t length = 1;
    while (utstring_len(content) <= limit && (length = read(descriptor, block, sizeof block)) > 0)
        buffer_add_bytes(content, block, (size_t)length);
    int cause = length > 0 ? EFBIG : errno;
    close(descriptor);
    errno = cause;
    return length == 0 ? content : NULL;
}

const char *read_text(const char *path, size_t limit)
{
    const UT_string *content = read_file(path, limit);
    return content ? utstring_body(content) : NULL;
}

struct mapping map_file(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return (struct mapping){0};
    struct stat status = {0};
    fstat(descriptor, &status);
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    close(descriptor);
    return bytes == MAP_FAILED ? (struct mapping){0} : (struct mapping){bytes, (size_t)status.st_size};
}

void unmap_file(struct mapping file)
{
    if (file.size)
        munmap((void *)file.bytes, file.size);
}

const char *read_user_text(const char *path, const char *what, size_t limit)
{
    UT_string *content = read_file(path, limit);
    if (!content && errno == EFBIG)
        fail("%s '%s' is larger than the limit of %zu MiB\n  note: is it the file that you meant?", what,
             path, limit / MEBIBYTE);
    if (!content)
        fail("cannot read %s '%s': %s", what, path, strerror(errno));
    const char *text = utstring_body(content);
    if (strlen(text) != utstring_len(content))
        fail("%s '%s' holds NUL bytes, so it is UTF-16 or not text\n  fix: save it as UTF-8", what, path);
    const char *after_mark = after_prefix(text, "\xef\xbb\xbf");
    return after_mark ? after_mark : text;
}

void refuse_overwriting(const char *output, const char *input)
{
    if (output && is_file(output) && same_file(output, input))
        fail("the output %s is also an input, and would be destroyed\n  fix: name another output", output);
}

bool make_directories(const char *path, mode_t mode)
{
    if (is_directory(path))
        return true;
    if (is_file(path)) {
        errno = ENOTDIR;
        return false;
    }
    const char *parent = directory_of(path);
    if (!equal(parent, path) && !make_directories(parent, mode))
        return false;
    return mkdir(path, mode) == 0 || is_directory(path);
}

static const char *begin_replacement(const char *path)
{
    /* Containers that share a cache have the same process ids. */
    uint64_t unique = (uint64_t)getpid();
    getentropy(&unique, sizeof unique);
    const char *staged = format("%s.%jx.tmp", path, (uintmax_t)unique);
    make_directories(directory_of(path), 0700);
    return staged;
}

static bool finish_replacement(const char *staged, const char *path, bool is_complete)
{
    if (is_complete && rename(staged, path) == 0)
        return true;
    int cause = errno;
    unlink(staged);
    errno = cause;
    return false;
}

bool write_file(const char *path, const void *bytes, size_t size, mode_t mode)
{
    const char *staged = begin_replacement(path);
    int descriptor = open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream)
        return false;
    bool is_written = fwrite(bytes, 1, size, stream) == size;
    return finish_replacement(staged, path, fclose(stream) == 0 && is_written);
}

void write_text(const char *path, const char *text)
{
    if (!write_file(path, text, strlen(text), 0666))
        fail("cannot write %s: %s", path, strerror(errno));
}

bool write_link(const char *path, const char *target)
{
    const char *staged = begin_replacement(path);
    return finish_replacement(staged, path, symlink(target, staged) == 0);
}

/* Where the symlinks lead, even if nothing is there yet. */
static const char *behind_links(const char *path)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        const char *target = link_target(path);
        if (!target)
            return path;
        path = *target == '/' ? target : format("%s/%s", directory_of(path), target);
    }
    errno = ELOOP;
    return NULL;
}

/* Only root can give a file away, and a group needs us as a member. */
static bool take_owner(int descriptor, const struct stat *old)
{
    return fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
}

bool rewrite_user_file(const char *path, const char *text)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = ENOTSUP;
        return false;
    }
    path = behind_links(path);
    if (!path || !make_directories(directory_of(path), 0777))
        return false;
    const char *staged = begin_replacement(path);
    int descriptor = open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    if (exists)
        take_owner(descriptor, &old);
    bool is_written = dprintf(descriptor, "%s", text) >= 0 &&
                      (!exists || fchmod(descriptor, old.st_mode & ALLPERMS) == 0) && fsync(descriptor) == 0;
    return finish_replacement(staged, path, close(descriptor) == 0 && is_written);
}

bool file_holds(const char *path, const char *text)
{
    const UT_string *content = read_file(path, strlen(text));
    return content && utstring_len(content) == strlen(text) && equal(utstring_body(content), text);
}

void walk_tree(const char *root, visitor *visit, void *state)
{
    FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        fail("cannot read %s: %s", root, strerror(errno));
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_errno && entry->fts_errno != ENOENT)
            fail("cannot read %s: %s", printable(entry->fts_path), strerror(entry->fts_errno));
        if (entry->fts_level && entry->fts_info != FTS_DP && !entry->fts_errno &&
            !visit(format("%s", entry->fts_path), entry->fts_statp, state))
            fts_set(walk, entry, FTS_SKIP);
    }
    fts_close(walk);
}

static bool add_size(const char *path, const struct stat *status, void *total)
{
    *(uint64_t *)total += (uint64_t)status->st_blocks * 512;
    return !S_ISDIR(status->st_mode) || access(path, R_OK | X_OK) == 0;
}

const char *tree_size(const char *root)
{
    uint64_t total = 0;
    walk_tree(root, add_size, &total);
    return size_text(total);
}

const char *size_text(uint64_t bytes)
{
    double mebibytes = (double)bytes / MEBIBYTE;
    return mebibytes < 1024 ? format("%.1f MiB", mebibytes) : format("%.1f GiB", mebibytes / 1024);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    remove(path);
    return 0;
}

static int open_up(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)type, (void)position;
    if (S_ISDIR(status->st_mode))
        chmod(path, 0700);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    /* An archive can bring folders that not even their owner may change. */
    if (nftw(path, open_up, 16, FTW_PHYS) == 0)
        nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool replace_directory(const char *path, const char *staged)
{
    if (renameat2(AT_FDCWD, staged, AT_FDCWD, path, RENAME_EXCHANGE) == 0)
        return true;
    /* There is nothing to exchange with, or the file system cannot do it. */
    const char *old = format("%s.old", staged);
    bool had_old = rename(path, old) == 0;
    if (rename(staged, path) == 0)
        return true;
    int cause = errno;
    if (had_old)
        rename(old, path);
    errno = cause;
    return false;
}

int lock_directory(const char *path, const char *waiting)
{
    int lock = open(path, O_RDONLY | O_DIRECTORY);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (waiting)
        fputs(waiting, stderr);
    return flock(lock, LOCK_EX) == 0 ? lock : -1;
}

void unlock_directory(int lock)
{
    flock(lock, LOCK_UN);
    close(lock);
}
