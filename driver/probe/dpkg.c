#include "probe/dpkg.h"

#include "probe/sysroot.h"

#include <fnmatch.h>

static const char *field_of(const char *stanza, const char *name)
{
    const char *value = after_marker(stanza, format("\n%s:", name));
    return value ? trimmed(first_line(value)) : NULL;
}

struct package *packages_in(const char *text)
{
    struct package *packages = NULL;
    for (const char *end; text && *text; text = end ? end + 2 : NULL) {
        end = strstr(text, "\n\n");
        const char *stanza = format("\n%s\n", end ? slice(text, (size_t)(end - text)) : text);
        const char *status = field_of(stanza, "Status");
        const char *source = after_marker(field_of(stanza, "Source"), "(");
        struct package *package =
            BOXED(struct package, .name = field_of(stanza, "Package"), .version = field_of(stanza, "Version"),
                  .architecture = field_of(stanza, "Architecture"), .stanza = stanza);
        package->source_version = source ? slice(source, strcspn(source, ")")) : package->version;
        /* Its name and version become parts of paths and commands. */
        bool is_sound = package->name && package->version && package->architecture &&
                        isalnum((unsigned char)*package->name) &&
                        made_of(format("%s%s%s", package->name, package->version, package->architecture),
                                ALPHANUMERIC "+-.:~");
        if (is_sound && (!status || ends_with(status, " installed")))
            DL_APPEND(packages, package);
    }
    return packages;
}

const char *dpkg_status_file(const char *root)
{
    return sysroot_resolve(root, "/var/lib/dpkg/status");
}

struct package *installed_packages(const char *root)
{
    return packages_in(read_text(dpkg_status_file(root), 256 * MEBIBYTE));
}

const struct package *package_named(const struct package *packages, const char *pattern)
{
    EACH (const struct package, package, packages)
        if (fnmatch(pattern, package->name, 0) == 0)
            return package;
    return NULL;
}

const char *upstream_version(const char *version)
{
    version = strchr(version, ':') ? strchr(version, ':') + 1 : version;
    return strchr(version, '-') ? slice(version, (size_t)(strrchr(version, '-') - version)) : version;
}

void package_checksums(const char *root, const struct package *package, struct table **sums)
{
    enum { DIGITS_OF_MD5 = 32 };
    EACH_STRING (name, STRINGS(package->name, format("%s:%s", package->name, package->architecture))) {
        const char *path = sysroot_resolve(root, format("/var/lib/dpkg/info/%s.md5sums", name));
        EACH_STRING (line, strings_split(read_text(path, 64 * MEBIBYTE), "\n"))
            table_add(sums, after_marker(line, "  "), (void *)slice(line, strnlen(line, DIGITS_OF_MD5)));
    }
}
