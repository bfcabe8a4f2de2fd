/** @param {string} text A result to share. Its squares take the colours that the player saw. */
export function inTheme(text) {
  const contrast = document.documentElement.dataset.theme === "contrast";
  return contrast ? text.replaceAll("🟩", "🟦").replaceAll("🟨", "🟧") : text;
}
