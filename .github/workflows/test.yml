name: test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:bookworm # the recorded figures are those of its compilers
    timeout-minutes: 45
    steps:
      - name: Install what the checkout and the Makefile need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make python3
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - run: make test
