// The arrow keys.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The [down, across] of a plain arrow key. With a modifier, the key is the browser's. */
export function arrowOf(event) {
  return event.altKey || event.ctrlKey || event.metaKey ? undefined : ARROWS[event.key];
}

/** Makes a CSS grid of buttons one stop for Tab, within which the arrows move. */
export function roveIn(grid) {
  grid.addEventListener("focusin", ({ target }) => {
    for (const button of grid.children) button.tabIndex = button === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    const buttons = [...grid.children];
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    buttons[buttons.indexOf(event.target) + arrow[0] * columns + arrow[1]]?.focus();
  });
}
