// Reads a typed answer and judges it in exact fractions. Nothing here touches the page.
// The rule for rounding is that of autograder/practice/rounding.py.

const Answers = (() => {
  const MAX_LENGTH = 200;
  const FEWEST_PLACES = 2;
  const FLOAT_PRECISION = 10n ** 14n;
  const abs = (n) => (n < 0n ? -n : n);

  // A number is { top, bottom, places }, or null if the text is not one.
  function readNumber(text) {
    const ratio = /^([+-]?\d+)\/(\d+)$/.exec(text);
    if (ratio) {
      const [top, bottom] = ratio.slice(1).map(BigInt);
      return bottom ? { top, bottom, places: 0 } : null;
    }
    const decimal = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)$/.exec(text);
    if (!decimal) return null;
    const [, sign, whole, digits] = decimal;
    const places = digits.length;
    return { top: BigInt(sign + whole + digits), bottom: 10n ** BigInt(places), places };
  }

  function readNumbers(text) {
    const plain = text
      .replace(/[¼-¾⅐-⅞]/g, " $&")
      .normalize("NFKC")
      .replace(/[−–—‐]/g, "-")
      .replace(/-\s+/g, "-")
      .replace(/\s*[/⁄]\s*/g, "/")
      // A mixed number, such as 5 1/3.
      .replace(/(?<![\d./])(\d+) +(\d+)\/(\d+)/g, (all, ...parts) => {
        const [whole, top, bottom] = parts.slice(0, 3).map(BigInt);
        return top < bottom ? `${whole * bottom + top}/${bottom}` : all;
      });
    const numbers = plain.split(/[\s,;()[\]]+/).filter(Boolean).map(readNumber);
    return numbers.length && !numbers.includes(null) ? numbers : null;
  }

  function isRight(given, exact) {
    const bottom = given.bottom * exact.bottom;
    const error = abs(given.top * exact.bottom - exact.top * given.bottom); // Over `bottom`.
    if (error * FLOAT_PRECISION <= abs(exact.top * given.bottom)) return true;
    return given.places >= FEWEST_PLACES && error * 2n * 10n ** BigInt(given.places) <= bottom;
  }

  // `key` has the right `numbers` and the `slips`, each with its own `numbers` and a `hint`.
  // The outcome is "right", "wrong", or "unread" for text that is no answer yet.
  function judge(text, key) {
    const given = text.length <= MAX_LENGTH && readNumbers(text);
    const count = key.numbers.length;
    const form = count === 1
      ? "one number, such as 7, 3.25 or 22/7"
      : `${count} numbers with commas between them, such as 1.25, 4/3`;
    if (!given) return { outcome: "unread", message: `Type ${form}.` };

    const matches = ({ numbers }) =>
      numbers.length === given.length && numbers.every((n, i) => isRight(given[i], readNumber(n)));
    if (matches(key)) return { outcome: "right", message: "Right." };
    const slip = key.slips.find(matches);
    if (slip) return { outcome: "wrong", message: slip.hint };
    if (given.length !== count) {
      const comma = given.length > count && /\d,\d/.test(text) ? " A decimal takes a point." : "";
      return { outcome: "unread", message: `The answer is ${form}.${comma}` };
    }
    const right = given.filter((number, i) => isRight(number, readNumber(key.numbers[i]))).length;
    const progress = right ? `${right} of the ${count} numbers ${right > 1 ? "are" : "is"} right` : "Not yet";
    return {
      outcome: "wrong",
      message: `${progress}. Check each step, and give a fraction or at least two decimal places.`,
    };
  }

  return { judge };
})();
