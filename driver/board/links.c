#include "board/links.h"

#include "base/diag.h"
#include "base/paths.h"
#include "probe/sysroot.h"

#include <errno.h>
#include <fts.h>
#include <unistd.h>

/* What --munge-links puts before a link's text. */
#define DISABLED "/rsyncd-munged/"

static _Noreturn void fail_at(const char *path, int cause)
{
    fail("cannot put the links of the copy in order, at %s: %s", path, strerror(cause));
}

static struct strings links_under(const char *root)
{
    struct strings links = {0};
    FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        fail_at(root, errno);
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
            fail_at(entry->fts_path, entry->fts_errno);
        if (entry->fts_info == FTS_SL)
            strings_add(&links, format("%s", entry->fts_path));
    }
    if (errno)
        fail_at(root, errno);
    fts_close(walk);
    return links;
}

static void redirect(const char *link, const char *text)
{
    if (unlink(link) != 0 || symlink(text, link) != 0)
        fail_at(link, errno);
}

static const char *text_of(const char *link)
{
    const char *text = link_target(link);
    if (!text)
        fail_at(link, errno);
    return text;
}

/* Up through real directories to the root, and from there only down. */
static const char *confined_text(const char *root, const char *path)
{
    struct strings steps = {0};
    for (size_t depth = strings_split(path, "/").count; depth > 1; depth--)
        strings_add(&steps, "..");
    strings_extend(&steps, strings_split(sysroot_resolve(root, path) + strlen(root), "/"));
    return steps.count ? strings_join(steps, "/") : ".";
}

struct strings links_confine(const char *root)
{
    struct strings links = links_under(root);
    EACH_STRING (link, links) {
        const char *text = after_prefix(text_of(link), DISABLED);
        if (text)
            redirect(link, text);
    }
    EACH_STRING (link, links) {
        const char *text = text_of(link);
        if (*text == '/' || strings_contain(strings_split(text, "/"), ".."))
            redirect(link, confined_text(root, link + strlen(root)));
    }
    struct strings dangling = {0};
    EACH_STRING (link, links)
        if (!path_exists(link))
            strings_add(&dangling, link + strlen(root));
    return dangling;
}

void links_remove(const char *root)
{
    EACH_STRING (link, links_under(root))
        if (unlink(link) != 0)
            fail_at(link, errno);
}
