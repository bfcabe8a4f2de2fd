"""Finds words, icons and tiles that overlap, are cut off or are squeezed."""

from contextlib import contextmanager

# Each of these lies over or under something else on purpose, or is for screen readers alone.
LAYERED = ".toast, .blanks, #chat-unread, [inert], .visually-hidden, textarea, select"

FIND_CLASHES = """([layered, shortened]) => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const SLACK = 1.5, FOLLOWING = Node.DOCUMENT_POSITION_FOLLOWING;
    const SHORT_WORDS = /(?<!\\S)[\\p{L}\\d]{2,8}(?!\\S)/gu;
    const found = [], pieces = [];
    const spills = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;

    function add(node, element, name, { left, right, top, bottom }) {
        const box = { left, right, top, bottom };
        for (let outer = element; outer && outer !== root.parentNode; outer = outer.parentNode) {
            const style = getComputedStyle(outer), frame = outer.getBoundingClientRect();
            const clips = style.overflowX !== "visible";
            if (!clips && !outer.matches("body, button, .button, .card, .tile, .figures div")) {
                continue;
            }
            // WCAG lets a table scroll sideways, in a region that the keyboard can reach.
            const scrolls = outer.matches("[role=region][tabindex='0']:has(> table)");
            const isShortened = style.textOverflow === "ellipsis" && element.closest(shortened);
            if (spills(box, frame) && !isShortened && !scrolls) {
                found.push(`${name} spills out of ${outer.id || outer.className || outer.tagName}`);
            }
            if (!clips) continue;
            for (const side of ["left", "top"]) box[side] = Math.max(box[side], frame[side]);
            for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], frame[side]);
            // What comes before a result's actions scrolls away behind them.
            const foot = outer.querySelector(":scope > .ways-on");
            if (foot && element.compareDocumentPosition(foot) === FOLLOWING) {
                box.bottom = Math.min(box.bottom, foot.getBoundingClientRect().top);
            }
        }
        pieces.push({ node, name, ...box });
    }

    for (const element of root.querySelectorAll("*")) {
        if (element.closest(layered) || !element.checkVisibility()) continue;
        if (element.matches(".tile, .clue, svg:has(use), img")) {
            const name = element.cloneNode().outerHTML + element.textContent;
            add(element, element, name, element.getBoundingClientRect());
        }
        for (const node of element.childNodes) {
            if (!(node instanceof Text) || !node.data.trim()) continue;
            const range = new Range();
            range.selectNode(node);
            for (const { left, right, top, bottom, height } of range.getClientRects()) {
                // A line's box is taller than its ink.
                const ink = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
                add(node, element, `"${node.data.trim()}"`, ink);
            }
            if (getComputedStyle(element).overflowWrap === "anywhere") continue;
            for (const { 0: word, index } of node.data.matchAll(SHORT_WORDS)) {
                range.setStart(node, index);
                range.setEnd(node, index + word.length);
                const lines = new Set([...range.getClientRects()].map(box => box.top));
                if (lines.size > 1) found.push(`"${word}" is broken across lines`);
            }
        }
    }
    pieces.forEach((a, place) => pieces.slice(place + 1).forEach(b => {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        const related = a.node.contains(b.node) || b.node.contains(a.node);
        if (across > SLACK && down > SLACK && !related) found.push(`${a.name} overlaps ${b.name}`);
    }));
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
    return [...new Set(found)];
}"""


def clashes(page, shortened="*"):
    """`shortened` selects the text that may end in an ellipsis."""
    if not page.evaluate(FIND_CLASHES, [LAYERED, shortened]):
        return []
    # A page answers a change of size in its next frame, before anyone could see a clash.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate(FIND_CLASHES, [LAYERED, shortened])


@contextmanager
def browser_font(page, pixels):
    """The size in the browser's own settings, which media queries follow too."""
    session = page.context.new_cdp_session(page)

    def choose(size):
        session.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.wait_for_function(
            "size => matchMedia(`(width: ${innerWidth / size}em)`).matches", arg=size
        )

    choose(pixels)
    yield
    choose(16)
    session.detach()
