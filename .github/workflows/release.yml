# Builds `evs` for Linux, macOS and Windows, and attaches it to the release of a tag such as v1.2.0.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # The same as in scripts/tools.sh.
  RUSTUP_TOOLCHAIN: 1.96.0

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # With musl, one binary runs on any distribution.
          - { name: linux-x86_64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { name: macos-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { name: macos-x86_64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { name: windows-x86_64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: evs-${{ matrix.name }}
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      # The lessons are compiled in, and must be the same bytes everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$CARGO_BUILD_TARGET"
      - run: cargo build --locked --release --bin evs --example totem
      - name: Test Totem with the new binary
        run: |
          built=target/$CARGO_BUILD_TARGET/release
          "$built/evs" test --stage evs --runs 20 -- "$built/examples/totem"
      - name: Pack it with the starters
        run: |
          built=target/$CARGO_BUILD_TARGET/release
          mkdir "$NAME" archives
          cp -R LICENSE starters "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$built/evs.exe" "$NAME"
            7z a "archives/$NAME.zip" "$NAME"
          else
            cp "$built/evs" "$NAME"
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: evs-${{ matrix.name }}
          path: archives
          if-no-files-found: error

  attach:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum evs-* > SHA256SUMS
      - name: Attach the archives to the release, which may have been made by hand
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" evs-* SHA256SUMS --clobber
