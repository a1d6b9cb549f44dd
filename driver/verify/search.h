/* Where a library is, among the files that we can see. What the loader does with it is in process.h. */
#pragma once

#include "resolve/context.h"
#include "verify/files.h"

struct search {
    const struct context *context;
    bool is_for_link;                /* so that the build's own folders are searched too */
    struct strings link_directories; /* those, besides its run paths */
    const struct space *machine;
    const struct space
        *sysroot;               /* null unless it is a whole system, which then has all that the target has */
    bool is_without_cuda;       /* it was made of packages, and none of those is CUDA */
    struct strings directories; /* that the target's loader searches by itself */
    struct table *companions;   /* the files that are checked together, by name -> struct companion */
    struct table *files;        /* by identity, so that each is read once */
    struct table *in_sysroot;   /* by path -> struct file, or null */
    struct table *in_system[2]; /* by name -> struct found; without and with the companions */
    struct table *folders;      /* what was found in those that run paths lead to */
    struct table *programs;     /* the files that a checked program is or loads */
};

/* How sure it is that the target's loader finds what we found. */
enum reach {
    ON_PATH,
    BY_OWN_PATH, /* through a path on this machine */
    OFF_PATH,    /* no search leads there */
};

struct found {
    struct location at;
    enum reach reach;
    const struct file *foreign; /* one for another CPU that was passed over; or null */
};

struct search *search_new(const struct context *context);
/* Makes it one of the files that are checked together. `path` may be a link, and is absolute. */
void search_add_companion(struct search *search, const struct space *space, const char *path,
                          struct file *file);
/* Where a path of this machine is, which may be in the sysroot. A link at its end is not followed. */
struct location search_location(const struct search *search, const char *path);
/* The same for a file that has been read already, behind its links. */
struct location search_add_file(struct search *search, const char *path, struct file *file);

/* What opening `path` gives. Symlinks are followed as on the target. */
struct location search_open(struct search *search, const struct space *space, const char *path);
/* The same for an absolute path on the target, which a companion may be meant for. */
struct found search_on_target(struct search *search, const char *path);

/* Each of these is true, and fills in `found`, if there is a file for our CPU. */
bool search_run_paths(struct search *search, struct location user, const char *name, struct found *found);
bool search_system(struct search *search, const char *name, bool takes_companions, struct found *found);
/* The nearest companion of that name that `user` may count on, or a file of the link's folders. */
bool search_companions(struct search *search, struct location user, const char *name, struct found *found);
/* The folders of the sysroot's CUDA, which its loader may not know. */
bool search_cuda(struct search *search, const char *name, struct found *found);

/* `path` with $ORIGIN and the loader's other variables filled in. */
const char *search_expanded(const struct search *search, struct location user, const char *path);
bool starts_at_origin(const char *path);
bool has_origin_run_path(const struct object *object);
/* Whether it is under a folder that every system has, and so may be the target's. */
bool is_system_path(const char *path);
/* Whether it is in a folder in which the target's loader looks by itself. */
bool is_among_system_folders(const struct search *search, const char *path);
/* Whether it is a folder of this machine's compilers, toolkits or sysroot. */
bool is_in_toolchain(const struct context *context, const char *directory);
