# shellcheck shell=bash
# Sysroots from packages: Debian's real ones, and stand-ins for JetPack's on loopback.
# shellcheck source=tests/stand-ins/repository.sh
source "$TESTS/stand-ins/repository.sh"


test_a_build_finds_the_packages_and_their_alternatives() {
    with_sysroot bot
    printf '#include <cblas.h>\n#include <zlib.h>\n#include <cstdio>\n%s\n' \
        'int main() { float x = 3; printf("%g %c", cblas_sdot(1, &x, 1, &x, 1), *zlibVersion()); }' >b.cu
    ok bot b.cu -lblas -lz -o app
    has <(readelf -d app) libblas.so.3
    same "$(bot --cross-run ./app)" '9 1'
    same "$(find "$ROOT" -lname '/*')" ''
    has "$ROOT/etc/ld.so.cache" libopenblas.so.0
    same "$(bot --cross-enter dpkg --audit)" ''
}

test_a_missing_header_or_library_names_the_command_that_adds_it() {
    with_sysroot small
    printf '#include <yaml.h>\nint main(void) { return !yaml_get_version_string(); }\n' >y.c
    try small -c y.c
    did_fail
    warned 'has no yaml.h' 'nvcc-cross --cross-target=small --cross-fetch --cross-packages=libyaml-dev'
    echo 'int main(void) { return 0; }' >m.c
    try small --cross-exec cc m.c -lyaml
    warned 'has no libyaml' --cross-packages=libyaml-dev

    ok as_user "$X" --cross-target=small --cross-cuda="$C126" --cross-fetch --cross-packages=libyaml-dev
    has out 'To download' MiB copyright
    # shellcheck disable=SC2016 # for that shell
    ok small --cross-exec sh -c 'cc y.c $(pkg-config --cflags --libs yaml-0.1) -o app'
    has <(readelf -d app) libyaml
    ok small --cross-check app
    has <("$X" --cross-fetched) 'small@debian12: a sysroot with g++, libyaml-dev, rsync' MiB 'Toolkit directories'
    ok small --cross-unfetch
    has <("$X" --cross-fetched) 'Nothing has been fetched'
    absent "$XDG_DATA_HOME"/nvcc-cross/{apt,sysroots/small@debian12}
}

test_an_unknown_package_leaves_nothing() {
    local name
    try "$X" --cross-cuda="$C126" --cross-target=gh200@debian12 --cross-fetch --cross-packages=libno-such-thing-dev
    refused libno-such-thing-dev
    has <("$X" --cross-fetched) 'Nothing has been fetched'
    for name in -oDebug::NoLocking=1 'libc6-' '?essential' './a.deb' 'a;b'; do
        try "$X" --cross-target=gh200@debian12 --cross-fetch "--cross-packages=$name"
        refused 'no name of a package'
    done
    try "$X" --cross-target=gh200@rhel9 --cross-fetch --cross-packages=gcc
    refused 'no apt repository' --cross-from
}

test_a_missing_tool_is_named_with_its_package() {
    local tool
    for tool in bwrap=bubblewrap qemu-aarch64-static=qemu-user-static apt-get=apt; do
        rm -rf few
        mkdir few
        ln -s "$(command -v bwrap)" "$(command -v qemu-aarch64-static)" "$(command -v apt-get)" few
        rm "few/${tool%=*}"
        PATH=$PWD/few try "$X" --cross-cuda="$C126" --cross-target=gh200@debian12 --cross-fetch --cross-packages=cmake
        refused "install the package ${tool#*=}"
    done
}

# A repository of the user's own, with libsdk-dev 1.0, for the target `small`.
own_repository() {
    with_sysroot small
    serve_repository
    mkdir -p files/libsdk-dev/usr/include
    echo 'int sdk1;' >files/libsdk-dev/usr/include/sdk.h
    package "${1:-own}" stable libsdk-dev 1.0 arm64
    publish
    cp repository/key.asc "$XDG_CONFIG_HOME/nvcc-cross/own.asc"
    printf '%s\n' "- {repository: own, url: '$URL/${1:-own}', suites: [stable], components: [main], key: own.asc, licence: the SDK's terms}" \
        '- {name: small, repositories: [own]}' >"$XDG_CONFIG_HOME/nvcc-cross/the-sdk.yaml"
}

test_a_lock_file_pins_the_packages() {
    own_repository
    ok small --cross-fetch --cross-packages=libsdk-dev --cross-lock=small.lock
    has out "libsdk-dev, under the SDK's terms"
    has small.lock 'format: 2' 'part: "sysroot"' '"libsdk-dev 1.0 arm64 ' '"libc6 2.36' 'part: "twins"' '"dash 0.5'
    lacks small.lock 127.0.0.1 "$WORK"
    local before
    before=$(cat requests small.lock)
    ok unshare --map-current-user --net "$X" --cross-cuda="$C126" --cross-fetch --cross-lock=small.lock
    has out 'has all that it needs'
    same "$(cat requests small.lock)" "$before"

    # A colleague gets that version although there is a newer one, and hears if it is gone or has changed.
    package own stable libsdk-dev 2.0 arm64
    publish
    rm -r "$XDG_DATA_HOME/nvcc-cross/sysroots"
    with_sysroot small
    sed -E 's/(libsdk-dev 1.0 arm64 )..../\10000/' small.lock >changed.lock
    try small --cross-fetch --cross-lock=changed.lock
    refused 'libsdk-dev 1.0 has another hash'
    sed 's/libsdk-dev 1.0/libsdk-dev 0.9/' small.lock >gone.lock
    try small --cross-fetch --cross-lock=gone.lock
    refused 'left their repository: libsdk-dev=0.9' snapshot
    ok small --cross-fetch --cross-lock=small.lock
    has "$ROOT/usr/include/sdk.h" sdk1

    # Only a lock file changes the version of a package that is there.
    ok small --cross-fetch --cross-packages=libyaml-0-2
    has "$ROOT/usr/include/sdk.h" sdk1
    sed -E "s/libsdk-dev 1.0 arm64 [^\"]*/libsdk-dev 2.0 arm64 $(sha256sum <repository/own/pool/stable/libsdk-dev_2.0_arm64.deb | cut -d' ' -f1)/" \
        small.lock >newer.lock
    ok small --cross-fetch --cross-lock=newer.lock
    has <(grep -A8 -x 'Package: libsdk-dev' "$ROOT/var/lib/dpkg/status") 'Version: 2.0'
    ok small --cross-fetch --cross-lock=small.lock
    has <(grep -A8 -x 'Package: libsdk-dev' "$ROOT/var/lib/dpkg/status") 'Version: 1.0'
}

test_unsigned_and_altered_packages_are_refused() {
    own_repository
    local before suite=repository/own/dists/stable
    before=$(state "$ROOT/usr")
    printf x | dd of=repository/own/pool/stable/libsdk-dev_1.0_arm64.deb bs=1 seek=3000 conv=notrunc status=none
    try small --cross-fetch --cross-packages=libsdk-dev
    refused 'a download failed'
    rm -r "$XDG_DATA_HOME"/nvcc-cross/apt/lists/127* "$suite/InRelease"
    mv repository/own/Release "$suite"
    # Whatever this machine's own apt would allow.
    echo 'Acquire::AllowInsecureRepositories "true"; APT::Get::AllowUnauthenticated "true";' >lax.conf
    APT_CONFIG=$PWD/lax.conf try small --cross-fetch --cross-packages=libsdk-dev
    refused 'signed package lists'
    sed -i 's/, key: own.asc//' "$XDG_CONFIG_HOME/nvcc-cross/the-sdk.yaml"
    try small --cross-fetch --cross-packages=libsdk-dev
    refused "no 'key'"
    same "$(state "$ROOT/usr")" "$before"
}

test_a_failed_or_interrupted_installation_leaves_the_old_sysroot() {
    own_repository
    script files/broken/DEBIAN/postinst 'echo changed >>/etc/debian_version' 'echo No space left on device >&2' 'exit 1'
    package own stable broken 1 all libsdk-dev
    script files/slow/DEBIAN/postinst 'touch /started' 'sleep 100'
    package own stable slow 1 all libsdk-dev
    publish
    local before run
    before=$(cat "$ROOT/etc/debian_version" "$ROOT/var/lib/dpkg/status" "$ROOT/../packages.yaml")
    try small --cross-fetch --cross-packages=broken
    refused 'the sysroot is as it was' 'No space left'
    "$X" --cross-target=small --cross-cuda="$C126" --cross-fetch --cross-packages=slow >interrupted 2>&1 &
    run=$!
    wait_for test -e "$ROOT/../../next/root/started"
    kill "$run"
    if wait "$run"; then complain 'it was not stopped'; fi
    same "$(cat "$ROOT/etc/debian_version" "$ROOT/var/lib/dpkg/status" "$ROOT/../packages.yaml")" "$before"
    absent "$ROOT/usr/include/sdk.h" "$ROOT/../../next"
}

test_a_packages_script_writes_only_in_the_sysroot() {
    own_repository
    mkdir home
    script files/writer/DEBIAN/postinst "mkdir -p /srv '$PWD/home'" "echo written | tee '$PWD/home/.profile' /root/.writer /srv/writer"
    package own stable writer 1 all
    publish
    HOME=$PWD/home ok small --cross-fetch --cross-packages=writer
    absent home/.profile /root/.writer /srv/writer
    same "$(cat "$ROOT"/{root/.writer,srv/writer} | xargs)" 'written written'
}

test_a_stale_list_of_files_does_not_stop_a_fetch() {
    own_repository
    local suite=repository/own/dists/stable
    echo 'usr/include/sdk.h libsdk-dev' | tee "$suite/main/Contents-arm64" | gzip >"$suite/main/Contents-arm64.gz"
    apt-ftparchive -o APT::FTPArchive::Release::Suite=stable -o APT::FTPArchive::Release::Components=main \
        -o 'APT::FTPArchive::Release::Architectures=arm64 amd64' release "$suite" >Release
    gpg --batch --yes --clearsign -o "$suite/InRelease" Release
    gpgconf --kill gpg-agent
    echo stale | tee -a "$suite"/main/Contents-arm64{,.gz}
    ok small --cross-fetch --cross-packages=libsdk-dev
    has requests Contents-arm64
    has "$ROOT/usr/include/sdk.h" sdk1
}

test_a_fetch_keeps_what_was_installed_inside_and_no_token() {
    own_repository 0123456789abcdefTOKEN/own
    ok small --cross-enter sh -c 'echo mine | tee /usr/local/include/mine.h /etc/mine.conf'
    ok small --cross-fetch --cross-packages=libsdk-dev --cross-lock=small.lock
    same "$(cat "$ROOT"/{usr/local/include/mine.h,etc/mine.conf} | xargs)" 'mine mine'
    lacks <(cat out small.lock; find "$ROOT"/{etc,var}; grep -r -I '' "$ROOT"/{etc/apt,var/log}) TOKEN
}

# JetPack 7.2's names and dependencies, filled from NVIDIA's aarch64 wheels. Debian stands in for Ubuntu.
test_jetpack_from_nothing_as_an_ordinary_user() {
    local cuda=usr/local/cuda-13.2 mirror name
    local target=$cuda/targets/sbsa-linux
    jetpack_on_loopback
    mirror=$(sed -n '1s/.*\] \([^ ]*\) .*/\1/p' "$TOOLCHAINS"/sysroots/nvcc-cross/sysroots/small@*/current/root/etc/apt/sources.list.d/nvcc-cross.list)
    for name in ubuntu ubuntu-ports; do
        echo "- {repository: $name, url: '$mirror', suites: [bookworm], components: [main], key: /usr/share/keyrings/debian-archive-keyring.gpg}"
    done >"$XDG_CONFIG_HOME/nvcc-cross/debian.yaml"
    echo '- {system: jp7.2, os-release: [debian12], symbol-versions: [GLIBC_2.36], gcc: 12, packages: [usr-is-merged]}' >>"$XDG_CONFIG_HOME/nvcc-cross/debian.yaml"

    mkdir -p files/cuda-{nvcc-13-2/$cuda,cudart-dev-13-2/$target}
    cp -r "$C132ARM"/{bin,nvvm} "files/cuda-nvcc-13-2/$cuda"
    cp -r "$C132ARM"/{include,lib} "files/cuda-cudart-dev-13-2/$target"
    ln -s libcudart.so.13 "files/cuda-cudart-dev-13-2/$target/lib/libcudart.so"
    ln -s targets/sbsa-linux/include "files/cuda-cudart-dev-13-2/$cuda/include"
    ln -s targets/sbsa-linux/lib "files/cuda-cudart-dev-13-2/$cuda/lib64"
    # shellcheck disable=SC2016 # nvcc's syntax
    sed -i 's,$(TOP)/\(lib\|include\),$(TOP)/targets/sbsa-linux/\1,g' "files/cuda-nvcc-13-2/$cuda/bin/nvcc.profile"
    script files/cuda-toolkit-13-2-config-common/DEBIAN/postinst "update-alternatives --install /usr/local/cuda cuda /$cuda 132" \
        "echo /$target/lib >/etc/ld.so.conf.d/000_cuda.conf" ldconfig
    mkdir -p "files/cuda-toolkit-13-2-config-common/$cuda" "files/libnvinfer-headers-dev/usr/include/aarch64-linux-gnu" files/nvidia-l4t-core/etc
    touch "files/cuda-toolkit-13-2-config-common/$cuda/version.json"
    echo '#define NV_TENSORRT_MAJOR 10' >files/libnvinfer-headers-dev/usr/include/aarch64-linux-gnu/NvInfer.h
    echo '# R39 (release), REVISION: 2.0, GCID: 1' >files/nvidia-l4t-core/etc/nv_tegra_release
    script files/nvidia-l4t-core/DEBIAN/preinst 'test -e /opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall'
    package jetson/common r39.2 cuda-toolkit-13-2-config-common 13.2.86-1 all
    package jetson/common r39.2 cuda-cudart-dev-13-2 13.2.86-1 arm64 'cuda-toolkit-13-2-config-common, cuda-driver-dev-13-2'
    package jetson/common r39.2 cuda-driver-dev-13-2 13.2.86-1 arm64
    package jetson/common r39.2 cuda-nvcc-13-2 13.2.86-1 arm64 'cuda-cudart-dev-13-2, g++'
    package jetson/common r39.2 cuda-minimal-build-13-2 13.2.1-1 arm64 'cuda-nvcc-13-2, cuda-cudart-dev-13-2'
    package jetson/common r39.2 libnvinfer-headers-dev 10.16.2.10-1+cuda13.2 arm64
    package jetson/common r39.2 libnvinfer-dev 10.16.2.10-1+cuda13.2 arm64 libnvinfer-headers-dev
    package jetson/common r39.2 tensorrt-dev 10.16.2.10-1+cuda13.2 arm64 libnvinfer-dev
    package jetson/som r39.2 nvidia-l4t-core 39.2.0-20260601141651 arm64
    package jetson/som r39.2 nvidia-l4t-cuda 39.2.0-20260601141651 arm64 nvidia-l4t-core
    publish

    local orin=(as_user "$X" --cross-target=jetson-orin@jp7.2 --cross-cuda="$C132")
    ok "${orin[@]}" --cross-fetch --cross-packages=
    has <(sed '/^Downloading/q' out) 'To download' "under NVIDIA's EULA"
    printf '#include <NvInfer.h>\nint version = NV_TENSORRT_MAJOR;\n' >infer.cpp
    try "${orin[@]}" -c infer.cpp
    warned NvInfer.h --cross-packages=libnvinfer-dev
    ok "${orin[@]}" --cross-fetch=tensorrt
    ok "${orin[@]}" -rdc=true nested.cu infer.cpp -o outside
    ok "${orin[@]}" --cross-enter /usr/local/cuda/bin/nvcc -arch=native -rdc=true nested.cu infer.cpp -o inside
    lacks out emulated
    same "$(gpus outside) $(gpus inside)" 'sm_87 sm_87'
    lacks <(readelf -d outside inside) libcudart
    ok "${orin[@]}" --cross-check outside inside
}

# CUDA 11.8 stands in for 11.4, and its SBSA runtime for Tegra's.
test_nvcc_and_the_runtime_of_an_old_jetpack() {
    local cuda=usr/local/cuda-11.8 own=$C118/targets
    jetpack_on_loopback
    echo '{system: jp5.1, cuda: 11.8}' >"$XDG_CONFIG_HOME/nvcc-cross/cuda.yaml"
    mkdir -p "files/cuda-nvcc-11-8/$cuda" "files/cuda-cudart-dev-11-8/$cuda/targets/x86_64-linux/lib"
    cp -rL "$C118HOST"/{bin,nvvm} "files/cuda-nvcc-11-8/$cuda"
    cp -rL "$own/x86_64-linux/include" "files/cuda-cudart-dev-11-8/$cuda/targets/x86_64-linux"
    cp -a "$own"/x86_64-linux/lib/libcud{art,adevrt}* "files/cuda-cudart-dev-11-8/$cuda/targets/x86_64-linux/lib"
    package jetson/x86_64/focal r35.6 cuda-nvcc-11-8 11.8.89-1 amd64 'cuda-cudart-dev-11-8, build-essential'
    package jetson/x86_64/focal r35.6 cuda-cudart-dev-11-8 11.8.89-1 amd64
    package jetson/x86_64/focal r35.6 cuda-cuobjdump-11-8 11.8.89-1 amd64
    mkdir -p "files/cuda-cudart-dev-11-8/$cuda/targets/aarch64-linux/lib"
    cp -a "$own"/sbsa-linux/lib/libcud{art,adevrt}* "files/cuda-cudart-dev-11-8/$cuda/targets/aarch64-linux/lib"
    package jetson/common r35.6 cuda-cudart-dev-11-8 11.8.89-1 arm64
    publish

    local xavier=("$X" --cross-target=jetson-xavier@jp5.1 --cross-sysroot="$OLDROOT" -ccbin aarch64-linux-gnu-g++-11)
    ok "${xavier[@]}" --cross-fetch
    has out 'for the toolkit' "NVIDIA's EULA" --cross-fetch=runtime
    try "${xavier[@]}" -cudart static hello.cu -o app
    refused --cross-fetch=runtime
    ok "${xavier[@]}" --cross-fetch=runtime --cross-lock=xavier.lock
    has xavier.lock 'cuda-nvcc-11-8 11.8.89-1 amd64' 'cuda-cudart-dev-11-8 11.8.89-1 arm64'
    ok "${xavier[@]}" -cudart static hello.cu -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_72'
    lacks <(readelf -d app) libcudart

    # A key that is not the rule's.
    ok "${xavier[@]}" --cross-unfetch
    sed -i "s/$FINGERPRINT/${FINGERPRINT//?/A}/" "$XDG_CONFIG_HOME/nvcc-cross/jetpack.yaml"
    rm -rf "$XDG_DATA_HOME/nvcc-cross/apt"
    try "${xavier[@]}" --cross-fetch
    refused 'signed package lists'
}
