/* An input is a rule file. */
#include "harness/harness.h"

#include "target/rules.h"

static void check_round_trip(void *target)
{
    const char *text = record_text(target_fields, target);
    struct target again = {0};
    EACH (const struct record, record, records_parse(text, "written"))
        record_apply(record, target_fields, &again);
    require_same(STRINGS(record_text(target_fields, &again)), STRINGS(text), "reading a record back");
}

void fuzz(const struct input *input)
{
    fake_file_write(input->bytes, input->size);
    struct rules *rules = rules_shipped();
    rules_add(rules, records_read(FAKE_FILE, "rule file"), FAKE_FILE);
    EACH_ENTRY (entry, rules->systems.own)
        require(system_facts(system_named(&rules->systems, entry->key, NULL)), "%s has no facts", entry->key);
    EACH_ENTRY (entry, rules->targets.own) {
        const struct target *target = rules_target(rules, entry->key);
        require(target->platform.cpu, "the target %s has no CPU", target->name);
        require_success(check_round_trip, (void *)target);
    }
}
