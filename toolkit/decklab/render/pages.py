"""Fills the HTML templates. Everything they are given is escaped."""

import base64
from functools import cache

import jinja2

from decklab.model.escaping import printable
from decklab.model.rules import rule_line, rule_text
from decklab.render import inlining
from decklab.render.players import played_by

_NO_VALUE = "–"


def fill_template(name: str, **values: object) -> str:
    return _environment().get_template(name).render(**values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("decklab.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    environment.filters.update(
        percent=_percent,
        points=_points,
        svg_address=_svg_address,
        played_by=played_by,
        rule_line=rule_line,
        rule_text=rule_text,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(styles=inlining.styles, module=inlining.module)
    return environment


def _visible(value: object) -> object:
    # Markup is a subclass of str, and must keep its line breaks.
    return printable(value) if type(value) is str else value


def _percent(rate: float | None, digits: int = 1) -> str:
    return _NO_VALUE if rate is None else f"{rate:.{digits}%}"


def _points(rate: float | None, digits: int = 1) -> str:
    return _NO_VALUE if rate is None else f"{rate * 100:+z.{digits}f}".replace("-", "−")


def _svg_address(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
