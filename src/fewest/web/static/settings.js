// The selects and checkboxes of a form, as the server takes them and as the address has them.

const isCheckbox = (control) => control.type === "checkbox";
const valueOf = (control) => (isCheckbox(control) ? control.checked : control.value);

function defaultOf(control) {
  if (isCheckbox(control)) return control.defaultChecked;
  return [...control.options].find((option) => option.defaultSelected).value;
}

/** Sets a control from text. What is missing, or is no choice, gives the default. */
export function restore(control, text) {
  if (isCheckbox(control)) control.checked = text ? text === "true" : defaultOf(control);
  else if ([...control.options].some((option) => option.value === text)) control.value = text;
  else control.value = defaultOf(control);
}

/** Adds the choices that the command line has loaded, and returns their options. */
export function addOwn(select, names) {
  const options = names.map((name) => new Option(name, `own:${name}`));
  select.append(...options);
  return options;
}

/** Makes an option the default, and selects it. */
export function prefer(select, preferred) {
  for (const option of select.options) option.defaultSelected = option === preferred;
  select.value = preferred.value;
}

export class Settings {
  #controls;

  constructor(form, names, onChange) {
    this.#controls = names.map((name) => form.elements[name]);
    for (const control of this.#controls) control.addEventListener("change", () => onChange());
  }

  get all() {
    return Object.fromEntries(this.#controls.map((control) => [control.name, valueOf(control)]));
  }

  /** Those that differ from their defaults, which keeps an address short. */
  get changed() {
    const controls = this.#controls.filter((control) => valueOf(control) !== defaultOf(control));
    return Object.fromEntries(controls.map((control) => [control.name, valueOf(control)]));
  }

  restore(values) {
    for (const control of this.#controls) restore(control, values[control.name]);
  }
}
