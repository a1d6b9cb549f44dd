# shellcheck shell=bash
# Sysroots from images, archives and folders, and the way to write one out.

orin_tree() {
    old_board
    mkdir -p board/sys/firmware/devicetree/base
    printf 'nvidia,p3767-0000\0nvidia,tegra234\0' >board/sys/firmware/devicetree/base/compatible
}

robot() {
    "$X" --cross-cuda="$C118" --cross-target="${NAME:-robot}" "$@"
}

builds_for_the_old_orin() {
    ok robot hello.cu -o app
    same "$(gpus app)" sm_87
    lacks <(readelf -V app) GLIBC_2.34
}

test_from_an_archive_or_a_folder() {
    orin_tree
    tar -C board -czf rootfs.tar.gz .
    tar -cf './with top:folder.tar' board
    local source
    for source in ./rootfs.tar.gz "$PWD/with top:folder.tar" ./board; do
        ok robot --cross-fetch --cross-from="$source"
        has out 'Saved the target robot: jetson-orin-nx with JetPack 5.1'
        builds_for_the_old_orin
        ok robot --cross-unfetch
    done
    try robot --cross-fetch --cross-from=rootfs.tar.gz
    refused 'start a file or a folder with ./'
    head -c 100000 rootfs.tar.gz >cut.tar.gz
    try robot --cross-fetch --cross-from=./cut.tar.gz
    refused 'cannot unpack'
    has <("$X" --cross-fetched) 'Nothing has been fetched'
}

# An image does not say which board it is for, so a rule or the target does.
test_from_an_image() {
    old_board
    image_of oci-archive:l4t.tar arm64 board
    try robot --cross-fetch --cross-from=oci-archive:l4t.tar
    refused 'cannot tell which board'
    try robot --cross-fetch --cross-from=./l4t.tar
    refused 'name it as oci-archive:'
    NAME=jetson-orin@jp6.2 try robot --cross-fetch --cross-from=oci-archive:l4t.tar
    refused 'is not JetPack 6.2'
    NAME=jetson-orin@jp5.1 ok robot --cross-fetch --cross-from=oci-archive:l4t.tar
    NAME=jetson-orin@jp5.1 builds_for_the_old_orin
    mkdir -p "$XDG_CONFIG_HOME/nvcc-cross"
    echo '{name: robot, extends: jetson-orin}' >"$XDG_CONFIG_HOME/nvcc-cross/robot.yaml"
    ok as_user "$X" --cross-cuda="$C118" --cross-target=robot --cross-fetch --cross-from="oci-archive:$PWD/l4t.tar"
    builds_for_the_old_orin
}

test_nothing_in_an_archive_is_written_outside() {
    orin_tree
    mkdir outside
    echo precious >outside/file
    local before kind copy=$XDG_DATA_HOME/nvcc-cross/boards/robot/current/root
    before=$(state outside)
    tar -C board -cf sound.tar .
    for kind in dots absolute link climbing-link hard-link special journal; do
        cp sound.tar "$kind.tar"
        python3 - "$kind" "$PWD/outside" <<'END'
import io, sys, tarfile
kind, outside = sys.argv[1:]
up = "../" * 20 + outside[1:]
members = {
    "dots": [(f"{up}/file", tarfile.REGTYPE, "")],
    "absolute": [(f"{outside}/file", tarfile.REGTYPE, "")],
    "link": [("out", tarfile.SYMTYPE, outside), ("out/file", tarfile.REGTYPE, "")],
    "climbing-link": [("here", tarfile.SYMTYPE, "."), ("out", tarfile.SYMTYPE, f"here/{up}"), ("out/new", tarfile.REGTYPE, "")],
    "hard-link": [("same", tarfile.LNKTYPE, f"{outside}/file"), ("same", tarfile.REGTYPE, "")],
    "special": [("usr/pipe", tarfile.FIFOTYPE, ""), ("usr/setuid", tarfile.REGTYPE, ""), ("etc/passwd", tarfile.SYMTYPE, f"{outside}/file")],
    "journal": [(".nvcc-cross-changes", tarfile.REGTYPE, "")],
}
with tarfile.open(f"{kind}.tar", "a") as archive:
    for name, type, target in members[kind]:
        member = tarfile.TarInfo(name)
        content = f"+/{up}\0".encode() * (type == tarfile.REGTYPE)
        member.type, member.linkname, member.mode, member.size = type, target, 0o6777, len(content)
        archive.addfile(member, io.BytesIO(content))
END
        try robot --cross-fetch --cross-from="./$kind.tar"
        same "$kind $(state outside)" "$kind $before"
        [[ $kind != special ]] || same "${status:?} $(find "$copy" -perm /6002 ! -type l -o -type p -o -lname '/*')" '0 '
    done
}

test_a_sysroot_goes_to_a_colleague() {
    with_sysroot small
    ok small --cross-enter sh -c 'echo "int mine;" >/usr/local/include/mine.h; echo MADE-UP-SECRET >/etc/apt/auth.conf'
    try small --cross-save=small.zip
    refused .tar.gz
    ok small --cross-save=small.tar
    lacks <(tar -tf small.tar) auth.conf.d/ etc/shadow .nvcc-cross-
    same "$(matching -c MADE-UP-SECRET small.tar)" 0

    export XDG_DATA_HOME=$PWD/colleague
    NAME=jetson-orin@debian12 ok robot --cross-fetch --cross-from=./small.tar
    has out 'twins of its programs'
    echo '#include <mine.h>' >m.c
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@debian12 --cross-enter cc -c m.c
    same "$(cpu m.o)" AArch64
}
