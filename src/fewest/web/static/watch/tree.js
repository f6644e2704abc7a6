// The search tree so far: depth runs across, and each leaf has a row of its own.

import { svg } from "../dom.js";

const MARGIN = { side: 44, end: 20 };
const WIDEST_LEVEL = 90;
const TALLEST_ROW = 26;
const LABEL = { width: 44, height: 12 };

/** The expansions of the latest pass, with the frontier's states under those that made them. */
function grow({ steps, leaves }, count, solution) {
  const nodes = [];
  const add = (state, parent, role, isBackward = parent?.isBackward) => {
    const depth = parent ? parent.depth + 1 : 0;
    const node = { state, parent, role, isBackward, children: [], depth };
    parent?.children.push(node);
    nodes.push(node);
    return node;
  };
  const expansions = new Map();
  for (let n = startOfPass(steps, count); n < count; n++) {
    const { state, parent, is_backward } = steps[n];
    expansions.set(n, add(state, expansions.get(parent), "expanded", is_backward));
  }
  for (const leaf of steps[count - 1]?.waiting ?? []) {
    const [state, parent] = leaves[leaf];
    if (expansions.has(parent)) add(state, expansions.get(parent), "waiting");
  }
  const trail = [];
  if (solution) {
    // Its last states may never have been expanded, or may lie in the backward tree.
    for (const state of solution) {
      const last = trail.at(-1);
      const near = last ? last.children : nodes.filter((node) => !node.parent);
      const known = [...near, ...nodes.filter((node) => node.isBackward)];
      trail.push(known.find((node) => node.state === state) ?? add(state, last, "waiting"));
    }
  } else for (let node = expansions.get(count - 1); node; node = node.parent) trail.unshift(node);
  return { nodes, trail };
}

/** The place of the first step in the pass that the first `count` steps end in. */
export function startOfPass(steps, count) {
  const isStart = (step) => step.parent === null && !step.is_backward;
  return Math.max(steps.slice(0, count).findLastIndex(isStart), 0);
}

/** Gives each node a row: a leaf the next one, and a parent the middle of its children's. */
function assignRows(root) {
  let rows = 0;
  const visit = (node) => {
    node.children.forEach(visit);
    node.row = node.children.length
      ? (node.children[0].row + node.children.at(-1).row) / 2
      : rows++;
    node.root = root;
  };
  visit(root);
  root.rows = rows;
}

/** Gives each node its x and y. A backward tree grows from the right. */
function layOut(nodes, width, height) {
  const roots = nodes.filter((node) => !node.parent);
  roots.forEach(assignRows);
  const deepest = (root) => Math.max(...nodes.map((node) => (node.root === root ? node.depth : 0)));
  const levels = roots.reduce((sum, root) => sum + deepest(root), roots.length - 1);
  const level = Math.min(WIDEST_LEVEL, (width - 2 * MARGIN.side) / Math.max(levels, 1));
  for (const node of nodes) {
    const across = MARGIN.side + node.depth * level;
    node.rowHeight = Math.min(TALLEST_ROW, (height - 2 * MARGIN.end) / node.root.rows);
    node.x = node.isBackward ? width - across : across;
    node.y = height / 2 + (node.row - (node.root.rows - 1) / 2) * node.rowHeight;
    node.hasRoom = level >= LABEL.width && node.rowHeight >= LABEL.height;
  }
}

function edges(pairs, name) {
  const edge = ([from, { x, y }]) => {
    const middle = (x + from.x) / 2;
    return `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${y} ${x} ${y}`;
  };
  return svg("path", { class: name, d: pairs.map(edge).join("") });
}

function label({ x, y, state, children, isBackward }) {
  if (children.length > 0) return svg("text", { x, y: y - 11, "text-anchor": "middle" }, state);
  const [offset, anchor] = isBackward ? [-8, "end"] : [8, "start"];
  return svg("text", { x: x + offset, y: y + 4, "text-anchor": anchor }, state);
}

/** Draws the first `count` steps, and the solution if there is one. Only words make labels. */
export function drawTree(element, recording, count, solution, hasLabels) {
  const { nodes, trail } = grow(recording, count, solution);
  if (nodes.length === 0) return element.replaceChildren();
  layOut(nodes, element.clientWidth, element.clientHeight);
  const [expanded, waiting] = ["expanded", "waiting"].map((role) =>
    nodes.filter((node) => node.role === role),
  );
  const links = (some) => some.filter((node) => node.parent).map((node) => [node.parent, node]);
  const current = trail.at(-1);
  const radius = Math.max(1.5, Math.min(3.5, current.rowHeight / 2));
  const dots = expanded.map(({ x, y }) => `M${x} ${y}h0`).join("");
  const labelled = (node) =>
    node.hasRoom || (trail.length < 9 && trail.includes(node)) || node === current;
  element.replaceChildren(
    edges(links(waiting), "fresh"),
    edges(links(expanded), "edges"),
    edges(
      trail.slice(1).map((node, n) => [trail[n], node]),
      solution ? "trail solved" : "trail",
    ),
    svg("path", { class: "dots", d: dots, "stroke-width": 2 * radius + 1 }),
    ...waiting.map(({ x, y }) => svg("circle", { class: "waiting", cx: x, cy: y, r: radius })),
    svg("circle", { class: "here", cx: current.x, cy: current.y, r: 6 }),
    ...(hasLabels ? nodes.filter(labelled).map(label) : []),
  );
}
