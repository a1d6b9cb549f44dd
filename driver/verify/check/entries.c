/* Finds the files to check. */
#include "probe/libraries.h"
#include "verify/check/check.h"
#include "verify/layout/cubins.h"
#include "verify/layout/layouts.h"

#include <fts.h>

struct entry *entry_add(struct entries *entries, const char *name)
{
    struct entry *entry = BOXED(struct entry, .name = name);
    entry->provenance = (struct provenance){entries->search, .entry = entry};
    *(entries->last ? &entries->last->next : &entries->all) = entry;
    entries->last = entry;
    return entry;
}

/* As a link becomes in a zip file or a Windows checkout, and a library without Git LFS. */
static bool is_text_but_no_linker_script(const char *path)
{
    enum { LARGEST = 1 << 16 };
    const UT_string *content = read_file(path, LARGEST);
    const char *text = content ? utstring_body(content) : NULL;
    return text && strlen(text) == utstring_len(content) && !strstr(text, "INPUT") && !strstr(text, "GROUP");
}

struct entry *entry_read(struct entries *entries, const char *name, const char *path)
{
    limits_start_on(name);
    struct object *object = binary_read_finished(path, cubin_unpacked)->objects;
    if (!object && !(is_named_like_library(name) && is_text_but_no_linker_script(path)))
        return NULL;
    struct entry *entry = entry_add(entries, name);
    entry->object = object;
    entry->provenance.at.file = file_new(name, path, object);
    if (object && object->kind == FILE_OBJECT && !object->member && !object->is_damaged &&
        (object->fatbins || object_unlinked(object))) {
        struct layout_report report = layouts_compare(path);
        entry->layout_differences = report.differences;
        entry->kernels_compared = report.kernels_compared;
    }
    return entry;
}

void entry_add_link(struct entries *entries, const struct entry *package, const char *name,
                    struct location at, const char *target)
{
    if (strstr(base_name(name), ".so"))
        search_add_companion(entries->search, at.space, at.path, NULL);
    if (!is_named_like_library(name) || !target)
        return;
    struct entry *entry = entry_add(entries, name);
    entry->package = package;
    entry->link = target;
    entry->provenance.at = at;
}

static void add_file(struct entries *entries, const char *name, const char *path, bool is_named)
{
    enum package_kind kind = package_kind_of(path);
    if (access(path, R_OK) != 0) {
        entry_add(entries, name)->problem = format("cannot be read: %s", strerror(errno));
    } else if (kind) {
        struct entry *own = entries_of_package(entries, path, kind);
        /* Most tar files in a tree hold sources or data. */
        if (kind == TAR && !own->next && !own->problem) {
            own->problem = "holds no program, library, object, archive or GPU code";
            own->is_left_out = !is_named;
        }
    } else {
        struct entry *entry = entry_read(entries, name, path);
        if (!entry)
            return;
        struct location at = search_location(entries->search, path);
        entry->provenance.at = search_add_file(entries->search, path, entry->provenance.at.file);
        search_add_companion(entries->search, at.space, at.path, entry->provenance.at.file);
    }
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Symlinks inside a tree are only names: they may loop, and absolute ones mean the target's files. */
void entries_find(struct entries *entries, const char *name, const char *path)
{
    const struct entry *last = entries->last;
    const char *nothing =
        "is no program, library, object, archive, cubin, fatbin, PTX, wheel, .deb or tar file";
    FTS *tree =
        fts_open((char *const[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    for (const FTSENT *node; tree && (node = fts_read(tree));) {
        const char *found = format("%s", node->fts_path);
        const char *shown = node->fts_level ? found : name;
        if (node->fts_info == FTS_F)
            add_file(entries, shown, found, !node->fts_level);
        else if (node->fts_info == FTS_D)
            nothing = "holds no program, library, object, archive, GPU code or package";
        else if (node->fts_info == FTS_SLNONE && !node->fts_level)
            nothing = "is a symlink that leads to no file";
        else if (node->fts_info == FTS_SL && strstr(node->fts_name, ".so"))
            entry_add_link(entries, NULL, shown, search_location(entries->search, found), link_target(found));
        else if (node->fts_info == FTS_DNR || node->fts_info == FTS_NS || node->fts_info == FTS_ERR)
            entry_add(entries, shown)->problem = format("cannot be read: %s", strerror(node->fts_errno));
    }
    if (tree)
        fts_close(tree);
    const struct entry *first = last ? last->next : entries->all;
    while (first && first->is_left_out)
        first = first->next;
    if (!first)
        entry_add(entries, name)->problem = nothing;
}

/* A link is right if it leads to a file that is checked with it, to the target's, or to a linker script. */
static bool is_right_link(const struct entry *entry, struct table *checked)
{
    const struct file *file =
        search_open(entry->provenance.search, entry->provenance.at.space, entry->provenance.at.path).file;
    return file &&
           ((file->is_of_sysroot && !file->defect) || table_has(checked, format("%p", (const void *)file)) ||
            (!file->object && !file->is_empty));
}

void entries_connect(struct entries *entries)
{
    const struct context *context = entries->search->context;
    struct table *checked = NULL;
    EACH (struct entry, entry, entries->all) {
        const struct object *object = entry->object;
        if (entry->provenance.at.file)
            table_add(&checked, format("%p", (void *)entry->provenance.at.file), NULL);
        limits_start_on(entry->name);
        if (entry->kind == WHEEL)
            connect_alternatives(entry);
        if (object && object->is_dynamic && !object->member &&
            (object->kind == FILE_PROGRAM || is_python_module(entry->provenance.at)) &&
            object->cpu == context->target->platform.cpu)
            process_host(entries->search, context->systems, entry->provenance.at);
    }
    for (struct entry **link = &entries->all, *entry; (entry = *link);)
        if (entry->is_left_out || (entry->link && is_right_link(entry, checked)))
            *link = entry->next;
        else
            link = &entry->next;
}
