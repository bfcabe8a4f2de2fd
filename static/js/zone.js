// Tells the server this device's time zone, by which Daily Colours turns over.

function stored() {
  return document.cookie.match(/(?:^|; )utc_offset=([^;]*)/)?.[1] ?? "0";
}

/** @returns {boolean} Whether the server had another. */
export function reportZone() {
  const before = stored();
  const minutes = 0 - new Date().getTimezoneOffset();
  document.cookie = `utc_offset=${minutes}; path=/; max-age=31536000; samesite=lax`;
  return stored() !== before;
}
