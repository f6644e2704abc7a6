// The search tree so far: depth runs across, and each leaf has a row of its own.

import { svg } from "../dom.js";

const MARGIN = { side: 52, end: 20 };
const WIDEST_LEVEL = 90;
const TALLEST_ROW = 26;
const LABEL = { width: 44, height: 12 };

/** The expansions of the latest pass, and under the last of them, its successors. */
function grow(steps, count) {
  const nodes = new Map();
  const last = steps[count - 1];
  const add = (key, state, parent, isBackward) => {
    const node = { state, parent, isBackward, children: [], depth: parent ? parent.depth + 1 : 0 };
    parent?.children.push(node);
    nodes.set(key, node);
    return node;
  };
  const isStart = (step) => step.parent === null && !step.is_backward;
  const first = steps.slice(0, count).findLastIndex(isStart);
  for (let n = Math.max(first, 0); n < count; n++) {
    add(n, steps[n].state, nodes.get(steps[n].parent), steps[n].is_backward);
  }
  const expanded = [...nodes.values()];
  const current = nodes.get(count - 1);
  const successors = last.successors
    .filter((state) => state !== current.parent?.state)
    .map((state, n) => add(`successor ${n}`, state, current, current.isBackward));
  return { expanded, current, successors };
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

function edgesTo(nodes, name) {
  const edge = ({ x, y, parent }) => {
    const middle = (x + parent.x) / 2;
    return `M${parent.x} ${parent.y}C${middle} ${parent.y} ${middle} ${y} ${x} ${y}`;
  };
  return svg("path", {
    class: name,
    d: nodes
      .filter((node) => node.parent)
      .map(edge)
      .join(""),
  });
}

function label({ x, y, state, children, isBackward }) {
  if (children.length > 0) return svg("text", { x, y: y - 11, "text-anchor": "middle" }, state);
  const [offset, anchor] = isBackward ? [-8, "end"] : [8, "start"];
  return svg("text", { x: x + offset, y: y + 4, "text-anchor": anchor }, state);
}

/** Draws the first `count` steps. Only states that are words make labels. */
export function drawTree(element, steps, count, hasLabels) {
  if (count === 0) return element.replaceChildren();
  const { expanded, current, successors } = grow(steps, count);
  const nodes = [...expanded, ...successors];
  layOut(nodes, element.clientWidth, element.clientHeight);
  const trail = [];
  for (let node = current; node; node = node.parent) trail.push(node);
  const dots = expanded.map(({ x, y }) => `M${x} ${y}h0`).join("");
  const radius = Math.max(1.2, Math.min(3.5, current.rowHeight / 2));
  const labelled = (node) =>
    node.hasRoom || (trail.length < 9 && trail.includes(node)) || node === current;
  element.replaceChildren(
    edgesTo(expanded, "edges"),
    edgesTo(successors, "fresh"),
    edgesTo(trail, "trail"),
    svg("path", { class: "dots", d: dots, "stroke-width": 2 * radius }),
    ...successors.map(({ x, y }) => svg("circle", { class: "successor", cx: x, cy: y, r: radius })),
    svg("circle", { class: "here", cx: current.x, cy: current.y, r: 6 }),
    ...(hasLabels ? nodes.filter(labelled).map(label) : []),
  );
}
