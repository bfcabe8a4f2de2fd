// The offline page stands at the address that was asked for, so a reload goes on to it.

// Each wait is up to twice this, so that a restarted server does not meet every page at once.
const LEAST_WAIT_MS = 2500;

function showCause() {
  document.getElementById("offline")?.toggleAttribute("hidden", navigator.onLine);
  document.getElementById("silent")?.toggleAttribute("hidden", !navigator.onLine);
}

async function goOnIfBack() {
  // At its own address it stands in for nothing.
  if (document.hidden || location.pathname === "/offline") return;
  const signal = AbortSignal.timeout(2 * LEAST_WAIT_MS);
  const reply = await fetch("/api/time", { signal }).catch(() => null);
  if (reply?.ok) location.reload();
}

showCause();
for (const change of ["online", "offline"]) addEventListener(change, showCause);
addEventListener("online", goOnIfBack);
document.addEventListener("visibilitychange", goOnIfBack);
setInterval(goOnIfBack, LEAST_WAIT_MS * (1 + Math.random()));
document.getElementById("again")?.addEventListener("click", () => location.reload());
