/* Flags that are kept from CUDA sources, and stay in force for the others. */
#include "passes/passes.h"
#include "probe/cache.h"

#define C_WARNINGS                                                                                           \
    "strict-prototypes missing-prototypes implicit implicit-function-declaration implicit-int "              \
    "nested-externs old-style-definition old-style-declaration declaration-after-statement "                 \
    "bad-function-cast pointer-sign c++-compat int-conversion incompatible-pointer-types "                   \
    "discarded-qualifiers jump-misses-init traditional override-init missing-parameter-type "                \
    "pointer-to-int-cast"

/* The roles to hide the flag from. */
static unsigned harmed_by(unsigned traits, enum route route, enum phase phase)
{
    /* Each object defines fatbinData in assembly, and those collide when merged. The final link needs it. */
    if (traits & GCC_LTO)
        return phase == PHASE_DEVICE_LINK ? ROLE_CUDA | ROLE_LINK : ROLE_CUDA;
    if (traits & GCC_REJECTS_STUBS)
        return route == ROUTE_NVCC ? ROLE_CUDA | ROLE_LINK : ROLE_LINK;
    return traits & GCC_CHANGES_CPP && route == ROUTE_NVCC && phase != PHASE_PREPROCESS ? ROLE_CUDA : 0;
}

/* What the host compiler sees of a CUDA source is C++ that nvcc generated. Flags that no release's generated
   code can bear are kept from it, and stay in force for other sources. */
void rewrite_generated_code_flags(const struct context *context, struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    struct strings hidden = {0};
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_HOST_FLAG)
            continue;
        unsigned roles = harmed_by(item->traits, context->route, phase);
        if (roles & ROLE_CUDA)
            strings_add_once(&hidden, item->value);
        if (context->route == ROUTE_NVCC && is_one_of(gcc_warning_name(item->value), C_WARNINGS))
            roles = ROLE_CUDA | ROLE_LINK;
        item->hidden_from |= roles;
    }
    if (hidden.count && intent_inputs(invocation) & ROLE_CUDA)
        invocation_warn(invocation,
                        "not applying %s to CUDA sources: the code generated for them cannot bear it",
                        strings_join(hidden, " "));
}

/* Both were found by compiling a clean kernel with every warning of gcc and clang. The first are groups, or
   are about line markers, and trip in every release. The others depend on the release and the host
   compiler. */
#define ALWAYS_TRIPPED                                                                                       \
    "pedantic system-headers everything gnu gnu-line-marker reserved-identifier reserved-id-macro"
#define SOMETIMES_TRIPPED                                                                                    \
    "old-style-cast undef redundant-decls redundant-tags zero-as-null-pointer-constant useless-cast "        \
    "missing-declarations sign-promo long-long arith-conversion conditionally-supported namespaces "         \
    "templates unused-macros"

static const char clean_source[] = "static __device__ int offset;\n"
                                   "static __global__ void set(int *p) { *p = offset; }\n"
                                   "template <class T> __global__ void clear(T *p) { *p = T(); }\n"
                                   "int main() { int i; set<<<1, 1>>>(&i); clear<<<1, 1>>>(&i); }\n";

/* Whether the warning is on and an error, once all flags are read. */
static bool is_fatal(const struct invocation *invocation, const char *name)
{
    bool is_pedantic = equal(name, "pedantic");
    const struct item *last = invocation_find_flag(
        invocation,
        replace_all(is_pedantic ? "-W@ -Werror=@ -Wno-@ -@* --@*" : "-W@ -Werror=@ -Wno-@", "@", name));
    if (!last || starts_with(last->value, "-Wno-") || invocation_has(invocation, OPT_NO_WARNINGS) ||
        invocation_find_flag(invocation, "-w"))
        return false;
    const struct item *level =
        invocation_find_flag(invocation, format("-Werror=%s -Wno-error=%s%s", name, name,
                                                is_pedantic ? " -pedantic-errors --pedantic-errors" : ""));
    level = level ? level : invocation_find_flag(invocation, "-Werror -Wno-error");
    return level ? !starts_with(level->value, "-Wno-") : intent_makes_warnings_errors(invocation);
}

/* The warnings that a compile of the blameless source sets off; null if that cannot be told. */
static const char *tripped_in_trial(const struct context *context, const struct invocation *invocation)
{
    struct settings settings = context->settings;
    settings.target = settings.target ? settings.target : context->target->name;
    settings.launcher = NULL;
    const char *standard = invocation_value(invocation, OPT_STD);
    struct strings words = settings_words(&settings);
    APPEND(&words, "-ccbin", context->compiler->path, "-allow-unsupported-compiler",
           intent_is_relocatable(invocation) ? "-dc" : "-c", standard ? format("-std=%s", standard) : NULL);
    EACH_ITEM (item, invocation)
        if (item->id == OPT_SYSTEM_INCLUDE && same_file(item->value, context->cuda.include))
            APPEND(&words, "-isystem", context->cuda.include);
    EACH_STRING (name, strings_split(SOMETIMES_TRIPPED, " "))
        APPEND(&words, "-Xcompiler", format("-W%s", name), "-Xcompiler", format("-Wno-error=%s", name));

    const char *key = format("warnings\n%s\n%s", context->toolkit->nvcc, shell_words(words));
    const char *recalled = cache_get_text(key);
    if (recalled)
        return recalled;
    APPEND(&words, scratch_file("blameless.cu", clean_source), "-o", scratch_path("blameless.o"));
    struct captured trial = command_capture_own(words);
    if (trial.status != 0)
        return NULL;
    UT_string *tripped = buffer_new();
    EACH_STRING (name, strings_split(SOMETIMES_TRIPPED, " "))
        buffer_add(tripped, strstr(trial.text, format("[-W%s]", name)) ? format("%s ", name) : "");
    return cache_put_text(key, utstring_body(tripped),
                          STRINGS(context->toolkit->nvcc, context->compiler->path));
}

static bool trips(const struct context *context, const struct invocation *invocation, const char *name)
{
    const char *tripped = is_one_of(name, ALWAYS_TRIPPED) ? NULL : tripped_in_trial(context, invocation);
    return !tripped || is_one_of(name, tripped);
}

/* A warning that is an error, and that CUDA's own headers or generated code set off, is kept from CUDA
   sources. */
void rewrite_generated_code_warnings(const struct context *context, struct invocation *invocation)
{
    bool generates = context->route == ROUTE_NVCC && intent_inputs(invocation) & ROLE_CUDA &&
                     invocation->phase > PHASE_PREPROCESS;
    struct strings hidden = {0};
    EACH_ITEM (item, invocation) {
        const char *name = item->id == OPT_HOST_FLAG ? gcc_warning_name(item->value) : NULL;
        if (!is_one_of(name, ALWAYS_TRIPPED " " SOMETIMES_TRIPPED) || !is_fatal(invocation, name))
            continue;
        /* A link compiles nothing but nvcc's own stub. */
        item->hidden_from |= ROLE_LINK;
        if (generates && trips(context, invocation, name)) {
            item->hidden_from |= ROLE_CUDA;
            strings_add_once(&hidden, item->value);
        }
    }
    if (hidden.count)
        invocation_warn(invocation,
                        "not applying %s to CUDA sources: it would make errors of CUDA's own code",
                        strings_join(hidden, " "));
}

static bool asks_for_checks(const struct item *item)
{
    const char *macro = item->id == OPT_DEFINE ? item->value : item_flag_value(item, "-D", true);
    if (item_is_flag(item, "-Wp,*"))
        macro = after_marker(item->value, ",-D");
    return is_one_of(macro, "_FORTIFY_SOURCE _FORTIFY_SOURCE=*") && !ends_with(macro, "=0");
}

/* bionic's _FORTIFY_SOURCE overloads functions by an attribute of clang's, which older front ends ignore:
   they then find open() ambiguous, and bcopy() defined twice. The NDK's build files always set it. */
void rewrite_fortify(const struct context *context, struct invocation *invocation)
{
    int version = context->toolkit->version;
    if (context->target->platform.os != OS_ANDROID || !context->compiler->is_clang ||
        release_has(version, OVERLOADS_BY_OBJECT_SIZE))
        return;
    bool is_hidden = false;
    EACH_ITEM (item, invocation)
        if (asks_for_checks(item)) {
            item->hidden_from |= ROLE_CUDA;
            is_hidden = true;
        }
    if (is_hidden)
        invocation_warn(invocation,
                        "not applying _FORTIFY_SOURCE to CUDA sources: nvcc %s cannot read bionic's checks"
                        "\n  fix: --cross-backend=clang keeps them",
                        version_text(version));
}
