// A browser may replace its push address while no page of the site is open.

/** @param {PushSubscription | null | undefined} replacement Some browsers leave this to the site. */
async function renew(replacement) {
  const { key, state, csrf_token } = await (await fetch("/api/push")).json();
  if (state === "off") return; // Its user has switched them off, or signed out.
  const subscription =
    replacement ??
    (await self.registration.pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: key,
    }));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await fetch("/api/push", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf_token },
    body: JSON.stringify({ ...subscription.toJSON(), zone }),
  });
}

self.addEventListener("pushsubscriptionchange", (event) => {
  // If this fails, the next page to be opened does it.
  event.waitUntil(renew(event.newSubscription).catch(() => {}));
});
