// Tells the server this device's time zone, by which Daily Colours turns over.

function stored() {
  return document.cookie.match(/(?:^|; )utc_offset=([^;]*)/)?.[1] ?? "0";
}

/** The one for which the server made this page. */
export const offsetAtLoad = Number(stored());

/** In minutes east of UTC. */
export function deviceOffset() {
  return 0 - new Date().getTimezoneOffset();
}

/** @returns {boolean} Whether the server had another. */
export function reportZone() {
  const before = stored();
  document.cookie = `utc_offset=${deviceOffset()}; path=/; max-age=31536000; samesite=lax`;
  return stored() !== before;
}
