// All shortest ladders as a graph, with a row for each step.

import { svg } from "../dom.js";

const LETTER_WIDTH = 8.5;
const PADDING = 18;
const GAP = 10;
const NODE_HEIGHT = 30;
const ROW_HEIGHT = 74;

/** Words come layer by layer, each beside its siblings, so few edges cross. */
function layersOf(onward) {
  const layers = [];
  for (let layer = [0]; layer.length > 0; layer = [...new Set(layer.flatMap((n) => onward[n]))]) {
    layers.push(layer);
  }
  return layers;
}

/** A wide graph scrolls, and this keeps the chosen ladder in sight. */
function withChosenInMiddle(layer, isChosen) {
  const others = layer.filter((node) => !isChosen(node));
  return others.toSpliced(Math.floor(others.length / 2), 0, ...layer.filter(isChosen));
}

/** `onward` has the numbers of each word's successors. The ladder `chosen` is drawn in bold. */
export function ladderGraph({ words, onward }, chosen) {
  const isChosen = (node) => chosen.includes(words[node]);
  const layers = layersOf(onward).map((layer) => withChosenInMiddle(layer, isChosen));
  const nodeWidth = Math.max(...words.map((word) => word.length)) * LETTER_WIDTH + PADDING;
  const width = Math.max(...layers.map((layer) => layer.length)) * (nodeWidth + GAP);
  const height = (layers.length - 1) * ROW_HEIGHT + NODE_HEIGHT + GAP;
  const centres = [];
  layers.forEach((layer, depth) =>
    layer.forEach((node, place) => {
      const x = width / 2 + (place - (layer.length - 1) / 2) * (nodeWidth + GAP);
      centres[node] = [x, depth * ROW_HEIGHT + (NODE_HEIGHT + GAP) / 2];
    }),
  );
  const classOf = (...nodes) => (nodes.every(isChosen) ? "chosen" : "");

  function edge(from, to) {
    const [[x1, y1], [x2, y2]] = [centres[from], centres[to]];
    const [top, middle, bottom] = [y1 + NODE_HEIGHT / 2, (y1 + y2) / 2, y2 - NODE_HEIGHT / 2];
    const d = `M${x1} ${top}C${x1} ${middle} ${x2} ${middle} ${x2} ${bottom}`;
    return svg("path", { d, class: classOf(from, to) });
  }

  function box(word, node) {
    const size = { width: nodeWidth, height: NODE_HEIGHT, rx: 8 };
    return svg(
      "g",
      { class: classOf(node), transform: `translate(${centres[node]})` },
      svg("rect", { x: -nodeWidth / 2, y: -NODE_HEIGHT / 2, ...size }),
      svg("text", {}, word),
    );
  }

  const label = layers
    .map((layer) => layer.map((node) => words[node]).join(" or "))
    .join(", then ");
  return svg(
    "svg",
    { class: "ladder-graph", width, height, role: "img", "aria-label": label },
    onward.flatMap((successors, from) => successors.map((to) => edge(from, to))),
    words.map(box),
  );
}
