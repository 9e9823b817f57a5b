// Move and resize a node's children, and see its envelope follow.

widget("envelope", (root, scene) => {
  const { envelope, distance, argmax } = Arithmetic;
  const NAMES = ["A", "B", "C"];
  let { centroids, radii } = structuredClone(scene);

  const plot = new Plot("Three child circles inside their parent's envelope", {
    x: [-1, 13], y: [-1, 13], xTick: 2, yTick: 2,
  });
  const handles = NAMES.map((name, i) =>
    Handle.forPoint(plot, `Child ${name}`, {
      step: 0.5, within: [[2, 10], [2, 10]], move: (to) => draw(centroids[i] = to),
    }),
  );

  const panel = new Panel("Drag a child, or change its radius. By keyboard: Tab, then the arrows.");
  const sliders = NAMES.map((name, i) => {
    const slider = html("input", { type: "range", min: 0, max: 3, step: 0.25 });
    slider.addEventListener("input", () => draw(radii[i] = slider.valueAsNumber));
    panel.controls.append(html("label", {}, `Radius of ${name}`, slider));
    return slider;
  });
  panel.button("Reset", () => draw({ centroids, radii } = structuredClone(scene)));
  const shown = {
    centroid: panel.number("Centroid", Plot.key("cross", "vermillion")),
    reaches: NAMES.map((name) => panel.number(`Reach of ${name}`)),
    radius: panel.number("Radius"),
  };

  function draw() {
    const { centroid, reaches, radius } = envelope(centroids, radii);
    const farthest = argmax(reaches);
    const child = centroids[farthest];
    const gap = distance(centroid, child);
    const direction = gap ? child.map((value, axis) => (value - centroid[axis]) / gap) : [1, 0];
    const rim = centroid.map((value, axis) => value + radius * direction[axis]);

    plot.clear();
    plot.circle(centroid, radius, "region vermillion");
    plot.circle(centroid, radius, "line dashed vermillion");
    centroids.forEach((point, i) => {
      plot.circle(point, radii[i], "region blue");
      plot.circle(point, radii[i], "line blue");
      plot.line([centroid, point], i === farthest ? "thick vermillion" : "thin");
    });
    plot.line([child, rim], "thick blue");
    centroids.forEach((point, i) => {
      plot.marker(point, "circle", "blue", 0.8);
      plot.label([point[0], point[1] + Math.max(radii[i], 0.75)], NAMES[i], [0, -5]);
      handles[i].place(point);
      sliders[i].value = radii[i];
      const sum = `${format(distance(centroid, point))} + ${format(radii[i])}`;
      shown.reaches[i].textContent = `${sum} = ${format(reaches[i])}`;
    });
    plot.marker(centroid, "cross", "vermillion");

    shown.centroid.textContent = format(centroid);
    shown.radius.textContent = format(radius);
    panel.explain(
      "A child's reach is its distance from the centroid plus its own radius. " +
        `None reaches farther than ${NAMES[farthest]}, so it sets the radius.`,
    );
  }

  draw();
  panel.mount(root, plot);
});
