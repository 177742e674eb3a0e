"""Dire pourquoi une réponse est fausse. Une cause est vraie, ou bien elle est tue."""
