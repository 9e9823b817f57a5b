// Puts an answer box under each numeric question.

document.querySelectorAll("[data-numeric]").forEach((root, index) => {
  const MARKS = { right: "✓ ", wrong: "✗ ", unread: "" };
  const key = JSON.parse(root.dataset.key);
  const question = root.previousElementSibling;
  question.id = `numeric-question-${index}`;

  const input = html("input", {
    type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false,
    placeholder: key.numbers.length === 1 ? "a number" : `${key.numbers.length} numbers`,
    "aria-labelledby": question.id,
  });
  const form = html("form", { class: "controls" }, input, html("button", {}, "Check"));
  const reply = html("p", { class: "reply", role: "status" });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { outcome, message } = Answers.judge(input.value, key);
    reply.dataset.outcome = outcome;
    reply.textContent = MARKS[outcome] + message;
  });
  input.addEventListener("input", () => reply.replaceChildren());
  root.append(form, reply);
});
