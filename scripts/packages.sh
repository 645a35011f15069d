# shellcheck shell=sh
# Sourced by the set-up scripts: note what is missing with `need`, then call `install_missing`.

missing=

# need PACKAGE COMMAND...: the Debian package is missing unless the command succeeds.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

has_header() {
    # shellcheck disable=SC2086 # each variable may hold several words
    ${CC:-cc} ${CPPFLAGS:-} -E -include "$1" -x c /dev/null
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Fails, with advice, if something is missing and cannot be installed.
install_missing() {
    [ -n "$missing" ] || return 0
    packages=$missing
    missing=
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here. Install this system's packages for:$packages" >&2
        return 1
    fi
    echo "Installing:$packages" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    as_root apt-get update -qq >&2 || true
    # shellcheck disable=SC2086 # one word a package
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends $packages >&2 && return 0
    echo "Could not install them. As root, run: apt-get install$packages" >&2
    return 1
}

need_build_tools() {
    need make command -v make
    need "gcc libc6-dev" has_header stdio.h
}

need_test_tools() {
    need_build_tools
    need g++ command -v "${CXX:-g++}"
    need libgmp-dev has_header gmp.h
    need libcriterion-dev has_header criterion/criterion.h
}
