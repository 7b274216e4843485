name: Tests

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: tests-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        debian: [bookworm, trixie]
    runs-on: ubuntu-24.04
    container: buildpack-deps:${{ matrix.debian }}-scm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Trust the checkout, which belongs to the host's user
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
