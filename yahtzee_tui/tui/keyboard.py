"""Keys by their place on the keyboard, so that they work with Caps Lock and on other layouts."""

from textual import events

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_IN_PLACE_OF = {
    **dict(zip("йцукенгшщзфывапролдячсмить", _LATIN, strict=True)),  # Russian
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", _LATIN[1:], strict=True)),  # Greek
    **dict(zip("&é\"'(-§à", "12345660", strict=True)),  # French and Belgian, whose digits need Shift
    **dict(zip("+ěščřž", "123456", strict=True)),  # Czech, likewise
    **dict(zip(_LATIN, _LATIN, strict=True)),
}


def by_place(event: events.Key) -> events.Key:
    """Return the plain letter or digit on the same key.

    A key with Alt stays as it is, and so does nothing.
    """
    key = _IN_PLACE_OF.get((event.character or "").lower())
    return events.Key(key, key) if key and "alt+" not in event.key else event


def with_ctrl_by_place(event: events.Key) -> events.Key:
    """Return Ctrl with the Latin letter on the same key.

    The Kitty protocol reports the layout's own letter.
    """
    key = _IN_PLACE_OF.get(event.key.removeprefix("ctrl+"))
    return events.Key(f"ctrl+{key}", None) if key and event.key.startswith("ctrl+") else event
