name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests read RADV's pipeline cache, whose layout is known for Debian 12's Mesa.
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Test, and measure the coverage
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
          .ci/run
      # The run above has shown that the committed report is what the tool measures now.
      - uses: actions/upload-pages-artifact@v3
        if: github.event_name == 'push'
        with:
          path: coverage/report

  # The ways of running that the suite leaves out for time, installing from packages and from git, and the manual's builds.
  long:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    if: github.event_name == 'push'
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          tools/test --test suite -- --ignored
          tools/test-packages --full
      - shell: bash
        run: |
          . tools/setup.sh
          apt_install valgrind
          tools/test-docs --builds

  # These have no Vulkan driver, so they build everything and run the tests that need none.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked -p rdna-recomp -p rdna-recomp-runtime -p rdna-recomp-passes -p rdna-recomp-capi
      - run: cargo run --locked -p rdna-recomp-cli -- run tests/captures/draw/lit-torus --reference -o out
      - run: cmake -S crates/capi -B build && cmake --build build && cmake --install build --prefix installed --config Debug

  android:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup target add aarch64-linux-android
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android29-clang"
          cargo build --locked --release --target aarch64-linux-android -p rdna-recomp-capi

  publish:
    needs: test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
