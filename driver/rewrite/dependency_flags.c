/* Given to the host compiler, -MD and its kin describe nvcc's temporary files, and -include is read twice.
   nvcc has options of its own for them. */
#include "base/diag.h"
#include "rewrite/passes.h"

static void convert(struct invocation *invocation, struct item *item, enum option_id id, const char *value)
{
    invocation_note(invocation, "the host flag %s becomes nvcc's %s, which sees the real source", item->value,
                    nvcc_options[id].short_name);
    item_become(item, id, value);
    intent_settle(invocation);
}

static void convert_flag(struct invocation *invocation, struct item *item)
{
    static const enum option_id plain[] = {OPT_M, OPT_MM, OPT_MD, OPT_MMD, OPT_MP};
    static const enum option_id with_value[] = {OPT_MF, OPT_MT, OPT_PRE_INCLUDE};
    for (size_t i = 0; i < COUNT(plain); i++)
        if (item_is_flag(item, nvcc_options[plain[i]].short_name))
            convert(invocation, item, plain[i], NULL);
    for (size_t i = 0; i < COUNT(with_value); i++) {
        const char *value = item_flag_value(item, nvcc_options[with_value[i]].short_name, true);
        if (value && *value != '-')
            convert(invocation, item, with_value[i], value);
    }
}

/* -Wp,-MD,FILE and whatever follows it become the host flags that they stand for. */
static void unpack_preprocessor_list(struct invocation *invocation, struct item *item)
{
    struct strings words = strings_split(item->value, ",");
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.at[i];
        bool is_ours = starts_with(word, "-M");
        struct item *flag =
            invocation_insert(invocation, item, OPT_HOST_FLAG, is_ours ? word : format("-Wp,%s", word));
        if (is_one_of(word, "-MD -MMD") && i + 1 < words.count)
            flag = invocation_insert(invocation, item, OPT_HOST_FLAG, word = "-MF");
        if (is_one_of(word, "-MF -MT -MQ") && i + 1 < words.count)
            flag->argument = words.at[++i];
    }
    invocation_remove(invocation, item);
}

/* -MQ is -MT with make's special characters quoted, and gcc adds up the targets of both. */
static void merge_targets(struct invocation *invocation)
{
    struct strings targets = {0};
    EACH_ITEM (item, invocation) {
        const char *quoted = item_flag_value(item, "-MQ", true);
        if (!quoted && item->id != OPT_MT)
            continue;
        strings_add(&targets, quoted ? escaped(replace_all(quoted, "$", "$$"), " #") : item->value);
        invocation_remove(invocation, item);
    }
    invocation_note(invocation, "-MQ becomes nvcc's -MT, with the name quoted for make");
    invocation_add(invocation, OPT_MT, strings_join(targets, " "));
}

void rewrite_dependency_flags(const struct context *context, struct invocation *invocation)
{
    if (!(intent_inputs(invocation) & ROLE_CUDA) && !invocation_find_flag(invocation, "-MQ*"))
        return;
    if (context->route == ROUTE_NVCC && invocation_find_flag(invocation, "-MG"))
        fail("nvcc must read every header of a CUDA source, so -MG cannot work; generate the headers first");
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-Wp,-M*"))
            unpack_preprocessor_list(invocation, item);
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-M* -include*"))
            convert_flag(invocation, item);
    if (invocation_find_flag(invocation, "-MQ*"))
        merge_targets(invocation);
}
