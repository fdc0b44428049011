# Builds the program and the wheels for each platform, and tries each where it was built.
# A tag such as v0.1.0 also drafts a release that holds them. Nothing is published to a registry.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # On Linux it needs the runner's glibc, 2.39. The wheels hold the same command, and need only 2.28.
  program:
    strategy:
      fail-fast: false
      matrix:
        # `TARGETS` in xtask/src/packages.rs lists these too, for the notices.
        platform: &platforms
          - { runner: ubuntu-24.04, name: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, name: linux-aarch64 }
          - { runner: macos-15-intel, name: macos-x86_64 }
          - { runner: macos-15, name: macos-aarch64 }
          - { runner: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.platform.runner }}
    env:
      NAME: lifeworks-${{ matrix.platform.name }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Hold every engine to the reference, on this processor
        run: cargo test --locked --package lifeworks-engine

      - name: Build the program
        run: cargo install --locked --path crates/cli --root "$NAME" --no-track

      - name: Try it, and pack it with its manual
        run: |
          program="$NAME/bin/lifeworks"
          "$program" run r-pentomino -g 1103 --json | grep '"population": *"116"'
          mkdir -p dist "$NAME/completions" "$NAME/man"
          for shell in bash zsh fish powershell; do
            "$program" completions "$shell" > "$NAME/completions/lifeworks.$shell"
          done
          "$program" man -o "$NAME/man"
          cp -r README.md LICENSE-APACHE LICENSE-MIT THIRD-PARTY.txt docs "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"

      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.platform.name }}
          path: dist

  # A job of its own, so that nothing compiled against the runner's glibc is left in `target`.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        platform: *platforms
        # The first suits every later CPython that has a GIL. A free-threaded one needs its own.
        python: ["3.10", "3.14t"]
    runs-on: ${{ matrix.platform.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --interpreter python${{ matrix.python }}
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
      - name: Try it
        run: |
          python -m pip install pytest dist/*.whl
          lifeworks run r-pentomino -g 1103 --json | grep '"population": *"116"'
          python -m pytest crates/python/tests/test_wheel.py

      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.platform.name }}-${{ matrix.python }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [program, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
