# This workflow has not been run. It has only been linted, with actionlint.
# Copyfuse itself has never been tested or built on Windows or macOS, so expect to mend both.
name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test-and-package:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    container:
      image: ${{ matrix.image || '' }} # with none, the job runs on the runner itself
      options: --init --privileged # the tests mount small disks
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: Linux
            runner: ubuntu-24.04
            image: debian:12 # the package needs its builder's C library or a newer one
            programs: .venv/bin
            package: dist/*.deb
          - system: Windows
            runner: windows-2025
            programs: .venv/Scripts
            package: dist/*-setup.exe
          - system: macOS
            runner: macos-15
            programs: .venv/bin
            package: dist/*.dmg
    env:
      PROGRAMS: ${{ matrix.programs }}

    steps:
      - name: Install Debian's Python and build tools
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git zstd \
            python3 python3-venv libpython3.11 binutils dpkg-dev gcc libwayland-cursor0
          git config --global --add safe.directory '*'

      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: |
          choco install innosetup --yes --no-progress
          echo 'C:\Program Files (x86)\Inno Setup 6' >>"$GITHUB_PATH"

      - name: Keep the line ends of the sample files
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"

      - name: Install Copyfuse
        run: |
          python3 main.py --install
          "$PROGRAMS/python" -m pip install --quiet --editable '.[dev,train]'
          echo "COPYFUSE_CACHE=$RUNNER_TEMP/models" >>"$GITHUB_ENV"

      - name: Restore the models
        id: cache
        uses: actions/cache/restore@v4
        with:
          path: ${{ env.COPYFUSE_CACHE }}
          key: >-
            models-${{ runner.os }}-${{ hashFiles('core/copyfuse/models/download.py',
            'core/copyfuse/models/conversion/*.py', 'resources/**/*.safetensors') }}

      - name: Fetch the models
        id: models
        run: '"$PROGRAMS/copyfuse" models'

      # Before the tests, so that a failure does not cost the next run the download.
      - name: Save the models
        if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ${{ env.COPYFUSE_CACHE }}
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Run every check
        if: runner.os == 'Linux'
        run: .ci/run

      # With CI=true a skipped test fails, and here those that need X or Linux must be skipped.
      - name: Run the tests
        if: runner.os != 'Linux'
        run: |
          "$PROGRAMS/python" -c 'import PySide6.QtWidgets'
          CI=false python3 main.py --test

      - name: Build the package
        id: build
        if: ${{ !cancelled() && steps.models.outcome == 'success' }}
        run: |
          "$PROGRAMS/python" -m pip install --quiet --editable '.[package]'
          "$PROGRAMS/python" packaging/build_app.py

      - name: Check the package
        if: ${{ !cancelled() && steps.build.outcome == 'success' && runner.os == 'Linux' }}
        run: '"$PROGRAMS/python" packaging/check_app.py'

      - name: Keep the package, which is not signed
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: Copyfuse-${{ matrix.system }}
          path: ${{ matrix.package }}
          if-no-files-found: error
          compression-level: 0
          retention-days: 7
