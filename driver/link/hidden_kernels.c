#include "link/hidden_kernels.h"

#include "base/diag.h"
#include "cmdline/intent.h"
#include "link/link.h"
#include "probe/elf.h"
#include "probe/libraries.h"
#include "target/release.h"

struct need {
    const char *user;
    bool is_hidden; /* so no shared library can meet it */
    bool is_met;
};

struct search {
    struct table *needs;
    size_t unmet;
    struct table *reached;       /* the members of archives that the linker will take */
    const struct binary *binary; /* the one at hand */
    const char *kernel;          /* the first need that it turned out to hide */
};

static bool applies(const struct context *context, const struct invocation *invocation)
{
    return intent_phase(invocation) == PHASE_LINK && intent_links(invocation) && context->toolkit &&
           release_has(context->toolkit->version, HIDES_KERNELS) && !invocation_has(invocation, OPT_DRYRUN);
}

static bool is_users(const struct context *context, const struct binary *binary)
{
    return binary && !toolkit_owns_library(context->toolkit, library_name(binary->path));
}

static bool has_kernels(const struct binary *binary)
{
    EACH (const struct object, object, binary->objects)
        if (object->gpus)
            return true;
    return binary->is_shared && binary_shared_gpus(binary->path);
}

/* A plain name that is not hidden may be anyone's, and so may those of the C++ library. */
static void note_need(const struct symbol *symbol, void *state)
{
    struct search *search = state;
    bool may_be_kernel = symbol->is_hidden ? !equal(symbol->name, "__dso_handle")
                                           : starts_with(symbol->name, "_Z") &&
                                                 !is_one_of(symbol->name, "_ZS* _ZNS* _ZNKS* _ZT* _Zn* _Zd*");
    if (!symbol->is_defined && !symbol->is_weak && may_be_kernel && !table_has(search->needs, symbol->name))
        search->unmet +=
            table_add(&search->needs, format("%s", symbol->name),
                      BOXED(struct need, .user = search->binary->path, .is_hidden = symbol->is_hidden));
}

static void note_definition(const struct symbol *symbol, void *state)
{
    struct search *search = state;
    struct need *need = symbol->is_defined ? table_get(search->needs, symbol->name) : NULL;
    if (need && !need->is_met && !(need->is_hidden && search->binary->is_shared)) {
        need->is_met = true;
        search->unmet--;
    }
}

static bool read_needs(Elf *elf, const char *member, void *state)
{
    struct search *search = state;
    if (!member || table_has(search->reached, format("%s(%s)", search->binary->path, member)))
        elf_each_symbol(elf, note_need, search);
    return true;
}

static bool read_definitions(Elf *elf, const char *member, void *search)
{
    (void)member;
    elf_each_symbol(elf, note_definition, search);
    return true;
}

/* Each kernel and variable is registered with the runtime by its name, which outlasts stripping. */
static bool read_registered_names(Elf *elf, const char *member, void *state)
{
    (void)member;
    struct search *search = state;
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         !search->kernel && (section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header);) {
        const char *name = elf_strptr(elf, names, header.sh_name);
        const Elf_Data *data = is_one_of(name, ".rodata*") ? elf_rawdata(section, NULL) : NULL;
        const char *text = data ? data->d_buf : NULL;
        const char *limit = text ? text + data->d_size : NULL;
        for (const char *end; text && !search->kernel && (end = memchr(text, 0, (size_t)(limit - text)));
             text = end + 1) {
            const struct need *need = end > text ? table_get(search->needs, text) : NULL;
            search->kernel = need && !need->is_met ? format("%s", text) : NULL;
        }
    }
    return !search->kernel;
}

static void warn_of(const struct search *search, const struct binary *binary)
{
    const struct need *need = table_get(search->needs, search->kernel);
    warn("%s uses %s of %s, which CUDA 13 and later hide from it; %s", need->user, search->kernel,
         binary->path,
         binary->is_shared
             ? "compile both with -device-entity-has-hidden-visibility=false (and "
               "-static-global-template-stub=false for a template), and link both with -cudart shared"
             : "compile both with -static-global-template-stub=false, or with -rdc=true");
}

void check_hidden_kernels(const struct context *context, struct invocation *invocation)
{
    const struct link_file *files = applies(context, invocation) ? invocation->link->files : NULL;
    bool has_any = false;
    EACH (const struct link_file, file, files)
        has_any = has_any || (is_users(context, file->binary) && has_kernels(file->binary));
    struct search search = {0};
    EACH (const struct link_file, file, has_any ? files : NULL) {
        if (!is_users(context, search.binary = file->binary) || file->binary->is_shared)
            continue;
        if (file->binary->is_archive && !search.reached)
            search.reached = link_reached(invocation->link);
        elf_visit(file->binary->path, read_needs, &search);
    }
    EACH (const struct link_file, file, files)
        if (search.unmet && is_users(context, search.binary = file->binary))
            elf_visit(file->binary->path, read_definitions, &search);
    EACH (const struct link_file, file, files)
        if (search.unmet && !search.kernel && is_users(context, file->binary) && has_kernels(file->binary))
            elf_visit((search.binary = file->binary)->path, read_registered_names, &search);
    if (search.kernel)
        warn_of(&search, search.binary);
}

bool hidden_kernels_need_objects(const struct context *context, const struct invocation *invocation)
{
    EACH (const struct link_file, file, applies(context, invocation) ? invocation->link->files : NULL)
        if (is_users(context, file->binary) && file->binary->is_shared && has_kernels(file->binary))
            return true;
    return false;
}
