/* An input is any file that --cross-check may meet. As text, it is also a wheel's name and its METADATA. */
#include "harness/harness.h"

#include "verify/check/check.h"
#include "verify/layout/cubins.h"

static void judge_with(judge *const *judges, struct inspection inspection)
{
    struct verdict verdict = verdict_by(judges, inspection);
    require(verdict_has(verdict, CAUSE) == (verdict.excluded != NULL), "a cause does not exclude its system");
    EACH (const struct finding, finding, verdict.findings)
        require(*finding_text(finding) && (finding->weight != CAUSE || finding->fix), "no text, or no fix");
}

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
    struct provenance provenance = {.name = input->text, .wheel = first_line(input->text), .path = FAKE_FILE};
    metadata_read(input->text, &provenance);
    struct inspection inspection = {.context = &context, .provenance = &provenance};
    judge_with((judge *const[]){judge_wheel_tags, judge_module_name, NULL}, inspection);

    fake_file_write(input->bytes, input->size);
    inspection.object = binary_read_finished(FAKE_FILE, cubin_unpacked)->objects;
    if (inspection.object)
        judge_with((judge *const[]){CODE_JUDGES, NULL}, inspection);
}
