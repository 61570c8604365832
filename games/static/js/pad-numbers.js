// Numbers as the pupil types them: "12", "−5" or "6/4". Fractions are compared exactly.
(function () {
  "use strict";
  const MINUS = "−";
  const BAR = "/";
  const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // [numerator, denominator] in lowest terms. A denominator of 0 stays 0.
  function reduced(top, bottom) {
    let [common, rest] = [Math.abs(top), Math.abs(bottom)];
    while (rest) [common, rest] = [rest, common % rest];
    common = (bottom < 0 ? -common : common) || 1;
    return [top / common, bottom / common];
  }

  function read(text) {
    const [top, bottom = 1] = text.replace(MINUS, "-").split(BAR).map(Number);
    return reduced(top, bottom);
  }

  const write = ([top, bottom]) => String(top).replace("-", MINUS) + (bottom === 1 ? "" : BAR + bottom);

  window.padNumbers = {
    MINUS,
    BAR,
    isComplete: (text) => /^−?\d+(\/[1-9]\d*)?$/.test(text),
    isWhole: (text) => /^\d+$/.test(text),
    lowest: (text) => write(read(text)),
    size: (text) => read(text).reduce((top, bottom) => top / bottom),

    // In lowest terms. `operation` is one of + - * /.
    apply(left, operation, right) {
      const [[a, b], [c, d]] = [read(left), read(right)];
      const results = { "+": [a * d + c * b, b * d], "-": [a * d - c * b, b * d], "*": [a * c, b * d], "/": [a * d, b * c] };
      return write(reduced(...results[operation]));
    },

    // With one more digit or mark. The minus comes and goes, whenever it is tapped.
    typed(text, key, longest) {
      if (key === MINUS) return text.startsWith(MINUS) ? text.slice(1) : MINUS + text;
      if (key === BAR) return /^\d+$/.test(text) ? text + BAR : text;
      return text.replace(/\d*$/, (digits) => (digits.length < longest ? String(Number(digits + key)) : digits));
    },

    // A fraction is stacked. Its stroke stays in the text, for whoever listens.
    draw(element, text) {
      const [top, bottom] = text.split(BAR);
      if (bottom === undefined || !top) return void (element.textContent = text);
      const fraction = made("em", { className: "fraction" });
      fraction.append(made("sup", { textContent: top }), made("small", { className: "unseen", textContent: BAR }), made("sub", { textContent: bottom }));
      element.replaceChildren(fraction);
    },
  };
})();
