"""La construction du cours : des réglages et des sources à un document, puis à ses sorties."""


class ErreurEdition(Exception):
    """Des fautes dans les sources ou les réglages, dites en français et sans trace d'appels."""
