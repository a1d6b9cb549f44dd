#include "link/link.h"
#include "probe/elf.h"

struct graph {
    struct table *definers;   /* symbol -> name of the first object that defines it */
    struct table *references; /* object name -> struct strings of the symbols that it needs */
    const char *path;         /* of the file being read */
    const char *object;
    struct strings *needs;
};

static void add_symbol(const struct symbol *symbol, void *state)
{
    struct graph *graph = state;
    if (symbol->is_defined)
        table_add(&graph->definers, format("%s", symbol->name), (void *)graph->object);
    else if (!symbol->is_weak)
        strings_add(graph->needs, format("%s", symbol->name));
}

static bool add_object(Elf *elf, const char *member, void *state)
{
    struct graph *graph = state;
    graph->object = member ? format("%s(%s)", graph->path, member) : graph->path;
    /* Members of one archive may share a name, and then count as one. */
    table_add(&graph->references, graph->object, NEW(struct strings));
    graph->needs = table_get(graph->references, graph->object);
    elf_each_symbol(elf, add_symbol, graph);
    return true;
}

static void add_files(struct graph *graph, const struct link_file *files, bool are_optional,
                      struct table **reached)
{
    EACH (const struct link_file, file, files) {
        bool is_optional = file->binary && file->binary->is_archive && !file->is_whole;
        if (!file->binary || is_optional != are_optional)
            continue;
        graph->path = file->binary->path;
        elf_visit(graph->path, add_object, graph);
        EACH (const struct object, object, is_optional ? NULL : file->binary->objects)
            table_add(reached, object->name, NULL);
    }
}

struct table *link_reached(const struct link *link)
{
    struct graph graph = {0};
    struct table *reached = NULL;
    /* Plain objects first: their definitions keep archive members out. */
    add_files(&graph, link->files, false, &reached);
    add_files(&graph, link->files, true, &reached);
    const char *start = table_get(graph.definers, "main");
    if (start)
        table_add(&reached, start, NULL);
    /* The table keeps its order, so it is also the queue. */
    EACH_ENTRY (entry, reached) {
        const struct strings *needs = table_get(graph.references, entry->key);
        EACH_STRING (symbol, needs ? *needs : NO_STRINGS)
            if (table_has(graph.definers, symbol))
                table_add(&reached, table_get(graph.definers, symbol), NULL);
    }
    return reached;
}
