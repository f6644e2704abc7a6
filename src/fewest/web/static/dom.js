// Making elements. Children are nodes or text, never markup, so a user's text stays text.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat());
  return node;
}

/** An attribute whose value is a function is a listener, and one named --x is a CSS property. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fromTemplate(id) {
  return document.getElementById(id).content.cloneNode(true);
}

/** Binds the buttons under `root` by their data-do, and gives them by that name. */
export function bindButtons(root, actions) {
  const buttons = {};
  for (const [name, action] of Object.entries(actions)) {
    buttons[name] = root.querySelector(`[data-do="${name}"]`);
    buttons[name].addEventListener("click", () => action());
  }
  return buttons;
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(event.submitter);
  });
}

/** Selects a size, and first adds it to the choices if it is an unusual one. */
export function showSize(select, rows, columns) {
  const value = `${rows}x${columns}`;
  if (![...select.options].some((option) => option.value === value)) {
    select.add(new Option(`${rows} × ${columns}`, value));
  }
  select.value = value;
}

export const sizeOf = (select) => select.value.split("x").map(Number);
