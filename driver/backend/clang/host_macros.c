/* nvcc preprocesses both sides with the host's flags, so that a type cannot differ between them. clang
   defines __OPTIMIZE__, __FAST_MATH__, __PIC__, _OPENMP and the like for each side by that side's own
   flags. */
#include "backend/clang/lowering.h"
#include "probe/cache.h"

/* Those that the GPU has values of its own for, whatever the flags. */
#define TARGET_MACROS "__BIGGEST_ALIGNMENT__ __GCC_DESTRUCTIVE_SIZE __GCC_CONSTRUCTIVE_SIZE"

static bool is_useless(const char *line)
{
    return is_one_of(after_prefix(line, "#define "),
                     "__FLT* __DBL* __LDBL* __INT* __UINT* __cpp_* __ATOMIC_*");
}

static struct table *macros_with(const struct compiler *clang, struct strings flags)
{
    struct strings argv = strings_concat(compiler_argv(clang, true), flags);
    APPEND(&argv, "-w", "-E", "-dM", "-x", "c++", "-");
    struct captured answer = probe_run(argv, "", &(struct probe_reader){.is_useless = is_useless});
    if (answer.status != 0)
        return NULL;
    struct table *macros = NULL;
    EACH_STRING (line, strings_split(answer.text, "\n")) {
        const char *name = after_prefix(line, "#define ");
        if (name && strchr(name, ' '))
            table_add(&macros, slice(name, strcspn(name, " ")), strchr(name, ' ') + 1);
    }
    return macros;
}

void add_host_macros(struct clang_flags *flags)
{
    /* clang itself tells the device side of the host's -m flags. */
    struct strings host_flags = {0};
    const char *previous = NULL;
    EACH_STRING (flag, flags->source) {
        if (equal(previous, "-Xarch_host")
                ? !starts_with(flag, "-m")
                : is_one_of(flag, "-fPIC -fpic -fPIE -fpie -fno-PI* -fno-pi* -fopenmp "
                                  "-fopenmp=* -fopenmp-version=* -fno-openmp"))
            strings_add(&host_flags, flag);
        previous = flag;
    }
    const struct compiler *clang = flags->context->compiler;
    struct table *host = macros_with(clang, host_flags);
    struct table *device = macros_with(clang, STRINGS("-fno-pic", flags->has_device_debug ? "-O0" : "-O3"));
    if (!host || !device)
        return;
    EACH_ENTRY (macro, device)
        if (!equal(macro->value, table_get(host, macro->key)) || is_one_of(macro->key, TARGET_MACROS))
            strings_add(&flags->device_source, format("-U%s", macro->key));
    EACH_ENTRY (macro, host)
        if (!equal(macro->value, table_get(device, macro->key)) || is_one_of(macro->key, TARGET_MACROS))
            strings_add(&flags->device_source, format("-D%s=%s", macro->key, (const char *)macro->value));
}
