// A second try at the same word begins with the notes of the first. The server copies its own too,
// but the browser's may be newer, and are the only ones of a game on one device.

import { load, save } from "../../storage.js";
import { state } from "../state.js";

const { view, origin } = state;

if (view?.branch && origin?.deal === "same") {
  const [from, to] = [`notes:${view.branch.code}:${origin.seat}`, `notes:${view.code}:0`];
  if (load(from).savedAt && !load(to).savedAt && !load(`${to}:synced`).savedAt) {
    const savedAt = Date.now();
    save(to, { ...load(from), savedAt });
    // So that only what this browser had changed is laid over the server's copy.
    save(`${to}:synced`, { pad: load(`${from}:synced`).pad, savedAt });
  }
}
