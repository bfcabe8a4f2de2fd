from django import template

from hosting import notices

register = template.Library()
register.filter(notices.as_html)


@register.simple_tag
def terms_pages() -> list[tuple[str, str]]:
    return [page for page in notices.listed() if page[0].startswith(notices.TERMS)]
