#include "base/suggestions.h"
#include "target/gpu.h"
#include "target/record.h"

#include <yaml.h>

const struct field *field_named(const struct field *fields, const char *key)
{
    while (fields->key && !equal(fields->key, key))
        fields++;
    return fields->key ? fields : NULL;
}

static const struct field *field_for(const struct record_entry *entry, const struct field *fields)
{
    const struct field *field = field_named(fields, entry->key);
    if (field)
        return field;
    struct strings keys = {0};
    for (; fields->key; fields++)
        strings_add(&keys, fields->key);
    const char *hint = suggestion(entry->key, keys);
    fail("%s: unknown key '%s'%s", entry->place, entry->key,
         *hint ? hint : format("\n  note: the keys are %s", strings_join(keys, ", ")));
}

static struct gpu read_gpu(const struct record_entry *entry, const char *text)
{
    struct gpu gpu;
    /* People also write a compute capability: 87 or 8.7. */
    const char *name = leading_number(text) ? format("sm_%s", replace_all(text, ".", "")) : text;
    if (!gpu_parse(name, &gpu) || gpu.form != GPU_SASS)
        fail("%s: '%s' must be one real architecture, such as sm_87, not '%s'", entry->place, entry->key,
             text);
    return gpu;
}

static void apply_scalar(const struct record_entry *entry, enum field_type type, void *member)
{
    if (entry->is_list)
        fail("%s: '%s' takes one value, not a list", entry->place, entry->key);
    const char *text = entry->values.at[0];
    if (!*text)
        fail("%s: '%s' has no value\n  fix: give one, or remove the line", entry->place, entry->key);
    if (type == FIELD_TEXT) {
        *(const char **)member = text;
    } else if (type == FIELD_GPU) {
        *(struct gpu *)member = read_gpu(entry, text);
    } else if (type == FIELD_NUMBER) {
        if (!made_of(text, DIGITS) || !leading_number(text))
            fail("%s: '%s' must be a whole number, not '%s'", entry->place, entry->key, text);
        *(int *)member = leading_number(text);
    } else {
        if (!made_of(text, DIGITS ".") || !leading_number(text))
            fail("%s: '%s' must be a version, such as 12.2, not '%s'", entry->place, entry->key, text);
        *(int *)member = version_parse(text);
    }
}

void record_apply(const struct record *record, const struct field *fields, void *object)
{
    EACH (const struct record_entry, entry, record->entries) {
        const struct field *field = field_for(entry, fields);
        void *member = (char *)object + field->offset;
        if (field->type < FIELD_LIST) {
            apply_scalar(entry, field->type, member);
            continue;
        }
        if (!entry->is_list)
            fail("%s: '%s' takes a list\n  fix: write it as [%s]", entry->place, entry->key,
                 replace_all(entry->values.at[0], " ", ", "));
        if (strings_contain(entry->values, ""))
            fail("%s: '%s' has an empty item\n  fix: remove it", entry->place, entry->key);
        struct strings *list = member;
        *list = strings_concat(field->type == FIELD_LIST ? NO_STRINGS : *list, entry->values);
    }
}

static int append_output(void *buffer, unsigned char *bytes, size_t size)
{
    buffer_add_bytes(buffer, bytes, size);
    return 1;
}

static int add_scalar(yaml_document_t *document, const char *text, yaml_scalar_style_t style)
{
    int node = yaml_document_add_scalar(document, NULL, (yaml_char_t *)text, -1, style);
    if (!node)
        fail("'%s' is not UTF-8, so it cannot be stored in a YAML file\n  fix: use a name that is", text);
    return node;
}

/* 0 for a field that is not set. */
static int add_value(yaml_document_t *document, enum field_type type, const void *member)
{
    if (type == FIELD_TEXT) {
        const char *text = *(const char *const *)member;
        return text ? add_scalar(document, text, YAML_DOUBLE_QUOTED_SCALAR_STYLE) : 0;
    }
    if (type == FIELD_GPU) {
        const struct gpu *gpu = member;
        return gpu->number ? add_scalar(document, gpu_name(*gpu), YAML_PLAIN_SCALAR_STYLE) : 0;
    }
    if (type == FIELD_NUMBER || type == FIELD_VERSION) {
        int number = *(const int *)member;
        const char *text = type == FIELD_NUMBER ? format("%d", number) : version_text(number);
        return number ? add_scalar(document, text, YAML_PLAIN_SCALAR_STYLE) : 0;
    }
    const struct strings *items = member;
    int list = items->count ? yaml_document_add_sequence(document, NULL, YAML_FLOW_SEQUENCE_STYLE) : 0;
    EACH_STRING (item, *items)
        yaml_document_append_sequence_item(document, list,
                                           add_scalar(document, item, YAML_DOUBLE_QUOTED_SCALAR_STYLE));
    return list;
}

const char *record_text(const struct field *fields, const void *object)
{
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1) || !yaml_emitter_initialize(&emitter))
        out_of_memory();
    int mapping = yaml_document_add_mapping(&document, NULL, YAML_BLOCK_MAPPING_STYLE);
    for (const struct field *field = fields; field->key; field++) {
        int value = add_value(&document, field->type, (const char *)object + field->offset);
        if (value)
            yaml_document_append_mapping_pair(
                &document, mapping, add_scalar(&document, field->key, YAML_PLAIN_SCALAR_STYLE), value);
    }
    UT_string *text = buffer_new();
    yaml_emitter_set_output(&emitter, append_output, text);
    yaml_emitter_set_width(&emitter, -1);
    if (!yaml_emitter_dump(&emitter, &document) || !yaml_emitter_flush(&emitter))
        out_of_memory();
    yaml_emitter_delete(&emitter);
    return utstring_body(text);
}
