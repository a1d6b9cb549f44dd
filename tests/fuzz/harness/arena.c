#include "harness.h"

#include <dirent.h>
#include <malloc.h>
#include <string.h>
#include <sys/param.h>

void poison(const void *block, size_t size) __asm__("__asan_poison_memory_region");
void *untracked_realloc(void *block, size_t size) __asm__("__real_realloc");

/* libFuzzer has a thread of its own. */
static _Thread_local bool is_open;
static void **blocks;
static size_t block_count;
static size_t capacity;

static void *track(void *block)
{
    if (!is_open || !block)
        return block;
    if (block_count == capacity) {
        capacity = capacity * 2 + 1024;
        blocks = untracked_realloc(blocks, capacity * sizeof *blocks);
    }
    return blocks[block_count++] = block;
}

WRAP(void *, malloc, (size_t size))
{
    return track(real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return track(real_calloc(count, size));
}

WRAP(char *, strdup, (const char *text))
{
    return track(real_strdup(text));
}

/* Poisoning keeps a later use visible to ASan, and spares a search for the block. */
WRAP(void, free, (void *block))
{
    if (!is_open)
        real_free(block);
    else if (block)
        poison(block, malloc_usable_size(block));
}

WRAP(void *, realloc, (void *block, size_t size))
{
    if (!is_open)
        return real_realloc(block, size);
    void *moved = wrap_malloc(size);
    if (block)
        memcpy(moved, block, MIN(size, malloc_usable_size(block)));
    wrap_free(block);
    return moved;
}

WRAP(int, vasprintf, (char **text, const char *pattern, va_list arguments))
{
    int length = real_vasprintf(text, pattern, arguments);
    track(length < 0 ? NULL : *text);
    return length;
}

WRAP(int, scandir, (const char *path, struct dirent ***entries, void *filter, void *order))
{
    int count = real_scandir(path, entries, filter, order);
    for (int i = 0; i < count; i++)
        track((*entries)[i]);
    if (count >= 0)
        track(*entries);
    return count;
}

void arena_open(void)
{
    is_open = true;
}

void arena_close(void)
{
    is_open = false;
    while (block_count)
        real_free(blocks[--block_count]);
}
