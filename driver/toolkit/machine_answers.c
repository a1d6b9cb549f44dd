/* Builds ask uname, lsb_release and nvidia-smi what they are for. These answer as the target would. */
#include "toolkit/jobs.h"

static const char *uname_script(const struct toolkit_directory *directory)
{
    const char *cpu = directory->target->platform.cpu->name;
    return format("#!/bin/sh\n" NOTICE "case \"$*\" in\n-m | -p | -i) echo %s && exit ;;\nesac\n"
                  "answer=$(%s \"$@\") && echo \"$answer\" | sed 's/%s/%s/g'\n",
                  cpu, is_program("/usr/bin/uname") ? "/usr/bin/uname" : "/bin/uname",
                  build_platform().cpu->name, cpu);
}

static const char lsb_release_body[] = "flags=\n"
                                       "for word; do\n"
                                       "    case $word in\n"
                                       "    --all | --id | --description | --release | --codename | --short) "
                                       "flags=$flags$(printf %.3s \"$word\") ;;\n"
                                       "    --*) ;;\n"
                                       "    *) flags=$flags$word ;;\n"
                                       "    esac\n"
                                       "done\n"
                                       "field() {\n"
                                       "    case $flags in *[a$1]*) ;; *) return 0 ;; esac\n"
                                       "    case $flags in *s*) ;; *) printf '%s:\\t' \"$2\" ;; esac\n"
                                       "    printf '%s\\n' \"$3\"\n"
                                       "}\n";

static const char *lsb_field(char flag, const char *title, const char *value)
{
    return format("field %c %s %s\n", flag, shell_quoted(title),
                  shell_quoted(value && *value ? value : "n/a"));
}

static const char *lsb_release_script(const struct context *context)
{
    const struct system *system = context->is_system_known ? context->systems : NULL;
    const char *os = context->sysroot ? sysroot_os_release(context->sysroot) : NULL;
    os = os ? os : system && system->os_release.count ? system->os_release.at[0] : "";
    const char *release = os + strcspn(os, DIGITS);
    const char *name = slice(os, (size_t)(release - os));
    name = equal(name, "rhel") ? "RedHatEnterprise" : *name ? format("%c%s", *name & ~' ', name + 1) : "";
    return format("#!/bin/sh\n" NOTICE "%s%s%s%s%s", lsb_release_body, lsb_field('i', "Distributor ID", name),
                  lsb_field('d', "Description", trimmed(format("%s %s", name, release))),
                  lsb_field('r', "Release", release),
                  lsb_field('c', "Codename", system ? system->codename : NULL));
}

void export_machine_scripts(struct tree *tree, struct toolkit_directory *directory)
{
    tree_add_script(tree, "configure-bin/uname", uname_script(directory));
    if (directory->context->is_cross || directory->target->gpu.number)
        add_front(tree, directory, EXEC_FOLDER "/nvidia-smi", "nvidia-smi", NO_STRINGS);
    if (!directory->context->is_cross)
        return;
    tree_add_link(tree, EXEC_FOLDER "/uname", "../configure-bin/uname");
    tree_add_script(tree, EXEC_FOLDER "/arch",
                    format("#!/bin/sh\n" NOTICE "echo %s\n", directory->target->platform.cpu->name));
    tree_add_script(tree, EXEC_FOLDER "/lsb_release", lsb_release_script(directory->context));
}

static const char *answer_for(const struct target *target, const char *field)
{
    if (equal(field, "compute_cap"))
        return format("%d.%d", target->gpu.number / 10, target->gpu.number % 10);
    if (is_one_of(field, "name gpu_name"))
        return target->name;
    return equal(field, "index") ? "0" : equal(field, "count") ? "1" : "[N/A]";
}

/* nvidia-smi under --cross-exec. Build scripts ask it which GPU to compile for, and that is the target's. */
int answer_gpu_query(const struct target *target, struct strings arguments)
{
    if (!target->gpu.number)
        fail("the build asks nvidia-smi for its GPU, and the target %s has none"
             "\n  fix: choose a board with --cross-target, or tell the build its GPU architecture",
             target->name);
    struct strings fields = strings_split(option_value(arguments, NULL, "--query-gpu"), ", ");
    if (!fields.count) {
        if (arguments.count && !is_one_of(arguments.at[0], "-L --list-gpus"))
            fail("in a cross build, nvidia-smi describes the GPU of %s, and knows only -L and --query-gpu"
                 "\n  fix: run this machine's by its full path",
                 target->name);
        printf("GPU 0: %s\n", target->name);
        return 0;
    }
    if (!strings_contain(strings_split(option_value(arguments, NULL, "--format"), ", "), "noheader"))
        puts(strings_join(fields, ", "));
    struct strings answers = {0};
    EACH_STRING (field, fields)
        strings_add(&answers, answer_for(target, field));
    puts(strings_join(answers, ", "));
    return 0;
}
