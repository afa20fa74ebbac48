// Light or dark: the system's choice, until the button overrules it.

const KEY = "houseedge-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function startTheme(button) {
  const other = () => ((root.dataset.theme ? root.dataset.theme === "dark" : system.matches) ? "light" : "dark");
  const label = () => {
    button.textContent = other() === "dark" ? "Dark" : "Light";
    button.setAttribute("aria-label", `Use the ${other()} theme`);
  };
  try {
    const kept = localStorage.getItem(KEY);
    if (kept) root.dataset.theme = kept;
  } catch {
    // The browser keeps nothing for this page, so the system decides.
  }
  button.addEventListener("click", () => {
    root.dataset.theme = other();
    label();
    try {
      if ((root.dataset.theme === "dark") === system.matches) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, root.dataset.theme);
    } catch {
      // The choice then lasts until the page is closed.
    }
  });
  system.addEventListener("change", label);
  label();
}
