// Typesets the TeX that Sphinx leaves in the page. A formula with a fault is logged as an error.

for (const formula of document.querySelectorAll(".math")) renderMathInElement(formula);

// A formula that is wider than the page scrolls, so the keyboard must be able to reach it.
const formulaWidths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
document.fonts.ready.then(() => {
  for (const formula of document.querySelectorAll("div.math")) formulaWidths.observe(formula);
});
