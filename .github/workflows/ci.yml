name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Make a Debian 12 with the CUDA toolkit
        run: |
          docker build --tag yoke-ci - <<'END'
          FROM debian:12
          COPY --from=nvidia/cuda:13.0.0-devel-ubuntu24.04 /usr/local/cuda-13.0 /usr/local/cuda
          ENV PATH=/usr/local/cuda/bin:$PATH
          END
      - run: docker run --rm --shm-size 1g --volume "$PWD:/yoke" yoke-ci /yoke/.ci/run
