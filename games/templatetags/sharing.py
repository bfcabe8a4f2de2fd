from games.templatetags.parts import register as register
