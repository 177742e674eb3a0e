name: Tester et publier

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # chaque lundi : une panne venue d'ailleurs se voit avant le cours
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tester:
    runs-on: ubuntu-latest # fournit Node.js et Chromium
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: make test
      - name: Construire le site avec les liens de ce dépôt
        run: make site
        env:
          DEPOT: ${{ github.server_url }}/${{ github.repository }}
      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  tester-longuement:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2 # pour les autres Python et actionlint
      - run: make test-long

  publier:
    if: github.ref == 'refs/heads/main'
    needs: tester
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
