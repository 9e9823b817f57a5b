// Drag one value away, and see the mean follow it while the median stays.

widget("outlier", (root, { values, start, limit }) => {
  const meanWith = (value) => Arithmetic.mean([...values, value].map((x) => [x]))[0];
  const medianWith = (value) => Arithmetic.median([...values, value]);
  let moving = start;

  const x = [-2, limit + 2];
  const beam = new Plot("Five values on a beam that balances at their mean", {
    x, y: [-1, 1], xTick: 10, height: 110,
  });
  const graph = new Plot("The mean and the median, graphed against the fifth value", {
    x, y: [3, 15], xTick: 10, yTick: 2, height: 150,
  });
  const move = (to) => draw(moving = snap(to, 1, [0, limit]));
  const handle = new Handle(beam, "Fifth value", {
    range: [0, limit],
    drag: ([to]) => move(to),
    nudge: ([right, up]) => move(moving + right + up),
  });

  const panel = new Panel("Drag the ringed value along the beam. By keyboard: Tab, then the arrows.");
  panel.button("Make it an outlier", () => move(limit));
  panel.button("Reset", () => move(start));
  const shown = {
    moving: panel.number("Fifth value", Plot.key("circle", "blue")),
    mean: panel.number("Mean", Plot.key("cross", "vermillion")),
    median: panel.number("Median", Plot.key("triangle", "green")),
  };

  function draw() {
    const [mean, median] = [meanWith(moving), medianWith(moving)];
    beam.clear();
    beam.line([[0, 0], [limit, 0]], "thick");
    beam.line([[median, 0], [median, 0.55]], "green");
    beam.line([[mean, 0], [mean, -0.55]], "vermillion");
    for (const value of [...values, moving]) beam.marker([value, 0], "circle", "blue");
    beam.marker([median, 0.55], "triangle", "green", 1.2);
    beam.label([median, 0.55], "median", [13, 4], "start");
    beam.marker([mean, -0.55], "cross", "vermillion");
    beam.label([mean, -0.55], "mean", [13, 4], "start");
    handle.place([moving, 0], moving, format(moving));

    const positions = Array.from({ length: limit + 1 }, (_, value) => value);
    graph.clear();
    graph.line([[moving, 3], [moving, 15]], "thin blue");
    graph.line(positions.map((value) => [value, meanWith(value)]), "vermillion");
    graph.line(positions.map((value) => [value, medianWith(value)]), "dashed green");
    graph.label([30, meanWith(30)], "mean", [-8, -10], "end");
    graph.label([30, medianWith(30)], "median", [0, 18]);
    graph.label([limit, 3], "fifth value →", [8, -6], "end");
    graph.marker([moving, median], "triangle", "green", 1.2);
    graph.marker([moving, mean], "cross", "vermillion");

    shown.moving.textContent = format(moving);
    shown.mean.textContent = format(mean);
    shown.median.textContent = format(median);
    if (mean > Math.max(...values)) {
      panel.explain("One value has pulled the mean past all four of the others.");
    } else if (median === moving) {
      panel.explain("The fifth value is the middle one, so it is the median.");
    } else {
      panel.explain("Each step moves the mean a fifth of a step. The median does not move at all.");
    }
  }

  draw();
  panel.mount(root, beam, graph);
});
