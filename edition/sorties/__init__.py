"""Les rédacteurs : chacun rend un document, quel qu'il soit, sur son support."""
