#include "check/check.h"

#include "probe/cache.h"

static UT_string *entry_of(const char *text, struct strings dependencies)
{
    UT_string *content = buffer_new();
    buffer_add(content, text);
    return cache_entry_encode("key", content, dependencies);
}

static const char *recalled(const char *key, const UT_string *entry)
{
    const UT_string *content = cache_entry_decode(key, entry);
    return content ? utstring_body(content) : NULL;
}

static void check_damage(void)
{
    UT_string *entry = entry_of("some content", STRINGS("absent"));
    for (size_t at = 0; at < utstring_len(entry); at++) {
        UT_string *start = buffer_new();
        buffer_add_bytes(start, utstring_body(entry), at);
        check_text(format("the first %zu bytes", at), recalled("key", start), NULL);

        unsigned char *byte = (unsigned char *)utstring_body(entry) + at;
        for (unsigned bit = 0; bit < 8; bit++) {
            *byte ^= 1U << bit;
            check_text(format("bit %u of byte %zu flipped", bit, at), recalled("key", entry), NULL);
            *byte ^= 1U << bit;
        }
    }
}

static void check_witnesses(void)
{
    create_file("compiler", "12.2");
    const UT_string *entry = entry_of("content", STRINGS("compiler"));
    check_text("an unchanged dependency", recalled("key", entry), "content");
    create_file("compiler", "12.3");
    check_text("a replaced dependency", recalled("key", entry), NULL);

    entry = entry_of("content", STRINGS("compiler", "features.h"));
    check_text("a dependency that is still absent", recalled("key", entry), "content");
    create_file("features.h", "");
    check_text("a dependency that has appeared", recalled("key", entry), NULL);
}

void run_checks(void)
{
    const UT_string *empty = entry_of("", (struct strings){0});
    check_text("empty content", recalled("key", empty), "");
    check_text("another key", recalled("ke", empty), NULL);
    check_damage();
    check_witnesses();
}
