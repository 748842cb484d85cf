# Publishes the site to GitHub Pages. In the repository's settings:
# 1. Under Pages, set the source to "GitHub Actions".
# 2. Under Secrets and variables > Actions, add the variable PLAYDOC_ARCHIVE: the address of a
#    release's playdoc-x86_64-unknown-linux-gnu.tar.gz. To compile playdoc instead, add PLAYDOC_GIT:
#    the git address that you installed it from. PLAYDOC_REV then keeps it on one commit.
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/registry
            ~/playdoc
            target
          key: playdoc-${{ hashFiles('Cargo.lock', 'arena/playdoc-copy.toml') }}
          restore-keys: playdoc-
      - name: Update Rust, if the site has a Rust demo
        if: hashFiles('**/Cargo.toml') != ''
        run: rustup update stable --no-self-update
      - name: Unpack playdoc
        if: vars.PLAYDOC_ARCHIVE != ''
        shell: bash
        env:
          PLAYDOC_ARCHIVE: ${{ vars.PLAYDOC_ARCHIVE }}
        run: |
          mkdir -p ~/playdoc/bin
          curl -fsSL "$PLAYDOC_ARCHIVE" | tar -xz -C ~/playdoc/bin --strip-components=1
      - name: Compile playdoc
        if: vars.PLAYDOC_ARCHIVE == ''
        env:
          PLAYDOC_GIT: ${{ vars.PLAYDOC_GIT }}
          PLAYDOC_REV: ${{ vars.PLAYDOC_REV }}
        run: |
          rustup update stable --no-self-update
          cargo install playdoc --locked --root ~/playdoc \
            --git "${PLAYDOC_GIT:?add a variable, as the top of this file says}" \
            ${PLAYDOC_REV:+--rev "$PLAYDOC_REV"}
      - name: Test the demos
        run: ~/playdoc/bin/playdoc test
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: ~/playdoc/bin/playdoc build --base-url "$BASE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          # Without this, .well-known/ would be left out.
          include-hidden-files: true
      - id: deploy
        uses: actions/deploy-pages@v5
