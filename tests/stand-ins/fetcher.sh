#!/bin/sh
# Stands for python3 with fetch/main.py: prints the requests, and answers each with a part made of other stand-ins.
# $UNAVAILABLE names a part that it cannot get.
staging=$4 answer=$4/answer.json
shift 4
mkdir "$staging/parts"

put() {
    path=$staging/parts/$part-1/$1
    mkdir -p "${path%/*}"
    ln -s "$ROOT/$2" "$path"
}

answer() {
    if [ "$part" = "${UNAVAILABLE:-}" ]; then
        echo "- {part: $part, problem: no such package}"
        return
    fi
    echo "- {part: $part, folder: $part-1, packages: [$package 1 0 abc]}"
    case $part in
    toolkit) cp -a "$ROOT/cuda-$release" "$staging/parts/$part-1" && rm -rf "$staging/parts/$part-1/targets/"[as]* ;;
    compiler) put bin/aarch64-conda-linux-gnu-g++ cross/aarch64-linux-gnu-g++-11 ;;
    libc) put aarch64-conda-linux-gnu/sysroot sysroot-aarch64 ;;
    runtime) put nvidia runtime-13.0-aarch64/nvidia ;;
    cudnn) put nvidia/cudnn cuda-12.6/targets/x86_64-linux ;;
    *) put targets cuda-12.6/targets ;;
    esac
}

part=
for word in "$@" part=; do
    case $word in
    part=*)
        [ -z "$part" ] || { echo "$request" && { [ "$is_needless" ] || answer >>"$answer"; }; }
        part=${word#part=} request=$word is_needless=
        continue
        ;;
    unless=*) ! grep -qs "${word#*=}, folder" "$answer" || is_needless=yes ;;
    specs=cuda-version*) release=${word#* } release=${release%.*} ;;
    esac
    case $word in specs=*) package=${word#specs=} package=${package%%[ =]*} ;; esac
    request="$request $word"
done
