/* Every CUDA library of a link is the target's own, or an import library, or the link is refused. */
#include "passes/cuda_library.h"
#include "passes/passes.h"

struct library_link {
    const struct context *context;
    struct invocation *invocation;
    bool is_device_link;
    struct tree front; /* what must be found before anything in the command's own -L */
    struct table *settled;
};

static bool is_other_release(const struct context *context, const char *name, const char *path)
{
    if (!is_toolkit_library(name) || is_driver_library(name))
        return false;
    const char *soname = binary_soname(path);
    if (!soname)
        return !release_suits(context->toolkit->version, cuda_runtime_in(directory_of(path)).version);
    if (is_jetsons_libjpeg(path))
        return false;
    const char *own = toolkit_shared_library(context->toolkit, name);
    return own && binary_soname(own) && !equal(soname, binary_soname(own));
}

static bool is_other_cpu(const struct context *context, const char *path)
{
    return binary_is_foreign(path, context->target->platform.cpu);
}

static void warn_of_release(struct library_link *link, const char *path)
{
    invocation_warn(link->invocation,
                    "%s is from another CUDA release, so that of CUDA %s is linked in its place", path,
                    version_text(link->context->toolkit->version));
}

static void refuse_missing(const struct library_link *link, const char *name, bool is_static,
                           const char *rejected)
{
    const struct context *context = link->context;
    struct strings searched = strings_concat(link->invocation->link->directories, context->cuda.searched);
    bool can_import = context->is_cross && can_import_libraries(context);
    refuse(context->settings.allow, CHECK_LIBRARY,
           "cannot find -l%s for %s (%s, CUDA %s)\n  note: it is not in %s%s%s\n  fix: %s", name,
           context->target->name, context->target->platform.cpu->name,
           version_text(context->toolkit->version), strings_join(searched, ", "),
           rejected ? format("\n  note: %s is for another CPU or CUDA release", rejected) : "",
           can_import && (is_static || ends_with(name, "_static"))
               ? "\n  note: a static library cannot be replaced by an import library"
               : "",
           cuda_libraries_advice(context, name));
}

static bool is_usable(const struct context *context, const char *name, const char *path)
{
    return path && !is_other_cpu(context, path) && !is_other_release(context, name, path);
}

static bool is_available(const struct library_link *link, const char *name)
{
    return is_usable(link->context, name, library_in(link->invocation->link->directories, name, false)) ||
           cuda_library_find(link->context, name, false).real;
}

/* Whether the linker would take that very file with no help from the front directory. */
static bool is_in_reach(const struct context *context, struct cuda_library library, const char *file)
{
    if (context->cuda.gathered && !ends_with(file, ".import.so"))
        return true;
    return library.real && equal(base_name(library.real), file) &&
           strings_contain(context->cuda.directories, directory_of(library.real));
}

static void note_import(struct library_link *link, struct cuda_library library)
{
    if (!library.model)
        return;
    const char *soname =
        binary_soname(library.model) ? binary_soname(library.model) : base_name(library.model);
    strings_add(&link->invocation->link->imported, soname);
    invocation_note(link->invocation, "%s is an import library: there is no real one for %s here", soname,
                    link->context->target->name);
}

/* Links `library`, ahead of the `rejected` file, if any, that the linker would have taken. */
static void put_first(struct library_link *link, struct cuda_library library, const char *rejected,
                      struct item *item)
{
    const char *file = cuda_library_file_name(library);
    if (item && ends_with(file, ".import.so"))
        item_become(item, OPT_LIBRARY, format(":%s", file));
    if (!table_add(&link->settled, file, NULL))
        return;
    if (rejected && !is_other_cpu(link->context, rejected))
        warn_of_release(link, rejected);
    note_import(link, library);
    if (rejected || !is_in_reach(link->context, library, file))
        cuda_library_add(&link->front, link->context, library);
}

static void provide(struct library_link *link, const char *name, bool is_static, struct item *item);

static bool provide_successors(struct library_link *link, bool is_static, struct item *item)
{
    struct strings names = {0};
    if (!item || !library_successors(link->context, link->invocation, item->value, &names))
        return false;
    item_touch(item);
    EACH_STRING (name, names)
        provide(link, name, is_static, invocation_insert(link->invocation, item, OPT_LIBRARY, name));
    invocation_remove(link->invocation, item);
    return true;
}

/* The first of these is taken: the command's own file, the target's, an import library, the system's, its
   successors. `item` is the -l that asks for it, or null if nvcc adds it. */
static void provide(struct library_link *link, const char *name, bool is_static, struct item *item)
{
    const struct context *context = link->context;
    const char *own = library_in(link->invocation->link->directories, name, is_static);
    if (is_usable(context, name, own))
        return;
    struct cuda_library library = cuda_library_find(context, name, is_static || link->is_device_link);
    if (library.real || library.model) {
        put_first(link, library, own, item);
    } else if (link->is_device_link) {
        /* nvlink reads only archives, and the host link will look again. */
        if (item && context->is_cross)
            invocation_remove(link->invocation, item);
    } else {
        const char *installed = installed_library(context, name, is_static);
        if ((own || !installed || is_other_cpu(context, installed)) &&
            !provide_successors(link, is_static, item) &&
            (context->is_cross || !invocation_has(link->invocation, OPT_DRYRUN)))
            refuse_missing(link, name, is_static, own);
    }
}

/* Build systems name CUDA's libraries by their paths on this machine. */
static void provide_for_file(struct library_link *link, struct link_file *file)
{
    const struct context *context = link->context;
    struct item *item = file->item;
    const char *path = item->id == OPT_INPUT ? item->value
                       : file->binary        ? file->binary->path
                                             : file->skipped;
    const char *name = item_library(item);
    if (!toolkit_owns_library(context->toolkit, name))
        return;
    bool is_missing = !path || !path_exists(path);
    bool is_wrong = !is_missing && (is_other_cpu(context, path) || is_other_release(context, name, path));
    bool is_misplaced = is_missing &&
                        (context->is_cross || library_absent_in(context->toolkit->version, name)) &&
                        (!path || toolkit_around(directory_of(path)));
    if (!is_wrong && !is_misplaced)
        return;
    if (!is_missing && !is_other_cpu(context, path))
        warn_of_release(link, path);
    else
        invocation_note(link->invocation, "%s becomes -l%s, to find the library of %s", item->value, name,
                        context->target->name);
    bool is_static = ends_with(item->value, ".a");
    item_become(item, OPT_LIBRARY, name);
    if (!equal(name, "cudadevrt"))
        provide(link, name, is_static, item);
}

/* Only the linker can tell whether a source that is compiled now, or an LTO object, calls the runtime. A
   program that does not must not come to need it. */
static void offer_shared_runtime(struct library_link *link)
{
    struct cuda_library library = cuda_library_find(link->context, "cudart", false);
    bool can_link = (library.real || library.model) && !intent_is_static(link->invocation);
    invocation_add(link->invocation, OPT_CUDART, can_link ? "shared" : "none");
    invocation_note(
        link->invocation,
        can_link
            ? "-cudart=shared: there is no static runtime, and the shared one is linked only if it is called"
            : "-cudart=none: nothing shows a use of CUDA, and there is no runtime to link");
    if (!can_link)
        return;
    note_import(link, library);
    struct tree runtime = {0};
    cuda_library_add(&runtime, link->context, library);
    tree_add_tree(&link->front, "offered", runtime);
    tree_add_text(&link->front, "libcudart.so",
                  format("INPUT(AS_NEEDED(offered/%s))\n", cuda_library_file_name(library)));
}

static void provide_runtime(struct library_link *link)
{
    const struct context *context = link->context;
    const char *choice = invocation_value(link->invocation, OPT_CUDART);
    bool is_static_link = intent_is_static(link->invocation);
    if (link->is_device_link || equal(choice, "none"))
        return;
    if (!release_has(context->toolkit->version, HAS_STATIC_RUNTIME)) {
        provide(link, "cudart", false, NULL);
        return;
    }
    bool has_no_default = !choice && !is_available(link, "cudart_static");
    bool is_optional = !choice && !context->uses_cuda;
    /* The stub of a device link calls the runtime, and needs the startup files. */
    if (is_optional && (context->is_cross || has_no_default ||
                        invocation_find_flag(link->invocation, "-nostdlib -nostartfiles -nodefaultlibs"))) {
        invocation_note(link->invocation, "-nodlink: nothing shows a use of CUDA");
        invocation_set(link->invocation, OPT_NO_DEVICE_LINK, NULL);
    }
    if (!has_no_default || (is_static_link && !is_optional)) {
        provide(link, equal(choice, "shared") ? "cudart" : "cudart_static", is_static_link, NULL);
        return;
    }
    EACH_STRING (name, runtime_system_libraries(context))
        invocation_add(link->invocation, OPT_LIBRARY, name);
    if (is_optional) {
        offer_shared_runtime(link);
        return;
    }
    invocation_add(link->invocation, OPT_CUDART, "shared");
    if (is_available(link, "cudart"))
        invocation_warn(link->invocation, "linking the shared CUDA runtime: %s has no libcudart_static.a",
                        context->target->name);
    provide(link, "cudart", false, NULL);
}

/* nvcc links it always. Code that really uses it is caught at the device link. */
static void provide_device_runtime(struct library_link *link)
{
    struct invocation *invocation = link->invocation;
    if (is_available(link, "cudadevrt")) {
        provide(link, "cudadevrt", true, NULL);
        return;
    }
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LIBRARY && equal(item->value, "cudadevrt"))
            invocation_remove(invocation, item);
    invocation_note(invocation, "linking without libcudadevrt.a: there is none for %s",
                    link->context->target->name);
    /* Under -dlto nvlink insists on one, and leaves it out again if nothing calls it. */
    const char *shown =
        invocation_has(invocation, OPT_DLTO, OPT_LTO) ? device_runtime_for_nvlink(link->context) : NULL;
    if (shown) {
        invocation_add(invocation, OPT_XNVLINK, "-L");
        invocation_add(invocation, OPT_XNVLINK, shown)->is_path = true;
        invocation_note(invocation, "-Xnvlink -L%s: -dlto needs a device runtime, if only to leave it out",
                        shown);
    }
    if (!shown && toolkit_has_option(link->context->toolkit, "--cudadevrt"))
        invocation_set(invocation, OPT_CUDADEVRT, "none");
    else
        tree_add_text(&link->front, "libcudadevrt.a", EMPTY_ARCHIVE);
}

static void add_front_directory(const struct context *context, struct invocation *invocation,
                                struct tree tree)
{
    const char *front = tree_cached(tree, "libraries");
    struct item *first;
    LL_SEARCH_SCALAR(invocation->items, first, id, OPT_LIBRARY_PATH);
    /* A -L given to the host compiler would come first whatever we do, so those are spelt again. */
    EACH_ITEM (item, invocation)
        if (item->id == OPT_LIBRARY_PATH)
            item_touch(item);
    invocation_insert(invocation, first, OPT_LIBRARY_PATH, front);
    invocation_note(invocation, "-L%s: links and import libraries made for %s", front, context->target->name);
}

/* Those of a sysroot's system come with the sysroot, behind the links that correct them. */
static void add_target_directories(const struct context *context, struct invocation *invocation)
{
    struct strings wanted = {0};
    bool are_all_known = !context->is_cross;
    EACH_STRING (directory, context->cuda.directories)
        if (!strings_contain(sysroot_link_directories(context), directory)) {
            strings_add(&wanted, directory);
            are_all_known &= is_one_of_files(directory, context->cuda.nvcc_directories) ||
                             toolkit_profile_names(context->toolkit, directory);
        }
    if (are_all_known)
        return;
    EACH_STRING (directory, wanted) {
        invocation_add(invocation, OPT_LIBRARY_PATH, directory);
        invocation_note(invocation, "-L%s: the CUDA libraries of %s", directory, context->target->name);
    }
}

void rewrite_cuda_libraries(const struct context *context, struct invocation *invocation)
{
    if (intent_inputs(invocation) & ROLE_UNKNOWN)
        return;
    struct library_link link = {
        .context = context,
        .invocation = invocation,
        .is_device_link = invocation->phase == PHASE_DEVICE_LINK,
    };
    EACH (struct link_file, file, invocation->link->files) {
        const char *name = file->item->value;
        if (file->item->id == OPT_INPUT || *name == ':')
            provide_for_file(&link, file);
        else if (!equal(name, "cudadevrt") && toolkit_owns_library(context->toolkit, name))
            provide(&link, name, file->is_static, file->item);
    }
    if (context->route != ROUTE_HOST) {
        provide_runtime(&link);
        provide_device_runtime(&link);
    }
    if (link.front.entries)
        add_front_directory(context, invocation, link.front);
    if (!context->cuda.gathered)
        add_target_directories(context, invocation);
}
