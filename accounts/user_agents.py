"""What a browser says of itself. It is only ever used for wording, since anyone can forge it."""

import re

# In each table the first that matches is taken, because browsers also name those they grew from.
_APPS = {
    "Instagram": r"Instagram",
    "Messenger": r"Messenger(ForiOS|Lite)|Orca-Android",
    "Facebook": r"FBA[NV]/|FB_IAB",
    "WhatsApp": r"WhatsApp|WA4A/|WAiOS/",
    "Telegram": r"Telegram",
    "Snapchat": r"Snapchat",
    "Discord": r"Discord",
    "WeChat": r"MicroMessenger",
    "LINE": r"\bLine/",
    "KakaoTalk": r"KAKAOTALK",
    "Viber": r"Viber",
    "TikTok": r"musical_ly|BytedanceWebview",
    "LinkedIn": r"LinkedInApp",
    "WebView": r"; wv\)",
}
_BROWSERS = {
    "Edge": r"Edg(A|iOS)?/",
    "Opera": r"OPR/",
    "Samsung Internet": r"SamsungBrowser/",
    "Firefox": r"Firefox/|FxiOS/",
    "Chrome": r"Chrome/|CriOS/",
    "Safari": r"Safari/",
}
_SYSTEMS = {
    "iPhone": r"iPhone",
    "iPad": r"iPad",
    "Android": r"Android",
    "Chromebook": r"CrOS",
    "Windows": r"Windows",
    "Mac": r"Macintosh",
    "Linux": r"Linux",
}


def is_in_an_app(user_agent: str) -> bool:
    """A chat app's own browser has cookies of its own, and is hard to find again."""
    return bool(_first(_APPS, user_agent))


def label_of(user_agent: str) -> str:
    """Such as "Safari · iPhone". Empty for one that is not known."""
    names = (_first(_APPS | _BROWSERS, user_agent), _first(_SYSTEMS, user_agent))
    return " · ".join(filter(None, names))


def _first(patterns: dict[str, str], user_agent: str) -> str:
    return next((name for name, sign in patterns.items() if re.search(sign, user_agent)), "")
