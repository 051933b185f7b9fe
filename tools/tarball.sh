# Building and checking the source tarball. Sourced by scripts that run from the repository root.

source tools/library.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export MAKEFLAGS="${MAKEFLAGS:--j$(getconf _NPROCESSORS_ONLN)}"

# Builds outside the checkout, and sets `tarball`.
build_tarball() {
  local root=$PWD
  (cd "$work" && R CMD build "$root")
  tarball=$(echo "$work"/storedinfo_*.tar.gz)
}

# Passes its arguments to R CMD check, and fails on an error or a warning.
check_tarball() {
  local log="$work/storedinfo.Rcheck/00check.log"
  (cd "$work" && _R_CHECK_TESTS_NLINES_=100 R CMD check "$@" "$tarball") || {
    if grep -q 'Installation failed' "$log"; then tail -n 60 "${log%/*}/00install.out"; fi
    return 1
  }
  grep -Eq '^Status: (OK|[0-9]+ NOTEs?)$' "$log"
}
