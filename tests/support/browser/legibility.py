"""Measures colours as a browser has computed them. The script is for any engine."""

THEMES = ["auto", "light", "dark", "contrast"]
# WCAG's least for ordinary text.
LEAST_CONTRAST = 4.5

MEASURE = """() => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    function paint(...layers) {
        pen.clearRect(0, 0, 1, 1);
        for (const colour of layers) {
            pen.fillStyle = colour;
            pen.fillRect(0, 0, 1, 1);
        }
        return [...pen.getImageData(0, 0, 1, 1).data];
    }
    function luminance(...layers) {
        const [red, green, blue] = paint("white", ...layers).map(part => part / 255)
            .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    }
    const behind = element => element
        ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor]
        : [];
    function contrast(element) {
        const layers = behind(element);
        const both = [luminance(...layers), luminance(...layers, getComputedStyle(element).color)];
        return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
    }
    const shown = [...document.querySelectorAll(".tile, .key, .clue, dialog")]
        .filter(element => element.textContent && element.getClientRects().length);
    return {
        dark: luminance(...behind(document.body)) < 0.5,
        parts: shown.map(element => ({
            name: element.dataset.mark || element.id || element.className,
            contrast: contrast(element),
            opaque: paint(getComputedStyle(element).backgroundColor)[3] === 255,
        })),
    };
}"""


def assert_legible(measured, theme, scheme, marks):
    """With the settings open, on a board that shows at least `marks`."""
    parts = measured["parts"]
    assert {*marks, "settings"} <= {part["name"] for part in parts}
    assert {part["name"] for part in parts if part["contrast"] < LEAST_CONTRAST} == set(), theme
    assert all(part["opaque"] for part in parts if part["name"] in {*marks, "settings"}), theme
    assert measured["dark"] == ((theme if theme in {"light", "dark"} else scheme) == "dark"), theme
