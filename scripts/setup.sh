# Functions that install what this repository's scripts need, or say what is missing.
# shellcheck shell=bash

WASM=wasm32-unknown-unknown

# This is a cargo that has clippy compile the workspace's crates, so that any warning fails.
LINTING_CARGO=(env "RUSTC_WORKSPACE_WRAPPER=$PWD/scripts/clippy-driver" cargo)

step() { printf '\n== %s (%d s)\n' "$1" "$SECONDS" >&2; }
has() { command -v "$1" >/dev/null; }
fail() {
  echo "error: $1" >&2
  exit 1
}

# Installs Debian packages, where that needs no password.
apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  has apt-get || return 1
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  step "Installing $*"
  "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

has_wasm_target() { [[ -d $(rustc --print target-libdir --target $WASM) ]]; }

need_rust() {
  has cargo || fail "Rust is missing: install it from https://rustup.rs"
  has cc || apt_install build-essential || fail "install a C compiler, such as gcc"
  has_wasm_target && return

  # Where rustup cannot supply the target, conda-forge has a whole toolchain with it.
  local fallback=$PWD/target/conda-rust
  if [[ ! -x $fallback/bin/rustc ]]; then
    step "Installing Rust's $WASM target"
    has rustup && rustup target add $WASM && return
    has micromamba || fail "install Rust's $WASM target"
    micromamba create -qy -p "$fallback" -c conda-forge rust=1.96.0 "rust-std-$WASM=1.96.0"
  fi
  export PATH=$fallback/bin:$PATH
}

need_node_packages() {
  has npm || fail "Node.js 20.19 or later is missing: install it from https://nodejs.org"
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    step "Installing npm packages"
    npm ci --no-audit --no-fund --loglevel=error
  fi
}

# The names are those that site-tests/support/browser.js looks for.
need_browsers() {
  local missing=()
  [[ ${PLAYDOC_CHROMIUM:-} ]] || has chromium || has chromium-browser || has google-chrome ||
    missing+=(chromium)
  [[ ${PLAYDOC_FIREFOX:-} ]] || has firefox-esr || has firefox || missing+=(firefox-esr)
  [[ ${PLAYDOC_WEBKIT:-} ]] || has WebKitWebDriver || missing+=(webkit2gtk-driver)
  # WebKit needs a display with a window manager, and tools to focus windows and size the screen.
  has Xvfb || missing+=(xvfb)
  has openbox || missing+=(openbox)
  has xdotool || missing+=(xdotool)
  has xrandr || missing+=(x11-xserver-utils)
  has unzip || missing+=(unzip)
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}" ||
    fail "the tests need these programs: ${missing[*]}
Install them, or give a browser's path in PLAYDOC_CHROMIUM or PLAYDOC_FIREFOX, or that of
WebKitWebDriver in PLAYDOC_WEBKIT."
}

# Puts the named programs of conda-forge on the PATH, such as those with which playdoc is compared.
need_peers() {
  # A relative prefix would be written into the programs, which then run from this folder alone.
  local prefix=$PWD/target/peers missing=() action=create peer
  export PATH=$PATH:$prefix/bin
  for peer; do has "$peer" || missing+=("$peer"); done
  ((${#missing[@]} > 0)) || return 0
  has micromamba || fail "install ${missing[*]}, or micromamba to fetch what is missing"
  step "Installing ${missing[*]}"
  [[ ! -d $prefix/conda-meta ]] || action=install
  micromamba $action -qy -p "$prefix" -c conda-forge "${missing[@]}"
}
