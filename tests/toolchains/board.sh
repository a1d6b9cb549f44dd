# shellcheck shell=bash
# --cross-from, with real rsync, ssh and sshd. The board is a stand-in: an arm64 tree that a forced command serves as /.

LIB=usr/lib/aarch64-linux-gnu

# put PATH [TEXT] and link PATH TARGET: on the board.
put() {
    mkdir -p "$(dirname "board/$1")"
    printf '%b' "${2:-$1}" >"board/$1"
}

link() {
    mkdir -p "$(dirname "board/$1")"
    ln -sfT "$2" "board/$1"
}

# An Orin NX on JetPack 5, with Debian 11's libraries. Unless WHOLE is set, it has too few headers for real code.
make_board() {
    local bulk=(--exclude=gconv --exclude=/usr/share)
    [[ ${WHOLE:-} ]] || bulk+=(--include={stdio.h,stdc-predef.h,vector,'*/'} --exclude={'/usr/include/**','lib?*++*.a','libm-*.a'})
    rsync -a "${bulk[@]}" "$OLDROOT/" board
    put sys/firmware/devicetree/base/compatible 'nvidia,p3768-0000+p3767-0000\0nvidia,p3767-0000\0nvidia,tegra234\0'
    put etc/nv_tegra_release '# R35 (release), REVISION: 4.1, GCID: 1\n'
    put usr/lib/os-release 'ID=ubuntu\nVERSION_ID="20.04"\n'
    link etc/os-release ../usr/lib/os-release
}

# The sshd runs the file `hook` first, and notes each session in `sessions`.
serve_board() {
    local limits=
    make_board
    ((EUID != 0)) || limits='setpriv --bounding-set=-dac_override,-dac_read_search --inh-caps=-all'
    : >hook
    script serve "cd '$PWD'" "echo \"\$SSH_ORIGINAL_COMMAND\" >>sessions" '. ./hook' \
        "exec $limits \${SSH_ORIGINAL_COMMAND% /} '$PWD/board/'"
    serve_ssh
    # The toolkit and the cross compiler are here, so the fetch has nothing to get.
    export CUDA_HOME=$C118
    FOLDER=$XDG_DATA_HOME/nvcc-cross/boards/my-robot
    COPY=$FOLDER/current/root
}

copy() {
    "$X" --cross-target=my-robot --cross-fetch --cross-from="${1:-robot}"
}

test_from_a_board_to_a_program() {
    WHOLE=1 serve_board
    echo 'int answer(void) { return 42; }' >answer.c
    mkdir -p board/opt/nvidia/vpi2/lib64
    aarch64-linux-gnu-gcc-11 -shared -nostdlib -fPIC answer.c -Wl,-soname,libanswer.so.1 \
        -o board/opt/nvidia/vpi2/lib64/libanswer.so.1
    put opt/nvidia/vpi2/include/answer.h 'extern "C" int answer();\n'
    link etc/alternatives/answer.h /opt/nvidia/vpi2/include/answer.h
    link usr/include/vpi/answer.h /etc/alternatives/answer.h
    link etc/alternatives/libanswer /opt/nvidia/vpi2/lib64/libanswer.so.1
    link $LIB/libanswer.so /etc/alternatives/libanswer
    link $LIB/libanswer.so.1 /etc/alternatives/libanswer
    local before
    before=$(state board)

    ok copy "$(id -un)@robot"
    has out 'Saved the target my-robot: jetson-orin-nx with JetPack 5.1'
    lacks out download dangling 'development files'
    same "$(grep -c Accepted ssh/log)" 1
    has sessions 'rsync --server --sender'
    same "$(state board)" "$before"
    has <("$X" --cross-list) 'my-robot ' 'jetson-orin-nx with JetPack 5.1, from'

    printf '#include <vpi/answer.h>\n#include <iostream>\n__global__ void k() {}\n%s\n' \
        'int main() { k<<<1, 1>>>(); std::cout << answer() << " ran"; }' >robot.cu
    ok "$X" --cross-target=my-robot robot.cu -lanswer -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    same "$(qemu-aarch64 -L "$COPY" -E "LD_LIBRARY_PATH=$C118/targets/sbsa-linux/lib" ./app)" '42 ran'
}

test_only_what_builds_need_is_copied() {
    serve_board
    local path wanted=(etc/ld.so.conf usr/local/{include/a.h,lib/liba.so} usr/src/jetson_multimedia_api/include/a.h
        usr/local/cuda-11.4/targets/aarch64-linux/include/a.h opt/nvidia/l4t-gpu-libs/nvgpu/libcuda.so.1
        opt/ros/noetic/{.catkin,share/a/package.xml} usr/share/{pkgconfig/a.pc,cmake/a/b/a.cmake,eigen3/cmake/a.cmake}
        usr/bin/protoc usr/local/{bin/a,zed/include/a.h,cuda-11.4/{bin/nvcc,extras/CUPTI/a}} usr/src/tensorrt/a var/lib/dpkg/status
        opt/{mine/a,nvidia/deepstream/deepstream/lib/a} usr/lib/python3/{certifi/cacert.pem,numpy/.libs/a} usr/share/qt5/a
        usr/share/OpenCV/OpenCVConfig.cmake usr/local/share/a/cmake/a.cmake usr/include/{qt/private,credentials}/a.h)
    local unwanted=(etc/{shadow,passwd,ssh/ssh_host_rsa_key,ssl/private/a,NetworkManager/a} {home/me,root}/a var/a
        {usr/lib,usr/local/lib}/ssl/private/a opt/ros/{.netrc,.ssh/config,id_ed25519,keystore/key.pem,.git/config}
        usr/local/{etc/a,lib/a.key,lib/shadow} {lib,usr/lib}/{firmware,modules}/a var/lib/{a/b,dpkg/statoverride}
        usr/lib/python3/__pycache__/a usr/{share/doc/a/b,src/linux/a} sys/firmware/devicetree/base/serial-number)
    for path in "${wanted[@]}" "${unwanted[@]}" usr/lib/helper; do put "$path"; done
    chmod 6777 board/usr/lib/helper
    chmod 3555 board/usr/local/include
    mkfifo board/usr/lib/pipe
    ok copy
    chmod u+w board/usr/local/include
    for path in "${wanted[@]}"; do has "$COPY/$path" "$path"; done
    absent "${unwanted[@]/#/$COPY/}" "$COPY/usr/lib/pipe"
    same "$(find "$COPY" ! -type l \( -perm /7022 -o ! -perm -600 \))" ''
}

test_a_second_run_follows_the_board() {
    serve_board
    put usr/include/gone/a.h
    put usr/include/changed.h old
    put opt/ros/humble/a
    ok copy
    local inode
    inode=$(stat -c %i "$COPY/$LIB/libc.a")
    rm -r board/usr/include/gone board/opt
    put usr/include/changed.h newer
    # The board merges its /usr.
    cp -a board/lib/. board/usr/lib
    rm -r board/lib
    link lib usr/lib
    RSYNC_RSH="$PWD/bin/ssh -o Compression=no" ok copy '[::1]'
    has ssh/arguments '-o Compression=no ::1 rsync'
    absent "$COPY/usr/include/gone" "$COPY/opt" "$FOLDER/next"
    has "$COPY/usr/include/changed.h" newer
    same "$(readlink "$COPY/lib") $(stat -c %i "$COPY/$LIB/libc.a")" "usr/lib $inode"
    echo 'int main(void) { return 0; }' >main.c
    ok "$X" --cross-target=my-robot main.c -o app
    same "$(cpu app)" AArch64
}

# newer_than_mark PATH...: those of the paths in the copy that make would take for newer.
newer_than_mark() {
    local path
    for path; do
        [[ ! $COPY/$path -nt mark ]] || echo "$path"
    done | xargs
}

mark() {
    touch mark
    # The clock of files ticks coarsely.
    sleep 0.05
}

test_the_times_in_a_copy_are_those_of_its_changes() {
    serve_board
    local path paths=(usr/include/{same,edited,new,link}.h ../board.yaml) before
    for path in same edited one two gone; do put "usr/include/$path.h" "$path 1"; done
    link usr/include/link.h one.h
    touch -d @1000 board/usr/include/*.h
    ok copy

    before=$(state "$FOLDER/current")
    touch board/usr/include/same.h
    ok copy
    same "$(state "$FOLDER/current") $(ls "$FOLDER")" "$before current"

    mark
    put usr/include/edited.h 'edited 2'
    put usr/include/new.h
    link usr/include/link.h two.h
    touch -d @1000 board/usr/include/*.h
    ok copy
    has "$COPY/usr/include/edited.h" 'edited 2'
    same "$(newer_than_mark "${paths[@]}")" "${paths[*]:1}"
    same "$(find "$COPY" ! -type d -newer mark -printf '%f\n' | sort | xargs)" 'edited.h link.h new.h two.h'

    mark
    rm board/usr/include/gone.h
    ok copy
    same "$(newer_than_mark "${paths[@]}")" ../board.yaml

    put usr/include/v1/sdk.h 1
    put usr/include/v2/sdk.h 2
    link usr/include/v2/loop .
    link usr/include/sdk v1
    ok copy
    mark
    link usr/include/sdk v2
    ok copy
    same "$(newer_than_mark usr/include/{sdk/sdk,v1/sdk,same}.h)" usr/include/sdk/sdk.h

    # A run that failed has left files, from before the last build.
    put usr/include/edited.h 'edited 3'
    mkdir -p "$FOLDER/next/root/usr/include"
    cp -p board/usr/include/edited.h "$FOLDER/next/root/usr/include"
    mark
    cp board/usr/include/same.h "$FOLDER/next/root/usr/include"
    ok copy
    same "$(newer_than_mark "${paths[@]}")" 'usr/include/edited.h ../board.yaml'
}

test_make_recompiles_after_a_new_copy() {
    serve_board
    echo '#include <sdk.h>' >a.c
    # shellcheck disable=SC2016 # for make
    printf '%s\n' 'a.o: a.c; $(X) --cross-target=my-robot -MD -c a.c' '-include a.d' >Makefile
    local number
    for number in 1 2; do
        put usr/include/sdk.h "int sdk$number;"
        touch -d @1000 board/usr/include/sdk.h
        ok copy
        ok make
        has <(nm a.o) "sdk$number"
    done
    ok copy
    ok make -q
}

test_no_link_leads_out_of_the_copy() {
    serve_board
    mkdir outside
    echo precious >outside/a.h
    local before path up=../../../../../../../../../../../../../../..
    before=$(state outside)
    link usr/include/absolute "$PWD/outside"
    link usr/include/upward "$up$PWD/outside"
    link usr/include/top /
    link usr/include/through "top/$up$PWD/outside"
    link usr/include/loop ../include/loop
    put usr/include/turns/a.h
    put $'usr/include/-odd $(name) *\n\e[1m/a.h' odd
    ok copy
    has "$COPY/"$'usr/include/-odd $(name) *\n\e[1m/a.h' odd
    while IFS= read -rd '' path; do
        [[ $(realpath -m "$path")/ == "$(realpath "$COPY")"/* ]] || complain "$path leads out"
    done < <(find "$COPY" -type l -print0)

    # Links turn into directories and back, also in what a killed run left behind.
    mkdir -p "$FOLDER/next/root/usr/include"
    ln -s "$PWD/outside" "$FOLDER/next/root/usr/include/upward"
    rm -r board/usr/include/{absolute,upward,turns}
    put usr/include/upward/b.h
    mkdir board/usr/include/absolute
    cp -a outside/a.h board/usr/include/absolute
    link usr/include/turns "$PWD/outside"
    ok copy
    has "$COPY/usr/include/upward/b.h" b.h
    same "$(stat -c %h outside/a.h) $(state outside)" "1 $before"
}

test_what_is_missing_is_reported() {
    serve_board
    for name in opencv_core.so.4.5 cudnn.so.8 nvinfer.so.8 private.so; do put "$LIB/lib$name"; done
    put usr/include/aarch64-linux-gnu/NvInfer.h
    put usr/lib/closed/a
    chmod 0 board/$LIB/libprivate.so board/usr/lib/closed
    link $LIB/libgone.so libgone.so.1
    link usr/local/cuda /mnt/ssd/cuda
    link etc/alternatives/editor /usr/bin/vi
    ok copy
    chmod 700 board/usr/lib/closed
    has out "not every user may read them: " libprivate.so /usr/lib/closed "/$LIB/libgone.so -> /$LIB/libgone.so.1" '/usr/local/cuda -> /mnt/ssd/cuda'
    lacks out editor
    warned 'development files of OpenCV, cuDNN fix:' 'sudo apt install libopencv-dev libcudnn8-dev,'

    rm -r board/usr/include
    try copy
    warned 'development files of libc, libstdc++,' 'sudo apt install libc6-dev g++ '
}

test_an_unknown_board_takes_a_rule() {
    serve_board
    put sys/firmware/devicetree/base/compatible 'acme,rover\0'
    try copy
    refused acme,rover "$XDG_CONFIG_HOME/nvcc-cross/my-robot.yaml" 'extends: BOARD'
    lacks <("$X" --cross-list) my-robot
    local inode rule=$XDG_CONFIG_HOME/nvcc-cross/my-robot.yaml
    inode=$(stat -c %i "$FOLDER/next/root/$LIB/libc.a")

    mkdir -p "${rule%/*}"
    printf 'name: my-robot\nextends: jetson-thor\n' >"$rule"
    try copy
    refused 'is JetPack 5.1'
    printf 'name: my-robot\nextends: jetson-xavier\nhost-flags: [-DMINE]\n' | tee rule >"$rule"
    ok copy
    cmp rule "$rule"
    same "$(stat -c %i "$COPY/$LIB/libc.a")" "$inode"
    plan --cross-target=my-robot -c hello.cu
    has commands sm_72 -DMINE "$COPY"
}

test_a_failed_run_leaves_the_old_copy() {
    serve_board
    ok copy
    local before run
    before=$(state "$FOLDER/current")
    put usr/include/new.h
    head -c 3000000 /dev/zero >board/usr/lib/large

    echo 'PATH=/nowhere; rsync; exit' >hook
    try copy
    refused 'the board' rsync

    : >hook
    # A stand-in for a full disk.
    script small/rsync 'ulimit -f 1000' "exec $(command -v rsync) \"\$@\""
    PATH=$PWD/small:$PATH try copy
    refused 'cannot copy from robot'

    echo 'touch started; cat >/dev/null; exit' >hook
    "$X" --cross-target=my-robot --cross-fetch --cross-from=robot >interrupted 2>&1 &
    run=$!
    wait_for test -e started
    kill "$run"
    if wait "$run"; then complain 'it was not stopped'; fi

    mv ssh/user-key lost-key
    try copy
    refused "'ssh robot rsync --version'"
    same "$(state "$FOLDER/current")" "$before"

    mv lost-key ssh/user-key
    : >hook
    rm board/usr/include/new.h
    ok copy
    absent "$COPY/usr/include/new.h"
    cmp board/usr/lib/large "$COPY/usr/lib/large"
}

test_two_runs_at_once() {
    serve_board
    echo 'touch started; timeout 60 sh -c "until [ -e go ]; do sleep 0.1; done"' >hook
    local first second
    copy robot >first 2>&1 &
    first=$!
    wait_for test -e started
    copy robot >second 2>&1 &
    second=$!
    wait_for grep -qs Waiting second
    same "$(wc -l <sessions)" 1
    touch go
    wait "$first"
    wait "$second"
    diff -r board/usr/include "$COPY/usr/include"
    same "$(ls "$FOLDER")" current
}

test_a_copy_is_listed_and_removed() {
    serve_board
    mkdir outside
    touch outside/kept
    link usr/include/out "$PWD/outside"
    ok copy
    lacks out download
    has <("$X" --cross-fetched) 'my-robot: a copy of a board' "$FOLDER" my-robot@jp5.1
    ok "$X" --cross-target=my-robot --cross-unfetch
    absent "$FOLDER"
    same "$(ls outside)" kept
    has <("$X" --cross-fetched) 'Nothing has been fetched'
    try "$X" --cross-target=my-robot -c hello.cu
    refused "unknown target 'my-robot'"
}

test_private_files_stay_on_the_board() {
    serve_board
    local path private=(opt/ros/humble/fleet.yml 'opt/odd [a]*\name' $'opt/new\nline' 'opt/back\slash' opt/café usr/local/group)
    for path in "${private[@]}" opt/closed/inside; do put "$path" MADE-UP-SECRET; done
    put 'opt/odd a-name' public
    (cd board || exit; chmod 600 "${private[@]}"; chmod 640 usr/local/group; chmod 700 opt/closed)
    ok copy
    same "$(matching -rl MADE-UP-SECRET "$XDG_DATA_HOME")" ''
    has "$COPY/opt/odd a-name" public
    # One that becomes private leaves the copy.
    chmod 600 'board/opt/odd a-name'
    ok copy
    absent "$COPY/opt/odd a-name"
}

test_a_rule_adds_and_leaves_out_folders() {
    serve_board
    local path site=home/me/.local/lib/python3.8/site-packages
    for path in $site/{torch/a.py,.token,private} home/me/{notes,.local/share/a} home/you/a data/{sdk/a.h,logs/a} opt/{big/a,small/a}; do put "$path"; done
    chmod 700 board/home/me board/home/me/.local "board/$site"
    chmod 600 "board/$site/private"
    mkdir -p "$XDG_CONFIG_HOME/nvcc-cross"
    echo '{name: my-robot, extends: jetson-orin, copy: [/home/me/.local/lib, /data/sdk/], leave-out: [/opt/big]}' >"$XDG_CONFIG_HOME/nvcc-cross/r.yaml"
    ok copy
    same "$(cd "$COPY" || exit; find home data opt -type f | sort | xargs)" "data/sdk/a.h $site/torch/a.py opt/small/a"
}

test_a_vendors_sdk_is_found_by_its_path_on_the_board() {
    serve_board
    local sdk=/opt/nvidia/deepstream/deepstream
    library "board$sdk/lib/libnvds.so" 'int sdk(void) { return 0; }'
    put "$sdk/sources/includes/nvds.h" 'int sdk(void);\n'
    printf '#include <nvds.h>\nint main(void) { return sdk(); }\n' >m.c
    ok copy
    ok "$X" --cross-target=my-robot m.c "-I$sdk/sources/includes" "-L$sdk/lib" -lnvds -o app
    has <(readelf -d app) libnvds.so
}

test_a_second_copy_says_what_changed_and_keeps_what_was_installed() {
    serve_board
    local stanza='Package: %s\nStatus: install ok installed\nVersion: %s\nArchitecture: arm64\n\n' name
    # shellcheck disable=SC2059 # the format is meant
    put var/lib/dpkg/status "$(printf "$stanza" old 1 same 1 newer 1)"
    for name in edited both gone; do put "usr/include/$name.h"; done
    ok copy
    ok copy
    has out 'nothing has changed'

    # As under --cross-enter.
    mkdir -p "$COPY/usr/local/lib"
    echo mine | tee "$COPY/usr/local/lib/libmine.a" "$COPY/usr/include/edited.h" >/dev/null
    # shellcheck disable=SC2059
    put var/lib/dpkg/status "$(printf "$stanza" same 1 newer 2 fresh 1)"
    rm board/usr/include/gone.h
    ok copy
    has out 'packages added: fresh' 'packages changed: newer' 'packages removed: old' 'files removed: /usr/include/gone.h' Kept
    same "$(cat "$COPY"/usr/{local/lib/libmine.a,include/edited.h} | xargs)" 'mine mine'

    echo mine >"$COPY/usr/include/both.h"
    put usr/include/both.h theirs
    try copy
    refused /usr/include/both.h --cross-allow=overwrite
    has "$COPY/usr/include/both.h" mine
    ok "$X" --cross-target=my-robot --cross-fetch --cross-from=robot --cross-allow=overwrite
    same "$(cat "$COPY"/usr/{local/lib/libmine.a,include/both.h} | xargs)" 'mine theirs'
}

# As releases before the list of contents wrote it.
test_an_older_copy_keeps_working() {
    serve_board
    ok copy
    rm "$FOLDER/current/contents"
    echo "int x;" >x.c
    ok "$X" --cross-target=my-robot -c x.c
    put usr/include/new.h
    ok copy
    has out 'files added: /usr/include/new.h'
}
