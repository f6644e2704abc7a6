// What the page says: verdicts, and errors beside their fields.

import { html } from "./dom.js";

export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** The library names its arguments in backticks. */
function worded(message) {
  return message
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

export function say(root, headline, detail = "") {
  root
    .querySelector(".verdict")
    .replaceChildren(html("strong", {}, headline), html("p", { class: "aside" }, worded(detail)));
}

export function duration(seconds) {
  if (seconds < 0.001) return "under 1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

/** Tells what a search found, and what it proved. */
export function sayResult(root, result, noun = "move") {
  if (result.status === "unsolvable") say(root, "No solution", result.reason);
  else if (result.status === "limit") say(root, "No answer in time", result.reason);
  else {
    const proof = result.optimal
      ? `Proved the fewest, in ${duration(result.seconds)}.`
      : `The best found. The fewest is at least ${figure(result.lower_bound)}.`;
    say(root, counted(result.depth, noun), proof);
  }
}

export function clearErrors(root) {
  for (const place of root.querySelectorAll(".error")) place.replaceChildren();
  for (const input of root.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

/** Each .error lists its fields in data-for, where * stands for any other. */
export function showError(root, { error, field, suggestions = [] }) {
  const placeFor = (name) => root.querySelector(`.error[data-for~="${name}"]:not([hidden] *)`);
  const place = placeFor(field) ?? placeFor("*");
  const input = root.querySelector(`[name="${field}"]`);
  place.replaceChildren(...worded(error));
  place.scrollIntoView({ block: "nearest" });
  if (!input) return;
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", place.id);
  const take = (word) => {
    input.value = word;
    input.focus();
    input.form.requestSubmit();
  };
  const buttons = suggestions.map((word) =>
    html("button", { type: "button", click: () => take(word) }, word),
  );
  place.append(html("span", { class: "suggestions" }, buttons));
}
