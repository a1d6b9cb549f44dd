#include "store/board_copy.h"

#include "target/catalogue.h"

struct strings device_tree_compatible(const char *root)
{
    struct strings compatible = {0};
    EACH_STRING (text, strings_in(read_file(sysroot_resolve(root, "sys/firmware/devicetree/base/compatible"),
                                            MEBIBYTE)))
        strings_add(&compatible, made_of(text, NAME_ALPHABET ",") ? text : NULL);
    return compatible;
}

const struct target *device_tree_board(struct rules *rules, struct strings compatible, const char *saved_as)
{
    struct strings names = rule_set_names(&rules_shipped()->targets);
    EACH_ENTRY (own, rules->targets.own)
        strings_add(&names, own->key);
    EACH_STRING (wanted, compatible) {
        /* From the end, so that the user's rules win. */
        for (size_t i = names.count; i--;) {
            const struct record_entry *entry =
                layers_entry(rule_set_layers(&rules->targets, names.at[i]), "device-tree");
            if (!entry || !is_one_of(wanted, strings_join(entry->values, " ")))
                continue;
            const struct target *board = rules_target(rules, names.at[i]);
            if (!strings_contain(board->lineage, saved_as))
                return board;
        }
    }
    return NULL;
}

enum { MOST_LINKS_SHOWN = 5 };

static bool matters_to_builds(const char *path)
{
    if (starts_with(path, "/etc/"))
        return false; /* an alternative counts through the link that leads to it */
    bool is_copied_folder =
        is_one_of(path, "/lib /usr /usr/lib /usr/include /usr/local /opt /usr/src/jetson_multimedia_api") ||
        (is_one_of(directory_of(path), "/usr/local /opt /opt/ros") && !equal(path, "/usr/local/man"));
    /* gcc's links to its sanitizers' runtimes are there whether or not those are. */
    bool is_gcc_extra = strstr(path, "/lib/gcc/") && !starts_with(base_name(path), "libstdc++");
    return is_copied_folder || strstr(path, "/include/") ||
           (is_one_of(suffix_of(path), ".so .a .cmake .pc") && !is_gcc_extra);
}

static const char *shown(const char *path)
{
    return shell_quoted(printable(path));
}

void warn_of_dangling_links(const char *root, struct strings dangling)
{
    struct strings paths = {0};
    struct strings lines = {0};
    EACH_STRING (path, dangling) {
        if (!matters_to_builds(path))
            continue;
        strings_add(&paths, path);
        if (paths.count <= MOST_LINKS_SHOWN)
            strings_add(&lines,
                        format("%s -> %s", shown(path), shown(sysroot_resolve(root, path) + strlen(root))));
    }
    if (paths.count > lines.count)
        strings_add(&lines, format("and %zu more", paths.count - lines.count));
    if (paths.count)
        warn("dangling links in the copy:\n    %s\n  fix: if a build needs one, find the package to "
             "reinstall on "
             "the board with: dpkg -S %s\n  fix: or name the folder that it leads to under 'copy' in a rule",
             strings_join(lines, "\n    "), shown(paths.at[0]));
}

static bool any_has(struct strings directories, struct strings patterns)
{
    EACH_STRING (directory, directories)
        EACH_STRING (pattern, patterns)
            EACH_STRING (path, paths_matching(directory, pattern))
                if (path_exists(path))
                    return true;
    return false;
}

/* The catalogue, behind those that are not NVIDIA's. libstdc++-dev is only a virtual package. */
static const struct library *libraries_with_packages(void)
{
    static const struct {
        const char *title, *header, *packages;
    } others[] = {
        {"OpenCV", "opencv*", "libopencv_core.so. libopencv-dev opencv-devel"},
        {"libstdc++", "c++/*/vector", "libstdc++.so. g++ libstdc++-devel"},
        {"libc", "stdio.h", "libc.so. libc6-dev glibc-devel"},
    };
    const struct library *first = catalogue();
    for (size_t i = 0; i < COUNT(others); i++)
        first = BOXED(struct library, .title = others[i].title, .headers = STRINGS(others[i].header),
                      .board_packages = STRINGS(others[i].packages), .next = (struct library *)first);
    return first;
}

void warn_of_missing_headers(const struct sysroot *sysroot, const struct cpu *cpu)
{
    struct strings places = strings_concat(sysroot->libraries, sysroot->cuda.places);
    struct strings includes =
        strings_concat(sysroot->c_includes, strings_wrapped("", sysroot->cuda.places, "/../include"));
    bool uses_rpm = strstr(sysroot->libc + strlen(sysroot->root), "/lib64/") != NULL;
    int cuda = sysroot_cuda(sysroot, cpu, 0);
    cuda = cuda ? cuda : sysroot->driver_cuda;
    struct strings titles = {0};
    struct strings packages = {0};
    EACH (const struct library, library, libraries_with_packages())
        EACH_STRING (row, library->board_packages) {
            struct strings words = strings_split(row, " ");
            if (!any_has(places, STRINGS(format("%s*", words.at[0]))) || any_has(includes, library->headers))
                continue;
            strings_add_once(&titles, library->title);
            strings_add(&packages, library_package(words.at[uses_rpm ? 2 : 1], cuda));
        }
    if (titles.count)
        warn("the board is missing the development files of %s"
             "\n  fix: to build with them, run there: sudo %s install %s, and then this command again",
             strings_join(titles, ", "), uses_rpm ? "dnf" : "apt", strings_join(packages, " "));
}
