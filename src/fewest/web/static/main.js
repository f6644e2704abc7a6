// Shows the view that the address names.
//
// A view has restore(values), to take a position from the address; enter() and leave(); and
// position(), its values for the address. A puzzle's view also has problem(), for Watch.

import { readAddress } from "./address.js";
import * as blocks from "./blocks/view.js";
import * as ladders from "./ladders/view.js";
import { bindTheme } from "./theme.js";
import * as tiles from "./tiles/view.js";
import * as watch from "./watch/view.js";

const VIEWS = new Map(Object.entries({ ladders, tiles, blocks, watch }));
let shown = null;

function route() {
  const { view, values } = readAddress();
  if (!VIEWS.has(view)) return location.replace("#ladders");
  VIEWS.get(shown)?.leave();
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.hash.slice(1);
    document.getElementById(name).hidden = name !== view;
    link.ariaCurrent = name === view ? "page" : null;
    if (name === view) document.title = `${link.textContent} · Fewest`;
  }
  // A bare #view, as the tabs have, returns to it as it was left.
  if (Object.keys(values).length > 0) VIEWS.get(view).restore(values);
  else if (view === "watch") watch.follow(shown);
  shown = view;
  VIEWS.get(view).enter();
}

addEventListener("hashchange", route);
route();
bindTheme(document.getElementById("theme"));
