# Tous les tests, relecture de nos chapitres comprise. Un échec ici ne retient pas la publication.
name: Tester

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  tester:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: make test
