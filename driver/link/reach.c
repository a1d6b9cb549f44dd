#include "link/link.h"

struct graph {
    struct table *definers; /* symbol -> the first object that defines it */
    struct table *reached;  /* name -> object. The table keeps its order, so it is also the queue */
};

/* Members of one archive may share a name, so a later one is filed under its address. */
static void reach(struct graph *graph, const struct object *object)
{
    const char *key = object->name;
    if (table_has(graph->reached, key) && table_get(graph->reached, key) != object)
        key = format("%p", (const void *)object);
    table_add(&graph->reached, key, (void *)object);
}

static void add_files(struct graph *graph, const struct link_file *files, bool are_optional)
{
    EACH (const struct link_file, file, files) {
        if (!file->binary || (file->binary->is_archive && !file->is_whole) != are_optional)
            continue;
        EACH (const struct object, object, binary_read(file->binary->path, READ_SYMBOLS)->objects) {
            EACH (const struct symbol, symbol, object->symbols)
                if (symbol->is_defined)
                    table_add(&graph->definers, symbol->name, (void *)object);
            if (!are_optional)
                reach(graph, object);
        }
    }
}

struct table *link_reached(const struct link *link)
{
    struct graph graph = {0};
    /* Plain objects first: their definitions keep archive members out. */
    add_files(&graph, link->files, false);
    add_files(&graph, link->files, true);
    if (table_has(graph.definers, "main"))
        reach(&graph, table_get(graph.definers, "main"));
    EACH_ENTRY (entry, graph.reached)
        EACH (const struct symbol, symbol, ((const struct object *)entry->value)->symbols)
            if (!symbol->is_defined && !symbol->is_weak && table_has(graph.definers, symbol->name))
                reach(&graph, table_get(graph.definers, symbol->name));
    return graph.reached;
}
