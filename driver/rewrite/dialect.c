/* -std in the forms that gcc takes, for a command that may mix C, C++ and CUDA. */
#include "base/version.h"
#include "rewrite/passes.h"

/* c++17 for gnu++1z. */
static const char *standard_name(const char *dialect)
{
    static const char *const drafts[][2] = {{"98", "03"}, {"0x", "11"}, {"1y", "14"},
                                            {"1z", "17"}, {"2a", "20"}, {"2b", "23"}};
    const char *year = is_one_of(dialect, "c++* gnu++*") ? after_marker(dialect, "++") : NULL;
    for (size_t i = 0; i < COUNT(drafts); i++)
        year = equal(year, drafts[i][0]) ? drafts[i][1] : year;
    return year ? format("c++%s", year) : dialect;
}

static void respell_for_nvcc(struct invocation *invocation, struct item *option)
{
    const char *given = option->value;
    if (equal(standard_name(given), given))
        return;
    invocation_note(invocation, "-std=%s: nvcc knows it as %s", given, standard_name(given));
    item_become(option, OPT_STD, standard_name(given));
    /* Host flags follow nvcc's own -std, so the extensions stay on. */
    if (starts_with(given, "gnu"))
        invocation_insert(invocation, option, OPT_HOST_FLAG, format("-std=%s", given))->hidden_from = ROLE_C;
}

void rewrite_dialect(const struct context *context, struct invocation *invocation)
{
    const char *host_dialect = NULL;
    EACH_ITEM (item, invocation) {
        if (!item_is_flag(item, "-std=* --std=*"))
            continue;
        bool is_cxx = strchr(item->value, '+') != NULL;
        item->hidden_from = is_cxx ? ROLE_C : ROLE_CXX | ROLE_CUDA | ROLE_LINK;
        host_dialect = is_cxx ? after_marker(item->value, "=") : host_dialect;
    }
    if (context->route != ROUTE_NVCC)
        return;
    struct item *option = invocation_find(invocation, OPT_STD);
    EACH_ITEM (item, invocation)
        if (item->id == OPT_STD && item != option && !equal(standard_name(item->value), item->value))
            invocation_remove(invocation, item);
    bool is_for_host = option && !(intent_inputs(invocation) & ROLE_CUDA) &&
                       !strings_contain(context->toolkit->standards, standard_name(option->value));
    if (is_for_host) {
        invocation_note(invocation, "-std=%s goes to the host compiler: this nvcc does not know it",
                        option->value);
        item_become(option, OPT_HOST_FLAG, format("-std=%s", option->value));
        option->hidden_from = ROLE_C;
    } else if (option) {
        respell_for_nvcc(invocation, option);
    } else if (host_dialect &&
               !equal(standard_name(host_dialect), format("c++%d", context->compiler->standard)) &&
               intent_inputs(invocation) & ROLE_CUDA) {
        invocation_note(invocation,
                        "-std=%s: nvcc's front end must read the dialect that the host flags select",
                        standard_name(host_dialect));
        invocation_add(invocation, OPT_STD, standard_name(host_dialect));
    }
    /* Its help may leave out one that it takes. */
    const char *standard = invocation_value(invocation, OPT_STD);
    if (standard && context->toolkit->standards.count &&
        !strings_contain(context->toolkit->standards, standard))
        strings_add(&invocation->advice,
                    format("CUDA %s lists no %s, only %s; name a newer toolkit with --cross-cuda, or use "
                           "--cross-backend=clang",
                           version_text(context->toolkit->version), standard,
                           strings_join(context->toolkit->standards, ", ")));
}
