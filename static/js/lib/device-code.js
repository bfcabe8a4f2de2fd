// "Got a code?" puts what is typed in a URL, which a proxy may log. A code that links a device is a
// credential, so it goes to its own page in a fragment instead.

const LENGTH = 12;

addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.matches("[action^='/join']")) return;
  const typed = String(new FormData(form).get("code")).normalize("NFKC");
  const link = typed.match(/\/link(\?[^#\s]*)?(?:#|%23)([\w-]+)/i);
  const code = (link?.[2] ?? typed).replace(/[^a-z0-9]/gi, "");
  // One with a letter too few or too many gives away nearly as much.
  if (!link && (typed.includes("/") || Math.abs(code.length - LENGTH) > 1)) return;
  event.preventDefault();
  form.reset();
  location.assign(`/link${link?.[1] ?? ""}#${code}`);
});
