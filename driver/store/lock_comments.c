#include "store/fetching.h"

#include <yaml.h>

/* A piece of YAML that is no comment: a scalar, or the --- before a document. */
struct spot {
    const char *name; /* the part, the key and the package. A key and its value have the same */
    const char *start, *end;
    struct spot *prev, *next;
};

struct walk {
    const char *position;
    size_t characters;           /* before it */
    const struct record *record; /* the one that is being read, or comes next */
    const char *key;             /* null if a key comes next */
    bool is_in_list;
};

/* libyaml counts characters, not bytes. */
static const char *advance(struct walk *walk, yaml_mark_t mark)
{
    for (; walk->characters < mark.index && *walk->position; walk->characters++)
        while ((*++walk->position & 0xc0) == 0x80) {
        }
    return walk->position;
}

/* Null for an event that is no spot. */
static const char *spot_name(struct walk *walk, const yaml_event_t *event)
{
    if (!walk->record)
        return NULL;
    const struct record_entry *entry = record_entry(walk->record, "part");
    const char *part = entry ? strings_join(entry->values, " ") : "";
    const char *key = walk->key;
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        return event->data.document_start.implicit || !entry ? NULL : part;
    case YAML_MAPPING_END_EVENT:
        walk->record = walk->record->next;
        return NULL;
    case YAML_SEQUENCE_START_EVENT:
        walk->is_in_list = key != NULL;
        return NULL;
    case YAML_SEQUENCE_END_EVENT:
        walk->is_in_list = false;
        walk->key = NULL;
        return NULL;
    case YAML_ALIAS_EVENT:
        walk->key = walk->is_in_list ? key : NULL;
        return NULL;
    case YAML_SCALAR_EVENT:
        break;
    default:
        return NULL;
    }
    const char *value = format("%s", (const char *)event->data.scalar.value);
    if (walk->is_in_list)
        return format("%s %s %.*s", part, key, (int)strcspn(value, " "), value);
    if (!key && !*value) /* an empty document */
        return NULL;
    walk->key = key ? NULL : value;
    return format("%s %s", part, key ? key : value);
}

static struct spot *spots_of(const char *text, const char *path)
{
    struct walk walk = {.position = text, .record = records_parse(text, path)};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    struct spot *spots = NULL;
    for (yaml_event_t event; yaml_parser_parse(&parser, &event) && event.type != YAML_STREAM_END_EVENT;
         yaml_event_delete(&event)) {
        const char *name = spot_name(&walk, &event);
        if (!name)
            continue;
        struct spot *spot = BOXED(struct spot, .name = name, .start = advance(&walk, event.start_mark));
        spot->end = advance(&walk, event.end_mark);
        DL_APPEND(spots, spot);
    }
    yaml_parser_delete(&parser);
    return spots;
}

/* What goes with one line of the new text. */
struct notes {
    struct strings above;
    const char *beside;
};

/* With the blanks before it; null if there is none. Between spots, every # starts one. */
static const char *comment_in(const char *line)
{
    const char *comment = strchr(line, '#');
    while (comment && comment > line && strchr(" \t", comment[-1]))
        comment--;
    return comment;
}

/* Reads what lies between two spots. `before` takes the comment on its own line, and `waiting` the rest. */
static void read_gap(const char *gap, bool starts_line, struct notes *before, struct strings *waiting)
{
    for (bool is_whole_line = starts_line; *gap; is_whole_line = true) {
        const char *line = slice(gap, strcspn(gap, "\n"));
        bool has_end = gap[strlen(line)];
        const char *comment = comment_in(line);
        if (comment && !is_whole_line && before)
            before->beside = format("%s%s", before->beside ? before->beside : "", comment);
        else if (comment || (is_whole_line && has_end && !*trimmed(line)))
            strings_add(waiting, comment ? comment : "");
        gap += strlen(line) + has_end;
    }
}

const char *with_comments_of(const char *old, const char *path, const char *text)
{
    const struct spot *spots = spots_of(text, path);
    struct table *notes = NULL;
    EACH (const struct spot, spot, spots)
        table_add(&notes, spot->name, NEW(struct notes));

    old = replace_all(old, "\r\n", "\n");
    struct strings waiting = {0};
    struct notes *last = NULL;
    const char *rest = old;
    EACH (const struct spot, spot, spots_of(old, path)) {
        read_gap(slice(rest, (size_t)(spot->start - rest)), rest == old, last, &waiting);
        rest = spot->end;
        last = table_get(notes, spot->name);
        if (last) {
            strings_extend(&last->above, waiting);
            waiting = NO_STRINGS;
        }
    }
    read_gap(rest, rest == old, last, &waiting);

    struct strings lines = {0};
    const char *beside = "";
    EACH (const struct spot, spot, spots) {
        struct notes *own = table_get(notes, spot->name);
        strings_extend(&lines, own->above);
        beside = format("%s%s", beside, own->beside ? own->beside : "");
        *own = (struct notes){0};
        if (spot->next && !memchr(spot->end, '\n', (size_t)(spot->next->start - spot->end)))
            continue;
        const char *line = spot->start;
        while (line > text && line[-1] != '\n')
            line--;
        strings_add(&lines, format("%s%s", first_line(line), beside));
        beside = "";
    }
    return format("%s\n", strings_join(strings_concat(lines, waiting), "\n"));
}
