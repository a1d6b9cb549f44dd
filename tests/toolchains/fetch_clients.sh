# shellcheck shell=bash
# The real package clients against a stand-in registry on loopback: settings, lock files, and all that can go wrong.

until_there() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        [[ ! -s $1 && ! ($1 == */held && -e $1) ]] || return 0
        sleep 0.1
    done
    complain "$1 never appeared"
}

# registry [CERTIFICATE KEY]: starts it, and points both clients at it. They themselves come from the shared store.
registry() {
    ok env XDG_DATA_HOME="$TOOLCHAINS/data" PYTHONPATH="$TESTS/../driver/store/fetch" flock "$TOOLCHAINS/data/nvcc-cross/fetched" \
        python3 -B -c 'import sys, pathlib, tempfile, clients
with tempfile.TemporaryDirectory(dir=sys.argv[1]) as staging:
    for client in clients.CONDA, clients.PIP: clients.load(client, [], pathlib.Path(sys.argv[1]), pathlib.Path(staging))' \
        "$TOOLCHAINS/data/nvcc-cross/fetched"
    mkdir registry
    python3 "$TESTS/stand-ins/registry.py" "$PWD/registry" "$@" &>/dev/null &
    until_there registry/port
    url=http${1:+s}://127.0.0.1:$(cat registry/port)
    # shellcheck disable=SC2046 # a word for each variable
    unset $(compgen -v | matching -iE '^(PIP_|CONDA|MAMBA|REQUESTS_CA|CURL_CA|SSL_CERT)|_proxy$')
    export CONDARC=$PWD/condarc PIP_CONFIG_FILE=/dev/null PIP_INDEX_URL=$url/simple PIP_RETRIES=1
    echo "mirrored_channels: {conda-forge: ['$url/conda-forge']}" >condarc
    mkdir -p "$XDG_CONFIG_HOME/nvcc-cross"
    cat >"$XDG_CONFIG_HOME/nvcc-cross/toys.yaml" <<END
- {recipe: toy, conda: [toy]}
- {recipe: spoke, wheels: [spoke], path: spoke}
- {recipe: no-toy, conda: [toy >=9], otherwise: carve one}
- {recipe: no-spoke, wheels: [spoke>=9], otherwise: turn one}
- {name: twin, extends: native}
END
    new_store data
}

new_store() {
    export XDG_DATA_HOME=$WORK/$1
    store=$XDG_DATA_HOME/nvcc-cross/fetched
    mkdir -p "$store"
    ln -s "$TOOLCHAINS/data/nvcc-cross/fetched/clients" "$store/clients"
}

fetch() {
    "$X" --cross-target=native --cross-fetch="$1" "${@:2}"
}

state() {
    find "$store" -mindepth 1 -printf '%P %y\n' -type f -exec cksum {} + | sort
}

# The versions of the headers that a build gets.
versions() {
    printf '#include <toy.h>\n#include <spoke.h>\nversions TOY SPOKE\n' >versions.cu
    "$X" --cross-target=native -E versions.cu | sed -n 's/^versions //p'
}

test_says_what_it_fetches_and_then_needs_no_network_or_python() {
    registry
    ok fetch toy,spoke
    has <(sed '/^\[1/,$d' out) '2.0 MiB' 'toy 1, under Toy-Licence' 'spoke 1, under Spoke-Licence'
    has out '[1/2]' '[2/2]'
    same "$(versions)" '1 1'
    same "$(cat "$store"/parts/toy-*/lib/gcc/toy/1/specs)" "%{!static:} -L$(echo "$store"/parts/toy-*)/lib"

    local before
    before=$(state)
    rm registry/log
    script no-python/python3 'exit 9'
    PATH=$PWD/no-python:$PATH
    ok fetch toy,spoke
    has out 'has all that it needs'
    same "$(state)" "$before"
    ok "$X" --cross-target=twin --cross-fetch=spoke
    test ! -e registry/log
    same "$(find "$store/parts" -mindepth 1 -maxdepth 1 | wc -l)" 2
}

test_a_lock_file_gets_the_same_versions_again() {
    registry
    ok fetch toy,spoke --cross-lock=team.lock
    lacks team.lock "$WORK" 127.0.0.1 "$TOOLCHAINS"
    cp team.lock as-written
    touch registry/newer
    new_store colleague
    ok fetch toy,spoke
    same "$(versions)" '2 2'
    ok "$X" --cross-fetch --cross-lock=team.lock
    same "$(versions)" '1 1'
    cmp team.lock as-written
    same "$(find "$store/parts" -mindepth 1 -maxdepth 1 | wc -l)" 2

    sed -i -E 's/ [0-9a-f]{4}([0-9a-f]{60})"/ 0000\1"/' team.lock
    try "$X" --cross-fetch --cross-lock=team.lock
    refused 'differ from those in the lock file'
}

test_a_new_lock_file_rebuilds_a_tree() {
    registry
    ok fetch toy,spoke --cross-lock=old.lock
    touch registry/newer
    new_store other
    ok fetch toy,spoke --cross-lock=new.lock
    printf '#include <toy.h>\nint main() { return TOY; }\n' >toy.cu
    cmake_project 'project(p CUDA)' 'add_executable(app toy.cu)'
    ok "$X" --cross-target=native --cross-exec sh -c 'cmake -B build && cmake --build build'
    try build/app
    exited 2
    ok "$X" --cross-fetch --cross-lock=old.lock
    ok cmake --build build
    try build/app
    exited 1
}

test_one_entry_in_the_catalogue_adds_a_library() {
    registry
    ok cmake --install "$BUILD_DIRECTORY" --prefix "$PWD/own"
    local X=$PWD/own/bin/nvcc-cross thor=(--cross-target=jetson-thor@jp7.2 --cross-cuda="$C13")
    # The stand-in registry's package has only the header.
    echo '- {library: gadget, files: [gadget], headers: [toy.h], conda: [toy]}' >>own/share/nvcc-cross/rules/libraries/catalogue.yaml
    printf '#include <toy.h>\nint main() { return TOY; }\n' >toy.cu

    # shellcheck disable=SC2016 # for the inner shell
    same "$(bash -c '. "$1"; COMP_LINE="x --cross-fetch=gad" COMP_POINT=19; _nvcc_cross "$2"; echo "${COMPREPLY[@]}"' - \
        own/share/bash-completion/completions/nvcc-cross "$X")" gadget
    try "$X" "${thor[@]}" -c toy.cu
    warned toy.h --cross-fetch=gadget
    try "$X" "${thor[@]}" hello.cu -lgadget
    refused 'cannot find -lgadget' --cross-fetch=gadget
    ok fetch gadget
    ok "$X" --cross-target=native -c toy.cu

    aarch64-linux-gnu-gcc -shared plugin.c -Wl,-soname,libgadget.so.12 -o libgadget.so
    aarch64-linux-gnu-gcc plain.c -Wl,--no-as-needed libgadget.so -o app
    try "$X" "${thor[@]}" --cross-check app
    did_fail
    has out 'needs libgadget.so.12' 'has CUDA 13'
}

test_a_rewritten_lock_file_keeps_its_comments_its_mode_and_a_link() {
    registry
    mkdir team links
    # Two links, and nothing behind them yet.
    ln -s ../team/real.lock links/middle
    ln -s links/middle team.lock
    ok fetch spoke --cross-lock=team.lock
    sed -i -e '1i # Ask Zoë first.' -e 's/^cuda: .*/&  # as on the robot/' -e 's/^part:/\n# For wheels.\n&/' \
        -e 's/^- .*/  # 2 is broken.\n& # really/' -e '$a # The end.' team/real.lock
    chmod 640 team/real.lock
    cp team/real.lock edited
    exec 9<team/real.lock
    ok fetch toy --cross-lock=team.lock
    has team/real.lock 'part: "toy"'
    lacks <(diff edited team/real.lock || test $? = 1) '< '
    same "$(readlink team.lock links/middle | xargs) $(stat -c %a team/real.lock) $(ls team)" \
        'links/middle ../team/real.lock 640 real.lock'
    # A reader of the old file still has all of it.
    cmp - edited <&9
    new_store colleague
    ok "$X" --cross-fetch --cross-lock=team.lock
    lacks out Wrote
    same "$(versions)" '1 1'
}

test_a_record_keeps_its_time_unless_it_changes() {
    registry
    ok fetch toy
    local record=$store/targets/native.yaml
    touch -d @1000 "$record"
    rm -r "$store"/parts/toy-*
    ok fetch toy
    has out '[1/1] toy'
    same "$(stat -c %Y "$record")" 1000
    ok fetch spoke
    (($(stat -c %Y "$record") > 1000)) || complain 'the record has its old time'
}

# recipes CONDA WHEEL: for toy and spoke.
recipes() {
    printf '%s\n' "- {recipe: toy, conda: ['$1']}" "- {recipe: spoke, wheels: ['$2'], path: spoke}" \
        >"$XDG_CONFIG_HOME/nvcc-cross/toys.yaml"
}

# Every secret of these tests has this in it.
shows_no_secret() {
    lacks out s3cr t-word
    same "$(matching -rlE 's3cr|t-word' "$store" "$@")" ''
}

# fetches_privately CONDA WHEEL: also on a colleague's machine, from the lock file.
fetches_privately() {
    recipes "$@"
    rm -f team.lock
    local name
    for name in "mine-$SRANDOM" "theirs-$SRANDOM"; do
        new_store "$name"
        ok fetch toy,spoke --cross-lock=team.lock
        has out "spoke, from its recipe's URL: 1.0 MiB"
        shows_no_secret team.lock
        same "$(versions)" '3 3'
    done
    lacks out Wrote
    lacks team.lock 127.0.0.1
    ok "$X" --cross-fetched
    has out 'toy 3' 'spoke 3'
    shows_no_secret
    ok fetch toy,spoke
    has out 'has all that it needs'
}

test_a_recipe_with_a_password_or_token_fetches_and_keeps_it_secret() {
    registry
    local login=http://me:s3cr%40t-word@${url#*://}/private folder=$url/t/s3cr3t-folder/private
    local conda=conda-forge/linux-64/toy-3-0.tar.bz2 wheel=files/spoke-3-py3-none-any.whl hash
    fetches_privately "$login/conda-forge::toy" "spoke @ $login/$wheel"
    hash=$(sed -n 's/^- "spoke .* \(.*\)"/\1/p' team.lock)
    fetches_privately "$login/$conda" "$login/$wheel#sha256=$hash"
    fetches_privately "$folder/conda-forge::toy >=2" "spoke@$folder/$wheel"
    fetches_privately "$url/private/$conda?token=s3cr3t-query" "spoke @ $url/private/$wheel?token=s3cr3t-query"

    ok "$X" --cross-target=native --cross-toolkit=kit
    shows_no_secret kit "$XDG_CACHE_HOME"
    # Earlier releases stored the URL.
    sed -i "s|url-[0-9a-f]*/spoke[^\"]*|$url/private/$wheel?token=s3cr3t-query|" team.lock "$store/targets/native.yaml"
    has team.lock s3cr3t
    ok fetch toy,spoke --cross-lock=team.lock
    lacks out download
    shows_no_secret team.lock
    # Only on a terminal does pip show its progress.
    new_store on-a-terminal
    ok python3 -c 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))' \
        "$X" --cross-fetch --cross-lock=team.lock </dev/null
    has out ━
    shows_no_secret
}

test_the_login_of_a_mirror_or_proxy_is_not_stored() {
    registry
    local login=http://me:s3cr%40t-word@${url#*://}
    echo "channel_alias: $login/private" >condarc
    http_proxy=$login ok fetch toy,spoke --cross-lock=team.lock
    has registry/log "GET $url/private/conda-forge/linux-64/toy-3-0"
    has <(cat "$store"/parts/toy-*/conda-meta/toy-3-0.json) include/toy.h
    shows_no_secret team.lock
}

test_a_login_can_be_in_netrc() {
    registry
    mkdir netrc-home
    echo 'machine 127.0.0.1 login me password s3cr@t-word' >netrc-home/.netrc
    HOME=$PWD/netrc-home fetches_privately "$url/private/conda-forge::toy" "spoke @ $url/private/files/spoke-3-py3-none-any.whl"
}

# fails_in_secret [PART...]
fails_in_secret() {
    local part
    for part in "${@:-toy}"; do
        try fetch "$part"
        refused ''
        lacks out Traceback
        shows_no_secret
    done
}

test_no_failure_shows_the_secret_of_a_recipe() {
    registry
    local host=${url#*://} base conda=conda-forge/linux-64/toy-3-0.tar.bz2 wheel=files/spoke-3-py3-none-any.whl
    # Refused, not there, not speaking TLS, and passwords that are not encoded.
    for base in "http://me:s3cr3t@$host/private" "http://s3cr3t@$host/absent" "https://$host/t/s3cr3t/private" \
        "https://$host/s3cr3t0123456789ab" "http://me:s3cr3t/t-word@$host" "http://me:s3cr3t t-word@$host/private"; do
        recipes "$base/conda-forge::toy" "spoke @ $base/$wheel"
        fails_in_secret toy spoke
    done
    for base in http https; do
        recipes "$base://$host/private/$conda?a=s3cr3t&s3cr3t" "$base://$host/private/$wheel?a=s3cr3t&s3cr3t"
        fails_in_secret toy spoke
    done
    base=http://me:s3cr%40t-word@$host/private
    recipes "$base/conda-forge::toy >=9" "other @ $base/$wheel"
    fails_in_secret toy spoke
    recipes "$base/$conda#sha256:$(printf %064d 0)" "$base/$wheel#sha256=$(printf %064d 0)"
    fails_in_secret toy
    has out 'its recipe says 0000'
    fails_in_secret spoke
    touch registry/lost
    recipes "$base/conda-forge::toy" "spoke @ $base/$wheel"
    fails_in_secret toy spoke
    has out 404 "$host/private/$wheel"
    recipes toy "$base/{typo}.whl"
    fails_in_secret
}

test_no_failure_shows_the_secret_of_a_proxy() {
    registry
    local host=${url#*://} proxy
    touch registry/lost
    for proxy in "https://me:s3cr3t@$host" "me:s3cr3t@$host" "http://me:s3cr3t@$host:x" "odd://me:s3cr3t@$host"; do
        http_proxy=$proxy fails_in_secret toy spoke
        PIP_PROXY=$proxy fails_in_secret spoke
    done
    echo "proxy_servers: {http: 'https://me:s3cr3t@$host'}" >>condarc
    fails_in_secret
    echo "proxy_servers: {http: 'https://me:s3cr3t' t-word@$host}" >>condarc
    fails_in_secret
    has out "$PWD/condarc:3"
}

test_a_missing_package_is_named_and_the_rest_is_fetched() {
    registry
    try fetch no-toy,toy,no-spoke,spoke
    refused 'still missing' 'no-toy, with CUDA 13.0: carve one' 'no-spoke, with CUDA 13.0: turn one'
    same "$(versions)" '1 1'
}

# fails_and_keeps_the_old_state COMMAND...: it is given each client's package, with the other's fetched before.
fails_and_keeps_the_old_state() {
    local pair before
    for pair in 'toy spoke' 'spoke toy'; do
        new_store "${pair% *}"
        ok fetch "${pair% *}"
        before=$(state)
        try "$@" "${pair#* }"
        refused 'nothing has changed'
        lacks out Traceback
        same "$(state)" "$before"
        cat out >>failures
        rm -f registry/{lost,tampered}
    done
}

fetch_while() {
    touch "registry/$1"
    fetch "$2"
}

test_a_lost_file_keeps_the_old_state() {
    registry
    fails_and_keeps_the_old_state fetch_while lost
    same "$(grep -c 'nvcc-cross: error: .*\(404\|toy-1-0\)' failures)" 2
}

test_a_wrong_hash_keeps_the_old_state() {
    registry
    fails_and_keeps_the_old_state fetch_while tampered
    has failures 'DO NOT MATCH THE HASHES' 'hash mismatch'
}

fetch_with_little_room() {
    ulimit -f 256
    fetch "$1"
}

test_a_full_disk_keeps_the_old_state() {
    registry
    fails_and_keeps_the_old_state fetch_with_little_room
    has failures 'File too large'
}

test_an_interrupted_run_keeps_the_old_state() {
    registry
    ok fetch spoke
    local before signal run
    before=$(state)
    touch registry/hold
    for signal in TERM KILL; do
        rm -f registry/held
        setsid "$X" --cross-target=native --cross-fetch=toy &>/dev/null &
        run=$!
        until_there registry/held
        kill -s "$signal" -- "$([[ $signal == TERM ]] || echo -)$run"
        wait "$run" || same "$(kill -l $?)" "$signal"
        # Only SIGKILL leaves the staging directory, which counts for nothing.
        same "$(state | matching -v "$([[ $signal == KILL ]] || echo never-)staging")" "$before"
    done
    rm registry/hold
    ok fetch toy
    same "$(versions)" '1 1'
    test ! -e "$store/staging"
}

test_two_runs_at_once_both_count() {
    registry
    touch registry/hold
    fetch toy &>first &
    local first=$! second
    until_there registry/held
    fetch toy,spoke >/dev/null 2>second &
    second=$!
    until_there second
    has second 'Waiting for another run'
    has <("$X" --cross-fetched) 'Nothing has been fetched'
    rm registry/hold
    wait "$first"
    wait "$second"
    same "$(versions)" '1 1'
    same "$(grep -c 'GET .*toy-1-0' registry/log)" 1
}

test_mirrors_and_proxies_of_conda() {
    registry
    local setting count=0
    for setting in "channel_alias: $url" "custom_channels: {conda-forge: '$url'}" "channels: ['$url/conda-forge/']"; do
        new_store "store-$((count += 1))"
        echo "$setting" >condarc
        ok fetch toy
    done
    same "$(grep -c '^GET /.*toy-1-0' registry/log)" 3

    new_store behind-a-proxy
    printf '%s\n' "channel_alias: $url" "proxy_servers: {http: '$url'}" >condarc
    PIP_PROXY=$url ok fetch toy,spoke
    has registry/log "GET $url/conda-forge/linux-64/toy-1-0" "GET $url/files/spoke-1" "HEAD $url/files/spoke-1"
}

test_certificates() {
    local key=(-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes)
    ok openssl req -x509 "${key[@]}" -subj /CN=authority -keyout authority.key -out authority.pem
    ok openssl req -x509 "${key[@]}" -subj /CN=registry -keyout own.key -out own.pem -CA authority.pem -CAkey authority.key \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
    registry own.pem own.key
    try fetch toy
    refused 'nothing has changed'
    try fetch spoke
    refused 'nothing has changed' 'certificate'
    echo "ssl_verify: $PWD/authority.pem" >>condarc
    PIP_CERT=$PWD/authority.pem ok fetch toy,spoke
    same "$(versions)" '1 1'
}

test_names_the_package_if_pip_is_missing() {
    script bin/python3 "exec '$(python3 -c 'import sys; print(sys.executable)')' -S \"\$@\""
    PATH=$PWD/bin:$PATH try "$X" --cross-target=jetson-orin@jp6.2 --cross-fetch
    refused 'apt install python3-pip'
}
