#include "check/check.h"

void run_checks(void)
{
    /* At every length, so that both a block with room and a full one are met. */
    struct strings list = {0};
    for (int length = 0; length < 40; length++) {
        const char *before = bracketed(list);
        struct strings first = list;
        struct strings second = list;
        strings_add(&first, "first");
        strings_add(&second, "second");
        check_text("the original", bracketed(list), before);
        check_text("a copy", bracketed(first), format("%s<first>", before));
        check_text("another copy", bracketed(second), format("%s<second>", before));
        list = length % 3 ? first : second;
    }

    list = STRINGS("a", NULL, "b", "c");
    struct strings head = {list.at, 1};
    strings_add(&head, "x");
    check_text("a slice", bracketed(head), "<a><x>");
    check_text("its tail", bracketed(strings_concat(strings_after(list, 1), head)), "<b><c><a><x>");
    EACH_STRING (text, list)
        strings_add(&list, text);
    check_text("grown during a walk", bracketed(list), "<a><b><c><a><b><c>");
}
