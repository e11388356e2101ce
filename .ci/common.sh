# shellcheck shell=bash disable=SC2034 # The steps use the variables.
# What the steps share. Each of them runs from the repository root.
set -euo pipefail

target=${CARGO_TARGET_DIR:-target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

# need COMMAND PACKAGE: installs the Debian package unless the command is there.
need() {
    command -v "$1" >/dev/null || need_packages "$2"
}

# need_packages PACKAGES: installs the Debian packages unless all are there.
need_packages() {
    dpkg --status "$@" &>/dev/null && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" apt-get -qq -y -o DPkg::Lock::Timeout=300 install --no-install-recommends "$@"
}

# on TARGET ARGUMENTS: runs cargo for another CPU or platform.
on() {
    ../shared/targets/cargo-on "$@"
}

# One build serves every step that needs release binaries: another set of packages would compile arkworks anew.
build_examples() {
    cargo build --locked --release --workspace --lib --examples
}
