# shellcheck shell=sh
# Debian roots, made from this machine's own apt sources and kept between builds. Needs root.

release=${RELEASE:-trixie}
cache=${FLAPCADE_CACHE:?}
PATH=$PATH:/usr/sbin:/sbin
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
umask 022

# Prints the words of the list files, less their comments.
words() {
    sed 's/#.*//' "$@" | xargs
}

apt_sources() {
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main non-free-firmware' \
        'Origin: Debian' 'Identifier: Packages' 'Component: main' |
        sed -E "s/ [a-z]+(-updates|-security)? main / $release\1 main /" |
        grep " ${release}[ -]" | sort -u
}

# Runs a command in $1, with this machine's /dev and a /proc that vanish when it ends.
in_root() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork sh -ec 'mount --rbind /dev "$1/dev"; mount -t proc proc "$1/proc"
        exec chroot "$@"' sh "$@"
}

# Runs this machine's apt-get on the root $1, since an emulated one takes minutes.
root_apt() (
    root=$1
    shift
    # shellcheck disable=SC2016
    APT_CONFIG=$root.apt unshare --mount --pid --fork sh -ec 'mount --rbind /dev "$0/dev"
        mount -t proc proc "$0/proc"; exec apt-get -qq "$@"' "$root" "$@"
)

# systemd does this at boot, but not in a container.
emulate_arm64() {
    formats=/proc/sys/fs/binfmt_misc
    mountpoint -q $formats || mount -t binfmt_misc binfmt_misc $formats
    [ -e $formats/qemu-aarch64 ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >$formats/register
}

# open_root NAME ARCH FOREIGN_ARCH PACKAGES
# Sets $root to a root with those packages and today's updates, which is locked until this exits.
open_root() {
    root=$cache/$1-$(echo "$release $*" | sha256sum | cut -c-12)
    mkdir -p "$cache"
    [ "$3" != arm64 ] || emulate_arm64
    exec 9>"$root.lock"
    flock 9
    if [ ! -e "$root.made" ]; then
        echo "Making a Debian root in $root, once; this takes some minutes" >&2
        rm -rf --one-file-system "$root"
        bootstrap "$2" "$3"
    elif [ -n "$(find "$root.made" -mtime -1)" ]; then
        return
    fi
    root_apt "$root" update
    # shellcheck disable=SC2086
    root_apt "$root" dist-upgrade $4
    touch "$root.made"
}

# Opens a PC's root that has the compiler and libraries for the architecture $1.
open_build_root() {
    compiler=crossbuild-essential-$1
    [ "$1" != amd64 ] || compiler=build-essential
    libraries=$(sed -n "s/^ \(.*-dev\),\$/\1:$1/p" debian/control | xargs)
    open_root "build-$1" amd64 "$1" "ccache debhelper $compiler pkgconf:$1 $libraries"
}

# mmdebstrap hands dash a descriptor, which must be under 10, so make's and the lock's are closed.
bootstrap() {
    apt_sources | mmdebstrap --variant=essential --skip=check/qemu --architectures="$1" \
        --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
        --aptopt="$(apt-config dump Acquire::http Acquire::https; echo 'Acquire::Retries "3";')" \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --dpkgopt='path-include=/usr/share/doc/*/copyright' \
        --dpkgopt='path-exclude=/usr/share/locale/*' --dpkgopt='path-exclude=/usr/share/man/*' \
        "$release" "$root" - 3>&- 4>&- 5>&- 6>&- 9>&-
    [ "$2" = "$1" ] || chroot "$root" dpkg --add-architecture "$2"
    mkdir -p "$root/var/lib/apt/lists/partial" "$root/var/cache/apt/archives/partial" \
        "$root/var/log/apt" "$root/etc/apt/preferences.d"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    cat >"$root.apt" <<END
Dir "$root";
Dir::State::status "$root/var/lib/dpkg/status";
Dir::Etc::Trusted "/usr/share/keyrings/debian-archive-keyring.gpg";
DPkg::Chroot-Directory "$root";
DPkg::Use-Pty "false";
APT::Architecture "$1";
APT::Architectures { "$1"; "$2"; };
APT::Install-Recommends "false";
APT::Sandbox::User "root";
Acquire::Languages "none";
END
}
