/* Lists and removes the boards that --cross-from copied. */
#include "board/folder.h"
#include "commands/commands.h"
#include "store/places.h"
#include "store/store.h"

#include <stdio.h>

bool list_boards(void)
{
    struct strings saved = saved_names();
    struct strings names = saved_folder_names();
    EACH_STRING (name, names)
        printf("%s: %s\n  %-10s %s\n", name,
               strings_contain(saved, name) ? "a copy of a board" : "an unfinished copy of a board", "folder",
               saved_folder(name));
    return names.count != 0;
}

bool remove_board(const char *name)
{
    if (!strings_contain(saved_folder_names(), name))
        return false;
    store_lock();
    /* A board that was upgraded has a record for each system that it has had. */
    EACH_STRING (target, store_targets())
        if (equal(target_without_system(target), name))
            store_remove(target);
    folder_remove(name);
    printf("Removed %s, its copy of the board, and the parts that no other target has.\n", name);
    return true;
}
