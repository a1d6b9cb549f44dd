#include "verify/supply.h"

#include "base/suggestions.h"
#include "target/catalogue.h"

bool is_base_library(struct platform platform, const char *soname)
{
    static const char *const libraries[OS_OTHER + 1] = {
        [OS_GLIBC] =
            "libc.so.6 libm.so.6 libmvec.so.1 libdl.so.2 librt.so.1 libpthread.so.0 libutil.so.1 "
            "libresolv.so.2 libanl.so.1 libnsl.so.1 ld-linux* ld64.so.* libstdc++.so.6 libgcc_s.so.1",
        [OS_MUSL] = "libc.so libc.musl-* ld-musl-*",
        [OS_ANDROID] =
            "libc.so libm.so libdl.so libz.so libstdc++.so liblog.so libandroid.so libjnigraphics.so "
            "libEGL.so libGLESv* libvulkan.so libOpenSLES.so libOpenMAXAL.so libmediandk.so "
            "libcamera2ndk.so libaaudio.so libnativewindow.so libneuralnetworks.so",
        [OS_QNX] = "libc.so.* libm.so.* ldqnx*",
    };
    return libraries[platform.os] && is_one_of(soname, libraries[platform.os]);
}

/* What a system's rule says of one library. */
struct stock {
    const char *product;
    int version; /* of the product; 0 if the rule does not say */
    bool suits;
};

static struct stock stock_of(const struct system *system, const char *soname)
{
    const struct library *library = library_named(library_name(soname));
    int python = version_parse(after_prefix(soname, "libpython"));
    int major = leading_number(after_marker(soname, ".so."));
    if (system && VERSION_MINOR(python))
        return (struct stock){"Python", system->python, python == system->python};
    if (!system || !library || !major)
        return (struct stock){0};
    if (equal(library->comes_with, "nothing")) {
        int version = system_version_of(system, library->name);
        return (struct stock){library->title, version, major == VERSION_MAJOR(version)};
    }
    struct releases releases = releases_with(soname);
    return (struct stock){"CUDA", system->cuda,
                          !releases.first ||
                              (system->cuda >= releases.first && system->cuda <= releases.last)};
}

static const struct library *left_out(const struct system *system, const char *soname)
{
    const struct library *library = library_named(library_name(soname));
    /* Jetson's own libnvjpeg.so has no number. */
    if (!system || !library || !strstr(soname, ".so."))
        return NULL;
    /* Not when the rule is read, as a compile has no other use for the catalogue. */
    EACH_STRING (name, system->without)
        if (!strings_contain(catalogue_names(), name))
            fail("the rule of %s has '%s' under 'without', which is no library's name%s", system->name, name,
                 suggestion(name, catalogue_names()));
    return strings_contain(system->without, library->name) ? library : NULL;
}

const char *system_absence(const struct system *system, const char *soname)
{
    struct stock stock = stock_of(system, soname);
    const struct library *omitted = left_out(system, soname);
    if (omitted)
        return format("%s has no %s", system->description, omitted->title);
    if (stock.version && !stock.suits)
        return format("%s has %s %s", system->description, stock.product, version_text(stock.version));
    if (!system || !system->cuda)
        return NULL;
    const struct library *gone = library_absent_in(system->cuda, library_name(soname));
    return gone && (gone->absent_from || gone->absent_until)
               ? format("%s has CUDA %s", system->description, version_text(system->cuda))
               : NULL;
}

bool system_has_library(const struct target *target, const struct system *system, const char *soname)
{
    struct stock stock = stock_of(system, soname);
    bool has_driver = target->gpu.number || (system && system->driver);
    return !system_absence(system, soname) &&
           (stock.version ||
            (has_driver && is_driver_library(library_name(soname)) && ends_with(soname, ".so.1")));
}

const char *system_older_version(const struct system *system, const char *version)
{
    /* glibc marks features of its loader with versions that have no number. */
    version = equal(version, "GLIBC_ABI_DT_RELR") ? "GLIBC_2.36" : version;
    const char *family = system ? symbol_version_family(version) : NULL;
    if (!family)
        return NULL;
    EACH_STRING (newest, system->symbol_versions)
        if (starts_with(newest, family) && isdigit((unsigned char)newest[strlen(family)]))
            return strverscmp(version, newest) > 0 ? newest : NULL;
    return NULL;
}

/* Each line is SONAME VERSION NAME…; scripts/list-symbols writes them. */
static struct table *read_symbols(const char *file, bool is_by_soname)
{
    const char *path = shipped_path(format("rules/libraries/%s", file));
    struct table *symbols = NULL;
    EACH_STRING (line, strings_split(read_user_text(path, "installed file", 4 * MEBIBYTE), "\n")) {
        struct strings words = strings_split(*line == '#' ? "" : line, " ");
        if (words.count < 2)
            continue;
        struct known_symbol *known = BOXED(struct known_symbol, words.at[0], words.at[1]);
        EACH_STRING (name, strings_after(words, 2))
            table_add(&symbols, is_by_soname ? format("%s %s", known->soname, name) : name, known);
    }
    return symbols;
}

const struct known_symbol *base_symbol(const char *name)
{
    static struct table *symbols;
    symbols = symbols ? symbols : read_symbols("base-symbols.txt", false);
    return table_get(symbols, name);
}

int last_runtime_without(const char *soname, const char *name)
{
    static struct table *symbols;
    symbols = symbols ? symbols : read_symbols("runtime-symbols.txt", true);
    const struct known_symbol *known = table_get(symbols, format("%s %s", soname, name));
    return known ? version_parse(known->version) : 0;
}
