from django import template

from hosting import flat_pages

register = template.Library()
register.filter(flat_pages.as_html)


@register.simple_tag
def terms_pages() -> list[tuple[str, str]]:
    return [page for page in flat_pages.listed() if page[0].startswith(flat_pages.TERMS)]
