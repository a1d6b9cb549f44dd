/* What the target's CPU and operating system ask of a command. */
#include "passes/passes.h"

/* nvcc asks q++ about itself with none of the host flags, so it must be told which compiler they choose. */
static void adopt_qnx_variant(struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        const char *variant = item_flag_value(item, "-V", true);
        if (!variant || !*variant)
            continue;
        invocation_note(invocation, "the host flag -V%s becomes --qpp-config", variant);
        item_become(item, OPT_QPP_CONFIG, variant);
    }
}

void rewrite_system(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;
    if (target->platform.os == OS_QNX)
        adopt_qnx_variant(invocation);
    if (target->qpp_config && !invocation_has(invocation, OPT_QPP_CONFIG)) {
        invocation_note(invocation, "--qpp-config %s: from the rule for %s", target->qpp_config,
                        target->name);
        invocation_add(invocation, OPT_QPP_CONFIG, target->qpp_config);
    }
    EACH_ITEM (item, invocation) {
        bool is_absent = item->id == OPT_LIBRARY && strings_contain(target->absent_libraries, item->value);
        if (is_absent || (target->platform.os == OS_QNX && item_is_flag(item, "-pthread")))
            INVOCATION_DROP(invocation, item, "%s%s is left out: on %s it is part of libc",
                            is_absent ? "-l" : "", item->value, target->name);
    }
}

void rewrite_system_link(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;
    if (invocation_has(invocation, OPT_RUN) &&
        target->platform.cpu->machine != build_platform().cpu->machine &&
        target->platform.cpu->machine != EM_386)
        fail("-run cannot start a program for %s on this machine"
             "\n  fix: leave it out, and run the program on the target or under %s",
             target->name, target->platform.cpu->qemu);
    if (context->route == ROUTE_HOST)
        return;
    EACH_STRING (name, target->system_libraries) {
        invocation_note(invocation, "-l%s: CUDA needs it on %s", name, target->name);
        invocation_add(invocation, OPT_LIBRARY, name);
    }
    if (target->platform.os == OS_MUSL && context->uses_cuda)
        warn("NVIDIA's CUDA runtime needs glibc, so on %s this runs only under a glibc compatibility layer",
             target->name);
}

/* -m32 and -m64 follow the target. */
void rewrite_machine_size(const struct context *context, struct invocation *invocation)
{
    const struct cpu *cpu = context->target->platform.cpu;
    const struct item *odd_size = invocation_find_trait(invocation, GCC_ODD_LAYOUT);
    if (odd_size && context->route != ROUTE_HOST)
        fail("%s gives the host a data layout that no GPU shares\n  fix: remove it", odd_size->value);
    intent_bits(invocation); /* refuses a bad --machine */

    bool is_stated = cpu->bits == 64;
    EACH_ITEM (item, invocation) {
        bool is_host_flag = item_is_flag(item, "-m32 -m64");
        if (!is_host_flag && !item_is(item, OPT_MACHINE, OPT_M32, OPT_M64))
            continue;
        const char *bits = is_host_flag  ? item->value + 2
                           : item->value ? item->value
                                         : item->option->short_name + 2;
        /* nvcc knows which compilers take the flag; of ours, only x86-64's is sure to. */
        if (leading_number(bits) == cpu->bits && (!is_host_flag || cpu->machine == EM_X86_64)) {
            is_stated = true;
            continue;
        }
        INVOCATION_DROP(invocation, item, "-m%s is left out: %s is %d-bit %s", bits, context->target->name,
                        cpu->bits, cpu->name);
    }
    if (!is_stated && context->route != ROUTE_HOST) {
        invocation_note(invocation, "-m32: %s is 32-bit", context->target->name);
        invocation_add(invocation, OPT_M32, NULL);
    }
}

static void set_old_option(const struct context *context, struct invocation *invocation, enum option_id id,
                           const char *value)
{
    const char *name = nvcc_options[id].short_name;
    const struct toolkit *toolkit = context->toolkit;
    bool is_known = toolkit && (toolkit->options ? toolkit_has_option(toolkit, name)
                                                 : release_has(toolkit->version, MUST_BE_TOLD_OF_ARM) &&
                                                       id == OPT_TARGET_CPU);
    if (!is_known || !value) {
        if (invocation_has(invocation, id))
            invocation_note(invocation, "%s is left out: the host compiler tells this nvcc the target", name);
        invocation_remove_all(invocation, id);
    } else if (!equal(invocation_value(invocation, id), value)) {
        invocation_note(invocation, "%s=%s: this toolkit must be told the target", name, value);
        invocation_set(invocation, id, value);
    }
}

/* Toolkits before CUDA 7 must be told of an ARM target, and later ones reject the options that do so. */
void rewrite_old_options(const struct context *context, struct invocation *invocation)
{
    struct platform platform = context->target->platform;
    const char *cpu = platform.cpu->machine == EM_ARM ? "ARM" : NULL;
    const char *system = platform.os == OS_ANDROID ? "Android" : "Linux";
    set_old_option(context, invocation, OPT_TARGET_CPU, cpu);
    set_old_option(context, invocation, OPT_TARGET_OS, cpu ? system : NULL);
    set_old_option(context, invocation, OPT_CPU_ARCH, NULL);
}

/* On 32-bit x86, nvcc compiles everything with -malign-double, as the GPU aligns a double to 8 bytes. That
   also moves the members of libc's structs, such as stat, so only CUDA sources get it. */
void rewrite_double_alignment(const struct context *context, struct invocation *invocation)
{
    if (invocation_has(invocation, OPT_NO_ALIGN_DOUBLE) || invocation_find_flag(invocation, "-malign-double"))
        return;
    bool has_cuda = intent_inputs(invocation) & ROLE_CUDA;
    bool has_plain = intent_inputs(invocation) & (ROLE_C | ROLE_CXX);
    if (has_plain) {
        invocation_note(invocation, "--no-align-double: C and C++ sources keep the layout of libc's structs");
        invocation_add(invocation, OPT_NO_ALIGN_DOUBLE, NULL)->hidden_from = ROLE_CUDA;
    }
    EACH (const struct link_file, file, invocation->link->files)
        if (file->item->id == OPT_INPUT && file->objects)
            *(file->objects->gpus ? &has_cuda : &has_plain) = true;
    if (has_cuda && has_plain)
        warn("on %s, CUDA sources align double and long long to 8 bytes, and C and C++ sources to 4"
             "\n  fix: give such members of the structs that they share alignas(8)",
             context->target->name);
}
