# shellcheck shell=bash
# What the scripts and .ci/run share. All messages go to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(gcc libc6-dev meson ninja-build pkg-config libxml2-dev libcjson-dev zlib1g-dev
    libcmocka-dev)
optional_packages=(libzstd-dev libdeflate-dev libpng-dev libjpeg-dev libwebp-dev libyaml-dev
    libpcre2-dev)
# shellcheck disable=SC2034 # For scripts/check-package and .ci/run.
package_check_packages=(binutils cmake g++ git groff-base patchelf)

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1 </dev/null); then
        printf '%s\n' "$output" >&2
        return 1
    fi
}

# Prints those of the packages that are not installed. Without apt, the user sees to them.
missing_packages() {
    command -v apt-get >/dev/null || return 0
    local package installed
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
    done
}

apt_get() {
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get "$@"
}

# Installs those of the packages that are missing. An optional one that this release of the
# system does not have is passed over.
install_packages() {
    local missing package wanted=()
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    echo "Installing ${missing//$'\n'/ }" >&2
    # One dead source fails the update, yet the packages may well come from the others.
    apt_get update || true
    for package in $missing; do
        if [[ " ${optional_packages[*]} " != *" $package "* ]] ||
            apt-cache show "$package" >/dev/null 2>&1; then
            wanted+=("$package")
        fi
    done
    [[ ${#wanted[@]} == 0 ]] || apt_get install -y --no-install-recommends "${wanted[@]}" || {
        echo "Could not install them. As root, run: apt-get install ${wanted[*]}" >&2
        return 1
    }
}

# Builds the given targets in build/.
build() {
    if [[ ! -f $root/build/build.ninja ]]; then
        install_packages "${build_packages[@]}" "${optional_packages[@]}" || return
        echo "Building tileweave in $root/build" >&2
        quietly meson setup "$root/build" "$root" || return
    else
        install_packages "${build_packages[@]}" || return
    fi
    quietly ninja -C "$root/build" "$@"
}

# Prints what the headers in an include folder declare with TW_API, sorted.
declared_symbols() {
    grep -ohzP '\nTW_(?:CELL_)?API [^(;]*?\K\w+(?=[(;])' "$1"/tileweave/*.h | tr '\0' '\n' | sort -u
}

# Runs the tests of a build folder, with any further arguments for `meson test`, and ends with
# the count of cmocka's tests. A program that fails without a failed test counts as one.
run_tests() {
    local folder=$1 status=0
    shift
    rm -f "$folder/meson-logs/testlog.json"
    CMOCKA_MESSAGE_OUTPUT=stdout meson test -C "$folder" --print-errorlogs "$@" || status=$?
    [[ -f $folder/meson-logs/testlog.json ]] || return 1
    awk '
        {
            passed += gsub(/\[       OK \]/, "")
            skipped += match($0, /\[  SKIPPED \] [0-9]+ test/) ? substr($0, RSTART + 13) + 0 : 0
            failures = match($0, /\[  FAILED  \] [0-9]+ test/) ? substr($0, RSTART + 13) + 0 : 0
            failed += failures ? failures : $0 !~ /"result": "(OK|SKIP)"/
        }
        END {
            if (skipped) print skipped " skipped"
            print passed + 0 " passed, " failed + 0 " failed"
            exit failed || !passed
        }' "$folder/meson-logs/testlog.json" || status=1
    return "$status"
}
