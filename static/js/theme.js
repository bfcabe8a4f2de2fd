// A classic script in the head, so that the theme is set before the first paint.
{
  let theme = "auto";
  try {
    theme = JSON.parse(localStorage.getItem("wordgame:settings") ?? "{}").theme ?? theme;
  } catch {
    // Storage is blocked or broken: follow the device.
  }
  const wantsContrast = theme === "auto" && matchMedia("(prefers-contrast: more)").matches;
  document.documentElement.dataset.theme = wantsContrast ? "contrast" : theme;
}
