// The button that switches between light and dark.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function bindTheme(button) {
  const root = document.documentElement;
  const other = () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
    return isDark ? "light" : "dark";
  };
  const show = () => {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
    button.textContent = other() === "dark" ? "☾ Dark" : "☀ Light";
  };
  button.addEventListener("click", () => {
    localStorage.theme = other();
    show();
  });
  prefersDark.addEventListener("change", show);
  show();
}
