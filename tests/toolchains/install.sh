# shellcheck shell=bash
# What is shipped: the packages, the installed tree, the man pages and the completions.

checkout=$(realpath "$TESTS/..")

# package GENERATOR: writes into packages/.
package() {
    ok cpack --config "$BUILD_DIRECTORY/CPackConfig.cmake" -G "$1" -B "$PWD/packages"
}

# does_its_main_job PREFIX
does_its_main_job() {
    local X=$PWD/$1/bin/nvcc-cross share=$PWD/$1/share sysroot=$TOOLCHAINS/sysroot-arm64-glibc2.41
    same "$(find "$1" -type l)" ""
    ok ls "$share"/{man/man1/nvcc-cross.1,man/man5/nvcc-cross-rules.5,bash-completion/completions/nvcc-cross} \
        "$share"/zsh/*/_nvcc-cross "$share"/nvcc-cross/{fetch/main.py,rules/recipes/tools.yaml} \
        "$share"/doc/nvcc-cross/{copyright,examples/make/Makefile}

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

test_deb() {
    package DEB
    has <(dpkg-deb --field packages/*.deb Depends) libc6 libelf1 libyaml-0-2
    same "$(dpkg-deb --contents packages/*.deb | sed -E '/^(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--) root.root/d')" ""
    dpkg -x packages/*.deb root
    ok ls root/usr/share/zsh/vendor-completions/_nvcc-cross
    does_its_main_job root/usr
}

test_tarball_moved_elsewhere() {
    package TGZ
    tar -xf packages/*.tar.gz
    mv nvcc-cross-*/ elsewhere
    does_its_main_job elsewhere
    # With no loader and no libraries, they depend on nothing that is installed.
    same "$(find elsewhere -type f -executable | sort | xargs)" 'elsewhere/bin/nvcc-cross elsewhere/libexec/nvcc-cross/inspect'
    lacks <(readelf --program-headers --dynamic elsewhere/bin/* elsewhere/libexec/*/*) INTERP NEEDED
    python3 -m zipfile --create app-1-py3-none-linux_aarch64.whl app
    ok elsewhere/bin/nvcc-cross --cross-target=jetson-thor@debian13 --cross-check app-*.whl
    has out sm_110
}

test_installed_tree_moved_to_a_path_with_a_blank() {
    ok cmake --install "$BUILD_DIRECTORY" --prefix "$PWD/installed"
    mv installed 'moved away'
    does_its_main_job 'moved away'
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
