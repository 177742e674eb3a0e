"""La construction du cours : site, carnets, polycopiés et feuilles individuelles."""


class ErreurEdition(Exception):
    """Une faute dans les sources ou les réglages, expliquée en français et sans trace d'appels."""
