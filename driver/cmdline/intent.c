#include "cmdline/intent.h"

#include "cmdline/prefix_map.h"

/* Each option that ends a command early, in the order of the phases, and how its output is named. */
static const struct stop {
    enum option_id id;
    enum phase phase;
    const char *suffix; /* null for standard output, or if we cannot tell */
    const char *host_flag;
} stops[] = {
    {OPT_M, PHASE_DEPENDENCIES, NULL, NULL},
    {OPT_MM, PHASE_DEPENDENCIES, NULL, NULL},
    {OPT_PREPROCESS, PHASE_PREPROCESS, NULL, NULL},
    {OPT_HOST_FLAG, PHASE_SYNTAX_ONLY, NULL, "-fsyntax-only"},
    {OPT_CUDA, PHASE_CUDA, ".cu.cpp.ii", NULL},
    {OPT_PTX, PHASE_PTX, ".ptx", NULL},
    {OPT_LTOIR, PHASE_PTX, ".ltoir", NULL},
    {OPT_OPTIX_IR, PHASE_PTX, ".optixir", NULL},
    {OPT_TILEBC, PHASE_PTX, ".tilebc", NULL},
    {OPT_UNKNOWN_PHASE, PHASE_CUBIN, NULL, NULL},
    {OPT_TILECUBIN, PHASE_CUBIN, ".tile.cubin", NULL},
    {OPT_CUBIN, PHASE_CUBIN, ".cubin", NULL},
    {OPT_TILEFATBIN, PHASE_FATBIN, ".tile.fatbin", NULL},
    {OPT_FATBIN, PHASE_FATBIN, ".fatbin", NULL},
    {OPT_HOST_FLAG, PHASE_ASSEMBLY, ".s", "-S"},
    {OPT_COMPILE, PHASE_COMPILE, ".o", NULL},
    {OPT_DC, PHASE_COMPILE, ".o", NULL},
    {OPT_DW, PHASE_COMPILE, ".o", NULL},
    {OPT_DLINK, PHASE_DEVICE_LINK, ".o", NULL},
    {OPT_LIB, PHASE_ARCHIVE, ".a", NULL},
    {OPT_LINK, PHASE_LINK, ".out", NULL},
};

static const struct stop *first_stop(const struct invocation *invocation)
{
    const struct stop *first = &stops[COUNT(stops) - 1];
    EACH_ITEM (item, invocation) {
        bool may_stop = !item->value || item->id == OPT_HOST_FLAG || item->id == OPT_UNKNOWN_PHASE;
        for (const struct stop *stop = stops; may_stop && stop < first; stop++)
            if (stop->id == item->id && (!stop->host_flag || equal(item->value, stop->host_flag)))
                first = stop;
    }
    return first;
}

void intent_settle(struct invocation *invocation)
{
    enum phase earliest = first_stop(invocation)->phase;
    /* With -dlink, these choose the form of the linked code. */
    bool is_form = earliest >= PHASE_PTX && earliest <= PHASE_FATBIN && invocation_has(invocation, OPT_DLINK);
    invocation->phase = is_form ? PHASE_DEVICE_LINK : earliest;
}

void intent_stop_at(struct invocation *invocation, enum option_id id)
{
    invocation_add(invocation, id, NULL);
    intent_settle(invocation);
}

unsigned intent_inputs(const struct invocation *invocation)
{
    unsigned roles = 0;
    EACH_ITEM (item, invocation)
        if (item->id == OPT_INPUT)
            roles |= item->role;
    return roles;
}

bool intent_links(const struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    return (phase == PHASE_LINK || phase == PHASE_DEVICE_LINK) && !intent_asks_compiler(invocation);
}

bool intent_switch(const struct invocation *invocation, enum option_id id, bool otherwise)
{
    const char *value = invocation_value(invocation, id);
    if (value && !is_one_of(value, "true false"))
        fail("%s takes true or false, not '%s'", nvcc_options[id].short_name, value);
    return value ? equal(value, "true") : otherwise;
}

bool intent_is_relocatable(const struct invocation *invocation)
{
    bool is_implied = invocation_has(invocation, OPT_DC, OPT_DLINK);
    return intent_switch(invocation, OPT_RDC, is_implied);
}

bool intent_is_static(const struct invocation *invocation)
{
    return invocation_find_trait(invocation, GCC_STATIC) != NULL;
}

bool intent_is_reproducible(const struct invocation *invocation)
{
    bool is_asked = environment("SOURCE_DATE_EPOCH") || invocation_has(invocation, OPT_RANDOM_SEED) ||
                    invocation_find_trait(invocation, GCC_REPRODUCIBLE);
    /* Caches and build systems read a dry run, and some replay it after our temporary files are gone. */
    return is_asked && invocation->phase >= PHASE_CUDA && !invocation_has(invocation, OPT_DRYRUN, OPT_CLEAN);
}

bool intent_asks_compiler(const struct invocation *invocation)
{
    if (invocation_find_trait(invocation, GCC_QUERY))
        return true;
    /* -v and -Wl,--version, with nothing to build */
    return !intent_inputs(invocation) && !invocation_has(invocation, OPT_LIBRARY) &&
           invocation_has(invocation, OPT_VERBOSE, OPT_LINKER_FLAG);
}

bool intent_needs_nvcc(const struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (item->option && item->option->host.treatment == TREAT_NEEDS_NVCC)
            return true;
    return false;
}

bool intent_makes_warnings_errors(const struct invocation *invocation)
{
    return strstr(strings_join(invocation_values(invocation, OPT_WERROR), ","), "all-warnings");
}

int intent_bits(const struct invocation *invocation)
{
    int bits = 0;
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_MACHINE && !is_one_of(item->value, "32 64"))
            fail("--machine takes 32 or 64, not '%s'", item->value);
        if (item->id == OPT_MACHINE)
            bits = leading_number(item->value);
        else if (item_is(item, OPT_M32, OPT_M64))
            bits = item->id == OPT_M32 ? 32 : 64;
    }
    /* Build systems add nvcc's -m64 unasked; a host flag is the user's own word. */
    const struct item *flag = invocation_find_flag(invocation, "-m32 -m64");
    return flag && bits != 32 ? leading_number(flag->value + 2) : bits;
}

const char *intent_default_output(const struct invocation *invocation, const char *name)
{
    const char *directory = invocation_value(invocation, OPT_ODIR);
    return directory ? format("%s/%s", directory, name) : name;
}

const char *intent_output(const struct invocation *invocation, const char *source)
{
    const char *given = invocation_value(invocation, OPT_OUTPUT);
    if (given)
        return equal(given, "-") ? NULL : given;
    enum phase phase = invocation->phase;
    const char *stem = phase == PHASE_DEVICE_LINK         ? "a_dlink"
                       : phase > PHASE_COMPILE || !source ? "a"
                                                          : without_suffix(base_name(source));
    const char *suffix = first_stop(invocation)->suffix;
    if (is_one_of(suffix, ".cubin .fatbin") && invocation_has(invocation, OPT_TILE_ONLY))
        suffix = format(".tile%s", suffix);
    return suffix ? intent_default_output(invocation, format("%s%s", stem, suffix)) : NULL;
}

const char *intent_dependency_file(const struct invocation *invocation, const char *source)
{
    if (!invocation_has(invocation, OPT_MD, OPT_MMD))
        return NULL;
    if (invocation_has(invocation, OPT_MF))
        return invocation_value(invocation, OPT_MF);
    const char *output = intent_output(invocation, source);
    return format("%s.d", without_suffix(output ? output : base_name(source ? source : "a")));
}
