/* nvcc hands the linker all files, then all -Xlinker, then all -l. Where that changes the meaning, files and
   libraries go through -Xlinker too, and nvlink is told of their device code separately. */
#include "backend/nvcc/lowering.h"
#include "cmdline/inputs.h"
#include "cmdline/quoting.h"
#include "passes/link.h"

/* The class that nvcc sorts the item into. */
static enum option_id slot_of(const struct item *item)
{
    return item_is_verbatim(item) ? item->origin->id : item->id;
}

static bool is_library(const struct item *item)
{
    return item->id == OPT_LIBRARY ||
           (item_is_input(item, ROLE_LINK) && !is_one_of(suffix_of(item->value), ".o .obj"));
}

static bool nvcc_cannot_pass(const struct item *item)
{
    if (item->id == OPT_LIBRARY)
        return !is_plain_word(item->value) || !quoting_encode(SYNTAX_PATHS, item->value);
    return slot_of(item) == OPT_INPUT &&
           (!nvcc_takes_input(item) || !quoting_encode(SYNTAX_WORD, item->value));
}

/* Whether a positional flag changes how the linker reads that file. */
static bool bears_on(const struct item *flag, const struct item *file)
{
    const char *name = linker_flag_name(flag->value);
    if (is_one_of(name, "whole-archive"))
        return !ends_with(file->value, ".so");
    return is_one_of(name, "as-needed no-as-needed") ? ends_with(file->value, ".so")
                                                     : is_one_of(name, "b format*");
}

/* nvcc's order is: -Xcompiler, files, -Xlinker, -l. Commands count on that, so it stands, except where it
   defeats a flag:
       -Xlinker --whole-archive libx.a              the flag would miss its file
       -Xlinker -Bstatic -lx -Xlinker -Bdynamic     the pair would hold nothing
       -lx -Wl,-Bstatic -ly                         written for gcc, where the flag spares -lx */
static bool regrouping_matters(const struct invocation *invocation, const struct link_file *file)
{
    const struct item *flag = NULL;
    bool has_library = false;
    bool has_library_after_flag = false;
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_LINKER_FLAG && linker_flag_is_positional(item->value) &&
            !linker_flag_is_group(item->value)) {
            if (has_library_after_flag || (has_library && !item_is_verbatim(item)))
                return true;
            flag = item;
        }
        if (!file || item != file->item)
            continue;
        if (nvcc_cannot_pass(item) ||
            (flag && slot_of(flag) == OPT_LINKER_FLAG && slot_of(item) == OPT_INPUT && is_library(item) &&
             (bears_on(flag, item) || !item_is_verbatim(flag))))
            return true;
        has_library |= is_library(item);
        has_library_after_flag |= flag && is_library(item) && slot_of(item) != slot_of(flag);
        file = file->next;
    }
    return false;
}

static void pass_in_order(struct invocation *invocation)
{
    bool is_deferring = false;
    EACH_ITEM (item, invocation) {
        bool is_file = item_is_input(item, ROLE_LINK);
        if (!item_is(item, OPT_LINKER_FLAG, OPT_LIBRARY) && !is_file)
            continue;
        item_touch(item);
        is_deferring |= is_library(item) || (is_file && nvcc_cannot_pass(item));
        if (item->id == OPT_LIBRARY)
            item_become(item, OPT_LINKER_FLAG, format("-l%s", item->value));
        else if (is_file && is_deferring)
            item_become(item, OPT_LINKER_FLAG, item->value);
        else if (!is_file && linker_flag_is_group(item->value)) /* nvcc has its own, and they do not nest */
            invocation_remove(invocation, item);
    }
    invocation_note(invocation, "libraries go through -Xlinker, as nvcc would reject or reorder them");
}

static bool has_relocatable_code(const struct binary *binary)
{
    EACH (const struct object, object, binary->objects)
        if (object->relocatable)
            return true;
    return false;
}

static bool are_directories_visible(const struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LIBRARY_PATH &&
            (slot_of(item) != OPT_LIBRARY_PATH || !quoting_encode(SYNTAX_PATHS, item->value)))
            return false;
    return true;
}

static void show_to_nvlink(struct invocation *invocation, const struct link_file *files)
{
    bool sees_directories = are_directories_visible(invocation);
    struct table *shown = NULL;
    EACH (const struct link_file, file, files) {
        const struct item *item = file->item;
        bool is_seen = slot_of(item) == OPT_INPUT ||
                       (slot_of(item) == OPT_LIBRARY && sees_directories && *item->value != ':');
        const char *word = NULL;
        if (!is_seen && file->binary && has_relocatable_code(file->binary))
            word = file->binary->path;
        else if (!is_seen && !file->binary && is_one_of(item->value, "-lcu*") &&
                 ends_with(item->value, "_static"))
            word = item->value; /* cuFFT's callbacks are device code */
        if (word && table_add(&shown, word, NULL)) {
            invocation_add(invocation, OPT_XNVLINK, word)->is_path = true;
            invocation_note(invocation, "-Xnvlink %s: nvlink would not see its device code", word);
        }
    }
}

/* nvcc stops if it has no input of its own. */
static void ensure_input(struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (item->id == OPT_INPUT && slot_of(item) == OPT_INPUT)
            return;
    invocation_add(invocation, OPT_INPUT, file_cached("libraries", "libempty.a", EMPTY_ARCHIVE))->role =
        ROLE_LINK;
}

void keep_link_order(struct invocation *invocation)
{
    const struct link_file *files = intent_links(invocation) ? invocation->link->files : NULL;
    if (!files)
        return;
    if (regrouping_matters(invocation, files) || are_too_long(invocation, OPT_LIBRARY, OPT_LINKER_FLAG))
        pass_in_order(invocation);
    show_to_nvlink(invocation, files);
    ensure_input(invocation);
}
