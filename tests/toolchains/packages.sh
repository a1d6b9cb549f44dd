# shellcheck shell=bash disable=SC2016 # $ORIGIN is for the loader
# --cross-check of wheels, .deb files and tar files, and --cross-json.

# wheel FILE METADATA MEMBER...
wheel() {
    local info=${1##*/}
    info=${info%-*-*-*}.dist-info
    mkdir -p "$info"
    printf 'Metadata-Version: 2.1\nName: m\nVersion: 1\n%b\n' "$2" >"$info/METADATA"
    python3 -m zipfile -c "$1" "$info" "${@:3}"
}

# deb FILE ARCHITECTURE FOLDER [OPTION...]
deb() {
    mkdir -p "$3/DEBIAN"
    printf 'Package: a\nVersion: 1\nArchitecture: %s\nMaintainer: x\nDescription: x\n' "$2" >"$3/DEBIAN/control"
    dpkg-deb "${@:4}" -b "$3" "$1" >/dev/null
}

test_wheels_are_taken_as_pip_takes_them() {
    ok "$TOOLCHAINS/python-builders/bin/python" -B "$TESTS/loader/wheels.py" "$X"
}

test_a_requirement_excuses_only_what_it_brings() {
    local soname mark metadata
    while IFS='|' read -r soname mark metadata; do
        library "$soname" 'int f(void) { return 0; }' -Wl,--default-symver
        library m/g.so 'int f(void); int g(void) { return f(); }' "$soname"
        wheel m-1-cp310-cp310-linux_aarch64.whl "$metadata" m
        try "$X" --cross-target=jetson-orin@jp6.2 --cross-check m-1-*.whl
        same "$soname $metadata $(awk '$2 == "m/g.so" { print $1 }' out)" "$soname $metadata $mark"
    done <<'END'
libnvinfer.so.8|FAILS|Requires-Dist: nvidia-ml-py
libnvinfer.so.8|ok|Requires-Dist: tensorrt (>=8.6,<9)
libnvinfer.so.8|unsure|Requires-Dist: tensorrt
libnvinfer.so.8|FAILS|Requires-Dist: tensorrt>=10
libcublas.so.11|ok|requires-dist: NVIDIA_cublas.cu11
libcublas.so.11|ok|Requires-Dist: nvidia-cusolver-cu11
libcublas.so.11|ok|Requires-Dist: cuda-toolkit[nvcc, cublas]==11.8.*
libcublas.so.11|FAILS|Requires-Dist: cuda-toolkit[nvcc]==11.8.*
libcublas.so.11|FAILS|Requires-Dist: nvidia-cublas-cu12
libcublas.so.11|FAILS|Requires-Dist: nvidia-cufft-cu11
libcublas.so.11|FAILS|\nRequires-Dist: nvidia-cublas-cu11
libnccl.so.2|ok|Requires-Dist: nvidia-nccl-cu12
libnccl.so.2|FAILS|Requires-Dist: nvidia-nccl-cu12; "tegra" not in platform_release
libcublas.so.11|FAILS|Provides-Extra: gpu\nRequires-Dist: nvidia-cublas-cu11; extra == "gpu"
END
    has out "pip install 'm[gpu]'"
}

test_a_required_wheel_that_is_checked_too_is_read() {
    library base/libbase.so 'int old(void) { return 0; }'
    wheel base-1-py3-none-linux_aarch64.whl '' base
    library m/g.so 'int old(void), new(void); int g(void) { return old() + new(); }' base/libbase.so
    wheel m-1-py3-none-linux_aarch64.whl 'Requires-Dist: base' m
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check m-1-*.whl
    has out 'whether the target has libbase.so'
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check ./*.whl
    lacks out 'whether the target has'
    has out 'has new'
}

test_a_wheel_with_one_library_for_each_cuda() {
    mkdir pkg one
    printf '__global__ void k() {}\nextern "C" void go() { k<<<1, 1>>>(); }\n' >k.cu
    ok "$X" --cross-cuda="$C126" --cross-target=aarch64-linux-gnu -gencode arch=compute_90,code=sm_90 -shared k.cu -o pkg/libkern_cuda126.so
    wheel one/kern-1-py3-none-linux_aarch64.whl '' pkg
    try "$X" --cross-target=jetson-thor@jp7.0 --cross-check one
    refused kern-1
    ok "$X" --cross-target=jetson-thor@jp7.0 -shared k.cu -o pkg/libkern_cuda130.so
    wheel kern-1-py3-none-linux_aarch64.whl '' pkg
    ok "$X" --cross-target=jetson-thor@jp7.0 --cross-check kern-1-*.whl
    has out 'the target can use pkg/libkern_cuda130.so'
    mv pkg/libkern_cuda126.so pkg/libother.so
    wheel kern-1-py3-none-linux_aarch64.whl '' pkg
    try "$X" --cross-target=jetson-thor@jp7.0 --cross-check kern-1-*.whl
    refused kern-1
}

test_debs_and_tar_files_in_every_packing() {
    program d/usr/bin/app 'int main(void) { return 0; }'
    local kind
    for kind in gzip xz zstd none; do
        deb "$kind.deb" arm64 d -Z$kind
    done
    for kind in tar tar.gz tgz tar.xz tar.bz2; do
        tar -C d -caf "a.$kind" usr
    done
    tar -cf release.tar xz.deb
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check ./*.deb a.* release.tar
    try "$X" --cross-target=jetson-orin@jp5.1 --cross-check ./*.deb a.* release.tar
    exited 1
    same "$(grep -c 'needs GLIBC_2.34' out)" 10
    deb wrong.deb amd64 d
    try "$X" --cross-target=jetson-orin@jp6.2 --cross-check wrong.deb
    has out FAILS 'is a package for amd64'
    same "$(ls -A "$TMPDIR")" ''
}

test_libraries_are_followed_inside_and_across_packages() {
    old_board
    library lib/usr/lib/aarch64-linux-gnu/libsys.so.1 'int sys(void) { return 0; }'
    library app/opt/a/lib/libown.so.1.0 'int own(void) { return 0; }' -Wl,-soname,libown.so.1
    ln -s libown.so.1.0 app/opt/a/lib/libown.so.1
    library app/opt/a/bin/plugin.so 'int sys(void), own(void); int f(void) { return sys() + own(); }' \
        lib/usr/lib/*/libsys.so.1 app/opt/a/lib/libown.so.1 -Wl,-rpath,'$ORIGIN/../lib'
    deb lib.deb arm64 lib
    deb app.deb arm64 app
    tar -C app -czf app.tgz opt
    ok "${B[@]}" --cross-check app.deb app.tgz lib.deb
    lacks out unsure
    try "${B[@]}" --cross-check app.deb
    has out FAILS libsys.so.1
    rm app/opt/a/lib/libown.so.1.0
    tar -C app -czf app.tgz opt
    try "${B[@]}" --cross-check app.tgz lib.deb
    has out 'needs libown.so.1' 'is a link to libown.so.1.0, which is not there'
}

test_a_damaged_or_oversized_package_is_refused_and_nothing_is_unpacked() {
    program d/usr/bin/app 'int main(void) { return 0; }'
    deb a.deb arm64 d
    tar -czf a.tgz d
    truncate -s -100 a.deb a.tgz
    head -c 300M /dev/zero >zeros
    tar -czf bomb.tgz zeros
    tar -cf text.tar hello.cu
    try "$X" --cross-target=gh200 --cross-check a.deb a.tgz bomb.tgz text.tar
    refused a.deb a.tgz bomb.tgz text.tar
    has out 'is damaged' 'more than 100 times' 'holds no program'
    tar -cPf escapes.tar --transform "s,.*,$PWD/escaped," d/usr/bin/app
    ok "$X" --cross-target=gh200 --cross-check escapes.tar
    [[ ! -e escaped ]]
}

test_json() {
    mkdir dist
    program dist/app 'int main(void) { return 0; }'
    library $'dist/lib"\n\xff.so' 'int f;'
    try bash -c '"$@" >report' - "$X" --cross-target=jetson-xavier --cross-json --cross-check dist
    refused dist/app
    python3 - <<'END'
import json
report = json.load(open("report"))
app, library = report["files"]
assert (report["format"], report["target"], report["ok"]) == (1, "jetson-xavier", False), report
assert (app["path"], app["kind"], app["verdict"], app["systems"]) == ("dist/app", "program", "fails", []), app
assert [(each["level"], each["check"], "GLIBC_2.34" in each["text"]) for each in app["findings"]] == [("fails", "symbol-version", True)]
assert (library["path"], library["verdict"], library["systems"]) == ('dist/lib"\n?.so', "ok", report["systems"]), library
END
    try "$X" --cross-json hello.cu
    refused 'goes with --cross-check'
}

test_a_built_wheel_that_misses_a_library_is_kept_with_a_warning() {
    library libnvinfer.so.8 'int f(void) { return 0; }'
    library m/g.so 'int f(void); int g(void) { return f(); }' libnvinfer.so.8
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 --cross-allow=escape --cross-exec \
        python3 -c 'import zipfile; zipfile.main()' -c m-1-py3-none-linux_aarch64.whl m
    warned 'm-1-py3-none-linux_aarch64.whl may not load'
    has out 'needs libnvinfer.so.8'
    [[ -e m-1-py3-none-linux_aarch64.whl ]]
}
