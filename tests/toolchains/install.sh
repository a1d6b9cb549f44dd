# shellcheck shell=bash
# What is shipped: the packages, the installed tree, the man pages and the completions.

checkout=$(realpath "$TESTS/..")

# package GENERATOR: writes into packages/.
package() {
    ok cpack --config "$BUILD_DIRECTORY/CPackConfig.cmake" -G "$1" -B "$PWD/packages"
}

# copy_sources DIR
copy_sources() {
    tar -C "$checkout" -c CMakeLists.txt pyproject.toml LICENSE README.md docs driver examples packaging rules runtime-shims |
        tar -C "$1" -x
}

# does_its_main_job PREFIX
does_its_main_job() {
    local X=$PWD/$1/bin/nvcc-cross share=$PWD/$1/share sysroot=$TOOLCHAINS/sysroot-arm64-glibc2.41
    same "$(find "$1"/{bin/nvcc-cross,libexec,share} -type l)" ""
    ok ls "$share"/{man/man1/nvcc-cross.1,man/man5/nvcc-cross-rules.5,bash-completion/completions/nvcc-cross} \
        "$share"/zsh/*/_nvcc-cross "$share"/nvcc-cross/{fetch/main.py,rules/recipes/tools.yaml} \
        "$share"/doc/nvcc-cross/{copyright,examples/{make/Makefile,docker/Dockerfile}} \
        "$share"/nvcc-cross/twin-trials/trial.c "$1"/libexec/nvcc-cross/twin-support.so
    same "$(ls "$share/doc/nvcc-cross/docs/guides")" "$(ls "$checkout/docs/guides")"

    # Only this tree has the rule, and this glibc compiles only through a shim.
    printf 'name: moved\nextends: jetson-thor\n' >"$share/nvcc-cross/rules/moved.yaml"
    ok "$X" --cross-target=moved --cross-cuda-libs="$ARM13" --cross-sysroot="$sysroot" -MD -MF app.d \
        "$share/doc/nvcc-cross/examples/command-line/saxpy.cu" -o app
    has <(tr -d '\134' <app.d) "$share/nvcc-cross/runtime-shims/glibc-"
    lacks app.d "$checkout/runtime-shims" "$BUILD_DIRECTORY/share"
    same "$(cpu app) $(gpus app)" "AArch64 sm_110"
    # The sysroot has no libstdc++.
    ok qemu-aarch64 -L "$sysroot" -E "LD_LIBRARY_PATH=$sysroot/usr/lib/aarch64-linux-gnu:/usr/aarch64-linux-gnu/lib" app
    has out 'no GPU to run on (cudaError'
}

# has_licences PREFIX SOURCE_PACKAGE...: those and no others, with every text that they point to.
has_licences() {
    local folder=$1/share/doc/nvcc-cross/licences name
    same "$(sed -nE 's/^(gcc)-[0-9]+=.*/\1/p; s/^([^ ]+)=.*/\1/p' "$folder/SOURCES" | xargs)" "${*:2}"
    same "$(find "$folder" -name '*.copyright' -size +0 | wc -l)" $(($# - 1))
    has "$folder/glibc.copyright" 'GNU Lesser General Public'
    has "$folder/common-licenses/LGPL-2.1" 'Version 2.1'
    grep -ohP '/usr/share/common-licenses/\K[\w.-]*\w' "$folder"/*.copyright | sort -u | while read -r name; do
        [[ ! -e /usr/share/common-licenses/$name ]] || cmp "/usr/share/common-licenses/$name" "$folder/common-licenses/$name"
    done
}

# is_static_tree PREFIX CPU: with no loader and no libraries, its programs depend on nothing that is installed.
is_static_tree() {
    local file
    for file in "$1"/{bin/nvcc-cross,libexec/nvcc-cross/{dispatch,inspect}}; do
        ok test -x "$file"
        has <(cpu "$file") "$2"
    done
    lacks <(readelf --program-headers --dynamic "$1"/bin/nvcc-cross "$1"/libexec/nvcc-cross/*) INTERP NEEDED
    has_licences "$1" bzip2 elfutils gcc glibc jansson libarchive libyaml libzstd lz4 nettle uthash xxhash xz-utils zlib
}

# unpack_image ARCHIVE DIR ARCHITECTURE
unpack_image() {
    same "$(skopeo inspect --format '{{.Os}}/{{.Architecture}}' "oci-archive:$1:nvcc-cross:latest")" "linux/$3"
    ok skopeo copy "oci-archive:$1" oci:layout:latest
    ok umoci raw unpack --rootless --image layout:latest "$2"
}

test_deb() {
    package DEB
    has <(dpkg-deb --field packages/*.deb Recommends) bubblewrap qemu-user-static rsync
    has <(dpkg-deb --field packages/*.deb Suggests) skopeo umoci
    same "$(dpkg-deb --field packages/*.deb Depends)" ''
    same "$(dpkg-deb --contents packages/*.deb | sed -E '/^(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--) root.root/d')" ""
    dpkg -x packages/*.deb root
    ok ls root/usr/share/zsh/vendor-completions/_nvcc-cross
    does_its_main_job root/usr
    is_static_tree root/usr X86-64
}

# maintainer_script NAME ACTION: runs that script of the .deb on the test's own /etc and /usr/share.
maintainer_script() {
    : >parsed
    ok bwrap --dev-bind / / --bind etc /etc --bind root/usr/share /usr/share env PATH="$PWD/bin:$PATH" "control/$1" "$2"
}

test_deb_loads_its_profile_only_into_apparmor_4() {
    local profile=etc/apparmor.d/usr.bin.nvcc-cross
    package DEB
    dpkg -x packages/*.deb root
    dpkg -e packages/*.deb control
    absent root/etc
    script bin/aa-enabled 'test ! -e disabled'
    script bin/apparmor_parser 'echo "$@" >>parsed' 'test ! -e failing'
    mkdir -p etc/apparmor.d/abi
    touch etc/apparmor.d/abi/3.0
    maintainer_script postinst configure
    absent "$profile"
    same "$(cat parsed)" ""

    touch etc/apparmor.d/abi/4.0 disabled
    maintainer_script postinst triggered
    has "$profile" '"/usr/bin/nvcc-cross"' userns,
    same "$(cat parsed)" ""
    mv disabled failing
    maintainer_script postinst configure
    has out 'was not loaded'
    rm failing
    maintainer_script postinst configure
    same "$(cat parsed)" "--replace /$profile"

    maintainer_script postrm upgrade
    has "$profile" userns,
    maintainer_script postrm remove
    same "$(cat parsed)" "--remove /$profile"
    absent "$profile"
}

test_tarball_moved_elsewhere() {
    package TGZ
    tar -xf packages/*.tar.gz
    mv nvcc-cross-*/ elsewhere
    does_its_main_job elsewhere
    is_static_tree elsewhere X86-64
    same "$(find elsewhere -type f -executable -printf '%f\n' | sort | xargs)" 'dispatch inspect nvcc-cross'
    python3 -m zipfile --create app-1-py3-none-linux_aarch64.whl app
    ok elsewhere/bin/nvcc-cross --cross-target=jetson-thor@debian13 --cross-check app-*.whl
    has out sm_110
}

test_installed_tree_moved_to_a_path_with_a_blank() {
    ok cmake --install "$BUILD_DIRECTORY" --prefix "$PWD/installed"
    mv installed 'moved away'
    does_its_main_job 'moved away'
    has_licences 'moved away' gcc glibc uthash xxhash
}

test_wheel_and_image() {
    local version wheel
    version=$("$X" --cross-version)
    version=${version#nvcc-cross }
    make_packages --output=dist
    wheel=$PWD/dist/nvcc_cross-$version-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl
    ok ls "$wheel" "dist/nvcc-cross_${version}_amd64.deb" "dist/nvcc-cross-$version-linux-x86_64.tar.gz"

    /usr/bin/python3 -m venv venv
    ok venv/bin/pip install --no-index "$wheel"
    is_static_tree venv X86-64
    does_its_main_job venv
    rm venv/share/nvcc-cross/rules/moved.yaml
    ok venv/bin/pip uninstall --yes nvcc-cross
    same "$(find venv -type f -path '*nvcc?cross*')" ""

    ok env PYTHONUSERBASE="$PWD/user" /usr/bin/python3 -m pip install --user --break-system-packages --no-index "$wheel"
    does_its_main_job user

    # It puts a link to the program on the PATH.
    ok env PIPX_HOME="$PWD/pipx" PIPX_BIN_DIR="$PWD/links" pipx install "$wheel"
    ok links/nvcc-cross --cross-target=jetson-thor@debian13 --cross-check app
    has out sm_110

    unpack_image dist/*.oci.tar image amd64
    mkdir tarball
    tar -xf dist/*.tar.gz -C tarball --strip-components=1
    diff -r tarball image
    is_static_tree image X86-64
    ok buildah_here pull -q oci-archive:"$(echo dist/*.oci.tar)"
    printf '%s\n' 'FROM nvcc-cross AS tool' 'FROM scratch' 'COPY --from=tool / /usr/local/' \
        'RUN ["/usr/local/bin/nvcc-cross", "--cross-list"]' \
        'RUN --mount=type=bind,from=tool,target=/opt/nvcc-cross ["/opt/nvcc-cross/bin/nvcc-cross", "--cross-version"]' >tarball/Dockerfile
    ok buildah_here bud --isolation chroot --pull-never tarball
    has out jetson-orin "nvcc-cross $version"
}

test_pip_installs_from_a_git_url() {
    mkdir repository
    copy_sources repository
    git -C repository init -q
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm sources
    /usr/bin/python3 -m venv venv
    # Unoptimised, to be quick.
    ok env SKBUILD_CMAKE_BUILD_TYPE=None venv/bin/pip install "git+file://$PWD/repository"
    is_static_tree venv X86-64
    does_its_main_job venv
}

test_the_static_programs_build_on_debian_13() {
    # shellcheck source=scripts/lib/apt.sh
    source "$checkout/scripts/lib/apt.sh"
    local packages=("${build_packages[@]}" libbz2-dev liblzma-dev nettle-dev) debian=(--cross-target=x86_64-linux-gnu@debian13)
    ok "$X" "${debian[@]}" --cross-fetch --cross-packages="$(tr ' ' , <<<"${packages[*]}")"
    static_tree "$PWD/tool"
    mkdir sources
    copy_sources sources
    # shellcheck disable=SC2016 # for the shell inside. The build is unoptimised, to be quick.
    ok tool/bin/nvcc-cross "${debian[@]}" --cross-enter sh -ec 'cmake -S sources -B b -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF -DNVCC_CROSS_WERROR=ON
        make -C b -j2 nvcc-cross-static inspect-static
        for component in Unspecified static-programs; do cmake --install b --prefix new --component "$component"; done'
    has new/share/doc/nvcc-cross/licences/SOURCES elfutils=0.192
    does_its_main_job new
    # This reads debug information, for which elfutils needs its trees.
    echo 'struct S { char a; int : 4; char b; long double c; }; __global__ void k(S s, char *p) { *p = s.b; }' >layout.cu
    try new/bin/nvcc-cross --cross-target=gh200 -c layout.cu
    refused --cross-allow=layout
}

test_aarch64_packages() {
    local prefix
    make_packages --aarch64 --output=dist
    mkdir tarball
    tar -xf dist/*-linux-aarch64.tar.gz -C tarball --strip-components=1
    ok /usr/bin/python3 -m pip install --no-index --platform manylinux2014_aarch64 --only-binary :all: --target wheel dist/*.whl
    unpack_image dist/*-linux-aarch64.oci.tar image arm64
    same "$(dpkg-deb --field dist/*.deb Architecture)" arm64
    dpkg -x dist/*.deb deb
    for prefix in tarball wheel image deb/usr; do
        is_static_tree "$prefix" AArch64
        same "$(qemu-aarch64 "$prefix/bin/nvcc-cross" --cross-version)" "$("$X" --cross-version)"
        has <(qemu-aarch64 "$prefix/bin/nvcc-cross" --cross-list) jetson-orin
    done
}

# The real apt, on a system of the test's own in which the wanted package conflicts with an installed one.
test_set_up_removes_no_package() {
    mkdir -p system/{repository,lists/partial,cache/archives/partial,empty}
    printf '%s\n' 'Package: users-own' 'Status: install ok installed' 'Version: 1' 'Architecture: all' >system/status
    printf '%s\n' 'Package: wanted-by-set-up' 'Version: 1' 'Architecture: all' 'Conflicts: users-own' 'Filename: ./a.deb' 'Size: 1' \
        >system/repository/Packages
    echo "deb [trusted=yes] file:$PWD/system/repository ./" >system/sources.list
    cat >system/apt.conf <<END
Dir::Etc "$PWD/system"; Dir::Etc::Parts "empty"; Dir::Etc::SourceParts "empty"; Dir::Etc::Main "none";
Dir::State "$PWD/system"; Dir::State::status "$PWD/system/status"; Dir::Cache "$PWD/system/cache"; Dir::Log "$PWD/system";
Dir::Bin::dpkg "/bin/false"; APT::Sandbox::User "$(id -un)";
END
    script bin/sudo 'exec "$@"'
    try env APT_CONFIG="$PWD/system/apt.conf" PATH="$PWD/bin:$PATH" \
        bash -ec "source '$checkout/scripts/lib/common.sh'; source '$checkout/scripts/lib/apt.sh'; install_packages wanted-by-set-up"
    exited 1
    has out users-own 'remove is disabled' 'never removes one' 'apt-get install --no-install-recommends wanted-by-set-up'
}

our_options() {
    "$X" --cross-help | sed -n 's/^  \(--cross-[a-z-]*\).*/\1/p' | sort
}

# The words that head a man page's paragraphs in one section.
entries() {
    sed -n "/^\.SH $2/,/^\.SH /{/^\.TP/{n;p}}" "$checkout/docs/man/$1" | tr -d '\134' | grep -oE -- "$3" | sort
}

test_man_pages_render_without_warnings() {
    local page
    for page in "$checkout"/docs/man/*; do
        same "$(MANWIDTH=80 man --warnings=w -l "$page" 2>&1 >/dev/null)" ""
    done
}

test_man_page_names_every_option() {
    same "$(entries nvcc-cross.1 OPTIONS '--cross-[a-z-]+')" "$(our_options)"
}

test_man_page_names_every_rule_key() {
    echo 'zzzzzzzzzzzz: 1' >unknown.yaml
    try "$X" --cross-rules=unknown.yaml --cross-list
    refused 'the keys are'
    same "$(entries nvcc-cross-rules.5 KEYS '[a-z][a-z-]+')" "$(sed -n '/the keys are /{s/.*the keys are //; s/, /\n/gp}' out | sort)"
}

test_man_page_names_every_recipe_key() {
    printf 'recipe: a\nzzzzzzzzzzzz: 1\n' >unknown.yaml
    try "$X" --cross-rules=unknown.yaml --cross-list
    refused 'the keys are'
    same "$(entries nvcc-cross-rules.5 RECIPES '[a-z][a-z-]+')" "$(sed -n '/the keys are /{s/.*the keys are //; s/, /\n/gp}' out | sort)"
}

test_man_page_example_is_a_valid_rule_file() {
    sed -n '/^\.EX/,/^\.EE/{/^\./!p}' "$checkout/docs/man/nvcc-cross-rules.5" | tr -d '\134' >example.yaml
    plan --cross-rules=example.yaml --cross-target=my-board -c hello.cu
    has commands sm_86
}

# completed SHELL TEXT: the arguments that nvcc-cross gets when TEXT and a tab are typed into a real shell.
completed() {
    rm -f arguments
    # shellcheck disable=SC2016 # for the inner shell
    timeout 60 zsh -fc '
        zmodload zsh/zpty
        zpty shell "$1"
        zpty -w shell "source ./setup; echo re\"\"ady"
        zpty -r shell seen "*ready*"
        zpty -w shell "nvcc-cross $2"$'\''\t'\''
        zpty -w shell exit
        zpty -r shell >/dev/null' zsh "$@"
    cat arguments
}

# completes SHELL: the file `setup` loads the completion.
completes() {
    script bin/nvcc-cross "case \$* in *--cross-list | --cross-help | --cross-step*) exec '$X' \"\$@\" ;; esac" 'echo "$@" >arguments'
    export PATH=$PWD/bin:$PATH HOME=$PWD TERM=vt100
    mkdir board-root
    touch board-notes
    printf 'name: my-board\nextends: gh200\n' >mine.yaml
    same "$(completed "$1" --cross-exp)" --cross-explain
    same "$(completed "$1" $'--cross-ta\tjetson-orin-na')" --cross-target=jetson-orin-nano
    same "$(completed "$1" --cross-target=gh200@ubuntu22)" --cross-target=gh200@ubuntu22.04
    same "$(completed "$1" $'--cross-rules=mi\t --cross-target=my')" '--cross-rules=mine.yaml --cross-target=my-board'
    same "$(completed "$1" --cross-fetch=cublas,cud)" --cross-fetch=cublas,cudnn
    same "$(completed "$1" --cross-allow=layout,gp)" --cross-allow=layout,gpu-code
    same "$(completed "$1" --cross-lock=mi)" --cross-lock=mine.yaml
    same "$(completed "$1" --cross-backend=c)" --cross-backend=clang
    has <(completed "$1" --cross-sysroot=board) --cross-sysroot=board-root
    same "$(completed "$1" '-O2 -c hello.c')" '-O2 -c hello.cu'
}

test_bash_completion() {
    echo "source '$checkout/packaging/completions/nvcc-cross.bash'" >setup
    completes 'bash --norc'
}

test_zsh_completion() {
    same "$(grep -oE -- '--cross-[a-z-]+(=-)?\[' "$checkout/packaging/completions/_nvcc-cross" | sed 's/[=[].*//' | sort)" \
        "$(our_options)"
    echo "fpath=('$checkout/packaging/completions' \$fpath); autoload compinit; compinit -u" >setup
    completes 'zsh -f'
}
