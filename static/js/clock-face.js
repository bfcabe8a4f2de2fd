export const TICK_MS = 200;

/** @param {number} ms Rounded up, so that 0:00 means that there is none left. */
export function clockFace(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
