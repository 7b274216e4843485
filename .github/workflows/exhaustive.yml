name: Exhaustive tests

on:
  schedule:
    - cron: "17 3 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-24.04
    # The baseline's figures are those of Debian 12's compilers.
    container: buildpack-deps:bookworm-scm
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Trust the checkout, which belongs to the host's user
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ./bench test --all
