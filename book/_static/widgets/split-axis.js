// Turn a long cloud, and see the split axis jump from one coordinate to the other.

widget("split-axis", (root, { cloud, start }) => {
  const { rotate, variances, argmax } = Arithmetic;
  const EDGE = 6;
  const ARM = 5;
  const [lengthwise] = variances(cloud);
  let angle = start;

  const plot = new Plot("A long cloud of points, and its shadow on each axis", {
    x: [-EDGE, EDGE], y: [-EDGE, EDGE], xTick: 2, yTick: 2,
  });
  // Steps of two degrees pass over the tie at 45, which rounding errors would decide.
  const turn = (to) => draw(angle = (Math.round(to / 2) * 2 + 360) % 360);
  const handle = new Handle(plot, "Angle of the cloud", {
    range: [0, 360],
    drag: ([x, y]) => turn((Math.atan2(y, x) * 180) / Math.PI),
    nudge: ([right, up]) => turn(angle + 2 * (right + up)),
  });

  const panel = new Panel("Drag the diamond to turn the cloud. By keyboard: Tab, then the arrows.");
  panel.button("Turn by 10°", () => turn(angle + 10));
  panel.button("Reset", () => turn(start));
  const shownAngle = panel.number("Angle", Plot.key("diamond", "orange"));
  const axes = ["Variance on axis 0 (x)", "Variance on axis 1 (y)"].map((name) => ({
    number: panel.number(name),
    setBar: panel.bar("vermillion", "gray"),
  }));
  panel.number("Along the cloud").textContent = format(lengthwise);
  panel.bar("orange striped")(1);
  const shownAxis = panel.number("Split axis");

  function draw() {
    const points = cloud.map((point) => rotate(point, angle));
    const spread = variances(points);
    const split = argmax(spread);
    const tip = rotate([ARM, 0], angle);
    const onAxis = (axis, along, across) => (axis ? [across, along] : [along, across]);

    plot.clear();
    plot.line([rotate([-ARM, 0], angle), tip], "dashed orange");
    plot.line([onAxis(split, -EDGE, 0), onAxis(split, EDGE, 0)], "thick vermillion");
    plot.label(onAxis(split, -EDGE, 0), "split axis", split ? [7, -22] : [20, -9], "start");
    spread.forEach((variance, axis) => {
      for (const point of points) {
        const shadow = [-EDGE, 0.45 - EDGE].map((across) => onAxis(axis, point[axis], across));
        plot.line(shadow, axis === split ? "vermillion" : "gray");
      }
      const share = variance / lengthwise;
      axes[axis].number.textContent = format(variance);
      axes[axis].setBar(...(axis === split ? [share, 0] : [0, share]));
    });
    points.forEach((point) => plot.marker(point, "circle", "blue", 0.85));
    plot.marker(tip, "diamond", "orange", 1.5);
    handle.place(tip, angle, `${angle} degrees`);

    shownAngle.textContent = `${angle}°`;
    shownAxis.textContent = split;
    const percent = Math.floor((100 * spread[split]) / lengthwise);
    panel.explain(
      angle % 90 === 0
        ? `The cloud lies along axis ${split}, so no direction has more variance.`
        : `Axis ${split} wins, with ${percent}% of the variance that there is along the cloud.`,
    );
  }

  draw();
  panel.mount(root, plot);
});
