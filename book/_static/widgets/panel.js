// What stands beside a plot: its numbers, its buttons, and what a screen reader hears.

function format(value, places = 2) {
  if (Array.isArray(value)) return `(${value.map((part) => format(part, places)).join(", ")})`;
  return String(Number(value.toFixed(places))).replace("-", "−");
}

class Panel {
  constructor(instructions) {
    this.numbers = html("dl", { class: "numbers" });
    this.remark = html("p", { class: "remark" });
    this.controls = html("div", { class: "controls" });
    this.spoken = html("p", { class: "visually-hidden", role: "status" });
    this.instructions = html("p", { class: "instructions" }, instructions);
    this.element = html(
      "div", { class: "panel" }, this.controls, this.numbers, this.remark, this.spoken,
    );
  }

  // Adds a named number, and returns the element that shows it.
  number(name, ...key) {
    const value = html("dd");
    this.numbers.append(html("div", {}, html("dt", {}, ...key, name), value));
    return value;
  }

  // Adds a bar of one or more colored parts, and returns a function that sets their shares.
  bar(...styles) {
    const parts = styles.map((style) => html("span", { class: style }));
    const bar = html("dd", { class: "bar", "aria-hidden": true }, ...parts);
    this.numbers.lastChild.append(bar);
    return (...shares) => parts.forEach((part, i) => (part.style.width = `${100 * shares[i]}%`));
  }

  button(name, action) {
    const button = html("button", { type: "button" }, name);
    button.addEventListener("click", action);
    this.controls.append(button);
    return button;
  }

  // Shows what the numbers mean. A screen reader gets it, with them, once the movement pauses.
  explain(remark) {
    const isFirst = !this.remark.textContent;
    this.remark.textContent = remark;
    if (isFirst) return;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      const numbers = [...this.numbers.children].map(
        ({ children: [name, value] }) => `${name.textContent}: ${value.textContent}.`,
      );
      this.spoken.textContent = [remark, ...numbers].join(" ");
    }, 400);
  }

  // Puts the panel and its plots in the place of the figure's static picture.
  mount(root, ...plots) {
    const column = html("div", { class: "plots" }, ...plots.map((plot) => plot.element));
    root.append(this.instructions, column, this.element);
    root.closest("figure").classList.add("is-live");
  }
}

// Runs `start` on each figure of this name, with the figure's starting data.
function widget(name, start) {
  for (const root of document.querySelectorAll(`[data-widget="${name}"]`)) {
    start(root, JSON.parse(root.dataset.scene));
  }
}
