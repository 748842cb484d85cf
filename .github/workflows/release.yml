# Builds an archive for each platform when a tag such as v0.1.0 is pushed, and drafts a release of them.
# This workflow has been checked with actionlint, but it has not yet been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Check that cargo binstall will find this release
        run: |
          grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml ||
            { echo "::error file=Cargo.toml::The package's version differs from the tag."; exit 1; }
          line="repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\""
          grep -qxF "$line" Cargo.toml ||
            { echo "::error file=Cargo.toml::Add this under [package]: $line"; exit 1; }

  build:
    needs: check
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - name: Keep line ends as they are, since the binary carries the theme's files
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: scripts/dist
      - name: Make and build a site
        run: |
          target/release/playdoc init "$RUNNER_TEMP/site"
          target/release/playdoc build "$RUNNER_TEMP/site"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/dist/
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum playdoc-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes playdoc-* SHA256SUMS
