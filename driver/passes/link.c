#include "passes/link.h"

#include "resolve/libc.h"

/* The names for -l of the libraries in a directory. In a large one, only those of `wanted` are looked for. */
static struct strings libraries_in(const char *directory, struct strings wanted)
{
    struct strings names = {0};
    if (is_large_directory(directory)) {
        EACH_STRING (name, wanted)
            if (library_in(STRINGS(directory), name, false))
                strings_add(&names, name);
        return names;
    }
    EACH_STRING (file, directory_names(directory))
        if (starts_with(file, "lib") && is_one_of(suffix_of(file), ".a .so"))
            strings_add(&names, without_suffix(file + strlen("lib")));
    return names;
}

/* Package managers give each library a directory of its own, so trying every pair would be quadratic. */
static void index_directories(struct link *link, const struct invocation *invocation)
{
    struct strings directories = {0};
    struct table *seen = NULL;
    EACH_STRING (directory, invocation_values(invocation, OPT_LIBRARY_PATH))
        if (table_add(&seen, directory, NULL) && is_directory(directory))
            strings_add(&directories, directory);
    struct strings wanted = invocation_values(invocation, OPT_LIBRARY);
    const char *question = strings_join(strings_concat(directories, wanted), "\n");
    if (equal(question, link->indexed))
        return;
    link->indexed = question;
    link->directories = directories;
    link->holders = NULL;
    if (!wanted.count)
        return;
    EACH_STRING (directory, directories)
        EACH_STRING (name, libraries_in(directory, wanted)) {
            table_add(&link->holders, name, NEW(struct strings));
            strings_add(table_get(link->holders, name), directory);
        }
}

static const struct binary *read_once(struct link *link, const char *path)
{
    if (!table_has(link->binaries, path) && path_exists(path))
        table_add(&link->binaries, path, (void *)binary_read(path, READ_USES));
    return table_has(link->binaries, path) ? table_get(link->binaries, path) : binary_read(path, READ_USES);
}

static void find_library(struct link *link, struct link_file *file, const struct cpu *cpu)
{
    const char *name = file->item->value;
    const struct strings *holders = *name == ':' ? &link->directories : table_get(link->holders, name);
    if (!holders)
        return;
    EACH_STRING (directory, *holders) {
        const char *path = library_in(STRINGS(directory), name, file->is_static);
        if (path && binary_is_foreign(path, cpu)) {
            file->skipped = file->skipped ? file->skipped : path;
        } else if (path) {
            file->binary = read_once(link, path);
            return;
        }
    }
}

static void follow_linker_flag(struct link_file *state, struct link_file *saved, const char *name)
{
    if (is_one_of(name, "Bstatic static dn non_shared Bdynamic dy call_shared"))
        state->is_static = is_one_of(name, "Bstatic static dn non_shared");
    else if (is_one_of(name, "whole-archive no-whole-archive"))
        state->is_whole = equal(name, "whole-archive");
    else if (equal(name, "push-state"))
        *saved = *state;
    else if (equal(name, "pop-state"))
        *state = *saved;
}

void link_survey(const struct context *context, struct invocation *invocation)
{
    struct link *link = invocation->link = invocation->link ? invocation->link : NEW(struct link);
    link->files = NULL;
    if (invocation->phase <= PHASE_COMPILE)
        return;
    index_directories(link, invocation);
    struct link_file state = {.is_static = intent_is_static(invocation)};
    struct link_file saved = state;
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_LINKER_FLAG)
            follow_linker_flag(&state, &saved, linker_flag_name(item->value));
        if (item->id != OPT_LIBRARY && !item_is_input(item, ROLE_LINK))
            continue;
        struct link_file *file = NEW(struct link_file);
        *file = state;
        file->item = item;
        if (item->id == OPT_LIBRARY)
            find_library(link, file, context->target->platform.cpu);
        else
            file->binary = read_once(link, item->value);
        if (file->binary && file->binary->is_shared)
            file->needed = file->binary->objects->needed;
        else if (file->binary)
            file->objects = file->binary->objects;
        DL_APPEND(link->files, file);
    }
}

static bool file_uses_cuda(const struct context *context, const struct link_file *file)
{
    const char *value = file->item->value;
    if (toolkit_owns_library(context->toolkit, item_library(file->item)))
        return true;
    const char *installed = file->binary ? NULL : installed_library(context, value, file->is_static);
    const struct binary *binary =
        installed && ends_with(installed, ".a") ? binary_read(installed, READ_USES) : file->binary;
    if (!binary)
        return false;
    EACH (const struct object, object, binary->objects) {
        if (object->uses_cuda)
            return true;
        EACH_STRING (soname, object->needed)
            if (context->is_cross && is_toolkit_library(library_name(soname)))
                return true;
    }
    return false;
}

bool link_uses_cuda(const struct context *context, const struct invocation *invocation)
{
    if (intent_links(invocation))
        EACH (const struct link_file, file, invocation->link->files)
            if (file_uses_cuda(context, file))
                return true;
    return intent_inputs(invocation) & (ROLE_CUDA | ROLE_GPU_CODE);
}

bool link_uses_cxx(const struct invocation *invocation)
{
    if (intent_links(invocation))
        EACH (const struct link_file, file, invocation->link->files)
            EACH (const struct object, object, file->objects)
                if (object->uses_cxx)
                    return true;
    return intent_inputs(invocation) & (ROLE_CUDA | ROLE_CXX);
}

const char *item_library(const struct item *item)
{
    bool is_file_name = item->id == OPT_INPUT || *item->value == ':';
    return is_file_name ? library_name(item->value + (item->id == OPT_LIBRARY)) : item->value;
}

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
