#include "verify/search.h"

#include "probe/cache.h"
#include "resolve/libc.h"
#include "store/sysroots.h"
#include "verify/wheel.h"

struct companion {
    struct location at; /* with no file if it is a link */
    struct companion *prev, *next;
};

/* Where one run path leads. */
struct folder {
    const struct space *space; /* null for the target itself */
    const char *path;
    struct table **found; /* by name -> struct found; shared by all files whose run paths lead there */
    struct folder *next;
};

static const struct cpu *cpu_of(const struct search *search)
{
    return search->context->target->platform.cpu;
}

struct search *search_new(const struct context *context)
{
    const struct sysroot *sysroot = context->sysroot;
    struct platform platform = context->target->platform;
    bool is_whole = sysroot && platform.os == OS_GLIBC && sysroot->libc && !ends_with(sysroot->libc, ".a") &&
                    !sysroot_is_only_libc(sysroot);
    return BOXED(struct search, context, .machine = BOXED(struct space, .root = ""),
                 .sysroot = is_whole ? BOXED(struct space, .root = sysroot->root) : NULL,
                 .is_without_cuda = is_whole && sysroot_is_of_packages(sysroot->root) &&
                                    !sysroot_cuda(sysroot, platform.cpu, 0),
                 .directories = loader_search_path(is_whole ? sysroot : NULL, platform));
}

void search_add_companion(struct search *search, const struct space *space, const char *path,
                          struct file *file)
{
    struct companion *companion = BOXED(struct companion, .at = {space, path, file});
    struct companion *same = table_get(search->companions, base_name(path));
    DL_APPEND(same, companion);
    table_add(&search->companions, base_name(path), same);
}

static const char *identity_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? format("%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
                                    : NULL;
}

static struct location location_of(const struct search *search, const char *path)
{
    if (search->sysroot && is_within(path, search->sysroot->root))
        return (struct location){search->sysroot, path + strlen(search->sysroot->root), NULL};
    return (struct location){search->machine, path, NULL};
}

struct location search_location(const struct search *search, const char *path)
{
    return location_of(search, format("%s/%s", real_path(directory_of(path)), base_name(path)));
}

struct location search_add_file(struct search *search, const char *path, struct file *file)
{
    struct location at = location_of(search, real_path(path));
    table_add(&search->files, identity_of(path), file);
    file->is_of_sysroot = at.space == search->sysroot;
    at.file = file;
    return at;
}

static struct file *file_at(struct search *search, const char *path, const char *name, bool is_of_sysroot)
{
    const char *identity = identity_of(path);
    if (identity && !table_has(search->files, identity)) {
        struct file *file = file_new(name, path, binary_read(path, READ_BINDINGS)->objects);
        file->is_of_sysroot = is_of_sysroot;
        table_add(&search->files, identity, file);
    }
    return table_get(search->files, identity);
}

static struct file *in_sysroot(struct search *search, const char *path)
{
    if (!search->sysroot)
        return NULL;
    if (!table_has(search->in_sysroot, path))
        table_add(&search->in_sysroot, path,
                  file_at(search, sysroot_resolve(search->sysroot->root, path), path, true));
    return table_get(search->in_sysroot, path);
}

static const char *link_in_package(const char *path, void *space)
{
    errno = 0;
    return table_get(((const struct space *)space)->links, path);
}

static struct found on_target(struct search *search, const char *path, int links);

static struct file *behind_link(struct search *search, const char *path, int links)
{
    struct found found = links < MOST_LINKS ? on_target(search, path, links + 1) : (struct found){0};
    return found.reach == ON_PATH || search->is_for_link ? found.at.file : NULL;
}

static struct file *open_in(struct search *search, const struct space *space, const char *path, int links)
{
    if (space == search->sysroot)
        return in_sysroot(search, path);
    if (!space->root) {
        const char *real = follow_links("", path, link_in_package, (void *)space);
        struct file *member = table_get(space->members, real);
        bool may_be_outside = space->is_installed || starts_with(table_get(space->links, path), "/");
        return member || !may_be_outside || (links && equal(real, path)) ? member
                                                                         : behind_link(search, real, links);
    }
    for (const char *target; links < MOST_LINKS && (target = link_target(path)); links++) {
        if (*target == '/' && !search->is_for_link)
            return behind_link(search, target, links);
        path = *target == '/' ? target : format("%s/%s", directory_of(path), target);
    }
    return path_exists(path) ? file_at(search, path, shown_path(real_path(path)), false) : NULL;
}

struct location search_open(struct search *search, const struct space *space, const char *path)
{
    struct file *file = open_in(search, space, path, 0);
    return file ? (struct location){space, path, file} : (struct location){0};
}

static struct location opened(struct search *search, struct location at, int links)
{
    at.file = at.file ? at.file : open_in(search, at.space, at.path, links);
    return at;
}

bool is_system_path(const char *path)
{
    return is_one_of(path, "/usr/* /lib/* /lib64/* /opt/* /etc/*");
}

/* A tree is staged for installation if its paths end like the target's. Every tree has a lib, though. */
static bool is_meant_for(struct location at, const char *path)
{
    if (at.space->is_installed)
        return equal(at.path, path);
    return !at.space->wheel && ends_with(at.path, path) && !is_one_of(directory_of(path), "/ /lib /lib64");
}

static struct found on_target(struct search *search, const char *path, int links)
{
    path = normal_path(path);
    EACH (const struct companion, companion, table_get(search->companions, base_name(path))) {
        if (companion->at.space == search->sysroot || !is_meant_for(companion->at, path))
            continue;
        bool is_own = companion->at.space == search->machine && equal(companion->at.path, path) &&
                      !is_system_path(path);
        return (struct found){opened(search, companion->at, links + 1),
                              .reach = is_own ? BY_OWN_PATH : ON_PATH};
    }
    struct file *file = in_sysroot(search, path);
    if (file || !search->is_for_link || is_system_path(path))
        return (struct found){.at = {search->sysroot, path, file}};
    return (struct found){search_open(search, search->machine, path), .reach = BY_OWN_PATH};
}

struct found search_on_target(struct search *search, const char *path)
{
    return on_target(search, path, 0);
}

/* The loader passes over a library for another CPU, and stops at anything else. */
static bool take(const struct search *search, struct found candidate, struct found *found)
{
    const struct file *file = candidate.at.file;
    /* What a link was made against is not what the build ships. */
    if (!file || (file->is_stub && search->is_for_link && candidate.reach != ON_PATH))
        return false;
    if (file->object && file->object->cpu && !file->object->member && file->object->cpu != cpu_of(search)) {
        found->foreign = file;
        return false;
    }
    *found = candidate;
    return true;
}

static const char *with_variable(const char *path, const char *name, const char *value)
{
    if (!strstr(path, name))
        return path;
    return replace_all(replace_all(path, format("${%s}", name), format("$%s", name)), format("$%s", name),
                       value);
}

const char *search_expanded(const struct search *search, struct location user, const char *path)
{
    if (!strchr(path, '$'))
        return path;
    if (strstr(path, "LIB")) {
        const char *own = format("/lib/%s", platform_multiarch(search->context->target->platform));
        path = with_variable(path, "LIB", strings_contain(search->directories, own) ? own + 1 : "lib64");
    }
    path = with_variable(path, "PLATFORM", cpu_of(search)->name);
    return with_variable(path, "ORIGIN", directory_of(user.path));
}

bool starts_at_origin(const char *path)
{
    return is_one_of(path, "$ORIGIN* ${ORIGIN}*");
}

bool has_origin_run_path(const struct object *object)
{
    EACH_STRING (directory, object->run_paths)
        if (starts_at_origin(directory))
            return true;
    return false;
}

/* The kernel cannot come back out of a folder that is not there. */
static bool can_be_walked(const struct space *sysroot, const char *path)
{
    for (const char *up = path; (up = strstr(up, "/..")); up++)
        if (!is_directory(sysroot_resolve(sysroot->root, slice(path, (size_t)(up - path)))))
            return false;
    return true;
}

/* Each run path is expanded once for a file. One that starts at $ORIGIN is cut down to the folder that it
   leads to, so that the paths do not grow with each library in a chain. */
static struct folder *run_folders(struct search *search, struct location user)
{
    struct file *file = user.file;
    if (equal(file->opened_as, user.path))
        return file->run_folders;
    file->opened_as = user.path;
    file->run_folders = NULL;
    EACH_STRING (given, file->object->run_paths) {
        /* A relative one depends on the directory that the program is started in. */
        if (!starts_at_origin(given) && *given != '/')
            continue;
        const char *path = search_expanded(search, user, given);
        const struct space *space = starts_at_origin(given) ? user.space : NULL;
        bool is_on_target = space ? space == search->sysroot : search->sysroot && is_system_path(path);
        if (is_on_target && !can_be_walked(search->sysroot, path))
            continue;
        if (space && is_on_target)
            path = sysroot_resolve(space->root, path) + strlen(space->root);
        else if (space && space->root && is_directory(path))
            path = real_path(path);
        const char *key = format("%p %s", (const void *)space, path);
        if (!table_has(search->folders, key))
            table_add(&search->folders, key, NEW(struct table *));
        struct folder *folder = BOXED(struct folder, space, path, .found = table_get(search->folders, key));
        LL_APPEND(file->run_folders, folder);
    }
    return file->run_folders;
}

bool search_run_paths(struct search *search, struct location user, const char *name, struct found *found)
{
    EACH (const struct folder, folder, run_folders(search, user)) {
        struct found *candidate = table_get(*folder->found, name);
        if (!candidate) {
            const char *path = format("%s/%s", folder->path, name);
            candidate = NEW(struct found);
            *candidate = folder->space ? (struct found){.at = search_open(search, folder->space, path)}
                                       : search_on_target(search, path);
            table_add(folder->found, name, candidate);
        }
        if (take(search, *candidate, found))
            return true;
    }
    return false;
}

/* ldconfig leaves what is no library out of its cache. */
static bool look_in_system(struct search *search, const char *name, bool takes_companions,
                           struct found *found)
{
    struct found first = {0};
    EACH_STRING (directory, search->directories) {
        const char *path = format("%s/%s", directory, name);
        struct found candidate = {.at = {search->sysroot, path, NULL}};
        if (takes_companions)
            candidate = search_on_target(search, path);
        else
            candidate.at.file = in_sysroot(search, path);
        if (!take(search, candidate, found))
            continue;
        if (!found->at.file->defect || found->at.file->is_stub)
            return true;
        first = first.at.file ? first : *found;
    }
    return take(search, first, found);
}

bool search_system(struct search *search, const char *name, bool takes_companions, struct found *found)
{
    takes_companions &= table_has(search->companions, name);
    if (!search->sysroot && !takes_companions)
        return false;
    struct found *known = table_get(search->in_system[takes_companions], name);
    if (!known) {
        known = NEW(struct found);
        look_in_system(search, name, takes_companions, known);
        table_add(&search->in_system[takes_companions], name, known);
    }
    found->foreign = known->foreign ? known->foreign : found->foreign;
    return take(search, *known, found);
}

bool search_cuda(struct search *search, const char *name, struct found *found)
{
    if (!search->sysroot)
        return false;
    EACH_STRING (directory, search->context->sysroot->cuda.places) {
        const char *path = format("%s/%s", directory + strlen(search->sysroot->root), name);
        if (take(search, (struct found){{search->sysroot, path, in_sysroot(search, path)}, .reach = OFF_PATH},
                 found))
            return true;
    }
    return false;
}

/* -1 if `user` cannot count on it. A wheel has only itself, and the wheels that it requires. */
static int nearness(struct location user, struct location other)
{
    const struct wheel *own = user.space->wheel;
    if (other.space != user.space && (own || other.space->wheel))
        return own && other.space->wheel && wheel_requires(own, other.space->wheel) ? 0 : -1;
    int shared = 0;
    while (other.space == user.space && user.path[shared] && user.path[shared] == other.path[shared])
        shared++;
    return shared;
}

bool search_companions(struct search *search, struct location user, const char *name, struct found *found)
{
    int best = -1;
    EACH (const struct companion, companion, table_get(search->companions, name)) {
        int near = nearness(user, companion->at);
        if (near > best &&
            take(search, (struct found){opened(search, companion->at, 0), .reach = OFF_PATH}, found))
            best = near;
    }
    EACH_STRING (directory, search->link_directories) {
        if (best >= 0)
            break;
        struct location at = search_open(search, search->machine, format("%s/%s", directory, name));
        best = take(search, (struct found){at, .reach = OFF_PATH}, found) ? 0 : -1;
    }
    return best >= 0;
}

bool is_among_system_folders(const struct search *search, const char *path)
{
    EACH_STRING (directory, search->directories)
        if (!is_one_of(directory, "/lib /lib64") && strstr(path, format("%s/", directory)))
            return true;
    return false;
}

/* Boards have a /usr/local/cuda too. */
bool is_in_toolchain(const struct context *context, const char *directory)
{
    if (*directory != '/' || starts_with(directory, "/usr/local/cuda"))
        return false;
    const char *sysroot = context->sysroot ? context->sysroot->root : NULL;
    EACH_STRING (root, STRINGS(sysroot, cache_directory(), "/usr/lib/gcc-cross",
                               format("/usr/%s", context->target->triple)))
        if (is_within(directory, root))
            return true;
    return target_is_foreign(context->target) &&
           (toolkit_around(directory) || is_directory(format("%s/../conda-meta", directory)));
}
