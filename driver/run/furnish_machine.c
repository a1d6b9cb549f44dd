/* What a build finds when it asks which machine it is on. */
#include "run/furnishing.h"
#include "store/board_copy.h"

static const char *cpu_info(const struct cpu_model *model)
{
    UT_string *text = buffer_new();
    for (long i = 0; i < sysconf(_SC_NPROCESSORS_ONLN); i++)
        buffer_add(text,
                   format("processor\t: %ld\nmodel name\t: ARMv8 Processor rev 1 (v8l)\nBogoMIPS\t: 62.50\n"
                          "Features\t: %s\nCPU implementer\t: %s\nCPU architecture: 8\nCPU variant\t: 0x0\n"
                          "CPU part\t: %s\nCPU revision\t: 1\n\n",
                          i, strings_join(model->features, " "), model->implementer, model->part));
    return utstring_body(text);
}

static const UT_string *null_ended(struct strings texts)
{
    UT_string *bytes = buffer_new();
    EACH_STRING (text, texts)
        buffer_add_bytes(bytes, text, strlen(text) + 1);
    return bytes;
}

/* The copy's own, or else the first that each rule of its line lists. */
static struct strings compatible_strings(const struct context *context, const struct root *root)
{
    struct strings compatible = *root->path ? device_tree_compatible(root->path) : NO_STRINGS;
    if (!compatible.count)
        EACH_STRING (name, context->target->lineage) {
            const struct record_entry *entry =
                layers_entry(rule_set_layers(&context->rules->targets, name), "device-tree");
            if (entry && entry->values.count)
                strings_add(&compatible, replace_all(entry->values.at[0], "*", ""));
        }
    return compatible;
}

static const char *model_of(const struct context *context, const struct root *root)
{
    const char *own = read_text(sysroot_resolve(root->path, "/sys/firmware/devicetree/base/model"), MEBIBYTE);
    EACH_STRING (name, context->target->lineage)
        if (!own && rules_know(rules_shipped(), name)) {
            /* The first model of the family alone. */
            const char *family = rules_target(rules_shipped(), name)->description;
            own = format("NVIDIA %s", slice(family, strcspn(family, ",")));
        }
    return own ? own : context->target->name;
}

static void place(struct furnishing *furnishing, const char *folder, const char *path)
{
    if (path_exists(format("%s%s", folder, path)) && (!starts_with(path, "/sys/") || is_directory(path)))
        table_add(&furnishing->placed, path, (void *)format("%s%s", folder, path));
}

void furnish_machine(struct furnishing *furnishing, const struct context *context, const struct root *root)
{
    const struct cpu_model *model = cpu_model_of(context->target);
    const struct system *system = context->is_system_known ? context->systems : NULL;
    struct strings compatible = compatible_strings(context, root);
    struct tree machine = {0};
    if (model && model->part)
        tree_add_text(&machine, "proc/cpuinfo", cpu_info(model));
    if (compatible.count) {
        tree_add_bytes(&machine, "sys/firmware/devicetree/base/compatible", null_ended(compatible));
        tree_add_bytes(&machine, "sys/firmware/devicetree/base/model",
                       null_ended(STRINGS(model_of(context, root))));
        tree_add_link(&machine, "proc/device-tree", "../sys/firmware/devicetree/base");
    }
    const char *release = sysroot_resolve(root->path, "/etc/nv_tegra_release");
    int l4t = system && system->l4t.count ? version_parse(strings_last(system->l4t)) : 0;
    if (l4t && (!is_file(release) || is_empty_file(release)))
        tree_add_text(
            &machine, "etc/nv_tegra_release",
            format("# R%d (release), REVISION: %d.0, GCID: 0, BOARD: generic, EABI: aarch64, DATE: unknown\n",
                   VERSION_MAJOR(l4t), VERSION_MINOR(l4t)));
    const char *folder = tree_cached(machine, "machines");
    tree_add_link(&furnishing->files, base_name(MACHINE_FILES), path_inside(root, folder));
    EACH_STRING (path, STRINGS("/proc/cpuinfo", "/sys/firmware", "/etc/nv_tegra_release"))
        place(furnishing, folder, path);
    struct strings query = STRINGS(path_inside(root, own_path()), OWN_STEP_OPTION, "nvidia-smi",
                                   context->target->name, format("%d", context->target->gpu.number));
    furnish_command(furnishing, root, "nvidia-smi", query);
}
