// Requests to the API, and their refusals.

import { noteAnswer, noteSilence } from "./outage.js";
import { gettext, PAGE_LANGUAGE } from "./translation.js";

const TIMEOUT_MS = 8000;

/** The server's refusal, or the code "unavailable" when no answer came. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, retry_after?: number}} error */
  constructor({ code, message, retry_after = 0 }) {
    super(message);
    this.code = code;
    this.retryAfter = retry_after;
  }

  get isWorthRetrying() {
    return this.code === "unavailable";
  }
}

export const NO_ANSWER = {
  code: "unavailable",
  message: gettext("Cannot reach the game. Nothing is lost: try again."),
};

/** Read each time, because signing in changes it, on any tab. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

/**
 * A page as it is now, in this one's language, to take parts from. Null if it cannot be had.
 * @param {string} path
 */
export async function fetchPage(path) {
  const html = await fetch(path, { headers: { "Page-Language": PAGE_LANGUAGE } })
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => "");
  return html ? new DOMParser().parseFromString(html, "text/html") : null;
}

/**
 * GET, or POST when there is a body.
 * @param {string} path
 * @param {object} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(path, body, options) {
  const headers = { "Page-Language": PAGE_LANGUAGE };
  const post = body && {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(body),
  };
  let reply;
  try {
    reply = await (
      await fetch(path, { headers, ...post, signal: AbortSignal.timeout(TIMEOUT_MS), ...options })
    ).json();
  } catch {
    noteSilence();
    throw new Refusal(NO_ANSWER);
  }
  noteAnswer(reply);
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}
