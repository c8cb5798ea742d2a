"""Fills in the files of templates/. Every value is escaped unless it is `Markup`."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
    )


def rendered(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)
