# La publication ne dépend que de ce qui vaut pour tout cours ; tests.yml fait le reste.
name: Publier

on:
  push:
    branches: [main]
  workflow_dispatch:

# Une publication à la fois : une ancienne poussée ne passe jamais après une récente.
concurrency: pages-${{ github.ref }}

permissions:
  contents: read

jobs:
  construire:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest # fournit Node.js et Chromium
    timeout-minutes: 45
    env:
      DEPOT: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: make site
      - run: make controle
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publier:
    needs: construire
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
