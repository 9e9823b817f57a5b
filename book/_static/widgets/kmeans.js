// Step through k-means, and see the total fall.

widget("kmeans", (root, { points, start, unlucky }) => {
  const { assign, recenter, clusterTotal, nearerPart } = Arithmetic;
  const CLUSTERS = [["circle", "blue"], ["square", "orange"], ["triangle", "green"]];
  const CORNERS = [[-1, -1], [11, -1], [11, 11], [-1, 11]];
  // Every state so far. Assigning and recentering take turns, and the first state has no labels.
  let history;

  const plot = new Plot("Eighteen points, three centers, and each point's cluster", {
    x: [-0.5, 10.5], y: [-0.5, 10.5], xTick: 2, yTick: 2,
  });
  const handles = start.map((_, label) =>
    Handle.forPoint(plot, `Center ${label + 1}`, {
      step: 0.25,
      within: [[0, 10], [0, 10]],
      move: (to) => begin(history.at(-1).centers.with(label, to)),
    }),
  );

  const panel = new Panel(
    "Press Step. Drag a cross (or Tab, then the arrows) to start from somewhere else.",
  );
  const stepButton = panel.button("Step", step);
  stepButton.classList.add("primary");
  panel.button("Unlucky start", () => begin(unlucky));
  panel.button("Reset", () => begin(start));
  const shown = { round: panel.number("Round"), total: panel.number("Total") };
  const totals = html("ol", { class: "totals", "aria-label": "The total after each step" });
  panel.remark.after(totals);

  function begin(centers) {
    history = [{ centers, remark: "The centers are placed. Next, assign the points." }];
    draw();
  }

  function step() {
    const last = history.at(-1);
    if (last.finished) return;
    const state = history.length % 2 ? afterAssigning(last) : afterRecentering(last);
    history.push({ ...state, total: clusterTotal(points, state.labels, state.centers) });
    draw();
  }

  function afterAssigning({ centers, labels: before }) {
    const labels = assign(points, centers);
    const changed = labels.map((label, i) => before !== undefined && label !== before[i]);
    const count = changed.filter(Boolean).length;
    const finished = before !== undefined && count === 0;
    let remark = `${count} ringed ${count === 1 ? "point has" : "points have"} found a nearer center.`;
    if (!before) remark = "Each point has joined its nearest center.";
    if (finished) remark = "No point changed cluster, so k-means stops here.";
    return { name: "assign", centers, labels, changed, finished, remark };
  }

  function afterRecentering({ centers, labels }) {
    const remark = centers.every((_, label) => labels.includes(label))
      ? "Each center has moved to the mean of its points."
      : "A center with no points stays put. The others have moved to their means.";
    return { name: "recenter", centers: recenter(points, labels, centers), labels, remark };
  }

  function draw() {
    const { centers, labels, changed, total, finished, remark } = history.at(-1);
    plot.clear();
    centers.forEach((center, label) => {
      const color = CLUSTERS[label][1];
      const territory = centers.reduce((part, rival) => nearerPart(part, center, rival), CORNERS);
      plot.region(territory, color);
      plot.line(history.map((state) => state.centers[label]), `dashed ${color}`);
    });
    points.forEach((point, i) => {
      const [shape, color] = labels ? CLUSTERS[labels[i]] : ["circle", "gray"];
      if (labels) plot.line([point, centers[labels[i]]], `thin ${color}`);
      if (changed?.[i]) plot.circle(point, 0.38, "line");
      plot.marker(point, shape, color);
    });
    centers.forEach((center, label) => {
      plot.marker(center, "cross", `outlined ${CLUSTERS[label][1]}`, 1.4);
      handles[label].place(center);
    });

    shown.round.textContent = Math.floor(history.length / 2);
    shown.total.textContent = labels ? format(total) : "not yet";
    // A disabled button would drop the keyboard's focus.
    stepButton.setAttribute("aria-disabled", Boolean(finished));
    totals.replaceChildren(...history.slice(1).map(totalRow));
    panel.explain(remark);
  }

  function totalRow({ name, total }) {
    const bar = html("span", { class: name === "assign" ? "gray" : "vermillion" });
    bar.style.width = `${(100 * total) / history[1].total}%`;
    const parts = [html("span", {}, name), html("span", { class: "bar" }, bar)];
    return html("li", {}, ...parts, html("span", {}, format(total)));
  }

  begin(start);
  panel.mount(root, plot);
});
