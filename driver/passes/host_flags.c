/* Flags for the host compiler that nvcc must know of too. */
#include "passes/passes.h"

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

/* -std in the forms that gcc takes, for a command that may mix C, C++ and CUDA. */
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
                    format("CUDA %s lists no %s, only %s"
                           "\n  fix: name a newer toolkit with --cross-cuda, or use --cross-backend=clang",
                           version_text(context->toolkit->version), standard,
                           strings_join(context->toolkit->standards, ", ")));
}

static void convert(struct invocation *invocation, struct item *item, enum option_id id, const char *value)
{
    invocation_note(invocation, "the host flag %s becomes nvcc's %s, which sees the real source", item->value,
                    nvcc_options[id].short_name);
    item_become(item, id, value);
    intent_settle(invocation);
}

static void convert_flag(struct invocation *invocation, struct item *item)
{
    static const enum option_id plain[] = {OPT_M, OPT_MM, OPT_MD, OPT_MMD, OPT_MP};
    static const enum option_id with_value[] = {OPT_MF, OPT_MT, OPT_PRE_INCLUDE};
    for (size_t i = 0; i < COUNT(plain); i++)
        if (item_is_flag(item, nvcc_options[plain[i]].short_name))
            convert(invocation, item, plain[i], NULL);
    for (size_t i = 0; i < COUNT(with_value); i++) {
        const char *value = item_flag_value(item, nvcc_options[with_value[i]].short_name, true);
        if (value && *value != '-')
            convert(invocation, item, with_value[i], value);
    }
}

/* -Wp,-MD,FILE and whatever follows it become the host flags that they stand for. */
static void unpack_preprocessor_list(struct invocation *invocation, struct item *item)
{
    struct strings words = strings_split(item->value, ",");
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.at[i];
        bool is_ours = starts_with(word, "-M");
        struct item *flag =
            invocation_insert(invocation, item, OPT_HOST_FLAG, is_ours ? word : format("-Wp,%s", word));
        if (is_one_of(word, "-MD -MMD") && i + 1 < words.count)
            flag = invocation_insert(invocation, item, OPT_HOST_FLAG, word = "-MF");
        if (is_one_of(word, "-MF -MT -MQ") && i + 1 < words.count)
            flag->argument = words.at[++i];
    }
    invocation_remove(invocation, item);
}

/* -MQ is -MT with make's special characters quoted, and gcc adds up the targets of both. */
static void merge_targets(struct invocation *invocation)
{
    struct strings targets = {0};
    EACH_ITEM (item, invocation) {
        const char *quoted = item_flag_value(item, "-MQ", true);
        if (!quoted && item->id != OPT_MT)
            continue;
        strings_add(&targets, quoted ? escaped(replace_all(quoted, "$", "$$"), " #") : item->value);
        invocation_remove(invocation, item);
    }
    invocation_note(invocation, "-MQ becomes nvcc's -MT, with the name quoted for make");
    invocation_add(invocation, OPT_MT, strings_join(targets, " "));
}

/* Given to the host compiler, -MD and the like describe nvcc's temporary files, and -include is read twice.
   nvcc has options of its own for them. */
void rewrite_dependency_flags(const struct context *context, struct invocation *invocation)
{
    if (!(intent_inputs(invocation) & ROLE_CUDA) && !invocation_find_flag(invocation, "-MQ*"))
        return;
    if (context->route == ROUTE_NVCC && invocation_find_flag(invocation, "-MG"))
        fail("nvcc must read every header of a CUDA source, so -MG cannot work"
             "\n  fix: generate the headers first");
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-Wp,-M*"))
            unpack_preprocessor_list(invocation, item);
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-M* -include*"))
            convert_flag(invocation, item);
    if (invocation_find_flag(invocation, "-MQ*"))
        merge_targets(invocation);
}

static const struct {
    const char *enabling, *disabling, *option;
} shared[] = {
    /* libstdc++ uses the first two as soon as the preprocessor says that they are on. */
    {"-fchar8_t", "-fno-char8_t", "--char8_t"},
    {"-fconcepts -fconcepts-ts", "-fno-concepts", "--concepts"},
    {"-fshort-enums", "-fno-short-enums", "--short_enums"},
    {"-funsigned-bitfields -fno-signed-bitfields", "-fsigned-bitfields -fno-unsigned-bitfields",
     "--unsigned_bit_fields"},
};

static void tell_device(struct invocation *invocation, const struct item *flag, const char *option)
{
    invocation_note(invocation, "-Xcudafe %s: device code must agree with the host's %s", option,
                    flag->value);
    invocation_add(invocation, OPT_XCUDAFE, option);
}

/* cudafe++ would answer --pack_alignment with pragmas in places where gcc rejects them, so it gets a
   pragma. */
static void pack_structs(struct invocation *invocation, const struct item *flag)
{
    const char *given = after_marker(flag->value, "=");
    int alignment = given ? leading_number(given) : 1;
    const char *header = file_cached("headers", "pack.h", format("#pragma pack(%d)\n", alignment));
    invocation_add(invocation, OPT_XCUDAFE, format("--preinclude=%s", header));
    invocation_add(invocation, OPT_XCICC, format("--pack_alignment=%d", alignment));
    if (!given) /* gcc would say that it has no use for the pragma */
        invocation_add(invocation, OPT_HOST_FLAG, "-Wno-pragmas");
    invocation_note(invocation, "--pack_alignment and pack.h: device code must agree with the host's %s",
                    flag->value);
}

/* The last of `names`, if it is one of `enabling`. */
static const struct item *in_force(const struct invocation *invocation, const char *enabling,
                                   const char *disabling)
{
    const struct item *last = invocation_find_flag(invocation, format("%s %s", enabling, disabling));
    return last && is_one_of(last->value, enabling) ? last : NULL;
}

/* nvcc gives host flags to the host alone, so one that changes a type would leave the two sides at odds. */
void rewrite_abi_flags(const struct context *context, struct invocation *invocation)
{
    static const char signs[] = "-fsigned-char -fno-unsigned-char";
    static const char unsigns[] = "-funsigned-char -fno-signed-char";
    const struct item *flag = in_force(invocation, "-fshort-wchar", "-fno-short-wchar");
    flag = flag ? flag : in_force(invocation, "-mms-bitfields", "-mno-ms-bitfields");
    flag = flag ? flag : invocation_find_flag(invocation, "-mlong-double-64 -mstructure-size-boundary=*");
    if (flag)
        fail("%s changes the layout of types on the host, and nvcc cannot do the same on the device"
             "\n  fix: remove it for CUDA sources, or use --cross-backend=clang",
             flag->value);

    bool is_unsigned = context->compiler->has_unsigned_char;
    if ((flag = is_unsigned ? in_force(invocation, signs, unsigns) : in_force(invocation, unsigns, signs)))
        tell_device(invocation, flag, is_unsigned ? "--signed_chars" : "--unsigned_chars");
    for (size_t i = 0; i < COUNT(shared); i++)
        if ((flag = in_force(invocation, shared[i].enabling, shared[i].disabling)))
            tell_device(invocation, flag, shared[i].option);
    if ((flag = in_force(invocation, "-fpack-struct -fpack-struct=*", "-fno-pack-struct")))
        pack_structs(invocation, flag);
}
