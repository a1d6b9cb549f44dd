# shellcheck shell=bash
# A signed apt repository on loopback, in repository/. It stands in for NVIDIA's and for a user's own.

# package FOLDER SUITE NAME VERSION ARCHITECTURE [DEPENDS]: packs files/NAME, which may not exist.
package() {
    local pool=repository/$1/pool/$2
    mkdir -p "$pool" "files/$3/DEBIAN"
    chmod 755 "files/$3/DEBIAN"
    printf '%s\n' "Package: $3" "Version: $4" "Architecture: $5" 'Maintainer: a stand-in' ${6:+"Depends: $6"} \
        'Description: a stand-in' >"files/$3/DEBIAN/control"
    dpkg-deb --root-owner-group -Znone --build "files/$3" "$pool/$3_$4_$5.deb" >/dev/null
    rm -r "files/$3"
}

# publish: writes and signs the indexes of all that is in the pools.
publish() {
    local pool suite architecture
    while read -r pool; do
        suite=dists/${pool##*/}
        (
            cd "${pool%/pool/*}" || exit
            rm -rf "$suite"
            for architecture in arm64 amd64; do
                mkdir -p "$suite/main/binary-$architecture"
                apt-ftparchive --arch "$architecture" packages "pool/${pool##*/}" >"$suite/main/binary-$architecture/Packages"
            done
            apt-ftparchive -o "APT::FTPArchive::Release::Suite=${pool##*/}" -o APT::FTPArchive::Release::Components=main \
                -o 'APT::FTPArchive::Release::Architectures=arm64 amd64' release "$suite" >Release
            gpg --batch --clearsign -o "$suite/InRelease" Release
            # apt asks only for what has changed, by the second.
            touch -d "now + $SECONDS seconds" "$suite/InRelease"
        )
    done < <(find repository -path '*/pool/*' -type d)
    gpgconf --kill gpg-agent
}

# serve_repository: sets $URL and $FINGERPRINT. The key is $URL/key.asc, and the requests go to `requests`.
# shellcheck disable=SC2034 # for the tests
serve_repository() {
    local port
    port=$(free_port)
    export GNUPGHOME=$WORK/gnupg
    mkdir -m 700 "$GNUPGHOME"
    mkdir -p repository "$XDG_CONFIG_HOME/nvcc-cross"
    gpg --batch --quiet --passphrase '' --quick-generate-key 'A stand-in' ed25519 sign 2>/dev/null
    gpg --armor --export >repository/key.asc
    FINGERPRINT=$(gpg --with-colons --list-keys 2>/dev/null | sed -n 's/^fpr:*//p' | tr -d :)
    URL=http://127.0.0.1:$port
    setpriv --pdeathsig TERM python3 -m http.server --bind 127.0.0.1 --directory repository "$port" >requests 2>&1 &
    wait_for bash -c "2>/dev/null </dev/tcp/127.0.0.1/$port"
}

# jetpack_on_loopback: NVIDIA's repositories are then those of this test, in the same folders.
jetpack_on_loopback() {
    local each
    serve_repository
    for each in jetson=common 'jetson-soc={soc}' jetson-som=som 'jetson-pc=x86_64/{codename}'; do
        echo "- {repository: ${each%=*}, url: '$URL/jetson/${each#*=}', key: '$URL/key.asc', fingerprint: $FINGERPRINT}"
    done >"$XDG_CONFIG_HOME/nvcc-cross/jetpack.yaml"
}
