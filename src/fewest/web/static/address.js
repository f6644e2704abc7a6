// The position lives in the address, as #view?name=value, so a reload or a link keeps it.

const QUIET_MS = 250;
let pending = null;
let timer = null;

export function readAddress() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  return { view, values: Object.fromEntries(new URLSearchParams(query)) };
}

export function addressOf(view, values) {
  const query = new URLSearchParams(values).toString().replace(/%2[FC]/g, decodeURIComponent);
  return query ? `#${view}?${query}` : `#${view}`;
}

/** Browsers refuse a flood of changes, so of a quick run only the first and last are written. */
export function writeAddress(view, values) {
  pending = { view, address: addressOf(view, values) };
  if (timer === null) flush();
}

function flush() {
  timer = pending && setTimeout(flush, QUIET_MS);
  if (pending?.view === readAddress().view) history.replaceState(null, "", pending.address);
  pending = null;
}

addEventListener("hashchange", () => (pending = null));
