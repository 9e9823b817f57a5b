// Something in a plot that a mouse, a finger or the arrow keys can move.

class Handle {
  static ARROWS = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1],
  };

  // `drag` gets the point under the pointer, and `nudge` the steps to the right and up.
  constructor(plot, name, { drag, nudge, range }) {
    this.plot = plot;
    // An HTML element keeps the size of a fingertip however small the plot becomes, and screen
    // readers let a slider have the arrow keys.
    const element = (this.element = html("div", {
      class: "handle", tabindex: 0, role: "slider", "aria-label": name,
      "aria-valuemin": range[0], "aria-valuemax": range[1],
    }));
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId)) drag(plot.underPointer(event));
    });
    // A quick drag would otherwise count as a fling, which swallows the next tap.
    element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("keydown", (event) => {
      const arrow = Handle.ARROWS[event.key];
      if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      nudge(arrow.map((step) => step * (event.shiftKey ? 5 : 1)));
    });
    plot.element.append(element);
  }

  // A handle for a point of the plane, kept on a grid of `step` between the limits `within`.
  static forPoint(plot, name, { step, within, move }) {
    const drag = (point) => move(point.map((value, axis) => snap(value, step, within[axis])));
    const nudge = (steps) => drag(handle.point.map((value, axis) => value + step * steps[axis]));
    const handle = new Handle(plot, name, { drag, nudge, range: within[0] });
    return handle;
  }

  place(point, value = point[0], spoken = format(point)) {
    this.point = point;
    const [x, y] = this.plot.toPixels(point).map((pixels, axis) => pixels / this.plot.size[axis]);
    Object.assign(this.element.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    this.element.setAttribute("aria-valuenow", value);
    this.element.setAttribute("aria-valuetext", spoken);
  }
}

function snap(value, step, [low, high]) {
  return Math.min(high, Math.max(low, Math.round(value / step) * step));
}
