/* Which files, arguments and variables go to the board with a program. */
#include "run/board.h"
#include "target/catalogue.h"
#include "verify/supply.h"
#include "verify/verdict.h"

/* Of data, besides programs and libraries. */
#define LARGEST_CARGO ((uint64_t)4096 * MEBIBYTE)
enum { MOST_FILES = 100000 };

#define BUILD_FILES                                                                                          \
    "*.o *.obj *.a *.lo *.la *.d *.gch *.pch *.rlib *.rmeta *.ninja *.pyc __pycache__ CMakeFiles "           \
    "CMakeCache.txt "                                                                                        \
    "compile_commands.json Testing meson-private meson-logs meson-info node_modules"
#define SECRETS "id_rsa* id_dsa* id_ecdsa* id_ed25519* *.env netrc credentials.json secrets.*"
/* These mean something only here. */
#define LOCAL_VARIABLES                                                                                      \
    "_ PATH PWD OLDPWD SHLVL HOME USER SHELL TMPDIR MAKE* MFLAGS NVCC_CROSS_* QEMU_* LD_PRELOAD "            \
    "LD_LIBRARY_PATH "                                                                                       \
    "HOSTTYPE MACHTYPE SSL_CERT_* CARGO_HOME RUSTUP_* CUDA_HOME CUDA_PATH"
/* These are sent although the user had them anyway. */
#define PROGRAMS_VARIABLES                                                                                   \
    "CUDA_LAUNCH_BLOCKING CUDA_MODULE_LOADING CUDA_FORCE_PTX_JIT GTEST_* RUST_BACKTRACE RUST_LOG "           \
    "RUST_TEST_* OMP_*"

struct loading {
    const struct context *context;
    struct cargo *cargo;
    struct table *folders; /* that were walked, by their real paths */
    uint64_t size;
};

const char *environment_baseline(void)
{
    struct strings hashes = {0};
    for (char **entry = environ; *entry; entry++)
        strings_add(&hashes, slice(fingerprint_text(*entry), 8));
    return strings_join(hashes, ",");
}

/* The folders above the project may be hidden ones. */
static bool is_hidden(const struct cargo *cargo, const char *path)
{
    const char *common = cargo->directory;
    while (!is_within(path, common))
        common = directory_of(common);
    return strstr(path + strlen(common) - equal(common, "/"), "/.") != NULL;
}

static bool is_of_system(const struct cargo *cargo, const char *path)
{
    return !is_within(path, cargo->directory) &&
           is_one_of(format("%s/", path), "// /bin/* /boot/* /dev/* /etc/* /lib/* /lib64/* /opt/* /proc/* "
                                          "/run/* /sbin/* /sys/* /usr/* /var/*");
}

/* Its files are not a project's. */
static bool is_too_wide(const char *folder)
{
    const char *home = environment("HOME");
    return is_one_of(folder, "/ /tmp /var/tmp /home /mnt /media /usr /opt /etc") ||
           (home && is_within(real_path(home), folder));
}

static bool may_be_sent(const struct cargo *cargo, const char *path)
{
    const char *real = real_path(path);
    return !is_hidden(cargo, path) && !is_hidden(cargo, real) && !is_of_system(cargo, real) &&
           !matches_any(base_name(real), strings_split(SECRETS, " "));
}

static void add_folder(struct loading *loading, const char *folder);

static bool add_data(const char *path, const struct stat *status, void *state)
{
    struct loading *loading = state;
    struct cargo *cargo = loading->cargo;
    static struct strings left_out;
    left_out = left_out.count ? left_out : strings_split(".* " BUILD_FILES " " SECRETS, " ");
    struct stat behind = *status;
    if (matches_any(base_name(path), left_out) ||
        (S_ISLNK(status->st_mode) && (stat(path, &behind) != 0 || !may_be_sent(cargo, path))))
        return false;
    if (S_ISLNK(status->st_mode) && S_ISDIR(behind.st_mode) && !is_within(cargo->directory, real_path(path)))
        add_folder(loading, path);
    if (S_ISDIR(behind.st_mode)) {
        bool is_taken = access(path, R_OK | X_OK) == 0 && !is_file(format("%s/CACHEDIR.TAG", path)) &&
                        !is_file(format("%s/pyvenv.cfg", path));
        table_add(&cargo->files, is_taken ? format("%s/", path) : NULL, NULL);
        return is_taken;
    }
    const struct cpu *cpu = behind.st_mode & S_IXUSR || strstr(path, ".so") ? binary_cpu(path) : NULL;
    if (!S_ISREG(behind.st_mode) || (cpu && cpu != loading->context->target->platform.cpu) ||
        access(path, R_OK) != 0)
        return false;
    table_add(&cargo->files, path, NULL);
    loading->size += cpu ? 0 : (uint64_t)behind.st_size;
    if (loading->size > LARGEST_CARGO || HASH_COUNT(cargo->files) > MOST_FILES)
        fail("the data to send to the board pass the limit of %s or %d files, at %s"
             "\n  fix: run the program in a smaller folder, and name its files in its arguments",
             size_text(LARGEST_CARGO), MOST_FILES, printable(path));
    return true;
}

static void add_folder(struct loading *loading, const char *folder)
{
    if (!is_too_wide(real_path(folder)) && table_add(&loading->folders, real_path(folder), NULL))
        walk_tree(folder, add_data, loading);
}

static bool is_in_tree(const struct cargo *cargo, const char *path)
{
    EACH_STRING (tree, cargo->trees)
        if (is_within(path, tree))
            return true;
    return false;
}

/* Returns whether the path means something there. */
static bool add_named(struct loading *loading, const char *given)
{
    struct cargo *cargo = loading->cargo;
    const char *path = normal_path(*given == '/' ? given : format("%s/%s", cargo->directory, given));
    if (!*path || !may_be_sent(cargo, path))
        return false;
    if (is_file(path)) {
        table_add(&cargo->files, path, NULL);
        strings_add(&cargo->outputs, path);
    } else if (is_directory(path) && !is_too_wide(real_path(path))) {
        table_add(&cargo->files, format("%s/", path), NULL);
        add_folder(loading, path);
        strings_add(&cargo->trees, path);
    } else if (!path_exists(path) && strchr(given, '/') && is_directory(directory_of(path)) &&
               !equal(directory_of(path), "/")) {
        table_add(&cargo->files, format("%s/", directory_of(path)), NULL);
        strings_add(&cargo->outputs, path);
    } else {
        return is_in_tree(cargo, path);
    }
    return true;
}

/* A path is the whole word, or follows = or : as in --gtest_output=xml:/a/b, and ends with the word or at a :
 */
static const char *with_paths_marked(struct loading *loading, const char *word)
{
    if (strchr(word, *RUN_MARK))
        fail("an argument or a variable holds the character 1, and cannot be sent to the board");
    UT_string *marked = buffer_new();
    for (const char *rest = word; *rest;) {
        size_t length = path_exists(rest) ? strlen(rest)
                        : *rest == '/'    ? strcspn(rest, ":")
                                          : strcspn(rest, "=:");
        const char *piece = slice(rest, length);
        bool is_sent = *piece && !starts_with(piece, "//") && add_named(loading, piece);
        buffer_add(marked, is_sent && *piece == '/' ? RUN_MARK : "");
        buffer_add_bytes(marked, rest, length + (rest[length] != 0));
        rest += length + (rest[length] != 0);
    }
    return utstring_body(marked);
}

static void add_variables(struct loading *loading)
{
    const char *baseline = environment(BASELINE_VARIABLE);
    for (char **entry = environ; *entry; entry++) {
        const char *name = slice(*entry, strcspn(*entry, "="));
        bool is_new = baseline && !strstr(baseline, slice(fingerprint_text(*entry), 8));
        if ((is_new || is_one_of(name, PROGRAMS_VARIABLES)) && !is_one_of(name, LOCAL_VARIABLES) &&
            strchr(*entry, '=') && made_of(name, ALPHANUMERIC "_") && !isdigit((unsigned char)*name))
            strings_add(&loading->cargo->variables,
                        format("%s=%s", name, with_paths_marked(loading, after_marker(*entry, "="))));
    }
}

static void refuse_unloadable(const struct context *context, const char *program,
                              const struct provenance *provenance)
{
    struct verdict verdict = verdict_of(context, provenance->at.file->object, provenance);
    if (verdict_has(verdict, CAUSE))
        fail("%s cannot work on %s, and was not sent:\n  %s%s", shown_path(program),
             target_and_system(context), strings_join(verdict_causes(verdict, NO_STRINGS), "\n  "),
             override_line(verdict.findings));
}

/* NVIDIA's and the system's own are the board's to have. */
static void add_libraries(struct loading *loading, const struct board *board, const char *program)
{
    const struct context *context = loading->context;
    const struct object *object = binary_read_finished(program, NULL)->objects;
    if (!object || !object->cpu)
        return;
    struct search *search = search_new(context);
    struct provenance provenance = {
        search, search_add_file(search, program, file_new(program, program, object)), .is_unfinished = true};
    search->is_for_link = true;
    search->link_directories =
        strings_mapped(strings_split(environment("LD_LIBRARY_PATH"), ":"), absolute_path);
    refuse_unloadable(context, program, &provenance);
    const char *installed =
        format(" %s ", board_fact(board, "libraries") ? board_fact(board, "libraries") : "");
    EACH (const struct loaded, loaded, process_load(search, context->systems, provenance.at)->files->next) {
        struct location at = loaded->found.at;
        if (loaded->supply != FROM_FILE || !at.space->root || at.file->is_stub ||
            is_base_library(context->target->platform, loaded->name) ||
            ((at.file->is_of_sysroot || loaded->is_nvidias) &&
             (strstr(installed, format(" %s ", loaded->name)) ||
              is_toolkit_library(library_name(loaded->name)))))
            continue;
        const char *path = format("%s%s", at.space->root, at.path);
        table_add(&loading->cargo->files, normal_path(path), NULL);
        strings_add_once(&loading->cargo->libraries, format(RUN_MARK "%s", directory_of(normal_path(path))));
    }
}

struct cargo cargo_for(const struct context *context, const struct board *board, const char *program,
                       struct strings argv)
{
    struct cargo cargo = {.directory = real_path(".")};
    struct loading loading = {context, &cargo, NULL, 0};
    cargo.trees = STRINGS(cargo.directory);
    table_add(&cargo.files, format("%s/", cargo.directory), NULL);
    program = format("%s/%s", real_path(directory_of(program)), base_name(program));
    table_add(&cargo.files, program, NULL);
    EACH_STRING (folder, strings_split(environment("LD_LIBRARY_PATH"), ":"))
        if (is_directory(folder) && is_within(real_path(folder), cargo.directory))
            strings_add(&cargo.libraries, format(RUN_MARK "%s", real_path(folder)));
    add_libraries(&loading, board, program);
    add_folder(&loading, cargo.directory);

    bool is_relative = *argv.at[0] != '/' && strchr(argv.at[0], '/') &&
                       equal(normal_path(absolute_path(argv.at[0])), program);
    cargo.argv = STRINGS(is_relative ? argv.at[0] : format(RUN_MARK "%s", program));
    EACH_STRING (word, strings_after(argv, 1))
        strings_add(&cargo.argv, with_paths_marked(&loading, word));
    add_variables(&loading);
    return cargo;
}

bool cargo_may_return(const struct cargo *cargo, const char *path)
{
    /* No link here may lead it elsewhere. */
    const char *real = sysroot_resolve("", path);
    return equal(path, normal_path(path)) && !is_hidden(cargo, path) && !is_hidden(cargo, real) &&
           !is_of_system(cargo, real) && (is_in_tree(cargo, path) || strings_contain(cargo->outputs, path));
}
