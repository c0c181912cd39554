name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", oldest: "" }
          - { python: "3.11", oldest: "1" }
          - { python: "3.13", oldest: "" }
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        env:
          OLDEST: ${{ matrix.oldest }}
