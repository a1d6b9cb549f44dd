/* --cross-toolkit: stores the choices in a toolkit directory, and puts that in place atomically. */
#include "cmdline/options_file.h"
#include "passes/cuda_library.h"
#include "resolve/resolve.h"
#include "toolkit/jobs.h"

#define MANIFEST_FILE "libexec/contents"

/* They leave open what a rule or a fetch may change. */
static struct strings renewal_options(const struct context *context, struct strings nvcc_words)
{
    struct settings settings = *context->given;
    settings.toolkit = settings.on = NULL;
    settings.target = context->settings.target;
    settings.cuda = is_fetched(context->toolkit->tree.root) ? NULL : context->toolkit->tree.root;
    return strings_concat(settings_words(&settings), nvcc_words);
}

const struct choices *choices_made(const struct context *context, struct strings nvcc_words)
{
    struct settings settings = context->settings;
    /* Once env.sh is in force, CUDA_HOME leads to this very directory. */
    settings.cuda = context->toolkit->tree.root;
    settings.on = NULL;
    const char *command =
        format("nvcc-cross %s", shell_words(strings_concat(settings_words(&settings), nvcc_words)));
    settings.backend = context->route == ROUTE_CLANG ? "clang" : "nvcc";
    struct strings sources = context->sources;
    struct system *systems = NULL;
    EACH (const struct system, system, context->systems) {
        struct system *copy = NEW(struct system);
        *copy = system_for_builds(system);
        LL_APPEND(systems, copy);
    }
    return BOXED(struct choices, .format = CHOICES_FORMAT, .command = command, .nvcc = context->toolkit->nvcc,
                 .nvcc_stamp = toolkit_stamp(context->toolkit), .compiler = context->compiler->path,
                 .compiler_launcher = context->compiler->launcher, .settings = settings,
                 .fetched = context->fetched,
                 .named_target = settings.target && strchr(settings.target, '@') ? settings.target : NULL,
                 .system = context->is_system_known ? context->systems->name : NULL, .sources = sources,
                 .sources_stamp = sources.count ? sources_stamp(sources) : NULL,
                 .renewal = settings.job == JOB_EXEC && sources.count ? renewal_options(context, nvcc_words)
                                                                      : NO_STRINGS,
                 .target = target_for_builds(context->target), .systems = systems);
}

static void set_time_from(const char *identity, const char *file)
{
    uint64_t hash = fingerprint(identity, strlen(identity));
    struct timespec time = {(time_t)(1000000000 + hash % 500000000), (long)((hash >> 32) % 1000000000)};
    utimensat(AT_FDCWD, file, (struct timespec[]){time, time}, 0);
}

/* Trees that were configured with formats 1 to 3 name these, so a directory that has them keeps them. */
static void carry_over_old_programs(struct tree *tree, const struct toolkit_directory *directory)
{
    EACH_STRING (name, directory_names(format("%s/libexec/compilers", directory->path)))
        tree_add_link(tree, format("libexec/compilers/%s", name),
                      strstr(name, "++") ? "../../bin/c++" : "../../bin/cc");
    if (is_file(format("%s/libexec/is-foreign", directory->path)))
        add_front(tree, directory, "libexec/is-foreign", "is-foreign", NO_STRINGS);
}

/* Lists what we wrote, so that a later run can tell it from what the user put there. */
static void add_manifest(struct tree *tree)
{
    struct strings paths = STRINGS(MANIFEST_FILE);
    EACH_ENTRY (entry, tree->entries)
        strings_add(&paths, entry->key);
    tree_add_text(tree, MANIFEST_FILE, options_text_join(paths));
}

static void check_only_ours(const char *root, const char *folder, struct table *ours)
{
    EACH_STRING (name, directory_names(format("%s/%s", root, folder))) {
        const char *inner = format("%s%s", folder, name);
        const char *path = format("%s/%s", root, inner);
        if (is_directory(path) && !link_target(path))
            check_only_ours(root, format("%s/", inner), ours);
        else if (!table_has(ours, inner))
            fail("%s holds %s, which is not ours and would be lost"
                 "\n  fix: move it out, or name another directory",
                 root, inner);
    }
}

static void check_replaceable(const char *path)
{
    if (!path_exists(path) || (is_directory(path) && !directory_names(path).count))
        return;
    const char *manifest = format("%s/" MANIFEST_FILE, path);
    if (!is_file(manifest))
        fail("%s exists and was not written by --cross-toolkit"
             "\n  fix: name a new or empty directory",
             path);
    struct table *ours = NULL;
    EACH_STRING (entry, options_file_read(manifest, FROM_OPTIONS_FILE, 0, NEW(struct file_budget)))
        table_add(&ours, entry, NULL);
    check_only_ours(path, "", ours);
}

/* Objects and build trees depend on the directory's files, and need not be made again for the same
   choices. */
static void keep_times(struct tree tree, const char *old, const char *staged)
{
    EACH_ENTRY (entry, tree.entries) {
        struct stat status;
        if (lstat(format("%s/%s", old, entry->key), &status) == 0 && S_ISREG(status.st_mode) &&
            (equal(entry->key, CHOICES_FILE) || tree_entry_is_written(entry, old)))
            utimensat(AT_FDCWD, format("%s/%s", staged, entry->key),
                      (struct timespec[]){status.st_atim, status.st_mtim}, 0);
    }
}

static void install(struct tree tree, const struct front *front)
{
    check_replaceable(front->directory);
    const char *path = real_path(front->directory);
    hold_signals();
    const char *staging =
        make_directories(directory_of(path), 0777) ? mkdtemp((char *)format("%s.XXXXXX", path)) : NULL;
    if (staging)
        cleanup_directory(staging);
    const char *staged = format("%s/new", staging ? staging : path);
    if (!staging || !tree_write(tree, staged, 0))
        fail("cannot write beside %s: %s\n  fix: name a directory that you can write to", path,
             strerror(errno));
    EACH_STRING (compiler, paths_under(staged, STRINGS("bin/nvcc", "bin/cc", "bin/c++")))
        set_time_from(front->identity, compiler);
    if (path_exists(identity_file(front)))
        keep_times(tree, path, staged);
    if (!replace_directory(path, staged))
        fail("cannot write %s: %s", path, strerror(errno));
    remove_tree(staging);
}

void resolve_toolkit_directory(struct context *context, struct strings nvcc_words)
{
    struct invocation *invocation = context_parse(context, nvcc_words);
    EACH_ITEM (item, invocation)
        if (!item_is(item, OPT_CCBIN, OPT_ALLOW_UNSUPPORTED))
            fail("%s stores only -ccbin and -allow-unsupported-compiler, not %s"
                 "\n  fix: give flags to the build, or as host-flags in a rule",
                 context->settings.exec.count ? "--cross-exec" : "--cross-toolkit",
                 item->origin->words.count ? item->origin->words.at[0] : item->value);
    /* It must suit any command, so it is resolved for one that compiles CUDA. */
    invocation_add(invocation, OPT_INPUT, "any.cu")->role = ROLE_CUDA;
    intent_stop_at(invocation, OPT_COMPILE);
    resolve(context, invocation);
}

const struct toolkit_directory *provide_toolkit_directory(const struct context *context,
                                                          const struct choices *choices)
{
    const char *path = context->settings.toolkit;
    if (strpbrk(path, "\"'`$;,:\\\n"))
        fail("build systems cannot quote the path %s"
             "\n  fix: name a directory without quotes, backslashes or any of $ ; , :",
             path);
    EACH_STRING (used, STRINGS(context->compiler->path, context->settings.cuda_libs))
        if (is_within(real_path(used), real_path(path)))
            fail("%s is inside %s, which is about to be replaced\n  fix: name the real one", used, path);

    const char *identity =
        fingerprint_text(format("%s\n%s\n%s\n" NVCC_CROSS_VERSION, path, choices_identity_text(choices),
                                compiler_text(context->compiler)));
    struct tree tree = {0};
    const struct toolkit_directory *directory = toolkit_directory_describe(&tree, context, choices, identity);
    carry_over_old_programs(&tree, directory);
    add_manifest(&tree);
    /* A build may be running in it. */
    if (context->settings.exec.count && tree_is_written(tree, path))
        return directory;
    install(tree, &directory->front);

    if (!context->cuda.runtime_directory)
        warn("there are no CUDA libraries for %s here, so %s\n  fix: %s", context->target->name,
             can_import_libraries(context)
                 ? "programs link against import libraries and need the shared runtime on the target"
                 : "only objects can be built",
             cuda_libraries_advice(context, "cudart"));
    return directory;
}

int write_toolkit_directory(const struct command_line *line)
{
    struct context *context = context_open(line);
    resolve_toolkit_directory(context, line->words);
    provide_toolkit_directory(context, choices_made(context, line->words));
    return 0;
}

int migrate_toolkit_directory(struct strings arguments)
{
    const struct choices *old = choices_read(arguments.at[0]);
    if (!old)
        fail("%s is no toolkit directory", arguments.at[0]);
    struct choices *choices = COPY(struct choices, old);
    struct context *context = BOXED(struct context, .toolkit = choices_toolkit(choices));
    context_load_choices(context, choices);
    context->toolkit = toolkit_with(context->toolkit, choices->fetched.libraries);
    context->nvcc = context->toolkit->nvcc;
    context->settings.toolkit = choices->directory;
    choices->format = CHOICES_FORMAT;
    resolve_toolkit_directory(context, NO_STRINGS);
    provide_toolkit_directory(context, choices);
    return 0;
}
