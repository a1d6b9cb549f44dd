#include "target/record.h"

#include <yaml.h>

#define LARGEST_FILE MEBIBYTE

/* Aliases can stand for far more than a file holds, so what they expand to has its own limit. */
enum { DEEPEST_NESTING = 8, MOST_ANCHORS = 1000, MOST_VALUES = 100000 };

struct loader {
    const char *path;
    const char *text;
    yaml_document_t document;
    size_t values;
    struct record *records;
};

static _Noreturn void fail_syntax(const struct loader *loader, const yaml_parser_t *parser)
{
    const char *problem = parser->problem ? parser->problem : "not YAML";
    const char *text = loader->text;
    if (parser->error == YAML_READER_ERROR)
        fail("%s:%zu: %s\n  fix: save the file as plain UTF-8", loader->path,
             line_at(text, parser->problem_offset), problem);
    const char *no_break = strstr(text, "\xc2\xa0");
    if (no_break)
        fail("%s:%zu: a no-break space, as pasted from a web page\n  fix: type a plain one", loader->path,
             line_at(text, (size_t)(no_break - text)));
    const char *start = text;
    for (size_t i = 0; i < parser->problem_mark.line && strchr(start, '\n'); i++)
        start = strchr(start, '\n') + 1;
    bool has_tab = memchr(start, '\t', strspn(start, " \t")) != NULL;
    fail("%s:%zu: %s", loader->path, parser->problem_mark.line + 1,
         has_tab ? "the line is indented with a tab, which YAML forbids\n  fix: use spaces"
                 : format("%s\n  fix: each line should read 'key: value'", problem));
}

static void start_parser(const struct loader *loader, yaml_parser_t *parser)
{
    if (!yaml_parser_initialize(parser))
        out_of_memory();
    yaml_parser_set_input_string(parser, (const unsigned char *)loader->text, strlen(loader->text));
}

/* libyaml takes quadratic time on deep nesting and on many anchors, so count those before loading. */
static void check_limits(const struct loader *loader)
{
    yaml_parser_t parser;
    start_parser(loader, &parser);
    int depth = 0;
    int anchors = 0;
    for (yaml_token_type_t type = YAML_NO_TOKEN; type != YAML_STREAM_END_TOKEN;) {
        yaml_token_t token;
        if (!yaml_parser_scan(&parser, &token))
            fail_syntax(loader, &parser);
        type = token.type;
        depth += type == YAML_FLOW_SEQUENCE_START_TOKEN || type == YAML_FLOW_MAPPING_START_TOKEN ||
                 type == YAML_BLOCK_SEQUENCE_START_TOKEN || type == YAML_BLOCK_MAPPING_START_TOKEN;
        depth -= depth && (type == YAML_FLOW_SEQUENCE_END_TOKEN || type == YAML_FLOW_MAPPING_END_TOKEN ||
                           type == YAML_BLOCK_END_TOKEN);
        anchors += type == YAML_ANCHOR_TOKEN || type == YAML_TAG_DIRECTIVE_TOKEN;
        if (depth > DEEPEST_NESTING || anchors > MOST_ANCHORS)
            fail("%s:%zu: past the limit of %d levels of nesting or %d anchors"
                 "\n  note: rules are flat mappings",
                 loader->path, token.start_mark.line + 1, DEEPEST_NESTING, MOST_ANCHORS);
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
}

static const char *place_of(const struct loader *loader, const yaml_node_t *node)
{
    return format("%s:%zu", loader->path, node->start_mark.line + 1);
}

static yaml_node_t *node_at(struct loader *loader, int index)
{
    yaml_node_t *node = yaml_document_get_node(&loader->document, index);
    loader->values += 1 + (node->type == YAML_SCALAR_NODE ? node->data.scalar.length / 64 : 0);
    if (loader->values > MOST_VALUES)
        fail("%s: with its aliases expanded, the file passes the limit of %d values", place_of(loader, node),
             MOST_VALUES);
    return node;
}

static const char *scalar_text(const struct loader *loader, const yaml_node_t *node, const char *what)
{
    if (node->type != YAML_SCALAR_NODE)
        fail("%s: %s must be plain text, not a nested list or mapping", place_of(loader, node), what);
    return slice((const char *)node->data.scalar.value, node->data.scalar.length);
}

static struct record_entry *load_entry(struct loader *loader, const yaml_node_pair_t *pair)
{
    const yaml_node_t *key = node_at(loader, pair->key);
    const yaml_node_t *value = node_at(loader, pair->value);
    struct record_entry *entry = NEW(struct record_entry);
    entry->key = scalar_text(loader, key, "a key");
    entry->place = place_of(loader, key);
    entry->is_list = value->type == YAML_SEQUENCE_NODE;
    const char *what = format("a value of '%.64s'", entry->key);
    if (!entry->is_list) {
        strings_add(&entry->values, scalar_text(loader, value, what));
        return entry;
    }
    for (const int *item = value->data.sequence.items.start; item < value->data.sequence.items.top; item++)
        strings_add(&entry->values, scalar_text(loader, node_at(loader, *item), what));
    return entry;
}

static void load_record(struct loader *loader, const yaml_node_t *node)
{
    if (node->type != YAML_MAPPING_NODE)
        fail("%s: expected lines of 'key: value', with a blank after each colon", place_of(loader, node));
    struct record *record = BOXED(struct record, .place = place_of(loader, node));
    struct record_entry **end = &record->entries;
    struct table *keys = NULL;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++, end = &(*end)->next) {
        *end = load_entry(loader, pair);
        if (!table_add(&keys, (*end)->key, NULL))
            fail("%s: '%s' is given twice\n  fix: to start another rule, put a line of '---' before it",
                 (*end)->place, (*end)->key);
    }
    DL_APPEND(loader->records, record);
}

struct record *records_parse(const char *text, const char *path)
{
    struct loader loader = {.path = path, .text = text};
    check_limits(&loader);
    yaml_parser_t parser;
    start_parser(&loader, &parser);
    for (bool has_more = true; has_more; yaml_document_delete(&loader.document)) {
        if (!yaml_parser_load(&parser, &loader.document))
            fail_syntax(&loader, &parser);
        const yaml_node_t *root = yaml_document_get_root_node(&loader.document);
        has_more = root != NULL;
        if (root && root->type == YAML_SEQUENCE_NODE) {
            for (const int *item = root->data.sequence.items.start; item < root->data.sequence.items.top;
                 item++)
                load_record(&loader, node_at(&loader, *item));
        } else if (root && (root->type != YAML_SCALAR_NODE || root->data.scalar.length)) {
            load_record(&loader, root);
        }
    }
    yaml_parser_delete(&parser);
    return loader.records;
}

struct record *records_read(const char *path, const char *what)
{
    return records_parse(read_user_text(path, what, LARGEST_FILE), path);
}

const struct record_entry *record_entry(const struct record *record, const char *key)
{
    EACH (const struct record_entry, entry, record->entries)
        if (equal(entry->key, key))
            return entry;
    return NULL;
}

bool records_have_format(const struct record *records, const char *path, int newest)
{
    const struct record_entry *entry = records ? record_entry(records, "format") : NULL;
    int number = entry && !entry->is_list ? leading_number(entry->values.at[0]) : 0;
    if (number > newest)
        fail("%s has format %d, and this nvcc-cross reads up to %d\n  fix: upgrade it, or regenerate the "
             "file with this release",
             path, number, newest);
    return number > 0;
}
