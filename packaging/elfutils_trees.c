/* The static libraries of elfutils 0.192, which Debian 13 has, call these and do not contain them (its bug
   32293). A tree starts with the root for tsearch(). We have one thread, so its lock is not needed. */
#include <search.h>
#include <stddef.h>

typedef int comparison(const void *, const void *);

void eu_search_tree_init(void **root)
{
    *root = NULL;
}

void eu_tdestroy(void **root, void (*release)(void *))
{
    tdestroy(*root, release);
    *root = NULL;
}

void eu_search_tree_fini(void **root, void (*release)(void *))
{
    eu_tdestroy(root, release);
}

void *eu_tsearch(const void *key, void **root, comparison *compare)
{
    return tsearch(key, root, compare);
}

void *eu_tfind(const void *key, void **root, comparison *compare)
{
    return tfind(key, root, compare);
}

void *eu_tdelete(const void *key, void **root, comparison *compare)
{
    return tdelete(key, root, compare);
}
