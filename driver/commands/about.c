#include "commands/commands.h"
#include "target/rules.h"

static const char usage[] = "usage: nvcc-cross [--cross-target=NAME] [nvcc's options and files]\n";

int print_usage(void)
{
    fprintf(stderr,
            "%s--cross-help describes our options, --cross-list the targets, and --help nvcc's options.\n",
            usage);
    return 1;
}

int print_help(void)
{
    printf("%s\n"
           "Rewrites an nvcc command line for one target, and runs nvcc or clang++.\n"
           "Everything that does not start with --cross- belongs to nvcc.\n\n"
           "%s\n"
           "Run as NAME-nvcc-cross, it builds for the target NAME. See nvcc-cross(1).\n",
           usage, settings_help());
    return 0;
}

int print_version(void)
{
    puts("nvcc-cross " NVCC_CROSS_VERSION);
    return 0;
}

int list_targets(const struct settings *settings)
{
    struct rules *rules = rules_load(settings->rules);
    struct strings names = rules_names(rules);
    for (int are_boards = 0; are_boards < 2; are_boards++)
        EACH_STRING (name, names) {
            const struct target *target = rules_target(rules, name);
            const char *range = target_cuda_range(target);
            if ((target->gpu.number != 0) == are_boards)
                printf("%-22s %-8s %-7s %s%s\n", name, target->platform.cpu->name,
                       are_boards ? gpu_name(target->gpu) : "any",
                       target->description ? target->description : platform_text(target->platform),
                       *range ? format(" (%s)", range) : "");
        }
    EACH (const struct system, system, systems_of(&rules->systems, NULL))
        printf("@%-21s %s (%s)%s%s\n", system->name, system->description, system_facts(system),
               system->boards.count ? " for " : "", strings_join(system->boards, ", "));
    return 0;
}
