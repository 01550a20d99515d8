// Draws one frame of an explorer's scene. The scene's layout is described in the canvas notebook.
const [BLUE, ORANGE, GREY] = ["#0072B2", "#D55E00", "#c4c4c4"];

function add(parent, tag, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}

function panel(parent, label) {
  const style = "flex:1 1 300px;max-width:560px;min-width:0;background:white;font:12px sans-serif";
  return add(parent, "svg", { viewBox: "0 0 360 260", role: "img", "aria-label": label, style });
}

function scale(values, from, to) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return Object.assign((value) => from + ((value - low) / (high - low || 1)) * (to - from), { low, high });
}

const short = (value) => String(Number(value.toPrecision(3)));
const line = (svg, x1, y1, x2, y2, stroke, width) => add(svg, "line", { x1, y1, x2, y2, stroke, "stroke-width": width });

function cut(cuts, levels, level) {
  const above = levels.findIndex((each) => each >= level);
  if (above <= 0) return cuts.at(above);
  const share = (level - levels[above - 1]) / (levels[above] - levels[above - 1]);
  return cuts[above].map((end, side) => cuts[above - 1][side] * (1 - share) + end * share);
}

function drawRows(svg, scene, frame, level) {
  const observed = scene.observed.map((cuts) => cut(cuts, scene.levels, level));
  const predicted = frame.cuts.map((cuts) => cut(cuts, scene.levels, level));
  const x = scale(scene.x, 52, 352);
  const y = scale([...scene.observed.flat(2), ...frame.cuts.flat(2)], 232, 26);
  const width = Math.min(9, Math.max(1, 200 / scene.x.length));
  for (const value of [y.low, (y.low + y.high) / 2, y.high]) {
    line(svg, 46, y(value), 356, y(value), "#eee", 1);
    add(svg, "text", { x: 42, y: y(value) + 4, "text-anchor": "end" }, short(value));
  }
  scene.x.forEach((at, i) => line(svg, x(at), y(observed[i][0]) + 1, x(at), y(observed[i][1]) - 1, GREY, width));
  if (scene.band) {
    const edge = (side) => scene.x.map((at, i) => `${x(at)},${y(predicted[i][side])}`);
    add(svg, "polygon", { points: [...edge(0), ...edge(1).reverse()].join(" "), fill: BLUE, "fill-opacity": 0.3, stroke: BLUE });
  }
  predicted.forEach(([lower, upper], i) => {
    const [at, crossed] = [x(scene.x[i]), lower > upper];
    if (!scene.band) line(svg, at, y(lower) + 1, at, y(upper) - 1, crossed ? ORANGE : BLUE, Math.max(1, width / 2.5));
    if (crossed) add(svg, "text", { x: at, y: y(lower) - 2, fill: ORANGE, "text-anchor": "middle" }, "×");
  });
  add(svg, "text", { x: 46, y: 13, fill: "#666" }, "▮ observed");
  add(svg, "text", { x: 140, y: 13, fill: BLUE }, "| predicted");
  add(svg, "text", { x: 230, y: 13, fill: ORANGE }, "× crossed");
  add(svg, "text", { x: 200, y: 252, "text-anchor": "middle" }, scene.axis);
}

function drawSlopes(svg, scene, frame) {
  const x = scale([0, ...scene.reach, ...frame.slopes.flat()], 140, 352);
  const step = Math.min(40, 216 / scene.names.length);
  const height = (0.8 * step) / frame.slopes.length;
  scene.names.forEach((name, row) => {
    const label = name.length > 19 ? `${name.slice(0, 18)}…` : name;
    add(svg, "text", { x: 134, y: 24 + (row + 0.4) * step + 4, "text-anchor": "end" }, label);
    frame.slopes.forEach((slopes, part) => {
      const [left, right] = [x(Math.min(0, slopes[row])), x(Math.max(0, slopes[row]))];
      const look = part ? { fill: "white", stroke: slopes[row] ? ORANGE : "none" } : { fill: BLUE };
      add(svg, "rect", { x: left, y: 24 + row * step + part * height, width: right - left, height, ...look });
    });
  });
  line(svg, x(0), 22, x(0), 240, "black", 0.5);
  add(svg, "text", { x: 140, y: 13, fill: BLUE }, "■ center slope");
  if (frame.slopes.length > 1) add(svg, "text", { x: 250, y: 13, fill: ORANGE }, "□ range slope");
  add(svg, "text", { x: 140, y: 254 }, short(x.low));
  add(svg, "text", { x: 352, y: 254, "text-anchor": "end" }, short(x.high));
}

function render({ model, el }) {
  function draw() {
    const [scene, level] = [model.get("scene"), model.get("level")];
    const frame = scene.frames[model.get("first")][model.get("second")];
    const [caption, panels] = [document.createElement("div"), document.createElement("div")];
    const extra = scene.levels.length > 1 ? [`alpha-cut ${level.toFixed(2)}`] : [];
    caption.textContent = [...frame.caption, ...extra].join(" · ");
    caption.style = "font:14px sans-serif;min-height:2.8em;margin:4px 0";
    panels.style = "display:flex;flex-wrap:wrap;gap:8px";
    drawRows(panel(panels, "observed and predicted intervals"), scene, frame, level);
    if (frame.slopes) drawSlopes(panel(panels, "coefficients"), scene, frame);
    el.replaceChildren(caption, panels);
  }
  el.classList.add("intervalshrink-canvas", "mathjax_ignore", "tex2jax_ignore");
  for (const name of ["first", "second", "level"]) model.on(`change:${name}`, draw);
  draw();
}

export default { render };
