// Turns each exercise's stub into an editor with Check, Stop and Reset.

const HELP = "NumPy is imported as np. To see what your function prints, call it below its definition.";

for (const root of document.querySelectorAll("[data-practice]")) {
  const { practice: exercise, stub } = root.dataset;
  const checkButton = html("button", { type: "button", class: "primary" }, "Check");
  const stopButton = html("button", { type: "button", "aria-disabled": true }, "Stop");
  const resetButton = html("button", { type: "button" }, "Reset");
  const status = html("p", { class: "reply", role: "status" });
  const details = html("div", { class: "report", "aria-live": "polite" });
  let running = false;

  root.parentElement.querySelector(".stub").remove();
  const editor = makeEditor(root, {
    code: Drafts.all()[exercise] ?? stub, label: `Your code for ${exercise}`, check,
  });
  root.append(
    html("p", { class: "keys" }, `${HELP} ${EDITOR_KEYS}`),
    html("div", { class: "controls" }, checkButton, stopButton, resetButton),
    status,
    details,
  );

  function say(message, outcome = "") {
    status.textContent = message;
    status.dataset.outcome = outcome;
  }

  // Disabling a button outright would drop the keyboard's focus.
  function setRunning(value) {
    running = value;
    checkButton.setAttribute("aria-disabled", running);
    stopButton.setAttribute("aria-disabled", !running);
  }

  async function check() {
    if (running) return;
    setRunning(true);
    details.replaceChildren();
    try {
      const drafts = { ...Drafts.all(), [exercise]: editor.getValue() };
      const result = await Python.check({ exercise, drafts }, say);
      const { message, outcome } = summarize(result);
      say(message, outcome);
      details.append(...report(result));
    } catch (error) {
      say(error.message);
    }
    setRunning(false);
  }

  editor.on("change", () => {
    if (status.dataset.outcome === "right") say("Changed since the last check.");
    if (!Drafts.save(exercise, editor.getValue())) {
      say("This browser cannot keep your draft. Copy it before you leave the page.");
    }
  });
  checkButton.addEventListener("click", check);
  stopButton.addEventListener("click", () => {
    if (running) Python.stop("Stopped. If it was checking, look for a loop that never ends.");
  });
  resetButton.addEventListener("click", () => {
    editor.setValue(stub);
    details.replaceChildren();
    say("Back to the stub. Undo (Ctrl+Z or ⌘Z) in the editor brings your code back.");
  });
}
