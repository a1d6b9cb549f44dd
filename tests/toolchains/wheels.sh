# shellcheck shell=bash
# Wheels built under --cross-exec by this machine's Python 3.11, and imported by arm64's under qemu.

root=$TOOLCHAINS/sysroot-arm64-python
python=$TOOLCHAINS/python-builders/bin/python

# build_wheel PROJECT OPTION...
build_wheel() {
    PATH=${python%/*}:$PATH ok "$X" --cross-cuda="$C118" --cross-target=gh200 "${@:2}" \
        --cross-exec "$python" -m build --wheel --no-isolation --skip-dependency-check -o dist "projects/wheels/$1"
}

imports_on_arm() {
    unzip -q dist/answer-1-cp311-cp311-linux_aarch64.whl -d site
    ls site/answer.cpython-311-aarch64-linux-gnu.so >/dev/null
    same "$(PYTHONPATH=site qemu-aarch64 -L "$root" "$root/usr/bin/python3.11" -c 'import answer; print(answer.value)')" 42
    ok "$X" --cross-target=gh200 --cross-sysroot="$root" --cross-check dist
}

test_setuptools_with_no_sysroot() {
    build_wheel setuptools
    imports_on_arm
}

test_nanobind_with_a_sysroot_and_the_newest_cmake() {
    CMAKE_EXECUTABLE=$TOOLS/cmake build_wheel nanobind --cross-sysroot="$root"
    imports_on_arm
}

test_meson_python() {
    build_wheel meson --cross-sysroot="$root"
    imports_on_arm
}

test_another_version_is_refused_even_from_a_makefile() {
    local orin=(--cross-cuda="$C126" --cross-target=jetson-orin@jp6.2)
    try "$X" "${orin[@]}" --cross-exec "$python" -m pip wheel projects/wheels/setuptools
    refused 'Python 3.11' 'JetPack 6.2 has Python 3.10' 'uv venv'
    printf 'all:\n\t%s setup.py build_ext\n' "$python" >projects/wheels/setuptools/Makefile
    try "$X" "${orin[@]}" --cross-exec make -C projects/wheels/setuptools
    did_fail
    has out 'JetPack 6.2 has Python 3.10'
}

test_what_a_build_installs_is_for_this_machine() {
    printf '%s\n' 'import subprocess, sys' 'ask = "import platform, sysconfig; print(sysconfig.get_platform(), platform.machine())"' \
        'subprocess.run([sys.executable, "-c", ask, "pip", "install"])' \
        'subprocess.run([sys.executable, "-c", ask + "; print(sysconfig.get_config_var(\"SOABI\"))"],' \
        '               env={**__import__("os").environ, "PYTHONPATH": "own"})' >frontend.py
    mkdir own
    echo 'print("own")' >own/sitecustomize.py
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-exec "$python" frontend.py
    same "$(xargs <out)" 'linux-x86_64 x86_64 own linux-aarch64 aarch64 cpython-311-aarch64-linux-gnu'
}

test_a_wheel_that_packs_this_machines_module_is_removed() {
    local project=projects/wheels/setuptools
    mkdir -p "$project/build/lib.linux-aarch64-cpython-311"
    gcc -shared -fPIC plugin.c -o "$project/build/lib.linux-aarch64-cpython-311/old.so"
    try "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-exec "$python" -m build --wheel --no-isolation -o dist "$project"
    refused 'was removed' 'build folder'
    has out old.so x86_64
    same "$(ls dist)" ''
}

test_this_machines_headers_serve_a_sysroot_that_has_none() {
    cp -a "$root" root
    rm -r root/usr/include/{,aarch64-linux-gnu/}python3.11
    build_wheel setuptools --cross-sysroot=root
    imports_on_arm
}
