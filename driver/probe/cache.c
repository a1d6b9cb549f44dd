#include "probe/cache.h"

#include "run/inside.h"
#include "store/places.h"
#include "target/platform.h"

#define LARGEST_ENTRY (64 * MEBIBYTE)

enum { COARSEST_TICK_SECONDS = 2 };

const char *cache_directory(void)
{
    const char *directory = xdg_directory("XDG_CACHE_HOME", ".cache");
    struct stat status = {0};
    if ((is_in_container() || (is_entered() && equal(link_target(PC_ROOT), "/"))) &&
        !environment("XDG_CACHE_HOME"))
        directory = CONTAINER_STORE "/cache";
    /* The same paths are other programs in each sysroot. */
    if (directory && is_entered() && stat("/", &status) == 0)
        directory = format("%s/entered-%ju", directory, (uintmax_t)status.st_ino);
    if (!directory || (stat(directory, &status) != 0 &&
                       (!make_directories(directory, 0700) || stat(directory, &status) != 0)))
        return NULL;
    /* What others could write there would decide which programs we run. */
    if (status.st_uid != geteuid() || (status.st_mode & 077 && chmod(directory, status.st_mode & 0700) != 0))
        return NULL;
    return directory;
}

static void add_field(UT_string *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text) + 1);
}

/* NUL-ended fields: the key, each dependency and its identity, an empty one. Then the content, a NUL and a
   checksum. */
UT_string *cache_entry_encode(const char *key, const UT_string *content, struct strings dependencies)
{
    UT_string *entry = buffer_new();
    add_field(entry, key);
    EACH_STRING (path, dependencies) {
        add_field(entry, path);
        add_field(entry, file_identity(path));
    }
    add_field(entry, "");
    buffer_add_bytes(entry, utstring_body(content), utstring_len(content));
    buffer_add_char(entry, 0);
    uint64_t checksum = fingerprint(utstring_body(entry), utstring_len(entry));
    buffer_add_bytes(entry, &checksum, sizeof checksum);
    return entry;
}

static const char *take_field(const char **cursor, const char *end)
{
    const char *field = *cursor;
    const char *terminator = memchr(field, 0, (size_t)(end - field));
    *cursor = terminator ? terminator + 1 : end;
    return terminator ? field : NULL;
}

const UT_string *cache_entry_decode(const char *key, const UT_string *entry)
{
    uint64_t checksum;
    if (utstring_len(entry) < sizeof checksum)
        return NULL;
    const char *cursor = utstring_body(entry);
    const char *end = cursor + utstring_len(entry) - sizeof checksum;
    memcpy(&checksum, end, sizeof checksum);
    if (checksum != fingerprint(cursor, (size_t)(end - cursor)) || !equal(take_field(&cursor, end), key))
        return NULL;
    for (const char *path; !equal(path = take_field(&cursor, end), "");)
        if (!path || !equal(take_field(&cursor, end), file_identity(path)))
            return NULL;
    if (cursor == end || end[-1])
        return NULL;
    UT_string *content = buffer_new();
    buffer_add_bytes(content, cursor, (size_t)(end - cursor) - 1);
    return content;
}

static const char *entry_path(const char *key)
{
    const char *directory = cache_directory();
    return directory ? format("%s/probes/%s", directory, fingerprint_text(key)) : NULL;
}

const UT_string *cache_get(const char *key)
{
    const char *path = entry_path(key);
    const UT_string *entry = path ? read_file(path, LARGEST_ENTRY) : NULL;
    return entry ? cache_entry_decode(key, entry) : NULL;
}

static void store(const char *key, const UT_string *entry)
{
    const char *path = entry_path(key);
    if (path)
        write_file(path, utstring_body(entry), utstring_len(entry), 0600);
}

void cache_put(const char *key, const UT_string *content, struct strings dependencies)
{
    store(key, cache_entry_encode(key, content, dependencies));
}

const char *cache_get_text(const char *key)
{
    const UT_string *content = cache_get(key);
    return content ? utstring_body(content) : NULL;
}

const char *cache_put_text(const char *key, const char *text, struct strings dependencies)
{
    UT_string *content = buffer_new();
    buffer_add(content, text);
    cache_put(key, content, dependencies);
    return text;
}

bool cache_get_strings(const char *key, struct strings *list)
{
    const UT_string *content = cache_get(key);
    strings_extend(list, strings_in(content));
    return content != NULL;
}

void cache_put_strings(const char *key, struct strings list, struct strings dependencies, time_t started)
{
    UT_string *content = buffer_new();
    EACH_STRING (text, list)
        add_field(content, text);
    const UT_string *entry = cache_entry_encode(key, content, dependencies);
    /* A dependency that changed during the work, or could change again within one tick of its file system's
       clock, would vouch for a list that is out of date. */
    struct stat status;
    EACH_STRING (path, dependencies)
        if (stat(path, &status) == 0 && status.st_ctime >= started - COARSEST_TICK_SECONDS)
            return;
    store(key, entry);
}

static bool is_script(const char *path)
{
    char start[3] = "";
    int descriptor = *path == '/' ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (descriptor < 0)
        return false;
    bool is_read = read(descriptor, start, 2) == 2;
    close(descriptor);
    return is_read && equal(start, "#!");
}

/* A wrapper script may choose its compiler by any variable. Those that vary in one build are left out. */
static const char *environment_digest(void)
{
    uint64_t digest = 0;
    for (char **entry = environ; *entry; entry++)
        if (!is_one_of(*entry, "MAKE* MFLAGS=* PWD=* OLDPWD=* SHLVL=* _=*"))
            digest += fingerprint(*entry, strlen(*entry));
    return format("%jx", (uintmax_t)digest);
}

static const char *probe_key(struct strings argv, const char *input)
{
    /* Compilers and their wrappers find their parts through these. */
    static const char *const variables[] = {
        "PATH",          "CPATH",    "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX",
        "COMPILER_PATH", "OMPI_CXX", "MPICH_CXX",          "CCACHE_PATH"};
    struct strings parts = STRINGS(shell_words(argv), input);
    for (size_t i = 0; i < COUNT(variables); i++)
        strings_add(&parts, environment(variables[i]) ? environment(variables[i]) : "");
    EACH_STRING (word, argv)
        if (is_script(word))
            strings_add(&parts, environment_digest());
    return strings_join(parts, "\n");
}

struct captured probe_run(struct strings argv, const char *input, const struct probe_reader *reader)
{
    const char *key = probe_key(argv, input);
    const char *recalled = cache_get_text(key);
    if (recalled)
        return (struct captured){0, recalled};

    struct captured result = command_capture(argv, input, PROBE_SECONDS);
    if (result.status != 0)
        return result;
    struct strings dependencies =
        reader && reader->dependencies_in ? reader->dependencies_in(result.text) : NO_STRINGS;
    EACH_STRING (word, argv)
        if (*word == '/')
            strings_add(&dependencies, word);
    UT_string *content = buffer_new();
    EACH_STRING (line, strings_split(result.text, "\n"))
        if (!reader || !reader->is_useless || !reader->is_useless(line))
            buffer_add(content, format("%s\n", line));
    cache_put(key, content, dependencies);
    return (struct captured){0, utstring_body(content)};
}
