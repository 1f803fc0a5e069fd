name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/lockstep
            ~/.cache/ccache
          key: toolchain-${{ hashFiles('web/scripts/toolchain.js', 'tests/direct3d/install.js', 'CMakeLists.txt') }}
      # Firefox refuses to start as root in a home folder that is another user's.
      - run: chown root "$HOME"
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: built
          path: |
            web/dist
            demos/dist
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-linux
          path: |
            playwright-report
            test-results/fxc/times.tsv

  # Both browsers compile shaders with Direct3D here. The bundle is the one that Linux built.
  windows:
    needs: linux
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: built
      - run: npm ci
      - run: node web/scripts/test-browser.js --browsers 'chromium-d3d11,firefox'
        env:
          LOCKSTEP_FULL: 1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-windows
          path: playwright-report
