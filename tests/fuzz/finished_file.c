/* An input is any file that --cross-check may meet. As text, it is also a wheel's name and its METADATA. */
#include "harness/harness.h"

#include "verify/check/check.h"
#include "verify/wheel.h"

void fuzz(const struct input *input)
{
    struct target target = {.name = "board", .triple = "aarch64-linux-gnu", .gpu.number = 87};
    target.platform = platform_of_triple(target.triple);
    struct system system = {.name = "system",
                            .description = "the system",
                            .symbol_versions = STRINGS("GLIBC_2.35", "GLIBCXX_3.4.30"),
                            .cuda = VERSION(12, 6),
                            .driver = VERSION(13, 2),
                            .cudnn = VERSION(9, 3),
                            .python = VERSION(3, 10)};
    struct context context = {.target = &target, .systems = &system};
    struct entries entries = {.search = search_new(&context)};
    struct wheel *wheel = wheel_named(first_line(input->text));
    wheel_read_metadata(wheel, input->text);
    struct space space = {.wheel = wheel};
    struct entry *own = entry_add(&entries, wheel->file);
    own->kind = WHEEL;
    own->provenance.at.space = &space;
    wheel_extra_with(wheel, "libcublas.so.12", &target, &system);
    wheel_brings(wheel, "libcudnn.so.9", &target, &system);

    fake_file_write(input->bytes, input->size);
    struct entry *member = entry_read(&entries, "m.so", FAKE_FILE);
    if (member) {
        member->package = own;
        member->provenance.at = (struct location){&space, "/m.so", member->provenance.at.file};
        table_add(&space.members, "/m.so", member->provenance.at.file);
    }
    entries_connect(&entries);
    EACH (const struct entry, entry, entries.all)
        EACH (const struct finding, finding, verdict_on(&context, entry).findings)
            require(*finding_text(finding) && (finding->weight != CAUSE || finding->fix),
                    "no text, or no fix");
}
