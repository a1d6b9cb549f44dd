#include "store/twin_packages.h"

#include "store/places.h"
#include "store/sysroots.h"

#include <sys/mman.h>

#define RECORD "/packages.yaml"
#define STATUS "/status"
#define OWN_LIBRARIES "/lib/x86_64-linux-gnu"
#define OWN_LOADER "ld-linux-x86-64.so.2"

const char *twin_package_folder(const char *name, const char *version)
{
    return format("/packages/%s_%s", name, replace_all(version, ":", "_"));
}

const char *twins_original_path(const char *path, const struct target *target)
{
    return replace_all(replace_all(path, "/gcc-cross/", "/gcc/"), build_platform().cpu->multiarch,
                       platform_multiarch(target->platform));
}

struct part *twins_record(const char *folder)
{
    return part_file_read(format("%s" RECORD, folder));
}

struct package *twin_packages(const char *folder)
{
    return packages_in(read_text(format("%s" STATUS, folder), 16 * MEBIBYTE));
}

bool twin_has_same_source(const struct package *twin, const struct package *original)
{
    /* A cross gcc has a source package of its own, which is built from gcc's. */
    return equal(twin->source_version, original->source_version) ||
           (strstr(twin->version, "cross") &&
            strstr(twin->stanza, format("(= %s)", original->source_version)));
}

/* A cross gcc may be without the native one's last patches. Trials then tell. */
static int likeness(const struct twin_rule *rule, const struct package *twin, const struct package *original)
{
    if (twin_has_same_source(twin, original))
        return 2;
    return rule && equal(rule->kind, "gcc") &&
           equal(upstream_version(twin->version), upstream_version(original->version));
}

const struct package *twin_package_of(const struct package *twins, const struct package *original,
                                      const struct root *root)
{
    const struct twin_rule *rule = twin_rule_for(root->rules->own_twins, original->name, root->target);
    const char *name = rule ? twin_package_name(rule, original->name, root->target) : NULL;
    const struct package *best = NULL;
    EACH (const struct package, twin, twins)
        if (equal(twin->name, name) &&
            likeness(rule, twin, original) > (best ? likeness(rule, best, original) : 0))
            best = twin;
    return best;
}

static bool is_library_package(const char *name)
{
    return is_one_of(name, "lib* zlib*") &&
           !matches_any(name, STRINGS("*-dev", "*-cross", "*-common", "*-data", "*-mgc", "*-perl", "*-bin",
                                      "libpam*", "libcc1*"));
}

static struct strings specs_for(struct twin_plan *plan, const struct package *packages, struct strings names,
                                struct strings pins)
{
    struct strings pinned = pinned_specs(plan->apt, pins);
    struct package *offered = NULL;
    for (struct package *package = apt_versions(plan->apt, names), *next; package; package = next) {
        next = package->next;
        if (strings_contain(pinned, format("%s=%s", package->name, package->version)))
            DL_PREPEND(offered, package);
        else
            DL_APPEND(offered, package);
    }
    struct strings chosen = {0};
    struct strings specs = {0};
    EACH (const struct package, original, packages) {
        const struct package *twin = twin_package_of(offered, original, plan->root);
        if (!twin || strings_contain(chosen, twin->name))
            continue;
        strings_add(&chosen, twin->name);
        strings_add(&specs, format("%s=%s", twin->name, twin->version));
        strings_add(&plan->stanzas, twin->stanza);
    }
    EACH_STRING (name, strings_after(apt_dependencies(plan->apt, chosen, is_library_package), chosen.count)) {
        const char *spec = name;
        EACH_STRING (each, pinned)
            spec = starts_with(each, format("%s=", name)) ? each : spec;
        strings_add(&specs, spec);
    }
    return specs;
}

struct twin_plan *twins_plan(const struct root *root, const struct system *system,
                             const struct package *packages, struct strings pins)
{
    struct twin_plan *plan =
        BOXED(struct twin_plan, .root = root, .record = {.name = "twins", .folder = "twins"});
    struct table *originals = NULL;
    struct strings names = {0};
    uint64_t request = 0; /* a sum, since the order does not count */
    EACH (const struct package, package, packages) {
        const struct twin_rule *rule = twin_rule_for(root->rules->own_twins, package->name, root->target);
        if (!rule || !table_add(&originals, package->name, NULL))
            continue;
        const char *text = format("%s %s", package->name, package->version);
        request += fingerprint(text, strlen(text));
        strings_add_once(&names, twin_package_name(rule, package->name, root->target));
    }
    plan->record.request = format("%016jx", (uintmax_t)request);
    const struct part *old = twins_record(root->twins);
    bool is_current = old && equal(old->request, plan->record.request);
    EACH_STRING (pin, pins)
        is_current = is_current && strings_contain(old->packages, pin);
    if (is_current || !names.count || build_platform().cpu->machine != EM_X86_64 ||
        root->target->platform.cpu->machine == EM_X86_64)
        return plan;

    plan->apt = apt_open((struct rules *)root->rules, root->target, system, build_platform().cpu->debian,
                         NULL, &plan->problem);
    if (plan->apt)
        plan->debs = apt_plan_download(plan->apt, specs_for(plan, packages, names, pins), &plan->problem);
    if (plan->problem || !plan->debs)
        plan->apt = NULL;
    debs_check_pins(plan->debs, pins);
    EACH (const struct deb, deb, plan->apt ? plan->debs : NULL) {
        strings_add(&plan->record.packages, deb_pin(deb));
        struct deb *copy = COPY(struct deb, deb);
        if (!old || !strings_contain(old->packages, deb_pin(deb)))
            DL_APPEND(plan->missing, copy);
    }
    return plan;
}

/* Each C string with `old` in it gets the shorter `replacement` there. */
static void shorten_strings(char *bytes, size_t size, const char *old, const char *replacement)
{
    for (char *at = bytes; (at = memmem(at, size - (size_t)(at - bytes), old, strlen(old))); at++) {
        const char *rest = slice(at, strnlen(at, size - (size_t)(at - bytes)));
        overwrite_text(at, strlen(rest), rest, replace_all(rest, old, replacement));
    }
}

/* Makes a file use the twins' own loader and libraries, and a cross gcc the native one's folders. As in
   conda, the paths are overwritten where they stand. */
static bool relocate(const char *path, const struct stat *status, void *unused)
{
    (void)unused;
    if (!S_ISREG(status->st_mode) || binary_cpu(path) != build_platform().cpu)
        return true;
    size_t size = (size_t)status->st_size;
    int file = chmod(path, (status->st_mode & 0755) | 0600) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;
    char *bytes = file < 0 ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED)
        store_fail_to_write(path);
    if (strstr(path, "/packages/libc6_")) {
        overwrite_text(bytes, size, "/usr" OWN_LIBRARIES, "////" TWIN_LIBRARIES);
        overwrite_text(bytes, size, OWN_LIBRARIES, TWIN_LIBRARIES);
        overwrite_text(bytes, size, "/etc/ld.so.preload", TWIN_PRELOADS);
    } else if (overwrite_text(bytes, size < 4096 ? size : 4096, "/lib64/" OWN_LOADER, TWIN_LOADER)) {
        overwrite_text(bytes, size, "/usr" OWN_LIBRARIES, BOARD_LIBRARIES);
        if (strstr(path, "/usr/bin/"))
            shorten_strings(bytes, size, "gcc-cross", "gcc");
    }
    munmap(bytes, size);
    close(file);
    return true;
}

struct linking {
    const struct target *target;
    const char *folder;
    const char *package; /* its folder, below that */
    struct tree links;
};

static bool add_plugin(const char *path, const struct stat *status, void *state)
{
    struct linking *linking = state;
    const char *own = path + strlen(linking->folder);
    if (S_ISREG(status->st_mode) && matches_any(path, STRINGS("*/liblto_plugin.so*", "*/bfd-plugins/*.so")))
        tree_add_link(
            &linking->links,
            format("plugins%s", twins_original_path(own + strlen(linking->package), linking->target)),
            format(TWINS "%s", own));
    return true;
}

/* One folder has every library, so the links between them hold whichever of /lib and /usr/lib they name. */
static void add_libraries(struct linking *linking)
{
    EACH_STRING (libraries, STRINGS(OWN_LIBRARIES, "/usr" OWN_LIBRARIES))
        EACH_STRING (path,
                     paths_matching(format("%s%s%s", linking->folder, linking->package, libraries), "*"))
            tree_add_link(&linking->links, format("lib/%s", base_name(path)),
                          link_target(path) ? base_name(link_target(path))
                                            : format("..%s", path + strlen(linking->folder)));
}

void twins_fetch(const struct twin_plan *plan)
{
    if (!plan->apt)
        return;
    const char *folder = plan->root->twins;
    struct linking linking = {plan->root->target, format("%s.next", folder), NULL, {0}};
    apt_download(plan->apt, plan->missing);
    cleanup_directory(linking.folder);
    remove_tree(linking.folder);
    if (!make_directories(format("%s/packages", linking.folder), 0755))
        store_fail_to_write(linking.folder);
    EACH (const struct deb, deb, plan->debs) {
        linking.package = twin_package_folder(deb->name, deb->version);
        const char *place = format("%s%s", linking.folder, linking.package);
        if (is_file(deb->path)) {
            deb_extract(deb, place);
            remove_tree(format("%s/usr/share/locale", place));
            /* It holds the old path, and glibc does without it. */
            unlink(format("%s/usr" OWN_LIBRARIES "/gconv/gconv-modules.cache", place));
            walk_tree(place, relocate, NULL);
        } else {
            link_tree(format("%s%s", folder, linking.package), place);
        }
        add_libraries(&linking);
        walk_tree(place, add_plugin, &linking);
    }
    tree_add_link(&linking.links, "lib/ld.so", OWN_LOADER);
    tree_add_text(&linking.links, &STATUS[1], strings_join(plan->stanzas, ""));
    tree_add_text(&linking.links, &RECORD[1], part_file_text(&plan->record));
    if (is_directory(format("%s/trials", folder)))
        link_tree(format("%s/trials", folder), format("%s/trials", linking.folder));
    if (!tree_write(linking.links, linking.folder, 022) || !replace_directory(folder, linking.folder))
        store_fail_to_write(folder);
    remove_tree(linking.folder);
}
