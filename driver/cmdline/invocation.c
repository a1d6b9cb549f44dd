#include "cmdline/invocation.h"

#include "cmdline/intent.h"

struct invocation *invocation_new(void)
{
    return BOXED(struct invocation, .phase = PHASE_LINK, .edits = NEW(struct strings));
}

static struct item *new_item(struct invocation *invocation)
{
    if (!invocation->spare_count) {
        invocation->spare_count = invocation->count / 8 + 4;
        invocation->spare = allocate(invocation->spare_count * sizeof *invocation->spare);
    }
    invocation->count++;
    invocation->spare_count--;
    return invocation->spare++;
}

void invocation_pack(struct invocation *invocation)
{
    size_t size = 0;
    EACH_ITEM (item, invocation)
        size += item->id == OPT_HOST_FLAG ? strlen(item->value) + 1 : 0;
    char *next = allocate(size);
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_HOST_FLAG)
            continue;
        const char *value = item->value;
        item->value = next;
        next = stpcpy(next, value) + 1;
    }
}

void invocation_add_copy(struct invocation *invocation, const struct item *item)
{
    struct item *copy = new_item(invocation);
    *copy = *item;
    DL_APPEND(invocation->items, copy);
}

struct invocation *invocation_select(const struct invocation *invocation,
                                     bool (*is_wanted)(const struct item *, unsigned), unsigned argument)
{
    struct invocation *selection =
        BOXED(struct invocation, .edits = invocation->edits, .link = invocation->link);
    EACH_ITEM (item, invocation) {
        bool shares_origin = (item->next && item->next->origin == item->origin) ||
                             (item->prev != item && item->prev->origin == item->origin);
        if (!is_wanted || is_wanted(item, argument))
            invocation_add_copy(selection, item);
        else if (shares_origin)
            item_touch(item);
    }
    intent_settle(selection);
    return selection;
}

struct item *invocation_find(const struct invocation *invocation, enum option_id id)
{
    struct item *last = NULL;
    EACH_ITEM (item, invocation)
        if (item->id == id)
            last = item;
    return last;
}

struct item *invocation_find_flag(const struct invocation *invocation, const char *names)
{
    struct item *last = NULL;
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, names))
            last = item;
    return last;
}

struct item *invocation_find_trait(const struct invocation *invocation, unsigned traits)
{
    struct item *last = NULL;
    EACH_ITEM (item, invocation)
        if (item->traits & traits)
            last = item;
    return last;
}

bool item_is_any(const struct item *item, const enum option_id *ids)
{
    while (*ids != OPTION_COUNT && *ids != item->id)
        ids++;
    return *ids == item->id;
}

bool invocation_has_any(const struct invocation *invocation, const enum option_id *ids)
{
    EACH_ITEM (item, invocation)
        if (item_is_any(item, ids))
            return true;
    return false;
}

const char *invocation_value(const struct invocation *invocation, enum option_id id)
{
    const struct item *item = invocation_find(invocation, id);
    return item ? item->value : NULL;
}

struct strings invocation_values(const struct invocation *invocation, enum option_id id)
{
    struct strings values = {0};
    EACH_ITEM (item, invocation)
        strings_add(&values, item->id == id ? item->value : NULL);
    return values;
}

struct strings invocation_inputs(const struct invocation *invocation, unsigned roles)
{
    struct strings paths = {0};
    EACH_ITEM (item, invocation)
        strings_add(&paths, item_is_input(item, roles) ? item->value : NULL);
    return paths;
}

struct item *invocation_insert(struct invocation *invocation, struct item *position, enum option_id id,
                               const char *value)
{
    struct item *item = new_item(invocation);
    item_become(item, id, value);
    /* Between two items of one list, the list can no longer be written as one argument. */
    if (position && position != invocation->items && position->prev->origin == position->origin)
        item_touch(position);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a list that holds `position` is not empty
    DL_PREPEND_ELEM(invocation->items, position, item);
    return item;
}

struct item *invocation_add(struct invocation *invocation, enum option_id id, const char *value)
{
    return invocation_insert(invocation, NULL, id, value);
}

void invocation_add_pair(struct invocation *invocation, enum option_id id, const char *flag,
                         const char *argument)
{
    invocation_add(invocation, id, flag)->argument = argument;
}

void invocation_set(struct invocation *invocation, enum option_id id, const char *value)
{
    invocation_remove_all(invocation, id);
    invocation_add(invocation, id, value);
}

void invocation_remove(struct invocation *invocation, struct item *item)
{
    if (item->id != OPT_INPUT || (item->origin && item->origin->id != OPT_INPUT))
        item_touch(item);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a list that holds `item` is not empty
    DL_DELETE(invocation->items, item);
}

void invocation_remove_all(struct invocation *invocation, enum option_id id)
{
    EACH_ITEM (item, invocation)
        if (item->id == id)
            invocation_remove(invocation, item);
}

void invocation_note(struct invocation *invocation, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    strings_add(invocation->edits, format_list(pattern, arguments));
    va_end(arguments);
}

void invocation_warn(struct invocation *invocation, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = format_list(pattern, arguments);
    va_end(arguments);
    strings_add(invocation->edits, text);
    warn("%s", text);
}

void item_touch(const struct item *item)
{
    if (item->origin)
        item->origin->is_stale = true;
}

void item_become(struct item *item, enum option_id id, const char *value)
{
    item->id = id;
    item->option = id < OPTION_COUNT ? &nvcc_options[id] : NULL;
    item->value = value;
    item->argument = NULL;
    item->traits = id == OPT_HOST_FLAG ? gcc_flag_traits(value) : 0;
    item_touch(item);
}

bool item_is_verbatim(const struct item *item)
{
    return item->origin && !item->origin->is_stale;
}

bool item_is_flag(const struct item *item, const char *names)
{
    return item->id == OPT_HOST_FLAG && is_one_of(item->value, names);
}

bool item_is_input(const struct item *item, unsigned roles)
{
    return item->id == OPT_INPUT && (item->role & roles);
}

const char *item_flag_value(const struct item *item, const char *name, bool can_glue)
{
    const char *rest = item->id == OPT_HOST_FLAG ? after_prefix(item->value, name) : NULL;
    if (!rest || !*rest)
        return rest ? item->argument : NULL;
    if (can_glue)
        return rest;
    return *rest == '=' ? rest + 1 : NULL;
}

const char *item_include_directory(const struct item *item)
{
    static const char *const names[] = {"-I", "-isystem", "-idirafter", "-iquote"};
    if (item_is(item, OPT_INCLUDE_PATH, OPT_SYSTEM_INCLUDE))
        return item->value;
    const char *directory = NULL;
    for (size_t i = 0; i < COUNT(names) && !directory; i++)
        directory = item_flag_value(item, names[i], true);
    return directory;
}

/* nvcc's other kinds of warning are about device code. */
static void append_warning_kinds(const struct item *item, struct strings *words)
{
    EACH_STRING (kind, strings_split(item->value, ","))
        if (equal(kind, "all-warnings"))
            strings_add(words, "-Werror");
        else if (is_one_of(kind, "reorder deprecated-declarations"))
            translation_append(item->option->host, kind, words);
}

void item_append_for_gcc(const struct item *item, struct strings *words)
{
    if (!item->option || item->option->host.treatment != TREAT_AS)
        return;
    if (item->id == OPT_WERROR)
        append_warning_kinds(item, words);
    else
        translation_append(item->option->host, item->value, words);
    if (item->argument)
        translation_append(item->option->host, item->argument, words);
}

const char *item_path(const struct item *item)
{
    if (item_is(item, OPT_LIBRARY_PATH, OPT_PRE_INCLUDE) || item_is_input(item, ROLE_LINK))
        return item->value;
    if (item->id != OPT_LINKER_FLAG)
        return item_include_directory(item);
    const char *name = linker_flag_name(item->value);
    const char *list = equal(name, "rpath-link") ? item->argument : after_prefix(name, "rpath-link=");
    return list && !strchr(list, ':') ? list : NULL;
}

void item_set_path(struct item *item, const char *path)
{
    if (item->argument)
        item->argument = path;
    else
        item->value = format("%.*s%s", (int)(item_path(item) - item->value), item->value, path);
    item_touch(item);
}

struct item *item_precede(struct invocation *invocation, struct item *item, const char *directory)
{
    struct item *copy = invocation_insert(invocation, item, item->id, item->value);
    copy->argument = item->argument;
    item_set_path(copy, directory);
    return copy;
}
