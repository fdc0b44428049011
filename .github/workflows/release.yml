# Builds the program and the wheel for each platform, and tries each where it was built.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: macos-15, platform: macos-aarch64 }
          - { runner: windows-2022, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: lifeworks-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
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
          cp -r README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          cargo install --locked cargo-bundle-licenses
          cargo bundle-licenses --format yaml --output "$NAME/THIRD-PARTY.yaml"
          tar -czf "dist/$NAME.tar.gz" "$NAME"

      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Build the wheel, which suits every later Python too
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          lifeworks run r-pentomino -g 1103 --json | grep '"population": *"116"'

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
