#include "board/device_tree.h"

#include "base/files.h"
#include "probe/sysroot.h"

struct strings device_tree_compatible(const char *root)
{
    struct strings compatible = {0};
    EACH_STRING (text, strings_in(read_file(sysroot_resolve(root, "sys/firmware/devicetree/base/compatible"),
                                            MEBIBYTE)))
        strings_add(&compatible, made_of(text, NAME_ALPHABET ",") ? text : NULL);
    return compatible;
}

const struct target *device_tree_board(struct rules *rules, struct strings compatible, const char *saved_as)
{
    struct strings names = shelf_names(&rules_shipped()->targets);
    EACH_ENTRY (own, rules->targets.own)
        strings_add(&names, own->key);
    EACH_STRING (wanted, compatible) {
        /* From the end, so that the user's rules win. */
        for (size_t i = names.count; i--;) {
            const struct record_entry *entry =
                layers_entry(shelf_layers(&rules->targets, names.at[i]), "device-tree");
            if (!entry || !is_one_of(wanted, strings_join(entry->values, " ")))
                continue;
            const struct target *board = rules_target(rules, names.at[i]);
            if (!strings_contain(board->lineage, saved_as))
                return board;
        }
    }
    return NULL;
}
