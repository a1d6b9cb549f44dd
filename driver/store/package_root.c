/* A sysroot from a system's own packages. This machine's apt drives the system's own dpkg, inside the new
   tree, where the shell and the small tools of its scripts are twins. */
#include "resolve/fetched_files.h"
#include "run/twins.h"
#include "store/board_copy.h"
#include "store/boards.h"
#include "store/places.h"
#include "store/sysroots.h"
#include "store/twin_packages.h"

struct installation {
    const struct system *system;
    const struct apt *apt;
    struct strings apt_get; /* as it is run inside */
    struct strings specs;
    struct deb *essential; /* for a new tree: what dpkg itself needs */
};

static struct strings pins_of(const struct fetched *lock, const char *part)
{
    return fetched_part(lock, part) ? fetched_part(lock, part)->packages : NO_STRINGS;
}

static const struct system *system_with_packages(const struct context *context)
{
    if (context->is_system_known &&
        context->systems->repositories.count + context->target->repositories.count)
        return context->systems;
    if (context->is_system_known)
        fail("%s has no apt repository in the rules, so no sysroot can be made of its packages"
             "\n  fix: copy an image or a machine with --cross-from, or add 'repositories' in a rule",
             context->systems->description);
    const struct system *own = systems_of(&context->rules->systems, context->target);
    fail("which packages %s has depends on its system\n  fix: name it as %s@SYSTEM, with %s",
         context->target->name, context->target->name,
         own ? format("one of %s", systems_names(own)) : "a distribution such as ubuntu24.04");
}

/* The packages of a system with one /usr may still name /bin and /lib. */
static void merge_into_usr(const char *root, const struct system *system)
{
    EACH_STRING (name, STRINGS("bin", "sbin", "lib", "lib64")) {
        const char *folder = format("%s/%s", root, name);
        const char *merged = format("%s/usr/%s", root, name);
        if (strings_contain(system->split_folders, name) || link_target(folder))
            continue;
        if (is_directory(folder)) {
            link_tree(folder, merged);
            remove_tree(folder);
        }
        if (is_directory(merged) && symlink(format("usr/%s", name), folder) != 0)
            store_fail_to_write(folder);
    }
}

static void write_in(const char *root, const char *path, const char *text, mode_t mode)
{
    const char *place = sysroot_resolve(root, path);
    if (!path_exists(place) &&
        (!make_directories(directory_of(place), 0755) || !write_file(place, text, strlen(text), mode)))
        store_fail_to_write(place);
}

static void prepare(const char *root, const struct installation *installation)
{
    EACH (const struct deb, deb, installation->essential)
        deb_extract(deb, root);
    if (installation->essential)
        merge_into_usr(root, installation->system);
    EACH_STRING (path, strings_concat(STRINGS("/var/lib/dpkg/status"), installation->system->marker_files))
        write_in(root, path, "", 0644);
    write_in(root, "/usr/sbin/policy-rc.d", "#!/bin/sh\n# A sysroot starts no service.\nexit 101\n", 0755);
}

static void check_step(struct captured result)
{
    struct strings lines = strings_split(result.text, "\r\n");
    size_t first = 0;
    while (first < lines.count && !is_one_of(lines.at[first], "E:*") &&
           !starts_with(lines.at[first], "dpkg: error"))
        first++;
    lines = strings_after(lines, first < 6 ? 0 : first - 6);
    if (result.status != 0)
        fail("the packages cannot be installed, and the sysroot is as it was"
             "\n  fix: check the room in the store, and leave out the package that dpkg names:\n    %s",
             strings_join(strings_of(lines.at, lines.count < 14 ? lines.count : 14), "\n    "));
}

static int install_inside(void *state)
{
    const struct installation *installation = state;
    struct strings apt_get = installation->apt_get;
    clearenv();
    setenv("PATH", "/usr/sbin:/usr/bin:/sbin:/bin", 1);
    setenv("DEBIAN_FRONTEND", "noninteractive", 1);
    umask(022);
    struct strings dpkg = STRINGS("/usr/bin/dpkg", "--force-unsafe-io", "--force-depends", "--install");
    EACH (const struct deb, deb, installation->essential)
        strings_add(&dpkg, deb->path);
    if (installation->essential) {
        puts("Installing the essential packages");
        fflush(stdout);
        check_step(command_capture(dpkg, "", NO_TIME_LIMIT));
    }
    APPEND(&apt_get, "install", "-y", "--no-download", "--no-remove", "--allow-downgrades");
    EACH_STRING (
        setting,
        strings_split("Dir::State::status=/var/lib/dpkg/status Dir::Bin::dpkg=/usr/bin/dpkg "
                      "DPkg::Options::=--force-unsafe-io DPkg::Options::=--force-confold "
                      "DPkg::Use-Pty=false APT::Immediate-Configure=false APT::Cmd::Pattern-Only=true",
                      " "))
        APPEND(&apt_get, "-o", setting);
    check_step(apt_run_showing("Installing", strings_concat(apt_get, installation->specs)));
    return 0;
}

/* What the root will have, as far as twins go. */
static struct package *packages_after(const struct apt *apt, const char *root, const struct deb *debs)
{
    struct strings specs = {0};
    EACH (const struct deb, deb, debs)
        strings_add(&specs, format("%s=%s", deb->name, deb->version));
    struct package *packages = apt_versions(apt, specs);
    struct package *installed = installed_packages(root);
    DL_CONCAT(packages, installed);
    return packages;
}

/* dpkg replaces a file, but scripts edit those of /etc and /var in place. */
static void clone_previous(const struct update *update)
{
    const char *current = directory_of(update->previous);
    link_tree(current, update->next);
    EACH_STRING (name, STRINGS("etc", "var/lib/dpkg", "var/cache", "var/log")) {
        const char *copy = sysroot_resolve(update->root, name);
        remove_tree(copy);
        if (is_directory(sysroot_resolve(update->previous, name)))
            command_check(
                STRINGS(find_program("cp"), "-aT", "--", sysroot_resolve(update->previous, name), copy),
                format("write %s", copy));
    }
}

static struct strings pins_after(struct strings old, const struct deb *debs)
{
    struct table *pins = NULL;
    EACH_STRING (pin, old)
        table_put(&pins, slice(pin, strcspn(pin, " ")), (void *)pin);
    EACH (const struct deb, deb, debs)
        table_put(&pins, deb->name, (void *)deb_pin(deb));
    struct strings result = {0};
    EACH_ENTRY (pin, pins)
        strings_add(&result, pin->value);
    return strings_sorted(result);
}

static struct deb *plan_or_fail(const struct installation *installation, struct strings specs)
{
    const char *problem = NULL;
    struct deb *debs = apt_plan_install(installation->apt, specs, &problem);
    if (problem)
        fail("the packages cannot be had for %s, and nothing has changed\n  note: %s"
             "\n  fix: check their names, or add their repository in a rule",
             installation->system->description, problem);
    return debs;
}

static void run_installation(struct root *root, struct installation *installation,
                             const struct package *packages)
{
    prepare(root->path, installation);
    /* Packages' scripts write in /root, /home and /srv, which must be the sysroot's. */
    struct strings needed = STRINGS(directory_of(store_path(STORE_APT)), scratch_directory());
    EACH (const struct repository, repository, installation->apt->repositories)
        strings_add(&needed, after_prefix(repository->url, "file:"));
    EACH_STRING (folder,
                 strings_concat(strings_mapped(needed, real_path), strings_mapped(needed, absolute_path)))
        strings_add_once(&root->only_shared, folder);
    struct furnishing furnishing = {.programs = twins_for_bootstrap(root, packages), .is_for_root = true};
    /* Python compiles a module when it first imports it. Under qemu, doing so for all takes minutes. */
    struct program *skipped = BOXED(struct program, .stamp = FOR_SKIPPING,
                                    .words = STRINGS("*/py3compile", "*/py_compile.py", "*/compileall.py"));
    DL_APPEND(furnishing.programs, skipped);
    const char *loader = real_path(build_platform().cpu->loader);
    installation->apt_get =
        apt_command(installation->apt, path_inside(root, loader),
                    STRINGS("--inhibit-cache", "--library-path", directory_of(path_inside(root, loader)),
                            path_inside(root, find_program("apt-get"))));
    if (delegate_outcome(root_run(root, furnishing, install_inside, installation)) != 0)
        exit(1);
    apt_hand_over(installation->apt, root->path);
    tree_make_safe(root->path);
}

static void install(const struct context *context, const char *folder, struct part *record,
                    const struct fetched *lock)
{
    struct installation installation = {.system = system_with_packages(context)};
    struct root root = {folder, context->target, context->rules, format("%s/twins", folder), NO_STRINGS};
    const char *problem = root_obstacle(&root);
    if (problem)
        fail("%s", problem);
    struct update update = update_begin(folder);
    update_start_afresh(&update);
    bool is_new = !is_directory(update.previous);
    if (!is_new && !installed_packages(update.previous))
        fail("the sysroot of %s has no database of dpkg, so no package can be added to it"
             "\n  fix: install them where it came from, and copy that again",
             context->target->name);
    root.path = update.root;
    installation.apt = apt_open(context->rules, context->target, installation.system,
                                platform_debian_name(context->target->platform),
                                is_new ? NULL : dpkg_status_file(update.previous), &problem);
    if (problem)
        fail("%s", problem);

    struct strings pinned = pinned_specs(installation.apt, pins_of(lock, "sysroot"));
    /* What is there keeps its version, unless the lock file names another. */
    struct table *installed = NULL;
    EACH (const struct package, package, installed_packages(update.previous))
        table_add(&installed, package->name, NULL);
    EACH_STRING (name, strings_concat(is_new ? installation.system->packages : NO_STRINGS,
                                      strings_split(record->request, " "))) {
        const char *spec = with_system_facts(name, context->target, installation.system);
        strings_add(&installation.specs, table_has(installed, spec) ? NULL : spec);
    }
    /* The last word for a package counts. */
    installation.specs =
        strings_concat(strings_concat(STRINGS(is_new ? "?essential" : NULL), installation.specs), pinned);
    struct deb *debs = plan_or_fail(&installation, installation.specs);
    debs_check_pins(debs, pins_of(lock, "sysroot"));
    struct deb *essential =
        is_new ? plan_or_fail(&installation,
                              STRINGS("?essential", strings_contain(installation.specs, "usr-is-merged")
                                                        ? "usr-is-merged"
                                                        : NULL))
               : NULL;
    EACH (const struct deb, deb, debs)
        EACH (const struct deb, each, essential)
            if (equal(each->name, deb->name)) {
                struct deb *copy = COPY(struct deb, deb);
                DL_APPEND(installation.essential, copy);
            }
    const struct package *packages = packages_after(installation.apt, update.previous, debs);
    const struct twin_plan *twins = twins_plan(&root, installation.system, packages, pins_of(lock, "twins"));
    debs_announce(format("the sysroot in %s", update.folder), debs);
    debs_announce("the twins of its programs", twins->missing);

    apt_download(installation.apt, debs);
    twins_fetch(twins);
    if (!is_new)
        clone_previous(&update);
    run_installation(&root, &installation, packages);
    record->packages = pins_after(record->packages, debs);
    write_text(format("%s/" SAVED_PACKAGES, update.next), part_file_text(record));
    update_commit(&update, true);
}

struct part *sysroot_add_packages(const struct context *context, const struct fetched *lock)
{
    const struct part *locked = fetched_part(lock, "sysroot");
    struct strings wanted = strings_concat(context->target->packages, context->settings.packages.names);
    strings_extend(&wanted, locked ? strings_split(locked->request, " ") : NO_STRINGS);
    const char *root = context->sysroot ? context->sysroot->root : NULL;
    const char *record_file = root ? format("%s/" SAVED_PACKAGES, directory_of(root)) : NULL;
    struct part *record = root && sysroot_record_file(root) ? part_file_read(record_file) : NULL;
    if (!wanted.count && !context->settings.packages.is_given)
        return record;
    if (root ? !sysroot_record_file(root) && !is_file(format("%s/" SAVED_RULE, directory_of(root)))
             : is_in_foreign_container())
        fail("packages are added only to a sysroot that a fetch has made, and not to %s\n  fix: %s",
             root ? root : "a container",
             root ? "leave out --cross-sysroot, or copy that tree with --cross-from=DIR"
                  : "install them with its own apt");

    /* Every sysroot has a compiler, so the request is never empty. */
    struct part fresh = {.name = "sysroot", .folder = "sysroot", .request = "g++"};
    struct part *next = COPY(struct part, record ? record : &fresh);
    struct strings names = strings_split(next->request, " ");
    EACH_STRING (name, wanted)
        strings_add_once(&names, name);
    next->request = strings_join(strings_sorted(names), " ");
    bool is_current = record && equal(record->request, next->request);
    EACH_STRING (pin, pins_of(lock, "sysroot"))
        is_current = is_current && strings_contain(record->packages, pin);
    if (!is_current) {
        store_path(STORE_SYSROOTS); /* which fails if there is none */
        install(context, root ? folder_for_root(root) : sysroot_folder(fetched_name(context)), next, lock);
    }
    return next;
}

struct part *sysroot_add_twins(const struct context *context, const struct fetched *lock)
{
    struct root *root = context_root(context);
    const struct package *packages = root && context->is_system_known ? installed_packages(root->path) : NULL;
    if (!packages)
        return NULL;
    const struct twin_plan *plan = twins_plan(root, context->systems, packages, pins_of(lock, "twins"));
    if (plan->problem)
        warn("there are no twins, so all programs under --cross-enter run emulated\n  note: %s",
             plan->problem);
    debs_announce("the twins of its programs", plan->missing);
    if (plan->apt && *root->path)
        root_lock(root->path);
    twins_fetch(plan);
    if (is_directory(root->twins) && !root_obstacle(root))
        twins_of(root);
    return twins_record(root->twins);
}
