/* The sources of --cross-from that are no board: skopeo and umoci read an image, and tar an archive. */
#include "store/board_copy.h"
#include "store/places.h"
#include "store/sysroots.h"

#define TRANSPORTS "docker://* oci-archive:* docker-archive:* docker-daemon:* containers-storage:* oci:*"

enum source_kind source_kind_of(const char *source)
{
    if (is_one_of(source, TRANSPORTS))
        return FROM_IMAGE;
    if (is_one_of(source, "/* ./* ../*"))
        return is_directory(source) ? FROM_FOLDER : FROM_ARCHIVE;
    if (matches_any(source, STRINGS("*.tar", "*.tar.*", "*.tgz")) ||
        (strchr(source, '/') && made_of(source, NAME_ALPHABET "/:")))
        fail("--cross-from cannot tell what '%s' is\n  fix: start a file or a folder with ./, and an image "
             "with docker://",
             source);
    return FROM_BOARD;
}

void source_check(const char *source, enum source_kind kind)
{
    if (kind == FROM_BOARD)
        transfer_check(source);
    else if (kind != FROM_IMAGE && access(source, R_OK) != 0)
        fail("cannot read %s: %s", source, strerror(errno));
    EACH_STRING (name, strings_split(kind == FROM_IMAGE     ? "skopeo umoci"
                                     : kind == FROM_ARCHIVE ? "tar"
                                                            : "rsync",
                                     " "))
        require_program(name, name, "--cross-from");
}

static void unpack_image(const char *source, const struct update *update, const struct cpu *cpu)
{
    const char *skopeo = find_program("skopeo");
    struct strings command = STRINGS(skopeo, "--override-os=linux", format("--override-arch=%s", cpu->go));
    const char *facts = command_check(strings_concat(command, STRINGS("inspect", "--no-tags", "--", source)),
                                      format("read the image %s", source));
    uint64_t size = 0;
    for (const char *at = facts; (at = after_marker(at, "\"Size\": "));)
        size += *at == '-' ? 0 : strtoull(at, NULL, 10);
    printf("To copy: %s%s\n", size ? format("an image of %s", size_text(size)) : "an image",
           strstr(source, "nvcr.io/") ? ", under NVIDIA's EULA, which is in the image"
                                      : ", under the licences of its makers");
    fflush(stdout);

    /* Their names for an image end at the first colon, so they get a path that has none. */
    struct strings in_next = STRINGS("/usr/bin/env", "-C", update->next);
    const char *file = is_one_of(source, "docker://* docker-daemon:* containers-storage:*")
                           ? NULL
                           : after_marker(source, ":");
    const char *named = file && *file != '/'
                            ? format("%.*s%s/%s", (int)(file - source), source, real_path("."), file)
                            : source;
    APPEND(&command, "--tmpdir=.", "copy", "--", named, "oci:image:image");
    if (command_run(&(struct command){.argv = strings_concat(in_next, command)}) != 0)
        fail("cannot copy the image %s, and nothing has changed\n  fix: check its name, the network, and the "
             "room in %s",
             source, update->folder);
    command_check(strings_concat(in_next, STRINGS(find_program("umoci"), "raw", "unpack", "--rootless",
                                                  "--image", "image:image", SAVED_ROOT)),
                  "unpack the image");
    remove_tree(format("%s/image", update->next));
}

/* GNU tar writes nothing through a link of the archive that could lead out, and nothing with .. in its name.
 */
static void unpack_archive(const char *source, const struct update *update)
{
    struct stat status = {0};
    stat(source, &status);
    printf("To unpack: an archive of %s\n", size_text((uint64_t)status.st_size));
    fflush(stdout);
    command_check(STRINGS("/usr/bin/env", "-u", "TAR_OPTIONS", find_program("tar"), "--extract",
                          "--force-local", "--no-same-owner", "--no-same-permissions",
                          "--delay-directory-restore", "--anchored", "--exclude=dev/*", "--exclude=./dev/*",
                          "--exclude=/dev/*", "--file", absolute_path(source), "--directory", update->root),
                  format("unpack %s", source));
    if (is_file(format("%s/manifest.json", update->root)) || is_file(format("%s/oci-layout", update->root)))
        fail("%s holds an image, and not a root file system\n  fix: name it as %s-archive:%s", source,
             is_file(format("%s/manifest.json", update->root)) ? "docker" : "oci", source);
    /* As from: tar -cf rootfs.tar rootfs */
    struct strings top = directory_names(update->root);
    const char *inner =
        top.count == 1 && !equal(top.at[0], "usr") ? format("%s/%s", update->root, top.at[0]) : NULL;
    const char *moved = format("%s/inner", update->next);
    if (inner && !link_target(inner) && is_directory(inner) &&
        (chmod(inner, 0755) != 0 || rename(inner, moved) != 0 || rename(moved, update->root) != 0))
        store_fail_to_write(update->root);
}

void source_unpack(const char *source, enum source_kind kind, const struct update *update,
                   const struct cpu *cpu)
{
    update_start_afresh(update);
    if (kind == FROM_IMAGE)
        unpack_image(source, update, cpu);
    else
        unpack_archive(source, update);
    chmod(update->root, 0755);
    unlink(format("%s" JOURNAL, update->root));
}
