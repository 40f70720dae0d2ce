name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-26-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: scripts/package.sh
        env:
          PYTHON: python
      - name: Try the wheel's command
        run: |
          python -m pip install dist/*.whl
          tilebase solve 15,14,1,6,9,11,4,12,0,10,7,3,13,8,5,2 --format json | grep '"length":52,'
      - name: Check that the Windows command needs no Visual C++ runtime
        if: runner.os == 'Windows'
        run: |
          tar -xzf dist/*.tar.gz -C target
          test "$(grep --count --text --ignore-case vcruntime140 target/tilebase-*/tilebase.exe)" = 0
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.system }}
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: scripts/web.sh
      - run: mkdir dist && npm pack ./web/package --pack-destination dist
      - name: Try the npm package
        working-directory: ${{ runner.temp }}
        run: |
          npm install "$GITHUB_WORKSPACE"/dist/*.tgz
          node --input-type=module --eval '
            import { solve } from "tilebase";
            console.log(JSON.stringify(await solve("15,14,1,6,9,11,4,12,0,10,7,3,13,8,5,2")));
          ' | grep '"length":52,'
      - uses: actions/upload-artifact@v7
        with:
          name: dist-npm
          path: dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  release:
    needs: [package, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: web
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
