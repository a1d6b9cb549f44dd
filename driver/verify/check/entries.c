#include "verify/check/check.h"

#include "verify/layout/cubins.h"
#include "verify/layout/layouts.h"

#include <fts.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>

struct entry *entry_add(struct entry **entries, const char *name)
{
    struct entry *entry = BOXED(struct entry, .name = name);
    DL_APPEND(*entries, entry);
    return entry;
}

static void note_library(struct table **sonames, const char *name, const char *soname)
{
    if (is_stub_directory(directory_of(name)))
        return;
    table_add(sonames, base_name(name), NULL);
    if (soname)
        table_add(sonames, soname, NULL);
}

struct entry *entry_read(struct entry **entries, const char *name, const char *path, struct table **sonames,
                         const struct cpu *cpu)
{
    limits_start_on(name);
    struct object *object = binary_read_finished(path, cubin_unpacked)->objects;
    if (!object)
        return NULL;
    struct entry *entry = entry_add(entries, name);
    entry->object = object;
    entry->provenance.name = base_name(name);
    if (object->kind == FILE_LIBRARY && object->cpu == cpu)
        note_library(sonames, name, object->soname);
    if (object->kind == FILE_OBJECT && !object->member && !object->is_damaged &&
        (object->fatbins || object_unlinked(object))) {
        struct layout_report report = layouts_compare(path);
        entry->layout_differences = report.differences;
        entry->kernels_compared = report.kernels_compared;
    }
    return entry;
}

static void add_file(struct entry **entries, const char *name, const char *path, struct table **sonames,
                     const struct cpu *cpu)
{
    if (access(path, R_OK) != 0) {
        entry_add(entries, name)->problem = format("cannot be read: %s", strerror(errno));
    } else if (ends_with(path, ".whl")) {
        entries_of_wheel(entries, path, cpu);
    } else {
        struct entry *entry = entry_read(entries, name, path, sonames, cpu);
        if (entry)
            entry->provenance.path = path;
    }
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Symlinks inside a tree are only names: they may loop, and absolute ones mean the target's files. */
void entries_find(struct entry **all, const char *name, const char *path, struct table **sonames,
                  const struct cpu *cpu)
{
    struct entry *entries = NULL;
    const char *nothing = "is no program, library, object, archive, cubin, fatbin, PTX or wheel";
    FTS *tree =
        fts_open((char *const[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    for (const FTSENT *node; tree && (node = fts_read(tree));) {
        const char *found = format("%s", node->fts_path);
        const char *shown = node->fts_level ? found : name;
        if (node->fts_info == FTS_F)
            add_file(&entries, shown, found, sonames, cpu);
        else if (node->fts_info == FTS_D)
            nothing = "holds no program, library, object, archive, GPU code or wheel";
        else if (node->fts_info == FTS_SLNONE && !node->fts_level)
            nothing = "is a symlink that leads to no file";
        else if (node->fts_info == FTS_SL && strstr(node->fts_name, ".so") && binary_cpu(found) == cpu)
            note_library(sonames, found, NULL);
        else if (node->fts_info == FTS_DNR || node->fts_info == FTS_NS || node->fts_info == FTS_ERR)
            entry_add(&entries, shown)->problem = format("cannot be read: %s", strerror(node->fts_errno));
    }
    if (tree)
        fts_close(tree);
    if (!entries)
        entry_add(&entries, name)->problem = nothing;
    DL_CONCAT(*all, entries);
}

enum { MOST_MEBIBYTES = 2048, MOST_CPU_SECONDS = 60 };

static const char *volatile complaint;

void limit_memory(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    if (limit.rlim_cur > (rlim_t)MOST_MEBIBYTES << 20)
        limit.rlim_cur = (rlim_t)MOST_MEBIBYTES << 20;
    setrlimit(RLIMIT_DATA, &limit);
}

static void give_up(int signal_number)
{
    (void)signal_number;
    (void)!write(STDERR_FILENO, complaint, strlen(complaint));
    _exit(1);
}

void limits_start_on(const char *name)
{
    complaint =
        format("nvcc-cross: error: %s takes more than %d seconds to read, so it is damaged or too large"
               "\n  fix: check the other files without it\n",
               name, MOST_CPU_SECONDS);
    out_of_memory_detail = format(" at %s, which is damaged or too large, or one file too many"
                                  "\n  fix: check fewer at once",
                                  name);
    signal(SIGPROF, give_up);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_CPU_SECONDS}, NULL);
}
