name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  linux:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 -c rustfmt -c clippy -t x86_64-pc-windows-gnu && rustup default 1.95.0
      - run: sudo apt-get update && sudo apt-get install -y mingw-w64 zip
      - run: .ci/run
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: rulestack
          path: dist/
