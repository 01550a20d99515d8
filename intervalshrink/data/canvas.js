// Draws an explorer's scene at the position of its controls. The scene notebook describes the data.

function add(parent, tag, text, attributes = {}) {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  const node = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text ?? "";
  return parent.appendChild(node);
}

function drawAxes(svg, { box: [left, right, top, bottom], size: [, height], x, y }) {
  for (const [at, label] of y.ticks) {
    add(svg, "path", null, { d: `M${left} ${at}H${right}`, class: "gridline" });
    add(svg, "text", label, { x: left - 8, y: at + 7, "text-anchor": "end" });
  }
  for (const [at, label] of x.ticks) {
    add(svg, "path", null, { d: `M${at} ${top}V${bottom}`, class: "gridline" });
    add(svg, "text", label, { x: at, y: bottom + 30, "text-anchor": "middle" });
  }
  const titles = [
    [x.title, { x: (left + right) / 2, y: height - 14 }, 44],
    [y.title, { transform: `translate(22 ${(top + bottom) / 2}) rotate(-90)` }, 28],
  ];
  for (const [title, place, room] of titles) {
    const shown = title.length > room ? `${title.slice(0, room / 2 - 1)}…${title.slice(-room / 2)}` : title;
    add(add(svg, "text", shown, { ...place, "text-anchor": "middle" }), "title", title);
  }
}

// The named shape nearest to a tap. A line is too thin for a finger, so ever wider ones are tried.
function tapped(shapes, event) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(shapes.getScreenCTM().inverse());
  const named = [...shapes.querySelectorAll("path:has(title)")];
  for (const width of [2, 6, 14, 30, 60]) {
    const found = named.find((path) => {
      if (path.classList.contains("area")) return path.isPointInFill(point);
      path.style.strokeWidth = width;
      const isNear = path.isPointInStroke(point);
      path.removeAttribute("style");
      return isNear;
    });
    if (found) return found;
  }
}

function drawChart(parent, chart, pick) {
  const figure = add(parent, "div", null, { class: "chart" });
  add(figure, "b", chart.title);
  const svg = add(figure, "svg", null, { viewBox: `0 0 ${chart.size.join(" ")}`, role: "img", "aria-label": chart.title });
  drawAxes(svg, chart);
  const [[width], [, , top, bottom]] = [chart.size, chart.box];
  const height = bottom - top;
  // An inner picture hides whatever leaves the chart above or below.
  const shapes = add(add(svg, "svg", null, { y: top, width, height, viewBox: `0 ${top} ${width} ${height}` }), "g");
  const legend = add(figure, "div", null, { class: "keys" });
  const tappedName = add(figure, "div", null, { class: "tapped-name", "aria-live": "polite" });
  svg.onclick = (event) => {
    shapes.querySelector(".tapped")?.classList.remove("tapped");
    const shape = tapped(shapes, event);
    shape?.classList.add("tapped");
    tappedName.textContent = shape?.textContent ?? "";
  };
  for (const layer of chart.layers) {
    for (const shape of pick(layer.shapes)) {
      const [d, hover, opacity] = typeof shape === "string" ? [shape] : shape;
      const path = add(shapes, "path", null, { d, class: layer.look, "fill-opacity": opacity ?? 0.2 });
      if (hover) add(path, "title", hover);
      else path.setAttribute("pointer-events", "none");
    }
    if (!layer.legend) continue;
    const key = add(legend, "span");
    add(add(key, "svg", null, { viewBox: "0 0 36 20" }), "path", null, { d: "M0 10H36", class: layer.look });
    key.append(layer.legend.by ? pick(layer.legend) : layer.legend);
  }
  add(figure, "i", chart.note, { class: "note" });
}

function drawEffects(parent, { title, rows, note }, pick) {
  const figure = add(parent, "div", null, { class: "chart effects" });
  add(figure, "b", title);
  for (const [name, part, coefficient, share] of pick(rows)) {
    const row = add(figure, "div", null, { class: "effect" });
    add(add(row, "span", name), "i", ` ${part}`);
    add(row, "span", coefficient, { class: "number" });
    const style = `margin-left:${50 + 50 * Math.min(share, 0)}%;width:${50 * Math.abs(share)}%`;
    add(add(row, "span", null, { class: "track" }), "span", null, { style });
  }
  add(figure, "i", pick(note), { class: "note" });
}

function render({ model, el }) {
  const scene = model.get("scene");
  const stopOf = (name) => model.get(`stop${scene.controls.findIndex((each) => each.name === name)}`);
  const pick = ({ by, values }) => by.reduce((inner, name) => inner[stopOf(name)], values);

  function describeControls() {
    const explorer = el.closest(".intervalshrink-explorer");
    scene.controls.forEach(({ name, stops }, number) => {
      const labels = pick(stops);
      const now = labels[stopOf(name)];
      model.set(`label${number}`, `${name} = ${now}  (${labels[0]} to ${labels.at(-1)})`);
      const handle = explorer?.querySelector(`.intervalshrink-control${number} [role=slider]`);
      handle?.setAttribute("aria-label", name);
      handle?.setAttribute("aria-valuetext", now);
    });
    model.save_changes();
  }

  function reset() {
    scene.controls.forEach(({ start }, number) => model.set(`stop${number}`, start));
    model.save_changes();
  }

  el.classList.add("intervalshrink-canvas", "mathjax_ignore", "tex2jax_ignore");
  add(el, "style", `.${scene.still} { display: none !important; }`);
  const heading = add(el, "div", null, { class: "heading" });
  const status = add(heading, "span", null, { role: "status" });
  add(heading, "button", "Reset", { type: "button" }).onclick = reset;
  const charts = add(el, "div", null, { class: "charts" });
  const facts = add(el, "div", null, { class: "facts" });

  function draw() {
    const isHome = scene.controls.every(({ name, start, moves_fit }) => !moves_fit || stopOf(name) === start);
    status.textContent = isHome ? scene.status.opening : scene.status.moved;
    facts.replaceChildren();
    const switches = scene.controls.filter(({ is_switch, size }) => is_switch && size > 1);
    const settings = switches.map(({ name, stops }) => [name, pick(stops)[stopOf(name)]]);
    for (const [name, value] of [...pick(scene.facts), ...settings]) {
      const fact = add(facts, "div", `${name} `, { class: "fact" });
      add(fact, "b", value);
      add(fact, "i", scene.terms[name]);
    }
    charts.replaceChildren();
    for (const chart of scene.charts) (chart.rows ? drawEffects : drawChart)(charts, chart.by ? pick(chart) : chart, pick);
    describeControls();
  }

  scene.controls.forEach((_, number) => model.on(`change:stop${number}`, draw));
  draw();
  // The sliders are drawn by ipywidgets, perhaps later than the canvas.
  const watcher = new ResizeObserver(describeControls);
  watcher.observe(el);
  return () => watcher.disconnect();
}

export default { render };
