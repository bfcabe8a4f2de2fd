// A classic script in the head, so that the lesson's offer is there or not from the first paint.
{
  let seen = false;
  try {
    seen = JSON.parse(localStorage.getItem("wordgame:settings") ?? "{}").lessonSeen === true;
  } catch {
    // Storage is blocked or broken: make the offer.
  }
  document.documentElement.toggleAttribute("data-newcomer", !seen);
}
