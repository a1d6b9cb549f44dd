# shellcheck shell=bash
# Wheels built under --cross-exec by this machine's Python 3.11, and imported by arm64's under qemu.

root=$PYROOT
python=$TOOLCHAINS/python-builders/bin/python

# build_wheel PROJECT OPTION...
build_wheel() {
    PATH=${python%/*}:$PATH ok "$X" --cross-cuda="$C118" --cross-target=gh200 "${@:2}" \
        --cross-exec "$python" -m build --wheel --no-isolation --skip-dependency-check -o dist "projects/wheels/$1"
}

# As on a PC without python3-dev.
test_the_sysroots_headers_are_enough() {
    local project
    for project in setuptools nanobind meson; do
        PATH=${python%/*}:$PATH ok bwrap --dev-bind / / --tmpfs /usr/include/python3.11 --tmpfs /usr/include/x86_64-linux-gnu/python3.11 \
            "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$root" \
            --cross-exec "$python" -m build --wheel --no-isolation --skip-dependency-check -o dist "projects/wheels/$project"
        imports_on_arm
        rm -r dist site
    done
    ok bwrap --dev-bind / / --tmpfs /usr/include/python3.11 "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$root" \
        --cross-exec "$python" -m venv --without-pip made
    test -d made/include/python3.11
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

# An index with the package `tool` for each CPU, which knows the one that it is for.
write_index() {
    local cpu
    mkdir index tool-1.dist-info
    printf 'Metadata-Version: 2.1\nName: tool\nVersion: 1\n' >tool-1.dist-info/METADATA
    touch tool-1.dist-info/RECORD
    for cpu in x86_64 aarch64; do
        printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-manylinux2014_%s\n' $cpu >tool-1.dist-info/WHEEL
        echo "CPU = '$cpu'" >tool.py
        "$python" -m zipfile -c index/tool-1-py3-none-manylinux2014_$cpu.whl tool.py tool-1.dist-info
    done
    rm tool.py
}

test_what_a_build_installs_is_for_this_machine() {
    write_index
    local install
    PATH=$TOOLCHAINS/package-managers/bin:$PATH
    for install in "$python -m pip install" "$python -Im pip --isolated install" "${python%/*}/pip install" \
        "/usr/bin/python3 -m pip install" "uv pip install --no-cache --python $python"; do
        echo "all:; $install --no-index -f index --target site tool" >Makefile
        ok in_target make
        same "$install: $(cat site/tool.py)" "$install: CPU = 'x86_64'"
        rm -r site
    done
}

test_build_requirements_are_this_machines_and_the_wheel_the_targets() {
    write_index
    local project=projects/wheels/setuptools frontend
    ok "$python" -m pip download --no-cache-dir -d index setuptools
    printf '%s\n' '[build-system]' 'requires = ["setuptools", "tool"]' 'build-backend = "setuptools.build_meta"' >$project/pyproject.toml
    echo 'import tool; assert tool.CPU == "x86_64"' >>$project/setup.py
    PATH=$TOOLCHAINS/package-managers/bin:$PATH
    export PIP_NO_INDEX=1 PIP_FIND_LINKS=$PWD/index UV_NO_INDEX=1 UV_OFFLINE=1 UV_FIND_LINKS=$PWD/index UV_PYTHON=$python
    for frontend in "$python -m pip wheel -w dist" "$python -m build --wheel -o dist" "$python -m build --wheel --installer uv -o dist" \
        'uv build --wheel -o dist'; do
        rm -rf dist site $project/build
        echo "all:; $frontend ./$project" >Makefile
        ok in_target make
        imports_on_arm
    done
}

test_a_projects_own_sitecustomize_still_runs() {
    mkdir own
    echo 'print("own")' >own/sitecustomize.py
    printf '%s\n' 'import os, subprocess, sys' \
        'subprocess.run([sys.executable, "-c", "import sysconfig; print(sysconfig.get_platform())"], env={**os.environ, "PYTHONPATH": "own"})' \
        'print(subprocess.Popen.__module__, subprocess.Popen.__init__.__module__)' >frontend.py
    ok in_target "$python" frontend.py
    same "$(xargs <out)" 'own linux-aarch64 subprocess subprocess'
}

test_pips_cache_keeps_the_wheels_of_two_boards_apart() {
    mkdir index kernels-1
    cp sign.cu kernels-1
    printf '%s\n' 'import os, setuptools' 'os.system("nvcc -fatbin sign.cu -o k.fatbin")' \
        'class Binary(setuptools.Distribution):' '    has_ext_modules = lambda self: True' \
        'setuptools.setup(name="kernels", version="1", py_modules=[], data_files=[("", ["k.fatbin"])], distclass=Binary)' >kernels-1/setup.py
    tar czf index/kernels-1.tar.gz kernels-1
    local board
    for board in gh200:sm_90 gb200:sm_100 gh200:sm_90; do
        PIP_CACHE_DIR=$WORK/pip ok "$X" --cross-target=${board%:*} --cross-exec "$python" -m pip wheel --no-index --no-build-isolation \
            -f index -w dist kernels
        unzip -qoj dist/*.whl '*k.fatbin'
        same "$(gpus k.fatbin)" ${board#*:}
        rm -r dist
    done
    has out 'Using cached'
}

test_only_a_wheel_that_this_build_wrote_is_judged() {
    write_index
    mkdir dist
    # The other build ends while ours is running.
    echo "import subprocess; subprocess.run('cp $PWD/index/*x86_64.whl $PWD/dist', shell=True)" >>projects/wheels/setuptools/setup.py
    build_wheel setuptools
    ls dist/tool-*x86_64.whl dist/answer-*aarch64.whl >/dev/null
    ok in_target "$python" -c 'import glob, shutil; shutil.copy(*glob.glob("index/*x86_64.whl"), ".")'
    ls tool-*x86_64.whl >/dev/null
}

test_a_wheel_stays_if_the_check_cannot_run() {
    mkdir installed
    ok cmake --install "$BUILD_DIRECTORY" --prefix installed
    script "$(find installed -type f -name inspect)" 'exit 1'
    X=$PWD/installed/bin/nvcc-cross build_wheel setuptools
    warned 'could not be checked'
    imports_on_arm
}

test_a_wheel_that_packs_this_machines_module_is_removed() {
    local project=projects/wheels/setuptools
    mkdir -p "$project/build/lib.linux-aarch64-cpython-311"
    gcc -shared -fPIC plugin.c -o "$project/build/lib.linux-aarch64-cpython-311/old.so"
    local frontend
    for frontend in "-m build --wheel --no-isolation -o dist $project" "-m pip wheel --no-build-isolation -w dist ./$project"; do
        echo "all:; $python $frontend" >Makefile
        try in_target make
        did_fail
        has out 'was removed' 'build folder' old.so x86_64
        same "$(find . -name '*.whl')" ''
    done
}

test_this_machines_headers_serve_a_sysroot_that_has_none() {
    cp -a "$root" root
    rm -r root/usr/include/{,aarch64-linux-gnu/}python3.11
    build_wheel setuptools --cross-sysroot=root
    imports_on_arm
}
